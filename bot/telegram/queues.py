"""One chat's unsent replies: which merge, and which goes next."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from bot.chat.replies import Reply
from bot.telegram.rate_limits import Rank

# Failures after which a reply is suspected of being at fault, since a bad reply can fail like an outage.
_SUSPECT_AFTER = 6
_BOARDS_IN_A_ROW = 2  # boards that a group gets in a row before any other waiting reply has a turn
_TIMED_PATIENCE = 60  # seconds that a timed message yields within its chat


class QueuedReply(NamedTuple):
    id: int
    reply: Reply
    asked: float  # when the update that it answers arrived


def rank_of(reply: Reply) -> Rank:
    if reply.expires:
        return Rank.TIMED
    return Rank.FRAME if reply.tick is not None and reply.edit else Rank.REPLY


class ChatQueue:
    def __init__(self, discard: Callable[[QueuedReply], None]) -> None:
        self._discard = discard
        self._boards_in_a_row = 0
        self._retry = 0  # the reply that has just failed
        self._suspect = 0  # a failing reply, while another is tried in its place
        self._overtaken = 0  # a failing reply that another got past
        self.replies: list[QueuedReply] = []
        self.sending: QueuedReply | None = None
        self.shrunk: asyncio.Event | None = None

    @property
    def rank(self) -> Rank:
        return min(rank_of(queued.reply) for queued in self.replies)

    def add(self, queued: QueuedReply) -> None:
        if (index := self._twin(queued.reply)) is None:
            self.replies.append(queued)
        else:
            self.replies[index] = self._supersede(self.replies[index], queued)

    def take(self, failures: int) -> QueuedReply:
        """The reply to send next.

        After many failures every other try goes to another reply, which tells an outage from one bad reply.
        """
        if len(self.replies) == 1:  # as it nearly always is
            self._suspect = 0
            return self._start(self.replies[0])
        failed = next((queued for queued in self.replies if queued.id == self._retry), None)
        others = [queued for queued in self.replies if queued is not failed]
        probing = failures >= _SUSPECT_AFTER and failures % 2 == 0 and others
        self._suspect = failed.id if failed and probing else 0
        return self._start(failed if failed and not probing else min(others, key=self._precedence))

    def _start(self, queued: QueuedReply) -> QueuedReply:
        self.sending = queued
        self.replies.remove(queued)
        self._boards_in_a_row = self._boards_in_a_row + 1 if queued.reply.is_board else 0
        return queued

    def done(self, again: QueuedReply | None) -> None:
        """End the try that `take` began. `again` is the reply, if it is to be tried again."""
        self.sending = None
        if again is None:
            self._overtaken = self._suspect or self._overtaken
            return
        if (index := self._twin(again.reply)) is not None:
            again = self._supersede(again, self.replies.pop(index))
        if again.id == self._overtaken:  # another reply got through, so this one is at fault and goes last
            self._retry = 0
            self.replies.append(again)
        else:
            self._retry = self._suspect or again.id
            self.replies.insert(1 if self._suspect else 0, again)

    def wake(self) -> None:
        """Wake the handlers that wait for this queue to shrink."""
        if self.shrunk:
            self.shrunk.set()
            self.shrunk = None

    def _precedence(self, queued: QueuedReply) -> int:
        """The sort key for the next reply; among equals the oldest goes first.

        In a group boards come first, since it gets few messages.
        """
        reply = queued.reply
        if queued.id == self._overtaken or (reply.expires and time.time() - queued.asked < _TIMED_PATIENCE):
            return 2
        return reply.chat < 0 and reply.is_board == (self._boards_in_a_row >= _BOARDS_IN_A_ROW)

    def _twin(self, reply: Reply) -> int | None:
        marked = (i for i, other in enumerate(self.replies) if other.reply.merge == reply.merge)
        return next(marked, None) if reply.merge else None

    def _supersede(self, older: QueuedReply, newer: QueuedReply) -> QueuedReply:
        self._discard(older)
        old, new = older.reply, newer.reply
        if old.edit is None and not old.refresh:  # someone still waits for a new message
            new = new._replace(
                edit=None, refresh=False, quote=new.quote or old.quote, tidy=new.tidy or old.tidy
            )
        return newer._replace(reply=new if old.expires else new._replace(expires=0))
