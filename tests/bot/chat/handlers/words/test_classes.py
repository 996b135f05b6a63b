"""A teacher's classes, and the report on what their pupils know."""

import asyncio
import csv

import pytest

from bot.chat import lexicons
from bot.store import tables
from bot.store.upkeep import retention
from bot.store.upkeep.retention import DAY
from tests.bot.chat.handlers.words.test_study import WEEK, go_through, own
from tests.word_lists import CLUB

LATER = {"dog": "der Hund", "cat": "die Katze"}


def table(answer, kind):
    [text] = [reply.document[1] for reply in answer.replies if reply.document and kind in reply.document[0]]
    return list(csv.reader(text.lstrip("\ufeff").splitlines()))


@pytest.fixture
async def link(teacher):
    """Of the class `7b`, which has the list `week`."""
    await own(teacher, "week de", WEEK)
    await teacher.say("/class 7b")
    return (await teacher.say("/class 7B add week")).button("Copy").copy


@pytest.fixture
async def ann(chat, link):
    await chat.follow(link)
    return chat


async def test_three_weeks_by_taps(world, teacher, chat):
    await own(teacher, "week-1 de", WEEK)
    choice = await teacher.press("Give to a class")
    link = (await teacher.press("New class")).button("Copy").copy
    assert "has been used" in await teacher.press("New class", on=choice)
    bob = world.person("Bob")
    await bob.follow(link)
    assert "Your teacher, Tess, sees" in await chat.follow(link)
    assert "1 of 4" in await chat.press("Study")
    await go_through(chat, WEEK)
    words = dict(WEEK)
    for number, week in ((2, LATER), (3, {"milk": "die Milch"})):
        assert await world.wait(7 * DAY) == []
        await own(teacher, f"week-{number} de", week)
        await teacher.press("Give to a class")
        assert (await teacher.press("Class 1")).button("Copy").copy == link
        words |= week
        assert set(week) <= set((await go_through(chat, words))[0])
    report = await teacher.press("Report")
    assert "✅ Ann: 7 known, 0 being learnt, 0 not begun · 24 Mar" in report
    assert "Bob: has not studied yet, 7 not begun" in report
    assert table(report, "progress")[1:] == [
        ["Ann", "7", "0", "0", "2027-03-24 12:00"],
        ["Bob", "0", "0", "7", ""],
    ]
    [key] = [key for row in report.replies[0].buttons for key in row if "week-2" in key.label]
    assert "Ann: 2 known" in await teacher.press(data=key.data)


async def test_the_report_has_the_commonest_wrong_answers_as_text(world, teacher, link):
    for name, typed in (("Bo", "Kartofel"), ("Cy", "kartofel."), ("=Di", "=<b>x.com")):
        pupil = world.person(name)
        await pupil.follow(link)
        await go_through(pupil, WEEK, potato=typed, **({"bread": "=1+1"} if name == "Bo" else {}))
    for command in ("/class 7b report", "/words report week"):
        report = await teacher.say(command)
        assert "die Kartoffel: missed by 3 pupils\n   ✗ Kartofel ×2; =<b>x.\u2060com\n• das Brot" in report
        assert table(report, "hardest")[2] == ["das Brot", "bread", "week", "1", "1", "'=1+1"]
        assert table(report, "progress")[1][:4] == ["'=Di", "3", "1", "0"]
    await own(teacher, "week de", {"lake": "der See", **LATER})
    report = await teacher.say("/class 7b report")
    assert "Kartoffel" not in report and "Bo: 1 known, 0 being learnt, 2 not begun" in report
    await own(teacher, "week de", {clue: word for clue, word in WEEK.items() if clue != "bread"})
    assert "Bo: 2 known, 1 being learnt, 0 not begun" in await teacher.say("/class 7b report")


async def test_two_classes_that_share_a_list_have_their_own_reports(world, teacher, ann):
    await teacher.say("/class Year 8")
    bob = world.person("Bob")
    await bob.follow((await teacher.say("/class year 8 add week")).button("Copy").copy)
    await go_through(ann, WEEK, bread="Brod")
    await bob.say((await bob.setup(await bob.say("/practice week")))["spelling"])
    report = await teacher.say("/class year 8 report")
    assert "1 solved in games" in report and "Ann" not in report and "Brod" not in report
    both = await teacher.say("/words report week")
    assert "Ann: 3 known" in both and "Bob: 1 of 3 words" in both
    assert "Bob" in await ann.say("/lists week top")


async def test_a_list_that_is_dropped_from_a_class_leaves_its_pupils_until_it_is_back(teacher, ann):
    await go_through(ann, WEEK)
    await teacher.say("/class 7b lists")
    await teacher.press("✓ week")
    assert "no words to study" in await ann.say("/study")
    await teacher.say("/class 7b add week")
    assert "4 known" in await ann.say("/study")


async def test_a_teacher_renames_relinks_removes_a_pupil_and_deletes(world, teacher, link, ann):
    assert "8b" in await teacher.say("/class 7b rename 8b")
    await teacher.press("Manage")
    await teacher.press("New link")
    assert (await teacher.press("New link")).button("Copy").copy != link
    assert "no longer works" in await world.person("Bob").follow(link)
    await ann.say("/study")
    for label in ("Manage", "Pupils", "Ann", "Yes, remove"):
        await teacher.press(label)
    assert "removed" in await ann.say("Brot") and "no words to study" in await ann.say("/study")
    await teacher.say("/class 8b delete")
    assert "deleted" in await teacher.press("Delete")
    assert (await teacher.say("/class")).labels[0] == "➕ New class"


