from collections import Counter
from random import Random

from games.dealing import draw
from games.game import Options, Refusal
from games.wordle.game import Wordle
from games.words.alphabet import ENGLISH
from games.words.lexicon import Lexicon

FIVES = ["camel", "eagle", "horse", "otter", "tiger"]
WORDS = Lexicon.of([*FIVES, "wolf"], ENGLISH)


def secrets(count, blocked=(), dealt=()):
    rng = Random(1)
    for _ in range(count):
        drawn = draw(Wordle(), Options(size=5), WORDS, dealt, blocked, rng)
        dealt = drawn.dealt
        yield drawn


def test_every_word_comes_before_any_comes_again_and_none_twice_running():
    order = [drawn.secret for drawn in secrets(100)]
    assert all(sorted(order[start : start + 5]) == FIVES for start in range(0, 100, 5))
    assert all(order[index] != order[index + 1] for index in range(99))


def test_using_up_one_length_keeps_the_memory_of_the_others():
    assert "wolf" in list(secrets(12, dealt=["wolf"]))[-1].dealt


def test_the_draw_is_uniform():
    rng = Random(2)
    counts = Counter(draw(Wordle(), Options(size=5), WORDS, [], (), rng).secret for _ in range(5000))
    assert all(900 < count < 1100 for count in counts.values())


def test_blocked_words_are_not_dealt_or_counted():
    drawn = list(secrets(10, blocked={"camel", "wolf"}))
    assert {one.secret for one in drawn} == set(FIVES) - {"camel"}
    assert drawn[0].pool_size == 4
    assert draw(Wordle(), Options(size=5), WORDS, [], FIVES, Random(1)) == Refusal("all_blocked")
