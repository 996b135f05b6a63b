"""`puzzlebot check`."""

import time
from typing import TYPE_CHECKING

import typer

from bot.cli.console import BAD_INPUT, BAD_USAGE, DatabaseFlag, run_async

if TYPE_CHECKING:
    from bot.cli.settings import Settings


def check(database: DatabaseFlag = None) -> None:
    """Test the settings, the database and the token. Nothing is changed, and the bot may be running."""
    from bot.cli.settings import load_settings

    settings = load_settings(database=database)
    admins, allowed = len(settings.admins) or "none", len(settings.allowed) or "everyone"
    _report("settings", f"operators: {admins}, allowed: {allowed}, time zone: {settings.timezone}")
    raise typer.Exit(max(run_async(_check_database(settings)), run_async(_check_token(settings))))


def _report(subject: str, text: str, status: int = 0) -> int:
    typer.echo(f"{subject}: {'FAILED' if status else 'ok'}: {' '.join(text.split())}")
    return status


async def _check_database(settings: "Settings") -> int:
    from bot.store.engine.connections import database_url, require_recent_sqlite
    from bot.store.errors import StoreError
    from bot.store.upkeep.health import examine

    try:
        require_recent_sqlite(database_url(settings.database))
        return _report("database", await examine(settings.database, time.time()))
    except StoreError as error:
        return _report("database", str(error), BAD_INPUT)


async def _check_token(settings: "Settings") -> int:
    from bot.cli.logs import start_logging
    from bot.telegram.api import CannotServe, WrongSetting
    from bot.telegram.check import username_of

    try:
        token = settings.checked_token()
    except typer.Exit:  # it has said what to do about it
        return _report("token", "malformed" if settings.token else "not set", BAD_USAGE)
    start_logging(token)
    try:
        return _report("token", f"@{await username_of(token, settings.api_url)}")
    except CannotServe as error:
        return _report("token", str(error), BAD_USAGE if isinstance(error, WrongSetting) else BAD_INPUT)
