"""Skyscraper and two-string kite: a digit has two places in each of two lines, and one end of the
first sees one end of the second. One of the far ends then holds the digit.

`cells` runs far end, near end, near end, far end. `units` holds the two lines, then the unit that
the near ends share.
"""

from collections.abc import Iterator
from itertools import combinations, product

from games.bitsets import bits
from games.sudoku.grid import UNITS_OF
from games.sudoku.logic.position import SEES, UNIT_CELLS, Finding, Position, digit_in
from games.sudoku.logic.step import Step

_BOX = 2


def skyscraper(position: Position) -> Iterator[Finding]:
    return _turbots("skyscraper", position, parallel=True)


def kite(position: Position) -> Iterator[Finding]:
    return _turbots("kite", position, parallel=False)


def _turbots(technique: str, position: Position, *, parallel: bool) -> Iterator[Finding]:
    for digit, places in position.places.items():
        lines = [pair for pair in position.two_places(digit) if pair[0] < 18]
        for (first, a, b), (second, c, d) in combinations(lines, 2):
            if (first // 9 == second // 9) != parallel or len({a, b, c, d}) < 4:
                continue
            # Two rows are joined by a column, two columns by a row, and one of each by a box.
            joint = 1 - first // 9 if parallel else _BOX
            for (start, near), (other, end) in product(((a, b), (b, a)), ((c, d), (d, c))):
                unit, targets = UNITS_OF[near][joint], SEES[start] & SEES[end]
                if unit == UNITS_OF[other][joint] and targets & places:
                    cells = (start, near, other, end)
                    step = Step(technique, cells=cells, digits=(digit,), units=(first, second, unit))
                    needs = (UNIT_CELLS[first] | UNIT_CELLS[second]) & ~bits(cells)
                    yield Finding(step, digit_in(targets, digit), digit_in(needs, digit))
