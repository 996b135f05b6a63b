"""The simplest way to the next digit.

Removals pile up, always from the lowest rung that has any, until a single appears. Each single is
then traced back to the removals that it needs, and the one that asks least of the reader wins.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import takewhile
from operator import or_
from typing import NamedTuple

from games.bitsets import bits
from games.budget import OutOfNodes
from games.sudoku.grid import Grid
from games.sudoku.grid import candidates as candidates_of
from games.sudoku.logic.contradiction import Refuter
from games.sudoku.logic.ladder import ALS_CHAINS, CHAINS, simplest
from games.sudoku.logic.links import effort as link_effort
from games.sudoku.logic.position import Finding, Position, mark_of, removing
from games.sudoku.logic.pruning import credit, prune
from games.sudoku.logic.single import find_singles
from games.sudoku.logic.step import Step

BUDGET = 300_000  # assumptions tried for one digit
MAX_DEPTH = 3  # assumptions held at once

_LINE_EFFORT = 2
_CONTRADICTION_EFFORT = 10
_SHORT_CHAIN = 8  # four plain links; a longer chain gives way to a shorter one through groups or sets
# Chains and proofs within this factor of the shortest are taken together. A longer one is used only
# if it reaches a digit with less effort in all.
_SIMILAR = 1.25


class _Removal(NamedTuple):
    step: Step
    kills: int
    needs: int
    effort: int
    mentions: int  # the marks that its explanation speaks of as candidates


class _Way(NamedTuple):
    effort: int
    removals: list[_Removal]  # each kills only what the single needs
    single: Step


def next_digit(grid: Grid, candidates: Sequence[int], budget: int = BUDGET) -> tuple[Step, ...] | None:
    """The removals that one more digit needs, then the step that places it.

    None for a full grid, or when `budget` assumptions were not enough.
    """
    return _next_digit(_position(grid, candidates), budget)


def explain(grid: Grid, budget: int = BUDGET) -> Iterator[Step]:
    """Every step to the solution. It stops short if one digit is past the budget."""
    position = Position(candidates_of(grid))
    while steps := _next_digit(position, budget):
        for step in steps:
            yield step
            position = position.after(step)


def singles(grid: Grid, candidates: Sequence[int]) -> list[Step]:
    """All that naked and hidden singles force."""
    position, steps = _position(grid, candidates), []
    while single := next(find_singles(position), None):
        steps.append(single.step)
        position = position.after(single.step)
    return steps


def _position(grid: Grid, candidates: Sequence[int]) -> Position:
    return Position([kept & legal for kept, legal in zip(candidates, candidates_of(grid), strict=True)])


def _next_digit(start: Position, budget: int) -> tuple[Step, ...] | None:
    if single := next(find_singles(start), None):
        return (single.step,)
    way = min(_ways(start, Refuter(budget)), key=lambda way: way.effort, default=None)
    return _steps(start, way) if way else None


def _ways(start: Position, refuter: Refuter) -> list[_Way]:
    position = start
    taken: list[_Removal] = []
    ways: list[_Way] = []
    while removals := _removals(position, refuter, _depth_allowed(ways)):
        ways += _ways_after(start, taken + removals)
        least = removals[0].effort
        if any(way.effort <= 2 * least for way in ways):
            break
        short = _compatible(removal for removal in removals if removal.effort <= _SIMILAR * least)
        taken += short
        position = position.without(_kills(short))
        if any(find_singles(position)):
            return [*ways, *_ways_after(start, taken)]
    return ways


def _depth_allowed(ways: Sequence[_Way]) -> int:
    """Once a way is known, the search for a shorter one takes up no heavier tools."""
    if not ways:
        return MAX_DEPTH
    return int(all(any(removal.step.proof for removal in way.removals) for way in ways))


def _removals(position: Position, refuter: Refuter, depth: int) -> list[_Removal]:
    """What the simplest technique that works finds, the shortest first."""
    effort, findings = _CONTRADICTION_EFFORT, list[Finding]()
    if found := simplest(position, ALS_CHAINS.level):
        effort, findings = found[0].effort, found[1]
        if found[0] is CHAINS and (least := reading_effort(findings[0].step)) > _SHORT_CHAIN:
            findings += takewhile(lambda each: reading_effort(each.step) < least, ALS_CHAINS.find(position))
    elif depth:
        try:
            findings = refuter.findings(position, depth)
        except OutOfNodes:
            return []
    removals = [
        _Removal(step, kills, needs, effort + reading_effort(step), _mentions(step) & position.marks)
        for step, kills, needs in findings
    ]
    return sorted(removals, key=lambda removal: removal.effort)


def reading_effort(step: Step) -> int:
    """The effort that grows with a step's length."""
    if step.proof:
        return _LINE_EFFORT * step.proof.length
    return sum(link_effort(len(at.within), len(at.cells + at.then_cells) > 2) for at in step.links)


def _mentions(step: Step) -> int:
    if step.proof:
        return bits(mark_of(*candidate) for candidate in step.proof.candidates())
    if links := step.links:
        return bits(
            mark_of(cell, digit)
            for link in links
            for cell in link.within or link.cells + link.then_cells
            for digit in link.digits or (link.digit,)
        )
    return bits(mark_of(cell, digit) for cell in step.cells for digit in step.digits)


def _compatible(removals: Iterable[_Removal]) -> list[_Removal]:
    """Leave out those that speak of a candidate which an earlier one removes.

    They were found side by side and are still sound, but would puzzle someone who reads them in turn.
    """
    kept, gone = [], 0
    for removal in removals:
        if not removal.mentions & gone:
            kept.append(removal)
            gone |= removal.kills
    return kept


def _kills(removals: Iterable[_Removal]) -> int:
    return reduce(or_, (removal.kills for removal in removals), 0)


def _ways_after(start: Position, removals: Sequence[_Removal]) -> Iterator[_Way]:
    credited = credit(removals, start.marks)
    for single in find_singles(start.without(_kills(removals))):
        kept, _ = prune(credited, single.needs)
        trimmed = [removal._replace(kills=wanted) for removal, wanted in kept]
        if len(_compatible(trimmed)) == len(trimmed):
            yield _Way(sum(removal.effort for removal in trimmed), trimmed, single.step)


def _steps(start: Position, way: _Way) -> tuple[Step, ...]:
    steps = (removing(removal.step, marks) for removal, marks in credit(way.removals, start.marks))
    return (*steps, way.single)
