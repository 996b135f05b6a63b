"""The sudoku grid and its candidates, in monospace.

A cell is two characters: its digit or a sign, then a gap that may hold a mark. Every sign is ASCII
or as common, since phones take bold digits, small digits and box-drawing lines from a font of another width.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from textwrap import wrap

from bot.views.parts import monospace
from bot.views.view import MAX_WIDTH
from games.sudoku.grid import Grid
from games.sudoku.position import OWN_DOT, framed, written

BLANK = "·"
PATTERN = "*"
REMOVAL = "×"
TARGET = "?"
WRONG = "!"
SELECTED = "_"
NOTED = "o"
PLACED = "="  # before a digit among candidates, or it would pass for a cell's last one

_COLUMN_NUMBERS = "    1 2 3   4 5 6   7 8 9"
_INNER_RULES = (4, 8)  # their lines in the ruled grid
_ROOM = MAX_WIDTH - 10  # characters for a row's candidates, after its number and a gap before each cell


def draw_grid(
    givens: Grid, grid: Grid, marks: Mapping[int, str], selected: int | None = None, lit: int = 0
) -> str:
    """The rules point at the `selected` cell, and the digit `lit` stands in brackets.

    There is no rule above or below, so that the grid and its keys fit a phone together.
    """
    cells = [_cell(givens[cell], grid[cell], marks.get(cell, "")) for cell in range(81)]
    numbers = iter(range(1, 10))
    lines = [list(f"{next(numbers) if line.startswith('|') else ' '} {line}") for line in framed(cells)]
    if selected is not None:
        y, x = _place(selected)
        lines[y][1] = ">"
        for rule in _INNER_RULES:
            lines[rule][x] = "v" if rule < y else "^"
    for y, x in (_place(cell) for cell in range(81) if grid[cell] == lit != 0):
        lines[y][x - 1], lines[y][x + 1] = "[]"
    return monospace([_COLUMN_NUMBERS, *map("".join, lines[1:-1])])


def _place(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, 9)
    return 1 + row + row // 3, 4 + 2 * (column + column // 3)


def _cell(given: int, digit: int, mark: str) -> str:
    if digit:
        return f"{digit}{WRONG if mark == WRONG else ' ' if given else OWN_DOT}"
    return f"{mark or BLANK} "


def draw_candidates(grid: Grid, masks: Sequence[int]) -> str:
    """The whole grid. The columns share a phone's width, and what a cell has no room for goes on below."""
    texts = [
        f"{PLACED}{digit}" if digit else written(mask) or BLANK
        for digit, mask in zip(grid, masks, strict=True)
    ]
    widths = list(needed := [max(map(len, texts[column::9])) for column in range(9)])
    while sum(widths) > _ROOM:
        widths[widths.index(max(widths))] -= 1
    rule = " +" + "+".join("-" * (sum(widths[start : start + 3]) + 2) for start in (0, 3, 6))
    lines = [_wide_line(" ", "123456789", widths).replace("|", " ")]
    for row in range(9):
        if row in (3, 6):
            lines.append(rule)
        elif row and widths != needed:
            lines.append(_wide_line(" ", " " * 9, widths))
        cells = [wrap(text, width) for text, width in zip(texts[9 * row :], widths, strict=False)]
        for index, parts in enumerate(zip_longest(*cells, fillvalue="")):
            lines.append(_wide_line(" " if index else str(row + 1), parts, widths))
    return monospace(lines)


def _wide_line(label: str, texts: Sequence[str], widths: Sequence[int]) -> str:
    cells = [text.ljust(width) for text, width in zip(texts, widths, strict=True)]
    return "|".join([label, *(" ".join(cells[start : start + 3]) for start in (0, 3, 6))])
