"""The bot's own HTTP servers: the webhook, and the Prometheus metrics. Each also answers /healthz."""

import asyncio
import hmac
import json
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import get_args

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.telegram.client import CannotServe
from bot.telegram.hosts import Host
from bot.telegram.metrics import Metrics, Outcome, Trouble

log = logging.getLogger(__name__)

MAX_BODY = 2**20
_HEALTH_SECONDS = 3
_CLOSING_SECONDS = 1

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_BODY_SECONDS = 20

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A log filter that drops malformed requests.

    Anyone can send garbage to a public port, and it must not fill the log.
    """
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


def derived_secret(token: str) -> str:
    """The webhook's secret where the operator sets none.

    It is the same in every process of one bot, and does not reveal the token.
    """
    return hmac.new(token.encode(), b"puzzlebot webhook", "sha256").hexdigest()


class Webhook:
    """Telegram repeats whatever is not answered 200, so 200 is sent only once the update is stored."""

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


class Exporter(Metrics):
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        updates = Counter("puzzlebot_updates", "Updates and jobs", ["outcome"], registry=registry)
        errors = Counter("puzzlebot_errors", "Failed attempts", ["kind"], registry=registry)
        self._updates = {outcome: updates.labels(outcome) for outcome in get_args(Outcome)}
        self._errors = {kind: errors.labels(kind) for kind in get_args(Trouble)}
        self._replies = Histogram(
            "puzzlebot_reply_seconds", "From an update to its reply", buckets=_BUCKETS, registry=registry
        )
        self._depth = Gauge("puzzlebot_queue_depth", "Work in this process", ["queue"], registry=registry)
        self._parts = Gauge("puzzlebot_parts", "Parts of the chats served here", registry=registry)

    def updates(self, outcome: Outcome, count: int = 1) -> None:
        self._updates[outcome].inc(count)

    def replied(self, asked: float) -> None:
        self._replies.observe(max(0.0, time.time() - asked))

    def error(self, kind: Trouble) -> None:
        self._errors[kind].inc()

    def application(self, host: Host) -> web.Application:
        async def scrape(_request: web.Request) -> web.Response:
            self._depth.labels("updates").set(sum(pipeline.lanes.waiting for pipeline in host.pipelines))
            self._depth.labels("replies").set(sum(pipeline.delivery.waiting for pipeline in host.pipelines))
            self._parts.set(host.shards)
            body = generate_latest(self._registry)
            return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

        application = web_application(host.db)
        application.router.add_get("/metrics", scrape)
        return application
