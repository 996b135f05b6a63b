"""Sending stored replies: in order and at its own pace for each chat, and at least once."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.chat.events import Event
from bot.chat.replies import Reply
from bot.store import outbox
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.outbox import Letter
from bot.store.retention import DAY, UNSENT_REPLY_DAYS
from bot.telegram.api import Backoff
from bot.telegram.metrics import Metrics
from bot.telegram.pacing import Pacer
from bot.telegram.sending import Courier, fallback
from bot.telegram.tasks import Tasks
from bot.telegram.ticker import Ticker

log = logging.getLogger(__name__)

MAX_UNSENT = 100  # for one chat; past it, the chat's updates wait
_DOCUMENT_ATTEMPTS = 8  # an upload is too costly to repeat for days
_SUSPECT_AFTER = 6  # failures; a reply that Telegram cannot take may fail like an outage


class Parcel(NamedTuple):
    id: int
    reply: Reply
    asked: float  # when the update that it answers arrived


@dataclass(slots=True)
class _Queue:
    parcels: deque[Parcel] = field(default_factory=deque)
    sending: Parcel | None = None
    suspect: int = 0  # a failing parcel, while the next one is tried in its place
    overtaken: int = 0  # a failing parcel that the next one got past
    shrunk: asyncio.Event | None = None


class Delivery:
    def __init__(
        self,
        bot: Bot,
        db: Database,
        metrics: Metrics,
        paced: bool,
        emit: Callable[[Event], None],
        readdress: Callable[[Parcel, int], Awaitable[None]],
    ) -> None:
        self._db = db
        self._metrics = metrics
        self._courier = Courier(bot)
        self._pacer = Pacer() if paced else None
        self._readdress = readdress
        self._ticker = Ticker(emit, self._is_unsent)
        self._queues: dict[int, _Queue] = {}
        self._tasks, self._bookkeeping = Tasks(), Tasks()
        self._unrecorded: tuple[Changes, list[int]] | None = None
        self._closed = False
        self.known: set[int] = set()  # the letters that were taken up and are still stored

    @property
    def waiting(self) -> int:
        return sum(len(queue.parcels) for queue in self._queues.values())

    async def room(self, chat: int) -> None:
        while (queue := self._queues.get(chat)) and len(queue.parcels) >= MAX_UNSENT:
            queue.shrunk = queue.shrunk or asyncio.Event()
            await queue.shrunk.wait()

    def add_stored(self, letter: Letter) -> None:
        if self._closed:
            return
        try:
            reply = Reply.decode(letter.body)
        except (ValueError, TypeError, AttributeError):
            log.error("A stored reply to chat %s cannot be read, and is dropped", letter.chat)
            self.known.add(letter.id)
            self._remove(letter.id)
        else:
            self.add(Parcel(letter.id, reply, letter.created))

    def add(self, parcel: Parcel) -> None:
        if self._closed:
            return
        self.known.add(parcel.id)
        chat = parcel.reply.chat
        if chat not in self._queues:
            self._queues[chat] = _Queue()
            self._tasks.spawn(self._run(chat))
        parcels = self._queues[chat].parcels
        index = self._twin(parcels, parcel.reply)
        if index is None and chat < 0 and parcel.reply.is_board:  # a group's few messages go to moves first
            others = (i for i, other in enumerate(parcels) if not other.reply.is_board)
            parcels.insert(next(others, len(parcels)), parcel)
        elif index is None:
            parcels.append(parcel)
        else:
            parcels[index] = self._supersede(parcels[index], parcel)

    async def close(self, grace: float) -> None:
        self._closed = True
        await self._tasks.close(grace)
        self._ticker.close()
        await self._bookkeeping.close(grace)

    @staticmethod
    def _twin(parcels: deque[Parcel], reply: Reply) -> int | None:
        return next(
            (i for i, other in enumerate(parcels) if reply.merge and other.reply.merge == reply.merge), None
        )

    def _supersede(self, older: Parcel, newer: Parcel) -> Parcel:
        self._remove(older.id)
        if older.reply.edit is None:  # someone still waits for a new message
            quote = newer.reply.quote or older.reply.quote
            return newer._replace(reply=newer.reply._replace(edit=None, quote=quote))
        return newer

    def _is_unsent(self, board: Reply) -> bool:
        queue = self._queues.get(board.chat, _Queue())
        return any(parcel and parcel.reply.game == board.game for parcel in (queue.sending, *queue.parcels))

    async def _run(self, chat: int) -> None:
        queue, backoff = self._queues[chat], Backoff()
        try:
            while queue.parcels:
                if self._pacer and (wait := self._pacer.reserve(chat, asyncio.get_running_loop().time())):
                    await asyncio.sleep(wait)
                queue.sending = parcel = self._next(queue, backoff.failures)
                try:
                    again, error = await self._attempt(parcel, backoff.failures)
                except Exception:
                    log.exception("A reply to chat %s cannot be sent", chat)
                    self._ticker.undelivered(parcel.reply)
                    self._remove(parcel.id)
                    again, error = None, None
                queue.sending = None
                if again:
                    self._put_back(queue, again)
                elif queue.suspect:
                    queue.overtaken = queue.suspect
                if error:
                    await backoff.wait(error)
                else:
                    backoff.reset()
                if queue.shrunk:
                    queue.shrunk.set()
                    queue.shrunk = None
        finally:
            del self._queues[chat]

    @staticmethod
    def _next(queue: _Queue, failures: int) -> Parcel:
        """After many failures every other try goes to the second, which tells an outage from a bad reply."""
        probing = failures >= _SUSPECT_AFTER and failures % 2 == 0 and len(queue.parcels) > 1
        queue.suspect = queue.parcels[0].id if probing else 0
        parcel = queue.parcels[probing]
        del queue.parcels[probing]
        return parcel

    def _put_back(self, queue: _Queue, parcel: Parcel) -> None:
        parcels = queue.parcels
        if (index := self._twin(parcels, parcel.reply)) is not None:
            parcel = self._supersede(parcel, parcels[index])
            del parcels[index]
        if time.time() - parcel.asked > UNSENT_REPLY_DAYS * DAY:
            self._remove(parcel.id)
        elif parcel.id == queue.overtaken:  # it is at fault, so it holds up no other
            parcels.append(parcel)
        else:
            parcels.insert(1 if queue.suspect else 0, parcel)

    async def _attempt(self, parcel: Parcel, failures: int) -> tuple[Parcel | None, TelegramError | None]:
        """What is to be tried again, and the error to wait for first."""
        reply = parcel.reply
        try:
            message = await self._courier.send(reply)
        except ChatMigrated as error:
            await self._readdress(parcel, error.new_chat_id)
        except (BadRequest, Forbidden) as error:
            if isinstance(error, BadRequest) and (plainer := fallback(reply, error)):
                return parcel._replace(reply=plainer), None
            self._metrics.error("refused")
            log.warning("Chat %s refused a reply: %s", reply.chat, error)
            self._ticker.undelivered(reply)
        except TelegramError as error:
            self._metrics.error("telegram")
            if not failures:
                log.warning("A reply to chat %s waits: %s", reply.chat, error)
            self._ticker.undelivered(reply)
            if not reply.document or isinstance(error, RetryAfter) or failures < _DOCUMENT_ATTEMPTS:
                return parcel._replace(reply=reply._replace(tick=None)), error
        else:
            self._metrics.replied(parcel.asked)
            self._ticker.delivered(reply, message)
            if reply.game and message != reply.edit:
                outbox.record_shown(self._records()[0], reply.chat, message, reply.game)
        self._remove(parcel.id)
        return None, None

    def _remove(self, letter: int) -> None:
        changes, removed = self._records()
        outbox.remove(changes, letter)
        removed.append(letter)

    def _records(self) -> tuple[Changes, list[int]]:
        """Changes that are committed soon, and the letters that they remove. Losing them repeats those."""
        if self._unrecorded is None:
            self._unrecorded = Changes(), []
            self._bookkeeping.spawn(self._record(*self._unrecorded))
        return self._unrecorded

    async def _record(self, changes: Changes, removed: list[int]) -> None:
        self._unrecorded, backoff = None, Backoff()
        while True:
            try:
                await self._db.commit(changes)
                return self.known.difference_update(removed)
            except Unavailable:
                await backoff.wait()
