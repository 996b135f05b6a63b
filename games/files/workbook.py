"""The visible sheets of an .xlsx, .xls or .ods file.

calamine lays out every cell up to the furthest, and ends its process if memory runs out. One stray
cell in a small file can take gigabytes, so it runs in a child process.
"""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from games.files.confined import MB, TooMuchMemory, run_confined

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Row = tuple[int, Sequence[str]]  # its number from 1, and its cells

MAX_MEMORY = 320 * MB
MAX_SECONDS = 60
_BATCH = 1000  # rows


class Damaged(Exception):
    """The file is no workbook that can be read."""


class TooLarge(Exception):
    """Its parts or its text pass the limit, or its cells lie too far apart."""


class _Rows(Sequence[Row]):
    """Rows kept as batches of JSON. As objects, they would take six times the memory."""

    def __init__(self, batches: list[bytes]) -> None:
        self._batches = batches
        self._count = (len(batches) - 1) * _BATCH + len(json.loads(batches[-1]))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Row]:
        return ((number, cells) for batch in self._batches for number, cells in json.loads(batch))

    def __getitem__(self, index: Any) -> Any:
        place = range(self._count)[index]
        if not isinstance(place, range):
            return tuple(json.loads(self._batches[place // _BATCH])[place % _BATCH])
        return (
            list(islice(self, place.start, place.stop, place.step)) if place.step > 0 else list(self)[index]
        )


def is_packed(source: bytes) -> bool:
    """Whether the file is a zip archive, or the container of older Office files."""
    return source.startswith((b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0"))


def parts_of(source: bytes) -> dict[str, int]:
    """The unpacked size of each part of a zip archive."""
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(BytesIO(source)) as archive:
        return {part.filename: part.file_size for part in archive.infolist()}
    return {}


def sheets_of(source: bytes, limit: int) -> dict[str, Sequence[Row]]:
    """Rows that are not empty, by sheet. A formula gives its saved value. Only .xlsx shows errors."""
    if sum(parts_of(source).values()) > limit:
        raise TooLarge
    try:
        batches = run_confined(_sheets_as_json, source, limit, growth=MAX_MEMORY, seconds=MAX_SECONDS)
    except TooMuchMemory:
        raise TooLarge from None
    return {name: _Rows(texts) for name, texts in batches.items()}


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


def _sheets_as_json(source: bytes, room: int) -> dict[str, list[bytes]]:
    """Each sheet's rows, in batches."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # calamine 0.12 asks for an argument that older versions refuse. Either default will do here.
    warnings.filterwarnings("ignore", "The default load_merged_cells", DeprecationWarning)
    batches: dict[str, list[bytes]] = {}
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(_with_errors_as_text(source)))
        for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            if name in batches:  # a damaged file may have a name twice
                continue
            rows = _rows(book.get_sheet_by_name(name))
            while some := list(islice(rows, _BATCH)):
                batch = json.dumps(some, ensure_ascii=False, separators=(",", ":")).encode()
                batches.setdefault(name, []).append(batch)
                if (room := room - len(batch)) < 0:
                    raise TooLarge
    except (TooLarge, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise (TooLarge if "limit" in str(error) else Damaged) from None
    return batches
