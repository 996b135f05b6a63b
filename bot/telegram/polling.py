"""Long polling. The next request confirms a batch, so it is made only once that batch is stored."""

import logging

from telegram import Bot
from telegram.error import Conflict, TelegramError

from bot.store.errors import Unavailable
from bot.telegram.api import TOKEN_ERRORS, Backoff, TokenRejected
from bot.telegram.pipeline import Pipeline
from bot.telegram.updates import ALLOWED_UPDATES

log = logging.getLogger(__name__)

POLL_SECONDS = 25


async def poll(bot: Bot, pipeline: Pipeline) -> None:
    offset: int | None = None
    backoff = Backoff()
    while True:
        await pipeline.lanes.room()
        parameters = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": ALLOWED_UPDATES}
        try:
            batch = await bot.do_api_request("getUpdates", parameters, read_timeout=POLL_SECONDS + 10)
            await pipeline.take_in(batch)
        except TOKEN_ERRORS:
            raise TokenRejected from None
        except (TelegramError, Unavailable) as error:
            if not backoff.failures:
                log.warning("%s: %s", _trouble(error), error)
            await backoff.wait(error)
            continue
        if backoff.failures:
            log.info("Receiving updates again")
            backoff.reset()
        # Ids restart at random after an idle week, so an offset lives for one request only.
        ids = [
            raw["update_id"] for raw in batch if isinstance(raw, dict) and type(raw.get("update_id")) is int
        ]
        offset = max(ids) + 1 if ids else None


def _trouble(error: Exception) -> str:
    if isinstance(error, Conflict):
        return "Another program takes this token's updates; stop one of the two"
    if isinstance(error, Unavailable):
        return "The database is unavailable, so updates stay with Telegram"
    return "Telegram cannot be reached; trying again"
