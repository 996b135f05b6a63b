"""What every subcommand shares: reading a FILE argument, and failing in one line."""

import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer

BAD_INPUT = 1
BAD_USAGE = 2

T = TypeVar("T")

DatabaseFlag = Annotated[
    str | None, typer.Option("--database", help="SQLite file or database URL (PUZZLEBOT_DATABASE).")
]


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(f"puzzlebot: {message}", err=True)
    raise typer.Exit(status)


def read_file(name: str, limit: int) -> bytes:
    """The bytes of a file, or of standard input for `-`, if there are at most `limit`."""
    try:
        if name == "-":
            content = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(limit + 1)
    except OSError as error:
        fail(f"cannot read {name}: {error.strerror or error}")
    if len(content) > limit:
        fail(f"{name} is larger than the limit of {limit / 2**20:g} MB")
    return content


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Run a command's coroutine. A database that cannot be used ends it with one line."""
    import asyncio

    from bot.store.errors import StoreError

    try:
        return asyncio.run(work)
    except StoreError as error:
        fail(f"database: {error}")
