"""What every subcommand shares: reading a FILE argument, and failing in one line."""

import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer

from bot.cli.streams import cause_of

BAD_INPUT = 1
BAD_USAGE = 2
_READING_MB = 360

T = TypeVar("T")

DatabaseFlag = Annotated[
    str | None, typer.Option("--database", help="SQLite file or database URL (PUZZLEBOT_DATABASE).")
]
HowMany = Annotated[int, typer.Option("--count", min=1, max=1_000_000, help="How many puzzles.")]
Seed = Annotated[int | None, typer.Option("--seed", help="The same seed gives the same puzzles.")]


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(f"puzzlebot: {message}", err=True)
    raise typer.Exit(status)


def screen_language(flag: str) -> str:
    """The language that `--language` names, with or without a region."""
    from bot.locales import LANGUAGES

    code = flag.lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        fail(f"--language must be one of {', '.join(LANGUAGES)}, not {flag[:30]!r}", BAD_USAGE)
    return code


def file_name(name: str) -> str:
    """What a message calls a FILE argument."""
    return "standard input" if name == "-" else name


def read_file(name: str, limit: int) -> bytes:
    """The bytes of a file, or of standard input for `-`, if there are at most `limit`."""
    try:
        if name == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(limit + 1)
    except OSError as error:
        fail(f"cannot read {file_name(name)}: {cause_of(error)}")
    if len(content) > limit:
        fail(f"{file_name(name)} is larger than the limit of {limit / 2**20:g} MB")
    return content


def run_async(work: Coroutine[Any, Any, T], failure: str = "database: {}") -> T:
    """Run a command's coroutine. A database that cannot be used ends it with the line `failure`."""
    import asyncio

    from bot.store.errors import StoreError

    try:
        return asyncio.run(work)
    except StoreError as error:
        before, _, after = failure.rpartition("{}")  # not `format`: a file's name may hold braces
        fail(f"{before}{error}{after}")


@contextmanager
def memory_cap(name: str) -> Iterator[None]:
    """Fail in one line if making sense of this FILE argument takes too much memory."""
    from games.files.confined import MB, TooMuchMemory, capped

    try:
        with capped(_READING_MB * MB):
            yield
    except TooMuchMemory:
        fail(f"reading {file_name(name)} takes more than {_READING_MB} MB of memory; save it as text or CSV")
