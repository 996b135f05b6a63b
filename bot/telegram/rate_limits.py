"""Keeping inside Telegram's rate limits: each chat's own, and the one for all chats together."""

import asyncio
import heapq
from bisect import insort
from collections import deque
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from bot.chat.gate import RecentLoad

DEFAULT_RATE = 30
WINDOW = 1.04  # a second, and room for calls that reach Telegram unevenly
_SLACK = 0.02  # seconds that a late wake-up may make up for
_REPLY_LEAD = 0.07  # seconds that replies may run ahead of an even pace
_TIMED_SHARE = 0.8  # of the rate; the rest is kept free, so that a reply need not wait at all


class ChatRate(NamedTuple):
    burst: int
    interval: float  # seconds between messages once the burst is spent


PRIVATE = ChatRate(burst=3, interval=1.05)
GROUP = ChatRate(burst=3, interval=3.55)  # with the burst, at most 20 in any minute

_TIDY_FROM = 10_000


class ChatRateLimiter:
    """Each chat's own limit.

    It stores, for each chat, the time by which its past messages would all have gone at the steady rate.
    """

    def __init__(self) -> None:
        self._clear_at: dict[int, float] = {}
        self._tidy_at = _TIDY_FROM

    def wait(self, chat: int, now: float) -> float:
        """The seconds until the chat's next turn."""
        rate = GROUP if chat < 0 else PRIVATE
        return max(0.0, self._clear_at.get(chat, now) - (rate.burst - 1) * rate.interval - now)

    def reserve(self, chat: int, now: float) -> float:
        """Take the chat's next turn, and give the seconds until it comes."""
        wait, rate = self.wait(chat, now), GROUP if chat < 0 else PRIVATE
        self._clear_at[chat] = max(now, self._clear_at.get(chat, now)) + rate.interval
        if len(self._clear_at) > self._tidy_at:
            self._clear_at = {other: time for other, time in self._clear_at.items() if time > now}
            self._tidy_at = max(_TIDY_FROM, 2 * len(self._clear_at))
        return wait


class Rank(IntEnum):
    REPLY = 0
    FRAME = 1  # a board of a game that moves by itself
    TIMED = 2


class SlidingWindow:
    """At most `rate` messages in any second, evenly spread, so that the next turn is never far off."""

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self._sent: deque[float] = deque()
        self._clear_at = float("-inf")
        self._quickest = float("inf")  # seconds that the quickest recent call took

    def next_at(self, rank: Rank) -> float:
        most = int(self.rate * (_TIMED_SHARE if rank is Rank.TIMED else 1))
        if not most:
            return self._clear_at
        even = self._clear_at - (_REPLY_LEAD if rank is Rank.REPLY else _SLACK)
        return max(even, self._sent[-most] + WINDOW) if len(self._sent) >= most else even

    def spend(self, now: float) -> None:
        self._clear_at = max(self._clear_at, now) + WINDOW / self.rate
        self._sent.append(now)
        while self._sent[0] < now - WINDOW:
            self._sent.popleft()

    def answered(self, start: float, now: float) -> None:
        """Correct the record for a slow call.

        It may have reached Telegram late, so it is counted as sent at the latest time that it could have
        been.
        """
        self._quickest = min(now - start, self._quickest + _SLACK / 100)
        if (latest := now - self._quickest) > start + _SLACK:
            with suppress(ValueError):
                self._sent.remove(start)
            insort(self._sent, latest)


class GlobalRateLimiter:
    """The limit for all chats together, with a queue by rank and by recent load.

    A process has one, and a chat waits for one turn at a time.
    """

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._window = SlidingWindow(rate)
        self._load = RecentLoad()
        self._line: list[tuple[Rank, float, int, asyncio.Future[float | None]]] = []
        self._waiting: dict[int, tuple[Rank, asyncio.Future[float | None]]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def share(self, fraction: float) -> None:
        """Use only this fraction of the rate, since other processes have the rest."""
        self._window.rate = self._rate * fraction

    async def take(self, chat: int, rank: Rank, since: float) -> float | None:
        """Wait for the chat's turn, and give its time.

        `since` is when the chat began to wait. None means that `hurry` has raised its rank, and it must ask
        again.
        """
        loop = asyncio.get_running_loop()
        asked = loop.time()
        turn: asyncio.Future[float | None] = loop.create_future()
        self._load.add(chat, since, asked)
        heapq.heappush(self._line, (rank, self._load.place(chat, asked), id(turn), turn))
        self._waiting[chat] = rank, turn
        self._call_next()
        try:
            return await turn
        finally:
            self._waiting.pop(chat, None)
            if rank is Rank.REPLY:
                self._load.add(chat, asked, loop.time())

    def end(self, turn: float) -> None:
        self._window.answered(turn, asyncio.get_running_loop().time())

    def hurry(self, chat: int, rank: Rank) -> None:
        """Let a waiting chat ask again with a better rank, so that a reply does not wait as long as a
        reminder would.
        """
        if (waiting := self._waiting.get(chat)) and rank < waiting[0] and not waiting[1].done():
            waiting[1].set_result(None)

    def _call_next(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        while self._line:
            rank, _, _, turn = self._line[0]
            if not turn.done():
                if (due := self._window.next_at(rank)) > (now := loop.time()):
                    self._timer = loop.call_at(due, self._call_next)
                    return
                self._window.spend(now)
                turn.set_result(now)
            heapq.heappop(self._line)
