"""What each line of a pasted sudoku is, and which cells or pencil marks it holds."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from games.sudoku.grid import cell_at
from games.sudoku.position import OWN_DOT, OWN_MARK, PENCIL_NOTE, STRUCK_NOTE
from games.sudoku.reading.apps import Found, in_line

DIGITS = frozenset("123456789")
BLANKS = frozenset("0._-*?xXхХ×oOоО·•∙⋅○□▢◻⬜⬛–—−")
VOID = ""  # an empty field of a table: a blank cell, or the margin around the grid

_FEWEST = 5  # cells; fewer are a count or a number in a title
_SEPARATORS = re.compile(r"""[\s|¦!<>+,;:/\\()\[\]{}"`\u2500-\u257f]""")
_DATE = re.compile(r"\s*(\d{4}([-./])\d\d\2\d\d|\d\d([-./])\d\d\3(19|20)\d\d)[\s\d:,;|]*")
_WORD = re.compile(r"(?<![^\s(,;|\[\"])(?![xXхХoOоО]+(?![^\W\d_]))[^\W\d_]{2}")
_LABEL = re.compile(r"""\s*([^\W\d_][^:=]{0,40}[:=]|"?([^\W\d_]{1,6} ?[1-9]|[A-Ja-j])"?(?=[\s|,;)]))""")
_LONG_RUN = re.compile(r"""[^\s,;|:="'()\[\]/&]{70,}""")
_RATING = re.compile(r"\s\d+\.\d+\s*$")
_NO_VALUE = frozenset({"none", "null", "nan", "na", "n/a"})

_MARKERS = "*#@^"  # beside a cell, they point out a pattern
BARS = re.compile(r"[|¦│┃║]")
_PLACED = re.compile(r"[uU]([1-9])")
_RISING = re.compile(r"(?=.)1?2?3?4?5?6?7?8?9?")
_WITH_REMOVAL = re.compile(r"[1-9]*(?:[-–−][1-9]+)+")
_OPEN = "0"


MAX_LINE = 2000  # characters that are looked at
WHOLE = 60  # a line with this many cells is meant as a whole puzzle

_SAMPLE = 200  # lines from which a file's habits are learnt
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff\u20e3\x1a]")
_QUOTES = str.maketrans("‘’′“”«»", '\'\'\'""""')
_COMMENT = re.compile(r"(?<![,;\t\"])#|(?<!:)//|^\s*%")
_NOTED = re.compile(r"r([1-9])c([1-9])[-~]([1-9]{1,9})")
_SCREEN_ROW = re.compile(r"[1-9][ >](\| .{6}){3}\|")


def is_cell(text: str) -> bool:
    return text in BLANKS or text.removesuffix(OWN_MARK) in DIGITS


def cells_in(text: str) -> list[str]:
    """Empty for a line that has none."""
    return _whole_puzzle(text) or _labelled_row(text)


def _whole_puzzle(text: str) -> list[str]:
    """A puzzle in one run of signs, whatever stands around it: a name, a rating, its solution."""
    for run in _LONG_RUN.findall(text):
        cells = signs_of(run)
        if sum(map(is_cell, cells)) > 0.9 * len(cells) and set(cells) & {*DIGITS, "0", "."}:
            full_stop = len(cells) == 82 and run.endswith(".") and run.count(".") == 1
            return cells[:81] if full_stop else cells
    return []


def _labelled_row(text: str) -> list[str]:
    if _DATE.fullmatch(_WORD.split(text, maxsplit=1)[0]):  # alone, or at the start of a line of words
        return []
    if (label := _LABEL.match(text)) and not is_cell(_value(label[0])):
        rest = text[label.end() :]
        cells = _fields(rest.lstrip(" ")[1:]) if rest.lstrip(" ")[:1] in ",;\t" else _row(rest)
        if len(cells) >= 9 and all(is_cell(cell) or cell == VOID for cell in cells):
            return cells
    return _row(text)


def _row(text: str) -> list[str]:
    if fields := _fields(text):
        words = sum(not is_cell(field) for field in fields if field)
        stray = words == 1 and fields[0] == VOID and len(fields) >= 9  # a slip in a row that is nearly empty
        return fields if not words or stray or sum(map(is_cell, fields)) > words else []
    if word := _WORD.search(text):
        text = text[: word.start()]
    cells = signs_of(text)
    if len(cells) not in (9, 81):
        cells = _spaced(text) or _unrated(text) or cells
    known = sum(map(is_cell, cells))
    return cells if known >= _FEWEST and known > 2 * (len(cells) - known) else []


def signs_of(text: str) -> list[str]:
    cells = re.findall(r"[1-9]'|[^']", _SEPARATORS.sub("", text))
    if len(cells) not in (9, 81) and len(cells) + cells.count("—") in (9, 81):
        return signs_of(text.replace("—", "--"))  # phones join two hyphens into a dash
    return cells


def _unrated(text: str) -> list[str]:
    cells = signs_of(_RATING.sub("", text))
    return cells if len(cells) == 81 else []


def _spaced(text: str) -> list[str]:
    """A row that has spaces for blanks, so that a cell is known by its place."""
    if BLANKS.intersection(text):
        return []
    boxes = BARS.split(text.strip())[1:-1] if len(BARS.findall(text)) == 4 else BARS.split(text)
    if len(boxes) == 3 and {len(box) for box in boxes} in ({3}, {7}, {9}):
        steps = {3: slice(None), 7: slice(1, None, 2), 9: slice(1, None, 3)}
        places = "".join(box[steps[len(box)]] for box in boxes)
    else:
        places = text
    fits = len(places) in (9, 81) and list(places.replace(" ", "")) == signs_of(text)
    return list(places.replace(" ", "0")) if fits else []


def _fields(text: str) -> list[str]:
    """The fields of a table's row, or none if the line is not one."""
    if len(BARS.findall(text)) >= 8 and not re.search(r"\d[\d.]", text):
        parts = BARS.split(re.sub(r"\|\|", "|", text.strip()) if "| " in text else text.strip())
        fields = parts[1:-1] if len(parts) >= 11 and not parts[0] and not parts[-1] else parts
    else:
        delimiter = max("\t;,", key=text.count)
        fields = re.sub(r"[\[\]{}()]", "", text).split(delimiter)
        if len(fields) < 2 or (len(fields) < 8 and any(len(field.strip()) > 1 for field in fields)):
            return []
    values = [_value(field) for field in fields if not BARS.fullmatch(field.strip())]
    # Groups of cells, such as three boxes or nine rows, are not fields.
    return [] if sum(len(value) > 2 and all(map(is_cell, value)) for value in values) > 2 else values


def _value(field: str) -> str:
    value = field.strip().removeprefix("=").strip('" ').removeprefix("'")
    if field.strip().startswith("'"):
        value = value.removesuffix("'").strip()
    if re.fullmatch(r"[0-9]([.,]0+)?([eE][+-]?0+)?", value):
        return value[0]
    return "0" if value.lower() in _NO_VALUE else value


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
