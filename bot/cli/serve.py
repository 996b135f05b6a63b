"""The commands that start the bot or test its setup: `run`, `play` and `check`."""

import getpass
import logging
import os
import time
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import BAD_INPUT, BAD_USAGE, DatabaseFlag, fail, run_async, screen_language

if TYPE_CHECKING:
    from bot.cli.settings import Settings


def run(
    token: Annotated[str | None, typer.Option(help="Token from @BotFather (PUZZLEBOT_TOKEN).")] = None,
    database: DatabaseFlag = None,
    admins: Annotated[str | None, typer.Option(help="Ids, separated by commas (PUZZLEBOT_ADMINS).")] = None,
    api_url: Annotated[str | None, typer.Option(help="Another Bot API server (PUZZLEBOT_API_URL).")] = None,
) -> None:
    """Serve Telegram. The database is created and migrated as needed."""

    from bot.cli.settings import load_settings

    settings = load_settings(token=token, database=database, admins=admins, api_url=api_url)
    token = settings.checked_token()
    start_logging(token)

    from bot.chat.services import Policy
    from bot.telegram.client import CannotServe, WrongSetting
    from bot.telegram.server import Config, Hook, serve

    paced = settings.pacing == "on"
    policy = Policy(
        settings.admins,
        settings.allowed,
        settings.zone,
        rate_limit=paced,
        own_lists=settings.own_lists == "on",
    )
    secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else None
    hook = Hook(settings.webhook_url, settings.listen, secret) if settings.webhook_url else None
    config = Config(
        token,
        settings.api_url,
        settings.database,
        policy,
        paced,
        hook,
        settings.metrics_listen,
        settings.send_rate,
    )
    try:
        run_async(serve(config))
    except CannotServe as error:
        fail(str(error), BAD_USAGE if isinstance(error, WrongSetting) else BAD_INPUT)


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

    from bot.telegram.client import CannotServe, WrongSetting, username_of

    try:
        token = settings.checked_token()
    except typer.Exit:  # `checked_token` has printed what to do about it
        return _report("token", "malformed" if settings.token else "not set", BAD_USAGE)
    start_logging(token)
    try:
        return _report("token", f"@{await username_of(token, settings.api_url)}")
    except CannotServe as error:
        return _report("token", str(error), BAD_USAGE if isinstance(error, WrongSetting) else BAD_INPUT)


class _Redacting(logging.Formatter):
    """The last guard: no library's message or traceback gets the token into a log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.partition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "…")


def _is_news(record: logging.LogRecord) -> bool:
    """A log filter.

    It drops the error that asyncpg leaves when a stop cancels a connection that is still being made.
    """
    return not (record.exc_info and str(record.exc_info[1]) == "unexpected connection_lost() call")


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("asyncio").addFilter(_is_news)
