"""Candidates as sets of bits, and what a technique reports about them.

A set of cells is an integer of 81 bits. A *mark* is one digit in one cell, numbered
81 * (digit - 1) + cell, so a set of marks is nine sets of cells side by side.

A *rule* is nine marks of which exactly one is true. Rules 0 to 80 say that a cell holds one digit,
and the other 243 say that a digit has one place in a unit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from games.bitsets import bits, members
from games.sudoku.grid import ALL_DIGITS, PEERS, UNITS, UNITS_OF, digits
from games.sudoku.logic.step import Candidate, Step

DIGITS = range(1, 10)
ALL_CELLS = (1 << 81) - 1


def mark_of(cell: int, digit: int) -> int:
    return 81 * (digit - 1) + cell


def candidate_of(mark: int) -> Candidate:
    return mark % 81, mark // 81 + 1


def rule_of(unit: int, digit: int) -> int:
    return 81 + 9 * unit + digit - 1


def unit_of(rule: int) -> int | None:
    return (rule - 81) // 9 if rule >= 81 else None


def digit_in(cells: int, digit: int) -> int:
    """The marks of one digit in a set of cells."""
    return cells << 81 * (digit - 1)


def digits_in(cells: int, mask: int) -> int:
    """The marks of several digits in a set of cells."""
    return cells * _IN_FIRST_CELL[mask]


def removing(step: Step, marks: int) -> Step:
    return replace(step, remove=tuple(sorted(map(candidate_of, members(marks)))))


_IN_FIRST_CELL = tuple(bits(mark_of(0, digit) for digit in digits(mask)) for mask in range(ALL_DIGITS + 1))

UNIT_CELLS = tuple(bits(unit) for unit in UNITS)
SEES = tuple(bits(peers) for peers in PEERS)

OPTIONS = tuple(tuple(mark_of(cell, digit) for digit in DIGITS) for cell in range(81)) + tuple(
    tuple(mark_of(cell, digit) for cell in unit) for unit in UNITS for digit in DIGITS
)
RULE_MARKS = tuple(bits(options) for options in OPTIONS)
RULES_OF = tuple(
    (cell, *(rule_of(unit, digit) for unit in UNITS_OF[cell])) for digit in DIGITS for cell in range(81)
)
# The marks that are false once a mark is true.
RIVALS = tuple(
    reduce(or_, (RULE_MARKS[rule] for rule in rules)) ^ 1 << mark for mark, rules in enumerate(RULES_OF)
)


class Position:
    """The same candidates three ways, since each technique reads the way that suits it."""

    __slots__ = ("marks", "masks", "places")

    def __init__(self, masks: Sequence[int]) -> None:
        self.masks = masks  # by cell
        self.marks = sum(_IN_FIRST_CELL[mask] << cell for cell, mask in enumerate(masks) if mask)
        self.places = {digit: self.marks >> 81 * (digit - 1) & ALL_CELLS for digit in DIGITS}

    def without(self, marks: int) -> "Position":
        masks = list(self.masks)
        for mark in members(marks & self.marks):
            masks[mark % 81] ^= 1 << mark // 81
        return Position(masks)

    def after(self, step: Step) -> "Position":
        gone = bits(mark_of(*candidate) for candidate in step.remove + step.place)
        for candidate in step.place:
            gone |= RIVALS[mark_of(*candidate)]
        return self.without(gone)

    def cells_with(self, count: int) -> list[int]:
        """The cells that have so many candidates."""
        return [cell for cell, mask in enumerate(self.masks) if mask.bit_count() == count]

    def absent_from(self, cells: Iterable[int]) -> int:
        """The marks that some cells no longer have."""
        return digits_in(bits(cells), ALL_DIGITS) & ~self.marks

    def two_places(self, digit: int) -> list[tuple[int, int, int]]:
        """Each unit in which a digit has exactly two places, and those cells."""
        places = self.places[digit]
        return [
            (unit, (pair & -pair).bit_length() - 1, pair.bit_length() - 1)
            for unit, cells in enumerate(UNIT_CELLS)
            if (pair := places & cells).bit_count() == 2
        ]


class Finding(NamedTuple):
    """A pattern: in any position that has none of the marks in `needs`, those in `kills` are false.

    The step's `remove` is left empty until it is known which of the removals matter.
    """

    step: Step
    kills: int
    needs: int
