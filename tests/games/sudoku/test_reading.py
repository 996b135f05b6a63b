import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from games.game import Refusal
from games.sudoku.position import Position, to_text
from games.sudoku.reading import MAX_BYTES, MAX_LINES, read_puzzles
from tests.games.sudoku.samples import PUZZLE, PUZZLE_LINE, SOLUTION, SOLUTION_LINE

ZEROS = PUZZLE_LINE.replace(".", "0")
ROWS = [PUZZLE_LINE[start : start + 9] for start in range(0, 81, 9)]
NUMBERS = [list(PUZZLE[start : start + 9]) for start in range(0, 81, 9)]


def read(source):
    return [found.givens if isinstance(found, Position) else found for found in read_puzzles(source)]


def table(between, blank=".", before="", after="", rows=ROWS):
    lines = [between.join(blank if cell == "." else cell for cell in row) for row in rows]
    return "\n".join(f"{before.format(n)}{line}{after.format(n)}" for n, line in enumerate(lines, 1))


def boxed(form, rule=None):
    lines = [form.format(*row) for row in ROWS]
    return "\n".join(lines if rule is None else [*lines[:3], rule, *lines[3:6], rule, *lines[6:]])


def workbook(rows, top=1, left=1):
    book = Workbook()
    for row, values in enumerate(rows, top):
        for column, value in enumerate(values, left):
            if value:
                book.active.cell(row, column, value)
    book.save(file := BytesIO())
    return file.getvalue()


FORMS = {
    **{f"blank {sign}": PUZZLE_LINE.replace(".", sign) for sign in "0_-*?xXх·•o "},
    **{f"rows with {sign}": table("", sign) for sign in "-*x□ "},
    "rating": f"{PUZZLE_LINE} 1.2",
    "name and solution": f"id,puzzle,solution,clues\n17,{ZEROS},{SOLUTION_LINE},30",
    "hash first": f"0000183b305c {ZEROS}  1.2",
    "label": f"Today's puzzle: {ZEROS}.",
    "link": f"https://example.org/play?grid={ZEROS}&mode=2",
    "rows in a line": " ".join(ROWS) + " 1.2",
    "rows with slashes": "/".join(ROWS),
    "rows with commas": ", ".join(ROWS),
    "cells with commas": ",".join(ZEROS),
    "cells with empty fields": ",".join(cell.strip(".") for cell in PUZZLE_LINE),
    "wrapped": f"{PUZZLE_LINE[:27]}\n{PUZZLE_LINE[27:54]}\n{PUZZLE_LINE[54:]}",
    "bands apart": boxed("{}{}{} {}{}{} {}{}{}", ""),
    "double spaced": "\n\n".join(ROWS),
    "old Mac lines": "\r".join(ROWS),
    "count, title and date": f"1\nSudoku no. 12, easy\n2024-05-03\n{table('')}\nGood luck!",
    "notes after rows": table(" ", after="  row {}"),
    "fenced": f"```\n{table('')}\n```",
    "dotted borders": ".-----.-----.-----.\n" + boxed("|{} {} {}|{} {} {}|{} {} {}|", ":-----+-----+-----:"),
    "spaced borders": boxed("{} {} {} | {} {} {} | {} {} {}", "- - - + - - - + - - -"),
    "dashes and borders": boxed("{}{}{}|{}{}{}|{}{}{}", "---+---+---").replace(".", "-"),
    "spaces in boxes": boxed("| {} {} {} | {} {} {} | {} {} {} |", "+-------+-------+").replace(".", " "),
    "markdown": "|" + " |" * 9 + "\n|" + "---|" * 9 + "\n" + table(" | ", " ", "| ", " |"),
    "coordinates": "    1 2 3 4 5 6 7 8 9\n" + table(" ", before="{} | "),
    "numbered rows": table("", before="{}. "),
    "named rows": table(" ", before="Row {}: "),
    "lettered rows": "  1 2 3 4 5 6 7 8 9\n" + "\n".join(map(" ".join, zip("ABCDEFGHI", ROWS, strict=True))),
    "pencil marks": table("  ", "1479", "| ", " |"),
    "phone dashes": table("", "-").replace("--", "—"),
    "phone ellipses": table("").replace("...", "…"),
    "wide digits": ZEROS.translate({ord("0") + n: ord("０") + n for n in range(10)}),
    "keycaps": table("", "⬜").replace("5", "5\ufe0f\u20e3"),
    "hidden signs": table("\u00a0", before="\u200e"),
    "semicolons": "sep=;\n" + table(";", ""),
    "tabs": table("\t", ""),
    "quoted": table('","', "", '"', '"'),
    "floats": table(".0,", "0", after=".0"),
    "exponents": table("E+00,", "0", after="E+00"),
    "JSON with a last comma": json.dumps(NUMBERS)[:-1] + ",]",
    "indented title": ",,,Sudoku,,,,,\n" + table(",", ""),
    "trailing commas": table(",", "0", after=","),
    "no trailing fields": "\n".join(line.rstrip(",") for line in table(",", "").splitlines()),
    "margins": "Sudoku,,,,,,,,,,\n,,,,,,,,,,\n" + table(",", "", ",", ",") + "\n,,,,,,,,,,",
    "data frame": ",0,1,2,3,4,5,6,7,8\n" + "\n".join(f"{n},{','.join(r)}" for n, r in enumerate(ROWS)),
    "column names": "A,B,C,D,E,F,G,H,I\n" + table(",", ""),
    "pretty JSON": json.dumps({"id": 7, "solution": SOLUTION_LINE, "board": NUMBERS}, indent=2),
    "JSON nulls": json.dumps([digit or None for digit in PUZZLE]),
    "JSON strings": json.dumps([list(row) for row in ROWS]),
    "JSON rows": json.dumps(ROWS),
    "Python": "board = [\n" + table(", ", "0", "    [", "],") + "\n]",
    "Python strings": str([list(row) for row in ROWS]),
    "NumPy": "[" + table(" ", "0", " [", "]") + "]",
}


