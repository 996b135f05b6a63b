"""Sending stored replies: at its own pace for each chat, in turns among the chats, and at least once."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.chat.events import Event, Sender
from bot.chat.replies import Reply
from bot.store import outbox, timers
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.errors import Unavailable
from bot.store.outbox import StoredReply
from bot.store.upkeep.retention import DAY, UNSENT_REPLY_DAYS
from bot.telegram.metrics import Metrics
from bot.telegram.queues import ChatQueue, QueuedReply, rank_of
from bot.telegram.rate_limits import ChatRateLimiter, GlobalRateLimiter
from bot.telegram.sending import MAX_DELETED, ReplySender, fallback
from bot.telegram.tasks import Backoff, Tasks, retry
from bot.telegram.ticker import Ticker

log = logging.getLogger(__name__)

MAX_UNSENT = 100  # for one chat; past it, the chat's updates wait
_NO_REPEATS_FROM = 20  # once a chat has this many unsent replies, a reply equal to one of them is dropped
_DOCUMENT_ATTEMPTS = 8  # an upload is too costly to repeat for days


@dataclass(slots=True, eq=False)
class _Batch:
    """The records of one commit."""

    changes: Changes = field(default_factory=Changes)
    removed: list[int] = field(default_factory=list)
    shown: list[tuple[int, int, int]] = field(default_factory=list)  # chat, game and message


class SentLog:
    """Records what was sent, a moment after sending it. Losing that to a crash only repeats those replies."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tasks = Tasks()
        self._open: _Batch | None = None
        self._uncommitted: set[_Batch] = set()
        # Ids of the replies that are queued here, or sent and not yet deleted from the outbox.
        self.known: set[int] = set()

    def remove(self, stored: int) -> None:
        batch = self._batch()
        outbox.remove(batch.changes, stored)
        batch.removed.append(stored)

    def show(self, chat: int, game: int, message: int) -> None:
        batch = self._batch()
        outbox.record_shown(batch.changes, chat, message, game)
        batch.shown.append((chat, game, message))

    def start_timer(self, chat: int, name: str, seconds: float) -> None:
        """Committed with the reply's removal, so a crash either repeats the reply or keeps the timer."""
        timers.start(self._batch().changes, chat, name, time.time() + seconds)

    def forget(self, chat: int, messages: list[int]) -> None:
        outbox.forget_shown(self._batch().changes, chat, messages)

    async def messages_of(self, chat: int, game: int) -> list[int]:
        """The ids of the messages that showed the game, oldest first, with those that are not recorded on
        disk yet.
        """
        fresh = {row[2] for batch in self._uncommitted for row in batch.shown if row[:2] == (chat, game)}
        return sorted(fresh.union(await outbox.messages_of(self._db, chat, game)))

    async def close(self, grace: float) -> None:
        await self._tasks.close(grace)

    def _batch(self) -> _Batch:
        if self._open is None:
            self._open = _Batch()
            self._uncommitted.add(self._open)
            self._tasks.spawn(self._commit(self._open))
        return self._open

    async def _commit(self, batch: _Batch) -> None:
        self._open = None
        try:
            await retry(lambda: self._db.commit(batch.changes), Unavailable)
            self.known.difference_update(batch.removed)
        finally:
            self._uncommitted.discard(batch)


