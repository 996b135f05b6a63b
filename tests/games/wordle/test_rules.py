import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.wordle import arrays
from games.wordle.rules import Row, hard_mode_fault, reply_to
from games.words.alphabet import ENGLISH, Alphabet

word_lists = st.sampled_from([1, 4, 5, 6, 8, 11, 21, 45]).flatmap(
    lambda length: st.lists(st.text("abc", min_size=length, max_size=length), min_size=2, max_size=6)
)


def encoded(words, alphabet=ENGLISH):
    return arrays.encode("".join(words), len(words[0]), alphabet)


@pytest.mark.parametrize(
    ("secret", "guess", "reply"),
    [
        ("mania", "india", ".y.gg"),
        ("terse", "steer", "yyyyy"),
        ("elder", "error", "g...g"),
        ("abide", "speed", "..y.y"),
        ("осень", "порог", ".y..."),
        ("сырок", "отвод", "...g."),
    ],
)
def test_repeated_letters_get_the_right_colours(secret, guess, reply):
    assert reply_to(guess, secret) == reply


@given(word_lists)
def test_the_table_agrees_with_the_plain_rule(words):
    table = arrays.replies(encoded(words), encoded(words))
    assert table.tolist() == [
        [arrays.code_of(reply_to(guess, secret)) for guess in words] for secret in words
    ]


@given(word_lists)
def test_the_hard_mode_filter_agrees_with_the_plain_rule(words):
    row = Row(words[0], reply_to(words[0], words[1]))
    allowed = arrays.obey(encoded(words), encoded(words)[:, 0], row.reply)
    assert allowed.tolist() == [hard_mode_fault(word, [row]) is None for word in words]


@pytest.mark.parametrize("secrets", [1, 2, 48, 49, 700])
def test_groups_are_the_different_replies_of_a_column(secrets):
    codes = np.random.default_rng(secrets).integers(0, 6561, (secrets, 500), dtype=np.uint16)
    assert arrays.count_groups(codes).tolist() == [len(set(column)) for column in codes.T.tolist()]


@pytest.mark.parametrize("size", [2, 255, 256])
def test_words_of_any_alphabet_survive_encoding(size):
    alphabet = Alphabet("", "".join(chr(0x20000 + number) for number in range(size)))
    words = [alphabet.letters[0] + letter for letter in alphabet.letters]
    assert [arrays.decode(word, alphabet) for word in encoded(words, alphabet).T] == words
