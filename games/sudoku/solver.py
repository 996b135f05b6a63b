"""Solving by search, with proof that there is no second solution.

A sudoku is 324 constraints: each cell holds one digit, and each row, column and box holds each
digit once. A constraint has nine candidates, of which exactly one is true.

A position is one integer with a ten-bit field for each constraint: a bit for each candidate still
possible, under a guard bit. The field of a constraint that is met is zero, so a solved position
is 0, and placing a digit is one AND. Subtracting 1 from every open field at once takes the guard
of those with no candidate, and `x & (x - 1)` drops a candidate from each of the others. So the
first subtraction finds dead ends, the second singles, and the third two-way choices.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from games.sudoku.grid import UNITS, Grid

BUDGET = 20_000  # nodes; the hardest known puzzles take under a tenth of this

_FIELD = 10
_COMPARED = 3  # two-way choices to score, among constraints that have failed and again among the rest

# A candidate is numbered 9 * cell + digit - 1. Cells come last, as the highest bits are read first.
_CONSTRAINTS = [[9 * cell + index for cell in unit] for unit in UNITS for index in range(9)]
_CONSTRAINTS += [[9 * cell + index for index in range(9)] for cell in range(81)]
_EVERYTHING = (1 << _FIELD * len(_CONSTRAINTS)) - 1
_GUARDS = _EVERYTHING // ((1 << _FIELD) - 1) << 9


def _masks() -> tuple[list[int], list[int]]:
    """For each candidate, its own four bits, and the bits that are left once it is placed."""
    bits = [0] * 729
    for field, members in enumerate(_CONSTRAINTS):
        for offset, candidate in enumerate(members):
            bits[candidate] |= 1 << _FIELD * field + offset
    left = [_EVERYTHING] * 729
    for field, members in enumerate(_CONSTRAINTS):
        closed = ~(sum(bits[candidate] for candidate in members) | 1 << _FIELD * field + 9)
        for candidate in members:
            left[candidate] &= closed
    return bits, left


_BITS, _LEFT = _masks()
# These two are indexed by the `bit_length()` of a candidate's bit; the zeros stand for guards.
_CANDIDATE_AT = [candidate for members in _CONSTRAINTS for candidate in (0, *members)]
_LEFT_AT = [_LEFT[candidate] for candidate in _CANDIDATE_AT]


class Verdict(StrEnum):
    ONE = "one"
    NONE = "none"
    MANY = "many"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    solutions: tuple[Grid, ...]  # at most two
    nodes: int


def solve(grid: Grid, budget: int = BUDGET) -> Result:
    """Whether a grid has one solution, none (as with a clash) or many."""
    search = _Search(grid, budget)
    found = tuple(islice(search.solutions(), 2))
    verdict = Verdict.UNKNOWN if search.gave_up else (Verdict.NONE, Verdict.ONE, Verdict.MANY)[len(found)]
    return Result(verdict, found, search.nodes)


def is_forced(grid: Grid, cell: int, digit: int, budget: int = BUDGET) -> bool:
    """Whether it is proved that no solution has another digit in this empty cell."""
    search = _Search(grid, budget, without=_BITS[9 * cell + digit - 1])
    return next(search.solutions(), None) is None and not search.gave_up


def _start(grid: Grid) -> int:
    position = _EVERYTHING
    for cell, digit in enumerate(grid):
        if digit:
            position &= _LEFT[9 * cell + digit - 1]
    # Each digit meets four constraints, unless it shares one with a digit that it clashes with.
    if (position & _GUARDS).bit_count() != 4 * grid.count(0):
        return _GUARDS
    return position


class _Search:
    def __init__(self, grid: Grid, budget: int, without: int = 0) -> None:
        self.grid = grid
        self.budget = budget
        self.root = _start(grid) & ~without
        self.nodes = 0
        self.gave_up = False
        self.placed: list[int] = []  # bit lengths of the candidates placed on the way to this node
        self.failed = 0  # guards of the constraints that have ever run out of candidates
        self.weights = [1] * len(_CONSTRAINTS)  # and how often each did

    def solutions(self) -> Iterator[Grid]:
        placed = self.placed
        stack = [(self.root, 0, 0)]
        while stack:
            if self.nodes >= self.budget:
                self.gave_up = True
                return
            self.nodes += 1
            position, depth, choice = stack.pop()
            placed[depth:] = (choice,) if choice else ()
            position, rest = self._follow_singles(position)
            if position > 0:
                depth = len(placed)
                stack += [(position & _LEFT_AT[bit], depth, bit) for bit in self._choices(position, rest)]
            elif position == 0:
                yield self._filled()

    def _follow_singles(self, position: int) -> tuple[int, int]:
        """The position with no single left (-1 at a dead end), and it less two candidates a field."""
        record = self.placed.append
        while True:
            guards = position & _GUARDS
            ones = guards >> 9
            less_one = position & (position - ones)
            if less_one & guards != guards:
                empty = guards & ~less_one
                self.failed |= empty
                self.weights[empty.bit_length() // _FIELD - 1] += 1
                return -1, 0
            borrowed = less_one - ones
            singles = guards ^ (borrowed & guards)
            if not singles:
                return position, less_one & borrowed
            forced = position & (singles - (singles >> 9))
            while forced:
                bit = forced.bit_length()
                record(bit)
                left = _LEFT_AT[bit]
                position &= left
                forced &= left

    def _choices(self, position: int, rest: int) -> tuple[int, ...]:
        """The candidates of the constraint to branch on: one of those with the fewest."""
        guards = position & _GUARDS
        ones = guards >> 9
        size = 2
        while not (smallest := guards ^ ((rest - ones) & guards)):
            rest &= rest - ones
            size += 1
        if size == 2:
            return self._best_pair(position, smallest)
        start = (smallest & self.failed or smallest).bit_length() - _FIELD
        options = position >> start
        return tuple(start + offset + 1 for offset in range(9) if options >> offset & 1)

    def _best_pair(self, position: int, pairs: int) -> tuple[int, int]:
        """Favours a choice that removes much either way, in a constraint that has often failed."""
        total = position.bit_count()
        suspects = pairs & self.failed
        best, best_score = (0, 0), 0
        for guards in (suspects, pairs ^ suspects):
            options = position & (guards - (guards >> 9))
            for _ in range(_COMPARED):
                if not options:
                    break
                first = options.bit_length()
                options ^= 1 << first - 1
                second = options.bit_length()
                options ^= 1 << second - 1
                score = (
                    (total - (position & _LEFT_AT[first]).bit_count())
                    * (total - (position & _LEFT_AT[second]).bit_count())
                    * self.weights[first // _FIELD]
                )
                if score > best_score:
                    best, best_score = (first, second), score
        return best

    def _filled(self) -> Grid:
        cells = list(self.grid)
        for bit in self.placed:
            cell, index = divmod(_CANDIDATE_AT[bit], 9)
            cells[cell] = index + 1
        return tuple(cells)
