"""The life of a stored update: it is handled, its effects are committed with it marked as done, and it is
answered.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from pydantic import TypeAdapter

from bot.chat.commands import ROUTES, route_of
from bot.chat.events import Event, Sender
from bot.chat.gate import BURST
from bot.chat.replies import Effects
from bot.chat.services import Services
from bot.chat.serving import notice
from bot.store import games, inbox, outbox, timers
from bot.store.changes import Changes
from bot.store.errors import AlreadyHandled, Conflict, Unavailable
from bot.store.inbox import Arrival, State
from bot.store.timers import Timer
from bot.store.upkeep.retention import DAY
from bot.telegram import updates
from bot.telegram.delivery import Delivery
from bot.telegram.handlers import App, dispatch
from bot.telegram.lanes import MAX_BACKLOG, BacklogThrottle, Lanes, Work
from bot.telegram.metrics import Metrics, Outcome
from bot.telegram.queues import QueuedReply
from bot.telegram.rate_limits import DEFAULT_RATE, GlobalRateLimiter
from bot.telegram.sending import Toasts
from bot.telegram.tasks import Backoff, Tasks, retry, warn_once

log = logging.getLogger(__name__)

ATTEMPTS = 2  # for a handler that fails
CONFLICTS = 5
RESUMPTIONS = 2  # of a job, after its process was killed; it may be the job that kills it

_JOB = TypeAdapter(Event)
_OUTCOMES: dict[State, Outcome] = {State.HANDLED: "handled", State.FAILED: "failed", State.DROPPED: "dropped"}


@dataclass(frozen=True)
class Runtime:
    """What all pipelines of a process share."""

    application: App
    services: Services
    metrics: Metrics
    paced: bool
    limiter: GlobalRateLimiter = field(default_factory=lambda: GlobalRateLimiter(DEFAULT_RATE))
    backlogs: BacklogThrottle = field(default_factory=BacklogThrottle)
    spared_until: Callable[[], float] = lambda: 0  # games' deadlines up to this time are not fired


class Pipeline:
    def __init__(self, runtime: Runtime, tell: Callable[[Iterable[int]], None] | None = None) -> None:
        """`tell` is for several processes.

        With it, new replies and jobs are left in the database, and it is called with their chats, so that
        each chat's owner reads them.
        """
        self._application, self._services, self._metrics = (
            runtime.application,
            runtime.services,
            runtime.metrics,
        )
        self._db = runtime.services.db
        self._tell = tell
        self.lanes = Lanes(self._process, runtime.backlogs if runtime.paced else None)
        limiter = runtime.limiter if runtime.paced else None
        self.delivery = Delivery(
            runtime.application.bot, self._db, runtime.metrics, limiter, self.lanes.add, self._follow
        )
        self._toasts = Toasts(runtime.application.bot)
        self._drops = Tasks()
        self._flooding: set[int] = set()
        self.known: set[int] = set()  # ids of the updates and jobs that are queued here and not yet done
        self.firing: set[Timer] = set()  # the timers that are queued here and not yet done
        self.recovered = False
        self._interrupted: set[int] = set()  # the jobs that an earlier process left
        self._suspects = asyncio.Lock()

    async def recover(self, shards: Collection[int]) -> None:
        """Take up what these shards of the chats had waiting when their last owner stopped."""
        replies, arrivals = await outbox.unsent(self._db, shards), await inbox.waiting(self._db, shards)
        running = [
            (game, await outbox.last_message_of(self._db, game.chat, game.id))
            for game in await games.ticking(self._db, shards)
        ]
        for game, message in running:
            self.lanes.add(
                Event("pause", game.chat, Sender(game.owner), game.topic, message=message, subject=game.id)
            )
        for stored in replies:
            self.delivery.add_stored(stored)
        self._interrupted.update(arrival.id for arrival in arrivals if arrival.is_job)
        for arrival in arrivals:
            self.enqueue(arrival)
        self.recovered = True

    def enqueue(self, arrival: Arrival, crowded: bool = False) -> None:
        """Queue an update or a job, or drop the update if its chat has too many.

        When the whole bot is `crowded` a chat may have fewer, so that a few chats cannot stop the intake.
        """
        if arrival.id in self.known or self.lanes.closed:
            return
        self.known.add(arrival.id)
        backlog, most = self.lanes.backlog(arrival.chat), BURST if crowded else MAX_BACKLOG
        if backlog >= most and not arrival.is_job:
            self._drops.spawn(self._drop(arrival, tell=arrival.chat not in self._flooding))
            self._flooding.add(arrival.chat)
        else:
            if backlog < BURST // 2:
                self._flooding.discard(arrival.chat)
            self.lanes.add(arrival)

    def fire(self, timer: Timer) -> None:
        self.firing.add(timer)
        self.lanes.add(timer)

    async def close(self, grace: float) -> None:
        await self.lanes.close(grace)
        await asyncio.gather(self._drops.close(grace), self._toasts.close(grace), self.delivery.close(grace))

    async def abandon(self) -> None:
        """Stop at once, since another process may be serving these chats already."""
        await asyncio.gather(self.delivery.close(0), self.close(0))

    async def _drop(self, arrival: Arrival, tell: bool) -> None:
        raw = json.loads(arrival.payload)
        effects = Effects()
        if tell and arrival.chat:
            log.warning("Chat %s has too many updates waiting; dropping its newest", arrival.chat)
            effects = notice(updates.fallback_event(raw, arrival.chat), "chat.backlog", always=True)
        await self._commit(arrival, effects, State.DROPPED)
        self._toasts.answer(updates.press_id(raw), "")

    async def _follow(self, queued: QueuedReply, supergroup: int) -> None:
        """Readdress a reply to the supergroup that its chat became, which may have another owner."""
        moved = Event("moved", supergroup, Sender(0), subject=queued.reply.chat, target=supergroup)
        reply = queued.reply._replace(chat=supergroup, edit=None, quote=None)
        effects = Effects(replies=[reply], jobs=[moved])
        outbox.remove(effects.changes, queued.id)
        await self._commit(None, effects, State.HANDLED)

    async def _process(self, work: Work) -> None:
        await self.delivery.room(work.chat)
        if isinstance(work, Event):
            await self._handle(work, None)
            return
        if isinstance(work, Timer):
            await self._process_timer(work)
            return
        try:
            if work.id in self._interrupted:
                await self._resume(work)
            elif work.is_job:
                await self._handle(_JOB.validate_json(work.payload), work)
            else:
                await self._process_update(work)
        except Exception as error:
            log.error("Update %s is set aside without an answer: %s", work.id, type(error).__name__)
            await self._commit(work, Effects(), State.FAILED)

    async def _resume(self, job: Arrival) -> None:
        """Run a job that an earlier process left, unless too many have died with it.

        Those that were left twice run one at a time, so that only the job at fault is given up.
        """
        self._interrupted.discard(job.id)
        event = _JOB.validate_json(job.payload)
        times = await retry(partial(inbox.times_resumed, self._db, job.id), Unavailable, self._note_outage)
        if times >= RESUMPTIONS:
            log.error("Job %s is set aside, since the bot was killed each time that it ran", job.id)
            await self._commit(job, notice(event, "limits.interrupted"), State.FAILED)
            return
        async with self._suspects if times else nullcontext():
            counted = inbox.set_resumed(job.id, times + 1)
            try:
                await retry(partial(self._db.commit, counted), Unavailable, self._note_outage)
                await self._handle(event, job)
            except asyncio.CancelledError:
                # An orderly stop does not count; the database flushes as it closes.
                self._db.commit(inbox.set_resumed(job.id, times)).cancel()
                raise

    async def _process_timer(self, timer: Timer) -> None:
        sender = Sender(max(timer.chat, 0))
        event = Event("due", timer.chat, sender, command=timer.name, text=timer.note, sent=timer.due)
        try:
            if route_of(event) in ROUTES:
                await self._handle(event, timer)
            else:
                await self._commit(timer, Effects(), State.DROPPED)
        finally:
            self.firing.discard(timer)

    async def _process_update(self, arrival: Arrival) -> None:
        raw = json.loads(arrival.payload)
        with self._toasts.expecting(updates.press_id(raw)) as toast:
            try:
                event = updates.event_of(raw, self._application.bot)
            except Exception as error:
                log.error(
                    "Update %s cannot be read, and is set aside: %s", arrival.id, " ".join(str(error).split())
                )
                effects = notice(updates.fallback_event(raw, arrival.chat), "chat.sorry")
                toast.text = await self._commit(arrival, effects, State.FAILED)
                return
            if event:
                toast.text = await self._handle(event, arrival)
            else:
                await self._commit(arrival, Effects(), State.HANDLED)

    async def _handle(self, event: Event, source: Arrival | Timer | None) -> str:
        """Handle and commit, and give the answer to a press. A database that is away is waited for."""

        async def attempt() -> str:
            return await self._commit(source, await dispatch(self._application, event), State.HANDLED)

        failures = conflicts = 0
        while failures < ATTEMPTS and conflicts < CONFLICTS:
            try:
                return await retry(attempt, Unavailable, self._note_outage)
            except Conflict:
                # A tick is not stored, so the commit that won may have been this very tick.
                if event.kind == "tick":
                    return ""
                conflicts += 1
            except Exception:
                failures += 1
                self._metrics.error("handler")
                if failures == ATTEMPTS:
                    log.exception("Handling %s failed", event.command or event.kind)
        log.error("Update %s is set aside", source.id if isinstance(source, Arrival) else event.kind)
        if event.kind == "tick":  # only a delivered board starts the next tick, so pause the game
            self.lanes.add(replace(event, kind="pause"))
        return await self._commit(source, notice(event, "chat.sorry"), State.FAILED)

    async def _commit(self, source: Arrival | Timer | None, effects: Effects, state: State) -> str:
        changes, now = effects.changes, self._services.clock()
        arrival = source if isinstance(source, Arrival) else None
        if isinstance(source, Timer):
            timers.spend(changes, source)
            # The handler would have set the next timer. Set it here, so that one fault does not end the
            # series.
            if state is State.FAILED:
                again = now + DAY - (now - source.due) % DAY
                timers.set_for(changes, source.chat, source.name, again, source.note)
            # A timed message yields to all others. A board does not, since its players are waiting.
            effects.replies = [
                reply if reply.is_board else reply._replace(expires=reply.expires or now + DAY)
                for reply in effects.replies
            ]
        asked = arrival.received if arrival else now
        replies = [
            QueuedReply(outbox.post(changes, reply.chat, reply.encode(), asked), reply, asked)
            for reply in effects.replies
        ]
        jobs = [inbox.add_job(changes, job.chat, _JOB.dump_json(job).decode(), now) for job in effects.jobs]
        if arrival:
            inbox.settle(changes, arrival.id, state)
        ours = not changes or await self._store(changes, replies, jobs)
        if arrival:
            self.known.discard(arrival.id)
            self._metrics.updates(_OUTCOMES[state])
        if not ours:
            return ""
        if self._tell:
            self._tell([*(reply.chat for reply in effects.replies), *(job.chat for job in jobs)])
        else:
            for queued in replies:
                self.delivery.add(queued)
            for job in jobs:
                self.enqueue(job)
        return effects.toast

    async def _store(self, changes: Changes, replies: list[QueuedReply], jobs: list[Arrival]) -> bool:
        """Commit, waiting out any outage. False if another process has handled the update meanwhile."""
        backoff = Backoff()
        try:
            await retry(lambda: self._db.commit(changes), Unavailable, self._note_outage, backoff)
        except (AlreadyHandled, Conflict) as refusal:
            # A commit can report an error after it was applied. The retry is then refused as a repeat,
            # so look for its rows.
            applied = partial(self._are_stored, replies, jobs)
            if backoff.failures and await retry(applied, Unavailable, self._note_outage):
                return True
            if isinstance(refusal, Conflict):
                raise
            return False
        return True

    async def _are_stored(self, replies: list[QueuedReply], jobs: list[Arrival]) -> bool:
        if replies and await outbox.holds(self._db, replies[0].id):
            return True
        return bool(jobs) and await inbox.holds(self._db, jobs[0].id)

    def _note_outage(self, error: Exception, earlier: int) -> None:
        self._metrics.error("database")
        warn_once("The database is unavailable, so an update waits")(error, earlier)
