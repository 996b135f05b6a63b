import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pydantic import TypeAdapter

from games.game import Entry, Move, Options, Outcome, Refusal, Turn
from games.wordle.game import Wordle
from games.wordle.rules import Row, reply_to, strict_mode_fault
from games.words.alphabet import ENGLISH, RUSSIAN
from games.words.lexicon import Lexicon

GAME = Wordle()
MISSES = ["fuzzy", "jumpy", "vivid", "books", "whiff", "pygmy"]
WORDS = Lexicon.of(
    [*MISSES, "cecum", "candy", "steer", "crane", "india", "cycle", "manic"],
    ENGLISH,
    answers=["terse", "cynic", "mania", "oak", "pear", "banana", "pineapple"],
)
ANN, BOB = 1, 2


def play(secret, *guesses, words=WORDS, **options):
    """A guess is a word of Ann's, or a pair of a player and a word."""
    state = GAME.start(GAME.deal(Options(secret=secret, **options), Random(0), words))
    for guess in guesses:
        by, word = (ANN, guess) if isinstance(guess, str) else guess
        (move,) = GAME.interpret(state, Entry(word, by), words).moves
        state = GAME.apply(state, move)
    return state


def answer(state, text, words=WORDS, **entry):
    return GAME.interpret(state, Entry(text, ANN, **entry), words)


@pytest.mark.parametrize("typed", ["Crane.", " crane ", "«CRANE»", "cra\u200bne"])
def test_a_phone_keyboards_extras_are_dropped(typed):
    assert answer(play("terse"), typed) == Turn((Move("guess", "crane", by=ANN),))


@pytest.mark.parametrize("typed", ["АКТЁР", "актер", "акте\u0308р"])
def test_yo_is_ye(typed):
    assert play("актер", typed, words=Lexicon.of(["актер"], RUSSIAN)).won


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("xxxxx", "unknown"),
        ("steer", "repeated"),
        ("pear", "length"),
        ("a" * 4096, "length"),
        ("осень", "alphabet"),
        ("сrane", "letter"),
    ],
    ids=lambda value: value[:8],
)
def test_a_bad_guess_is_told_why(typed, reason):
    assert answer(play("terse", "steer"), typed).reason == reason


@pytest.mark.parametrize("typed", ["", "e", "12345", "r5c3", "nice one", "-a--e", "👍👍", "/crane"])
def test_other_text_is_not_for_wordle(typed):
    assert answer(play("terse"), typed) is None


def test_overheard_text_counts_only_as_a_valid_guess():
    state = play("terse", "steer", shared=True)
    assert answer(state, "crane", overheard=True).moves
    assert [answer(state, text, overheard=True) for text in ("hello", "ok", "steer")] == [None] * 3


def test_a_lenient_list_takes_any_letters_unless_overheard():
    state, lenient = play("terse"), replace(WORDS, lenient=True)
    assert answer(state, "hello", lenient).moves
    assert answer(state, "hello", lenient, overheard=True) is None


def test_hard_mode_keeps_greens_and_every_known_copy():
    state = play("cynic", "cecum", level="hard")
    assert answer(state, "candy") == Refusal("use_copies", {"letter": "C", "count": 2})
    assert answer(state, "manic") == Refusal("keep_green", {"letter": "C", "place": 1})
    assert answer(state, "cycle").moves
    assert answer(play("terse", "crane", level="hard"), "fuzzy").reason == "keep_green"
    assert answer(play("terse", "steer", level="hard"), "crane").reason == "use_letter"


def test_a_secret_outside_the_list_can_be_guessed():
    assert GAME.outcome(play("zorkmid", "zorkmid")) == Outcome(won=True, measure=1)


@pytest.mark.parametrize(
    ("secret", "reason"), [("oak", "secret_length"), ("pineapple", "secret_length"), ("осень", "alphabet")]
)
def test_an_unplayable_secret_is_refused(secret, reason):
    assert GAME.deal(Options(secret=secret), Random(0), WORDS).reason == reason


def test_pools():
    assert GAME.pool(Options(), WORDS) is WORDS.answers(5)
    assert list(GAME.pool(Options(), replace(WORDS, custom=True))) == [
        "pear",
        "cynic",
        "mania",
        "terse",
        "banana",
    ]
    assert GAME.pool(Options(size=8), WORDS) == Refusal("no_words", {"size": 8})
    assert (
        GAME.pool(Options(), replace(Lexicon.of(["oak"], ENGLISH), custom=True)).reason == "no_playable_words"
    )
    assert GAME.deal(Options(size=6), Random(0), WORDS).secret == "banana"


