"""`puzzlebot backup`, `restore`, `copy` and `repair`."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import BAD_USAGE, DatabaseFlag, fail, file_name, run_async
from bot.cli.streams import cause_of

app = typer.Typer()

_SQLITE_HEADER = b"SQLite format 3\0"
_UNCHANGED = "The live database is unchanged."


def _location(database: str | None) -> str:
    from bot.cli.settings import load_settings

    return load_settings(database=database).database


def _file(name: str) -> Path:
    if name in ("", "-") or "://" in name or name.endswith(("/", os.sep)):
        fail("FILE must name a file, such as backup.db", BAD_USAGE)
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own fails on an unknown user


@contextmanager
def _tidy_on_stop() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the command, which removes its unfinished copy of the data."""
    stops = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    with ExitStack() as undo:
        # Only the main thread may set a handler.
        for number in stops if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is signal.SIG_DFL:  # nohup's choice stands
                signal.signal(number, lambda received, _: sys.exit(128 + received))
                undo.callback(signal.signal, number, signal.SIG_DFL)
        yield


@app.command()
@_tidy_on_stop()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A real file: not - or a pipe.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    database: DatabaseFlag = None,
) -> None:
    """Save the database as one SQLite file. The bot may be running."""
    from bot.store.engine.backup import back_up
    from bot.store.engine.connections import database_url, full_name

    target, url = _file(file), database_url(_location(database))
    run_async(back_up(url, target, replace=force), "cannot back up: {}")
    typer.echo(f"Saved {target} ({target.stat().st_size / 2**20:.1f} MB) from {full_name(url)}.")


@app.command()
@_tidy_on_stop()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup; - for standard input.")],
    database: DatabaseFlag = None,
) -> None:
    """Put a backup in the SQLite database's place. Stop the bot first. The old file is kept."""
    from bot.cli.settings import load_settings
    from bot.store.engine import backup
    from bot.store.engine.connections import database_url, full_name

    settings = load_settings(database=database)
    url, name = database_url(settings.database), file_name(file)
    live = full_name(url)
    # Away from the bot's .env, the default database is one that the bot never reads.
    if "database" not in settings.model_fields_set and not os.path.exists(live):  # noqa: PTH110 (never raises)
        fail(
            f"cannot restore {name}: there is no database at {live}, and no setting names another. "
            "Run this in the folder of the bot's .env, or give the path with --database.",
            BAD_USAGE,
        )
    with _spooled_input() if file == "-" else nullcontext(_file(file)) as saved:
        aside = run_async(backup.restore(saved, url), f"cannot restore {name}: {{}}. {_UNCHANGED}")
    typer.echo(f"Restored {name} into {live}.")
    if aside:
        typer.echo(f"The database that it replaces is now {aside}.")
    else:
        typer.echo("There was no database there, so this created one. Check that it is the bot's path.")


@contextmanager
def _spooled_input() -> Iterator[Path]:
    """SQLite reads only files. What does not start like a database is not read to its end."""
    with ExitStack() as stack:
        try:
            path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="puzzlebot-"))) / "input.db"
            with path.open("wb") as spool:
                spool.write(header := sys.stdin.buffer.read(len(_SQLITE_HEADER)))
                if header == _SQLITE_HEADER:
                    shutil.copyfileobj(sys.stdin.buffer, spool)
        except OSError as error:
            fail(f"cannot restore standard input: {cause_of(error)}. {_UNCHANGED}")
        yield path


@app.command()
def copy(url: Annotated[str, typer.Argument(metavar="URL")], database: DatabaseFlag = None) -> None:
    """Copy the SQLite database into an empty PostgreSQL one. Stop the bot first."""
    from bot.store.engine.backup import copy_to_postgres
    from bot.store.engine.connections import database_url, full_name
    from bot.store.errors import StoreError

    try:
        target = database_url(url)
    except StoreError as error:
        fail(f"URL: {error}", BAD_USAGE)
    source = database_url(_location(database))
    counts = run_async(copy_to_postgres(source, target), "{}")
    typer.echo(
        f"Copied {sum(counts.values()):,} rows of {len(counts)} tables "
        f"from {full_name(source)} to {full_name(target)}, and the counts agree."
    )
    typer.echo("Set PUZZLEBOT_DATABASE to that URL, and start the bot.")


@app.command()
def repair(database: DatabaseFlag = None) -> None:
    """Rebuild totals and timers from the stored results and settings. The bot may be running."""
    from bot.chat.repair import rebuild_timers
    from bot.cli.settings import load_settings
    from bot.store.database import Database
    from bot.store.upkeep.repair import rebuild_totals, restore_tries

    settings, now = load_settings(database=database), time.time()

    async def work() -> tuple[int, int]:
        async with Database.open(settings.database, create=False) as db:
            await restore_tries(db, now)
            return await rebuild_totals(db, now), await rebuild_timers(db, settings.zone, now)

    players, timers = run_async(work(), "cannot repair: {}")
    if players or timers:
        typer.echo(
            f"Repaired. Players whose totals were recounted: {players:,}. Timers set anew: {timers:,}."
        )
    else:
        typer.echo("Totals and timers are right: there was nothing to repair.")
