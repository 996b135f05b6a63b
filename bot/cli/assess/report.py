"""What the assessments share: reading their word lists, and reporting how a solver did."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.cli.console import BAD_INPUT, BAD_USAGE, fail, file_name, memory_cap, read_file
from games.game import Refusal

if TYPE_CHECKING:
    from games.words.lexicon import Lexicon
    from games.words.reading import WordFile


_SKIPPED_SHOWN = 5

Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="Language of the files, or of the shipped list."),
]
Column = Annotated[str | None, typer.Option("--column", metavar="NAME", help="Column that holds the words.")]
Encoding = Annotated[str | None, typer.Option("--encoding", metavar="NAME", help="Encoding of the files.")]

T = TypeVar("T")

HARDEST = 10
_BAR_WIDTH = 40

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object, with every game.")]


def load_words(name: str, language: str | None, column: str | None, encoding: str | None) -> "WordFile":
    """The words of a FILE argument. What was skipped is noted on standard error."""
    from bot.locales import translator, without_markup
    from bot.views.word_report import refusal
    from games.words.reading import MAX_BYTES, read_words

    content = read_file(name, MAX_BYTES)
    with memory_cap(name):
        file = read_words(content, language=language, column=column, encoding=encoding)
    if isinstance(file, Refusal) and file.reason == "no_columns":
        # The flag may be for the command's other file.
        typer.echo(f"{file_name(name)}: a plain list, so --column does not apply", err=True)
        file = read_words(content, language=language, encoding=encoding)
    if isinstance(file, Refusal):
        text = without_markup(refusal(file, translator("en")))
        kind, _, flag = file.reason.partition("_")
        advice = f"\nChoose one with --{flag}." if kind == "ambiguous" else ""
        bad_flag = file.reason in ("unknown_language", "unknown_encoding")
        fail(f"{file_name(name)}: {text}{advice}", BAD_USAGE if bad_flag else BAD_INPUT)
    _note_skipped(name, file)
    return file


def load_shipped(language: str | None) -> "Lexicon":
    from games.words.shipped import LANGUAGES, shipped

    code = (language or "en").lower()
    if code not in LANGUAGES:
        fail(f"no list is shipped for {code!r}, only for {', '.join(LANGUAGES)}; name a file", BAD_USAGE)
    return shipped(code)


def _note_skipped(name: str, file: "WordFile") -> None:
    from bot.locales import translator

    if total := sum(file.skipped_counts.values()):
        typer.echo(f"{file_name(name)}: read {file.count:,}, skipped {total:,}", err=True)
    for item in file.skipped[:_SKIPPED_SHOWN]:
        reason = translator("en").plain(f"reading.reason.{item.reason}")
        typer.echo(f"  line {item.line}: {item.text} ({reason})", err=True)
    if total > _SKIPPED_SHOWN:
        typer.echo(f"  and {total - _SKIPPED_SHOWN:,} more", err=True)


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
