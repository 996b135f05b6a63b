import re

import pytest

from tests.bot.chat.club import in_group, members, play


@pytest.fixture
async def club(world):
    return await members(world, "Ada", "Bob")


async def test_guesses_are_shown_only_in_private_and_after_finishing(club):
    ada, bob = club
    await play(bob)
    await ada.say("/daily")
    for asker in (ada, in_group(ada), in_group(bob)):
        assert "FUZZY" not in await asker.say("/friends wordle 2027-03-10 en")
    await play(ada, guesses=1)
    screen = await ada.press("Friends")
    assert "🥈 Bob · 3 guesses · 2:00" in screen and "FUZZY" in screen and "VIVID" in screen


@pytest.mark.parametrize(
    ("kind", "step"), [("sudoku", r"r\dc\d=\d r\dc\d=\d"), ("queens", r"[a-h]\d [a-h]\d")]
)
async def test_a_puzzles_moves_are_shown_in_order(club, kind, step):
    for person in club:
        await play(person, kind)
    assert re.search(step, await club[1].press("Friends"))


@pytest.mark.parametrize("why", ["hidden", "another language", "left", "viewer left", "erased"])
async def test_some_games_are_not_shown(club, why):
    ada, bob = club
    await play(bob, guesses=2, language="de" if why == "another language" else "en")
    await play(ada, guesses=1)
    if why in ("hidden", "erased"):
        await bob.say("/settings hidden on" if why == "hidden" else "/forgetme confirm")
    elif "left" in why:
        await in_group(ada).do(kind="left", subject=(bob if why == "left" else ada).id)
    screen = await ada.say("/friends wordle for=-500")
    assert screen and "FUZZY" not in screen and "HALLO" not in screen


async def test_a_member_is_told_once_that_others_can_see_their_moves(club):
    link = (await in_group(club[0]).say("/daily")).button("Wordle").url
    assert ["can see your moves" in await club[0].follow(link) for _ in range(2)] == [True, False]


async def test_someone_with_no_group_is_offered_one(chat):
    for screen in (await play(chat), await chat.say("/start")):
        assert screen.button("Add to a group").url == "https://t.me/puzzle_bot?startgroup=add"
