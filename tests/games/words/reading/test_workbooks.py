from datetime import date
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import pytest

from games.files.workbook import sheets_of
from tests.games.words.reading.helpers import archive, choices, load, refused, words, workbook

SHEET = "xl/worksheets/sheet1.xml"


def with_sheet(xml):
    with ZipFile(BytesIO(workbook(Words=[["otter"]]))) as book:
        return archive({name: book.read(name) for name in book.namelist()} | {SHEET: xml})


def test_a_teachers_sheet():
    rows = [
        ["Animals"],
        [None, date(2024, 5, 6)],
        [],
        [None, "№", "Word", None, "Clue"],
        [None, 1, " Otter ", None, "swims\nwell"],
        [None, 2, 1984, None, "a year"],
        [None, 3, "=A1&B1"],
        [None, 4, "#N/A"],
        [None, 5, None, None, "forgotten"],
        [None, 6, True],
        [None, 7, "camel", None, 2],
    ]
    file = load(workbook(Week=rows, Blank=[]))
    assert (file.first, file.column, file.encoding) == (("otter", "true", "camel"), "Word", None)
    assert file.clues == {"otter": "swims well", "camel": "2"}
    reasons = {1: "title", 2: "title", 4: "header", 6: "digits", 7: "no_word", 8: "formula", 9: "no_word"}
    assert {item.line: item.reason for item in file.skipped} == reasons


@pytest.mark.parametrize(
    "rows",
    [
        [["otter"], ["camel"]],
        [[None, "Words"], [None, "otter"], [None, "camel"]],
        [["otter", "camel"]],
        [["word;count"], ["otter;1"], ["camel;2"]],
    ],
)
def test_shapes_of_a_sheet(rows):
    assert words(workbook(Sheet=rows)) == {"otter", "camel"}


def test_several_sheets_are_offered_and_then_their_columns(monkeypatch):
    monkeypatch.setattr("games.words.reading.decoding.sheets_of", cache(sheets_of))  # one process for all
    book = workbook(
        Beasts=[["otter"], ["camel"]],
        Shades=[["first", "second"], ["amber", "black"], ["coral", "green"]],
        Notes=[["Learn these by Friday"]],
        Secret=[["tiger"]],
        hidden=["Secret"],
    )
    assert choices(book, "column") == ["Beasts", "Shades", "*"]
    assert words(book, column="Beasts") == {"otter", "camel"}
    assert choices(book, "column", column="Shades") == ["Shades!first", "Shades!second", "Shades!*"]
    assert words(book, column="Shades!second") == words(book, column="second") == {"black", "green"}
    assert load(book, column="*").count == 6


def test_saved_formula_values_and_rich_text():
    cells = [
        '<x:c t="str"><x:f>LOWER(B1)</x:f><x:v>otter</x:v></x:c>',
        '<x:c t="inlineStr"><x:is><x:r><x:t>ca</x:t></x:r><x:r><x:t>mel_x000D_</x:t></x:r>'
        "<x:rPh><x:t>sound</x:t></x:rPh></x:is></x:c>",
    ]
    rows = "".join(f"<x:row>{cell}</x:row>" for cell in cells)
    assert words(with_sheet(f'<x:worksheet xmlns:x="x"><x:sheetData>{rows}</x:sheetData></x:worksheet>')) == {
        "otter",
        "camel",
    }


def test_a_zip_bomb_is_refused_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr("games.words.reading.decoding.MAX_UNPACKED", 2**20)
    refusal = refused(with_sheet(" " * 2**20))
    assert (refusal.reason, refusal.details) == ("unpacked_too_large", {"limit": 1})


@pytest.mark.parametrize("cell", ["CA1000000", "XFD1048576"])
def test_a_stray_far_cell_is_refused_and_takes_no_memory_here(cell):
    cells = "".join(f'<row><c r="{name}"><v>1</v></c></row>' for name in ("A1", cell))
    book = with_sheet(f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    assert refused(book).reason == "unpacked_too_large"


def test_a_damaged_workbook():
    assert refused(with_sheet("<worksheet><sheetData><row>")).reason == "bad_workbook"
    assert refused(workbook(Words=[["otter"]])[:900]).reason == "bad_workbook"


def test_errors_dates_and_percentages_are_no_clues():
    rows = [
        ["word", "clue"],
        ["otter", "#N/A"],
        ["camel", date(2024, 5, 6)],
        ["tiger", 0.25],
        ["eagle", "flies"],
    ]
    file = load(workbook(Words=rows))
    assert (file.clues, file.skipped_counts["clue"], file.lost) == ({"eagle": "flies"}, 3, 0)


@pytest.mark.parametrize("name", ["es-libreoffice.ods", "es-old-excel.xls"])
def test_other_workbooks(cases, name):
    assert load((cases / "vocabulary" / name).read_bytes(), language="es").clues["pájaro"] == "bird"


@pytest.mark.parametrize(("part", "name"), [("ppt/presentation.xml", "pptx"), ("words.txt", "archive")])
def test_other_zipped_formats_are_named(part, name):
    assert refused(archive({part: "otter"})).details == {"format": name}
