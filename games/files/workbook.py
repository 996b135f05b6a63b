"""The visible sheets of an .xlsx, .xls or .ods file.

calamine lays out every cell up to the furthest, and ends its process if memory runs out. One stray
cell in a small file can take gigabytes, so it runs in a child process.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from games.files.confined import MB, TooMuchMemory, run_confined

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Row = tuple[int, Sequence[str]]  # its number from 1, and its cells

MAX_MEMORY = 320 * MB
MAX_SECONDS = 60


class Damaged(Exception):
    """The file is no workbook that can be read."""


class TooLarge(Exception):
    """Its parts or its text pass the limit, or its cells lie too far apart."""


def is_packed(source: bytes) -> bool:
    """Whether the file is a zip archive, or the container of older Office files."""
    return source.startswith((b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0"))


def parts_of(source: bytes) -> dict[str, int]:
    """The unpacked size of each part of a zip archive."""
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(BytesIO(source)) as archive:
        return {part.filename: part.file_size for part in archive.infolist()}
    return {}


def sheets_of(source: bytes, limit: int) -> dict[str, list[Row]]:
    """Rows that are not empty, by sheet. A formula gives its saved value. Only .xlsx shows errors."""
    if sum(parts_of(source).values()) > limit:
        raise TooLarge
    try:
        batches = run_confined(_sheets_as_json, source, limit, growth=MAX_MEMORY, seconds=MAX_SECONDS)
    except TooMuchMemory:
        raise TooLarge from None
    sheets: dict[str, list[Row]] = {}
    batches.reverse()
    while batches:
        name, rows = json.loads(batches.pop())
        sheets.setdefault(name, []).extend(map(tuple, rows))
    return sheets


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    for number, row in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if sheet.start and row.count("") < len(row) and any(cells := [*map(_text, row)]):
            while not cells[-1]:
                cells.pop()
            yield number, [""] * sheet.start[1] + cells


def _with_errors_as_text(source: bytes) -> bytes:
    """calamine takes a cell such as #N/A for an empty one, unless it is marked as a formula's text."""
    sheets = [name for name in parts_of(source) if name.startswith("xl/worksheets/")]
    if not sheets:
        return source
    copy = BytesIO()
    with ZipFile(BytesIO(source)) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as new:
        if not any(b' t="e"' in old.read(name) for name in sheets):
            return source
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' t="e"', b' t="str"'))
    return copy.getvalue()


def _sheets_as_json(source: bytes, room: int) -> list[str]:
    """Each item has a sheet's name and some of its rows: as text, they fit in memory beside calamine's."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    batches = []
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(_with_errors_as_text(source)))
        for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            rows = _rows(book.get_sheet_by_name(name))
            while some := list(islice(rows, 1000)):
                batches.append(json.dumps([name, some]))
                if (room := room - len(batches[-1])) < 0:
                    raise TooLarge
    except (TooLarge, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise (TooLarge if "limit" in str(error) else Damaged) from None
    return batches
