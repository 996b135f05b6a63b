"""From a file's bytes to its text. A workbook or a JSON document becomes rows with commas."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator, Sequence

from games.game import Refusal
from games.sudoku.reading.lines import WHOLE
from games.words.reading.entries import Row
from games.words.reading.result import Unreadable
from games.words.reading.workbook import is_zip, sheets_of

MAX_BYTES = 8 * 2**20
MAX_LINES = 200_000
MAX_SHEET_ROWS = 10_000

_MAX_SHEET_COLUMNS = 200
_MAX_EMPTY_ROWS = 16
_SPARE = 2  # empty rows and columns past the last digit, which may still belong to the grid
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A grid has too few letters to tell these apart, so each is tried until one gives a puzzle.
_CODE_PAGES = ("cp1251", "cp1252", "cp866", "mac_roman")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A(%PDF|\{\\rtf)")
_LAST_COMMA = re.compile(r",(?=\s*[]}])")
_ANSWER_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)


def readings(source: bytes | str) -> Iterable[str] | Refusal:
    """The texts that the source may stand for, likeliest first."""
    if len(source) > MAX_BYTES:
        return Refusal("too_large", {"limit": MAX_BYTES // 2**20})
    if isinstance(source, bytes) and is_zip(source):
        return _workbook(source)
    texts = [source] if isinstance(source, str) else _decodings(source)
    if _BINARY.search(texts[0]):
        return Refusal("unreadable")
    return map(_without_json, texts)


def _decodings(content: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return [content.decode(encoding, "replace")]
    if content.count(0) > len(content) // 8:
        order = "le" if content[1::2].count(0) > content[::2].count(0) else "be"
        return [content.decode(f"utf-16-{order}", "replace")]
    try:
        return [content.decode("utf-8-sig")]
    except UnicodeDecodeError:
        return [content.decode(encoding, "replace") for encoding in (*_CODE_PAGES, "utf-8-sig")]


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


def _workbook(content: bytes) -> list[str] | Refusal:
    try:
        sheets = sheets_of(content)
    except Unreadable as error:
        too_large = error.refusal.reason == "unpacked_too_large"
        return Refusal("too_large", error.refusal.details) if too_large else Refusal("unreadable")
    if sum(len(sheet.rows) for sheet in sheets) > MAX_SHEET_ROWS:
        return Refusal("too_long", {"limit": MAX_SHEET_ROWS})
    return ["\nnext sheet\n".join("\n".join(_sheet_lines(sheet.rows)) for sheet in sheets)]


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
