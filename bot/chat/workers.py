"""Processes for solvers, generators and parsers, so that the event loop stays quick and memory bounded."""

import asyncio
import os
from bisect import insort
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from bot.chat.gate import RecentLoad
from games.files.confined import MB, Child, Died, TooMuchMemory, memory_of, preload, return_large_blocks
from games.game import Options

T = TypeVar("T")

_PRELOADED = ("bot.views.registry",)  # it imports every game

POOL_SIZE = 2  # workers for work of any kind, at most; one more is kept for quick work
DEADLINE = 30.0
_LARGE_DEADLINE = 180.0  # for a file that is not small
QUICK = 0.1  # seconds of processor time
_LONG = 0.5  # seconds; behind shorter work, waiting is quicker than starting a worker
_PATIENCE = 1.0  # seconds that work waits before one more worker is used
_WIDE_FOR = 60.0  # seconds until one fewer is used again

MAX_MEMORY = 450 * MB  # of the bot and its children together
SMALL_BYTES = 256 * 2**10  # a file up to this size is first tried in the pool,
_TRIAL_MEMORY = 60 * MB  # with this much more memory,
_TRIAL_SECONDS = 2.0  # and this much processor time
_TRIAL = "trial"  # its kind of work
_WORKER_MEMORY = 56 * MB  # what a worker in the pool is reckoned to take
_LEAN_MEMORY = 34 * MB  # a larger one is started afresh for a trial
_WITH_TRIAL = _LEAN_MEMORY + _TRIAL_MEMORY
_HUGE_BYTES = 4 * MB  # from this size on, a file may need that memory for itself
_SPARE_MEMORY = 10 * MB  # for the bot's own growth while a file is read
_LEAST_GROWTH = 48 * MB  # a reader gets this much however large the bot has grown

asker: ContextVar[int] = ContextVar("asker", default=0)  # the player whom the work is for


class TooSlow(Exception):
    """The work passed its deadline, and was stopped."""


class _Running(NamedTuple):
    child: Child
    thread: ThreadPoolExecutor  # waits for the child's answers
    ready: Future[Any]


class Worker:
    """One worker process, which is started when it is needed, and again after it was stopped."""

    def __init__(self, modules: tuple[str, ...] = _PRELOADED) -> None:
        self._modules = modules
        self._running: _Running | None = None

    @property
    def started(self) -> bool:
        return self._running is not None

    @property
    def memory(self) -> int:
        return memory_of(self._running.child.pid) if self._running else 0

    def warm(self) -> _Running:
        if self._running is None:
            child, thread = Child(), ThreadPoolExecutor(1)
            self._running = _Running(child, thread, thread.submit(child.call, preload, self._modules))
        return self._running

    async def run(
        self,
        function: Callable[..., T],
        arguments: tuple[Any, ...],
        deadline: float,
        growth: int = 0,
        effort: float = 0,
    ) -> tuple[T, float]:
        """The result, and the processor time that it took. The limits are those of `Child.call`."""
        if effort and self.memory > _LEAN_MEMORY:
            self.stop()
        try:
            child, thread, ready = self.warm()
            if not ready.done():
                await asyncio.wrap_future(ready)
            async with asyncio.timeout(deadline):
                return await asyncio.wrap_future(
                    thread.submit(child.call, function, arguments, growth, effort)
                )
        except TimeoutError:
            self.stop()
            raise TooSlow from None
        except (Died, TooMuchMemory, asyncio.CancelledError):
            self.stop()
            raise
        finally:
            if growth and self.memory > _WORKER_MEMORY:  # a process seldom gives memory back
                self.stop()

    def stop(self) -> None:
        if self._running is not None:
            (child, thread, _), self._running = self._running, None
            child.kill()
            thread.submit(child.close)
            thread.shutdown(wait=False)


def _kind_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[object, ...]:
    """Work of one kind takes about the same time: a game's hints, say, or its deals of one level."""
    levels = [(given.level, given.size) for given in arguments if isinstance(given, Options)]
    return type(getattr(function, "__self__", None)), getattr(function, "__qualname__", ""), *levels


class _Request(NamedTuple):
    place: float
    kind: Hashable
    granted: asyncio.Future[Worker]


