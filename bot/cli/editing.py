"""Running a change to the word lists from the command line, and printing what it says."""

import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

from bot.cli.console import fail, run_async

if TYPE_CHECKING:
    from bot.chat.handlers.words.editor import Editor

T = TypeVar("T")

_ATTEMPTS = 20


def plain(html: str) -> str:
    from bot.locales import without_markup

    return without_markup(html)


def show(lines: Sequence[str], otherwise: str = "") -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()  # here a closed pipe ends the command quietly
    if not lines:
        typer.echo(otherwise, err=True)


@contextmanager
def _location(database: str | None, create: bool) -> Iterator[tuple[str, bool]]:
    """The database, and whether to create it. One that is not there yet reads as empty."""
    from tempfile import TemporaryDirectory

    from bot.cli.settings import load_settings

    settings = load_settings(database=database)
    if create or "://" in settings.database or Path(settings.database).expanduser().exists():
        yield settings.database, create
    else:
        typer.echo(f"puzzlebot: there is no database at {settings.database} yet", err=True)
        with TemporaryDirectory() as folder:
            yield str(Path(folder, "empty.db")), True


def edit(
    database: str | None, group: int | None, change: Callable[["Editor"], Awaitable[T]], create: bool = False
) -> T:
    """Make a change and commit it, anew if somebody else changed the list meanwhile."""
    from bot.chat.handlers.words.editor import Editor
    from bot.chat.replies import Declined
    from bot.locales import translator
    from bot.store import people
    from bot.store.changes import Changes
    from bot.store.database import Database
    from bot.store.errors import Conflict
    from bot.store.results import EVERYONE

    async def attempts(location: str, create: bool) -> T:
        async with Database.open(location, create=create) as db:
            if group and not await people.group(db, group):
                raise Declined(f"the bot knows no group {group}; /whoami in a group gives its id")
            for _ in range(_ATTEMPTS):
                editor = Editor(db, Changes(), translator("en"), group or EVERYONE, None, time.time)
                try:
                    outcome = await change(editor)
                    if editor.changes:
                        await db.commit(editor.changes)
                except Conflict:
                    continue
                return outcome
            raise Declined("the list keeps changing: try again")

    try:
        with _location(database, create) as found:
            return run_async(attempts(*found))
    except Declined as declined:
        fail(plain(declined.text))
