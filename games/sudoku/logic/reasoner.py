from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from games.sudoku.grid import Grid, candidates
from games.sudoku.logic import fish, intersections, subsets
from games.sudoku.logic.position import Position, candidate_of, members
from games.sudoku.logic.single import find_singles
from games.sudoku.logic.step import Step

LEVELS = ("easy", "medium", "hard", "expert")
_LADDER = [
    (1, intersections.pointing),
    (1, intersections.claiming),
    *((1, partial(find, size=size)) for size in (2, 3, 4) for find in (subsets.naked, subsets.hidden)),
    *((2, partial(fish.fish, size=size)) for size in (2, 3, 4)),
]


def _walk(position: Position, top: int) -> Iterator[tuple[int, Step]]:
    while position.marks:
        level, found = 0, next(find_singles(position), None)
        if not found:
            ladder = ((rank, each) for rank, find in _LADDER if rank <= top for each in find(position))
            level, found = next(ladder, (0, None))
        if not found:
            return
        step = replace(found.step, remove=tuple(map(candidate_of, members(found.kills & position.marks))))
        yield level, step
        position = position.after(step)


def next_digit(grid: Grid, candidates: Sequence[int]) -> tuple[Step, ...] | None:
    steps = []
    for _, step in _walk(Position(candidates), 3):
        steps.append(step)
        if step.place:
            return tuple(steps)
    return None


def explain(grid: Grid) -> Iterator[Step]:
    return (step for _, step in _walk(Position(candidates(grid)), 3))


def singles(grid: Grid, candidates: Sequence[int]) -> list[Step]:
    return [step for _, step in _walk(Position(candidates), 0)]


def grade(grid: Grid, up_to: str = "expert") -> str | None:
    walk = list(_walk(Position(candidates(grid)), LEVELS.index(up_to)))
    if sum(len(step.place) for _, step in walk) < grid.count(0):
        return None
    return LEVELS[max((level for level, _ in walk), default=0)]
