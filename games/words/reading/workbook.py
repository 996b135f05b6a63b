"""The cells of an .xlsx workbook.

The XML is streamed through expat, because a reader of whole workbooks builds every style and
empty cell that a file declares, and a small file can declare millions.
"""

import posixpath
import re
import zlib
from collections.abc import Callable
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.words.reading.entries import Row
from games.words.reading.result import MAX_BYTES, MAX_COLUMNS, Unreadable
from games.words.reading.sheets import Sheet

Attributes = dict[str, str]

_OTHER_FORMATS = {
    "word/document.xml": "docx",
    "ppt/presentation.xml": "pptx",
    "xl/workbook.bin": "xlsb",
    "content.xml": "odf",
    "Index/Document.iwa": "iwork",
}
_DAMAGE = (
    BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    ValueError,
    RuntimeError,
    OverflowError,
)
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_LAST_ROW = 2**31


def is_zip(source: bytes) -> bool:
    return source.startswith((b"PK\3\4", b"PK\5\6"))


def sheets_of(source: bytes) -> list[Sheet]:
    """The visible sheets. A formula gives the value that was saved with it."""
    try:
        with ZipFile(BytesIO(source)) as archive:
            names = set(archive.namelist())
            if "xl/workbook.xml" not in names:
                other = next((kind for name, kind in _OTHER_FORMATS.items() if name in names), "archive")
                raise Unreadable("unsupported", format=other)
            return _Workbook(archive).sheets()
    except _DAMAGE:
        raise Unreadable("bad_workbook") from None


class _Budget:
    def __init__(self) -> None:
        self.left = MAX_BYTES

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Unreadable("unpacked_too_large", limit=MAX_BYTES // 2**20)


class _Cells:
    """Gathers the shared strings, and then the rows of one sheet after another."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.rows: list[Row] = []
        self.budget = _Budget()  # one long string may be shared by every cell
        self.cells: list[str] = []
        self.parts: list[str] = []
        self.formula: list[str] = []
        self.target: list[str] | None = None
        self.number = self.column = 0
        self.kind = ""
        self.phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("c", "si"):
            self.parts, self.formula, self.kind = [], [], attributes.get("t", "")
            self.column = _column(attributes.get("r", "")) or self.column + 1
        elif tag == "row":
            self.number = int(attributes.get("r", self.number + 1))
            self.cells, self.column = [], 0
            if not 0 < self.number < _LAST_ROW:
                raise ValueError("row number")
        elif tag == "rPh":
            self.phonetic = True
        elif not self.phonetic:
            self.target = self.parts if tag in ("v", "t") else self.formula if tag == "f" else None

    def text(self, text: str) -> None:
        if self.target is not None:
            self.target.append(text)

    def end(self, tag: str) -> None:
        self.target = None
        if tag == "c" and (value := self._value().strip()):
            gap = max(self.column - 1 - len(self.cells), 0)
            self.budget.spend(len(value) + gap)
            self.cells += [""] * gap + [value]
        elif tag == "row" and self.cells:
            self.rows.append((self.number, self.cells))
            self.cells = []
        elif tag == "si":
            self.strings.append(_unescaped("".join(self.parts)))
        elif tag == "rPh":
            self.phonetic = False

    def _value(self) -> str:
        value = "".join(self.parts)
        if not value:
            return "=" + "".join(self.formula) if self.formula and self.kind != "str" else ""
        if self.kind == "b":  # what a spreadsheet makes of the words true and false
            return "TRUE" if value == "1" else "FALSE"
        return self.strings[int(value)] if self.kind == "s" else _unescaped(value)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789")[:3]:
        number = 26 * number + (ord(letter) & 31)
    return number


class _Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.budget = _Budget()

    def sheets(self) -> list[Sheet]:
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        paths = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"]))[1:] for link in links}
        shared = [paths[link["Id"]] for link in links if link["Type"].endswith("/sharedStrings")]
        visible = [
            (sheet["name"], paths[sheet["id"]])
            for sheet in self._elements("xl/workbook.xml", "sheet")
            if sheet.get("state", "visible") == "visible"
        ]
        if len(visible) > MAX_COLUMNS:
            raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
        for path in [*shared, *(path for _, path in visible)]:
            self._admit(path)
        cells, sheets = _Cells(), []
        for path in shared:
            self._parse(path, cells.start, cells)
        for name, path in visible:
            cells.rows, cells.number = [], 0
            self._parse(path, cells.start, cells)
            sheets.append(Sheet(name, cells.rows))
        return sheets

    def _admit(self, path: str) -> None:
        """zipfile inflates no more than a part's declared size, but cannot bound other methods."""
        part = self.archive.getinfo(path)
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("compression method")
        self.budget.spend(part.file_size)

    def _elements(self, path: str, wanted: str) -> list[Attributes]:
        found = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag == wanted:
                found.append({name.rpartition(":")[2]: value for name, value in attributes.items()})

        self._admit(path)
        self._parse(path, start)
        return found

    def _parse(
        self, path: str, start: Callable[[str, Attributes], None], cells: _Cells | None = None
    ) -> None:
        depth = 0

        def enter(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > 64:
                raise ValueError("depth")
            start(tag.rpartition(":")[2], attributes)

        def leave(tag: str) -> None:
            nonlocal depth
            depth -= 1
            if cells:
                cells.end(tag.rpartition(":")[2])

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = enter, leave
        if cells:
            parser.CharacterDataHandler = cells.text
        with self.archive.open(path) as part:
            # In one piece: fed in small ones, expat reads a long token again from its start each time.
            parser.Parse(part.read(MAX_BYTES), True)


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a document type may declare entities that expand without bound")
