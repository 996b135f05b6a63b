"""Hints and reviews: what the solver sees in a game, as plain data."""

from collections.abc import Mapping, Sequence
from math import log2

from games.game import Data
from games.wordle.arrays import code_of
from games.wordle.rules import GREEN, Row, known_copies, known_places
from games.wordle.solver import Solver
from games.words.lexicon import Lexicon
from games.words.shipped import offensive

MAX_SOLVERS = 64
MAX_SOLVER_BYTES = 24 * 2**20

# Guesses that a guess may be expected to lose against the solver's choice.
_SKILLS = (("strong", 0.1), ("fair", 0.3))
_LUCK = 0.5  # the share of the secrets that would have gone worse, less the share that would have gone better

_solvers: dict[tuple[str, int], Solver] = {}  # the last used is last


def solver_for(words: Lexicon, length: int) -> Solver:
    """A solver that says nothing offensive, kept for next time together with its openers."""
    key = words.key, length
    solver = _solvers.pop(key, None) or Solver(words, length, offensive(words.alphabet.language))
    while _solvers and (
        len(_solvers) >= MAX_SOLVERS
        or sum(kept.size for kept in (solver, *_solvers.values())) > MAX_SOLVER_BYTES
    ):
        del _solvers[next(iter(_solvers))]
    _solvers[key] = solver
    return solver


def hint(secret: str, rows: Sequence[Row], words: Lexicon, *, hard: bool, tries: int) -> Data:
    """How many words fit, a letter of the secret, and the best guess with the most that it can leave."""
    solver = solver_for(words, len(secret))
    secrets = solver.fitting(rows, also=secret)
    guess = solver.choose_among(secrets, rows, hard=hard, tries=tries)
    sizes = solver.group_sizes(guess.word, secrets) if guess else {}
    place = _place_to_reveal(secret, rows)
    return {
        "left": secrets.shape[1],
        "place": place,
        "letter": secret[place],
        "guess": guess.word if guess else "",
        "fits": code_of(GREEN * len(secret)) in sizes,
        "worst": max(sizes.values(), default=0),
    }


def review(secret: str, rows: Sequence[Row], words: Lexicon, *, hard: bool, tries: int) -> list[Data]:
    """For each guess: the words left before and after it, the solver's choice, the skill and the luck."""
    solver = solver_for(words, len(secret))
    win = code_of(GREEN * len(secret))
    verdicts = []
    for turn, row in enumerate(rows):
        secrets = solver.fitting(rows[:turn], also=secret)
        choice = solver.choose_among(secrets, rows[:turn], hard=hard, tries=tries)
        best = choice.word if choice else ""
        played, ideal = (solver.group_sizes(word, secrets) for word in (row.word, best or row.word))
        verdict = {
            "before": secrets.shape[1],
            "after": played[code_of(row.reply)],
            "solved": row.word == secret,
            "choice": best,
            "skill": "same" if row.word == best else _skill(played, ideal, win, last=turn == tries - 1),
            "luck": _luck(played, code_of(row.reply), win),
        }
        verdicts.append(verdict)
    return verdicts


def _place_to_reveal(secret: str, rows: Sequence[Row]) -> int:
    """A letter not yet found if there is one, else a place not yet green."""
    greens, found = known_places(rows), known_copies(rows)
    return min(range(len(secret)), key=lambda place: (place in greens, secret[place] in found))


def _guesses_to_go(sizes: Mapping[int, int], win: int) -> float:
    """Mean further guesses, by a curve through 1 for one word, 1.5 for two and 3.4 for 2,315."""
    further = sum(size * (1 + log2(size) ** 0.65 / 2) for code, size in sizes.items() if code != win)
    return float(further / sum(sizes.values()))


def _skill(played: Mapping[int, int], ideal: Mapping[int, int], win: int, *, last: bool) -> str:
    if last:  # all that matters is that it could win
        return "strong" if win in played else "weak"
    lost = _guesses_to_go(played, win) - _guesses_to_go(ideal, win)
    return next((name for name, limit in _SKILLS if lost <= limit), "weak")


def _luck(sizes: Mapping[int, int], code: int, win: int) -> str:
    left = {reply: 0 if reply == win else size for reply, size in sizes.items()}
    worse = sum(size for reply, size in sizes.items() if left[reply] > left[code])
    better = sum(size for reply, size in sizes.items() if left[reply] < left[code])
    balance = (worse - better) / sum(sizes.values())
    return "lucky" if balance >= _LUCK else "unlucky" if balance <= -_LUCK else ""
