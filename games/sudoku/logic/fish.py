"""X-wing, swordfish and jellyfish: in so many rows, a digit keeps to as many columns (or the reverse).

`units` holds the lines that confine the digit, then the lines that lose it.
"""

from collections.abc import Iterator

from games.bitsets import members
from games.sudoku.logic.position import UNIT_CELLS, Finding, Position, digit_in
from games.sudoku.logic.step import Step
from games.sudoku.logic.subsets import locked_sets

_NAMES = {2: "x_wing", 3: "swordfish", 4: "jellyfish"}

# The first of the nine base units, the first of the units that cross them, and the distance between
# the cells of two neighbouring lines of each kind.
_DIRECTIONS = ((0, 9, 9, 1), (9, 0, 1, 9))


def fish(position: Position, size: int) -> Iterator[Finding]:
    for digit, places in position.places.items():
        for first_base, first_cover, base_gap, cover_gap in _DIRECTIONS:
            # Slid onto the first line, the places of different lines can be compared.
            lines = [places >> base_gap * line & UNIT_CELLS[first_base] for line in range(9)]
            for chosen, crossings in locked_sets(lines, size):
                bases = [first_base + line for line in members(chosen)]
                covers = [first_cover + cell // cover_gap for cell in members(crossings)]
                base = sum(UNIT_CELLS[unit] for unit in bases)
                cover = sum(UNIT_CELLS[unit] for unit in covers)
                if places & cover & ~base:
                    cells = tuple(members(places & base))
                    step = Step(_NAMES[size], cells=cells, digits=(digit,), units=(*bases, *covers))
                    yield Finding(step, digit_in(cover & ~base, digit), digit_in(base & ~places, digit))
