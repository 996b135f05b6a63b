"""Rows in which each empty cell lists its candidates, as forums and SudoCue write them."""

import re
from collections.abc import Sequence

from games.sudoku.position import OWN_MARK

_MARKERS = "*#@^"  # beside a cell, they point out a pattern
BARS = re.compile(r"[|¦│┃║]")
_PLACED = re.compile(r"[uU]([1-9])")
_RISING = re.compile(r"(?=.)1?2?3?4?5?6?7?8?9?")
_WITH_REMOVAL = re.compile(r"[1-9]*(?:[-–−][1-9]+)+")
_OPEN = "0"


def pencil_row(text: str) -> list[str]:
    """Nine cells, with a blank where there are several digits. Empty if the line is no such row."""
    groups = BARS.sub(" ", text).split()
    if len(groups) > 9:
        groups = [group for group in groups if group.strip(_MARKERS)]
    cells = [_cell(group.strip(_MARKERS)) for group in groups] if len(groups) == 9 else []
    return cells if all(cells) else []


def is_pencilled(rows: Sequence[Sequence[str]]) -> bool:
    """Two digits run together in just one row are likelier a slip than candidates."""
    marked = sum(any(cell == _OPEN or cell.endswith(OWN_MARK) for cell in row) for row in rows)
    return marked >= 5 or (marked >= 2 and sum(map(bool, rows)) >= 9)


def _cell(group: str) -> str:
    if placed := _PLACED.fullmatch(group):
        return placed[1] + OWN_MARK
    if _RISING.fullmatch(group):
        return group if len(group) == 1 else _OPEN
    return _OPEN if _WITH_REMOVAL.fullmatch(group) else ""
