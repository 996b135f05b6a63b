"""`puzzlebot sudoku`: solve, explain and generate puzzles."""

import json
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import BAD_INPUT, HowMany, Seed, fail, file_name, read_file, screen_language
from bot.cli.shortcut import answers

if TYPE_CHECKING:
    from bot.locales import Translator
    from games.game import Refusal
    from games.sudoku.logic import Step
    from games.sudoku.position import Position

app = typer.Typer(help="Solve, explain and generate sudoku.", no_args_is_help=True)

File = Annotated[str, typer.Argument(metavar="FILE", help="One puzzle or many; - for standard input.")]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"


@app.command()
def solve(file: File) -> None:
    """Print a line for each puzzle: its 81 digits, none, many, or unknown past the budget."""
    for answer in answers(position.givens for position in _read(file, "en")):
        typer.echo(answer)


@app.command()
def explain(
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each puzzle.")] = False,
    language: Annotated[str, typer.Option(callback=screen_language, help="Of the explanations.")] = "en",
) -> None:
    """Print every step of each puzzle, in words."""
    from bot.locales import translator
    from games.sudoku.position import to_line

    t, failed = translator(language), False
    for number, position in enumerate(_read(file, language), 1):
        steps, refusal = _steps(position)
        if as_json:
            error = {"error": refusal.reason} if refusal else {}
            typer.echo(
                json.dumps({"steps": [_record(step, t) for step in steps], **error}, ensure_ascii=False)
            )
        else:
            lines = [
                f"{index}. {_words(step, t)}".replace("\n", "\n    ") for index, step in enumerate(steps, 1)
            ]
            typer.echo("\n".join([to_line(position.givens), *lines, ""]))
        if refusal:
            failed = True
            typer.echo(f"puzzlebot: {file_name(file)}, #{number}: {_reason(refusal, language)}", err=True)
    if failed:
        raise typer.Exit(BAD_INPUT)


@app.command()
def generate(
    level: Annotated[Level, typer.Option(case_sensitive=False, help="The hardest techniques needed.")],
    count: HowMany = 1,
    seed: Seed = None,
) -> None:
    """Print a line for each new puzzle, with a dot for a blank."""
    from games.sudoku import generator
    from games.sudoku.position import to_line

    rng = Random(seed)
    for _ in range(count):
        made = generator.generate(level.value, rng) or fail(f"no {level} puzzle was found; try another seed")
        typer.echo(to_line(made[0]))


def _read(file: str, language: str) -> "list[Position]":
    """Every puzzle, before any is worked on: a line left out would put the answers out of step."""
    from games.game import Refusal
    from games.sudoku.reading import MAX_BYTES, read_puzzles

    positions = []
    for found in read_puzzles(read_file(file, MAX_BYTES)):
        if isinstance(found, Refusal):
            fail(f"{file_name(file)}: {_reason(found, language)}")
        positions.append(found)
    return positions


def _steps(position: "Position") -> "tuple[list[Step], Refusal | None]":
    """The steps from the givens, and why they do not reach a solution, if they do not."""
    from games.game import Refusal
    from games.sudoku import logic
    from games.sudoku.rules import only_solution

    if isinstance(solution := only_solution(position), Refusal):
        return [], solution
    steps = list(logic.explain(position.givens))
    finished = sum(len(step.place) for step in steps) == position.givens.count(0)
    return steps, None if finished else Refusal("unexplained")


def _record(step: "Step", t: "Translator") -> dict[str, object]:
    return {"technique": step.technique, "text": _words(step, t), "place": step.place, "remove": step.remove}


def _words(step: "Step", t: "Translator") -> str:
    from bot.locales import without_markup
    from bot.views.sudoku.steps import technique_name, why

    markup = f"{technique_name(step, t)}. " + "\n".join(why(step, t))
    return without_markup(markup)


def _reason(refusal: "Refusal", language: str) -> str:
    from bot.locales import translator
    from bot.views.sudoku import refusal_key

    return translator(language).plain(refusal_key(refusal), **refusal.details)
