"""Skyscraper and two-string kite: a digit has two places in each of two lines, and one end of the
first sees one end of the second. One of the far ends then holds the digit.

`cells` runs far end, near end, near end, far end. `units` holds the two lines, then the unit that
the near ends share.
"""

from collections.abc import Iterator
from itertools import combinations, product

from games.bitsets import bits
from games.sudoku.grid import UNITS_OF
from games.sudoku.logic.links import chain_finding, grouped_links, plain_links, rivals
from games.sudoku.logic.position import ALL_CELLS, SEES, UNIT_CELLS, Finding, Position, candidate_of, digit_in
from games.sudoku.logic.step import Step

_BOX = 2  # of a cell's three units
_BOXES = range(18, 27)


def skyscraper(position: Position) -> Iterator[Finding]:
    return _turbots("skyscraper", position, parallel=True)


def kite(position: Position) -> Iterator[Finding]:
    return _turbots("kite", position, parallel=False)


def empty_rectangle(position: Position) -> Iterator[Finding]:
    """A box has a digit in just one row and one column, and one of those sees an end of such a line.

    It is told as a chain of two links: the box, then the line.
    """
    plain = [link for link in plain_links(position) if not link.within]
    for box in (*plain, *grouped_links(position, _BOXES)):
        if box.unit is None or box.unit not in _BOXES:
            continue
        outside = digit_in(ALL_CELLS ^ UNIT_CELLS[box.unit], candidate_of(box.true.bit_length() - 1)[1])
        beyond, targets = rivals(box.true) & outside, rivals(box.false) & position.marks
        for line in plain:
            joined = line.false & beyond and line.true & outside and line.unit not in _BOXES
            if joined and rivals(line.true) & targets:
                yield chain_finding(position, (box, line), "empty_rectangle")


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
