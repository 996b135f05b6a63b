from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.wordle import advice, grading, search
from games.wordle import solver as solving
from games.wordle.rules import Row, hard_mode_fault, reply_to, strict_mode_fault
from games.wordle.solver import Choice, Effort, Solver
from games.words.alphabet import ENGLISH, Alphabet
from games.words.lexicon import Lexicon
from games.words.shipped import offensive, shipped

TRAP = Lexicon.of(["blimp", "whelm", "crane"], ENGLISH, [first + "atch" for first in "bchlmpw"])


def rows_of(secret, guesses):
    return [Row(guess, reply_to(guess, secret)) for guess in guesses]


def fewest_guesses(secrets, pool, hard, rows=()):
    """The plain twin of the search: try every guess everywhere."""
    totals = []
    for guess in pool:
        groups = defaultdict(list)
        for secret in set(secrets) - {guess}:
            groups[Row(guess, reply_to(guess, secret))].append(secret)
        if all(len(group) < len(secrets) for group in groups.values()) and not (
            hard and hard_mode_fault(guess, rows)
        ):
            totals.append(
                sum(fewest_guesses(group, pool, hard, (*rows, row)) for row, group in groups.items())
            )
    return len(secrets) + min(totals)


def random_words(letters, length, count):
    rng = Random(length)
    return sorted({"".join(rng.choices(letters, k=length)) for _ in range(count)})


def check_plays(plays, answers, hard):
    assert sorted(play[-1] for play in plays) == sorted(answers)
    for play in plays:
        rows = rows_of(play[-1], play)
        assert not hard or not any(hard_mode_fault(word, rows[:turn]) for turn, word in enumerate(play))


@given(
    st.lists(st.text("abcdefg", min_size=2, max_size=2), min_size=1, max_size=10, unique=True), st.booleans()
)
def test_the_search_is_exact_when_it_can_try_every_guess(pool, hard):
    answers = pool[:6]
    plays = list(Solver(Lexicon.of(pool, ENGLISH, answers), 2).play_all(hard=hard))
    check_plays(plays, answers, hard)
    assert sum(map(len, plays)) == fewest_guesses(answers, pool, hard)


@pytest.mark.parametrize(("hard", "optimum"), [(False, 7920), (True, 8122)])
def test_the_original_lists_take_the_proven_optimum_after_salet(reference_data, hard, optimum):
    """The benchmark also finds the opener, which takes most of the time."""
    answers, guesses = (
        (reference_data / "wordle" / f"{n}.txt").read_text().split() for n in ("answers", "guesses")
    )
    solver = Solver(Lexicon.of(guesses, ENGLISH, answers), 5)
    groups = Counter(Row("salet", reply_to("salet", answer)) for answer in answers)
    assert (
        sum(size + round(size * solver.choose([row], hard=hard).mean) for row, size in groups.items())
        == optimum
    )


@pytest.mark.parametrize("hard", [False, True])
def test_an_assessed_game_is_the_game_that_hints_would_play(hard):
    words = Lexicon.of(random_words("abcdefgh", 4, 120), Alphabet("", "abcdefgh"))
    for play in list(Solver(words, 4, quick=True).play_all(hard=hard))[::12]:
        rows = rows_of(play[-1], play)
        hints = [advice.hint(play[-1], rows[:turn], words, hard=hard, tries=6) for turn in range(len(play))]
        assert [hint["guess"] for hint in hints] == play


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(("letters", "length"), [(3, 8), (200, 4), (26, 1), (2, 45)])
def test_every_word_is_found_with_almost_no_budget(monkeypatch, letters, length, hard):
    for name in ("OPENING", "LATER"):
        monkeypatch.setattr(solving, name, Effort(candidates=8, table_bytes=128, nodes=5))
    monkeypatch.setattr(solving, "MAX_PROBES", 20)
    alphabet = Alphabet("", "".join(chr(0x4E00 + number) for number in range(letters)))
    answers = random_words(alphabet.letters, length, 12 if length > 40 else 40)
    solver = Solver(Lexicon.of(answers, alphabet), length)
    check_plays(list(solver.play_all(hard=hard)), answers, hard)
    assert solver.choose(hard=hard).mean is None


