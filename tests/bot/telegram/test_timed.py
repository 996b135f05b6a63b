"""Timers, and the replies that expire, refresh a card or tidy up."""

import asyncio
import time

import pytest

from bot.chat.replies import Button, Reply
from bot.store import timers
from bot.store.changes import Changes
from bot.store.errors import AlreadyHandled, Unavailable
from bot.store.ids import SHARDS
from bot.store.upkeep.retention import DAY
from bot.telegram import hosts
from tests.botapi import until
from tests.end_to_end.rig import eventually, fail_commit

CARD = -20270310
LATER = 4e9


@pytest.fixture
def heard():
    return []


@pytest.fixture
def routes(heard):
    async def note(visit):
        heard.append(visit.event)

    async def bell(visit):
        await note(visit)
        timers.set_for(visit.changes, visit.event.chat, "bell", LATER)
        visit.say(visit.event.text, expires=visit.event.sent + 60)

    async def broken(visit):
        raise ValueError

    async def card(visit):
        buttons = [[Button("Play", "/daily", style="success")]]
        tidy = visit.event.text.startswith("new")
        reply = Reply(visit.event.chat, visit.event.text, buttons, game=CARD, merge="card")
        visit.effects.replies.append(reply._replace(refresh=not tidy, tidy=tidy))

    async def board(visit):
        text, *tapped = visit.words
        visit.say(text, game=1, edit=int(tapped[0]) if tapped else None, tidy=True)

    return {"due:bell": bell, "due:broken": broken, "/top": card, "/undo": board, "removed": note}


def acquaintance(rig):
    user = rig.api.user()
    user.chat.barred = None
    return user


async def set_timers(rig, chats, name="bell", ago=1):
    changes, due = Changes(), time.time() - ago
    for chat in chats:
        timers.set_for(changes, chat.id, name, due, "Ding")
    await rig.db.commit(changes)
    return due


async def stored(db, now=LATER):
    return await timers.due(db, range(SHARDS), now, 1000)


async def all_rung(rig):
    await eventually(lambda: stored(rig.db, time.time()), [], pause=0.01)
    await rig.quiet()


@pytest.mark.parametrize("took_effect", [False, True])
async def test_a_timer_rings_once_and_its_next_time_survives(rig, heard, took_effect):
    fail_commit(rig.db, lambda changes: changes.spends, Unavailable("it broke"), took_effect)
    ann, club = acquaintance(rig), rig.api.group()
    due = await set_timers(rig, [ann, club])
    await all_rung(rig)
    assert [message.text for message in ann.chat.from_bot + club.from_bot] == ["Ding", "Ding"]
    assert {(e.chat, e.sender.id, e.sent) for e in heard} == {(ann.id, ann.id, due), (club.id, 0, due)}
    assert [timer.due for timer in await stored(rig.db)] == [LATER, LATER]


async def test_a_timer_that_is_spent_or_moved_takes_its_effects_with_it(db):
    def spending(due):
        timers.spend(changes := Changes(), timers.Timer(7, "bell", due, ""))
        return db.commit(changes)

    timers.set_for(changes := Changes(), 7, "bell", 2.1)
    await db.commit(changes)
    outcomes = await asyncio.gather(spending(1), spending(2.1), spending(2.1), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [AlreadyHandled, type(None), AlreadyHandled]


async def test_the_later_of_setting_and_cancelling_holds(db):
    timers.cancel(changes := Changes(), 7, "kept")
    for name in ("kept", "cancelled"):
        timers.set_for(changes, 7, name, 1)
    timers.cancel(changes, 7, "cancelled")
    await db.commit(changes)
    assert [timer.name for timer in await stored(db)] == ["kept"]


@pytest.mark.parametrize(("name", "ago"), [("unknown", 1), ("broken", 1), ("bell", 61)])
async def test_a_timer_that_is_unknown_fails_or_is_late_says_nothing(rig, name, ago):
    ann = acquaintance(rig)
    await set_timers(rig, [ann], name, ago)
    await all_rung(rig)
    assert not ann.chat.from_bot


@pytest.mark.parametrize(("ago", "days"), [(1, 1), (2.5 * DAY, 3)])
async def test_a_timer_that_fails_rings_again_at_its_next_time_of_day(rig, ago, days):
    due = await set_timers(rig, [acquaintance(rig)], "broken", ago)
    await all_rung(rig)
    [timer] = await stored(rig.db)
    assert (timer.note, round(timer.due - due)) == ("Ding", days * DAY)


async def test_timers_wait_in_the_database_while_their_messages_cannot_leave(rig, heard, monkeypatch):
    monkeypatch.setattr(hosts, "MAX_IN_HAND", 20)
    users = [acquaintance(rig) for _ in range(50)]
    outage = rig.api.faults.add("sendMessage", status=502, times=None)
    await set_timers(rig, users)
    await until(lambda: outage.hits > 40)
    assert len(heard) <= 30  # on PostgreSQL a batch may be on its way back from the database
    rig.api.faults.clear()
    await all_rung(rig)
    assert all(len(user.chat.from_bot) == 1 for user in users)


async def test_a_card_is_posted_once_though_its_record_is_late_and_again_once_deleted(rig):
    ann = rig.api.user()
    fail_commit(rig.db, lambda changes: changes.rows and not changes.settles, Unavailable("it broke"))
    slow = rig.api.faults.add("sendMessage", delay=0.1)
    ann.send("/top 1")
    await until(lambda: slow.hits)
    ann.send("/top 2")
    await rig.quiet()
    [card] = ann.chat.from_bot
    assert card.text == "2" and card.buttons[0].style == "success"
    card.delete()
    for text in "34":
        ann.send(f"/top {text}")
        await rig.quiet()
    assert [message.text for message in ann.chat.from_bot] == ["4"]


async def test_tidying_deletes_earlier_copies_and_makes_up_for_a_failure(rig):
    ann = rig.api.user()
    await ann.say("/whoami")
    failure = rig.api.faults.add("deleteMessages", status=500)
    for number in range(3):
        await ann.say(f"/top new {number}")
    await until(lambda: len(ann.chat.from_bot) == 2)
    assert ann.chat.from_bot[1].text == "new 2" and failure.hits
    assert rig.api.counts["deleteMessages"] == 2 and not rig.api.refused


@pytest.mark.parametrize("text", ["first", "third"])
async def test_a_move_on_a_board_that_is_being_tidied_away_is_still_shown(rig, text):
    ann = rig.api.user()
    old = await ann.say("/undo first")
    slow = rig.api.faults.add("deleteMessages", delay=0.1)
    ann.send("/undo second")
    await until(lambda: slow.hits)
    ann.send(f"/undo {text} {old.id}")
    await until(lambda: old not in ann.chat.from_bot)
    await rig.quiet()
    assert ann.chat.from_bot[-1].text == text


@pytest.mark.parametrize("how", ["block", "deactivate"])
async def test_a_private_chat_that_is_closed_to_the_bot_is_reported(rig, heard, how):
    ann = acquaintance(rig)
    getattr(ann, how)()
    if how == "deactivate":  # Telegram does not announce that
        await set_timers(rig, [ann])
    [event] = await until(lambda: [event for event in heard if event.kind == "removed"])
    assert event.chat == event.sender.id == ann.id
