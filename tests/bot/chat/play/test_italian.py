"""Italian is played without its accents, and shown with them."""

import pytest
from sqlalchemy import update

from bot.store.changes import Changes
from bot.store.tables import word_versions
from games.words.alphabet import unaccented
from games.words.meanings import clue, definition
from games.words.shipped import offensive, shipped
from tests.word_lists import load


@pytest.fixture
async def pia(world):
    person = world.person("Pia")
    await person.say("/settings words it")
    return person


@pytest.mark.parametrize("game", ["/wordle", "/hangman"])
@pytest.mark.parametrize("typed", ["citta", "città", "CITTÁ", "citta'", "citta\u0300"])
async def test_an_accent_may_be_typed_in_any_way_and_is_revealed(pia, game, typed):
    await pia.start(game, "citta")
    screen = await pia.say(typed)
    assert "🎉" in screen and "CITTÀ" in screen


async def test_a_challenge_shows_its_accent(world, pia):
    link = (await pia.say("/challenge caffe")).button("Copy").copy
    friend = world.person("Ugo")
    if not (await friend.follow(link)).reply.game:
        await friend.press("Wordle")
    assert "CAFFÈ" in await friend.say("/giveup")


@pytest.mark.parametrize("command", ["/wordle list=parole", "/hangman list=parole"])
async def test_a_loaded_list_is_played_and_shown_likewise(pia, command):
    await load(pia, "parole it", ["la virtù - virtue"])
    await pia.say(command)
    assert "VIRTÙ" in await pia.say("virtu")


async def test_a_quiz_needs_no_accents(pia):
    entries = {"virtue": "virtù", "city": "città", "coffee": "caffè"}
    await load(pia, "parole it", [f"{word} - {meaning}" for meaning, word in entries.items()])
    question = await pia.say("/quiz list=parole")
    [word] = [word for meaning, word in entries.items() if meaning in question]
    screen = await pia.say(unaccented(word))
    assert "✅" in screen and word.upper() in screen


async def test_a_list_from_before_the_dictionary_takes_any_letters(pia, db):
    await load(pia, "parole it", ["virtù", "gatto"])
    await db.commit(Changes(steps=[update(word_versions).values(has_dictionary=None)]))
    await pia.say("/wordle list=parole")
    assert (await pia.say("abcde")).reply.game


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("uomini", "uomo"),
        ("tracce", "traccia"),
        ("avevamo", "avere"),
        ("farlo", "fare"),
        ("bellissima", "bello"),
    ],
)
def test_a_form_leads_to_its_base(form, base):
    assert definition("it", form)[:2] == (base, clue("it", base))


def test_forms_and_rude_words_are_only_guesses():
    words = shipped("it")
    assert all(words.accepts(word) and word not in words.answers(5) for word in ("della", "cuori", "merda"))
    assert {"stronzate", "froci", "terroni"} <= offensive("it")
    assert not {"tromba", "finocchio", "cuculo", "cazzuola", "piscina", "gnocchi"} & offensive("it")
