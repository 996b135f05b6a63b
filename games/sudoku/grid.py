"""The vocabulary of a sudoku. Cells are numbered 0 to 80, row by row."""

Grid = tuple[int, ...]  # 81 digits, with 0 for a blank

ALL_DIGITS = 0b111_111_111

ROWS = tuple(tuple(range(9 * row, 9 * row + 9)) for row in range(9))
COLUMNS = tuple(tuple(range(column, 81, 9)) for column in range(9))
BOXES = tuple(tuple(cell for cell in range(81) if cell // 27 * 3 + cell % 9 // 3 == box) for box in range(9))
UNITS = ROWS + COLUMNS + BOXES

# For each cell, the indexes in UNITS of its row, its column and its box.
UNITS_OF = tuple(tuple(index for index, unit in enumerate(UNITS) if cell in unit) for cell in range(81))
PEERS = tuple(
    tuple(sorted({peer for unit in UNITS_OF[cell] for peer in UNITS[unit]} - {cell})) for cell in range(81)
)

_DIGITS = tuple(tuple(d for d in range(1, 10) if mask >> (d - 1) & 1) for mask in range(ALL_DIGITS + 1))


def cell_name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def cell_at(row: int | str, column: int | str) -> int:
    """Both count from 1, as in a cell's name."""
    return 9 * int(row) + int(column) - 10


def box_of(cell: int) -> int:
    """An index in BOXES."""
    return UNITS_OF[cell][2] % 9


def digits(mask: int) -> tuple[int, ...]:
    """The digits of a mask, in which bit d-1 stands for digit d."""
    return _DIGITS[mask]


def candidates(grid: Grid) -> list[int]:
    """For each cell, the mask of the digits that no peer holds; 0 for a filled cell."""
    used = [0] * len(UNITS)
    for cell, digit in enumerate(grid):
        if digit:
            for unit in UNITS_OF[cell]:
                used[unit] |= 1 << (digit - 1)
    return [
        0 if digit else ALL_DIGITS & ~(used[row] | used[column] | used[box])
        for digit, (row, column, box) in zip(grid, UNITS_OF, strict=True)
    ]
