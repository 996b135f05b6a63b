"""Processes for solvers, generators and parsers, so that the event loop stays quick."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")

POOL_SIZE = 2
DEADLINE = 30.0


class TooSlow(Exception):
    """The work passed its deadline, and was stopped."""


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)  # moves come before hints
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Worker:
    """One process in an executor of its own, so that it can be stopped without harm to others."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._pid = 0

    async def run(self, function: Callable[..., T], arguments: tuple[Any, ...], deadline: float) -> T:
        loop = asyncio.get_running_loop()
        try:
            if self._executor is None:
                self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
                self._pid = await loop.run_in_executor(self._executor, os.getpid)
            async with asyncio.timeout(deadline):
                return await loop.run_in_executor(self._executor, function, *arguments)
        except TimeoutError:
            self.stop()
            raise TooSlow from None
        except (BrokenProcessPool, asyncio.CancelledError):
            self.stop()
            raise

    def stop(self) -> None:
        for child in multiprocessing.active_children():
            if child.pid == self._pid:
                child.kill()
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = None


class Workers:
    def __init__(self, size: int = POOL_SIZE) -> None:
        self._all = [_Worker() for _ in range(size)]
        # The worker used last has the warmest caches, and a quiet bot never starts the others.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._all:
            self._idle.put_nowait(worker)
        self._alone = asyncio.Lock()

    async def run(self, function: Callable[..., T], *arguments: Any, deadline: float = DEADLINE) -> T:
        worker = await self._idle.get()
        try:
            return await worker.run(function, arguments, deadline)
        except BrokenProcessPool:
            return await worker.run(function, arguments, deadline)  # it may have died while idle
        finally:
            self._idle.put_nowait(worker)

    async def run_alone(self, function: Callable[..., T], *arguments: Any, deadline: float) -> T:
        """For work of seconds: one at a time, in a process that gives its memory back afterwards."""
        async with self._alone:
            worker = _Worker()
            try:
                return await worker.run(function, arguments, deadline)
            finally:
                worker.stop()

    def close(self) -> None:
        for worker in self._all:
            worker.stop()
