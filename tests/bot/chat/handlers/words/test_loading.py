import json
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from bot.chat.events import Attachment, Quoted
from bot.chat.handlers.words import jobs
from bot.chat.serving import handle
from bot.chat.workers import TooSlow
from bot.store import inbox, tables
from bot.store.changes import Changes
from bot.store.errors import Conflict
from bot.store.lists import drafts, publishing, quotas, wordlists
from bot.store.upkeep import retention
from bot.telegram.pipeline import _JOB
from tests.word_lists import ANIMALS, CLUB, deal, load, made_up, stored


async def pending(person, text):
    """The effects of a command's job, not yet committed."""
    event = replace(person.base, kind="command", command="words", text=text)
    [job] = (await handle(person.world.services, event)).jobs
    return await handle(person.world.services, job)


async def clue(db, version, letters):
    return (await wordlists.word(db, version, letters))[0].clue


async def versions(db):
    return (await db.fetch(select(func.count()).select_from(tables.word_versions)))[0][0]


async def test_every_sample_file_loads_or_is_refused(operator, cases, db):
    folder = cases / "wordlists"
    for number, (file, case) in enumerate(json.loads((folder / "expected.json").read_bytes()).items()):
        await operator.send_file((folder / file).read_bytes(), f"/words load n{number} {case['language']}")
        assert await stored(db, f"n{number}") == (case["words"] and sorted(case["words"])), file


async def test_words_come_in_a_file_in_a_reply_or_under_the_command(operator, db):
    report = await operator.send_file(ANIMALS + b"r2d2\nox\n", "/words LOAD Zoo")
    assert "Loaded zoo" in report and "line 4: r2d2 — digits" in report and "1 word: ox" in report
    assert "Hangman" in " ".join((await operator.press("Play")).labels)
    await operator.say("/words load reply", reply_to=Quoted(1, False, file=operator.attach(ANIMALS)))
    await load(operator, "typed", ["Otter, camel, badger"])
    assert await stored(db, "reply") == await stored(db, "typed") == ["badger", "camel", "otter"]
    assert "left out the lines" in await operator.send_file(ANIMALS, "/words load both\nthis week")


async def test_a_wrong_command_names_the_cause_and_stores_nothing(operator, db):
    for command, answer in [
        ("load", "caption"),
        ("load zoo", "caption"),
        ("load en\notter", "meaning of its own"),
        ("load #1\notter", "cannot be a list's name"),
        ("load <b>\notter", "“<b>” cannot be"),
        (f"load {'a' * 33}\notter", "up to 32"),
        ("load zoo en otter\notter", "can't use “otter”"),
        ("load zoo colour=red\notter", "can't use “colour=red”"),
        ("load zoo\n123", "no words to load"),
        ("load zoo otter", "words under the command"),
        ("remove zoo otter", "/words block zoo otter"),
        ("remove zoo\notter\ncamel", "/words block zoo otter camel"),
        ("export", "/words export NAME"),
        ("export zoo", "no list “zoo”"),
        ("export #ffffffffffffffffff", "gone"),
        ("remove ru", "comes with the bot"),
        ("add zoo", "Name the list and the words"),
        ("add zoo otter", "no list “zoo”"),
        ("block ,", "Name the words"),
        ("block λύκος", "no language that comes with the bot"),
        ("use 1", "No question"),
        ("list for=" + "9" * 5000, "can't use"),
        ("dance", "Managing word lists"),
    ]:
        assert answer in await operator.say(f"/words {command}")
        assert await versions(db) == 0


async def test_an_ambiguous_column_is_chosen_by_button_once(operator, cases, db):
    content = (cases / "wordlists/two-word-columns.csv").read_bytes()
    question = await operator.send_file(content, "/words load two")
    assert await stored(db, "two") is None
    assert "Column: second" in await operator.press("second: amber, black, brown")
    assert "has been used" in await operator.press("first", on=question)
    assert (await stored(db, "two"))[0] == "amber"


async def test_a_choice_can_be_typed_or_given_with_the_command(operator, cases):
    norwegian = (cases / "wordlists/norwegian-latin1.txt").read_bytes()
    await operator.send_file(norwegian, "/words load dyr")
    assert "don't know the language" in await operator.say("/words use klingonese")
    assert "Norwegian" in await operator.say("/words use nb")
    assert "No question" in await operator.say("/words use nb")
    table = b"old words,new words\nbadger,amber\ncamel,black\n"
    assert "amber, black" in await operator.send_file(
        table, "/words load t column=“new words” encoding=utf-8"
    )


async def test_a_question_can_be_cancelled_and_expires(world, operator, db):
    table = b"first,second\nbadger,amber\ncamel,black\n"
    question = await operator.send_file(table, "/words load two")
    stem = question.buttons[0].data.removesuffix(" 0")
    for forged in (f"{stem} 9", f"{stem} -1", stem, "/words pick", "/words load x\nab", "/words block crane"):
        assert "has been used" in await operator.press(data=forged)
    assert "Cancelled" in await operator.press("Cancel")
    assert "has been used" in await operator.press("first", on=question)
    await operator.send_file(table, "/words load two")
    world.now += drafts.LIFE + 1
    assert "has been used" in await operator.press("first")
    assert await stored(db, "two") is None