class Workers:
    """A pool of workers that keeps one free for quick work.

    Which kinds of work are slow is learnt from their past runs. Slow work gets the last free worker only
    while the others do quick work. A kind that is running already never gets it, since its cost may not be
    known yet. To spare memory, one worker does everything until work is long or has had to wait.
    """

    def __init__(self, size: int = POOL_SIZE) -> None:
        self._size = size + 1
        # The worker that was used last has the warmest caches, and is at the end.
        self._idle = [Worker() for _ in range(self._size)]
        self._busy: dict[Worker, Hashable] = {}
        self._requests: list[_Request] = []
        self._costs: dict[Hashable, float] = {}
        self._load = RecentLoad()
        self._alone, self._trial = asyncio.Lock(), asyncio.Lock()
        self._widest = self._size  # less while a process outside the pool needs the memory
        self._width = 1  # how many workers are in use
        self._narrowing: asyncio.TimerHandle | None = None
        self._ended = asyncio.Event()
        self._keeps_spare = False

    def keep_spare(self) -> None:
        """From now on, keep the workers that are in use running, since starting one takes half a second."""
        self._keeps_spare = True
        self._grant()

    async def run(self, function: Callable[..., T], *arguments: Any, deadline: float = DEADLINE) -> T:
        return await self._run(_kind_of(function, arguments), function, arguments, deadline)

    async def read(self, function: Callable[..., T], *arguments: Any, size: int) -> T:
        """Run work on a stranger's file of this size, within MAX_MEMORY, or raise TooMuchMemory.

        Most files need little time and memory. They are done in the pool, and never wait for a dictionary.
        """
        if size > SMALL_BYTES:
            try:
                return await self._run_alone(function, arguments, _LARGE_DEADLINE, 1, _WITH_TRIAL)
            except TooMuchMemory:
                if size < _HUGE_BYTES:
                    raise
            async with self._trial:  # the very largest lists need the trials' memory too
                return await self._run_alone(function, arguments, _LARGE_DEADLINE, 1, _WORKER_MEMORY)
        with suppress(TooMuchMemory, TooSlow):
            async with self._trial:
                self._costs[_TRIAL] = _TRIAL_SECONDS  # slow, whatever the last one took
                return await self._run(_TRIAL, function, arguments, DEADLINE, _TRIAL_MEMORY, _TRIAL_SECONDS)
        return await self._run_alone(function, arguments, DEADLINE, 2, _WITH_TRIAL + _WORKER_MEMORY)

    async def _run(
        self, kind: Hashable, function: Callable[..., T], arguments: tuple[Any, ...], *limits: Any
    ) -> T:
        loop, player = asyncio.get_running_loop(), asker.get()
        asked = loop.time()
        request = _Request(self._load.place(player, asked), kind, loop.create_future())
        insort(self._requests, request, key=lambda request: request.place)
        impatient = loop.call_later(_PATIENCE, lambda: self._widen(self._width + 1))
        try:
            ahead = [self._costs.get(other, DEADLINE) for other in self._busy.values()]
            if max([self._costs.get(kind, 0), *ahead]) > _LONG:
                self._widen(2)
            self._grant()
            worker = await request.granted
            impatient.cancel()
            try:
                result, cost = await worker.run(function, arguments, *limits)
            except Died:  # the worker may have died while it was idle, so try once more
                result, cost = await worker.run(function, arguments, *limits)
            self._costs[kind] = (cost + self._costs.get(kind, cost)) / 2
            return result
        except TooSlow:
            self._costs[kind] = DEADLINE
            raise
        finally:
            impatient.cancel()
            self._load.add(player, asked, loop.time())
            self._end(request)

    def _widen(self, width: int) -> None:
        if width >= self._width:
            self._use(min(width, self._size))

    def _use(self, width: int) -> None:
        self._width = width
        if self._narrowing:
            self._narrowing.cancel()
        if width > 1:
            self._narrowing = asyncio.get_running_loop().call_later(_WIDE_FOR, self._use, width - 1)
        self._grant()

    def _end(self, request: _Request) -> None:
        if request in self._requests:
            self._requests.remove(request)
        else:
            worker = request.granted.result()
            del self._busy[worker]
            self._idle.append(worker)
            self._idle.sort(key=lambda idle: idle.started)
            self._ended.set()
        self._grant()

    def _free(self) -> list[Worker]:
        """The idle workers that may be used now."""
        return self._idle[self._size - min(self._width, self._widest) :]

    def _grant(self) -> None:
        for request in list(self._requests):
            if not (free := self._free()):
                break
            if not request.granted.done() and (worker := self._worker_for(request.kind, free)):
                self._requests.remove(request)
                self._idle.remove(worker)
                self._busy[worker] = request.kind
                request.granted.set_result(worker)
        free = self._free()
        for worker in self._idle:
            if worker not in free:
                worker.stop()
        if self._keeps_spare and free:
            free[-1].warm()

    def _worker_for(self, kind: Hashable, free: list[Worker]) -> Worker | None:
        running = kind in self._busy.values()
        slow = self._costs[kind] > QUICK if kind in self._costs else running
        if len(free) == 1:
            others = [other for other in self._busy.values() if other != _TRIAL]  # a trial soon ends
            soon_free = all(self._costs.get(other, DEADLINE) <= QUICK for other in others)
            return None if running or (slow and not soon_free) else free[0]
        # Slow work can wait for a worker to start, so it leaves the last running one to quick work.
        return free[-2 if slow and self._keeps_spare and not free[-2].started else -1]

    async def _run_alone(
        self, function: Callable[..., T], arguments: tuple[Any, ...], deadline: float, width: int, pool: int
    ) -> T:
        """Run work in a new process, one piece at a time.

        Meanwhile the pool has `width` workers, and `pool` bytes are kept for them.
        """
        async with self._alone:
            worker = Worker((function.__module__,))
            try:
                await self._make_room(width)
                await worker.run(return_large_blocks, (), DEADLINE)
                others = memory_of(os.getpid()) + pool + _SPARE_MEMORY
                growth = max(MAX_MEMORY - others - worker.memory, _LEAST_GROWTH)
                return (await worker.run(function, arguments, deadline, growth))[0]
            finally:
                worker.stop()
                self._widest = self._size
                self._grant()

    async def _make_room(self, width: int) -> None:
        self._widest = width
        while len(self._busy) > width:
            self._ended.clear()
            await self._ended.wait()
        for worker in self._idle:
            if worker.memory > _WORKER_MEMORY:
                worker.stop()
        self._idle.sort(key=lambda idle: idle.started)
        self._grant()

    def close(self) -> None:
        self._keeps_spare = False
        for worker in (*self._idle, *self._busy):
            worker.stop()
