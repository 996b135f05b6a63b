"""Starting, stopping and being killed."""

import asyncio
import os
import signal
import time
from random import Random

import pytest

from bot.store import outbox
from bot.store.ids import SHARDS
from tests.botapi import BotProcess, until
from tests.end_to_end.rig import Rig, assert_clean, walking

KILLS = int(os.environ.get("PUZZLEBOT_TEST_KILLS", "2"))
SEED = int(os.environ.get("PUZZLEBOT_TEST_SEED", "1"))


async def test_kills_under_load_lose_no_move_and_repeat_none(tmp_path, database_location):
    rng = Random(SEED)
    async with Rig.running(tmp_path, database_location) as rig:
        walkers = await rig.walkers(30)
        for walker in walkers * 10:
            walker.step()
        await until(lambda: len(rig.api.updates.pending) <= 200)
        await rig.bot.kill()
        assert sum([len(await rig.steps(walker.person)) for walker in walkers]) < 300
        await rig.remind(reminded := [rig.api.user() for _ in range(60)], time.time(), 0)
        for _ in range(KILLS):
            await rig.bot.start()
            async with walking(walkers, pause=0.003):
                await asyncio.sleep(rng.uniform(0, 0.5))
                await rig.bot.kill()
        await rig.bot.start()
        await rig.assert_reminded(reminded, KILLS)
        await rig.assert_exact(*walkers)
        assert_clean(rig.bot)


async def test_signals_stop_it_with_nothing_lost_and_a_restart_pauses_live_snakes(
    tmp_path, database_location
):
    async with Rig.running(tmp_path, database_location) as rig:
        api, bot, ann = rig.api, rig.bot, rig.api.user()
        walkers = await rig.walkers(10)
        board = await ann.say("/snake live")
        async with walking(walkers, pause=0.003):
            await asyncio.sleep(0.2)
            await ann.press("➡️")
            assert await bot.stop() == 0
        assert "Paused" not in board.current
        assert not await outbox.unsent(rig.db, range(SHARDS))

        await api.down()
        await bot.start(ready=False)
        await until(lambda: "cannot be reached" in bot.output, 60)
        await api.up()
        await rig.assert_exact(*walkers)
        await until(lambda: "Paused" in board.current or "Tap an arrow to set off" in board.current)
        assert (await rig.moves(ann))[-1][0] == "pause"
        for walker in walkers:  # a clean stop does not even repeat a message
            shown = [message.buttons[0].data for message in walker.person.chat.from_bot]
            assert len(shown) == len(set(shown))

        stuck = api.faults.add("sendMessage", delay=60)
        walkers[0].step()
        await until(lambda: stuck.hits)
        os.kill(bot.pid, signal.SIGINT)
        await until(lambda: bot.output.count("Stopping") == 2)
        assert await bot.stop() == -signal.SIGTERM
        await bot.start()
        await rig.assert_exact(*walkers)
        assert_clean(bot)


@pytest.mark.parametrize(
    ("token", "complaint"),
    [(None, "is not set"), ("123456 hunter2secret", "is malformed"), ("123456:hunter2secret", "rejected")],
)
async def test_a_bad_token_gets_one_line_that_does_not_show_it(
    api, tmp_path, database_location, token, complaint
):
    async with BotProcess(api, tmp_path, database=database_location, token=token, ready=False) as bot:
        assert await bot.exited() == 2
    [line] = bot.output.splitlines()
    assert "PUZZLEBOT_TOKEN" in line and complaint in line and "hunter2" not in line
