"""Finding the cells in one line of text: a row, the fields of a table, or a whole puzzle."""

import re

from games.sudoku.position import OWN_MARK
from games.sudoku.reading.pencil import BARS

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
