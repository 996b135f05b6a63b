"""The real bot, started once with a wrong clock."""

import time

from sqlalchemy import select

from bot.store import tables
from bot.store.upkeep import repair
from tests.botapi import BotProcess
from tests.end_to_end.rig import Rig, eventually, zone_at_noon

DAY = 86400


def forty_days_ahead():
    from bot.chat.services import Services

    real, init = time.time, Services.__post_init__

    def with_wrong_clock(services):
        services.clock = time.time = lambda: real() + 40 * DAY
        init(services)

    Services.__post_init__ = with_wrong_clock


async def test_one_start_forty_days_ahead_does_no_harm(tmp_path, database_location):
    async def days_to_reminder():
        [due] = [timer.due for timer in await repair.all_timers(rig.db) if timer.chat == ann.id]
        return (due - time.time()) // DAY

    async def kept():
        return [
            set(await rig.db.fetch(select(table)))
            for table in (tables.totals, tables.daily_tries, tables.games)
        ]

    async with Rig.running(tmp_path, database_location, timezone=zone_at_noon()) as rig:
        ann = rig.api.user()
        for text in ("/daily", "crane", "/giveup", "/settings remind 18:00"):
            await ann.say(text)
        await ann.within(rig.api.group(privacy=False)).say("/hunt")
        await rig.bot.stop()
        assert "clock" not in rig.bot.output
        before = await kept()
        async with BotProcess(rig.api, tmp_path, prepare=forty_days_ahead, **rig.bot.settings) as wrong:
            await eventually(days_to_reminder, 40)
            assert "960.0 hours ahead" in wrong.output
        await rig.bot.start()
        assert (await days_to_reminder(), await kept()) == (0, before)
