"""I and ı are one letter, and İ and i another, in typing and in capitals."""

import pytest

from games.words.meanings import clue
from games.words.shipped import offensive, shipped


@pytest.fixture
async def ayse(world):
    person = world.person("Ayşe")
    await person.say("/settings words tr")
    return person


@pytest.mark.parametrize(
    ("typed", "word", "heading"),
    [
        ("ILIK", "ılık", "ILIK"),
        ("İLİK", "ilik", "İLİK"),
        ("tr Işık", "ışık", "IŞIK"),
        ("KİTABI", "kitap", "KİTAP"),
        ("geliyorum", "gelmek", "GELMEK"),
        ("ağzı", "ağız", "AĞIZ"),
        ("RÜZGAR", "rüzgar", "RÜZGÂR"),
    ],
)
async def test_define(ayse, typed, word, heading):
    screen = await ayse.say(f"/define {typed}")
    assert heading in screen and clue("tr", word) in screen


async def test_an_unknown_word_is_named_in_turkish_capitals(ayse):
    assert "İIİIİ" in await ayse.say("/define iıiıi")


@pytest.mark.parametrize(("typed", "secret"), [("SINIR", "sınır"), ("SİNİR tr", "sinir")])
async def test_a_challenge_keeps_its_letters(ayse, world, typed, secret):
    link = (await ayse.say(f"/challenge {typed}")).button("Copy").copy
    friend = world.person("Can")
    await friend.follow(link)
    await friend.press("Wordle")
    assert (await friend.setup())["secret"] == secret


async def test_wordle(ayse):
    await ayse.start_wordle("sınır")
    assert "🟩⬛🟩⬛🟩" in (await ayse.say("SİNİR")).replace("⬜", "⬛")
    assert "🟩🟩🟩🟩🟩" in await ayse.say("SINIR")


async def test_hangman(ayse):
    board = await ayse.start("/hangman", "ışıltı")
    assert {"I", "İ"} <= set(board.labels)
    assert "I _ I _ _ I" not in await ayse.say("İ")
    assert "I _ I _ _ I" in await ayse.say("I")


async def test_a_list_is_found_by_its_name_in_either_case(ayse):
    await ayse.say("/words load İLKIŞIK tr\nIRMAK")
    await ayse.say("/hangman list=ilkışık")
    assert (await ayse.setup())["secret"] == "ırmak"


def test_a_dot_tells_a_rude_word_from_a_harmless_one():
    harmless = {"sıkmak", "sıkıcı", "sikke", "götürmek", "boksör", "sıçramak", "amca"}
    assert all(map(shipped("tr").accepts, harmless))
    assert "sikmek" in offensive("tr") and not harmless & offensive("tr")
