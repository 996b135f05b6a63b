"""XY-, XYZ- and W-wings: one of a few cells holds a digit, so a cell that sees them all does not.

The digit that is removed comes last in `digits`.
"""

from collections.abc import Iterator
from itertools import combinations

from games.bitsets import bits, members
from games.sudoku.grid import digits
from games.sudoku.logic.position import SEES, UNIT_CELLS, Finding, Position, digit_in
from games.sudoku.logic.step import Step


def xy_wing(position: Position) -> Iterator[Finding]:
    """`cells` holds the pivot {x, y}, then the wings {x, z} and {y, z}; `digits` is x, y, z."""
    return _pivoted("xy_wing", position, pivot_size=2)


def xyz_wing(position: Position) -> Iterator[Finding]:
    """The same, but the pivot may be z as well."""
    return _pivoted("xyz_wing", position, pivot_size=3)


def _pivoted(technique: str, position: Position, pivot_size: int) -> Iterator[Finding]:
    masks = position.masks
    pairs = bits(position.cells_with(2))
    for pivot in position.cells_with(pivot_size):
        for left, right in combinations(members(pairs & SEES[pivot]), 2):
            shared, apart = masks[left] & masks[right], masks[left] ^ masks[right]
            if not shared or masks[pivot] != (apart | shared if pivot_size == 3 else apart):
                continue
            x, y, z = (mask.bit_length() for mask in (masks[left] ^ shared, masks[right] ^ shared, shared))
            targets = SEES[left] & SEES[right] & (SEES[pivot] if pivot_size == 3 else -1)
            if targets & position.places[z]:
                step = Step(technique, cells=(pivot, left, right), digits=(x, y, z))
                yield Finding(step, digit_in(targets, z), position.absent_from(step.cells))


def w_wing(position: Position) -> Iterator[Finding]:
    """Two cells {x, z} cannot both be x, since they see the only two places for x in a unit.

    `cells` runs wing, the place that it sees, the other place, the other wing; `digits` is x, z.
    """
    masks = position.masks
    for left, right in combinations(position.cells_with(2), 2):
        if masks[left] != masks[right] or SEES[left] >> right & 1:
            continue
        targets = SEES[left] & SEES[right]
        for x, z in (digits(masks[left]), digits(masks[left])[::-1]):
            if targets & position.places[z] and (bridge := _bridge(position, x, left, right)):
                unit, near, far = bridge
                step = Step("w_wing", cells=(left, near, far, right), digits=(x, z), units=(unit,))
                elsewhere = digit_in(UNIT_CELLS[unit] ^ bits((near, far)), x)
                needs = position.absent_from((left, right)) | elsewhere
                yield Finding(step, digit_in(targets, z), needs)


def _bridge(position: Position, digit: int, left: int, right: int) -> tuple[int, int, int] | None:
    for unit, a, b in position.two_places(digit):
        for near, far in ((a, b), (b, a)):
            if SEES[left] >> near & 1 and SEES[right] >> far & 1:
                return unit, near, far
    return None
