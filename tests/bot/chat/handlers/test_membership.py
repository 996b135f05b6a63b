import pytest

from bot.chat.events import Quoted
from bot.store import people
from tests.bot.chat.club import CLUB, DAY, in_group, members, play

SUPERGROUP = -(10**12) - 5
TABLES = ("/top", "/top all", "/top wordle week", "/top daily", "/top daily all", "/daily")


@pytest.fixture
async def club(world):
    ada, bob = await members(world, "Ada", "Bob")
    await play(bob)
    await in_group(bob).win()
    world.now += 600
    return in_group(ada), in_group(bob)


async def listed(asker):
    return {"Bob" in await asker.say(command) for command in TABLES}


def posted(screens):
    return [reply for screen in screens for reply in screen.replies if not (reply.edit or reply.refresh)]


async def test_someone_who_leaves_is_off_every_table_until_they_return(world, club):
    ada, bob = club
    await ada.do(kind="left", subject=bob.id)
    assert await listed(ada) == {False} and "Bob" not in await ada.win()
    await ada.do(kind="joined", text=f"{bob.id} 404")
    assert await listed(ada) == {True} and await people.groups_of(world.db, 404) == []


async def test_an_unannounced_return_keeps_the_weeks_scores(world, club):
    ada, bob = club
    await ada.do(kind="left", subject=bob.id)
    world.now += DAY
    assert "1. Bob — 1" in await bob.say("/top")


async def test_an_administrator_drops_and_restores_and_leaving_is_no_way_round_it(club):
    ada, bob = club
    his = Quoted(1, False, author=bob.id)
    assert "Only an administrator" in await bob.say("/top drop", reply_to=his)
    assert "hasn't played" in await ada.say("/top drop", reply_to=Quoted(1, False, author=404))
    assert "Bob is off" in await ada.say("/top drop", reply_to=his)
    await ada.do(kind="left", subject=bob.id)
    await bob.say("/help")
    assert await listed(ada) == {False} and "Bob" in await ada.say("/top global")
    await ada.say("/settings")
    await ada.press("League")
    await ada.press("Members")
    assert "✅ Bob" in str((await ada.press("▫️ Bob")).replies[0].buttons)
    assert await listed(ada) == {True}


@pytest.mark.parametrize("order", [1, -1])
async def test_adding_the_bot_by_its_link_draws_one_welcome(world, chat, order):
    admin = chat.within(CLUB, role="admin")
    screens = [
        await step() for step in (lambda: admin.do(kind="added"), lambda: admin.say("/start add"))[::order]
    ]
    assert len(posted(screens)) == 1 and "every morning" in screens[0].labels[0]


@pytest.mark.parametrize("order", [1, -1])
async def test_a_group_that_becomes_a_supergroup_is_not_welcomed_again(world, chat, order):
    await chat.within(CLUB, role="admin").say("/settings language de")
    new = chat.within(SUPERGROUP)
    events = {"kind": "added"}, {"kind": "moved", "subject": CLUB, "target": SUPERGROUP}
    screens = [await new.do(title="Club 500", **event) for event in events[::order]]
    assert not any(screens) and not await world.wait(60)
    assert not (await people.group(world.db, SUPERGROUP)).tidy


async def test_a_supergroup_that_only_shares_a_title_is_welcomed_a_moment_later(world, chat):
    await chat.within(CLUB).say("/help")
    await chat.within(SUPERGROUP).do(kind="added", title="Club 500")
    [(_, welcome)] = await world.wait(10)
    assert "Hello" in welcome and (await people.group(world.db, SUPERGROUP)).tidy


async def test_five_taps_on_a_key_of_the_menu_post_one_message_at_most(club):
    ada, bob = club
    menu = await ada.say("/start")
    assert not any("udoku" in label for label in menu.labels)
    for data in [*(button.data for button in menu.buttons if button.data), "+/top", "+/help"]:
        screens = [await bob.press(on=menu, data=data) for _ in range(5)]
        assert len(posted(screens)) <= 1 and all(screens), data


async def test_games_that_are_started_from_the_groups_menu_count_for_it(world, club):
    ada, _ = club
    private = world.person("Ada", id=ada.id)
    await private.follow((await ada.say("/start")).button("on my own").url)
    await private.press("Wordle")
    await private.say((await private.setup())["secret"])
    assert "Ada — 45" in await ada.say("/top all")
