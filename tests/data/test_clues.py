"""What a machine can check of the clues. Whether they lead to their words takes a reader."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import snowballstemmer
from babel import Locale

from games.words.alphabet import unaccented
from games.words.meanings import clue, mask
from games.words.shipped import ALPHABETS, LANGUAGES, offensive, spelling

DATA = Path(__file__).parents[2] / "data"
LONGEST = 90
WORD = re.compile(r"[^\W\d_]+")
CUT_OFF = re.compile(r"…|\.\.\.|[,;:(\s–—-]$")

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


@cache
def rows(language):
    lines = (DATA / language / "clues.txt").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines]


def test_every_answer_has_one_clue_and_no_other_word_has(language):
    answers = (DATA / language / "answers.txt").read_text(encoding="utf-8").split()
    assert [word for word, _ in rows(language)] == sorted(answers)
    assert all(clue(language, word) == text for word, text in rows(language)[::97])


def test_a_clue_is_one_whole_short_line(language):
    def is_whole(text):
        return not CUT_OFF.search(text) and text.count("(") == text.count(")")

    assert [row for row in rows(language) if not (0 < len(row[1]) <= LONGEST and is_whole(row[1]))] == []


def test_no_two_words_of_one_length_share_a_clue(language):
    counts = Counter((len(word), *WORD.findall(text.lower())) for word, text in rows(language))
    assert [text for text, count in counts.items() if count > 1] == []


def test_a_clue_holds_neither_its_word_nor_a_relative_nor_a_rude_word(language):
    fold, rude = cache(ALPHABETS[language].fold), offensive(language)
    bare = cache(lambda part: unaccented(fold(part)))
    name = Locale(language).english_name.lower()
    stem = cache(snowballstemmer.stemmer(name).stemWord if name in snowballstemmer.algorithms() else str)

    def is_faulty(word, text):
        parts, own = WORD.findall(text.lower()), bare(word)
        # Masking and stemming are slow, and every relative has the start of one word within the other.
        near = [part for part in parts if bare(part)[:3] in own or own[:3] in bare(part)]
        return any(fold(part) in rude for part in parts) or any(
            word in fold(part)
            or mask(part, language, word) != part
            or stem(part) == stem(spelling(language, word).lower())
            for part in near
        )

    assert [row for row in rows(language) if is_faulty(*row)] == []
