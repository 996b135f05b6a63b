"""Two processes on PostgreSQL, behind one webhook that gives them updates in turn."""

import asyncio
import os
import signal
import time
from contextlib import asynccontextmanager

import pytest

from bot.store.ids import SHARDS, shard_of
from tests import postgres
from tests.botapi import BotProcess, Flood, until
from tests.end_to_end.rig import Rig, Walker, assert_clean, eventually, local_address, metric, walking

pytestmark = pytest.mark.usefixtures("postgres_only")


def settings():
    return {
        "webhook_url": "https://bot.invalid/telegram",  # never called: `balance` names the real targets
        "listen": local_address(),
        "metrics_listen": local_address(),
    }


async def shares_become(bots, expected):
    await eventually(lambda: asyncio.gather(*(metric(bot, "parts") for bot in bots)), expected)


@asynccontextmanager
async def two_processes(folder, location, flood=None, pacing="off"):
    async with Rig.running(folder, location, flood, ready=False, pacing=pacing, **settings()) as rig:
        first = rig.bot
        second = BotProcess(rig.api, folder, database=location, pacing=pacing, **settings())
        rig.api.balance(*(f"http://{bot.settings['listen']}/" for bot in (first, second)))
        async with second:
            await until(lambda: "Serving as" in first.output, 60)
            await shares_become([first, second], [SHARDS // 2] * 2)
            yield rig, first, second
            assert_clean(first)
            assert_clean(second)


def assert_nothing_was_sent_twice(walkers):
    for walker in walkers:
        shown = [message.buttons[0].data for message in walker.person.chat.from_bot]
        assert len(shown) == len(set(shown))


async def test_chats_stay_exact_while_processes_die_join_and_stop(tmp_path, database_location):
    async with two_processes(tmp_path, database_location) as (rig, first, second):
        walkers = await rig.walkers(SHARDS)
        await rig.remind(reminded := [rig.api.user() for _ in range(60)], time.time(), 0.5)
        async with walking(walkers, pause=0.005):
            await asyncio.sleep(0.5)
        await rig.assert_reminded(reminded, kills=0)
        await rig.assert_exact(*walkers)
        assert_nothing_was_sent_twice(walkers)
        for bot in (first, second):
            assert await metric(bot, 'updates_total{outcome="handled"}') >= SHARDS

        async with walking(walkers, pause=0.005):
            await asyncio.sleep(0.3)
            await first.kill()
            await shares_become([second], [SHARDS])
        await rig.assert_exact(*walkers)

        walkers = await rig.walkers(SHARDS)
        async with walking(walkers):
            await first.start()
            await shares_become([first, second], [SHARDS // 2] * 2)
            assert await second.stop() == 0
            await shares_become([first], [SHARDS])
        await rig.assert_exact(*walkers)
        assert_nothing_was_sent_twice(walkers)


async def test_a_reply_crosses_to_the_owner_of_its_chat(tmp_path, database_location):
    async with two_processes(tmp_path, database_location) as (rig, _, _):
        clubs = [rig.api.group(basic=True) for _ in range(SHARDS)]
        walkers = [await Walker(rig.api.user().within(club)).start() for club in clubs]
        late = [rig.api.faults.add("sendMessage", chat=club, status=429, times=None) for club in clubs]
        for walker in walkers:
            walker.step()
        await until(lambda: all(fault.hits for fault in late))
        for _ in range(SHARDS // 2):  # so that each supergroup falls in the other process's half
            rig.api.new_id()
        for walker, club in zip(walkers, clubs, strict=True):
            walker.person = rig.api.users[walker.person.id].within(club.upgrade())
            assert abs(shard_of(club.id) - shard_of(club.upgraded_to.id)) == SHARDS // 2
        rig.api.faults.clear()
        await rig.quiet()
        for walker in walkers:
            [walker.board] = walker.person.chat.from_bot
            walker.step()
        await rig.assert_exact(*walkers)


async def test_a_process_that_freezes_is_replaced(tmp_path, database_location):
    async with two_processes(tmp_path, database_location) as (rig, first, second):
        walkers = await rig.walkers(SHARDS)
        async with walking(walkers, pause=0.005):
            await asyncio.sleep(0.3)
            os.kill(first.pid, signal.SIGSTOP)
        rig.api.balance(f"http://{second.settings['listen']}/")
        await shares_become([second], [SHARDS])
        await rig.assert_exact(*walkers)
        os.kill(first.pid, signal.SIGCONT)
        await until(lambda: "No locks are held" in first.output)
        async with walking(walkers):
            await shares_become([first, second], [SHARDS // 2] * 2)
        await rig.assert_exact(*walkers)


async def test_a_process_that_loses_its_locks_stops_sending(tmp_path, database_location):
    async with Rig.running(tmp_path, database_location) as rig:
        name, [walker] = postgres.name_of(database_location), await rig.walkers(1)
        failing = rig.api.faults.add("sendMessage", status=429, times=None)
        walker.step()
        await until(lambda: failing.hits)
        # Its other connections go on working.
        await postgres.administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await postgres.administer(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            f"WHERE datname = '{name}' AND application_name = 'puzzlebot locks'"
        )
        await until(lambda: "No locks are held" in rig.bot.output)
        rig.api.faults.clear()
        await walker.person.silence(1.5)
        await postgres.administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await rig.assert_exact(walker)
        assert_nothing_was_sent_twice([walker])


async def test_the_send_rate_is_for_all_processes_together(tmp_path, database_location):
    async with two_processes(tmp_path, database_location, Flood(overall=30), "on") as (rig, _, _):
        await asyncio.gather(*(rig.api.user().say("/whoami") for _ in range(80)))
        assert len(rig.api.errors) <= 2  # a busy machine may bunch a few calls
