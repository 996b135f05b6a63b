"""/study as a learner meets it, and /practice's marking."""

import pytest

from bot.store.upkeep.retention import DAY
from tests.games.sudoku.samples import PUZZLE_LINE
from tests.word_lists import CLUB, load, made_up

WEEK = {"bread": "das Brot", "potato": "die Kartoffel", "lake": "der See", "sea": "die See"}


async def own(person, name, words):
    return await load(person, name, ["word\tclue", *(f"{word}\t{clue}" for clue, word in words.items())])


def meaning(screen):
    return screen.splitlines()[-1]


async def go_through(person, words, command="/study", **instead):
    """Answer a round rightly, but for the first answers in `instead`. Gives its meanings and its end."""
    screen, asked = await person.say(command), []
    while "🤷 I don't know" in screen.labels:
        asked.append(meaning(screen))
        screen = await person.say(instead.pop(asked[-1], words[asked[-1]]))
    return asked, screen


@pytest.fixture
async def ann(chat):
    await own(chat, "week de", WEEK)
    return chat


async def test_a_near_miss_is_shown_asked_again_and_not_yet_known(world, chat):
    await own(chat, "one de", {"potato": "die Kartoffel"})
    assert meaning(await chat.say("/study")) == "potato"
    world.services.__post_init__()  # a restart
    screen = await chat.say("Kartofel")
    assert len(screen.replies) == 1 and "Kartofel → <b>die Kartof<u>f</u>el</b>" in screen.reply.text
    assert meaning(screen) == "potato"
    end = await chat.say("kartoffel")
    assert "In full: die Kartoffel" in end and "0 of 1" in end and "0 known, 1 being learnt" in end
    assert "Next review: tomorrow" in await chat.say("/study")
    assert "points" not in end and "Ann" not in await chat.say("/top")


async def test_what_is_due_comes_before_new_words_across_lists_and_shows_in_today(world, ann):
    asked, end = await go_through(ann, WEEK, lake="die See")
    assert asked.count("lake") == 2 and "3 known, 1 being learnt" in end
    assert "due" not in await ann.say("/today")
    later = {"dog": "der Hund", "cat": "die Katze"}
    await own(ann, "later de", later)
    assert await world.wait(DAY - 3600) == []
    assert "1 word is due" in await ann.say("/today")
    asked, end = await go_through(ann, WEEK | later)
    assert asked[0] == "lake" and sorted(asked[1:]) == ["cat", "dog"] and "6 known" in end
    await world.wait(30 * DAY)
    assert sorted((await go_through(ann, WEEK, "/study week"))[0]) == sorted(WEEK)


async def test_a_reminder_tells_what_is_due_and_goes_on_for_someone_who_only_studies(world, ann):
    await ann.say("/settings remind 18:00")
    await go_through(ann, WEEK, bread="Brod")
    assert await world.wait(7 * 3600) == []
    for _ in range(9):
        [(_, reminder)] = await world.wait(DAY)
        assert "due for study" in reminder and reminder.labels[0] == "✍️ Study" and "last" not in reminder
        await go_through(ann, WEEK, bread="Brod")


async def test_a_long_list_comes_in_rounds_of_ten(chat):
    words = {f"thing {index}": word for index, word in enumerate(made_up(25))}
    await own(chat, "long en", words)
    rounds = [(await go_through(chat, words))[0] for _ in range(3)]
    assert list(map(len, rounds)) == [10, 10, 5] and {each for asked in rounds for each in asked} == set(
        words
    )


async def test_i_dont_know_shows_the_word_and_a_double_tap_counts_once(ann):
    question = await ann.say("/study")
    assert WEEK[meaning(question)] in await ann.press("I don't know")
    assert "question is over" in await ann.press("I don't know", on=question)
    assert "0 known, 1 being learnt, 3 not begun" in await ann.press("Stop")


@pytest.mark.parametrize("first", ["anfangen", "beginnen"])
async def test_either_of_two_words_with_one_meaning_is_right(chat, first):
    await load(chat, "verbs de", ["anfangen\tto begin", "beginnen\tto begin"])
    await chat.say("/study")
    screen = await chat.say(first)
    assert screen.startswith("✅") and f"different word, not {first}" in screen
    assert "2 known" in await chat.say("beginnen" if first == "anfangen" else "anfangen")


@pytest.mark.parametrize(
    ("asked", "other", "right"),
    [
        ("to be (temporary)", "to be (permanent)", False),
        ("teacher (female)", "teacher", False),
        ("you [formal, plural]", "you [informal, plural]", False),
        ("to work", "work", False),
        ("the cook", "to cook", False),
        ("thanks", "No, thanks.", False),
        ("car", "car (in Mexico)", True),
        ("to begin (sth.)", "(to) start, begin", True),
        ("Hello!", "hi, hello", True),
    ],
)
async def test_another_word_is_right_only_if_it_fits_the_whole_meaning(chat, asked, other, right):
    await own(chat, "one es", {asked: "estar"})
    await own(chat, "two es", {other: "ser"})
    await chat.say("/study one")
    assert (await chat.say("ser")).startswith("✅" if right else "❌")


async def test_an_article_that_makes_another_entry_is_wrong(chat):
    words = {"to eat": "essen", "food": "das Essen", "bread": "Brot"}
    await own(chat, "meal de", words)
    _, end = await go_through(chat, words, **{"to eat": "Das Essen", "food": "Essen", "bread": "das Brot"})
    assert "2 of 3 right at the first try.\n• essen — to eat" in end


