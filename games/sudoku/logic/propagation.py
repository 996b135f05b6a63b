"""Following singles at speed, for grading and for trying out assumptions.

All 324 rules stand in one integer, ten bits each: nine for the options and a spare one on top. A
mark thus has four bits, one in each of its rules, and making it true is one AND. Adding 511 to every
field carries into the spare bit of those that are not empty; doing so again with each field's lowest
bit cleared shows those with two options or more. The rest are the singles.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from games.bitsets import bits, members
from games.sudoku.grid import ALL_DIGITS, Grid
from games.sudoku.logic.position import OPTIONS, RULE_MARKS, RULES_OF, Position, mark_of

FIELD = 10

_ONES = bits(range(0, FIELD * len(OPTIONS), FIELD))
_FULL = _ONES * ALL_DIGITS
_SPARE = _ONES << 9
_CELL_FIELDS = (1 << FIELD * 81) - 1

MARK_AT = tuple(mark for options in OPTIONS for mark in (*options, -1))
_BITS_OF = tuple(
    bits(FIELD * rule + OPTIONS[rule].index(mark) for rule in rules) for mark, rules in enumerate(RULES_OF)
)
_RULE_BITS = tuple(reduce(or_, (_BITS_OF[mark] for mark in options)) for options in OPTIONS)
_UNAFFECTED = tuple(_FULL ^ reduce(or_, (_RULE_BITS[rule] for rule in rules)) for rules in RULES_OF)
_COMPATIBLE = tuple(others | own | _SPARE for others, own in zip(_UNAFFECTED, _BITS_OF, strict=True))


class Board(NamedTuple):
    possible: int  # the marks that are not false
    undecided: int  # those of them that are not yet true

    @classmethod
    def of_grid(cls, grid: Grid) -> "Board":
        possible = undecided = _FULL
        for cell, digit in enumerate(grid):
            if digit:
                mark = mark_of(cell, digit)
                possible &= _COMPATIBLE[mark]
                undecided &= _UNAFFECTED[mark]
        return cls(possible, undecided)

    @classmethod
    def of_position(cls, position: Position) -> "Board":
        undecided = reduce(or_, (_BITS_OF[mark] for mark in members(position.marks)), 0)
        # The spare bit keeps a rule that is already met from looking empty.
        met = bits(FIELD * rule + 9 for rule, marks in enumerate(RULE_MARKS) if not marks & position.marks)
        return cls(undecided | met, undecided)

    def masks(self) -> list[int]:
        cells = self.undecided & _CELL_FIELDS
        return [cells >> shift & ALL_DIGITS for shift in range(0, FIELD * 81, FIELD)]

    def assuming(self, mark: int) -> "Board":
        return Board(self.possible & _COMPATIBLE[mark], self.undecided & _UNAFFECTED[mark])

    def without(self, mark: int) -> "Board":
        own = self.undecided & _BITS_OF[mark]
        return Board(self.possible ^ own, self.undecided ^ own)


def follow_singles(board: Board) -> tuple[Board, list[int], int]:
    """Place singles, a wave at a time, until there are none or a rule has no option.

    Returns the board, the bit of each single (which gives both its mark and its rule) and the spare
    bits of the rules that were left empty.
    """
    possible, undecided = board
    trail: list[int] = []
    while (filled := possible + _FULL & _SPARE) == _SPARE:
        several = (possible & possible - _ONES) + _FULL & _SPARE
        singles = undecided ^ (undecided & several - (several >> 9))
        if not singles:
            break
        while singles:
            bit = singles.bit_length() - 1
            trail.append(bit)
            mark = MARK_AT[bit]
            possible &= _COMPATIBLE[mark]
            undecided &= _UNAFFECTED[mark]
            singles &= undecided
    return Board(possible, undecided), trail, filled ^ _SPARE


def rules_in(spare_bits: int) -> Iterator[int]:
    return (bit // FIELD for bit in members(spare_bits))