async def test_a_file_over_the_limit_is_refused_without_a_download(world, operator):
    file = Attachment("huge", "huge.txt", 20 * 2**20 + 1)
    assert "20 MB" in await operator.say("/words load zoo", file=file)
    assert world.platform.downloads == 0


async def test_a_refusal_a_failed_download_or_a_deadline_leaves_the_old_list(world, operator, db):
    await operator.send_file(ANIMALS, "/words load zoo")
    assert "Nothing changed" in await operator.send_file(b"", "/words load zoo")
    assert "couldn't download" in await operator.say("/words load zoo", file=Attachment("lost", "a.txt", 5))

    async def too_slow(*_):
        raise TooSlow

    world.services.workers.run = too_slow
    assert "took too long" in await load(operator, "zoo", ["tiger"])
    assert await stored(db, "zoo") == ["badger", "camel", "otter"]


async def test_a_crash_between_chunks_leaves_the_old_list_and_the_rest_is_purged(
    world, operator, db, monkeypatch
):
    await operator.send_file(ANIMALS, "/words load zoo")
    for name, value in (("_CHUNK_LETTERS", 100), ("_COMMIT_LETTERS", 200), ("_PAUSE", 0)):
        monkeypatch.setattr(publishing, name, value)
    commit, commits = db.commit, []

    def crashing(changes):
        commits.append(changes)
        if len(commits) == 3:
            raise MemoryError
        return commit(changes)

    monkeypatch.setattr(db, "commit", crashing)
    with pytest.raises(MemoryError):
        await pending(operator, "\n".join(["load zoo", *made_up(100)]))
    assert await stored(db, "zoo") == ["badger", "camel", "otter"] and await versions(db) == 2
    await retention.purge(db, world.now + retention.UNUSED_VERSION_SECONDS + 1)
    assert await versions(db) == 1
    await load(operator, "zoo", made_up(100))
    assert await stored(db, "zoo") == made_up(100)


async def test_adding_keeps_the_clues_and_the_id_and_may_widen_the_alphabet(operator, db):
    await operator.send_file("word,clue\nkočka,cat\novce,sheep\n".encode(), "/words load zoo cs")
    before = await wordlists.named(db, 0, "zoo")
    assert "Added to zoo: lední medvěd" in await operator.say("/words add zoo lední medvěd = polar bear")
    answer = await operator.say("/words add zoo Müsli, ovce, r2d2, кот\nvydra = swims, dives\nkočka = purrs")
    assert "Added to zoo: müsli, vydra" in answer and "Already in zoo: ovce" in answer
    assert "r2d2, кот" in answer and "New clue in zoo: kočka" in answer
    after = await wordlists.named(db, 0, "zoo")
    assert (after.id, after.word_count) == (before.id, 5)
    clues = [await clue(db, after.version, word) for word in ("kočka", "ovce", "vydra", "musli")]
    assert clues == ["purrs", "sheep", "swims, dives", ""]
    assert await clue(db, before.version, "kočka") == "cat"
    await load(operator, "tr tr", ["kedi"])
    await operator.say("/words add tr web")
    assert (
        "w" in (await wordlists.contents(db, (await wordlists.named(db, 0, "tr")).version)).alphabet.letters
    )


@pytest.mark.parametrize("rival", ["add zoo whale", "load zoo\nwhale", "remove zoo"])
async def test_an_addition_does_not_undo_a_change_made_meanwhile(operator, db, rival):
    await operator.send_file(ANIMALS, "/words load zoo")
    slow = await pending(operator, "add zoo tiger")
    await operator.say(f"/words {rival}")
    expected = await stored(db, "zoo")
    with pytest.raises(Conflict):
        await db.commit(slow.changes)
    assert await stored(db, "zoo") == expected


async def test_an_export_loads_as_the_same_list(operator, db):
    table = 'word;translation\nzebra;"=1+1"\nOtter;"swims, ""dives"""\nbadger;\ncamel;-ель\n'
    await operator.send_file(table.encode(), "/words load zoo")
    text, sheet = (reply.document for reply in (await operator.say("/words export zoo")).replies)
    assert tuple(text) == ("zoo.txt", "badger\ncamel\notter\nzebra\n")
    assert "zebra,'=1+1" in sheet[1]
    await operator.send_file(sheet[1].encode(), "/words load copy")
    lists = await wordlists.every(db)
    first, second = [await wordlists.contents(db, each.version, with_clues=True) for each in lists]
    assert first == second and first.clue("otter") == 'swims, "dives"'


async def test_a_groups_lists_are_limited_in_number_and_size(world, in_class, monkeypatch):
    monkeypatch.setattr(quotas, "GROUP_LISTS", 2)
    monkeypatch.setattr(quotas, "GROUP_BYTES", 600)
    await load(in_class, "one", made_up(60))
    assert "would pass that" in await load(in_class, "two", made_up(41))
    assert "Loaded" in await load(in_class, "two", made_up(40))
    assert "would pass that" in await in_class.say("/words add two otter")
    assert "at most 2 lists" in await in_class.send_file(ANIMALS, "/words load three")
    assert world.platform.downloads == 0
    assert "Replaced" in await load(in_class, "one", made_up(60))


