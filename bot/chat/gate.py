"""Who may play, how fast, and who gives way when many want the same resource."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from enum import StrEnum, auto
from math import exp
from weakref import WeakValueDictionary

from cachetools import LRUCache

BURST = 60  # updates; enough for all that a player sent while the bot was down
PER_SECOND = 3.0
MEMORY = 10.0  # seconds in which a past load fades to about a third
LONGEST_DELAY = 30.0  # seconds that the heaviest user gives way, so that nobody starves

_COST_OF_EXCESS = 0.25  # tokens; refused updates cost too, so that a flood stays shut out until it stops
_BANS_KEPT_FOR = 5.0  # seconds; another process may have changed them
_SMALL_AT_ONCE = 8
_TRACKED = 50_000  # players or chats


class Pace(StrEnum):
    """What to do with an update, given how fast its sender is."""

    FINE = auto()
    WARN = auto()
    IGNORE = auto()


class Buckets:
    """A token bucket for each player."""

    def __init__(self) -> None:
        self._buckets: LRUCache[int, tuple[float, float, bool]] = LRUCache(_TRACKED)

    def pace(self, player: int, now: float) -> Pace:
        """A player who is too fast is warned once, and again only after the bucket has half refilled."""
        tokens, then, warned = self._buckets.get(player, (BURST, now, False))
        tokens = min(BURST, tokens + max(0.0, now - then) * PER_SECOND)
        warned = warned and tokens < BURST / 2
        verdict = Pace.FINE if tokens >= 1 else Pace.IGNORE if warned else Pace.WARN
        tokens = max(0.0, tokens - (1 if verdict is Pace.FINE else _COST_OF_EXCESS))
        self._buckets[player] = (tokens, now, warned or verdict is Pace.WARN)
        return verdict


class Gate(Buckets):
    """The players' rates, and the bans. A ban is stored as a hash of the player's id."""

    def __init__(
        self, read_bans: Callable[[], Awaitable[frozenset[str]]], hashed: Callable[[int], str]
    ) -> None:
        super().__init__()
        self._read_bans, self._hashed = read_bans, hashed
        self._bans: frozenset[str] = frozenset()
        self._bans_read = float("-inf")

    async def is_banned(self, player: int, now: float) -> bool:
        if abs(now - self._bans_read) > _BANS_KEPT_FOR:
            first = self._bans_read == float("-inf")
            if not first:  # while this call reads, other updates go on with the old bans
                self._bans_read = now
            self._bans = await self._read_bans()
            self._bans_read = now
        return bool(self._bans) and self._hashed(player) in self._bans

    def forget_bans(self) -> None:
        self._bans_read = float("-inf")


class RecentLoad:
    """For each chat or player, the share of recent time in which they had work waiting or running.

    Heavy users give way to light ones. Counting finished work would not show who is heavy: when all are
    queueing, a flood gets less done than a brisk player does.
    """

    def __init__(self) -> None:
        self._shares: LRUCache[int, tuple[float, float]] = LRUCache(_TRACKED)

    def _share(self, who: int, now: float) -> float:
        share, then = self._shares.get(who, (0.0, now))
        return share * exp(min(0.0, then - now) / MEMORY)

    def add(self, who: int, start: float, end: float) -> None:
        self._shares[who] = 1 - (1 - self._share(who, start)) * exp((start - end) / MEMORY), end

    def place(self, who: int, now: float) -> float:
        """The time to sort them by in a queue: now, plus a delay that grows with their load."""
        return now + LONGEST_DELAY * self._share(who, now)


class Turns:
    """Turns at work on files and lists.

    An account has one place in line however many chats it writes from, so accounts take turns. Large work has
    a line of its own, and runs one piece at a time, since it holds a whole file in memory.
    """

    def __init__(self) -> None:
        self._lines = {False: asyncio.Semaphore(_SMALL_AT_ONCE), True: asyncio.Semaphore(1)}
        self._places: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, account: int, large: bool) -> AsyncIterator[None]:
        async with self._places.setdefault((account, large), asyncio.Lock()), self._lines[large]:
            yield
