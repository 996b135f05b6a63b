"""From a file's bytes to its text. A workbook or a JSON document becomes rows with commas."""

import codecs
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from games.game import Refusal

MAX_BYTES = 8 * 2**20
MAX_LINES = 200_000
MAX_SHEET_ROWS = 10_000
MAX_SHEET_COLUMNS = 100

_MAX_UNPACKED = 16 * 2**20
_SPARE_ROWS = 2
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A grid has too few letters to tell these apart, so each is tried until one gives a puzzle.
_CODE_PAGES = ("cp1251", "cp1252", "cp866", "mac_roman")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A(%PDF|\{\\rtf)")
_ANSWER_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)


def readings(source: bytes | str) -> Iterable[str] | Refusal:
    """The texts that the source may stand for, likeliest first."""
    if len(source) > MAX_BYTES:
        return Refusal("too_large", {"limit": MAX_BYTES // 2**20})
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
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
        return "\n".join(_json_lines(json.loads(text)))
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
    return len(value) <= 1 if isinstance(value, str) else not isinstance(value, list | dict)


def _field(value: object) -> str:
    return "" if value is None else " ".join(str(value).replace(",", " ").split())


def _workbook(content: bytes) -> list[str] | Refusal:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
                return Refusal("too_large", {"limit": MAX_BYTES // 2**20})
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(content), read_only=True, data_only=True)
            lines: list[str] = []
            for sheet in book.worksheets:
                lines += map(_sheet_line, _sheet_rows(sheet))
                if len(lines) > MAX_SHEET_ROWS:
                    return Refusal("too_long", {"limit": MAX_SHEET_ROWS})
                lines.append("end of sheet")
    except Exception:  # a damaged archive can raise nearly anything
        return Refusal("unreadable")
    return ["\n".join(lines)]


def _sheet_rows(sheet: Any) -> list[tuple[object, ...]]:
    """A sheet's rows and some empty ones, since blank rows at the foot of a grid are not stored."""
    sheet.reset_dimensions()
    rows = list(islice(sheet.iter_rows(max_col=MAX_SHEET_COLUMNS, values_only=True), MAX_SHEET_ROWS + 1))
    return rows + [(None,) * MAX_SHEET_COLUMNS] * _SPARE_ROWS


def _sheet_line(row: tuple[object, ...]) -> str:
    fields = [_field(value) for value in row]
    filled = [field for field in fields if field]
    # A whole row or puzzle may have been typed into one cell.
    return filled[0] if len(filled) == 1 and len(filled[0]) > 1 else ",".join(fields)
