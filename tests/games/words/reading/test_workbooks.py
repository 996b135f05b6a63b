from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.games.words.reading.helpers import choices, load, refused, words, workbook

SHEET = "xl/worksheets/sheet1.xml"


def archive(parts):
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return saved.getvalue()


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
    reasons = {1: "title", 2: "title", 4: "header", 6: "digits", 7: "formula", 8: "formula", 9: "no_word"}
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


def test_several_sheets_are_offered_and_then_their_columns():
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
    assert words(with_sheet(f'<x:worksheet xmlns:x="x">{rows}</x:worksheet>')) == {"otter", "camel"}


def test_a_zip_bomb_is_refused_by_its_unpacked_size():
    refusal = refused(with_sheet(" " * 21 * 2**20))
    assert (refusal.reason, refusal.details) == ("unpacked_too_large", {"limit": 20})


@pytest.mark.parametrize(
    "xml",
    [
        '<!DOCTYPE a [<!ENTITY b "otter">]><a>&b;</a>',
        "<a>" * 1000,
        '<row r="99999999999"><c><v>1</v></c></row>',
        '<row><c t="s"><v>7</v></c></row>',
        "<row>",
    ],
)
def test_damaged_sheets(xml):
    assert refused(with_sheet(xml)).reason == "bad_workbook"


@pytest.mark.parametrize(
    ("part", "name"), [("word/document.xml", "docx"), ("content.xml", "odf"), ("words.txt", "archive")]
)
def test_other_zipped_formats_are_named(part, name):
    assert refused(archive({part: "otter"})).details == {"format": name}
