"""The small puzzles: `puzzlebot solve`, and `puzzlebot queens generate`."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated

import typer

from bot.cli.console import BAD_USAGE, HowMany, Seed, fail
from games.budget import UNKNOWN, Unknown
from games.squares import MAX_SIZE, read_square, square_name, square_names
from games.words.alphabet import lower_case

app = typer.Typer(
    help="Solve queens, magic squares, the knight's puzzles and word hunts.", no_args_is_help=True
)

Size = Annotated[int, typer.Argument(metavar="N", help=f"The side of the board, from 1 to {MAX_SIZE}.")]
All = Annotated[bool, typer.Option("--all", help="Print every solution.")]
Count = Annotated[bool, typer.Option("--count", help="Print the number of solutions.")]
Distinct = Annotated[bool, typer.Option("--distinct", help="Take rotations and reflections as one solution.")]
Start = Annotated[str, typer.Option("--from", metavar="SQUARE", help="Where the knight starts.")]

queens_app = typer.Typer(help="Generate queens puzzles with regions.", no_args_is_help=True)


@app.command()
def queens(size: Size, every: All = False, count: Count = False, distinct: Distinct = False) -> None:
    """Place N queens so that none attacks another. --all and --count take N up to 13."""
    from games.queens.solver import MAX_LISTED, all_placements, canonical, one_placement

    if not _wants_many(size, every, count, distinct, MAX_LISTED):
        _print_squares(one_placement(size), size)
        return
    found = all_placements(size)
    if found is UNKNOWN:
        typer.echo("unknown")
        return
    if distinct:
        found = [placement for placement in found if placement == canonical(placement)]
    _print_many([" ".join(square_names(p, size)) for p in found] if every else len(found), "\n")


@app.command()
def magic(size: Size, every: All = False, count: Count = False, distinct: Distinct = False) -> None:
    """Make a normal magic square of order N. --all and --count take N up to 4."""
    from games.magic.construct import one_square
    from games.magic.solver import MAX_LISTED, all_squares, distinct_squares

    if not _wants_many(size, every, count, distinct, MAX_LISTED):
        grid = one_square(size)
        typer.echo(_rows(grid, size) if grid else "none")
        return
    found = distinct_squares(size) if distinct else all_squares(size)
    if found is UNKNOWN:
        typer.echo("unknown")
        return
    _print_many([_rows(grid, size) for grid in found] if every else len(found), "\n\n")


@app.command()
def tour(size: Size, start: Start = "a1") -> None:
    """Take a knight to every square once."""
    from games.knights import tours

    _check_size(size)
    _print_squares(tours.tour(size, _square(start, size, "--from")), size)


@app.command()
def path(
    size: Size,
    target: Annotated[str, typer.Option("--to", metavar="SQUARE", help="Where the knight must go.")],
    start: Start = "a1",
    blocked: Annotated[str, typer.Option(metavar="SQUARES", help="Squares to keep off, as in b3,c2.")] = "",
) -> None:
    """Take a knight from one square to another in the fewest jumps."""
    from games.knights.jumps import shortest_path

    _check_size(size)
    walls = {_square(name, size, "--blocked") for name in blocked.replace(",", " ").split()}
    ends = _square(start, size, "--from"), _square(target, size, "--to")
    for square in walls.intersection(ends):
        fail(f"{square_name(square, size)} is an end of the path, so it cannot be blocked")
    _print_squares(shortest_path(size, *ends, walls), size)


@app.command()
def hunt(
    letters: Annotated[
        str, typer.Argument(metavar="LETTERS", help="Seven, the required one first or in [brackets].")
    ],
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="By default, the first that has the letters.")
    ] = None,
) -> None:
    """List a word hunt's everyday words, and after an empty line its bonus words."""
    from games.hunt import LETTERS, words_of
    from games.words.shipped import ALPHABETS, LANGUAGES, offensive, shipped

    if language and language not in LANGUAGES:
        fail(f"--language must be one of {', '.join(LANGUAGES)}, not {language[:30]!r}", BAD_USAGE)
    if len(required := re.findall(r"\[\s*(\w)\s*\]", letters)) > 1:
        fail("only one letter is required, so put only one in brackets")
    typed = "".join(required) + re.sub(r"\[\s*\w\s*\]|[\s,]", "", letters)
    codes = (
        [language]
        if language
        else sorted(LANGUAGES, key=lambda code: bool(ALPHABETS[code].strangers(lower_case(typed, code))))
    )
    alphabet = ALPHABETS[codes[0]]
    if strangers := alphabet.strangers(board := alphabet.fold(typed)):
        fail(f"{strangers[0]!r} is not a letter in {alphabet.language}; choose with --language")
    if not len(board) == len(set(board)) == LETTERS:
        fail(f"a hunt has {LETTERS} letters, all different, and {letters[:30]!r} does not")
    words = shipped(alphabet.language)
    everyday, unwanted = words_of(board, words.answer_shelves.values()), offensive(alphabet.language)
    bonus = [
        word
        for word in words_of(board, words.word_shelves.values())
        if word not in everyday and word not in unwanted
    ]
    typer.echo("\n".join([*everyday, "", *bonus]).rstrip() or "none")


def _check_size(size: int) -> None:
    if not 1 <= size <= MAX_SIZE:
        fail(f"N must be from 1 to {MAX_SIZE}, since files are named a to z")


def _wants_many(size: int, every: bool, count: bool, distinct: bool, limit: int) -> bool:
    if every and count:
        fail("give --all or --count, not both", BAD_USAGE)
    if distinct and not (every or count):
        fail("--distinct goes with --all or --count", BAD_USAGE)
    if (every or count) and size > limit:
        fail(f"--all and --count take N up to {limit}; without them you get one solution, up to {MAX_SIZE}")
    _check_size(size)
    return every or count


def _square(name: str, size: int, option: str) -> int:
    square = read_square(name, size)
    if not isinstance(square, int):
        last = square_name(size * size - 1, size)
        fail(f"{option}: {name[:20]!r} is not a square of this board, which runs from a1 to {last}")
    return square


def _print_squares(squares: Iterable[int] | Unknown | None, size: int) -> None:
    if squares is None or squares is UNKNOWN:
        typer.echo("none" if squares is None else "unknown")
    else:
        typer.echo(" ".join(square_names(squares, size)))


def _print_many(solutions: list[str] | int, separator: str) -> None:
    typer.echo(solutions if isinstance(solutions, int) else separator.join(solutions) or "none")


def _rows(grid: Sequence[int], size: int) -> str:
    cells = [f"{number:>{len(str(len(grid)))}}" for number in grid]
    return "\n".join(" ".join(cells[start : start + size]) for start in range(0, len(grid), size))


@queens_app.command()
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