@pytest.mark.parametrize("hard", [False, True])
def test_working_through_the_table_in_parts_changes_nothing(monkeypatch, hard):
    words = Lexicon.of(random_words("abcdefghij", 3, 60), ENGLISH)
    whole = Solver(words, 3).choose(hard=hard)
    monkeypatch.setattr(search, "_MAX_COPY", 100)
    assert Solver(words, 3).choose(hard=hard) == whole


def test_a_trap_is_probed_unless_hard_mode_or_the_last_guess_forbids_it():
    solver, rows = Solver(TRAP, 5), rows_of("watch", ["catch"])
    assert solver.choose(rows).word in ("blimp", "whelm")
    assert solver.choose(rows, hard=True).word.endswith("atch")
    assert solver.choose(rows, tries=2).word.endswith("atch")


def test_the_dictionary_supplies_guesses_in_the_lists_alphabet():
    words = Lexicon.of(TRAP.answers(5), ENGLISH)
    assert Solver(replace(words, dictionary=TRAP), 5).choose().word in ("blimp", "whelm")
    narrow = replace(words, alphabet=Alphabet("en", "abchlmptw"), dictionary=TRAP)
    assert Solver(narrow, 5).choose().word.endswith("atch")


def test_replies_that_fit_no_word_and_rows_of_the_wrong_length():
    assert Solver(TRAP, 5).choose([Row("catch", ".....")]) is None
    assert Solver(TRAP, 6).choose() is None
    with pytest.raises(ValueError, match="5 long"):
        Solver(TRAP, 5).choose([Row("cat", "...")])


def test_a_word_to_avoid_is_chosen_only_when_nothing_else_fits():
    words = Lexicon.of(["batch", "catch"], ENGLISH)
    assert Solver(words, 5, avoid={"batch"}).choose().word == "catch"
    assert Solver(words, 5, avoid={"batch"}).choose(rows_of("batch", ["catch"])) == Choice("batch", 1)
    assert Solver(words, 5, avoid={"batch", "catch"}).choose() is None
    assert Solver(TRAP, 5, avoid={"blimp", "whelm"}).choose().word.endswith("atch")


def test_hints_and_reviews_say_nothing_offensive():
    rude = sorted(word for word in offensive("en") if len(word) == 5)
    words = Lexicon.of([*rude, "zzzzy"], ENGLISH)
    assert advice.hint(rude[0], [], words, hard=False, tries=6)["guess"] == "zzzzy"
    assert (
        advice.review(rude[0], rows_of(rude[0], rude[:1]), words, hard=False, tries=6)[0]["choice"] == "zzzzy"
    )


def test_a_hint_counts_words_and_reveals_a_new_letter():
    hint = advice.hint("watch", rows_of("watch", ["catch"]), TRAP, hard=True, tries=6)
    assert hint == {"left": 6, "place": 0, "letter": "w", "guess": "batch", "fits": True, "worst": 5}


def test_a_hint_copes_with_a_secret_outside_the_answers():
    hint = advice.hint("zesty", rows_of("zesty", ["catch"]), TRAP, hard=False, tries=6)
    assert (hint["left"], hint["guess"]) == (1, "zesty")
    assert advice.hint("zorkmid", [], TRAP, hard=False, tries=6)["guess"] == "zorkmid"


def test_a_review_tells_skill_from_luck():
    def review(*guesses):
        return advice.review("watch", rows_of("watch", guesses), TRAP, hard=False, tries=6)

    (fluke,) = review("watch")
    assert (fluke["skill"], fluke["luck"], fluke["solved"]) == ("weak", "lucky", True)
    verdicts = review("crane", "whelm", "watch")
    assert [(verdict["before"], verdict["after"]) for verdict in verdicts] == [(7, 6), (6, 1), (1, 1)]
    assert (verdicts[0]["skill"], verdicts[2]["skill"], verdicts[2]["luck"]) == ("weak", "same", "")


