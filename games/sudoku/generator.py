"""Making puzzles with one solution, at exactly the level asked.

A full grid is dug out, in pairs of opposite cells, for as long as it has one solution. If that is
too hard, givens go back in until the level is met. Only a puzzle that is too easy is thrown away.
"""

from collections.abc import Sequence
from random import Random

from games.sudoku.grid import BOXES, Grid
from games.sudoku.logic import LEVELS, grade
from games.sudoku.solver import is_forced, solve

ATTEMPTS = 1000  # a handful is usual at every level
EASY_GIVENS = 36  # singles alone can solve far fewer, but a beginner would have to hunt for them

_PAIRS = [tuple({cell, 80 - cell}) for cell in range(41)]


def generate(level: str, rng: Random, attempts: int = ATTEMPTS) -> tuple[Grid, Grid] | None:
    """A puzzle and its solution, or None if every attempt missed the level."""
    for _ in range(attempts):
        solution = _full_grid(rng)
        puzzle = _dig(solution, rng, fewest=EASY_GIVENS if level == LEVELS[0] else 0)
        if eased := _ease(puzzle, solution, level, rng):
            return eased, solution
    return None


def _full_grid(rng: Random) -> Grid:
    """The boxes on a diagonal share no line, so they are filled at random, and the rest by search."""
    while True:
        cells = [0] * 81
        for box in BOXES[::4]:
            for cell, digit in zip(box, rng.sample(range(1, 10), 9), strict=True):
                cells[cell] = digit
        if solutions := solve(tuple(cells)).solutions:
            return solutions[0]


def _dig(solution: Grid, rng: Random, fewest: int) -> Grid:
    puzzle = solution
    for pair in rng.sample(_PAIRS, len(_PAIRS)):
        if 81 - puzzle.count(0) <= fewest:
            break
        dug = _with(puzzle, pair, (0,) * 81)
        if all(is_forced(dug, cell, solution[cell]) for cell in pair):
            puzzle = dug
    return puzzle


def _ease(puzzle: Grid, solution: Grid, level: str, rng: Random) -> Grid | None:
    """Puts givens back while the puzzle is too hard, passing over those that make it too easy."""
    if (found := grade(puzzle, level)) is not None:
        return puzzle if found == level else None
    blanks = [pair for pair in _PAIRS if not puzzle[pair[0]]]
    for pair in rng.sample(blanks, len(blanks)):
        eased = _with(puzzle, pair, solution)
        if (found := grade(eased, level)) == level:
            return eased
        if found is None:
            puzzle = eased
    return None


def _with(grid: Grid, cells: Sequence[int], source: Grid) -> Grid:
    changed = list(grid)
    for cell in cells:
        changed[cell] = source[cell]
    return tuple(changed)
