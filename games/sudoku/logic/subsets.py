"""Pairs, triples and quads: in one unit, as many cells as digits belong to each other."""

from collections.abc import Iterator, Sequence

from games.bitsets import members
from games.sudoku.grid import ALL_DIGITS, UNITS, digits
from games.sudoku.logic.position import UNIT_CELLS, Finding, Position, digits_in
from games.sudoku.logic.step import Step

_NAMES = {2: "pair", 3: "triple", 4: "quad"}


def locked_sets(sets: Sequence[int], size: int) -> list[tuple[int, int]]:
    """The ways to choose `size` of the sets that have only `size` members between them.

    Each is a pair of bit sets: the indexes that were chosen, and the members.
    """
    small = [(1 << index, each) for index, each in enumerate(sets) if 2 <= each.bit_count() <= size]
    if len(small) < size:
        return []
    partial = [(0, 0)]
    for _ in range(size):
        partial = [
            (chosen | index, union | each)
            for chosen, union in partial
            for index, each in small
            if index > chosen and (union | each).bit_count() <= size
        ]
    return partial


def naked(position: Position, size: int) -> Iterator[Finding]:
    """So many cells hold only so many digits, which the rest of the unit then loses."""
    for unit, unit_cells in enumerate(UNITS):
        for chosen, mask in locked_sets([position.masks[cell] for cell in unit_cells], size):
            cells = sum(1 << unit_cells[index] for index in members(chosen))
            kills = digits_in(UNIT_CELLS[unit] ^ cells, mask)
            if kills & position.marks:
                step = _step(f"naked_{_NAMES[size]}", unit, cells, mask)
                yield Finding(step, kills, digits_in(cells, ALL_DIGITS ^ mask))


def hidden(position: Position, size: int) -> Iterator[Finding]:
    """So many digits fit only so many cells, which then lose their other candidates."""
    for unit, unit_cells in enumerate(UNIT_CELLS):
        for mask, cells in locked_sets([places & unit_cells for places in position.places.values()], size):
            kills = digits_in(cells, ALL_DIGITS ^ mask)
            if kills & position.marks:
                step = _step(f"hidden_{_NAMES[size]}", unit, cells, mask)
                yield Finding(step, kills, digits_in(unit_cells ^ cells, mask))


def _step(technique: str, unit: int, cells: int, mask: int) -> Step:
    return Step(technique, cells=tuple(members(cells)), digits=digits(mask), units=(unit,))
