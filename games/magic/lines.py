"""The lines of a magic square. A grid holds a number for each square, a1 first, with 0 for a blank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from games.squares import FILES, square_name

Grid = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Line:
    kind: str  # "row", "column" or "diagonal"
    name: str
    squares: range

    def total(self, grid: Sequence[int]) -> int:
        return sum(grid[square] for square in self.squares)

    def blanks(self, grid: Sequence[int]) -> int:
        return sum(not grid[square] for square in self.squares)


def magic_sum(size: int) -> int:
    return size * (size * size + 1) // 2


@cache
def lines(size: int) -> tuple[Line, ...]:
    """The rows, the columns, then the two diagonals."""
    area = size * size
    diagonals = range(0, area, size + 1), range(area - size, 0, 1 - size) if size > 1 else range(1)
    return (
        *(Line("row", str(rank + 1), range(rank * size, (rank + 1) * size)) for rank in range(size)),
        *(Line("column", FILES[file], range(file, area, size)) for file in range(size)),
        *(Line("diagonal", f"{square_name(d[0], size)}–{square_name(d[-1], size)}", d) for d in diagonals),
    )


def unused(grid: Sequence[int]) -> list[int]:
    return sorted(set(range(1, len(grid) + 1)).difference(grid))
