"""Living with a clock that may be wrong, as it is on a machine that starts before its time is set.

A leap forward looks like a long absence, so nothing is deleted on the clock's word alone. A leap back shows
that timers and totals may be wrong, so they are rebuilt.
"""

import asyncio
import logging
import time
from collections.abc import Callable

from bot.chat.repair import rebuild_timers
from bot.chat.services import Services
from bot.store.errors import StoreError
from bot.store.upkeep import repair
from bot.store.upkeep.retention import DAY

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0  # seconds
_TOLERANCE = 600  # seconds by which clocks may differ
_NOTE_EVERY = 60  # seconds
_DOUBTED_FOR = 3600  # seconds after a leap forward, where the Bot API server does not tell the time
_FAR_AHEAD = 7 * DAY
_TIME_TO_SET = 60  # seconds after a start in which a machine usually sets its clock


class ClockWatch:
    def __init__(self, services: Services, server_time: Callable[[], float | None]) -> None:
        """`server_time` is the time by the Bot API server's clock, if it tells."""
        self._services, self._db, self._server_time = services, services.db, server_time
        self._began = time.monotonic()
        self._latest = 0.0  # the latest time that is noted in the database
        self._leap = (0.0, float("-inf"))  # the time before the last leap forward, and when that was seen

    def certain_time(self) -> float:
        """A time that has surely come. Data expires by it."""
        now, (before, seen) = self._services.clock(), self._leap
        if (told := self._server_time()) is None:
            told = before if time.monotonic() - seen < _DOUBTED_FOR else now
        return told if told < now - _TOLERANCE else now

    def spared_until(self) -> float:
        """Games' deadlines up to this time wait, since the clock may yet be put back."""
        now = self._services.clock()
        doubted = time.monotonic() - self._began < _TIME_TO_SET and now - self.certain_time() > _FAR_AHEAD
        return now - DAY if doubted else 0

    async def start(self) -> None:
        """Do what must come before any update or timer is handled."""
        self._latest = await repair.latest_time(self._db)
        now = self._services.clock()
        await (self._mend(now) if now < self._latest - _TOLERANCE else self._advance(now))
        if (ahead := now - self.certain_time()) > 0 and self._server_time():
            log.warning(
                "The clock is %.1f hours ahead of Telegram's; old data expires by Telegram's", ahead / 3600
            )

    async def run(self) -> None:
        while True:
            try:
                await self.look()
            except StoreError as error:
                log.debug("The clock could not be checked: %s", error)
            await asyncio.sleep(LOOK_EVERY)

    async def look(self) -> None:
        now = self._services.clock()
        if now >= self._latest - _TOLERANCE:
            await self._advance(now)
            return
        log.warning(
            "The clock went back %.1f hours; rebuilding timers and totals", (self._latest - now) / 3600
        )
        self._services.started = min(self._services.started, now)
        await self._mend(now)
        await repair.rebuild_totals(self._db, now)
        await repair.note_time(self._db, now)  # last, so that a stop before it leads to another try
        self._latest = now

    async def _advance(self, now: float) -> None:
        if self._latest and now > self._latest + DAY:
            self._leap = (self._latest, time.monotonic())
        if now > self._latest + _NOTE_EVERY:
            await repair.note_time(self._db, now)
            self._latest = now

    async def _mend(self, now: float) -> None:
        told = self._server_time()
        if told is not None and told < now + _TOLERANCE:  # or it may be now that the clock is wrong
            await repair.undo_future(self._db, now)
        await repair.restore_tries(self._db, now)
        await rebuild_timers(self._db, self._services.policy.timezone, now)
