"""Taking updates by webhook. Telegram repeats whatever is not answered 200, so 200 means stored."""

import asyncio
import hmac
import json
import logging

from aiohttp import web

from bot.store.errors import StoreError
from bot.telegram.hosts import Host
from bot.telegram.listeners import web_application

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_BODY_SECONDS = 20


def derived_secret(token: str) -> str:
    """The same in every process of one bot, and no clue to the token."""
    return hmac.new(token.encode(), b"puzzlebot webhook", "sha256").hexdigest()


class Webhook:
    def __init__(self, host: Host, secret: str) -> None:
        self._host = host
        self._secret = secret.encode()
        self._failing = False

    def application(self) -> web.Application:
        application = web_application(self._host.db)
        application.router.add_post("/{path:.*}", self._receive)  # a proxy may rewrite the path
        return application

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret):
            raise web.HTTPForbidden(text="the secret token is missing or wrong\n")
        if self._host.full:
            raise web.HTTPServiceUnavailable(text="too many updates are waiting\n")
        update = await _read(request)
        try:
            await self._host.take_in([update])
        except StoreError as error:
            if not self._failing:
                log.warning("The database is unavailable, so updates stay with Telegram: %s", error)
            self._failing = True
            raise web.HTTPServiceUnavailable(text="the database is unavailable\n") from None
        if self._failing:
            log.info("Receiving updates again")
            self._failing = False
        return web.Response()


async def _read(request: web.Request) -> object:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            update = json.loads((await request.read()).decode(errors="replace"))
    except (ValueError, RecursionError, OSError, web.RequestPayloadError):
        update = None
    if not isinstance(update, dict) or "update_id" not in update:
        raise web.HTTPBadRequest(text="the body is not an update\n")
    return update
