"""The bot's own pacing, against a server that enforces Telegram's flood limits."""

import asyncio

from bot.chat.gate import BURST
from tests.botapi import Flood
from tests.end_to_end.rig import Rig, Walker, assert_clean


async def test_quick_players_lose_no_move_and_draw_no_429(tmp_path, database_location):
    async with Rig.running(tmp_path, database_location, flood=Flood(), pacing="on") as rig:
        api, club = rig.api, rig.api.group()
        alone, flooder = await rig.walkers(2)
        members = [await Walker(api.user(name).within(club)).start() for name in ("Ann", "Bob")]
        for _ in range(BURST + 40):
            flooder.step()
        for _ in range(20):
            for walker in (alone, *members):
                walker.step()
            await asyncio.sleep(0.02)
        await rig.assert_exact(alone, *members)
        assert len(alone.person.chat.from_bot) < 20 and len(club.from_bot) < 20
        assert sum("too fast" in message for message in flooder.person.chat.from_bot) == 1
        assert BURST - 1 <= len(await rig.steps(flooder.person)) < len(flooder.sent)
        assert not api.errors
        assert_clean(rig.bot)
