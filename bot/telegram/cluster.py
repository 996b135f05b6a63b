"""One of several processes on PostgreSQL. It has a pipeline for each shard whose lock it holds.

Updates, jobs and replies reach a pipeline only by being read back from the database, whoever stored
them. So there is one order, and work for another owner's chat needs no path of its own.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress

from bot.store import inbox, outbox
from bot.store.engine.shards import ShardLocks, announce
from bot.store.errors import Unavailable
from bot.store.ids import SHARDS, shard_of
from bot.store.inbox import Arrival
from bot.telegram import hosts
from bot.telegram.hosts import Host
from bot.telegram.pipeline import Pipeline, Runtime
from bot.telegram.tasks import Backoff, retry, warn_once

log = logging.getLogger(__name__)

BEAT = 0.5  # seconds between checks of the locks, and of the tables in case a notification was lost
HANDOVER = 1.0  # seconds for each stage of giving up a shard


class SharingHost(Host):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._held: dict[int, Pipeline] = {}
        self._leaving: dict[int, asyncio.Task[None]] = {}
        self._news, self._news_for_others, self._beat = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._reading = asyncio.Lock()
        self._waiting = 0
        self._stopping = False

    @property
    def waiting(self) -> int:
        return self._waiting

    @property
    def shards(self) -> int:
        return len(self._held)

    @property
    def pipelines(self) -> Collection[Pipeline]:
        return self._held.values()

    async def start(self) -> None:
        self._tasks.spawn(self._hold_shards())
        self._tasks.spawn(self._on(self._news, self._catch_up))
        self._tasks.spawn(self._on(self._news_for_others, lambda: announce(self.db)))
        self._tasks.spawn(self._on(self._beat, self._count))
        self._tasks.spawn(hosts.run_timers(self.runtime, self._staying))

    async def close(self, grace: float) -> None:
        """Finish the work in hand, and release the locks last, so that the next owner repeats nothing."""
        self._stopping = True
        await asyncio.gather(*(pipeline.lanes.close(grace) for pipeline in self._held.values()))
        with suppress(Unavailable, TimeoutError):  # there may be no next owner to send the last replies
            async with asyncio.timeout(grace):
                await self._catch_up()
        await asyncio.gather(*(pipeline.close(grace) for pipeline in self._held.values()))
        await self._tasks.close()
        await self._intake.toasts.close(0)

    def _staying(self) -> dict[int, Pipeline]:
        return {shard: held for shard, held in self._held.items() if held.recovered and not held.lanes.closed}

    def _pass_on(self, arrivals: Sequence[Arrival]) -> None:
        self._tell(arrival.chat for arrival in arrivals)

    def _tell(self, chats: Iterable[int]) -> None:
        for chat in chats:
            (self._news if shard_of(chat) in self._held else self._news_for_others).set()

    async def _on(self, signal: asyncio.Event, action: Callable[[], Awaitable[None]]) -> None:
        while True:
            await signal.wait()
            signal.clear()
            try:
                await action()
            except Unavailable:  # the action is run again within a BEAT
                self.runtime.metrics.error("database")
            except Exception:
                log.exception("Looking for stored work failed")

    async def _count(self) -> None:
        self._waiting = await inbox.count_waiting(self.db)

    async def _catch_up(self) -> None:
        async with self._reading:  # two at once would take up the same rows
            await self._read_back(dict(self._held))

    async def _read_back(self, held: dict[int, Pipeline]) -> None:
        for shard, pipeline in held.items():
            if not pipeline.recovered:
                await pipeline.recover([shard])
        # Noted before the queries, which may still return rows that are finished while they run.
        sending = [stored for pipeline in held.values() for stored in pipeline.delivery.known]
        handling = [arrival for pipeline in held.values() for arrival in pipeline.known]
        for stored in await outbox.unsent(self.db, list(held), besides=sending):
            held[shard_of(stored.chat)].delivery.add_stored(stored)
        for arrival in await inbox.waiting(self.db, list(held), besides=handling):
            held[shard_of(arrival.chat)].enqueue(arrival, self.crowded)

    async def _hold_shards(self) -> None:
        backoff = Backoff(longest=2)

        async def hold() -> None:
            async with ShardLocks.join(self.db, self._news.set) as locks:
                try:
                    while True:
                        await self._balance(locks)
                        backoff.reset()
                        self._news.set()
                        self._beat.set()
                        await locks.rest(BEAT)
                finally:
                    await self._abandon()

        def report(error: Exception, earlier: int) -> None:
            self.runtime.metrics.error("database")
            warn_once("No locks are held, so no chat is served from here")(error, earlier)

        # Whatever went wrong, only a new connection can bring the locks back.
        await retry(hold, Exception, report, backoff)

    async def _balance(self, locks: ShardLocks) -> None:
        """Take or give up shards until this process has its share.

        It uses only the locks' own connection, so that a busy pool cannot keep it from noticing that they are
        lost.
        """
        before = self.shards
        for shard in [shard for shard, task in self._leaving.items() if task.done()]:
            del self._leaving[shard], self._held[shard]
            self._share_rate()
            await locks.release(shard)
        await locks.evict_stalled()
        count, free = await locks.survey()
        staying = [shard for shard in self._held if shard not in self._leaving]
        for shard in staying[count:]:
            self._leaving[shard] = self._tasks.spawn(self._held[shard].close(HANDOVER))
        for shard in free[: max(0, count - len(staying))]:
            if await locks.take(shard) and not self._stopping:
                self._held[shard] = Pipeline(self.runtime, self._tell)
                self._share_rate()
        if self.shards != before:
            log.info("Serving %s of the %s parts of the chats", self.shards, SHARDS)

    def _share_rate(self) -> None:
        self.runtime.limiter.share(max(self.shards, 1) / SHARDS)

    async def _abandon(self) -> None:
        pipelines, self._held, self._leaving = self._held.values(), {}, {}
        await asyncio.gather(*(pipeline.abandon() for pipeline in pipelines))