def test_every_sample_file_is_the_same_puzzle(cases):
    files = sorted((cases / "sudoku").iterdir())
    assert len(files) >= 12
    assert {file.name: read(file.read_bytes()) for file in files} == {file.name: [PUZZLE] for file in files}


@pytest.mark.parametrize("form", FORMS)
def test_forms_that_people_paste(form):
    assert read(FORMS[form]) == read(FORMS[form].encode()) == read(f"{FORMS[form]}\n".encode()) == [PUZZLE]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("unicode.txt", e) for e in ("utf-8-sig", "utf-16", "utf-32")),
        *(("phone-ellipsis.txt", e) for e in ("cp1251", "cp1252")),
    ],
)
def test_encodings(cases, name, encoding):
    assert read((cases / "sudoku" / name).read_text("utf-8").encode(encoding)) == [PUZZLE]


@pytest.mark.parametrize("corner", [(1, 1), (3, 2), (40, 35)])
def test_a_workbook(corner):
    assert read(workbook(NUMBERS, *corner)) == [PUZZLE]


def test_a_workbook_with_a_puzzle_in_each_row():
    assert read(workbook([["puzzle", "rating"], [PUZZLE_LINE, 1.2], [ZEROS]])) == [PUZZLE, PUZZLE]
    assert read(workbook([PUZZLE, PUZZLE])) == [PUZZLE, PUZZLE]


def test_a_workbook_with_a_row_in_each_cell():
    assert read(workbook([["Sudoku"], *([row] for row in ROWS)])) == [PUZZLE]


