import pytest
from sqlalchemy import update

from bot.chat.handlers.dictionary import DAILY_LIMIT
from bot.chat.play.session import encode_setup
from bot.store.changes import Changes
from bot.store.lists import wordlists
from bot.store.results import EVERYONE
from bot.store.tables import dailies
from games.wordle.game import Setup
from games.words.meanings import clue, meanings
from games.words.shipped import shipped
from tests.conversation import OPERATOR


@pytest.fixture
def operator(world):
    return world.person("Op", id=OPERATOR)


async def test_the_clue_is_a_hint_then_ends_the_game_and_leads_to_more(chat):
    await chat.start_wordle("crane")
    await chat.press("Hint −33%")
    board = await chat.press("Hint −33%")
    assert "C _ _ _ _" in board and f"Clue: {clue('en', 'crane')}" in board
    assert "crane" not in board.lower()
    assert f"📖 {clue('en', 'crane')}" in await chat.say("crane")
    senses = await chat.press("Meanings")
    assert senses.reply.edit is None
    assert f"1. {clue('en', 'crane')}\n2. {meanings('en', 'crane')[0]}" in senses


async def test_an_open_game_keeps_the_hint_that_it_was_given(chat, monkeypatch):
    await chat.start_wordle("sleep")
    with monkeypatch.context() as patch:
        patch.setattr("games.wordle.game.masked", lambda *_: "be …")
        await chat.say("/hint")
        await chat.say("/hint")
    board = await chat.say("crane")
    assert "be …" in board and clue("en", "sleep") not in board


async def test_a_daily_ends_well_after_its_word_has_left_the_answers(world, chat):
    assert not clue("es", "pinto") and "pinto" not in shipped("es").answers(5)
    setup = encode_setup("wordle", Setup("pinto", shipped("es").alphabet))
    await chat.say("/daily es")
    changes = Changes()
    changes.run(update(dailies).values(setup=setup, secret="pinto"))
    await world.db.commit(changes)
    player = world.person("Bob")
    await player.say("/daily es")
    assert "P _ _ _ _" in await player.say("/hint")
    await player.say("/hint")
    assert "Yes, PINTO" in await player.say("pinto")


async def test_define_tells_apart_words_that_are_played_alike(chat):
    side = await chat.say("/define fr côté")
    assert "CÔTÉ · Français" in side and "gauche" in side
    assert "CÔTE · Français" in await chat.press("côte")
    assert await chat.say("/define de Häuser") == await chat.say("/define de Haus")
    assert clue("es", "gato") in await chat.say("/define es gatitos")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("«Crane».", "CRANE · English"),
        ("Осень", "ОСЕНЬ · Русский"),
        ("ru осень", "ОСЕНЬ · Русский"),
        ("en осень", "ОСЕНЬ is not in my dictionaries"),
        ("zzqzz", "ZZQZZ is not in my dictionaries"),
        ("<b>" + "a" * 4000, "is not in my dictionaries"),
        ("", "Which word?"),
        ("what is this", "Which word?"),
    ],
    ids=lambda value: value[:10],
)
async def test_define_finds_the_language_or_says_what_is_wrong(chat, typed, expected):
    assert expected in await chat.say(f"/define {typed}")


async def test_an_inflected_russian_noun_is_refused_with_its_reason(chat):
    await chat.start_wordle("осень", "ru")
    assert "КНИГИ is a form of КНИГА" in await chat.say("книги")
    assert "6 guesses" in await chat.say("/board")


async def test_a_reported_guess_is_counted_accepted_and_refused_again(world, chat, operator):
    for player in (chat, world.person("Bob")):
        await player.start_wordle("terse")
        await player.say("zorpy")
        assert "add ZORPY" in (await player.press("Report")).toast
    assert "already reported" in await chat.press("Report")
    assert "ZORPY (en): refused guess, 2 reports" in await operator.say("/admin reports")
    screen = await operator.press("Accept ZORPY")
    assert "now accepted" in screen and "No reported words" in screen and screen.reply.edit
    assert "⬛⬛🟩⬛⬛ ZORPY" in await chat.say("zorpy")
    assert "2 reports" in await operator.press("Undo")
    assert "not in my dictionary" in await player.say("zorpy")


async def test_a_reported_answer_is_blocked_or_dismissed(world, chat, operator, db):
    for answer in ("crane", "terse"):
        await chat.win(answer)
        assert "poor answer" in await chat.press("Report")
    await operator.say("/admin")
    await operator.press("Reported words")
    assert "TERSE (en): answer, 1 report" in await operator.press("Block CRANE")
    assert "No reported words" in await operator.press("Dismiss")
    assert await wordlists.blocked(db, EVERYONE, "en") == {"crane"}


async def test_reports_have_a_limit_for_each_player_and_day(world, chat, operator):
    words = [f"zorp{letter}" for letter in "abcdefghijk"]
    answers = [await chat.say(f"/report {word}") for word in words]
    assert sum("Thank you" in answer for answer in answers) == DAILY_LIMIT
    await operator.say("/reports dismiss en zorpa")
    assert "10 words a day" in await chat.say("/report zorpk")
    assert "Thank you" in await world.person("Bob").say("/report zorpk")
    world.now += 24 * 3600
    assert "Thank you" in await chat.say("/report zorpk")


async def test_only_the_operator_decides_and_only_in_private(chat, operator):
    await chat.start_wordle("terse")
    assert "whoever runs" in await chat.press(data="/reports accept en zorpy")
    assert "in private" in await operator.within(-5).say("/reports")
    assert "can't use “accept”" in await operator.say("/reports accept")
    assert "never an answer" in await operator.say("/reports block en zorpy")
    assert "already accepted" in await chat.say("/report books")
    assert "not in my dictionary" in await chat.say("zorpy")
