"""Processes for solvers, generators and parsers, so that the event loop stays quick."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from bisect import insort
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextvars import ContextVar
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from bot.chat.gate import RecentLoad
from games.game import Options

T = TypeVar("T")

_PRELOADED = ("numpy", "bot.views.registry")  # the second imports every game

POOL_SIZE = 2  # workers for work of any kind; one more is kept for quick work
DEADLINE = 30.0
QUICK = 0.1  # seconds of processor time

asker: ContextVar[int] = ContextVar("asker", default=0)  # the player whom the work is for


class TooSlow(Exception):
    """The work passed its deadline, and was stopped."""


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)  # the bot's own process, which handles moves, gets the processor first
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _preload() -> None:
    for name in _PRELOADED:
        import_module(name)


def _timed(function: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[T, float]:
    start = time.process_time()
    return function(*arguments), time.process_time() - start


class Worker:
    """One worker process.

    Each has an executor of its own, so that it can be killed without harm to the others.
    """

    def __init__(self) -> None:
        self._running: tuple[ProcessPoolExecutor, Future[int]] | None = None

    @property
    def started(self) -> bool:
        return self._running is not None

    def _start(self) -> tuple[ProcessPoolExecutor, Future[int]]:
        if self._running is None:
            executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            self._running = executor, executor.submit(os.getpid)
        return self._running

    def warm(self) -> None:
        self._start()[0].submit(_preload)

    async def run(
        self, function: Callable[..., T], arguments: tuple[Any, ...], deadline: float
    ) -> tuple[T, float]:
        """The result, and the processor time that it took."""
        try:
            executor, pid = self._start()
            if not pid.done():
                await asyncio.wrap_future(pid)
            async with asyncio.timeout(deadline):
                return await asyncio.wrap_future(executor.submit(_timed, function, arguments))
        except TimeoutError:
            self.stop()
            raise TooSlow from None
        except (BrokenProcessPool, asyncio.CancelledError):
            self.stop()
            raise

    def stop(self) -> None:
        if self._running is None:
            return
        (executor, pid), self._running = self._running, None
        if pid.done() and not pid.cancelled() and not pid.exception():
            for child in multiprocessing.active_children():
                if child.pid == pid.result():
                    child.kill()
        executor.shutdown(wait=False, cancel_futures=True)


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
    known yet.
    """

    def __init__(self, size: int = POOL_SIZE) -> None:
        self._idle = [
            Worker() for _ in range(size + 1)
        ]  # the worker that was used last has the warmest caches, and is at the end
        self._busy: dict[Worker, Hashable] = {}
        self._requests: list[_Request] = []
        self._costs: dict[Hashable, float] = {}
        self._load = RecentLoad()
        self._alone = asyncio.Lock()
        self._keeps_spare = False

    def keep_spare(self) -> None:
        """From now on, always have an idle worker running, since starting one takes about a second."""
        self._keeps_spare = True
        self._grant()

    async def run(self, function: Callable[..., T], *arguments: Any, deadline: float = DEADLINE) -> T:
        loop, kind, player = asyncio.get_running_loop(), _kind_of(function, arguments), asker.get()
        asked = loop.time()
        request = _Request(self._load.place(player, asked), kind, loop.create_future())
        insort(self._requests, request, key=lambda request: request.place)
        try:
            self._grant()
            worker = await request.granted
            try:
                result, cost = await worker.run(function, arguments, deadline)
            except BrokenProcessPool:  # the worker may have died while it was idle, so try once more
                result, cost = await worker.run(function, arguments, deadline)
            self._costs[kind] = (cost + self._costs.get(kind, cost)) / 2
            return result
        except TooSlow:
            self._costs[kind] = deadline
            raise
        finally:
            self._load.add(player, asked, loop.time())
            self._end(request)

    def _end(self, request: _Request) -> None:
        if request in self._requests:
            self._requests.remove(request)
        else:
            worker = request.granted.result()
            del self._busy[worker]
            self._idle.append(worker)
            self._idle.sort(key=lambda idle: idle.started)
        self._grant()

    def _grant(self) -> None:
        for request in list(self._requests):
            if not self._idle:
                break
            if not request.granted.done() and (worker := self._worker_for(request.kind)):
                self._requests.remove(request)
                self._idle.remove(worker)
                self._busy[worker] = request.kind
                request.granted.set_result(worker)
        if self._keeps_spare and self._idle and not self._idle[-1].started:
            self._idle[-1].warm()

    def _worker_for(self, kind: Hashable) -> Worker | None:
        running = kind in self._busy.values()
        slow = self._costs[kind] > QUICK if kind in self._costs else running
        if len(self._idle) == 1:
            soon_free = all(self._costs.get(other, DEADLINE) <= QUICK for other in self._busy.values())
            return None if running or (slow and not soon_free) else self._idle[0]
        # Slow work can wait for a worker to start, so it leaves the last running one to quick work.
        return self._idle[-2 if slow and self._keeps_spare and not self._idle[-2].started else -1]

    async def run_alone(self, function: Callable[..., T], *arguments: Any, deadline: float) -> T:
        """Run work that takes seconds: one piece at a time, in a new process that gives its memory back
        afterwards.
        """
        async with self._alone:
            worker = Worker()
            try:
                return (await worker.run(function, arguments, deadline))[0]
            finally:
                worker.stop()

    def close(self) -> None:
        self._keeps_spare = False
        for worker in (*self._idle, *self._busy):
            worker.stop()
