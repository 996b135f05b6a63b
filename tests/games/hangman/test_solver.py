from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.hangman import candidates, spelling
from games.hangman.position import Position, places
from games.hangman.search import LOSS_PENALTY, look_ahead
from games.hangman.solver import Result, advise, baseline_letter, best_guess, best_letter, play_all
from games.words.alphabet import ENGLISH, Alphabet
from games.words.lexicon import Lexicon
from games.words.shipped import shipped

ABCD = Alphabet("xx", "abcd")
small_word = st.text(ABCD.letters, min_size=3, max_size=3)


def position_after(letters, secret):
    position = Position.blank(len(secret))
    for letter in letters:
        position = position.after_letter(letter, places(letter, secret))
    return position


def plain_cost(weights, letters, left, first=None):
    """The least weighted misses, by trying every letter everywhere."""
    if not left:
        return LOSS_PENALTY * sum(weights.values())
    if len(weights) == 1 and first is None:
        return 0
    costs = []
    for letter in first or letters:
        parts = defaultdict(dict)
        for word, weight in weights.items():
            parts[places(letter, word)][word] = weight
        rest = letters.replace(letter, "")
        later = sum(plain_cost(part, rest, left - (not found)) for found, part in parts.items())
        costs.append(later + sum(parts[()].values()))
    return min(costs)


@given(st.dictionaries(small_word, st.integers(1, 9), min_size=2, max_size=10), st.integers(1, 4))
def test_the_search_agrees_with_trying_everything(weights, left):
    letter = look_ahead(list(weights), list(weights.values()), ABCD.letters, left)
    assert plain_cost(weights, ABCD.letters, left, letter) == plain_cost(weights, ABCD.letters, left)


def test_a_search_without_budget_answers_unknown():
    words = shipped("en").answers(5)[:100]
    assert look_ahead(words, [1] * 100, ENGLISH.letters, 7, budget=10) is None


@given(st.sets(small_word), small_word, st.sets(st.sampled_from("abcd")), small_word)
def test_the_table_filter_agrees_with_checking_each_word(words, secret, letters, wrong):
    position = position_after(sorted(letters), secret).after_word(wrong, right=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(candidates, "_CHUNK_LETTERS", 12)
        found = candidates.known_words(Lexicon.of(words, ABCD), position)
    assert found.words == sorted(filter(position.fits, words))


def test_counts_stay_exact_when_a_sample_decides(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_KEPT", 20)
    words = shipped("en").answers(4)
    lexicon = Lexicon.of(words, ENGLISH)
    for advice in (best_guess(lexicon, Position.blank(4)), advise(lexicon, Position.blank(4), words[1])):
        assert (advice.holding, advice.fitting) == (sum(advice.letter in word for word in words), len(words))
    assert all(result.won for result in play_all(lexicon, ["rain", "tone"]))


def test_common_words_are_tried_first():
    words = Lexicon.of(["bat", "cat", "vat"], ENGLISH)
    for digits, letter in (("511", "b"), ("151", "c"), ("115", "v")):
        weighed = replace(words, key=digits, frequencies={3: digits})
        assert best_guess(weighed, Position("-at")).letter == letter


def test_a_hint_does_not_peek_at_the_secret():
    words = Lexicon.of(["bat", "cat", "vat"], ENGLISH)
    assert len({advise(words, Position("-at"), secret) for secret in words.answers(3)}) == 1


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_assessment_plays_as_the_chat_does(language):
    words = shipped(language)
    secrets = [*words.answers(11)[:3], words.answers(11)[5][::-1]]
    for result in play_all(words, secrets):
        for turn, letter in enumerate(result.letters):
            assert best_guess(words, position_after(result.letters[:turn], result.word)).letter == letter


def test_the_baseline_counts_occurrences_and_gives_up_without_a_vowel():
    words = Lexicon.of(["azzzz", "abcde", "hymns", "abfgh"], ENGLISH)
    assert set(play_all(words, ["abfgh", "hymns"], baseline_letter)) == {
        Result("abfgh", "eazbfgh", 2),
        Result("hymns", "eaoiu", 7),
    }


def test_a_finished_or_foreign_position_is_an_error():
    for position in (Position("cat"), Position("---", "abcdefg"), Position("-я-")):
        with pytest.raises(ValueError, match=r"over|alphabet"):
            best_guess(shipped("en"), position)


def plain_model(words, order, symbols):
    """Interpolated Kneser-Ney, straight from its definition."""
    padded = ["$" * (order - 1) + word + "$" for word in words]
    counts = {order: Counter(word[i : i + order] for word in padded for i in range(len(word) - order + 1))}
    for length in range(order - 1, 0, -1):
        counts[length] = Counter(gram[1:] for gram in counts[length + 1])

    @cache
    def chance(gram):
        if not gram:
            return 1 / len(symbols)
        row = [counts[len(gram)][gram[:-1] + symbol] for symbol in symbols]
        if not any(row):
            return chance(gram[1:])
        spare = spelling.DISCOUNT * sum(map(bool, row)) * chance(gram[1:])
        return (max(counts[len(gram)][gram] - spelling.DISCOUNT, 0) + spare) / sum(row)

    return chance


@pytest.mark.parametrize("dense_cells", [0, 1000, 100_000])
def test_the_spelling_model_agrees_with_adding_up_every_spelling(monkeypatch, dense_cells):
    monkeypatch.setattr(spelling, "DENSE_CELLS", dense_cells)
    rng = Random(0)
    words = {"".join(rng.choices("abcd", [5, 3, 2, 1], k=rng.randint(2, 8))) for _ in range(150)}
    model, position = spelling.Spelling(Lexicon.of(words, ABCD)), Position("-a---a-")
    chance, weights = plain_model(words, model.order, "abcd$"), Counter()
    for word in filter(position.fits, map("".join, product("abcd", repeat=7))):
        padded, weights[word] = "$" * (model.order - 1) + word + "$", 1
        for start in range(8):
            weights[word] *= chance(padded[start : start + model.order])
    expected = {x: sum(weights[word] for word in weights if x in word) / weights.total() for x in "bcd"}
    assert model.chances(position) == pytest.approx(expected, rel=1e-4)


def test_an_unknown_word_is_guessed_from_its_spelling():
    advice = best_guess(shipped("en"), Position("reblorfin-"))
    assert (advice.letter, advice.fitting) == ("g", 0)


@pytest.mark.parametrize("size", [1, 89, 3000])
def test_alphabets_of_any_size_and_lists_of_no_words(size):
    letters = "".join(chr(0x20000 + number) for number in range(size))
    secret = letters[-1] * 3
    for words in ([], [letters[0] * 2], [secret, letters[0] * 3]):
        (result,) = play_all(Lexicon.of(words, Alphabet("zh", letters)), [secret])
        assert result.won == (secret in words or size == 1)
        assert len(set(result.letters)) == len(result.letters)


@pytest.mark.parametrize(("strategy", "misses"), [(baseline_letter, 377), (best_letter, 328)])
def test_ogdens_200_words(reference_data, strategy, misses):
    words = (reference_data / "hangman" / "ogden200.txt").read_text().split()
    assert sum(result.misses for result in play_all(Lexicon.of(words, ENGLISH), words, strategy)) == misses