@pytest.mark.parametrize("blank_row", [0, 4, 8])
def test_an_empty_row_of_the_puzzle_is_not_taken_for_a_margin(blank_row):
    rows = ["." * 9 if index == blank_row else row for index, row in enumerate(ROWS)]
    grid = tuple(0 if cell // 9 == blank_row else digit for cell, digit in enumerate(PUZZLE))
    margin = "\n,,,,,,,,\n"
    numbers = [grid[start : start + 9] for start in range(0, 81, 9)]
    for source in (
        table(",", "", rows=rows),
        table("\t", "", rows=rows),
        table("", "-", rows=rows),
        margin + table(",", "", rows=rows) + margin,
        workbook(numbers, 2, 2),
    ):
        assert read(source) == [grid]


def test_a_first_row_of_1_to_9_is_not_taken_for_a_heading():
    assert read("\n".join(["123456789", *["." * 9] * 8])) == [(*range(1, 10), *[0] * 72)]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nGrid 02\n", "\n========\n", "\n# next\n"])
@pytest.mark.parametrize("form", ["rating", "bands apart", "tabs", "rows with x", "coordinates"])
def test_several_puzzles(form, between):
    assert read(between.join([FORMS[form]] * 3)) == [PUZZLE] * 3


def test_a_bad_puzzle_does_not_spoil_its_neighbours():
    fault = Refusal("cell_count", {"count": 80, "line": 2})
    assert read(f"{ZEROS} 1.2\n{ZEROS[:80]} 1\n{ZEROS}") == [PUZZLE, fault, PUZZLE]


def with_row(index, row):
    return [*ROWS[:index], row, *ROWS[index + 1 :]]


@pytest.mark.parametrize(
    ("source", "reason", "details"),
    [
        (PUZZLE_LINE[:80], "cell_count", {"count": 80}),
        (PUZZLE_LINE + "1", "cell_count", {"count": 82}),
        (table("", rows=with_row(3, ROWS[3][:8])), "row_length", {"count": 80, "row": 4, "width": 8}),
        ("Title\n" + table(" ", rows=with_row(0, ROWS[0] + ".")), "row_length", {"count": 82, "line": 2}),
        (table(",", "", rows=with_row(1, "6." + ROWS[1][1:])), "row_length", {"row": 2, "width": 10}),
        (table(",", "", rows=with_row(1, "6" + ROWS[1][2:])), "row_length", {"row": 2, "width": 8}),
        (table("", rows=[ROWS[0][:8], "." + ROWS[1], *ROWS[2:]]), "uneven_rows", {"row": 1, "width": 8}),
        (table("", rows=ROWS[:8]), "row_count", {"count": 72, "rows": 8}),
        (table("", rows=[*ROWS, ROWS[0]]), "row_count", {"count": 90, "rows": 10}),
        (table("", rows=with_row(2, "3.2S6.7..")), "bad_sign", {"sign": "S", "line": 3}),
        (PUZZLE_LINE.replace("9.7.....", "9.7...b."), "bad_sign", {"sign": "b"}),
        (table(",", "").replace("7,5", "17,5"), "bad_sign", {"sign": "17", "line": 5}),
        (table(",", "").replace("7,5", "seven,5"), "bad_sign", {"sign": "seven", "line": 5}),
        (table(",", "").replace("8", "#REF!", 1), "bad_sign", {"sign": "#REF!", "line": 1}),
        ("\n".join([",,,,,,,,", "1,,,,,,,,", *[",,,,,,,,"] * 9]), "unclear_margin", {"line": 2}),
        ("", "no_grid", {}),
        ("apple\nbanana", "no_grid", {}),
        ("[" * 100_000, "no_grid", {}),
        (f"[{'9' * 5000}]", "cell_count", {}),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "unreadable", {}),
        (b"%PDF-1.7\n" + ZEROS.encode(), "unreadable", {}),
        (b"PK\x03\x04 cut short", "unreadable", {}),
        (b" " * (MAX_BYTES + 1), "too_large", {"limit": 8}),
        ("\n" * (MAX_LINES + 1), "too_long", {"limit": MAX_LINES}),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_each_fault_is_named(source, reason, details):
    [refusal] = read(source)
    assert refusal.reason == reason
    assert details.items() <= refusal.details.items()


def test_a_workbook_that_unpacks_to_too_much_is_not_read():
    with (
        ZipFile(BytesIO(workbook(NUMBERS))) as real,
        ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in real.namelist():
            archive.writestr(name, real.read(name) + b" " * 4 * MAX_BYTES * name.endswith("sheet1.xml"))
    assert read(file.getvalue())[0].reason == "too_large"


@given(st.lists(st.sampled_from("gpe"), min_size=81, max_size=81), st.integers(0, 80), st.integers(0, 511))
def test_a_written_position_reads_back(kinds, cell, mask):
    givens, entered = (
        tuple(digit if kind == wanted else 0 for digit, kind in zip(SOLUTION, kinds, strict=True))
        for wanted in "gp"
    )
    position = Position(givens, entered, tuple(mask * (index == cell) for index in range(81)))
    assert list(read_puzzles(to_text(position))) == [position]


@given(
    st.sampled_from(list(FORMS.values())),
    st.lists(
        st.tuples(st.integers(0, 300), st.integers(0, 12), st.text("19.0,;|'\"[ \n\t-—a٣²", max_size=5))
    ),
)
def test_a_damaged_file_gives_grids_or_refusals(text, edits):
    for start, length, insert in edits:
        text = text[:start] + insert + text[start + length :]
    results = read(text)
    assert results
    assert all(isinstance(each, Refusal) or (len(each) == 81 and max(each) <= 9) for each in results)


@given(st.binary() | st.text())
def test_noise_is_refused(source):
    assert all(isinstance(each, Refusal) for each in read(source))


@pytest.mark.parametrize("date", ["2026-09-14", "14.09.2026", "2026-09-14 00:00:00"])
def test_a_table_of_words_with_dates_is_no_grid(date):
    [refusal] = read("Date,Topic,French,English\n" + f"{date},Food,le pain,bread\n" * 6)
    assert refusal.reason == "no_grid"
