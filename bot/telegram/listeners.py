"""What the webhook's and the metrics' HTTP servers share."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.telegram.api import CannotServe

log = logging.getLogger(__name__)

MAX_BODY = 2**20
_HEALTH_SECONDS = 3
_CLOSING_SECONDS = 1


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anyone can send garbage to a public port, and it must not fill the log."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log.addFilter(_is_our_fault)


def web_application(db: Database) -> web.Application:
    async def health(_request: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(_HEALTH_SECONDS):
                await db.ping()
        except (StoreError, TimeoutError):
            return web.Response(status=503, text="the database is unavailable\n")
        return web.Response(text="ok\n")

    application = web.Application(client_max_size=MAX_BODY)
    application.router.add_get("/healthz", health)
    return application


@asynccontextmanager
async def listening(application: web.Application, address: tuple[str, int]) -> AsyncIterator[None]:
    host, port = address
    runner = web.AppRunner(application, access_log=None, logger=log, shutdown_timeout=_CLOSING_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
            raise CannotServe(f"cannot listen on {host}:{port}: {reason}") from None
        yield
    finally:
        await runner.cleanup()
