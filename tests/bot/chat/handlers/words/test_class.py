"""A teacher and her pupils: the link, practice, standings and the report."""

import csv
import re

import pytest

from bot.store import tables
from bot.store.upkeep.retention import DAY
from tests.conversation import OPERATOR
from tests.word_lists import CLUB, load

WEEK = {"dog": "der Hund", "cat": "die Katze", "street": "die Straße"}
LINES = [f"{word} - {clue}" for clue, word in WEEK.items()]

both_ways = pytest.mark.parametrize("manager", ["in a group", "with no group"], indirect=True)


@pytest.fixture
async def manager(request, in_class, teacher, operator):
    """In private, with the list `woche` loaded."""
    grouped = getattr(request, "param", "in a group") == "in a group"
    await load(in_class if grouped else operator, "woche de", LINES)
    return teacher if grouped else operator


async def link_of(manager, name="woche"):
    return (await manager.say(f"/words link {name}")).button("Copy").copy


@pytest.fixture
async def ann(manager, chat):
    await chat.follow(await link_of(manager))
    return chat


def answer_to(board):
    return WEEK[re.search(r"Clue: (\w+)", board)[1]]


async def solve(pupil, command="/practice woche"):
    return await pupil.say(answer_to(await pupil.say(command)))


async def miss(pupil):
    word = answer_to(await pupil.say("/practice woche"))
    return word, await pupil.say("/giveup")


def table(answer, kind):
    [text] = [reply.document[1] for reply in answer.replies if reply.document and kind in reply.document[0]]
    return list(csv.reader(text.lstrip("\ufeff").splitlines()))


@both_ways
async def test_a_link_makes_the_list_a_strangers_and_says_who_sees_their_results(manager, chat):
    link = await link_of(manager)
    assert link == await link_of(manager)
    first = await chat.follow(link)
    assert re.search(r"(administrators of Club 100 see|operator sees) your name and your results", first)
    assert "woche" in (await chat.say("/lists")).labels
    assert "managers of this list can see" in await chat.say("/hangman list=woche")


async def test_a_link_follows_a_replacement_until_it_is_revoked(world, in_class, chat):
    await load(in_class, "zoo", ["otter"])
    await in_class.press("Manage")
    link = (await in_class.press("Share the list")).button("Copy").copy
    await load(in_class, "zoo", ["camel", "tiger"])
    assert "zoo: 2 words" in await chat.follow(link)
    await in_class.say("/words link zoo")
    await in_class.press("Revoke")
    assert "keep the list" in await in_class.press("Revoke the link")
    assert "no longer works" in await world.person("Sam").follow(link)
    assert await link_of(in_class, "zoo") != link
    assert "0 of 2" in await chat.say("/practice zoo")


@both_ways
async def test_those_removed_with_a_link_are_out_until_they_come_by_the_next(manager, ann):
    await solve(ann)
    await manager.say("/words link woche")
    await manager.press("Revoke")
    await manager.press("remove 1 person")
    assert "no list" in await ann.say("/practice woche") or manager.id == OPERATOR
    assert "Nobody has begun" in await manager.say("/words report woche")
    await ann.follow(await link_of(manager))
    assert "Ann: 1 of 3" in await manager.say("/words report woche")


async def test_a_pupil_manages_nothing(ann):
    for verb in ("link woche", "link woche off", "drop woche hund", "undo woche", "report woche"):
        assert "no list of your own" in await ann.say(f"/words {verb}")


async def test_practice_by_taps_has_an_end_and_offers_the_hard_words_again(world, ann):
    board = await ann.press("Practise")
    hard = answer_to(board)
    assert "0 of 3" in board and "come back" in await ann.say("/giveup")
    dealt = []
    for solved in range(3):
        world.services.__post_init__()  # a restart
        board = await ann.press("Next word")
        assert f"{solved} of 3" in board
        dealt.append(answer_to(board))
        end = await ann.say(dealt[-1])
        assert f"{solved + 1} of 3" in end
    assert sorted(dealt) == sorted(WEEK.values()) and dealt[-1] == hard
    assert end.partition("Not at the first try\n")[2].startswith(f"• {hard} — ") and end.count("•") == 1
    board = await ann.press("These again")
    assert "0 of 1" in board and answer_to(board) == hard
    assert "1 of 1" in await ann.say(hard)
    assert "3 of 3" in await ann.say("/practice woche")
    assert "0 of 3" in await ann.press("Start over")


async def test_a_word_added_after_the_end_is_practised(manager, ann):
    for _ in WEEK:
        end = await solve(ann)
    assert "each at the first try" in end
    await manager.say("/words add woche die Ziege - goat")
    board = await ann.say("/practice woche")
    assert "3 of 4" in board and "Clue: goat" in board
    end = await ann.say("ziege")
    assert "die ZIEGE" in end and "4 of 4" in end


