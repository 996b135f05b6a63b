"""Filling a magic square as a person does: by what the sums of the lines through a square allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.magic.lines import Line, lines, magic_sum, unused

MAX_BLANKS = 3  # in a line whose sums a person is asked to list
MAX_WAYS = 4


@dataclass(frozen=True, slots=True)
class Clue:
    """The ways to make what a line still needs from the unused numbers."""

    line: Line
    need: int
    ways: tuple[tuple[int, ...], ...]

    @property
    def numbers(self) -> set[int]:
        return set().union(*self.ways)


@dataclass(frozen=True, slots=True)
class Deduction:
    """`number` is the only one that all the clues allow on `square`."""

    square: int
    number: int
    clues: tuple[Clue, ...]


def deduce(grid: Sequence[int], size: int) -> Deduction | None:
    """The deduction that takes the fewest words, in a position that has a solution."""
    return min(
        _deductions(grid, size),
        key=lambda deduction: sum(len(way) for clue in deduction.clues for way in clue.ways),
        default=None,
    )


def follows(givens: Sequence[int], size: int) -> bool:
    """Whether deductions alone fill the grid, which also proves that it has one solution."""
    grid = list(givens)
    while deduction := next(_deductions(grid, size), None):
        grid[deduction.square] = deduction.number
    return all(grid)


def _deductions(grid: Sequence[int], size: int) -> Iterator[Deduction]:
    clues = list(_clues(grid, size))
    for square in (square for square, number in enumerate(grid) if not number):
        crossing = [clue for clue in clues if square in clue.line.squares]
        for count in range(1, len(crossing) + 1):
            for chosen in combinations(crossing, count):
                allowed = set.intersection(*(clue.numbers for clue in chosen))
                if len(allowed) == 1:
                    yield Deduction(square, allowed.pop(), chosen)


def _clues(grid: Sequence[int], size: int) -> Iterator[Clue]:
    free = unused(grid)
    for line in lines(size):
        if 0 < (blanks := line.blanks(grid)) <= MAX_BLANKS:
            need = magic_sum(size) - line.total(grid)
            ways = tuple(way for way in combinations(free, blanks) if sum(way) == need)
            if len(ways) <= MAX_WAYS:
                yield Clue(line, need, ways)
