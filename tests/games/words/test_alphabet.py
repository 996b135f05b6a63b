import pytest

from games.words.alphabet import ENGLISH, RUSSIAN, Alphabet
from games.words.lexicon import Lexicon


@pytest.mark.parametrize("typed", ["АКТЁР", "актер", "акте\u0308р"])
def test_every_spelling_of_yo_is_one_word(typed):
    assert RUSSIAN.clean(typed) == "актер"


def test_short_i_stays_a_letter_of_its_own():
    assert RUSSIAN.clean("маи\u0306ка") == "майка"


@pytest.mark.parametrize("typed", ["Crane.", " crane ", "“crane”", "crane\u200b"])
def test_what_a_phone_adds_is_dropped(typed):
    assert ENGLISH.clean(typed) == "crane"


@pytest.mark.parametrize(
    ("language", "word"), [("de", "straße"), ("tr", "ılık"), ("tr", "iki"), ("el", "οδοσ")]
)
def test_a_letter_stays_one_letter_through_a_change_of_case(language, word):
    alphabet = Alphabet(language, "".join(set(word)))
    assert len(alphabet.upper(word)) == len(word)
    assert alphabet.fold(alphabet.upper(word)) == word


def test_a_lexicon_finds_whole_words_only():
    words = Lexicon.of(["cat", "dog", "horse"], ENGLISH, answers=["emu"])
    assert list(words.words(3)) == ["cat", "dog", "emu"]
    assert list(words.answers(3)) == ["emu"]
    assert [words.accepts(word) for word in ("dog", "atd", "zzz", "", "hors")] == [True] + [False] * 4
