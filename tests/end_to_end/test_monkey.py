"""Every errand is killed in mid-act, and then a monkey is let loose among the screens that they left.

MONKEY_STEPS and MONKEY_SEED make a longer or another run. A longer one also kills the bot now and then.
"""

import os
import time
from itertools import product, starmap
from random import Random

from sqlalchemy import select

from bot.chat import keys
from bot.chat.commands import ROUTES
from bot.chat.play.session import Session
from bot.locales import LANGUAGES, translator
from bot.store import games, inbox, people, tables, timers
from bot.store.changes import Changes
from bot.store.ids import SHARDS
from bot.store.upkeep.health import examine
from bot.views.registry import VIEWS
from bot.views.view import Scene
from tests.botapi import until
from tests.end_to_end import errands
from tests.end_to_end.monkey import Monkey
from tests.end_to_end.rig import Rig, assert_clean, eventually
from tests.end_to_end.watch import Watch

STEPS = int(os.environ.get("MONKEY_STEPS", "360"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
BURST = 6  # steps by one person
KILL_EVERY = 100  # bursts
ALWAYS_DECLINED = {"command", "other"}  # an unknown command, and a sticker


async def test_every_errand_outlives_kills_and_nothing_a_monkey_does_is_lost(tmp_path, database_location):
    """One bot for both, since its workers and lexicons are slow to warm."""
    watch = Watch(tmp_path, SEED)
    async with Rig.running(tmp_path, database_location, prepare=watch, **errands.SETTINGS) as rig:
        everyone = await errands.lead_up(rig)
        await kill_in_mid_act(rig, watch, everyone)
        await assert_each_happened_once(rig, everyone)
        snake = rig.api.user()
        await snake.say("/snake live")
        await snake.say("u")
        await until(lambda: "tick" in watch.routes("done"))
        assert set(watch.routes("declined")) == ALWAYS_DECLINED
        assert set(watch.routes("done")) == set(ROUTES) - ALWAYS_DECLINED

        others = [errand.person for errand in everyone if not errand.person.chat.barred]
        await let_loose(Monkey(rig.api, Random(SEED), others), rig)
        await assert_boards_are_as_stored(rig.api, rig.db)


async def kill_in_mid_act(rig, watch, everyone):
    api, bot, jobs = rig.api, rig.bot, {route for route in ROUTES if route.startswith("job:")}
    for chat in api.chats.values():
        chat.unread.clear()

    with watch.holding():  # each update and timer is handled, and not yet committed
        for errand in everyone:
            await errand.take()
        await until(lambda: len(watch.routes("held")) >= len(everyone), 60)
        # One act can bring several updates, so the count may be reached before the timers have fired.
        timed = {route for route in ROUTES if route.startswith("due:")}
        await until(lambda: timed <= set(watch.routes("held")), 60)
        await bot.kill()
        assert set(ROUTES) - set(watch.routes("held")) == {*jobs, "tick", "pause"}, "add an errand"

    async def not_held():
        return await inbox.count_waiting(rig.db) - len(watch.routes("held"))

    with watch.holding("job:"):  # the same for the jobs that they leave, while every reply waits
        for method in ("sendMessage", "editMessageText", "sendDocument"):
            api.faults.add(method, status=429, retry_after=600, times=None)
        await bot.start()
        await until(lambda: {"due:recap", "due:remind"} <= set(watch.routes("done")), 60)
        await eventually(not_held, 0, within=60)
        await eventually(lambda: timers.due(rig.db, range(SHARDS), time.time(), 1), [])
        await bot.kill()
        assert set(watch.routes("held")) == jobs, "add an errand"

    assert not any(chat.unread for chat in api.chats.values())
    api.faults.clear()
    await bot.start()
    await rig.quiet()
    # A press that waits long is answered ahead of its commit, and so once more after the kill.
    api.errors[:] = [call for call in api.errors if call.method != "answerCallbackQuery"]


async def assert_each_happened_once(rig, everyone):
    for errand in everyone:
        sent = [(message.text, message.document) for _, message in errand.person.chat.unread]
        assert sent or errand.steps[-1] in errands.UNANSWERED, errand.steps
        assert len(sent) == len(set(sent)), errand.steps
    audit = tables.audit.c
    deeds = [tuple(row) for row in await rig.db.fetch(select(audit.actor, audit.chat, audit.action))]
    assert len(deeds) == len(set(deeds))
    assert sum(chat < 0 and action == "load" for _, chat, action in deeds) == len(errands.LISTS)
    await until(lambda: rig.api.counts["deleteMessages"])  # a group's earlier board is tidied away


async def let_loose(monkey, rig):
    api, bot, db = rig.api, rig.bot, rig.db
    for turn in range(1, STEPS // BURST + 1):
        person = monkey.somebody()
        if turn % 20 == 0:  # reminders and recaps come due
            await db.commit(Changes(steps=[tables.timers.update().values(due=time.time())]))
        if turn % KILL_EVERY == 0:
            await rig.quiet()
            await monkey.kill(bot)
        for _ in range(BURST):
            await monkey.step(person)
            if monkey.rng.random() < 0.7:  # else it acts again before it has seen the answer
                await rig.quiet()
    await rig.quiet()
    await bot.restart()  # which pauses the live snakes
    await eventually(lambda: games.ticking(db, range(SHARDS)), [])
    await rig.quiet()
    assert await bot.stop() == 0
    assert api.counts["answerCallbackQuery"] > STEPS / 3 and api.counts["editMessageText"] > STEPS / 10
    assert not api.unanswered and "ERROR" not in bot.output
    assert_clean(bot)
    assert "totals equal a recount" in await examine(rig.location, time.time())


async def assert_boards_are_as_stored(api, db):
    sessions = [Session(await games.get(db, row.id)) for row in await db.fetch(select(tables.games.c.id))]
    assert {session.game.kind for session in sessions} == set(VIEWS)
    latest = latest_boards(api)
    for session in sessions:
        # The buttons of a last screen do not name its game, so it is looked for in the whole chat.
        chat = api.chats[session.record.chat].messages.values()
        shown = [message.html for message in chat] if session.over else [latest[session.record.id]]
        boards = await replayed_boards(db, session)
        assert any(board in html for board in boards for html in shown), (session.record, shown[-1])


def latest_boards(api):
    """For each game, the text that was last sent with its controls."""
    latest = {}
    for call in api.calls:
        rows = call.params.structure("reply_markup").get("inline_keyboard", [])
        for data in (button.get("callback_data", "") for row in rows for button in row):
            if keys.is_on_a_board(data):
                latest[keys.parse(data).game] = call.params.text("text")
    return latest


async def replayed_boards(db, session):
    """The stored game as each kind of viewer would see it, drawn one at a time."""
    notes, state, over, in_group = session.notes, session.state, session.over, session.record.chat < 0
    profiles = {player: await people.profile(db, player) for player in session.movers if session.shared}
    hint, seconds = (None, session.seconds(0)) if over else (notes.hint, None)

    def drawn(contrast, candidates, t):
        names = {who: found.name if found else t.plain("top.anonymous") for who, found in profiles.items()}
        scene = Scene(
            state, t, over, notes.cursor, hint, notes.stage, contrast, in_group, names, candidates, seconds
        )
        return session.view.board(scene).text

    return starmap(drawn, product((False, True), (True, False), map(translator, LANGUAGES)))