def test_kept_solvers_stay_within_their_memory(monkeypatch):
    monkeypatch.setattr(advice, "_solvers", {})
    first = advice.solver_for(TRAP, 5)
    assert advice.solver_for(TRAP, 5) is first
    monkeypatch.setattr(advice, "MAX_SOLVER_BYTES", first.size)
    advice.solver_for(Lexicon.of(["other"], ENGLISH), 5)
    assert advice.solver_for(TRAP, 5) is not first


@pytest.mark.parametrize("commoner", ["blimp", "plumb"])
def test_of_equally_good_guesses_the_commoner_is_chosen(commoner):
    words = Lexicon.of(["blimp", "plumb"], ENGLISH, ["batch", "catch", "latch", "match", "patch"])
    digits = "".join("4" if word == commoner else "1" for word in words.words(5))
    solver = Solver(replace(words, frequencies={5: digits}), 5)
    assert solver.choose([Row("catch", ".gggg")]).word == commoner


def test_advice_takes_only_answers_from_a_dictionary_with_rare_words():
    rated = replace(TRAP, key="rated", frequencies={5: "1" * len(TRAP.words(5))})
    loaded = replace(Lexicon.of(TRAP.answers(5), ENGLISH), dictionary=rated)
    rows = rows_of("watch", ["catch"])
    for words in (rated, loaded):
        assert advice.hint("watch", rows, words, hard=False, tries=6)["guess"].endswith("atch")
        assert Solver(words, 5).choose(rows).word in ("blimp", "whelm")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_word_to_try_is_an_answer_that_keeps_the_letter_told(language):
    words, rng = shipped(language), Random(1)
    for _ in range(15):
        secret, guess = rng.sample(words.answers(5), 2)
        rows = rows_of(secret, [guess])
        letter = advice.letter_hint(secret, rows, words)
        told = [(letter["place"], letter["letter"])]
        hint = advice.hint(secret, rows, words, hard=False, tries=6, told=told)
        fitting = [w for w in words.answers(5) if rows_of(w, [guess]) == rows and w[told[0][0]] == told[0][1]]
        assert hint["guess"] in words.answers(5) and hint["guess"][letter["place"]] == letter["letter"]
        assert hint["left"] == letter["left"] == len(fitting)


def test_the_solvers_own_game_obeys_strict_mode():
    words = Lexicon.of(random_words("abcdefgh", 4, 120), Alphabet("", "abcdefgh"))
    for secret in words.answers(4)[::10]:
        rows = advice.Reviewer(secret, words, hard=True, strict=True, tries=12).own_game()
        assert rows[-1].word == secret
        assert not any(strict_mode_fault(row.word, rows[:turn]) for turn, row in enumerate(rows))


def test_a_kept_opener_is_played_and_not_searched_for(monkeypatch):
    monkeypatch.setattr(advice, "_solvers", {})
    monkeypatch.setattr(solving, "OPENING", None)
    reviewer = advice.Reviewer("watch", TRAP, hard=False, tries=6, opener="whelm")
    assert [row.word for row in reviewer.own_game()] == ["whelm", "watch"]
    assert reviewer.verdicts(rows_of("watch", ["crane"]))[0]["choice"] == "whelm"


def test_scores_run_from_0_to_99():
    win, ideal = 9, {1: 1, 2: 1, 3: 1, 9: 1}
    splits = [{1: 4}, {1: 2, 2: 2}, {1: 1, 2: 1, 3: 1, 4: 1}, ideal]
    scores = [grading.skill(sizes, ideal, win, last=False).score for sizes in splits]
    assert scores == sorted(set(scores)) and (scores[0], scores[-1]) == (0, 99)
    assert [grading.luck({1: 990, 2: 9, 9: 1}, code, win).score for code in (1, 2, 9)] == [49, 98, 99]
    assert grading.luck({1: 1, 2: 1}, 1, win).score == 50
