"""Singles: a digit with one place in a unit (hidden), or a cell with one candidate (naked).

`units` holds the unit of a hidden single, and that of a naked single which is its last blank.
"""

from collections.abc import Iterator

from games.bitsets import bits
from games.sudoku.grid import UNITS_OF
from games.sudoku.logic.position import DIGITS, RULE_MARKS, UNIT_CELLS, Finding, Position, mark_of, rule_of
from games.sudoku.logic.step import Step

_BOXES_FIRST = (*range(18, 27), *range(18))


def find_singles(position: Position) -> Iterator[Finding]:
    """The easiest to see come first: a unit's last blank, then boxes, lines and cells."""
    naked = position.cells_with(1)
    blanks = bits(cell for cell, mask in enumerate(position.masks) if mask) if naked else 0
    for cell in naked:
        for unit in UNITS_OF[cell]:
            if blanks & UNIT_CELLS[unit] == 1 << cell:
                yield _single("naked_single", cell, position.masks[cell].bit_length(), (unit,), cell)
    for unit in _BOXES_FIRST:
        for digit in DIGITS:
            places = position.places[digit] & UNIT_CELLS[unit]
            if places.bit_count() == 1:
                yield _single("hidden_single", places.bit_length() - 1, digit, (unit,), rule_of(unit, digit))
    for cell in naked:
        yield _single("naked_single", cell, position.masks[cell].bit_length(), (), cell)


def _single(technique: str, cell: int, digit: int, units: tuple[int, ...], rule: int) -> Finding:
    step = Step(technique, place=((cell, digit),), cells=(cell,), digits=(digit,), units=units)
    return Finding(step, kills=0, needs=RULE_MARKS[rule] ^ 1 << mark_of(cell, digit))
