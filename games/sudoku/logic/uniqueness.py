"""Unique rectangles and BUG: what would leave the puzzle with two solutions cannot happen.

Four blanks on two rows, two columns and two boxes cannot end up with just two digits between them,
since those could be swapped. `cells` holds first the corners that have only the two digits (the
floor), then the others (the roof); `digits` starts with the two.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import or_

from games.bitsets import bits
from games.sudoku.grid import ALL_DIGITS, UNITS, UNITS_OF, digits
from games.sudoku.logic.position import (
    RULE_MARKS,
    SEES,
    UNIT_CELLS,
    Finding,
    Position,
    digit_in,
    digits_in,
    mark_of,
)
from games.sudoku.logic.step import Step

_Cells = tuple[int, ...]


def unique_rectangle(position: Position) -> Iterator[Finding]:
    for pair, floor, roof in _rectangles(position):
        findings = [*_extra_digit(position, pair, floor, roof)]
        if len(roof) == 2:
            for unit in sorted(set(UNITS_OF[roof[0]]) & set(UNITS_OF[roof[1]])):
                findings += _locked_digit(position, pair, floor, roof, unit)
                findings += _extra_subset(position, pair, floor, roof, unit)
        yield from (finding for finding in findings if finding.kills & position.marks)


def _rectangles(position: Position) -> Iterator[tuple[int, _Cells, _Cells]]:
    """Each rectangle in which one side holds only a pair, and the other corners some of it."""
    masks, seen = position.masks, set()
    for a, b in combinations(position.cells_with(2), 2):
        pair = masks[a]
        if masks[b] != pair:
            continue
        if a // 9 == b // 9:
            sides = zip(UNITS[UNITS_OF[a][1]], UNITS[UNITS_OF[b][1]], strict=True)
        elif a % 9 == b % 9:
            sides = zip(UNITS[UNITS_OF[a][0]], UNITS[UNITS_OF[b][0]], strict=True)
        else:
            continue
        for c, d in sides:
            if c == a or not (masks[c] & pair and masks[d] & pair):
                continue
            corners = tuple(sorted((a, b, c, d)))
            roof = tuple(cell for cell in corners if masks[cell] != pair)
            if roof and corners not in seen and len({UNITS_OF[cell][2] for cell in corners}) == 2:
                seen.add(corners)
                yield pair, tuple(cell for cell in corners if cell not in roof), roof


def _extra_digit(position: Position, pair: int, floor: _Cells, roof: _Cells) -> Iterator[Finding]:
    """Type 1: a lone roof cell holds neither of the pair. Type 2: the roof holds its one extra digit."""
    extra = digits((position.masks[roof[0]] | position.masks[roof[-1]]) & ~pair)
    if len(roof) == 1:
        step = Step("unique_rectangle_1", cells=floor + roof, digits=digits(pair))
        yield Finding(step, digits_in(bits(roof), pair), position.absent_from(floor))
    elif len(extra) == 1:
        step = Step("unique_rectangle_2", cells=floor + roof, digits=digits(pair) + extra)
        targets = SEES[roof[0]] & SEES[roof[1]]
        yield Finding(step, digit_in(targets, extra[0]), position.absent_from(floor + roof))


def _extra_subset(position: Position, pair: int, floor: _Cells, roof: _Cells, unit: int) -> Iterator[Finding]:
    """Type 3: the roof's extra digits act as one cell of a naked subset.

    The subset's other cells end `cells`, and its digits end `digits`.
    """
    masks = position.masks
    extra = (masks[roof[0]] | masks[roof[1]]) & ~pair
    others = [cell for cell in UNITS[unit] if masks[cell] and not masks[cell] & pair]
    for size in (1, 2, 3):
        for partners in combinations(others, size):
            mask = reduce(or_, (masks[cell] for cell in partners), extra)
            if mask.bit_count() == size + 1:
                cells = floor + roof + partners
                step = Step(
                    "unique_rectangle_3", cells=cells, digits=digits(pair) + digits(mask), units=(unit,)
                )
                kills = digits_in(UNIT_CELLS[unit] ^ bits(roof + partners), mask)
                yield Finding(step, kills, position.absent_from(cells))


def _locked_digit(position: Position, pair: int, floor: _Cells, roof: _Cells, unit: int) -> Iterator[Finding]:
    """Type 4: the roof must hold the first of `digits`, so it cannot hold the second too."""
    for locked, other in (digits(pair), digits(pair)[::-1]):
        if position.places[locked] & UNIT_CELLS[unit] == bits(roof):
            step = Step("unique_rectangle_4", cells=floor + roof, digits=(locked, other), units=(unit,))
            needs = position.absent_from(floor) | digit_in(UNIT_CELLS[unit] ^ bits(roof), locked)
            yield Finding(step, digit_in(bits(roof), other), needs)


def bug(position: Position) -> Iterator[Finding]:
    """Bivalue universal grave: but for one mark, every rule has two options.

    Without that mark, taking the other option everywhere would turn a solution into a second one.
    """
    crowded = [cell for cell, mask in enumerate(position.masks) if mask.bit_count() > 2]
    if len(crowded) != 1:
        return
    [cell] = crowded
    for digit in digits(position.masks[cell]):
        rest = position.marks ^ 1 << mark_of(cell, digit)
        if all((rest & rule).bit_count() in (0, 2) for rule in RULE_MARKS):
            step = Step("bug", cells=(cell,), digits=(digit,))
            kills = digits_in(1 << cell, ALL_DIGITS ^ 1 << (digit - 1))
            yield Finding(step, kills, position.absent_from(range(81)))
