"""The visible sheets of an .xlsx, .xls or .ods file.

calamine lays out every cell up to the furthest, and ends its process if memory runs out. One stray
cell in a small file can take gigabytes, so it runs in a process of its own: this module, as a script.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Row = tuple[int, Sequence[str]]  # its number from 1, and its cells

MAX_MEMORY = 512 * 2**20
MAX_SECONDS = 60
_DAMAGED = 1  # the exit status after an exception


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
    command = [sys.executable, "-P", __file__, str(limit)]
    done = subprocess.run(command, input=source, capture_output=True, check=False)
    if done.returncode:
        raise Damaged if done.returncode == _DAMAGED else TooLarge
    sheets: dict[str, list[Row]] = {}
    for line in BytesIO(done.stdout):
        name, rows = json.loads(line)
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


def _print_sheets(room: int) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(BytesIO(_with_errors_as_text(sys.stdin.buffer.read())))
    for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
        rows = _rows(book.get_sheet_by_name(name))
        while some := list(islice(rows, 1000)):
            if (room := room - sys.stdout.write(json.dumps([name, some]) + "\n")) < 0:
                raise MemoryError


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # not every system has limits, and one may be lower already
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        _print_sheets(int(sys.argv[1]))
    except Exception as error:
        sys.exit(2 if isinstance(error, MemoryError) or "limit" in str(error) else _DAMAGED)
