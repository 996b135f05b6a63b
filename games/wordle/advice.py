"""Hints and reviews: what the solver sees in a game, as plain data."""

from collections.abc import Sequence

from games.game import Data
from games.wordle import grading
from games.wordle.arrays import Words, code_of, decode
from games.wordle.rules import GREEN, Row, known_copies, known_places, reply_to
from games.wordle.solver import Solver, Told
from games.words.lexicon import Lexicon
from games.words.shipped import offensive

MAX_SOLVERS = 64
MAX_SOLVER_BYTES = 16 * 2**20
MAX_LISTED = 10  # words left that a review names

_BRIEF = ("before", "after", "solved", "choice", "skill", "luck")

_solvers: dict[tuple[str, int], Solver] = {}  # the last used is last


def solver_for(words: Lexicon, length: int) -> Solver:
    """A solver that says nothing offensive or obscure, kept for next time together with its openers."""
    key = words.key, length
    solver = _solvers.pop(key, None) or Solver(
        words, length, offensive(words.alphabet.language), familiar=True, quick=True
    )
    while _solvers and (
        len(_solvers) >= MAX_SOLVERS
        or sum(kept.size for kept in (solver, *_solvers.values())) > MAX_SOLVER_BYTES
    ):
        del _solvers[next(iter(_solvers))]
    _solvers[key] = solver
    return solver


def letter_hint(secret: str, rows: Sequence[Row], words: Lexicon, told: Told = ()) -> Data:
    """A letter of the secret, and how many words fit once it is known."""
    place = _place_to_reveal(secret, rows, told)
    secrets = solver_for(words, len(secret)).fitting(rows, secret, [*told, (place, secret[place])])
    return {"left": secrets.shape[1], "place": place, "letter": secret[place]}


def hint(
    secret: str,
    rows: Sequence[Row],
    words: Lexicon,
    *,
    hard: bool,
    tries: int,
    strict: bool = False,
    told: Told = (),
) -> Data:
    """How many words fit, a letter of the secret, and the best guess with the most that it can leave.

    The count and the guess take in the letters already `told`, and not the one that this gives.
    """
    solver = solver_for(words, len(secret))
    secrets = solver.fitting(rows, secret, told)
    guess = solver.choose_among(secrets, rows, hard=hard, tries=tries, strict=strict, told=told)
    sizes = solver.group_sizes(guess.word, secrets) if guess else {}
    place = _place_to_reveal(secret, rows, told)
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
    reviewer = Reviewer(secret, words, hard=hard, tries=tries)
    return [{key: verdict[key] for key in _BRIEF} for verdict in reviewer.verdicts(rows)]


class Reviewer:
    """The solver's view of games with one secret. An `opener` that was found earlier saves that search."""

    def __init__(
        self, secret: str, words: Lexicon, *, hard: bool, tries: int, strict: bool = False, opener: str = ""
    ) -> None:
        self.secret, self.hard, self.strict, self.tries = secret, hard, strict, tries
        self.solver = solver_for(words, len(secret))
        self._choices: dict[tuple[str, ...], str] = {(): opener} if opener else {}

    def verdicts(self, rows: Sequence[Row]) -> list[Data]:
        """What `review` gives, with skill and luck as scores, and the words left where they are few."""
        verdicts, secrets = [], self.solver.fitting((), self.secret)
        for turn, row in enumerate(rows):
            left = self.solver.narrowed(secrets, [row])
            verdicts.append(self._verdict(rows[:turn], row, secrets, left))
            secrets = left
        return verdicts

    def own_game(self) -> list[Row]:
        """The solver's game, played without knowing the secret."""
        rows: list[Row] = []
        secrets = self.solver.fitting((), self.secret)
        while len(rows) < self.tries and (word := self._choice(rows, secrets)):
            rows.append(Row(word, reply_to(word, self.secret)))
            if word == self.secret:
                break
            secrets = self.solver.narrowed(secrets, rows[-1:])
        return rows

    def _choice(self, rows: Sequence[Row], secrets: Words) -> str:
        key = tuple(row.word for row in rows)
        if key not in self._choices:
            best = self.solver.choose_among(
                secrets, rows, hard=self.hard, tries=self.tries, strict=self.strict
            )
            self._choices[key] = best.word if best else ""
        return self._choices[key]

    def _verdict(self, earlier: Sequence[Row], row: Row, secrets: Words, left: Words) -> Data:
        solver, code, win = self.solver, code_of(row.reply), code_of(GREEN * len(self.secret))
        best = self._choice(earlier, secrets)
        played, ideal = (solver.group_sizes(word, secrets) for word in (row.word, best or row.word))
        skill = grading.skill(played, ideal, win, last=len(earlier) == self.tries - 1)
        luck = grading.luck(played, code, win)
        few = left.T if played[code] <= MAX_LISTED else ()
        return {
            "before": secrets.shape[1],
            "after": played[code],
            "solved": row.word == self.secret,
            "choice": best,
            "skill": "same" if row.word == best else skill.name,
            "luck": luck.name,
            "skill_score": skill.score,
            "luck_score": luck.score,
            "words": [word for each in few if (word := decode(each, solver.alphabet)) not in solver.avoid],
        }


def _place_to_reveal(secret: str, rows: Sequence[Row], told: Told) -> int:
    """A letter not yet found if there is one, else a place not yet known."""
    placed = known_places(rows) | dict(told)
    found = {*known_copies(rows), *placed.values()}
    return min(range(len(secret)), key=lambda place: (place in placed, secret[place] in found))
