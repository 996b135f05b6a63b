"""Reading puzzles in the forms that people paste and save.

`files` turns bytes into text, `lines` tells what each line is, `cells` finds a line's cells, and `blocks`
gathers rows into grids. `pencil` and `apps` know the forms of other programs.
A grid that is read may still break the rules.
"""

import re
from collections.abc import Iterator
from itertools import chain

from games.game import Refusal
from games.sudoku.position import Position
from games.sudoku.reading.apps import in_text, is_link
from games.sudoku.reading.blocks import positions
from games.sudoku.reading.cells import scan
from games.sudoku.reading.files import MAX_BYTES, MAX_LINES, text_of

__all__ = ["MAX_BYTES", "MAX_LINES", "is_link", "read_puzzles"]

_URL = re.compile(r"\s*https?://\S+\s*")


def read_puzzles(source: bytes | str) -> Iterator[Position | Refusal]:
    """Each puzzle of a file or a message, or what is wrong with it. There is always at least one."""
    text = text_of(source)
    if isinstance(text, Refusal):
        return iter([text])
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        return iter([Refusal("too_long", {"limit": MAX_LINES})])
    found = in_text(text) or positions(scan(lines))
    return chain([next(found, Refusal("bad_link" if _URL.fullmatch(text) else "no_grid"))], found)
