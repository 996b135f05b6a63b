"""Prometheus metrics, on a listener of their own."""

import time
from typing import get_args

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.telegram.hosts import Host
from bot.telegram.listeners import web_application
from bot.telegram.metrics import Metrics, Outcome, Trouble

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)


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
            self._parts.set(host.parts)
            body = generate_latest(self._registry)
            return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

        application = web_application(host.db)
        application.router.add_get("/metrics", scrape)
        return application
