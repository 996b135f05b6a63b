"""Placing queens as a person does: by lines with one safe square, and by trying a square out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

MAX_FORCED = 2  # queens that a person is asked to imagine after the one tried
MAX_RIVALS = 2


@dataclass(frozen=True, slots=True)
class Line:
    kind: str  # "row" or "column"
    index: int
    safe: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Trial:
    """A queen on `square` forces others, and then `starved` has no safe square."""

    square: int
    forced: tuple[int, ...]
    starved: Line


@dataclass(frozen=True, slots=True)
class Deduction:
    """`square` needs a queen, since each other safe square of `line` fails."""

    square: int
    line: Line
    rivals: tuple[Trial, ...]


@cache
def attacks(square: int, size: int) -> frozenset[int]:
    """The squares in line with this one, itself included."""
    rank, file = divmod(square, size)
    return frozenset(
        r * size + f
        for r in range(size)
        for f in range(size)
        if r == rank or f == file or abs(r - rank) == abs(f - file)
    )


def attacked(queens: Collection[int], size: int) -> frozenset[int]:
    return frozenset().union(*(attacks(queen, size) for queen in queens))


def open_lines(queens: Collection[int], size: int) -> list[Line]:
    """Rows and columns without a queen, those with the fewest safe squares first."""
    unsafe = attacked(queens, size)
    lines = [
        Line(kind, index, tuple(square for square in squares if square not in unsafe))
        for index in range(size)
        for kind, squares in (
            ("row", range(index * size, (index + 1) * size)),
            ("column", range(index, size * size, size)),
        )
        if not any(queen in squares for queen in queens)
    ]
    return sorted(lines, key=lambda line: len(line.safe))


def starved_line(queens: Collection[int], size: int) -> Line | None:
    return next((line for line in open_lines(queens, size) if not line.safe), None)


def deduce(queens: Collection[int], size: int) -> Deduction | None:
    """The deduction that takes the fewest words, in a position that has a solution."""
    lines = open_lines(queens, size)
    if lines and len(lines[0].safe) == 1:
        return Deduction(lines[0].safe[0], lines[0], ())
    return min(
        _by_trial(queens, size, lines),
        key=lambda deduction: sum(2 + len(trial.forced) for trial in deduction.rivals),
        default=None,
    )


def follows(queens: Collection[int], size: int) -> bool:
    """Whether deductions alone fill the board, which also proves that it has one solution."""
    placed = list(queens)
    while deduction := deduce(placed, size):
        placed.append(deduction.square)
    return len(placed) == size


def _by_trial(queens: Collection[int], size: int, lines: list[Line]) -> Iterator[Deduction]:
    short = [line for line in lines if len(line.safe) <= MAX_RIVALS + 1]
    trials = {square: _refute(queens, size, square) for square in {s for line in short for s in line.safe}}
    for line in short:
        left = [square for square in line.safe if not trials[square]]
        if len(left) == 1:
            yield Deduction(left[0], line, tuple(trial for s in line.safe if (trial := trials[s])))


def _refute(queens: Collection[int], size: int, square: int) -> Trial | None:
    """The shortest chain of forced queens that starves a line."""
    chains: list[tuple[int, ...]] = [()]
    for forced in chains:
        lines = open_lines([*queens, square, *forced], size)
        if lines and not lines[0].safe:
            return Trial(square, forced, lines[0])
        if len(forced) < MAX_FORCED:
            singles = {line.safe[0] for line in lines if len(line.safe) == 1}
            chains.extend((*forced, single) for single in sorted(singles))
    return None
