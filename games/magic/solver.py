"""Listing, counting and drawing magic squares by backtracking.

Squares are filled in an order that completes lines early. A line that still needs `need` with `k`
blanks after this one bounds the number here from both sides, and its last blank is forced.
Sets of numbers are bit masks: bit `n` stands for the number `n`.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

from games.bitsets import members
from games.budget import UNKNOWN, Budget, OutOfNodes, Unknown
from games.magic.lines import Grid, lines, magic_sum
from games.squares import check_board

MAX_LISTED = 4  # order 5 has over two thousand million
NODES = 5_000_000
_NODES_A_DRAW = 300

# A square, and for each line through it: its index, and the least and most that its later blanks can hold.
_Step = tuple[int, tuple[tuple[int, int, int], ...]]


def all_squares(size: int, nodes: int = NODES) -> list[Grid] | Unknown:
    distinct = distinct_squares(size, nodes)
    if distinct is UNKNOWN:
        return UNKNOWN
    return sorted({image for grid in distinct for image in _images(grid, size)})


def count_squares(size: int, nodes: int = NODES) -> int | Unknown:
    squares = all_squares(size, nodes)
    return squares if squares is UNKNOWN else len(squares)


def distinct_squares(size: int, nodes: int = NODES) -> list[Grid] | Unknown:
    """One of each eight squares that are rotations and reflections of each other."""
    try:
        return sorted(_search(size, Budget(nodes)))
    except OutOfNodes:
        return UNKNOWN


def random_square(size: int, rng: Random, nodes: int = NODES) -> Grid | Unknown | None:
    """Many short searches, since a bad start is cheaper to drop than to exhaust."""
    for _ in range(nodes // _NODES_A_DRAW):
        try:
            grid = next(_search(size, Budget(_NODES_A_DRAW), rng), None)
        except OutOfNodes:
            continue
        return grid and rng.choice(list(_images(grid, size)))
    return UNKNOWN


def _search(size: int, budget: Budget, rng: Random | None = None) -> Iterator[Grid]:
    check_board(size)
    area, plan = size * size, _plan(size)
    grid = [0] * area
    needs = [magic_sum(size)] * len(lines(size))
    # Of eight images, one alone has its least corner at a1 and a smaller corner beside it than above it.
    exceeds = {area - 1: 0, size - 1: 0, area - size: size - 1} if size > 1 else {}

    def fill(depth: int, free: int) -> Iterator[Grid]:
        budget.spend()
        square, crossing = plan[depth]
        low, high = grid[exceeds[square]] + 1 if square in exceeds else 1, area
        for line, least, most in crossing:
            low, high = max(low, needs[line] - most), min(high, needs[line] - least)
        numbers = list(members(free & (2 << high) - (1 << low))) if low <= high else []
        if rng:
            rng.shuffle(numbers)
        for number in numbers:
            grid[square] = number
            if depth + 1 == area:
                yield tuple(grid)
                return
            for line, _, _ in crossing:
                needs[line] -= number
            yield from fill(depth + 1, free ^ 1 << number)
            for line, _, _ in crossing:
                needs[line] += number

    return fill(0, (2 << area) - 2)


@cache
def _plan(size: int) -> list[_Step]:
    area = size * size
    blanks = [set(line.squares) for line in lines(size)]
    corners = list(dict.fromkeys((0, area - 1, size - 1, area - size)))
    plan = []
    while left := sorted(set().union(*blanks)):
        square = corners.pop(0) if corners else min(left, key=lambda s: _tightness(s, blanks, size))
        crossing = []
        for index, line in enumerate(blanks):
            if square in line:
                line.remove(square)
                least = len(line) * (len(line) + 1) // 2
                crossing.append((index, least, len(line) * (area + 1) - least))
        plan.append((square, tuple(crossing)))
    return plan


def _tightness(square: int, blanks: list[set[int]], size: int) -> list[int]:
    return [*sorted(len(line) for line in blanks if square in line), size + 1]


def _images(grid: Grid, size: int) -> Iterator[Grid]:
    for _ in range(4):
        grid = tuple(number for file in range(size) for number in grid[file::size])
        yield grid
        grid = tuple(
            number for start in range(0, len(grid), size) for number in grid[start : start + size][::-1]
        )
        yield grid
