"""`puzzlebot play`."""

import getpass
import os
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import DatabaseFlag, run_async, screen_language

if TYPE_CHECKING:
    from bot.cli.settings import Settings


def play(
    database: DatabaseFlag = None,
    language: Annotated[str | None, typer.Option(help="Such as en or ru; by default, your system's.")] = None,
    name: Annotated[str | None, typer.Option(help="Your name on the leaderboard.")] = None,
) -> None:
    """Play in the terminal. Type as in the chat, #N presses a button, and lines can be piped in."""
    from bot.cli.settings import load_settings

    spoken = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    spoken = spoken if language is None else screen_language(language)
    run_async(_play(load_settings(database=database), name or _login_name(), spoken))


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "Player"


async def _play(settings: "Settings", name: str, spoken: str) -> None:
    from bot.chat.services import Policy, Services
    from bot.chat.visit import spoken_language
    from bot.chat.workers import Workers
    from bot.cli.terminal import PLAYER, Terminal, TerminalPlatform
    from bot.store.database import Database

    # Whoever can open the database is its operator.
    policy = Policy(admins=frozenset({PLAYER}), timezone=settings.zone, rate_limit=False, colours=False)
    workers = Workers()
    try:
        async with Database.open(settings.database) as db:
            services = Services(db, TerminalPlatform(), workers, policy)
            await Terminal(services, name, spoken_language(spoken)).chat()
    finally:
        workers.close()
