"""`puzzlebot backup`, `restore`, `copy` and `check`."""

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import BAD_INPUT, BAD_USAGE, DatabaseFlag, fail, run_async

if TYPE_CHECKING:
    from bot.cli.settings import Settings

app = typer.Typer()


def _location(database: str | None) -> str:
    from bot.cli.settings import load_settings

    return load_settings(database=database).database


def _file(name: str) -> Path:
    if name in ("", "-") or "://" in name or name.endswith(("/", os.sep)):
        fail("FILE must name a file, such as backup.db", BAD_USAGE)
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own fails on an unknown user


@app.command()
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    database: DatabaseFlag = None,
) -> None:
    """Save the database as one SQLite file. The bot may be running."""
    from bot.store.backup import back_up
    from bot.store.engines import database_url

    target, location = _file(file), _location(database)

    async def work() -> None:
        await back_up(database_url(location), target, replace=force)

    run_async(work())
    typer.echo(f"Saved {target} ({target.stat().st_size / 2**20:.1f} MB).")


@app.command()
def restore(file: Annotated[str, typer.Argument(metavar="FILE")], database: DatabaseFlag = None) -> None:
    """Put a backup in the SQLite database's place, and keep the old file. Stop the bot first."""
    from bot.store import backup
    from bot.store.engines import database_url

    saved, location = _file(file), _location(database)

    async def work() -> Path | None:
        return await backup.restore(saved, database_url(location))

    aside = run_async(work())
    typer.echo(f"Restored {saved}." + (f" The database that it replaces is now {aside}." if aside else ""))


@app.command()
def copy(url: Annotated[str, typer.Argument(metavar="URL")], database: DatabaseFlag = None) -> None:
    """Copy the SQLite database into an empty PostgreSQL one. Stop the bot first."""
    from bot.store.copying import Counts, copy_to_postgres
    from bot.store.engines import database_url

    location = _location(database)

    async def work() -> Counts:
        return await copy_to_postgres(database_url(location), database_url(url))

    counts = run_async(work())
    typer.echo(f"Copied {sum(counts.values()):,} rows of {len(counts)} tables, and the counts agree.")
    typer.echo("Set PUZZLEBOT_DATABASE to that URL, and start the bot.")


@app.command()
def check(database: DatabaseFlag = None) -> None:
    """Test the settings, the database and the token. Nothing is changed, and the bot may be running."""
    from bot.cli.settings import load_settings

    settings = load_settings(database=database)
    _report("settings", _summary(settings))
    raise typer.Exit(max(run_async(_check_database(settings)), run_async(_check_token(settings))))


def _report(subject: str, text: str, status: int = 0) -> int:
    typer.echo(f"{subject}: {'FAILED' if status else 'ok'}: {' '.join(text.split())}")
    return status


def _summary(settings: "Settings") -> str:
    allowed = len(settings.allowed) or "everyone"
    return f"operators: {len(settings.admins) or 'none'}, allowed: {allowed}, time zone: {settings.timezone}"


async def _check_database(settings: "Settings") -> int:
    from bot.store.errors import StoreError
    from bot.store.health import examine

    try:
        return _report("database", await examine(settings.database, time.time()))
    except StoreError as error:
        return _report("database", str(error), BAD_INPUT)


async def _check_token(settings: "Settings") -> int:
    from bot.telegram.api import CannotServe, TokenRejected
    from bot.telegram.check import username_of

    try:
        token = settings.checked_token()
    except typer.Exit:  # it has said what to do about it
        return _report("token", "malformed" if settings.token else "not set", BAD_USAGE)
    try:
        return _report("token", f"@{await username_of(token, settings.api_url)}")
    except CannotServe as error:
        return _report("token", str(error), BAD_USAGE if isinstance(error, TokenRejected) else BAD_INPUT)
