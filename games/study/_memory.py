"""How well a player knows a word, and the day on which it falls due. FSRS does the scheduling.

Days are the ordinals of the player's own dates, so a word that is due tomorrow is due all of that day.
"""

from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

_LONGEST_INTERVAL = 365  # days
# A round repeats its missed words by itself, in place of FSRS's steps of minutes. Fuzzing uses global dice.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_INTERVAL, enable_fuzzing=False
)
_ZONES_APART = 2  # days by which a player's date can go back when they change their time zone


class Memory(NamedTuple):
    stability: float
    difficulty: float
    reviewed: int
    due: int
    known: bool  # the last answer was right, and so were all the others of that day

    def is_due(self, day: int) -> bool:
        """A review that lies in the future was made under a wrong clock."""
        return self.due <= day or self.reviewed > day + _ZONES_APART


def remember(before: Memory | None, right: bool, day: int) -> Memory:
    """The memory after one more answer."""
    now = _midnight(day)
    card = Card(card_id=0, due=now)
    if before:
        last = _midnight(min(before.reviewed, day))
        card = Card(0, State.Review, None, before.stability, before.difficulty, now, last)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, now)
    # Repeating a word that was shown a minute ago does not prove it known, so tomorrow has to.
    known = right and (before is None or before.known or before.reviewed != day)
    due = card.due.toordinal() if known else day + 1
    return Memory(card.stability or 0, card.difficulty or 0, day, due, known)


def _midnight(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