@both_ways
async def test_the_report_tells_who_did_it_and_what_was_hard(world, manager, ann):
    link = await link_of(manager)
    bob, cy = world.person("Bob"), world.person("Cy")
    for pupil in (bob, cy):
        await pupil.follow(link)
    await cy.say("/practice woche")
    hard, _ = await miss(ann)
    hard = hard.split()[1].lower()
    for _ in WEEK:
        await solve(ann)
    await solve(ann, "/practice woche all")
    world.now += 8 * DAY
    board = await bob.say("/practice woche")
    await bob.say("/hint")
    await bob.say(answer_to(board))
    answer = await manager.say("/words report woche")
    assert "Solved every word: 1 of 3 pupils" in answer
    assert "✅ Ann: 3 of 3 words, 2 at the first try, 0 hints · 10 Mar" in answer
    assert "Bob: 1 of 3 words, 0 at the first try, 1 hint · 18 Mar" in answer
    assert "Cy: only began" in answer and f"{hard}: missed " in answer
    assert table(answer, "members")[:2] == [
        ["name", "games", "solved", "hints", "points"],
        ["Ann", "5", "4", "0", "0"],
    ]
    header, *rows = table(answer, "sheet")
    assert header[6:] == ["hund", "katze", "straße"]
    assert rows[0] == [
        "Ann",
        "3",
        "3",
        "2",
        "0",
        "2027-03-10 12:00",
        *("2" if w == hard else "1" for w in header[6:]),
    ]
    assert sorted(rows[1][6:]) == ["", "", "1*"] and rows[2][6:] == [""] * 3
    week = await manager.say("/words report woche week")
    assert "Ann: no finished game in this period" in week and "Bob: 1 of 3" in week
    assert "1. Ann — 3 🥇\n👉 2. Bob — 1" in await bob.say("/lists woche top")
    assert "Bob" not in await bob.say("/top")


async def test_who_plays_everyones_list_without_its_link_is_in_no_report(world, operator, chat):
    await load(operator, "woche de", LINES)
    await world.person("Bob").follow(await link_of(operator))
    assert "managers" not in await chat.say("/practice woche")
    assert "1 of 3" in await solve(chat)
    report = await operator.say("/words report woche")
    assert "Bob" in report and "Ann" not in report and table(report, "words")[1:] == []
    assert "came by its link" in await chat.say("/lists woche top")


async def test_a_member_who_only_began_in_the_group_is_in_the_report(in_class, pupil):
    await load(in_class, "woche de", LINES)
    await pupil.say("/hangman list=woche")
    assert "Ann: only began" in await in_class.say("/words report woche")


async def test_a_dropped_word_leaves_the_report_until_the_drop_is_undone(manager, ann):
    word, _ = await miss(ann)
    headword = word.split()[1].lower()
    assert f"Dropped from woche: {headword}" in await manager.say(f"/words drop woche {word}")
    answer = await manager.say("/words report woche")
    assert headword not in answer + "".join(reply.document[1] for reply in answer.replies[1:])
    await manager.say("/words undo woche")
    assert f"{headword}: missed 1 of 1" in await manager.say("/words report woche")


async def test_forgetme_takes_a_pupil_out_of_the_class(manager, ann, db):
    await solve(ann)
    await ann.say("/forgetme")
    await ann.press("Erase")
    assert "Nobody has begun" in await manager.say("/words report woche")
    assert not await db.fetch(tables.pupils.select())


async def test_of_two_lists_with_one_name_the_latest_link_is_meant(world, in_class, chat):
    other = world.person("Uma").within(CLUB - 1, role="admin")
    for teacher, words in ((in_class, ["otter"]), (other, ["camel", "tiger"])):
        await load(teacher, "zoo", words)
        await chat.follow(await link_of(teacher, "zoo"))
    assert "0 of 2" in await chat.say("/practice zoo")
    assert (await chat.say("/lists")).labels[:2] == ["zoo · Club 101", "zoo · Club 100"]


async def test_a_list_named_like_a_shipped_language_is_played_and_managed(operator, chat):
    await load(operator, "de de", LINES)
    assert "Blocked in de, so no new game deals them: hund" in await operator.say("/words block de der Hund")
    assert "Dropped from de: katze" in await operator.say("/words drop de katze")
    assert "Clue: street" in await chat.say("/practice de")
    await chat.say("/hangman list=de")
    assert "die STRASSE" in await chat.say("/giveup")
    assert "Removed" in await operator.say("/words remove de")
