"""Work in the background: tasks that are wound down together, and retries through an outage."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from typing import Any, TypeVar

from telegram.error import RetryAfter

log = logging.getLogger(__name__)

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)

    async def close(self, grace: float = 0) -> None:
        """Let them run for at most `grace` seconds more, then cancel the rest."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + grace
        while self._running and (left := deadline - clock()) > 0:  # those that end may start others
            await asyncio.wait(self._running, timeout=left)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)


class Backoff:
    """Waits that double with each failure. Where Telegram says how long to wait, that holds."""

    def __init__(self, first: float = 0.25, longest: float = 5.0) -> None:
        self._first, self._longest = first, longest
        self.failures = 0

    async def wait(self, error: Exception | None = None) -> None:
        delay = min(self._longest, self._first * 2 ** min(self.failures, 20))
        self.failures += 1
        wait = error.retry_after if isinstance(error, RetryAfter) else delay
        await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)

    def reset(self) -> None:
        self.failures = 0


async def retry(
    attempt: Callable[[], Awaitable[T]],
    errors: type[Exception] | tuple[type[Exception], ...],
    on_error: Callable[[Exception, int], object] = lambda _error, _earlier: None,
    backoff: Backoff | None = None,
) -> T:
    """Repeat `attempt` for as long as it raises one of `errors`.

    `on_error` gets each error and the number of failures before it. It may raise, to give up.
    """
    backoff = backoff or Backoff()
    while True:
        try:
            return await attempt()
        except errors as error:
            on_error(error, backoff.failures)
            await backoff.wait(error)


def warn_once(message: str) -> Callable[[Exception, int], None]:
    """An `on_error` for `retry` that logs only the first error of an outage."""

    def warn(error: Exception, earlier: int) -> None:
        if not earlier:
            log.warning("%s: %s", message, error)

    return warn
