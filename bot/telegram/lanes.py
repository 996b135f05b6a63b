"""Order within a chat, and concurrency across chats: each chat has a queue of its own, its lane."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from bot.chat.events import Event
from bot.store.inbox import Arrival
from bot.store.timers import Timer
from bot.telegram.tasks import Tasks

log = logging.getLogger(__name__)

MAX_BACKLOG = 1000  # for one chat
_DEEP = 4  # waiting updates in one chat; ordinary play never makes this many
_AT_ONCE = 8
_REST = 0.02  # seconds
_LONGEST_REST = 1.0  # seconds; a wake-up may also be late because the whole machine stood still

Work = Arrival | Timer | Event  # an event that is not stored, such as a tick, may be lost without harm


class BacklogThrottle:
    """Lets deep backlogs go on a few updates at a time, which leaves the processor free for other chats."""

    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._passed = 0

    async def turn(self) -> None:
        async with self._line:
            self._passed += 1
            if self._passed % _AT_ONCE == 0:
                clock = asyncio.get_running_loop().time
                due = clock() + _REST
                await asyncio.sleep(_REST)
                late = clock() - due  # a late wake-up means that the processor is busy, so rest longer
                await asyncio.sleep(min(2 * late, _LONGEST_REST))


class Lanes:
    def __init__(
        self, process: Callable[[Work], Awaitable[None]], backlogs: BacklogThrottle | None = None
    ) -> None:
        self._backlogs = backlogs
        self._process = process
        self._lanes: dict[tuple[int, bool], deque[Work]] = {}
        self._tasks = Tasks()
        self.closed = False
        self.waiting = 0

    def backlog(self, chat: int) -> int:
        return len(self._lanes.get((chat, False), ()))

    def add(self, work: Work) -> None:
        if self.closed:
            return
        # A chat's jobs have a lane of their own, so that they hold up none of its moves.
        key = (work.chat, isinstance(work, Arrival) and work.is_job)
        if key not in self._lanes:
            self._lanes[key] = deque()
            self._tasks.spawn(self._run(key))
        self._lanes[key].append(work)
        self.waiting += 1

    async def _run(self, key: tuple[int, bool]) -> None:
        lane = self._lanes[key]
        try:
            while lane and not self.closed:
                if self._backlogs and len(lane) >= _DEEP:
                    await self._backlogs.turn()
                try:
                    await self._process(lane[0])
                except Exception:
                    log.exception("Work for chat %s failed; its lane goes on", key[0])
                lane.popleft()
                self.waiting -= 1
        finally:
            self.waiting -= len(lane)
            del self._lanes[key]

    async def close(self, grace: float) -> None:
        """Finish what has begun. The rest is stored, and waits for the next start."""
        self.closed = True
        await self._tasks.close(grace)
