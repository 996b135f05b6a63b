"""Word and Markdown documents. Where one has tables, they hold the words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any

from games.files.workbook import parts_of
from games.words.reading import headings
from games.words.reading.entries import Entries, Line, Row, Unreadable
from games.words.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_UNPACKED
from games.words.reading.plain import DASH
from games.words.reading.sheets import Sheet, read_alike
from games.words.reading.text import read_lines

if TYPE_CHECKING:
    from docx.document import Document as WordDocument

_TABLE_RULE = re.compile(r"[\r\n] {0,3}\|? ?:?-+:? ?\|[-:| ]*+(?![^\r\n])")
_LONGEST_MARKDOWN = 2**20  # a longer text is one table, which the faster reader of CSV takes
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("pPr", "del", "moveFrom", "rt", "Fallback")  # formats, deletions, furigana, a text box's copy


@dataclass
class Document:
    tables: list[list[Row]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)  # paragraphs and the items of lists
    titles: list[Line] = field(default_factory=list)
    items: set[int] = field(default_factory=set)  # which of the lines are in lists


def read_document(document: Document, entries: Entries, language: str | None, column: str | None) -> None:
    for number, text in document.titles:
        entries.skip(number, text, "title")
    tables = [rows for table in document.tables if (rows := list(_unstacked(table)))]
    pairs = sum(DASH.search(text) is not None for _, text in document.lines)
    if sum(map(len, tables)) < max(len(document.items), pairs, 1):  # a table may be for a name and a date
        for number, cells in (row for table in tables for row in table):
            entries.skip(number, " | ".join(cells), "comment")
        tables = []
    listed = len(document.items) > len(document.lines) // 2
    lines = []
    for number, text in document.lines:
        if tables or (listed and number not in document.items):
            entries.skip(number, text, "outside" if number in document.items else "comment")
        else:
            lines.append((number, text))
    if tables:
        return read_alike(list(_joined(tables)), entries, language, column)
    return read_lines(lines, entries, language, column)


def _unstacked(table: list[Row]) -> Iterator[Row]:
    """The rows that are not empty. One whose cells each hold a whole list is several."""
    for number, cells in table:
        stacks = [cell.split("\n") for cell in cells]
        if len(stacks[0] if stacks else ()) > 2 and len(set(map(len, stacks))) == 1:
            yield from ((number, list(row)) for row in zip(*stacks, strict=True) if any(row))
        elif any(cells):
            yield number, cells


def _joined(tables: Sequence[list[Row]]) -> Iterator[Sheet]:
    """A table that has the header of the one before it, or none, goes on from it."""
    rows: list[Row] = []
    for table in tables:
        top = table[0][1]
        if rows and (len(top) != len(rows[0][1]) or (top != rows[0][1] and headings.is_header(top))):
            yield Sheet("", rows)
            rows = []
        rows += table
    yield Sheet("", rows)


def markdown(text: str) -> Document | None:
    """None for a text with no table: its lists read well as they are."""
    if len(text) > _LONGEST_MARKDOWN or not _TABLE_RULE.search(text):
        return None
    from markdown_it import MarkdownIt

    document, opened, number = Document(), "", 0
    for token in MarkdownIt().enable("table").parse(text):
        number = token.map[0] + 1 if token.map else number
        if token.type == "table_open":
            document.tables.append([])
        elif token.type == "tr_open":
            cells: list[str] = []
            document.tables[-1].append((number, cells))
        elif token.type == "list_item_open":
            document.items.add(number)
        elif token.type == "inline":
            parts = (
                each.content
                if each.type in ("text", "code_inline")
                else ("\n" if opened == "td_open" else " ") * ("br" in each.type + each.content)
                for each in token.children or ()
            )
            content = "".join(parts).strip()
            if opened in ("th_open", "td_open"):
                cells.append(content)
            else:
                (document.titles if opened == "heading_open" else document.lines).append((number, content))
        opened = token.type
    return document if document.tables else None


def word_document(source: bytes) -> Document | None:
    """None for another kind of archive. Lines are numbered by paragraphs and rows."""
    parts = parts_of(source)
    if not any(name.startswith("word/") for name in parts):
        return None
    text_size = sum(size for name, size in parts.items() if "media/" not in name)
    if sum(parts.values()) > MAX_UNPACKED or text_size > MAX_BYTES:
        raise Unreadable("unpacked_too_large", limit=MAX_BYTES // 2**20)
    import docx

    try:
        return _paragraphs_and_tables(docx.Document(BytesIO(source)))
    except MemoryError:
        raise
    except Exception:  # the library has no one error for a damaged file
        raise Unreadable("bad_workbook") from None


def _paragraphs_and_tables(file: "WordDocument") -> Document:
    document, number = Document(), 0
    styles = {style.style_id: (style.name or "").lower() for style in file.styles}
    for block in _blocks(file.element):
        if _tag(block) == "tbl":
            document.tables.append([])
            for row in block.iter(f"{_WORD}tr"):
                number += 1
                cells = islice(row.iter(f"{_WORD}tc"), MAX_COLUMNS)
                texts = ("\n".join(map(_text, _blocks(cell))).strip() for cell in cells)
                document.tables[-1].append((number, list(texts)))
            continue
        style = styles.get(block.style or "", "")
        for text in _text(block).split("\n"):
            number += 1
            if text.strip():
                is_title = style.startswith(("heading", "title", "subtitle"))
                (document.titles if is_title else document.lines).append((number, text))
                if style.startswith("list") or (block.pPr is not None and block.pPr.numPr is not None):
                    document.items.add(number)
    return document


# The library's own walk leaves out tracked insertions, content controls, text boxes and inner tables.
def _blocks(element: Any) -> Iterator[Any]:
    """Paragraphs and tables. A table around another only lays out the page."""
    for child in element:
        tag = _tag(child)
        table = tag == "tbl" and child.find(f".//{_WORD}tbl") is None
        if table or tag == "p":
            yield child
        if not table and tag not in _UNSEEN:
            yield from _blocks(child)


def _text(element: Any) -> str:
    tag = _tag(element)
    if tag in _UNSEEN or tag == "txbxContent":
        return ""
    return (element.text or "") if tag == "t" else _MARKS.get(tag) or "".join(map(_text, element))


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
