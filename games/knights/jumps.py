"""Where a knight can jump, and its shortest paths by breadth-first search."""

from collections import deque
from collections.abc import Collection
from functools import cache

from games.squares import check_board

Route = tuple[int, ...]

_JUMPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


@cache
def jumps(size: int) -> tuple[tuple[int, ...], ...]:
    """For each square, those a jump away."""
    board = range(size)
    return tuple(
        tuple(
            (rank + up) * size + file + right
            for up, right in _JUMPS
            if rank + up in board and file + right in board
        )
        for rank in board
        for file in board
    )


def colour(square: int, size: int) -> int:
    """0 for the colour of a1. Every jump changes it."""
    return sum(divmod(square, size)) % 2


def distances(size: int, origin: int, blocked: Collection[int] = ()) -> dict[int, int]:
    """The fewest jumps to each square within reach. It visits a square once, so it needs no budget."""
    found = {origin: 0}
    queue = deque(found)
    while queue:
        square = queue.popleft()
        for onward in jumps(size)[square]:
            if onward not in found and onward not in blocked:
                found[onward] = found[square] + 1
                queue.append(onward)
    return found


def shortest_path(size: int, start: int, target: int, blocked: Collection[int] = ()) -> Route | None:
    """The squares from start to target, both included."""
    check_board(size, start, target)
    left = distances(size, target, blocked)
    if start not in left or target in blocked:
        return None
    route = [start]
    for remaining in reversed(range(left[start])):
        route.append(next(square for square in jumps(size)[route[-1]] if left.get(square) == remaining))
    return tuple(route)
