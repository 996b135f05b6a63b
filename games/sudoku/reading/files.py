"""From a file's bytes to its text. A workbook or a JSON document becomes rows with commas."""

import json
import re
from collections.abc import Iterator, Sequence

from games.files.text import decode
from games.files.workbook import Damaged, Row, TooLarge, is_packed, sheets_of
from games.game import Refusal
from games.sudoku.reading.cells import WHOLE

MAX_BYTES = 8 * 2**20
MAX_LINES = 200_000
MAX_SHEET_ROWS = 10_000

_MAX_SHEET_COLUMNS = 200
_MAX_EMPTY_ROWS = 16
_SPARE = 2  # empty rows and columns past the last digit, which may still belong to the grid
_ENCODINGS = ("cp1252",)  # a grid has too few letters to tell more apart
_TOO_LARGE = Refusal("too_large", {"limit": MAX_BYTES // 2**20})
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A(%PDF|\{\\rtf)")
_LAST_COMMA = re.compile(r",(?=\s*[]}])")
_ANSWER_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)


def text_of(source: bytes | str) -> str | Refusal:
    if len(source) > MAX_BYTES:
        return _TOO_LARGE
    if isinstance(source, bytes):
        if is_packed(source):
            return _workbook(source)
        decoded = decode(source, _ENCODINGS)
        source = decoded.text if decoded else "\0"
    return Refusal("unreadable") if _BINARY.search(source) else _without_json(source)


def _without_json(text: str) -> str:
    if not text.lstrip().startswith(("[", "{")):
        return text
    try:
        return "\n".join(_json_lines(json.loads(_LAST_COMMA.sub("", text))))
    except (ValueError, RecursionError):
        return text  # perhaps a list from a program's source, which reads well as text


def _json_lines(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            if not _ANSWER_KEY.search(key):
                yield from _json_lines(item)
                yield ""
    elif isinstance(value, list):
        if all(_is_scalar(item) for item in value):
            yield ",".join(_field(item) or "0" for item in value)
        else:
            for item in value:
                yield from _json_lines(item)
            yield ""


def _is_scalar(value: object) -> bool:
    return len(value) < 9 if isinstance(value, str) else not isinstance(value, list | dict)


def _field(value: object) -> str:
    return "" if value is None else " ".join(str(value).replace(",", " ").split())


def _workbook(content: bytes) -> str | Refusal:
    try:
        sheets = sheets_of(content, 2 * MAX_BYTES).values()
    except TooLarge:
        return _TOO_LARGE
    except Damaged:
        return Refusal("unreadable")
    if sum(map(len, sheets)) > MAX_SHEET_ROWS:
        return Refusal("too_long", {"limit": MAX_SHEET_ROWS})
    return "\nnext sheet\n".join("\n".join(_sheet_lines(rows)) for rows in sheets)


def _sheet_lines(rows: Sequence[Row]) -> Iterator[str]:
    """A sheet stores no empty cell, so those in and around a grid are put back."""
    width = max((len(cells) for _, cells in rows), default=0)
    width = max(width, 81) if width >= WHOLE else width + _SPARE
    width, previous = min(width, _MAX_SHEET_COLUMNS), 0
    empty = "," * (width - 1)
    for number, cells in rows:
        yield from [empty] * min(number - previous - 1, _MAX_EMPTY_ROWS)
        previous = number
        fields = [_field(cell) for cell in cells[:width]]
        filled = [field for field in fields if field]
        if len(filled) == 1 and len(filled[0]) >= 9:  # a whole row or puzzle in one cell
            yield filled[0]
        else:
            yield ",".join(fields + [""] * (width - len(fields)))
    yield from [empty] * _SPARE
