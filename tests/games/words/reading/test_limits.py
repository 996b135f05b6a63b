import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales import translator
from bot.views import word_report
from games.game import Refusal
from games.words.reading import MAX_BYTES, MAX_WORDS
from tests.games.words.reading.helpers import load, refused, words


@given(st.lists(st.text("abdorw", min_size=1, max_size=64), min_size=1), st.sampled_from(["\n", "\r\n"]))
def test_a_plain_list_gives_its_words(listed, end):
    listed.sort()
    assert words(end.join(listed).encode()) == set(listed)


@pytest.mark.parametrize(
    ("make", "reason", "limit"),
    [
        (lambda: b"a" * (MAX_BYTES + 1), "too_large", 20),
        (lambda: b"a\n" * (MAX_WORDS + 2000), "too_many_words", MAX_WORDS),
        (lambda: "[" * 17 + "]" * 17, "too_deep", 16),
        (lambda: '{"a":' * 100_000, "too_deep", 16),
        (lambda: "[" * 3_000_000, "too_deep", 16),
        (lambda: ("otter" + ",1" * 200 + "\n") * 3, "too_many_columns", 100),
    ],
)
def test_a_refusal_names_its_limit(make, reason, limit):
    assert refused(make()) == Refusal(reason, {"limit": limit})


def test_too_many_letters():
    assert refused("\n".join(map(chr, range(0x4E00, 0x5000))), language="zh").reason == "too_many_letters"


def test_broken_json_is_placed():
    assert refused('["otter",\n"camel" "tiger"]') == Refusal("bad_json", {"line": 2, "position": 9})


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"%PDF-1.7", "pdf"),
        (b"\xff\xd8\xff\xe0\0", "image"),
        (b"{\\rtf1", "rtf"),
    ],
)
def test_other_formats_are_named(start, name):
    assert refused(start + b"\notter\n") == Refusal("unsupported", {"format": name})


def test_the_report():
    file = load(b"word,clue\notter,swims\ncat,purrs\n<b>,bold\nOtter,\ncrocodile,bites")
    assert unescape(re.sub("<.*?>", "", word_report.report(file, translator("en")))).splitlines() == [
        "3 words in English.",
        "otter → swims",
        "cat → purrs",
        "crocodile → bites",
        "Words by length: 1 with 3 letters, 1 with 5 letters, 1 with 9 letters",
        "Encoding: utf-8",
        "Column: word",
        "Clues: 3, from column clue",
        "Repeats, counted once: 1",
        "Wordle takes 4 to 8 letters, so it cannot use 2 words: cat, crocodile",
        "Skipped: 2 (header: 1, not only letters: 1)",
        "line 1: word | clue — header",
        "line 4: <b> — not only letters",
        "💡 Put notes in brackets, and a clue after a spaced dash: otter - swims.",
    ]


def test_the_longest_report_fits():
    lines = ["a" * length for length in range(64, 0, -1)] + ["<" * 100] * 100
    assert 1000 < len(word_report.report(load("\n".join(lines)), translator("ru"))) < 3000