class Delivery:
    def __init__(
        self,
        bot: Bot,
        db: Database,
        metrics: Metrics,
        limiter: GlobalRateLimiter | None,
        emit: Callable[[Event], None],
        readdress: Callable[[QueuedReply, int], Awaitable[None]],
    ) -> None:
        """`limiter` is None where pacing is off."""
        self._metrics = metrics
        self._sender = ReplySender(bot)
        self._chat_limiter, self._limiter = ChatRateLimiter(), limiter
        self._emit, self._readdress = emit, readdress
        self._ticker = Ticker(emit, self._is_unsent)
        self._sent_log = SentLog(db)
        self._queues: dict[int, ChatQueue] = {}
        self._tasks = Tasks()
        self._tidying: WeakValueDictionary[int, asyncio.Task[None]] = WeakValueDictionary()
        self._closed = False
        self.known = self._sent_log.known
        self.timed: set[int] = set()  # the timed messages that have yet to leave

    @property
    def waiting(self) -> int:
        return sum(len(queue.replies) for queue in self._queues.values())

    async def room(self, chat: int) -> None:
        while (queue := self._queues.get(chat)) and len(queue.replies) >= MAX_UNSENT:
            queue.shrunk = queue.shrunk or asyncio.Event()
            await queue.shrunk.wait()

    def add_stored(self, stored: StoredReply) -> None:
        if self._closed:
            return
        try:
            reply = Reply.decode(stored.body)
        except (ValueError, TypeError, AttributeError):
            log.error("A stored reply to chat %s cannot be read, and is dropped", stored.chat)
            self.known.add(stored.id)
            self._sent_log.remove(stored.id)
        else:
            self.add(QueuedReply(stored.id, reply, stored.created))

    def add(self, queued: QueuedReply) -> None:
        if self._closed:
            return None
        reply = queued.reply
        self.known.add(queued.id)
        if reply.expires:
            self.timed.add(queued.id)
        if reply.chat not in self._queues:
            self._queues[reply.chat] = ChatQueue(self._remove)
            self._tasks.spawn(self._run(reply.chat))
        queue = self._queues[reply.chat]
        if self._limiter:
            self._limiter.hurry(reply.chat, rank_of(reply))
            if len(queue.replies) >= _NO_REPEATS_FROM and any(o.reply == reply for o in queue.replies):
                return self._remove(queued)
        return queue.add(queued)

    async def close(self, grace: float) -> None:
        self._closed = True
        await self._tasks.close(grace)
        self._ticker.close()
        await self._sent_log.close(grace)

    def _remove(self, queued: QueuedReply) -> None:
        self.timed.discard(queued.id)
        self._sent_log.remove(queued.id)

    def _is_unsent(self, board: Reply) -> bool:
        queue = self._queues.get(board.chat)
        unsent = (queue.sending, *queue.replies) if queue else ()
        return any(queued and queued.reply.game == board.game for queued in unsent)

    def _drop_expired(self, queue: ChatQueue) -> bool:
        """Drop the timed messages that are too late now, and say whether any reply is left."""
        now = time.time()
        for queued in [queued for queued in queue.replies if 0 < queued.reply.expires < now]:
            queue.replies.remove(queued)
            self._remove(queued)
        return bool(queue.replies)

    async def _await_turn(self, limiter: GlobalRateLimiter, chat: int, queue: ChatQueue) -> float:
        clock = asyncio.get_running_loop().time
        # The time that the update waited to be handled counts too.
        since = clock() - max(0.0, time.time() - queue.replies[0].asked)
        if wait := self._chat_limiter.wait(chat, clock()):
            await asyncio.sleep(wait)
        while (turn := await limiter.take(chat, queue.rank, since)) is None:
            since = clock()
        self._chat_limiter.reserve(chat, clock())
        return turn

    async def _run(self, chat: int) -> None:
        queue, backoff, limiter = self._queues[chat], Backoff(), self._limiter
        try:
            while self._drop_expired(queue):
                turn = await self._await_turn(limiter, chat, queue) if limiter else 0
                if limiter and not self._drop_expired(queue):
                    break
                error = await self._send_next(queue, backoff.failures)
                if limiter:
                    limiter.end(turn)
                if error:
                    await backoff.wait(error)
                else:
                    backoff.reset()
                queue.wake()
        finally:
            del self._queues[chat]
            queue.wake()

    async def _send_next(self, queue: ChatQueue, failures: int) -> Exception | None:
        queued = queue.take(failures)
        try:
            again, error = await self._attempt(queued, failures)
        except Exception:
            log.exception("A reply to chat %s cannot be sent", queued.reply.chat)
            self._ticker.undelivered(queued.reply)
            again, error = None, None
        if again is None or time.time() - queued.asked > UNSENT_REPLY_DAYS * DAY:
            again = None
            self._remove(queued)
            if queued.reply.timer:  # also if Telegram refused the board, or its game would never end
                self._sent_log.start_timer(queued.reply.chat, *queued.reply.timer)
        queue.done(again)
        return error

    async def _attempt(
        self, queued: QueuedReply, failures: int
    ) -> tuple[QueuedReply | None, Exception | None]:
        """Send the reply once.

        Returns the reply to try again, if any, and the error to wait for before that.
        """
        reply = queued.reply
        if reply.edit and (tidying := self._tidying.get(reply.chat)):
            await asyncio.wait([tidying])  # or the move would be shown on a board that is then deleted
        try:
            if reply.refresh and reply.game:
                shown = await self._sent_log.messages_of(reply.chat, reply.game)
                reply = reply._replace(edit=max(shown, default=reply.edit))
            message = await self._sender.send(reply)
        except Unavailable as error:
            return queued, error
        except ChatMigrated as error:
            await self._readdress(queued, error.new_chat_id)
        except (BadRequest, Forbidden) as error:
            if isinstance(error, BadRequest) and (plainer := fallback(reply, error)):
                return queued._replace(reply=plainer), None
            self._refused(reply, error)
        except TelegramError as error:
            self._metrics.error("telegram")
            if not failures:
                log.warning("A reply to chat %s waits: %s", reply.chat, error)
            self._ticker.undelivered(reply)
            if not reply.document or isinstance(error, RetryAfter) or failures < _DOCUMENT_ATTEMPTS:
                return queued._replace(reply=reply._replace(tick=None)), error
        else:
            self._delivered(reply, message, queued.asked)
        return None, None

    def _refused(self, reply: Reply, error: TelegramError) -> None:
        self._metrics.error("refused")
        log.warning("Chat %s refused a reply: %s", reply.chat, error)
        self._ticker.undelivered(reply)
        if isinstance(error, Forbidden) and reply.chat > 0:
            self._emit(Event("removed", reply.chat, Sender(reply.chat)))

    def _delivered(self, reply: Reply, message: int, asked: float) -> None:
        if not reply.expires:
            self._metrics.replied(asked)
        self._ticker.delivered(reply, message)
        if reply.game and message != reply.edit:
            self._sent_log.show(reply.chat, reply.game, message)
            if reply.tidy and reply.linger:
                loop = asyncio.get_running_loop()
                loop.call_later(reply.linger, self._start_tidying, reply.chat, reply.game, message)
            elif reply.tidy:
                self._start_tidying(reply.chat, reply.game, message)

    def _start_tidying(self, chat: int, game: int, newest: int) -> None:
        if not self._closed:  # or else the next board deletes them
            self._tidying[chat] = self._tasks.spawn(self._tidy(chat, game, newest))

    async def _tidy(self, chat: int, game: int, newest: int) -> None:
        with suppress(TelegramError, Unavailable):  # the next board tries again
            shown = await self._sent_log.messages_of(chat, game)
            if earlier := [message for message in shown if message < newest][-MAX_DELETED:]:
                try:
                    await self._sender.delete(chat, earlier)
                except BadRequest:
                    # One message that is 48 hours old fails the whole call. Those before it are older still.
                    with suppress(BadRequest):
                        for message in reversed(earlier):
                            await self._sender.delete(chat, [message])
                self._sent_log.forget(chat, earlier)
