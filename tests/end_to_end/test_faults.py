"""Faults that one polling process lives through. The tests share it, since a start takes seconds."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
import pytest_asyncio
from sqlalchemy import select, update

from bot.locales import LANGUAGES
from bot.store import people, tables
from bot.store.changes import Changes
from bot.store.inbox import State
from bot.telegram.delivery import MAX_UNSENT
from bot.telegram.lanes import MAX_BACKLOG
from tests import postgres
from tests.botapi import BotProcess, until
from tests.end_to_end.rig import Rig, Walker, eventually, http, local_address, metric, postgres_away, walking

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory, module_database):
    folder = tmp_path_factory.mktemp("bot")
    async with Rig.running(folder, module_database, metrics_listen=local_address()) as rig:
        yield rig


@pytest.fixture
def rig(shared):
    start = len(shared.bot.output)
    shared.log = lambda: shared.bot.output[start:]
    shared.api.errors.clear()
    yield shared
    shared.api.faults.clear()
    assert shared.bot.running and not shared.api.refused
    assert shared.api.token.partition(":")[2] not in shared.log()


async def test_the_command_menu_is_registered_in_each_language(rig):
    menus = await until(lambda: len(rig.api.commands) == 2 * len(LANGUAGES) and rig.api.commands)
    assert "guess" in menus["all_group_chats", ""] and "guess" not in menus["default", ""]
    assert menus["default", "ru"].keys() == menus["default", ""].keys() >= {"wordle", "top", "help"}
    assert menus["default", "ru"]["help"] != menus["default", ""]["help"]


async def test_metrics_are_served_while_polling(rig):
    names = ('updates_total{outcome="received"}', 'updates_total{outcome="handled"}', "reply_seconds_count")
    await rig.quiet()
    before = [await metric(rig.bot, name) for name in names]
    await rig.api.user().say("/help")
    await rig.quiet()
    assert [await metric(rig.bot, name) for name in names] == [count + 1 for count in before]
    assert await http("GET", rig.bot.settings["metrics_listen"], "/healthz") == (200, "ok\n")


async def test_the_api_goes_down_and_comes_back(rig):
    [walker] = await rig.walkers(1)
    slow = rig.api.faults.add("sendMessage", chat=walker.person, delay=60)
    walker.step()
    await until(lambda: slow.hits)
    await rig.api.down()
    walker.step()
    await until(lambda: "cannot be reached" in rig.log())
    await rig.api.up()
    await rig.assert_exact(walker)


@pytest.mark.parametrize(
    "fault",
    [{"status": 500}, {"status": 502}, {"drop": "before"}, {"drop": "after"}, {"delay": 0.2}],
    ids=str,
)
async def test_calls_that_fail_or_drag_lose_nothing(rig, fault):
    [walker] = await rig.walkers(1)
    faults = [rig.api.faults.add(method, times=2, **fault) for method in ("getUpdates", "sendMessage")]
    while any(fault.hits < 2 for fault in faults):
        walker.step()
        await rig.quiet()
    await rig.assert_exact(walker)


async def test_a_429_is_waited_out_and_holds_up_only_its_chat(rig):
    ann, bob, clock = rig.api.user(), rig.api.user(), asyncio.get_running_loop().time
    limit = rig.api.faults.add("sendMessage", chat=ann, status=429, retry_after=2)
    asked = clock()
    ann.send("/whoami")
    await until(lambda: limit.hits)
    assert str(bob.id) in await bob.say("/whoami")
    assert str(ann.id) in await ann.next_message()
    assert clock() - asked >= 2


async def test_a_slow_chat_delays_no_other(rig):
    ann, bob = rig.api.user(), rig.api.user()
    stuck = rig.api.faults.add("sendMessage", chat=ann, delay=60)
    ann.send("/whoami")
    await until(lambda: stuck.hits)
    assert str(bob.id) in await bob.say("/whoami")
    assert not ann.chat.from_bot
    await rig.api.down()  # ends the call that hangs
    await rig.api.up()
    assert str(ann.id) in await ann.next_message()


async def test_a_chat_past_its_backlog_is_told_once_and_delays_no_other(rig):
    ann, bob, dropped = rig.api.user(), rig.api.user(), 'updates_total{outcome="dropped"}'
    rig.api.faults.add("sendMessage", chat=ann, status=429, times=None)
    for _ in range(MAX_UNSENT + 5):
        ann.send("/whoami")
    await eventually(lambda: _at_least(rig, 'queue_depth{queue="replies"}', MAX_UNSENT - 1), True)
    for _ in range(MAX_BACKLOG + 50):
        ann.send("/start@another_bot")
    assert str(bob.id) in await bob.say("/whoami")
    await eventually(lambda: _at_least(rig, dropped, 50), True)
    rig.api.faults.clear()
    await rig.quiet()
    assert sum("Too many messages" in message for message in ann.chat.from_bot) == 1
    assert sum(str(ann.id) in message for message in ann.chat.from_bot) == MAX_UNSENT + 5


async def _at_least(rig, name, value):
    return await metric(rig.bot, name) >= value


async def test_a_player_who_blocked_the_bot_keeps_their_move(rig):
    [walker] = await rig.walkers(1)
    walker.step()
    walker.person.block()
    await rig.quiet()
    assert [call.error.status for call in rig.api.errors] == [403]
    walker.person.unblock()
    walker.step()
    await rig.assert_exact(walker)


async def test_a_deleted_board_is_sent_anew(rig):
    [walker] = await rig.walkers(1)
    walker.board.delete()
    await walker.person.press("⬆️", on=walker.board)
    assert "Snake" in await walker.person.next_message()
    assert await rig.steps(walker.person) == "u"


async def test_a_second_instance_on_the_token_is_reported(rig, tmp_path):
    [walker] = await rig.walkers(1)
    async with BotProcess(rig.api, tmp_path) as second:
        await until(lambda: all("Another program takes" in log for log in (rig.log(), second.output)))
        assert await second.stop() == 0
    walker.step()
    await rig.assert_exact(walker)


async def test_a_second_instance_on_the_file_is_refused_but_others_may_write(sqlite_only, rig, tmp_path):
    (tmp_path / "link.db").symlink_to(rig.location)
    calls = rig.api.counts["getMe"]
    async with BotProcess(rig.api, tmp_path, database=tmp_path / "link.db", ready=False) as second:
        assert await second.exited() == 1
    [line] = second.output.splitlines()
    assert "another puzzlebot is serving" in line and rig.api.counts["getMe"] == calls
    ann, changes = rig.api.user(), Changes()
    people.meet_player(changes, people.Profile(ann.id, "Ann", "en", language="ru"))
    await rig.db.commit(changes)
    assert "Змейка" in await ann.say("/snake")


async def _updates_stay_with_telegram(rig, walker):
    walker.step()
    walker.step()
    await until(lambda: "updates stay with Telegram" in rig.log(), 30)
    assert len(rig.api.updates.pending) == 2


async def test_a_locked_database_is_waited_for(sqlite_only, rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    with closing(sqlite3.connect(rig.location)) as other:
        other.execute("BEGIN IMMEDIATE")
        await _updates_stay_with_telegram(rig, walker)
    await rig.assert_exact(walker)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_waited_for(sqlite_only, rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    # Leaves room for the log, and none for the database, whose journal is longer by now.
    before = resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, (len(rig.bot.output.encode()) + 500, before[1]))
    try:
        await _updates_stay_with_telegram(rig, walker)
    finally:
        resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, before)
    await rig.assert_exact(walker)


async def test_postgresql_going_away_is_waited_for(postgres_only, rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    async with postgres_away(rig.location):
        await _updates_stay_with_telegram(rig, walker)
    await rig.db.reader.dispose()
    await rig.db.engine.dispose()
    await rig.assert_exact(walker)
    assert "Traceback" not in rig.log()


async def test_connections_that_are_cut_under_load_lose_nothing(postgres_only, rig):
    walkers, rng = await rig.walkers(16), Random(2)
    async with walking(walkers, pause=0.005):
        for _ in range(20):
            await asyncio.sleep(rng.uniform(0, 0.2))
            await postgres.administer(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                f"WHERE datname = '{postgres.name_of(rig.location)}' AND application_name = 'puzzlebot'"
            )
    await rig.db.reader.dispose()
    await rig.db.engine.dispose()
    await rig.assert_exact(*walkers)
    assert "Traceback" not in rig.log(), rig.log()


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs Linux")
async def test_a_worker_that_dies_is_replaced(rig):
    def workers():
        return [pid for pid in rig.bot.tree() if b"confined" in Path(f"/proc/{pid}/cmdline").read_bytes()]

    ann = rig.api.user()
    ann.send("/sudoku easy")
    for pid in await until(workers):
        os.kill(pid, signal.SIGKILL)
    assert "Sudoku" in await ann.next_message()
    await rig.quiet()
    assert len(ann.chat.from_bot) == 1


async def test_unreadable_updates_get_an_apology_and_block_nothing(rig):
    [walker] = await rig.walkers(1)
    ann, push = walker.person, rig.api.updates.push
    for body in (None, 7, "text", [], {"chat": 5}, {"chat": {"id": 2**70}}, {"chat": {"id": "x"}}):
        for kind in ("message", "callback_query", "my_chat_member", "a_kind_from_the_future"):
            push({kind: body})
    broken = push({"message": {"chat": ann.chat.json, "date": "never", "text": "u"}}, ann.id)
    assert "Sorry" in await ann.next_message()
    assert "Sorry" not in await ann.say("half a character \ud83d and \0")
    walker.step()
    await rig.assert_exact(walker)
    query = select(tables.inbox.c.state).where(tables.inbox.c.id == broken["update_id"])
    assert await rig.db.fetch(query) == [(State.FAILED,)]


async def test_a_failing_handler_gets_an_apology_and_blocks_nothing(rig):
    [walker] = await rig.walkers(1)
    ann, games = walker.person, tables.games
    await rig.db.commit(Changes(steps=[update(games).where(games.c.owner == ann.id).values(setup="damaged")]))
    assert "Sorry" in await ann.say("u")
    assert "Sorry" in await ann.press("⬆️")
    assert str(ann.id) in await ann.say("/whoami")
    assert "Handling text failed" in rig.log()


async def test_update_ids_that_restart_lower_are_new_updates(rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    rig.api.updates.next_id = 1234
    for _ in range(2):
        walker.step()
        await rig.assert_exact(walker)


async def test_a_repeated_update_and_an_edit_are_no_moves(rig):
    [walker] = await rig.walkers(1)
    message, first = walker.step(), rig.api.updates.last
    await rig.quiet()
    rig.api.updates.repeat(first, walker.person.id)
    await rig.quiet()
    rig.api.updates.allowed = []  # as if it had been queued before the bot said what it wants
    assert walker.person.edit(message, "r") and "edited_message" in rig.api.updates.last
    await rig.assert_exact(walker)
    assert len(walker.person.chat.from_bot) == 2


async def test_forged_button_data_changes_nothing(rig):
    walker, stranger = await rig.walkers(2)
    up, give_up = (walker.board.button(label).data for label in ("⬆️", "Give up"))
    walker.step()
    await rig.quiet()
    forged = [
        "",
        "g",
        "g::",
        "g-1:0:mu",
        f"g{'f' * 17}:1:mu",
        f"g{'f' * 16}:1:mu",
        "\0",
        "/admin ban 1",
        "/giveup",
    ]
    for data in (*forged, up[:-1] + "z", up[:-2] + "?", give_up):
        assert "Sorry" not in await walker.person.press(data=data, on=walker.board)
    assert (await stranger.person.press(data=up, on=stranger.board)).text
    walker.step()
    await rig.assert_exact(walker, stranger)


async def test_a_live_snake_ticks_and_pauses_when_its_board_cannot_be_sent(rig):
    ann = rig.api.user()
    board = await ann.say("/snake live")
    await ann.press("➡️")
    started, moved = await ann.next_edit(), await ann.next_edit()
    assert started.id == moved.id == board.id and "Pause" in "".join(moved.labels)
    rig.api.faults.add("editMessageText", chat=ann, status=502)
    await until(lambda: "Paused" in board.current)
    assert [action for action, *_ in await rig.moves(ann) if action != "fruit"] == [
        "resume",
        "tick",
        "tick",
        "pause",
    ]


async def test_a_game_follows_its_group_into_a_supergroup(rig):
    ann, club = rig.api.user(), rig.api.group(basic=True)
    walker = await Walker(ann.within(club)).start()
    late = rig.api.faults.add("sendMessage", chat=club, status=429)
    walker.step()
    await until(lambda: late.hits)
    walker.person = ann.within(club.upgrade())
    walker.board = await walker.person.next_message()
    await rig.quiet()
    walker.step()
    await rig.assert_exact(walker)


async def test_topics_have_their_own_games_and_a_deleted_one_loses_no_reply(rig):
    ann, club = rig.api.user(), rig.api.group(forum=True)
    first, second = (ann.within(club, topic=club.topic(name)) for name in ("Games", "Talk"))
    walker = await Walker(first).start()
    assert walker.board.topic == first.topic
    elsewhere = await second.say(f"/board@{rig.api.username}")
    assert elsewhere.topic == second.topic and "Snake" not in elsewhere
    walker.step()
    club.delete_topic(first.topic)
    assert (await first.next_message()).topic is None
    await rig.assert_exact(walker)
