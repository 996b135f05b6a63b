"""A group's welcome, members and timed messages, as Telegram tells of them."""

import time

import pytest

from bot.store import people, timers
from bot.store.changes import Changes
from tests.botapi import until
from tests.end_to_end.rig import zone_at_noon


async def fire(rig, chat, name):
    changes = Changes()
    timers.set_for(changes, chat.id, name, time.time(), "en")
    await rig.db.commit(changes)


async def test_the_link_that_adds_the_bot_draws_one_welcome(rig):
    ann, club = rig.api.user(), rig.api.group()
    link = (await ann.say("/start")).button("Add to a group").url
    club.add_bot_by_link(ann, link.partition("?startgroup=")[2])
    await ann.within(club).next_message()
    await rig.quiet()
    assert len(club.from_bot) == 1


@pytest.mark.parametrize("added_first", [True, False])
async def test_a_new_supergroup_gets_no_welcome_and_keeps_its_settings(rig, added_first):
    ann = rig.api.user()
    club = rig.api.group(admins=[ann], basic=True, privacy=False)
    await ann.within(club).say("/settings language de")
    new = club.upgrade(added_first=added_first)
    await rig.quiet()
    await fire(rig, new, "welcome")
    await rig.quiet()
    group = await people.group(rig.db, new.id)
    assert (new.from_bot, group.language, group.tidy) == ([], "de", None)


@pytest.mark.parametrize(("setting", "closed"), [("recap", "General"), ("card", "its own")])
async def test_a_timed_message_finds_an_open_topic(rig, setting, closed):
    ann = rig.api.user()
    club = rig.api.group(admins=[ann], forum=True, privacy=False)
    topic = club.topic("Games")
    for place in (ann, ann.within(club)):
        await place.say(f"/settings timezone {zone_at_noon()}")
    await ann.within(club, topic=topic).say(f"/settings {setting} 23:00")
    await ann.say("/daily")
    await ann.say("/giveup")
    club.close_topic(0 if closed == "General" else topic)
    await fire(rig, club, setting)
    await until(lambda: len(club.from_bot) == 3)
    assert club.from_bot[-1].topic == (topic if closed == "General" else None)
