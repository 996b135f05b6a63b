"""`puzzlebot queens`: make puzzles with regions."""

from random import Random
from typing import Annotated

import typer

from bot.cli.console import HowMany, Seed, fail

app = typer.Typer(help="Generate queens puzzles with regions.", no_args_is_help=True)


@app.command()
def generate(
    size: Annotated[int, typer.Option(min=6, max=8, help="The side of the board: 6 is easy, and 8 is hard.")],
    count: HowMany = 1,
    seed: Seed = None,
) -> None:
    """Print a line for each new puzzle: a letter for each square's region, row by row."""
    from games.queens.regions import generator, layout

    rng = Random(seed)
    for _ in range(count):
        puzzle = generator.generate(size, rng) or fail("no puzzle was found; try another seed")
        typer.echo(layout.to_line(puzzle.regions))
