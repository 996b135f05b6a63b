"""The techniques from the simplest up, the level of each, and the grading that follows from them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from games.bitsets import members
from games.sudoku.grid import Grid
from games.sudoku.logic import chains, fish, intersections, subsets, turbots, uniqueness, wings
from games.sudoku.logic.position import Finding, Position
from games.sudoku.logic.propagation import Board, follow_singles

LEVELS = ("easy", "medium", "hard", "expert")
_EASY, _MEDIUM, _HARD, _EXPERT = range(len(LEVELS))


class Rung(NamedTuple):
    level: int
    effort: int  # what a step asks of the reader, where one line of a proof asks 2
    find: Callable[[Position], Iterable[Finding]]


LADDER = (
    Rung(_MEDIUM, 2, intersections.pointing),
    Rung(_MEDIUM, 2, intersections.claiming),
    Rung(_MEDIUM, 3, partial(subsets.naked, size=2)),
    Rung(_MEDIUM, 3, partial(subsets.hidden, size=2)),
    Rung(_MEDIUM, 4, partial(subsets.naked, size=3)),
    Rung(_MEDIUM, 5, partial(subsets.hidden, size=3)),
    Rung(_MEDIUM, 6, partial(subsets.naked, size=4)),
    Rung(_MEDIUM, 7, partial(subsets.hidden, size=4)),
    Rung(_HARD, 7, partial(fish.fish, size=2)),
    Rung(_HARD, 7, turbots.skyscraper),
    Rung(_HARD, 7, turbots.kite),
    Rung(_HARD, 8, wings.xy_wing),
    Rung(_HARD, 8, partial(fish.fish, size=3)),
    Rung(_HARD, 9, wings.xyz_wing),
    Rung(_HARD, 9, wings.w_wing),
    Rung(_HARD, 9, uniqueness.unique_rectangle),
    Rung(_HARD, 9, uniqueness.bug),
    Rung(_HARD, 10, partial(fish.fish, size=4)),
    Rung(_EXPERT, 6, chains.chains),
)


def simplest(position: Position, top: int = _EXPERT) -> tuple[Rung, list[Finding]] | None:
    """The lowest rung that removes anything, and all that it finds."""
    for rung in LADDER:
        if rung.level > top:
            break
        if findings := list(rung.find(position)):
            return rung, findings
    return None


def grade(grid: Grid, up_to: str = "expert") -> str | None:
    """The level of the hardest technique that a puzzle needs; None if that is beyond `up_to`."""
    top, level = LEVELS.index(up_to), _EASY
    board = Board.of_grid(grid)
    while True:
        board, _, empty = follow_singles(board)
        if empty:
            return None
        if not board.undecided:
            return LEVELS[level]
        position = Position(board.masks())
        if not (found := simplest(position, top)):
            return None
        rung, findings = found
        level = max(level, rung.level)
        for finding in findings:
            for mark in members(finding.kills & position.marks):
                board = board.without(mark)
