"""Finding and counting placements of N queens. A placement is its squares, from rank 1 up.

The search fills a rank at a time and keeps three bit masks over the files: those taken, and those
attacked along each diagonal. Going up a rank shifts the diagonal masks one file each way.
"""

from collections.abc import Iterator

from games.budget import UNKNOWN, Budget, OutOfNodes, Unknown
from games.squares import check_board

Placement = tuple[int, ...]

MAX_LISTED = 13  # the largest board whose placements fit the default budget
NODES = 5_000_000


def one_placement(size: int) -> Placement | None:
    """Without a search: two staircases of knight's jumps, mended where they share a diagonal."""
    check_board(size)
    if size in (2, 3):
        return None
    first, second = list(range(1, size, 2)), list(range(0, size, 2))
    if size % 6 == 2:
        second = [2, 0, *second[3:], 4]
    elif size % 6 == 3:
        first, second = [*first[1:], 1], [*second[2:], 0, 2]
    return tuple(rank * size + file for rank, file in enumerate(first + second))


def all_placements(size: int, nodes: int = NODES) -> list[Placement] | Unknown:
    try:
        half = _left_half(size, Budget(nodes))
    except OutOfNodes:
        return UNKNOWN
    return sorted({*half, *(_mirrored(placement, size) for placement in half)})


def count_placements(size: int, nodes: int = NODES) -> int | Unknown:
    placements = all_placements(size, nodes)
    return placements if placements is UNKNOWN else len(placements)


def canonical(placement: Placement) -> Placement:
    """The least of a placement's eight rotations and reflections."""
    return min(_images(placement, len(placement)))


def _left_half(size: int, budget: Budget) -> list[Placement]:
    """Placements whose first queen is not right of the middle; the rest are their mirror images."""
    check_board(size)
    every_file = (1 << size) - 1
    found: list[Placement] = []
    chosen = [0] * size

    def fill(rank: int, safe: int, taken: int, rising: int, falling: int) -> None:
        budget.spend()
        while safe:
            bit = chosen[rank] = safe & -safe
            safe ^= bit
            files, up, down = taken | bit, (rising | bit) << 1, (falling | bit) >> 1
            if safe_above := every_file & ~(files | up | down):
                fill(rank + 1, safe_above, files, up, down)
            elif files == every_file:
                found.append(tuple(r * size + file.bit_length() - 1 for r, file in enumerate(chosen)))

    fill(0, (1 << (size + 1) // 2) - 1, 0, 0, 0)
    return found


def _mirrored(placement: Placement, size: int) -> Placement:
    return tuple(square + size - 1 - 2 * (square % size) for square in placement)


def _images(placement: Placement, size: int) -> Iterator[Placement]:
    for _ in range(4):
        placement = tuple(sorted(square % size * size + square // size for square in placement))
        yield placement
        placement = _mirrored(placement, size)
        yield placement
