"""A layout is judged from a sample of the file: how large that is, and what share of it must agree."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")

# Shares of a file's lines. Real files have titles and slips, so no sign of a layout is asked of all of them.
A_FEW = 0.3  # no more than chance would give
HALF = 0.5  # for a choice between two readings that are equally likely
MAJORITY = 0.6  # for a sign of a common layout
MOST = 0.7  # for a sign of an unusual layout
GREAT_MAJORITY = 0.8  # for a sign that changes or drops text
NEARLY_ALL = 0.9  # for a sign that ordinary entries often have too

# How much is looked at, so that a huge line or table costs no more than a small one.
SHORT_TEXT = 40  # characters of a label, a number, or users' text in a message
LINE_START = 100  # characters that show a line's case, or name a column
GLANCE = 1000  # characters of a line that count towards the layout
LONG_LINE = 10_000  # characters past which a line gets only the simplest treatment
FIRST_ROWS = 50  # rows that show what a column holds
SHORT_PHRASE = 4  # words; a column whose cells are longer holds clues
SAMPLE = 500  # rows that decide the layout


def share(facts: Iterable[object]) -> float:
    """The part of some facts that are true."""
    truths = [bool(fact) for fact in facts]
    return sum(truths) / len(truths) if truths else 0.0


def peek(items: Iterable[T], count: int = SAMPLE) -> tuple[list[T], Iterator[T]]:
    """The first items, and all of them."""
    rest = iter(items)
    head = list(islice(rest, count))
    return head, chain(tuple(head), rest)
