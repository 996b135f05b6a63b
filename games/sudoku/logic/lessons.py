"""What there is to learn, a position to try each technique on, and every right answer in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import inf
from random import Random
from typing import NamedTuple

from games.sudoku.generator import dig, full_grid
from games.sudoku.grid import Grid
from games.sudoku.grid import candidates as candidates_of
from games.sudoku.logic import almost_locked, chains, stock
from games.sudoku.logic.contradiction import Refuter
from games.sudoku.logic.ladder import LADDER, LEVELS, simplest
from games.sudoku.logic.position import Finding, Position, removing
from games.sudoku.logic.reasoner import BUDGET, next_digit, reading_effort
from games.sudoku.logic.single import find_singles
from games.sudoku.logic.step import Step
from games.sudoku.solver import solve

_COURSE = {
    "easy": "hidden_single naked_single",
    "medium": "pointing claiming naked_pair hidden_pair naked_triple hidden_triple naked_quad hidden_quad",
    "hard": "x_wing skyscraper kite xy_wing xyz_wing swordfish unique_rectangle_1 unique_rectangle_2"
    " unique_rectangle_3 unique_rectangle_4 finned_x_wing sashimi_x_wing empty_rectangle jellyfish",
    "expert": "w_wing bug finned_swordfish sashimi_swordfish finned_jellyfish sashimi_jellyfish x_chain"
    " xy_chain chain wxyz_wing",
    "master": "als_xz grouped_chain als_chain contradiction",
}
_LEVEL_OF = {technique: level for level, techniques in _COURSE.items() for technique in techniques.split()}

LESSONS = tuple(_LEVEL_OF)
COMMON = LESSONS[:3]  # a few new puzzles are enough to meet these; the rest are stocked


def _refutations(position: Position) -> list[Finding]:
    return Refuter(BUDGET).findings(position, max_depth=1)


# Each of these takes in its special cases, as an X-chain is an alternating chain too.
_WIDE: dict[str, Callable[[Position], Iterable[Finding]]] = {
    "x_chain": chains.x_chains,
    "xy_chain": chains.xy_chains,
    "chain": chains.chains,
    "als_xz": almost_locked.als_xz,
    "grouped_chain": chains.grouped_chains,
    "als_chain": partial(chains.als_chains, patience=inf),
    "contradiction": _refutations,
}


class Exercise(NamedTuple):
    grid: Grid
    candidates: tuple[int, ...]  # less those that simpler techniques remove
    solution: Grid


def level_of(technique: str) -> str:
    return _LEVEL_OF[technique]


def exercise(technique: str, rng: Random) -> Exercise:
    """A position of a generated puzzle in which nothing simpler works, and the technique does."""
    grid, masks = _fresh(technique, rng) if technique in COMMON else stock.draw(technique, rng)
    return Exercise(grid, masks, solve(grid).solutions[0])


def instances(technique: str, grid: Grid, candidates: Sequence[int]) -> list[Step]:
    """Steps that between them do all that the technique can do here, the simplest first."""
    position = Position([0 if digit else mask for digit, mask in zip(grid, candidates, strict=True)])
    if technique in _WIDE:
        findings = list(_WIDE[technique](position))
    else:
        level = LEVELS.index(level_of(technique))
        finders = [rung.find for rung in LADDER if rung.level == level and rung.find is not chains.chains]
        findings = [each for find in finders or [find_singles] for each in find(position)]
        findings = [each for each in findings if each.step.technique == technique]
    steps = (removing(step, kills & position.marks) for step, kills, _ in findings)
    return sorted(steps, key=lambda step: (step.technique != technique, reading_effort(step)))


def moments(puzzle: Grid, up_to: str) -> Iterator[tuple[Step, Grid, tuple[int, ...]]]:
    """The simplest step of each position on the way to the solution, as far as a level gets."""
    grid, position = list(puzzle), Position(candidates_of(puzzle))
    while position.marks:
        if single := next(find_singles(position), None):
            findings = [single]
        elif found := simplest(position, LEVELS.index(up_to)):
            findings = found[1]
        elif up_to != LEVELS[-1] or not (findings := _refutations(position)):
            return
        step, kills, _ = min(findings, key=lambda each: reading_effort(each.step))
        yield step, tuple(grid), tuple(position.masks)
        for cell, digit in step.place:
            grid[cell] = digit
        position = position.after(step) if step.place else position.without(kills)


def is_wanted(technique: str, grid: Grid, candidates: Sequence[int]) -> bool:
    """Whether a hint would start with the technique too, as it does only if that leads to a digit."""
    steps = next_digit(grid, candidates)
    return bool(steps and steps[0].technique == technique)


def _fresh(technique: str, rng: Random) -> tuple[Grid, tuple[int, ...]]:
    while True:
        solution = full_grid(rng)
        puzzle = dig(solution, solution, zip(rng.sample(range(81), 81)))
        fitting = [
            (grid, masks)
            for step, grid, masks in moments(puzzle, level_of(technique))
            if step.technique == technique
            and not (technique == "naked_single" and step.units)  # a last blank teaches nothing
            and list(masks) == candidates_of(grid)
            and is_wanted(technique, grid, masks)
        ]
        if fitting:
            return fitting[len(fitting) // 2]