def test_a_setup_can_be_stored():
    setup, adapter = play("terse", level="hard", clue="brief").setup, TypeAdapter(GAME.setup_type)
    assert adapter.validate_json(adapter.dump_json(setup)) == setup


def test_the_sixth_guess_decides():
    assert GAME.outcome(play("terse", *MISSES[:5])) is None
    assert GAME.outcome(play("terse", *MISSES[:5], "terse")) == Outcome(won=True, measure=6)
    assert GAME.outcome(play("terse", *MISSES)) == Outcome(won=False)


@pytest.mark.parametrize(
    ("level", "hints", "points"),
    [(None, 0, 40), ("hard", 0, 50), ("strict", 0, 55), (None, 1, 26), (None, 4, 0)],
)
def test_points_for_a_win_in_two(level, hints, points):
    assert GAME.points(play("terse", "steer", "terse", level=level), {ANN: hints}, ANN) == {ANN: points}


def test_a_shared_board_pays_each_find_once_and_only_when_solved():
    guesses = [(ANN, "steer"), (BOB, "crane"), (3, "fuzzy")]  # five letters; one place; nothing
    assert GAME.points(play("terse", *guesses, shared=True), {}, 0) == {}
    solved = play("terse", *guesses, (4, "terse"), shared=True)
    assert GAME.points(solved, {}, 0) == {ANN: 10, BOB: 2, 3: 0, 4: 18}
    assert GAME.points(solved, {4: 1}, 0) == {ANN: 10, BOB: 2, 3: 0, 4: 12}


def test_one_member_cannot_burn_a_shared_board():
    state = play("terse", *MISSES[:4], shared=True)
    assert answer(state, "crane").reason == answer(state, "terse").reason == "share_used"
    assert answer(state, "crane", overheard=True) is None
    assert answer(state, "crane", idle=True).moves
    assert (
        GAME.outcome(play("terse", *MISSES[:4], *((BOB, word) for word in MISSES[4:]), shared=True)) is None
    )


def test_the_clue_is_the_first_hint_and_costs_no_guess():
    state = play("terse", clue="brief")
    clue = GAME.hint(state, WORDS)
    state = GAME.apply(state, *clue.moves)
    assert (clue.stages, state.clue_shown, state.tries_left) == (1, True, 6)
    assert GAME.hint(state, WORDS).data == {"left": 1, "place": 0, "letter": "t"}


def test_playing_does_not_import_numpy():
    code = "import sys, bot.views.wordle, bot.cli.assess; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_strict_mode_takes_exactly_the_words_that_could_be_the_secret():
    words = ["".join(letters) for letters in product("abc", repeat=4)]
    for guess in ("aaaa", "aaab", "abaa", "aabb", "abab", "abba", "aabc", "abca", "bcaa"):
        for row in {Row(guess, reply_to(guess, secret)) for secret in words}:
            for word in words:
                assert (strict_mode_fault(word, [row]) is None) == (reply_to(guess, word) == row.reply)


def take_hints(state, count):
    hints = []
    for _ in range(count):
        hints.append(GAME.hint(state, WORDS))
        for move in hints[-1].moves:
            state = GAME.apply(state, move)
    return state, [hint.moves[0].action if hint.moves else hint.data["guess"] for hint in hints]


@pytest.mark.parametrize(
    ("meaning", "clue", "steps"),
    [
        ("brief", "", ["letter", "meaning", "terse"]),
        ("", "", ["letter", "letter", "terse"]),
        ("brief", "curt", ["clue", "letter", "terse"]),
    ],
)
def test_hints_name_a_word_only_at_the_third_step(monkeypatch, meaning, clue, steps):
    monkeypatch.setattr("games.wordle.game.masked", lambda *_: meaning)
    assert take_hints(play("terse", clue=clue), 3)[1] == steps


def test_a_letter_that_was_told_outlasts_a_guess_and_is_not_sold_again(monkeypatch):
    monkeypatch.setattr("games.wordle.game.masked", lambda *_: "")
    state, _ = take_hints(play("terse"), 1)
    state, _ = take_hints(GAME.apply(state, Move("guess", "fuzzy")), 1)
    assert (state.told, state.tries_left) == (((0, "t"), (1, "e")), 5)


def test_the_last_unknown_letter_is_not_told(monkeypatch):
    monkeypatch.setattr("games.wordle.game.masked", lambda *_: "a craze")
    assert take_hints(play("mania", "manic"), 1)[1] == ["meaning"]
