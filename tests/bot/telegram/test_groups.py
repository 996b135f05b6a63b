"""Groups as Telegram has them: old messages, hidden administrators, and members who leave unannounced."""

import time
from dataclasses import replace

import pytest

from bot.chat.play.session import Session
from bot.store import games, people
from tests.botapi import until


async def test_tidying_goes_on_past_a_board_too_old_to_delete(rig):
    ann = rig.api.user()
    member = ann.within(club := rig.api.group(admins=[ann], privacy=False))
    await member.say("/settings tidy on")
    old = await member.say("/magic")
    old.age(hours=49)
    boards = [await member.say("/board") for _ in range(3)]
    await until(lambda: [board.current for board in boards[:2]] == [None, None])
    assert club.from_bot[-2:] == [old, boards[2]]


@pytest.mark.parametrize("vouched", [True, False])
async def test_an_anonymous_administrator_presses_a_setting(rig, vouched):
    ann, club = rig.api.user(), rig.api.group(privacy=False)
    club.set_status(ann, "administrator", anonymous=True)
    club.hides_members = not vouched
    boss = ann.within(club, anonymous=True)
    toast = await boss.press(on=await boss.say("/settings"), data="/settings tidy on")
    if not vouched:
        assert toast.text.endswith("can type: /settings tidy on")
        await boss.say(toast.text.rpartition(": ")[2])
    assert (await people.group(rig.db, club.id)).tidy


@pytest.mark.parametrize("vouched", [True, False])
async def test_an_anonymous_administrator_asks_for_a_list(rig, vouched):
    ann, club = rig.api.user(), rig.api.group(privacy=False)
    await ann.say("/help")
    club.set_status(ann, "administrator", anonymous=True)
    club.hides_members = not vouched
    boss = ann.within(club, anonymous=True)
    await boss.say("/words load zoo en\notter\ncamel")
    toast = await boss.press("Send it to me", on=await boss.say("/words export zoo"))
    if vouched:
        assert (await ann.next_message()).document.content == b"camel\notter\n"
    else:
        assert "“Remain anonymous” and type: /words export" in (toast.text or (await boss.next()).text)


async def test_membership_of_an_allowed_group_is_checked_again_after_a_day(rig):
    services, club = rig.host.runtime.services, rig.api.group(privacy=False)
    services.policy = replace(services.policy, allowed=frozenset({club.id}))
    leaver, stayer = rig.api.user(), rig.api.user()
    for user in (leaver, stayer):
        await user.within(club).say("/help")
    club.leave(leaver, announced=False)
    assert "Magic" in await leaver.say("/magic")
    services.clock = lambda: time.time() + 25 * 3600
    assert "send me a command there" in await leaver.say("/magic")
    assert "Magic" in await stayer.say("/magic")
    asked = rig.api.counts["getChatMember"]
    await stayer.say("/help")
    assert rig.api.counts["getChatMember"] == asked


async def test_a_reply_to_the_last_clue_still_arrives_and_the_next_comes_silently(rig, monkeypatch):
    monkeypatch.setattr("bot.chat.play.frame._TIME_TO_FINISH_A_REPLY", 1)
    ann = rig.api.user()
    member = ann.within(club := rig.api.group(admins=[ann]))
    await member.say(f"/settings@{rig.api.username} tidy on")
    member = rig.api.user().within(club)
    first = await member.say(f"/quiz@{rig.api.username}")
    [record] = await games.open_games(rig.db, club.id)
    for number, question in enumerate(Session(record).state.setup.questions[:2], 2):
        assert f"{number} of 10" in await member.say(question.word, reply_to=first)
    sent = [call.params for call in rig.api.calls if call.method == "sendMessage"]
    assert [bool(params.get("disable_notification")) for params in sent[-3:]] == [False, True, True]
    await until(lambda: first.current is None)
