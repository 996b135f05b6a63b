"""The life of an update: stored, handled, committed with its mark, and then answered."""

import json
import logging
from collections.abc import Collection, Iterable

from pydantic import TypeAdapter

from bot.chat.events import Event, Sender
from bot.chat.replies import Effects
from bot.chat.services import Services
from bot.chat.serving import notice
from bot.store import games, inbox, outbox
from bot.store.errors import AlreadyHandled, Conflict, Unavailable
from bot.store.inbox import Entry, State
from bot.telegram import updates
from bot.telegram.api import Backoff
from bot.telegram.delivery import Delivery, Parcel
from bot.telegram.handlers import App, dispatch
from bot.telegram.lanes import MAX_BACKLOG, Lanes, Work
from bot.telegram.tasks import Tasks
from bot.telegram.toasts import Toasts

log = logging.getLogger(__name__)

ATTEMPTS = 2  # for a handler that fails
CONFLICTS = 5

_JOB = TypeAdapter(Event)


class Pipeline:
    def __init__(self, application: App, services: Services, paced: bool) -> None:
        self._application = application
        self._services = services
        self._db = services.db
        self.lanes = Lanes(self._process)
        self.delivery = Delivery(application.bot, services.db, paced, self.lanes.add)
        self._toasts = Toasts(application.bot)
        self._drops = Tasks()
        self._flooding: set[int] = set()

    async def recover(self, parts: Collection[int]) -> None:
        """Take up what these parts of the chats had waiting when their last owner stopped."""
        letters, entries = await outbox.unsent(self._db, parts), await inbox.waiting(self._db, parts)
        for game in await games.ticking(self._db, parts):
            message = await outbox.last_message_of(self._db, game.chat, game.id)
            self.lanes.add(
                Event("pause", game.chat, Sender(game.owner), game.topic, message=message, subject=game.id)
            )
        for letter in letters:
            self.delivery.add(Parcel.of(letter))
        for entry in entries:
            self.lanes.add(entry)

    async def take_in(self, raw_updates: Iterable[object]) -> None:
        """Once this returns, the updates are on disk and Telegram may be told so."""
        now = self._services.clock()
        entries = [entry for raw in raw_updates if (entry := updates.entry_of(raw, now))]
        for entry in await inbox.accept(self._db, entries):
            self.enqueue(entry)

    def enqueue(self, entry: Entry) -> None:
        backlog = self.lanes.backlog(entry.chat)
        if backlog >= MAX_BACKLOG:
            self._drops.spawn(self._drop(entry, tell=entry.chat not in self._flooding))
            self._flooding.add(entry.chat)
        else:
            if backlog < MAX_BACKLOG // 2:
                self._flooding.discard(entry.chat)
            self.lanes.add(entry)

    async def close(self, grace: float) -> None:
        await self.lanes.close(grace)
        await self._drops.close(grace)
        await self._toasts.close(grace)
        await self.delivery.close(grace)

    async def _drop(self, entry: Entry, tell: bool) -> None:
        raw = json.loads(entry.payload)
        event = updates.fallback_event(raw, entry.chat)
        effects = Effects()
        if tell:
            log.warning("Chat %s has too many updates waiting; dropping its newest", entry.chat)
            effects = notice(Event("job", entry.chat, event.sender), "chat.backlog")
        await self._settle(entry, effects, State.DROPPED)
        self._toasts.answer(updates.press_id(raw), "")

    async def _process(self, work: Work) -> None:
        await self.delivery.room(work.chat)
        if isinstance(work, Event):
            await self._handle(work, None)
            return
        if work.is_job:
            await self._handle(_JOB.validate_json(work.payload), work)
            return
        raw = json.loads(work.payload)
        with self._toasts.expecting(updates.press_id(raw)) as toast:
            try:
                event = updates.event_of(raw, self._application.bot)
            except Exception as error:
                log.error("Update %s cannot be read, and is set aside: %r", work.id, error)
                effects = notice(updates.fallback_event(raw, work.chat), "chat.sorry")
                toast.text = await self._settle(work, effects, State.FAILED)
            else:
                toast.text = await (self._handle(event, work) if event else self._settle(work, Effects()))

    async def _handle(self, event: Event, entry: Entry | None) -> str:
        """Handle and commit, and give the answer to a press. A database that is away is waited for."""
        backoff, failures, conflicts = Backoff(), 0, 0
        while failures < ATTEMPTS and conflicts < CONFLICTS:
            try:
                return await self._commit(entry, await dispatch(self._application, event), State.HANDLED)
            except Unavailable as error:
                await self._wait(backoff, error)
            except Conflict:
                conflicts += 1
            except Exception:
                failures += 1
                if failures == ATTEMPTS:
                    log.exception("Handling %s failed", event.command or event.kind)
        log.error("Update %s is set aside", entry.id if entry else event.kind)
        return await self._settle(entry, notice(event, "chat.sorry"), State.FAILED)

    async def _settle(self, entry: Entry | None, effects: Effects, state: State = State.HANDLED) -> str:
        """Commit effects that hold only replies."""
        backoff = Backoff()
        while True:
            try:
                return await self._commit(entry, Effects(replies=effects.replies, toast=effects.toast), state)
            except Unavailable as error:
                await self._wait(backoff, error)

    async def _wait(self, backoff: Backoff, error: Unavailable) -> None:
        if not backoff.failures:
            log.warning("The database is unavailable, so an update waits: %s", error)
        await backoff.wait()

    async def _commit(self, entry: Entry | None, effects: Effects, state: State) -> str:
        changes, now = effects.changes, self._services.clock()
        parcels = [
            Parcel(outbox.post(changes, reply.chat, reply.encode(), now), reply) for reply in effects.replies
        ]
        jobs = [inbox.add_job(changes, job.chat, _JOB.dump_json(job).decode(), now) for job in effects.jobs]
        if entry:
            inbox.settle(changes, entry.id, state)
        try:
            if changes:
                await self._db.commit(changes)
        except AlreadyHandled:
            return ""
        for parcel in parcels:
            self.delivery.add(parcel)
        for job in jobs:
            self.lanes.add(job)
        return effects.toast
