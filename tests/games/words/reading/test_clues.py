import json
from pathlib import Path

import pytest

from games.words.contents import words_in
from tests.games.words.reading.helpers import archive, choices, load, refused, workbook

FOLDER = Path(__file__).parents[3] / "cases" / "clue-columns"
CASES = json.loads((FOLDER / "expected.json").read_bytes())


def entries(source, **options):
    pages = load(source, for_play=True, **options).pages.values()
    return {word.spelling: word.clue for page in pages for word in words_in(page)}


@pytest.mark.parametrize("name", CASES)
def test_cases(name):
    case = CASES[name]
    options = {flag[2:]: value for flag, value in zip(case["args"][::2], case["args"][1::2], strict=True)}
    file = load((FOLDER / name).read_bytes(), for_play=True, **options)
    listed = {word for shelf in file.shelves.values() for word in shelf}
    assert set(map(file.alphabet.fold, case["words"])) <= listed
    assert listed.isdisjoint(map(file.alphabet.fold, case["absent"]))
    words = [word for page in file.pages.values() for word in words_in(page)]
    for headword, clue in case.get("clues", {}).items():
        assert any(word.headword == headword and clue in word.clue for word in words)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "es",
            "playa\tbeach; shore;río\triver;isla\tisle;",
            {"playa": "beach; shore", "río": "river", "isla": "isle"},
        ),
        (
            "en",
            "mast\tholds a sail\ntall\n\ndeck\tthe floor of a ship\n",
            {"mast": "holds a sail; tall", "deck": "the floor of a ship"},
        ),
        (
            "en",
            "{{c1::Bees}} make {{c2::honey::food}}.\nLight the {{c1::candle}}, please.",
            {"bees": "___ make honey.", "honey": "Bees make ___ (food).", "candle": "Light the ___, please."},
        ),
        (
            "es",
            "word\tclue\n¿Qué tal?\thow are you\n¿Dónde?\twhere",
            {"¿Qué tal?": "how are you", "¿Dónde?": "where"},
        ),
        ("es", "el coche / el carro - car\nalto/a - tall", {"el coche / el carro": "car", "alto/a": "tall"}),
        ("en", "bank - by a river\nbank - for money\nbank - for money", {"bank": "by a river; for money"}),
        ("fr", "un chat - cat\nle chat - cat", {"un chat": "cat"}),
        (
            "zh",
            "爱\t愛\tài\tto love\n猫\t貓\tmāo\tcat\n茶\t茶\tchá\ttea",
            {"爱": "to love", "猫": "cat", "茶": "tea"},
        ),
        (
            "ko",
            "L1,1,물,Water,Easy,-,-\nL1,1,밤,Night,Easy,-,-\nL1,1,책,Book,Easy,-,-\nL1,2,집,Home,Easy,-,-",
            {"물": "Water", "밤": "Night", "책": "Book", "집": "Home"},
        ),
    ],
)
def test_cards_keep_what_was_written(language, text, expected):
    assert entries(text, language=language, column="1" if language == "zh" else None) == expected


def test_the_clues_column_is_named_by_heading_or_number():
    book = workbook(Week=[["German", "English", "French"], ["Hund", "dog", "chien"]])
    for clue in ("French", "3"):
        assert entries(book, language="de", clue=clue) == {"hund": "chien"}
    assert entries(book, language="de", clue="none") == {}
    assert entries("dog - Hund\ncat - Katze", language="de", clue="1") == {"hund": "dog", "katze": "cat"}
    assert refused(book, column="1", clue="1").reason == "same_column"
    assert refused(book, clue="Latin").reason == "unknown_clue"
    assert refused("dog\ncat", clue="3").reason == "no_columns"


def test_a_few_alternate_lines_are_asked_about():
    text = "otter\nswims in rivers\ncamel\nhas a hump\nmole\ndigs under lawns"
    assert choices(text, "clue", for_play=True) == ["2", "none"]
    assert entries(text, clue="2")["camel"] == "has a hump"
    assert load(text, for_play=True, clue="none").count == 6


def test_an_anki_package_is_known_by_its_content():
    assert refused(archive({"collection.anki2": b"", "media": b"{}"})).reason == "anki"
