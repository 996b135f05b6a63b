"""The bot object, and calls that skip building and parsing PTB's objects where that is the main cost."""

import asyncio
import warnings
from datetime import timedelta
from typing import Any

from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken, RetryAfter
from telegram.warnings import PTBDeprecationWarning, PTBUserWarning

from bot.telegram.request import AiohttpRequest

TELEGRAM_URL = "https://api.telegram.org"
# A call by `do_api_request` reports a revoked token as a missing method.
TOKEN_ERRORS = (InvalidToken, EndPointNotFound)


class CannotServe(Exception):
    """A reason to stop, in one line for the operator."""


class TokenRejected(CannotServe):
    def __init__(self) -> None:
        super().__init__("Telegram rejected PUZZLEBOT_TOKEN. Copy it again from @BotFather.")


def make_bot(token: str, api_url: str | None) -> Bot:
    warnings.filterwarnings("ignore", "Please use 'Bot.", PTBUserWarning)
    warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)
    root = (api_url or TELEGRAM_URL).rstrip("/")
    request = AiohttpRequest(root, token)
    return Bot(token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request)


async def call(bot: Bot, method: str, parameters: dict[str, Any]) -> Any:
    return await bot.do_api_request(method, parameters)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


class Backoff:
    """Waits that double, for something that should come back."""

    def __init__(self, first: float = 0.25, longest: float = 5.0) -> None:
        self._first, self._longest = first, longest
        self.failures = 0

    async def wait(self, error: Exception | None = None) -> None:
        delay = min(self._longest, self._first * 2 ** min(self.failures, 20))
        self.failures += 1
        await asyncio.sleep(seconds_to_wait(error) if isinstance(error, RetryAfter) else delay)

    def reset(self) -> None:
        self.failures = 0
