"""Telling a line of cells from a title, a comment or a border."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from games.sudoku.grid import cell_at
from games.sudoku.position import OWN_DOT, OWN_MARK, PENCIL_NOTE, STRUCK_NOTE
from games.sudoku.reading.apps import Found, in_line
from games.sudoku.reading.cells import BLANKS, DIGITS, VOID, cells_in, signs_of
from games.sudoku.reading.pencil import is_pencilled, pencil_row

MAX_LINE = 2000  # characters that are looked at
WHOLE = 60  # a line with this many cells is meant as a whole puzzle

_SAMPLE = 200  # lines from which a file's habits are learnt
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff\u20e3\x1a]")
_QUOTES = str.maketrans("‘’′“”«»", '\'\'\'""""')
_COMMENT = re.compile(r"(?<![,;\t\"])#|(?<!:)//|^\s*%")
_NOTED = re.compile(r"r([1-9])c([1-9])[-~]([1-9]{1,9})")
_SCREEN_ROW = re.compile(r"[1-9][ >](\| .{6}){3}\|")


class Kind(Enum):
    CELLS = auto()
    GAP = auto()  # an empty line or a comment, which may stand inside a grid
    TITLE = auto()
    STRUCK = auto()
    PENCIL = auto()
    DECODED = auto()  # a whole puzzle in another app's form


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    kind: Kind
    cells: Sequence[str] = ()  # as written: "5", "5'", ".", VOID, or something that is no cell
    candidates: Sequence[tuple[int, int]] = ()  # cells and digits, struck or pencilled in
    decoded: Found | None = None


@dataclass(frozen=True, slots=True)
class _Habits:
    blanks: frozenset[str]  # the signs that the file's rows use for an empty cell
    pencil_marks: bool  # an empty cell lists its candidates
    lettered: bool  # a copy of a hint, which puts letters in empty cells


def scan(lines: Sequence[str]) -> Iterator[Line]:
    habits = _habits([_clean(line) for line in lines[:_SAMPLE]])
    for number, raw in enumerate(lines, 1):
        if line := _line(number, _clean(raw), habits):
            yield line


def _clean(line: str) -> str:
    """Undoes what phones and editors do: "…" for three dots, curly quotes, wide digits, hidden signs."""
    line = line[:MAX_LINE].replace(OWN_DOT, OWN_MARK)
    if line.isascii():
        return line.replace("\x1a", "")
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", line)).translate(_QUOTES)[:MAX_LINE]


def _habits(lines: Sequence[str]) -> _Habits:
    rows = [cells for cells in map(signs_of, lines) if len(cells) in (9, 10) and DIGITS.intersection(cells)]
    blanks = BLANKS.intersection(cell for row in rows for cell in row)
    lettered = any(line.startswith("💡") for line in lines)
    return _Habits(blanks, is_pencilled([_pencil_row(line) for line in lines]), lettered)


def _pencil_row(text: str) -> list[str]:
    """In such a row "#" is a marker, unless it makes sense only as a comment."""
    return [] if text.lstrip().startswith("# ") else pencil_row(text) or pencil_row(_uncommented(text))


def _uncommented(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


def _line(number: int, text: str, habits: _Habits) -> Line | None:
    """None for a border."""
    if text.startswith((STRUCK_NOTE, PENCIL_NOTE)):
        found = _NOTED.findall(text)
        pairs = [(cell_at(row, column), int(d)) for row, column, some in found for d in some]
        return Line(number, Kind.STRUCK if text.startswith(STRUCK_NOTE) else Kind.PENCIL, candidates=pairs)
    if habits.pencil_marks and (row := _pencil_row(text)):
        return Line(number, Kind.CELLS, row)
    if habits.lettered and _SCREEN_ROW.fullmatch(text):
        text = re.sub("[A-Za-z]", "0", text)
    text = _uncommented(text)
    if decoded := in_line(text):
        return Line(number, Kind.DECODED, decoded=decoded)
    if not text.strip(" "):
        return Line(number, Kind.GAP)
    cells = cells_in(text)
    if not cells:
        return Line(number, Kind.TITLE) if any(map(str.isalpha, text)) else None
    if _is_border(text, cells, habits):
        return None
    return Line(number, Kind.CELLS, cells)


def _is_border(text: str, cells: Sequence[str], habits: _Habits) -> bool:
    """Dashes and the like are a row only if the file's other rows use that sign for a blank."""
    signs = set(cells) - {VOID}
    if any(sign.isalpha() or len(sign) > 1 for sign in signs - BLANKS) and VOID in cells:
        return False  # a word among empty fields
    if signs <= {".", "0", "·"} or any(char.isdigit() for char in text):
        return bool(re.search(r"[─━═]", text)) and not signs - {"."}
    return not (len(cells) == 9 and signs <= habits.blanks and "+" not in text)
