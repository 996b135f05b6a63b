"""The hunt and the quiz in a group, with privacy mode on and Telegram's limits."""

import time

from sqlalchemy import select

from bot.chat.play.session import Session
from bot.store import games, tables
from bot.store.changes import Changes
from tests.botapi import until
from tests.end_to_end.rig import Rig, assert_clean, eventually


async def shared_state(rig, club):
    [record] = await games.open_games(rig.db, club.id)
    return Session(record).state


async def test_a_quizs_clock_starts_with_its_clue_and_outlives_a_kill(tmp_path, database_location):
    async with Rig.running(tmp_path, database_location) as rig:
        api, club = rig.api, rig.api.group()
        ann, bob = (api.user(name).within(club) for name in ("Ann", "Bob"))

        async def deadlines():
            return len(await rig.db.fetch(select(tables.timers)))

        slow = api.faults.add("sendMessage", status=429, retry_after=600, times=None)
        ann.send(f"/quiz@{api.username}")
        await until(lambda: slow.hits)
        await rig.bot.kill()
        assert await deadlines() == 0

        api.faults.clear()
        await rig.bot.start()
        await until(lambda: club.from_bot)
        await eventually(deadlines, 1)
        await rig.db.commit(Changes(steps=[tables.timers.update().values(due=time.time())]))
        await until(lambda: "3 points" in club.from_bot[-1].current)

        bob.send("zzz", reply_to=club.from_bot[-1])
        following = await bob.say((await shared_state(rig, club)).question.word, reply_to=club.from_bot[-1])
        assert "Bob +3" in following and "2 of 10" in following and len(club.from_bot) == 2

        hunters = api.group()
        board = await api.user().within(hunters).say(f"/hunt@{api.username}")
        words = (await shared_state(rig, hunters)).missing[:10]
        for word in words:
            api.user().within(hunters).send(word, reply_to=board)
        await until(lambda: all(f"✅ {word.upper()}" in board.current for word in words))
        assert len(hunters.from_bot) == 1
        assert_clean(rig.bot)
