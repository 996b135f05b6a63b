"""What the assessments share: the progress bar and the report."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

import typer

T = TypeVar("T")

HARDEST = 10
_BAR_WIDTH = 40

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, with every game.")]


@dataclass(frozen=True, slots=True)
class Play:
    """One game of an assessment."""

    word: str
    guesses: Sequence[str]  # letters or words, in order
    score: int  # guesses or misses: fewer is better
    won: bool


def progress(items: Iterable[T], total: int) -> Iterator[T]:
    """The items, with a bar on standard error where that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(
        items, "Playing", total, console=console, transient=True, disable=not console.is_terminal
    )


def print_report(plays: Sequence[Play], unit: str, *, as_json: bool, extra: Mapping[str, object]) -> None:
    """Print the results of at least one game. `unit` names the score; `extra` joins the JSON object."""
    hardest = sorted(plays, key=lambda play: (play.won, -play.score, play.word))[:HARDEST]
    wins = Counter(play.score for play in plays if play.won)
    losses = len(plays) - wins.total()
    if as_json:
        report = {
            "games": len(plays),
            "losses": losses,
            **extra,
            "histogram": dict(sorted(wins.items())),
            "hardest": [play.word for play in hardest],
            "plays": {play.word: list(play.guesses) for play in plays},
        }
        typer.echo(json.dumps(report, ensure_ascii=False))
        return
    total = sum(play.score for play in plays)
    lines = [
        f"Games: {len(plays):,}",
        f"Mean {unit}: {total / len(plays):.3f} ({total:,} in all)",
        f"Losses: {losses:,} ({losses / len(plays):.1%})",
        f"\nGames by {unit}:",
        *_histogram(wins, losses),
        "\nHardest words:",
        *(f"  {p.word} ({p.score}{'' if p.won else ', lost'}): {' '.join(p.guesses)}" for p in hardest),
    ]
    typer.echo("\n".join(lines))


def _histogram(wins: Counter[int], losses: int) -> Iterator[str]:
    scores = range(min(wins), max(wins) + 1) if wins else ()
    bars = {**{str(score): wins[score] for score in scores}, "lost": losses}
    tallest = max(bars.values())
    for label, count in bars.items():
        bar = "█" * -(-count * _BAR_WIDTH // tallest)  # rounded up, so that one game shows
        yield f"{label:>6} {count:>7,} {bar}".rstrip()