async def test_two_loads_cannot_both_take_the_last_room(in_class, db, monkeypatch):
    monkeypatch.setattr(quotas, "GROUP_BYTES", 600)
    first, second = [await pending(in_class, "\n".join([f"load {name}", *made_up(60)])) for name in "ab"]
    await db.commit(first.changes)
    with pytest.raises(Conflict):
        await db.commit(second.changes)
    assert [each.name for each in await wordlists.of_chats(db, [CLUB])] == ["a"]


async def test_the_servers_quota_binds_groups_and_not_the_operator(teacher, in_class, operator, monkeypatch):
    monkeypatch.setattr(quotas, "SERVER_BYTES", 2000)
    await load(in_class, "one", made_up(50))
    assert "tell its operator" in await load(teacher.within(-200, role="admin"), "two", made_up(50))
    assert "Loaded" in await load(operator, "big", made_up(400))


async def test_replacing_over_and_over_cannot_fill_the_disk(world, in_class, pupil, db, monkeypatch):
    monkeypatch.setattr(quotas, "GROUP_STORED_BYTES", 4500)
    await load(in_class, "zoo", ["otter"])
    assert await deal(pupil, "/hangman list=zoo") == "otter"
    for word in ("camel", "tiger", "zebra"):
        assert "Replaced" in await load(in_class, "zoo", [word])
    assert "older versions" in await load(in_class, "zoo", ["whale"])
    world.now += retention.UNUSED_VERSION_SECONDS + 1
    assert "Replaced" in await load(in_class, "zoo", ["whale"])
    assert await versions(db) == 4  # the pupil's, the last two to be replaced, and the new one
    assert "OTTER" in await pupil.say("/guess otter")


async def fill_the_queue(db, person, command, text=""):
    changes, job = Changes(), replace(person.base, kind="job", command=command, text=text)
    for _ in range(jobs.MAX_IN_CHAT):
        inbox.add_job(changes, job.chat, _JOB.dump_json(job).decode(), 0)
    await db.commit(changes)


async def test_cards_that_wait_to_be_redrawn_hold_up_no_list(in_class, db):
    await fill_the_queue(db, in_class, "daily", '"command":"words"')
    assert "Loaded" in await load(in_class, "zoo", ["otter"])


async def test_waiting_jobs_are_limited(operator, in_class, db, monkeypatch):
    await fill_the_queue(db, operator, jobs.NAME)
    assert "waiting already" in await load(operator, "zoo", ["otter"])
    assert "Loaded" in await load(in_class, "zoo", ["otter"])
    monkeypatch.setattr(jobs, "MAX_ON_SERVER", jobs.MAX_IN_CHAT)
    assert "Too many lists" in await load(in_class, "zoo", ["otter"])


async def test_a_wrong_language_is_refused_before_the_group_is_asked_for(teacher, in_class):
    for options, answer in [
        ("my animals qq", "don't know the language"),
        ("zoo language=qq", "don't know the language"),
        ("zoo encoding=qq", "don't know the encoding"),
    ]:
        refusal = await teacher.send_file(ANIMALS, f"/words load {options}")
        assert answer in refusal and not refusal.buttons


async def test_a_reply_to_pasted_words_says_where_to_put_them(operator):
    assert "under the command" in await operator.say("/words load zoo", reply_to=Quoted(1, False))


@pytest.mark.parametrize("content", [ANIMALS, b"Animals\n---------\notter\n.........\n"])
async def test_a_file_with_no_caption_and_no_grid_gets_one_key(chat, content):
    assert (await chat.send_file(content)).labels == ["📚 Make it a word list"]
    assert (await chat.send_file(b"1" + b"." * 79)).startswith("I count 80 cells")


async def test_a_guessed_language_is_named_with_the_way_to_change_it(operator):
    assert "in English" in await load(operator, "zoo", ["chien"])
    await operator.press("Language")
    assert "in French" in await operator.press("French")


async def test_the_column_in_the_lists_language_is_offered(operator, db):
    question = await operator.send_file("Слово,Перевод\nкошка,cat\nпёс,dog".encode(), "/words load zoo en")
    assert "“Слово” does not seem to be English" in question
    assert "Clues: 2, from column Слово" in await operator.press("Перевод: cat, dog")
    assert await stored(db, "zoo") == ["cat", "dog"]


async def test_a_word_is_added_with_a_clue_after_a_dash(operator, db):
    await load(operator, "zoo", ["otter"])
    assert await operator.say("/words add zoo zebra - striped horse") == "Added to zoo: zebra"
    assert await operator.say("/words add zoo mole=digs") == "Added to zoo: mole"
    assert await clue(db, (await wordlists.named(db, 0, "zoo")).version, "mole") == "digs"
