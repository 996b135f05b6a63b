"""A round of practice: every word of a pool, until each has been solved once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.dealing import draw_from

GAP = 8  # games after which a missed word goes before those not yet tried

Try = tuple[str, bool]  # a word, and whether it was solved


@dataclass(frozen=True)
class Round:
    pool: Sequence[str]
    blocked: Collection[str]
    tries: Sequence[Try] = ()  # oldest first; words outside the round are ignored
    aided: Collection[int] = ()  # the places in `tries` of those that took a hint or a wrong word

    def __contains__(self, word: str) -> bool:
        return word not in self.blocked and word in self.pool

    @cached_property
    def _tried(self) -> dict[str, bool]:
        """Whether each word's first try solved it unaided."""
        first: dict[str, bool] = {}
        for turn, (word, solved) in enumerate(self.tries):
            first.setdefault(word, solved and turn not in self.aided)
        return {word: won for word, won in first.items() if word in self}

    @cached_property
    def total(self) -> int:
        return len(self.pool) - sum(word in self.pool for word in self.blocked)

    @cached_property
    def solved(self) -> set[str]:
        return {word for word, solved in self.tries if solved and word in self._tried}

    @property
    def finished(self) -> bool:
        return len(self.solved) == self.total

    @property
    def hard(self) -> list[str]:
        """The solved words that took more than one try, a hint or a wrong word."""
        return [word for word, at_once in self._tried.items() if not at_once and word in self.solved]

    def next_word(self, rng: Random) -> str:
        """For a round that is not finished."""
        last_try = {word: turn for turn, (word, _) in enumerate(self.tries)}
        missed = min(self._tried.keys() - self.solved, key=last_try.__getitem__, default="")
        if missed and (len(self._tried) == self.total or len(self.tries) - last_try[missed] > GAP):
            return missed
        return draw_from(self.pool, list(self._tried), self.blocked, rng)[0]
