"""Serving Telegram, from the first call to a clean stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import cast

from telegram import Bot
from telegram.error import BadRequest, TelegramError

from bot.chat.services import Policy, Services
from bot.chat.workers import Workers
from bot.locales import LANGUAGES
from bot.store.database import Database
from bot.store.engine.connections import sqlite_path
from bot.store.engine.locks import sole_server
from bot.store.errors import StoreError, Unavailable
from bot.store.upkeep import retention
from bot.telegram.client import TOKEN_ERRORS, AiohttpRequest, CannotServe, TokenRejected, make_bot
from bot.telegram.clock import ClockWatch
from bot.telegram.cluster import SharingHost
from bot.telegram.handlers import make_application, register_menu
from bot.telegram.hosts import Host, SoleHost
from bot.telegram.metrics import Metrics
from bot.telegram.pipeline import Runtime
from bot.telegram.platform import TelegramPlatform
from bot.telegram.polling import poll
from bot.telegram.profile import describe
from bot.telegram.rate_limits import DEFAULT_RATE, GlobalRateLimiter
from bot.telegram.tasks import Tasks, retry, warn_once
from bot.telegram.updates import ALLOWED_UPDATES
from games.files.confined import return_large_blocks

log = logging.getLogger(__name__)

GRACE = 3.0  # seconds for each stage of a stop
MENU_PAUSE = 0.5  # seconds between languages
PURGE_EVERY = 3600
GC_THRESHOLD = 50_000  # allocations; at the default 700, a batch of updates is scanned again and again
_SIGNALS = (signal.SIGTERM, signal.SIGINT)

Address = tuple[str, int]


@dataclass(frozen=True)
class Hook:
    url: str
    listen: Address
    secret: str | None = field(repr=False)


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    api_url: str | None
    database: str = field(repr=False)
    policy: Policy
    paced: bool = True
    webhook: Hook | None = None
    metrics_listen: Address | None = None
    send_rate: float = DEFAULT_RATE


async def serve(config: Config) -> None:
    """Until SIGTERM or Ctrl-C."""
    task = asyncio.ensure_future(_serve(config))

    def stop() -> None:
        for number in _SIGNALS:
            # A second signal may stop at once, since all that was accepted is on disk.
            signal.signal(number, signal.SIG_DFL)
        log.info("Stopping; a second signal stops at once")
        task.cancel()

    for number in _SIGNALS:
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await task
    log.info("Stopped")


async def _serve(config: Config) -> None:
    bot, workers, chores = make_bot(config.token, config.api_url), Workers(), Tasks()
    async with AsyncExitStack() as stack:
        # Taken before opening, which may migrate the schema under another server.
        stack.enter_context(sole_server(config.database))
        db = await stack.enter_async_context(Database.open(config.database))
        services = Services(db, TelegramPlatform(bot), workers, config.policy)
        application = make_application(bot, services)
        stack.push_async_callback(bot.request.shutdown)
        stack.push_async_callback(application.shutdown)
        stack.callback(workers.close)
        clock = ClockWatch(services, cast(AiohttpRequest, bot.request).server_time)
        limiter = GlobalRateLimiter(config.send_rate)
        runtime = Runtime(
            application, services, Metrics(), config.paced, limiter, spared_until=clock.spared_until
        )
        host = await _make_host(config, runtime, stack)
        stack.push_async_callback(host.close, GRACE)
        stack.push_async_callback(chores.close)
        await insist(application.initialize)
        await retry(clock.start, Unavailable, warn_once("The database is unavailable; trying again"))
        await host.start()
        if config.webhook:
            await _open_webhook(bot, host, config.webhook, stack)
        else:
            await insist(bot.delete_webhook)
        chores.spawn(_register_menu(bot))
        chores.spawn(_describe(bot))
        chores.spawn(clock.run())
        chores.spawn(_purge(db, clock))
        chores.spawn(_warm(workers))
        gc.freeze()  # imported objects live for good, so the collector need not scan them under load
        gc.set_threshold(GC_THRESHOLD)
        return_large_blocks()
        log.info("Serving as @%s", bot.username)
        await (asyncio.Event().wait() if config.webhook else poll(bot, host))


async def _make_host(config: Config, runtime: Runtime, stack: AsyncExitStack) -> Host:
    kind = SoleHost if sqlite_path(runtime.services.db.url) else SharingHost
    if not config.metrics_listen:
        return kind(runtime)
    # Imported here, since a bot that listens on no port starts sooner without them.
    from bot.telegram.http import Exporter, listening

    exporter = Exporter()
    host = kind(replace(runtime, metrics=exporter))
    await stack.enter_async_context(listening(exporter.application(host), config.metrics_listen))
    return host


async def _open_webhook(bot: Bot, host: Host, hook: Hook, stack: AsyncExitStack) -> None:
    """Listen, and register the webhook.

    It stays registered after a stop, so Telegram keeps the updates or other processes take them.
    """
    from bot.telegram.http import Webhook, derived_secret, listening

    secret = hook.secret or derived_secret(bot.token)
    await stack.enter_async_context(listening(Webhook(host, secret).application(), hook.listen))
    await insist(lambda: bot.set_webhook(hook.url, allowed_updates=ALLOWED_UPDATES, secret_token=secret))


async def _warm(workers: Workers) -> None:
    await asyncio.sleep(1)  # the updates that waited for the start come first
    workers.keep_spare()


async def _register_menu(bot: Bot) -> None:
    """Register each language's command menu, slowly.

    Telegram still has the last start's menus, so waiting updates go first.
    """
    for language in LANGUAGES:
        try:
            await insist(partial(register_menu, bot, language))
        except CannotServe as error:
            log.warning("The command menu is not registered for %s: %s", language, error)
        await asyncio.sleep(MENU_PAUSE)


async def _describe(bot: Bot) -> None:
    try:
        for language in LANGUAGES:
            await insist(partial(describe, bot, language))
            await asyncio.sleep(MENU_PAUSE)
    except TokenRejected:  # the token has just worked, and an unknown method gets the same answer
        log.warning("The bot's description is not set: the Bot API server does not offer that")
    except CannotServe as error:
        log.warning("The bot's description is not set: %s", error)


async def insist(action: Callable[[], Awaitable[object]]) -> None:
    """Keep trying through an outage, as a bot that starts with its machine may be up before the network."""

    async def attempt() -> None:
        try:
            await action()
        except TOKEN_ERRORS:
            raise TokenRejected from None  # the error's own text holds the token
        except BadRequest as error:
            raise CannotServe(f"Telegram refused a setting: {error.message}") from None

    await retry(attempt, TelegramError, warn_once("Telegram cannot be reached; trying again"))


async def _purge(db: Database, clock: ClockWatch) -> None:
    while True:
        try:
            await retention.purge(db, clock.certain_time())
        except StoreError as error:
            log.warning("Old data could not be purged: %s", error)
        await asyncio.sleep(PURGE_EVERY)
