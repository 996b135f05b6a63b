"""How work enters a process: updates are stored, and due timers are taken up.

A host then hands each to the pipeline that serves its chat. `SoleHost` serves every chat, and
`cluster.SharingHost` only some.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from bot.chat.events import Pace
from bot.chat.gate import Buckets
from bot.chat.serving import is_addressed, is_paced
from bot.store import inbox, timers
from bot.store.errors import StoreError, Unavailable
from bot.store.ids import SHARDS, shard_of
from bot.store.inbox import Arrival
from bot.telegram import updates
from bot.telegram.pipeline import Pipeline, Runtime
from bot.telegram.sending import Toasts
from bot.telegram.tasks import Tasks, retry, warn_once

log = logging.getLogger(__name__)

_TOASTS_AT_ONCE = 2

MAX_WAITING = 20_000  # for all chats; past it, updates stay with Telegram

LOOK_EVERY = 1.0  # seconds
MAX_IN_HAND = 200  # timers being handled, plus timed messages not yet sent
_BATCH = 4  # timers fired at once; a player's update may have to share the processor with them
_PATIENCE = 0.25  # seconds to wait for a batch, so that a timer in a busy chat does not hold up the others
_PAUSE = 0.002


class Intake:
    """Sheds a flood before it is stored."""

    def __init__(self, runtime: Runtime) -> None:
        self._services, self._metrics, self._bot = runtime.services, runtime.metrics, runtime.application.bot
        # A group's chatter is limited apart from requests, so that a chatty member loses no move.
        self._talk = Buckets()
        # Verdicts on updates that could not be stored; Telegram will resend them, and they must count only
        # once.
        self._unstored: dict[int, Pace] = {}
        self.toasts = Toasts(self._bot, _TOASTS_AT_ONCE)

    def sift(self, raw_updates: Iterable[object]) -> list[Arrival]:
        """The updates to store.

        Those beyond a sender's rate are dropped here, where that costs other players least.
        """
        now, kept = self._services.clock(), []
        for raw in raw_updates:
            if not isinstance(raw, dict) or (number := updates.id_of(raw)) is None:
                continue
            pace = self._unstored.get(number) or self._pace(raw, now)
            if pace is Pace.IGNORE:
                self._metrics.updates("dropped")
                self.toasts.answer(updates.press_id(raw), "")
            else:
                self._unstored[number] = pace
                kept.append(updates.entry_of(raw, now, pace))
        return kept

    def stored(self, arrivals: Iterable[Arrival]) -> None:
        for arrival in arrivals:
            self._unstored.pop(arrival.id, None)

    def _pace(self, raw: updates.Raw, now: float) -> Pace:
        if not self._services.policy.rate_limit:
            return Pace.FINE
        try:
            event = updates.event_of(raw, self._bot)
        except ValueError:  # it is stored, to be set aside with an apology
            return Pace.FINE
        if event is None:
            return Pace.IGNORE
        if not is_paced(self._services.policy, event, now):
            return Pace.FINE
        return (self._services.gate if is_addressed(event) else self._talk).pace(event.sender.id, now)


class Host(ABC):
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.db = runtime.services.db
        self._tasks = Tasks()
        self._intake = Intake(runtime)

    async def take_in(self, raw_updates: Iterable[object]) -> None:
        """Once this returns, the updates are on disk and Telegram may be told so."""
        arrivals = self._intake.sift(raw_updates)
        try:
            waiting = await inbox.accept(self.db, arrivals)
        except StoreError:
            self.runtime.metrics.error("database")
            raise
        self._intake.stored(arrivals)
        self.runtime.metrics.updates("received", len(waiting))
        self._pass_on(waiting)

    @abstractmethod
    def _pass_on(self, arrivals: Sequence[Arrival]) -> None: ...

    @property
    def full(self) -> bool:
        return self.waiting >= MAX_WAITING

    @property
    def crowded(self) -> bool:
        return self.waiting >= MAX_WAITING // 2

    @property
    @abstractmethod
    def waiting(self) -> int:
        """How many updates wait to be handled, in all processes."""

    @property
    @abstractmethod
    def shards(self) -> int: ...

    @property
    @abstractmethod
    def pipelines(self) -> Collection[Pipeline]: ...

    @abstractmethod
    async def start(self) -> None: ...

    @abstractmethod
    async def close(self, grace: float) -> None: ...


class SoleHost(Host):
    """The only process on its database.

    It hands stored updates to its one pipeline directly, without reading them back.
    """

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._pipeline = Pipeline(runtime)

    def _pass_on(self, arrivals: Sequence[Arrival]) -> None:
        for arrival in arrivals:
            self._pipeline.enqueue(arrival, self.crowded)

    @property
    def waiting(self) -> int:
        return self._pipeline.lanes.waiting

    @property
    def shards(self) -> int:
        return SHARDS

    @property
    def pipelines(self) -> Collection[Pipeline]:
        return [self._pipeline]

    async def start(self) -> None:
        warn = warn_once("The database is unavailable; trying again")
        await retry(lambda: self._pipeline.recover(range(SHARDS)), Unavailable, warn)
        self._tasks.spawn(run_timers(self.runtime, lambda: dict.fromkeys(range(SHARDS), self._pipeline)))

    async def close(self, grace: float) -> None:
        await self._tasks.close()
        await self._pipeline.close(grace)
        await self._intake.toasts.close(0)


async def run_timers(runtime: Runtime, held: Callable[[], Mapping[int, Pipeline]]) -> None:
    """Fire timers as they fall due. `held` gives the pipeline of each shard that is served here."""
    # Games' deadlines have a loop of their own, or a quiz would wait behind an hour of reminders.
    await asyncio.gather(_keep_firing(runtime, held, False), _keep_firing(runtime, held, True))


async def _keep_firing(runtime: Runtime, held: Callable[[], Mapping[int, Pipeline]], deadlines: bool) -> None:
    while True:
        try:
            rest = await _fire_batch(runtime, dict(held()), deadlines)
        except Unavailable:
            rest = LOOK_EVERY
        except Exception:
            log.exception("Looking for due timers failed")
            rest = LOOK_EVERY
        await asyncio.sleep(rest)


async def _fire_batch(runtime: Runtime, held: Mapping[int, Pipeline], deadlines: bool) -> float:
    """Fire a few timers, but no faster than their messages leave. Gives the seconds to sleep."""
    clock, pipelines, services = asyncio.get_running_loop().time, set(held.values()), runtime.services
    # Noted before the query, which may still find a timer that is finished while it runs.
    firing = {timer for pipeline in pipelines for timer in pipeline.firing}
    in_hand = len(firing) + sum(len(pipeline.delivery.timed) for pipeline in pipelines)
    if in_hand > MAX_IN_HAND - _BATCH and not deadlines:
        return 10 * _PAUSE
    start = clock()
    since = runtime.spared_until() if deadlines else 0
    found = await timers.due(
        services.db, list(held), services.clock(), _BATCH + len(firing), deadlines, since
    )
    batch = [timer for timer in found if timer not in firing][:_BATCH]
    for timer in batch:
        held[shard_of(timer.chat)].fire(timer)
    while clock() - start < _PATIENCE and any(t in held[shard_of(t.chat)].firing for t in batch):  # noqa: ASYNC110
        await asyncio.sleep(_PAUSE)
    # Sleep as long as the batch took, so that timers use at most half of the processor.
    return clock() - start if len(batch) == _BATCH else LOOK_EVERY
