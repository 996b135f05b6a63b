"""Every apostrophe is the same sign, in every game."""

import pytest
from sqlalchemy import update

from bot.store.changes import Changes
from bot.store.tables import word_versions
from games.words.meanings import clue
from games.words.shipped import ALPHABETS, offensive, shipped
from tests.word_lists import CLUB, load

APOSTROPHES = "'’ʼ`‘´"


@pytest.fixture
async def olia(world):
    person = world.person("Оля")
    await person.say("/settings words uk")
    return person


def test_rarer_apostrophes_are_the_same_letter():
    assert {ALPHABETS["uk"].clean(f"Сім{sign}я") for sign in "‛ʻʽʹ′＇"} == {"сімʼя"}


@pytest.mark.parametrize("sign", APOSTROPHES)
async def test_shipped_words_take_any_apostrophe(world, olia, sign):
    typed = f"сім{sign}я"
    for game in ("/wordle", "/hangman"):
        await olia.start(game, "сімʼя")
        assert "🎉" in await olia.say(typed)
    assert clue("uk", "сімʼя") in await olia.say(f"/define сім{sign}ї")
    link = (await olia.say(f"/challenge {typed}")).button("Copy").copy
    friend = world.person("Іван")
    if not (await friend.follow(link)).reply.game:
        await friend.press("Wordle")
    assert "🎉" in await friend.say("сім’я")


@pytest.mark.parametrize("sign", APOSTROPHES)
async def test_a_loaded_list_takes_any_apostrophe(olia, sign):
    await load(olia, "рідня uk", [f"сім{sign}я - family"])
    for command in ("/wordle list=рідня", "/hangman list=рідня"):
        await olia.say(command)
        assert "🎉" in await olia.say("сім’я")
    await olia.say("/study рідня")
    assert "✅" in await olia.say("сім’я")


async def test_a_quiz_takes_any_apostrophe(olia):
    entries = [
        "м'яч - ball",
        "сім’я - family",
        "пʼять - five",
        "з'їзд - congress",
        "пір´я - down",
        "об`єм - volume",
    ]
    await load(olia, "слова uk", entries)
    await olia.say("/quiz list=слова")
    for question, sign in zip((await olia.setup())["questions"], APOSTROPHES, strict=True):
        board = await olia.say(question["word"].replace("ʼ", sign))
    assert board.count("✅") == len(entries)


@pytest.mark.parametrize("sign", "'`")
async def test_plain_talk_with_any_apostrophe_wins_a_shared_game(olia, sign):
    in_club = olia.within(CLUB)
    await in_club.start("/wordle uk together", "сімʼя")
    assert "СІМʼЯ" in await in_club.say(f"сім{sign}я")


async def test_a_refusal_names_the_alphabet_by_its_letters(olia):
    await olia.start_wordle("сімʼя")
    assert "А–Я" in await olia.say("мыло")


@pytest.mark.parametrize(("stored_now", "takes_any_letters"), [(True, False), (False, True)])
async def test_a_list_from_before_the_dictionary_keeps_its_rules(olia, db, stored_now, takes_any_letters):
    await load(olia, "рідня uk", ["сім'я", "онука"])
    if not stored_now:
        await db.commit(Changes(steps=[update(word_versions).values(has_dictionary=None)]))
    await olia.say("/wordle list=рідня")
    assert bool((await olia.say("абвгд")).reply.game) == takes_any_letters
    assert (await olia.say("книги")).reply.game


def test_forms_names_and_rude_words_are_only_guesses():
    words = shipped("uk")
    assert all(word in words.answers(5) for word in ("мʼясо", "ґрунт", "їхати"))
    assert all(words.accepts(word) and word not in words.answers(5) for word in ("синів", "оскар", "курва"))
    assert {"курвою", "жидів", "хохли"} <= offensive("uk")
    assert not {"гімн", "дупло", "лохина", "простити"} & offensive("uk")
