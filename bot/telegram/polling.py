"""Long polling. The next request confirms a batch, so it is made only once that batch is stored."""

import asyncio
import logging
from functools import partial

from telegram import Bot
from telegram.error import Conflict, TelegramError

from bot.store.errors import Unavailable
from bot.telegram.client import TOKEN_ERRORS, TokenRejected
from bot.telegram.hosts import Host
from bot.telegram.tasks import Backoff, retry, warn_once
from bot.telegram.updates import ALLOWED_UPDATES

log = logging.getLogger(__name__)

POLL_SECONDS = 25
_FULL_SECONDS = 0.1
_EMPTY_SECONDS = 0.5  # between polls of a server that does not hold them open


async def poll(bot: Bot, host: Host) -> None:
    offset: int | None = None
    clock = asyncio.get_running_loop().time

    def report(error: Exception, earlier: int) -> None:
        if isinstance(error, TelegramError):
            host.runtime.metrics.error("telegram")
        warn_once(_trouble(error))(error, earlier)

    while True:
        asked, backoff = clock(), Backoff()
        # Ids restart at random after an idle week, so an offset serves for one request only.
        offset = await retry(
            partial(_poll_once, bot, host, offset), (TelegramError, Unavailable), report, backoff
        )
        if backoff.failures:
            log.info("Receiving updates again")
        if offset is None:
            await asyncio.sleep(asked + _EMPTY_SECONDS - clock())


async def _poll_once(bot: Bot, host: Host, offset: int | None) -> int | None:
    """Store one batch, and give the offset that confirms it, or None if it was empty."""
    while host.full:  # noqa: ASYNC110 - other processes may be what drains it
        await asyncio.sleep(_FULL_SECONDS)
    parameters = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": ALLOWED_UPDATES}
    try:
        batch = await bot.do_api_request("getUpdates", parameters, read_timeout=POLL_SECONDS + 10)
    except TOKEN_ERRORS:
        raise TokenRejected from None
    following = _offset_after(batch)
    await host.take_in(batch)
    return following


def _offset_after(batch: object) -> int | None:
    if batch == []:
        return None
    listed = batch if isinstance(batch, list) else []
    ids: list[int] = [
        raw["update_id"] for raw in listed if isinstance(raw, dict) and type(raw.get("update_id")) is int
    ]
    if not ids:  # nothing could confirm it, so it would come again without a pause
        raise TelegramError("the answer is not a list of updates")
    return max(ids) + 1


def _trouble(error: Exception) -> str:
    if isinstance(error, Conflict):
        return "Another program takes this token's updates; stop one of the two"
    if isinstance(error, Unavailable):
        return "The database is unavailable, so updates stay with Telegram"
    return "Telegram cannot be reached; trying again"
