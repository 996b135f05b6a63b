"""A round of questions. One that is missed goes to the back, to be asked again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

ROUND = 10
MAX_ASKINGS = 3  # of one word in a round

_FEW_MORE = 2  # words that join a round, since they are too few for one of their own

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Question:
    """Stored as JSON, so a new field needs a default."""

    word_list: int
    key: int
    spelling: str
    meaning: str
    misses: int = 0
    besides: str = ""  # another word with this meaning, which has been given already

    def is_for(self, other: "Question") -> bool:
        return (self.word_list, self.key) == (other.word_list, other.key)


@dataclass(frozen=True, slots=True)
class Round:
    """Stored as JSON, so a new field needs a default."""

    queue: tuple[Question, ...]  # the first is being asked
    turn: int = 0
    right: int = 0  # words that were right at the first asking
    missed: tuple[Question, ...] = ()

    @property
    def done(self) -> int:
        """Words that have been answered at least once."""
        return self.right + len(self.missed)

    @property
    def size(self) -> int:
        return self.done + sum(not question.misses for question in self.queue)

    def after_right(self, given: Question) -> "Round":
        """`given` is the word that was typed: the one asked for, or another with its meaning.

        In the second case the one asked for is neither right nor missed, and is asked once more.
        """
        asked = self.queue[0]
        taken = next((each for each in self.queue if each.is_for(given)), None)
        rest = [each for each in self.queue[1:] if each is not taken]
        if asked is not taken and not asked.besides:
            rest.append(replace(asked, besides=given.spelling))
        queue = (
            replace(x, besides=given.spelling) if x.meaning == asked.meaning and x.key != given.key else x
            for x in rest
        )
        first_time = taken is not None and not taken.misses
        return replace(self, queue=tuple(queue), turn=self.turn + 1, right=self.right + first_time)

    def after_miss(self) -> "Round":
        asked, *rest = self.queue
        if asked.misses + 1 < MAX_ASKINGS:
            rest.append(replace(asked, misses=asked.misses + 1))
        missed = self.missed if asked.misses else (*self.missed, asked)
        return replace(self, queue=tuple(rest), turn=self.turn + 1, missed=missed)


def choose(candidates: Sequence[T]) -> list[T]:
    """The first of them, as many as make a round."""
    return list(candidates if len(candidates) <= ROUND + _FEW_MORE else candidates[:ROUND])