async def test_a_pupil_can_leave_but_manages_nothing(teacher, ann):
    screen = await teacher.say("/class 7b")
    for label in ("Report", "Lists", "Manage"):
        assert "Only the class's teacher" in await ann.press(label, on=screen)
    await ann.say("/class mine")
    assert "manage no list" in await ann.say("/class mine add week")
    await ann.say("/class 7b")
    await ann.press("Leave")
    assert "Nobody has opened" in await teacher.say("/class 7b report")


async def test_a_groups_list_is_reported_in_private_and_only_to_its_administrators(world, in_class, chat):
    await own(in_class, "week de", WEEK)
    await in_class.press("Give to a class")
    await chat.follow((await in_class.press("New class")).button("Copy").copy)
    await go_through(chat, WEEK)
    report = await in_class.press("Report")
    assert [reply.chat for reply in report.replies if "Ann" in reply.text] == [in_class.id]
    world.platform.roles[CLUB, in_class.id] = "member"
    assert "Ann" not in await in_class.say("/class class 1 report")


@pytest.mark.parametrize("name", ["#1", "x" * 33, "*0"])
async def test_a_bad_name_makes_no_class(teacher, db, name):
    assert "cannot be a class's name" in await teacher.say(f"/class {name}")
    assert not await db.fetch(tables.classes.select())


async def test_erasing_and_retention_leave_nothing(world, db, teacher, link, ann):
    async def kept():
        names = ("classes", "class_lists", "class_members", "study_rounds", "studied_words", "wrong_answers")
        return {name for name in names if await db.fetch(getattr(tables, name).select())}

    async def miss():
        await ann.follow(link)
        await ann.say("/study")
        await ann.say("no idea")

    await miss()
    await ann.say("/forgetme")
    await ann.press("Erase")
    assert await kept() == {"classes", "class_lists"}
    await miss()
    await retention.purge(db, world.now + 91 * DAY)
    assert await kept() == {"classes", "class_lists", "class_members", "studied_words"}
    await teacher.say("/forgetme")
    await teacher.press("Erase")
    await retention.purge(db, world.now)
    assert await kept() == set()


async def test_large_classes_are_added_up_in_turn_and_those_who_wait_share_the_work(world, ann, monkeypatch):
    monkeypatch.setattr(lexicons, "_SMALL_CLASS", 0)
    await go_through(ann, WEEK)
    [(list_id,)], runs, free = (
        await world.db.fetch(tables.pupils.select().with_only_columns(tables.pupils.c.word_list)),
        [],
        asyncio.Event(),
    )

    async def work():
        runs.append(len(runs) + 1)
        await free.wait()
        return runs[-1]

    def ask():
        return asyncio.create_task(world.services.library.tally([list_id], "top", work))

    first = ask()
    while not runs:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    monkeypatch.setattr(lexicons.progress, "is_large", lambda *_: asyncio.sleep(0, True))
    others = [ask() for _ in range(3)]
    await asyncio.sleep(0.01)
    free.set()
    assert await asyncio.gather(first, *others) == [1, 2, 2, 2]


async def test_a_teacher_brings_a_classs_list_to_its_group(world, teacher, ann):
    await own(teacher, "diary de", LATER)
    in_group, stranger = teacher.within(CLUB), world.person("Otto").within(CLUB)
    menu = await in_group.say("/lists")
    assert "week" in menu.labels and "diary" not in menu.labels
    assert "no list called" in await in_group.say("/quiz list=diary")
    assert "no list called" in await stranger.say("/quiz list=week")
    card = await in_group.press("week", on=menu)
    assert card.labels.count("👥 Together") == 2  # a hunt and a quiz are always shared
    assert "gone" in await stranger.press("Quiz", on=card)
    assert (await ann.within(CLUB).press("Hangman", on=card)).reply.game
    quiz = await in_group.say("/quiz list=week")
    [word] = [WEEK[line] for line in quiz.splitlines() if line in WEEK]
    assert "Ann" in await ann.within(CLUB).say(word, reply_to=quiz)


async def test_a_classs_report_shows_who_leans_on_hints_and_who_has_stopped(world, teacher, ann):
    await go_through(ann, WEEK, bread="Brod")
    board = await ann.say("/practice week")
    await ann.say("/hint")
    await ann.say((await ann.setup(board))["spelling"])
    report = await teacher.say("/class 7b report")
    assert "▫️ Ann" in report and "1 solved in games, 1 hint" in report
    await world.wait(8 * DAY)
    assert "💤 Ann" in await teacher.say("/class 7b report")


async def test_a_pasted_unit_keeps_its_title_and_has_one_way_to_a_class(teacher):
    paste = "Unit 4\nder Hund - dog\ndie Katze - cat"
    assert "unit-4" in await teacher.say(paste)
    loaded = await teacher.press("Make it")
    assert "2 words" in loaded and not any("🔗" in label for label in loaded.labels)
    assert (await teacher.say("/words report unit-4")).labels == ["🏫 Give to a class"]
    await teacher.press("Give to a class")
    assert "/class Class 1 rename" in await teacher.press("New class")
    assert "list-1" in await teacher.say(paste)
    assert (await teacher.send_file(b"Maus - mouse", name="Unit 4.txt")).labels == ["Yes, replace it"]
