"""Positions that take too long to find on demand, from stock.txt, which `stocking` writes.

A line has a name, a grid, and any candidates struck out, each as row, column and digit.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from random import Random

from games.bitsets import bits
from games.sudoku.grid import Grid, candidates, cell_at, digits
from games.sudoku.position import from_line, to_line


def line_of(name: str, grid: Grid, masks: Sequence[int]) -> str:
    struck = (
        f"{cell // 9 + 1}{cell % 9 + 1}{digit}"
        for cell, legal in enumerate(candidates(grid))
        for digit in digits(legal & ~masks[cell])
    )
    return " ".join([name, to_line(grid), *struck])


@cache
def positions(name: str) -> list[tuple[Grid, tuple[int, ...]]]:
    """Each grid of that name, with its candidates."""
    found = []
    for line in files(__package__).joinpath("stock.txt").read_text("ascii").splitlines():
        if line.startswith(f"{name} "):
            _, text, *struck = line.split()
            grid = from_line(text)
            masks = candidates(grid)
            for row, column, digit in (map(int, each) for each in struck):
                masks[cell_at(row, column)] ^= 1 << digit - 1
            found.append((grid, tuple(masks)))
    return found


def draw(name: str, rng: Random) -> tuple[Grid, tuple[int, ...]]:
    """One of them, with other digits and its lines in another order. A symmetric puzzle stays so."""
    grid, masks = rng.choice(positions(name))
    rows, columns, labels = _line_order(rng), _line_order(rng), [0, *rng.sample(range(1, 10), 9)]
    down, across = rng.choice([(9, 1), (1, 9)])
    cells = [down * row + across * column for row in rows for column in columns]
    return (
        tuple(labels[grid[cell]] for cell in cells),
        tuple(bits(labels[digit] - 1 for digit in digits(masks[cell])) for cell in cells),
    )


def _line_order(rng: Random) -> list[int]:
    band = rng.choice((0, 6))
    half = [*rng.sample(range(band, band + 3), 3), rng.choice((3, 5))]
    return [*half, 4, *(8 - line for line in reversed(half))]
