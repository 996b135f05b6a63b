"""Mistakes cost nothing: drop, undo, a bad file, a split paste."""

import pytest

from bot.store.changes import Changes
from bot.store.lists import publishing
from bot.store.upkeep import retention
from tests.word_lists import load, made_up, stored

BAD_FILE = b"camel\nr2d2\nc3po\n"


async def test_a_word_is_dropped_however_it_is_typed(operator, db):
    for typed, left in [
        ("ice cream", ["café", "cream", "ice"]),
        ("ice, cream", ["café", "ice cream"]),
        ('"ice cream" CAFE', ["cream", "ice"]),
        ("cream\nan ice", ["café", "ice cream"]),
    ]:
        await load(operator, "food en", ["ice cream", "ice", "cream", "café"])
        await operator.say(f"/words drop food {typed}")
        assert await stored(db, "food") == left


async def test_a_drop_names_what_it_missed_and_never_empties_a_list(operator, db):
    await load(operator, "zoo", ["otter", "camel"])
    assert await operator.say("/words drop zoo otter tiger") == "Dropped from zoo: otter\nNot in zoo: tiger"
    assert "no words" in await operator.say("/words drop zoo camel")
    assert await stored(db, "zoo") == ["camel"]


async def test_drop_and_undo_by_taps(operator, db):
    await load(operator, "zoo", ["otter", "camle"])
    await operator.press("Manage")
    words = await operator.press("Drop words")
    dropped = await operator.press("camle")
    assert await stored(db, "zoo") == ["otter"]
    assert "has been used" in await operator.press("camle", on=words)
    undone = await operator.press("Undo", on=dropped)
    assert "has changed" in await operator.press("Undo", on=dropped)
    assert await stored(db, "zoo") == ["camle", "otter"]
    await operator.press("Redo", on=undone)
    assert await stored(db, "zoo") == ["otter"]


async def test_a_group_is_not_shown_the_words_to_drop(in_class):
    await load(in_class, "zoo", ["otter", "camel"])
    screen = await in_class.say("/words drop zoo")
    assert "otter" not in screen + "".join(screen.labels)


@pytest.mark.parametrize(
    ("change", "days", "kept"),
    [("load zoo\ntiger", 6, True), ("add zoo tiger", 6, True), ("drop zoo otter", 9, False)],
)
async def test_a_change_can_be_undone_for_a_week(world, operator, db, change, days, kept):
    await load(operator, "zoo", ["camel", "otter"])
    assert "no earlier version" in await operator.say("/words undo zoo")
    await operator.say(f"/words {change}")
    world.now += days * retention.DAY
    await retention.purge(db, world.now)
    await operator.say("/words undo zoo")
    assert (await stored(db, "zoo") == ["camel", "otter"]) == kept


@pytest.mark.parametrize(("button", "words"), [("Cancel", ["otter"]), ("replace", ["camel"])])
async def test_a_bad_file_asks_before_it_replaces_a_list(operator, db, button, words):
    await load(operator, "zoo", ["otter"])
    question = await operator.send_file(BAD_FILE, "/words load zoo en")
    assert "r2d2" in question and "✅" not in question and await stored(db, "zoo") == ["otter"]
    await operator.press(button)
    assert await stored(db, "zoo") == words


@pytest.mark.parametrize("command", ["load zoo", "add zoo"])
async def test_the_first_part_of_a_split_paste_changes_nothing(operator, db, command):
    await load(operator, "zoo", ["otter"])
    first_part = "\n".join([f"/words {command}", *made_up(900)])[:4096].rpartition("\n")[0]
    answer = await operator.say(first_part)
    assert "split" in answer and "file" in answer and await stored(db, "zoo") == ["otter"]


async def test_a_long_paste_with_empty_lines_is_asked_about(operator, db):
    words = made_up(400)
    question = await load(operator, "zoo", [*words[:200], "", *words[200:]])
    assert f"ends with “{words[-1]}”" in question and await stored(db, "zoo") is None
    await operator.press("that is all")
    assert await stored(db, "zoo") == sorted(words)


async def test_a_block_that_was_stored_with_its_accents_outlasts_a_replacement(operator, chat, db):
    changes = Changes()
    publishing.block(changes, 0, "mots", ["école"])
    await db.commit(changes)
    await load(operator, "mots fr", ["école"])
    assert "no words left" in await chat.say("/hangman list=mots")
    assert "Unblocked in mots: école" in await operator.say("/words unblock mots ecole")
    assert "5 letters" in await chat.say("/hangman list=mots")
