"""A magic square of any order, by the classical constructions."""

from games.magic.lines import Grid
from games.squares import check_board

# Conway's three ways to number a 2×2 block, row by row.
_L, _U, _X = (4, 1, 2, 3), (1, 4, 2, 3), (1, 4, 3, 2)


def one_square(size: int) -> Grid | None:
    check_board(size)
    if size == 2:
        return None
    number = _siamese if size % 2 else _lux if size % 4 else _crossed
    return tuple(number(size, row, column) for row in range(size) for column in range(size))


def _siamese(size: int, row: int, column: int) -> int:
    """Odd orders: the walk up and to the right from the top middle, in closed form."""
    return size * ((row + column + 1 + size // 2) % size) + (row + 2 * column + 1) % size + 1


def _crossed(size: int, row: int, column: int) -> int:
    """Multiples of four: count forwards, but backwards on the diagonals of each 4×4 block."""
    index = row * size + column
    return size * size - index if (row % 4 in (0, 3)) == (column % 4 in (0, 3)) else index + 1


def _lux(size: int, row: int, column: int) -> int:
    """Other even orders: each cell of an odd square becomes a 2×2 block."""
    half, middle = size // 2, size // 4
    below = row // 2 - middle
    block = _L if below <= 0 else _U if below == 1 else _X
    if column // 2 == middle and below in (0, 1):
        block = _L if below else _U
    return 4 * (_siamese(half, row // 2, column // 2) - 1) + block[row % 2 * 2 + column % 2]
