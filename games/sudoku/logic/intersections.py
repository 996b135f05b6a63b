"""Pointing and claiming: within one unit, a digit is confined to the cells shared with another.

`units` holds the unit that confines the digit, then the unit that loses it.
"""

from collections.abc import Iterator, Sequence

from games.bitsets import members
from games.sudoku.logic.position import UNIT_CELLS, Finding, Position, digit_in
from games.sudoku.logic.step import Step

# Two units, the cells of the first alone, those that they share, and those of the second alone.
_Crossing = tuple[int, int, int, int, int]


def _crossings(sources: range, targets: range) -> list[_Crossing]:
    return [
        (source, target, UNIT_CELLS[source] ^ shared, shared, UNIT_CELLS[target] ^ shared)
        for source in sources
        for target in targets
        if (shared := UNIT_CELLS[source] & UNIT_CELLS[target])
    ]


_BOX_TO_LINE = _crossings(range(18, 27), range(18))
_LINE_TO_BOX = _crossings(range(18), range(18, 27))


def pointing(position: Position) -> Iterator[Finding]:
    return _confined("pointing", _BOX_TO_LINE, position)


def claiming(position: Position) -> Iterator[Finding]:
    return _confined("claiming", _LINE_TO_BOX, position)


def _confined(technique: str, crossings: Sequence[_Crossing], position: Position) -> Iterator[Finding]:
    for digit, places in position.places.items():
        for source, target, source_only, shared, target_only in crossings if places else ():
            if not places & source_only and places & shared and places & target_only:
                cells = tuple(members(places & shared))
                step = Step(technique, cells=cells, digits=(digit,), units=(source, target))
                needs = UNIT_CELLS[source] & ~places
                yield Finding(step, digit_in(target_only, digit), digit_in(needs, digit))
