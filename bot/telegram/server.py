"""Serving Telegram, from the first call to a clean stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from telegram.error import BadRequest, TelegramError

from bot.chat.services import Policy, Services
from bot.chat.workers import Workers
from bot.store import retention
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.ids import PARTS
from bot.telegram.api import TOKEN_ERRORS, Backoff, CannotServe, TokenRejected, make_bot
from bot.telegram.handlers import make_application, register_menu
from bot.telegram.pipeline import Pipeline
from bot.telegram.platform import TelegramPlatform
from bot.telegram.polling import poll
from bot.telegram.tasks import Tasks

log = logging.getLogger(__name__)

GRACE = 3.0  # seconds for each stage of a stop
PURGE_EVERY = 3600


@dataclass(frozen=True)
class Config:
    token: str
    api_url: str | None
    database: str
    policy: Policy
    paced: bool = True


async def serve(config: Config) -> None:
    """Until SIGTERM or Ctrl-C."""
    task = asyncio.ensure_future(_serve(config))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
    log.info("Stopped")


async def _serve(config: Config) -> None:
    bot, workers, chores = make_bot(config.token, config.api_url), Workers(), Tasks()
    async with Database.open(config.database) as db:
        services = Services(db, TelegramPlatform(bot), workers, config.policy)
        application = make_application(bot, services)
        pipeline = Pipeline(application, services, config.paced)
        try:
            await insist(application.initialize)
            await insist(bot.delete_webhook)
            await pipeline.recover(range(PARTS))
            chores.spawn(insist(lambda: register_menu(bot)))
            chores.spawn(_purge(services))
            gc.freeze()  # what was imported stays, and need not be scanned under load
            log.info("Serving as @%s", bot.username)
            await poll(bot, pipeline)
        finally:
            await chores.close()
            await pipeline.close(GRACE)
            workers.close()
            await application.shutdown()
            await bot.request.shutdown()


async def insist(action: Callable[[], Awaitable[object]]) -> None:
    """Keep trying through an outage, as a bot that starts with its machine may be up before the network."""
    backoff = Backoff()
    while True:
        try:
            await action()
            return
        except TOKEN_ERRORS:
            raise TokenRejected from None  # the error's own text holds the token
        except BadRequest as error:
            raise CannotServe(f"Telegram refused a setting: {error.message}") from None
        except TelegramError as error:
            if not backoff.failures:
                log.warning("Telegram cannot be reached; trying again: %s", error)
            await backoff.wait(error)


async def _purge(services: Services) -> None:
    while True:
        try:
            await retention.purge(services.db, services.clock())
        except StoreError as error:
            log.warning("Old data could not be purged: %s", error)
        await asyncio.sleep(PURGE_EVERY)