async def test_giving_one_synonym_again_and_again_teaches_the_other(chat):
    await load(chat, "hair es", ["el pelo\thair", "el cabello\thair"])
    await chat.say("/study")
    await chat.say("el pelo")
    assert "It's el cabello" in await chat.say("pelo")
    assert "1 known, 1 being learnt, 0 not begun" in await chat.say("el cabello")


async def test_a_pupil_is_told_once_for_a_list_what_the_teacher_sees(teacher, chat):
    await own(teacher, "week de", WEEK)
    await chat.follow((await teacher.say("/words link week")).button("Copy").copy)
    assert "Your teacher sees" in await chat.say("/study week")
    await chat.press("I don't know")
    await chat.press("Stop")
    assert "Your teacher sees" not in await chat.press("Next round")


async def test_a_word_with_that_meaning_in_another_list_is_right_too(chat):
    await own(chat, "one es", {"car": "el coche"})
    await own(chat, "two es", {"a car": "el carro"})
    await chat.say("/study one")
    assert (await chat.say("carro")).startswith("✅")


async def test_a_word_that_two_lists_share_is_not_asked_for_as_another_word(chat):
    for name in ("one", "two"):
        await own(chat, f"{name} es", {"car": "el coche"})
    await chat.say("/study")
    assert "different" not in await chat.say("el coche") and "2 known" in await chat.say("el coche")


async def test_a_list_without_clues_is_asked_by_the_shipped_ones(chat):
    await load(chat, "bare de", ["Haus", "Xqzvw"])
    screen = await chat.say("/study bare")
    assert "1 word has no meaning" in screen and "haus" not in meaning(screen).lower()
    assert "1 known" in await chat.say("Haus")
    await load(chat, "none fi", ["talo"])
    assert "no words with a meaning" in await chat.say("/study none")


async def test_typed_text_goes_to_whichever_was_touched_last_or_is_replied_to(ann):
    board = await ann.start_wordle("crane")
    question = await ann.say("/study")
    assert "no hints" in await ann.say("/hint")
    question = await ann.say("slate")
    assert question.startswith("❌")
    assert "Wordle" in await ann.say("slate", reply_to=board) and "Wordle" in await ann.say("crate")
    question = await ann.say(WEEK[meaning(question)], reply_to=question)
    assert question.startswith("✅")
    await ann.say("crane", reply_to=board)
    assert "still waiting" in await ann.say("that was fun")
    assert "at most 256" in await ann.say("word " * 60)
    assert "Sudoku" in await ann.say(PUZZLE_LINE)
    assert meaning(await ann.say("/study")) == meaning(question)


async def test_words_keep_their_history_through_a_replacement_and_a_round_follows_its_list(ann):
    await go_through(ann, WEEK)
    await own(ann, "week de", {"a loaf": "das Brot, -e", "dog": "der Hund", "cat": "die Katze"})
    asked = meaning(await ann.say("/study"))
    await ann.say(f"/words drop week {'Katze' if asked == 'dog' else 'Hund'}")
    assert "2 known, 0 being learnt, 0 not begun" in await ann.say("Hund" if asked == "dog" else "Katze")


async def test_a_group_is_sent_to_the_private_chat(world, in_class):
    await own(in_class, "week de", WEEK)
    url = (await in_class.say("/study week")).button("Study").url
    bob = world.person("Bob")
    assert "gone" in await bob.follow(url)
    bob.within(CLUB)
    assert "Your teacher sees" in await bob.follow(url)


@pytest.mark.parametrize(
    ("language", "entry", "typed", "at_once"),
    [
        ("fr", "la voiture / l'automobile", ["automobile"], 1),
        ("es", "alto/a", ["alta"], 1),
        ("de", "die Brücke", ["Bruecke"], 1),
        ("de", "das Brot", ["x", "Brot"], 1),
        ("de", "das Brot", ["der Brot"], 0),
        ("de", "das Brot", ["Brod", "Brot"], 0),
        ("de", "das Brot", ["/hint", "Brot"], 0),
        ("de", "die Kartoffel", ["Kartofel", "Kartoffel"], 0),
        ("de", "die Kartoffel", ["die Kartofel", "Kartoffel"], 0),
    ],
)
async def test_practice_is_marked_honestly(in_class, pupil, language, entry, typed, at_once):
    await own(in_class, f"one {language}", {"thing": entry})
    board = await pupil.say("/practice one")
    for text in typed:
        board = await pupil.say(text, reply_to=board)
    assert "1 of 1" in board and ("each at the first try" in board) == at_once
    report = await in_class.say("/words report one")
    assert f"1 of 1 word, {at_once} at the first try" in report
    assert ("No word was missed" in report) == at_once


async def test_a_daily_does_not_silence_the_reminder_of_words_until_they_are_put_aside(world, ann):
    assert "words to study" in await ann.say("/settings remind")
    await ann.say("/settings remind 18:00")
    await go_through(ann, WEEK, bread="Brod")
    days = []
    for _ in range(16):
        await ann.play_daily()
        days.append([screen for _, screen in await world.wait(DAY)])
    assert list(map(len, days)) == [0, *[1] * 13, 0, 0]
    assert days[1][0] == "✍️ 1 word is due for study." and days[1][0].labels[0] == "✍️ Study"


@pytest.mark.parametrize("command", ["/quiz unit-3", "/quiz Unit 3", "/hangman easy unit 3"])
async def test_a_game_takes_a_lists_name_alone(chat, command):
    await own(chat, "unit-3 de", WEEK)
    assert "can't use “unit-4”" in await chat.say("/quiz unit-4")
    assert "can't use" in await chat.say(f"{command} nonsense")
    board = await chat.say(command)
    assert board.reply.game and "unit-3" in board
