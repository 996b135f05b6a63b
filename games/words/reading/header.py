"""Where a table's data begin: under its titles and its header, if it has any."""

import re
from collections.abc import Sequence

from games.words.reading import grammar, headings
from games.words.reading.entries import EVERY, MAX_COLUMNS, Entries, Row
from games.words.reading.grammar import is_comment, is_number, is_word
from games.words.reading.letters import main_script
from games.words.reading.sampling import FIRST_ROWS, GREAT_MAJORITY, HALF, NEARLY_ALL, share

Cells = Sequence[str]

TOP = 15  # rows among which the header may be
RULE = re.compile(r":?-{3,}:?")  # under the header of a Markdown table
_BLANKS = ("-", "–", "—", "?", "n/a", "N/A", "NA", "#N/A", "null", "NULL")  # in place of a number

_MOST_ROWS_ABOVE = 4  # a header comes after fewer rows that look like data


def cell_at(cells: Cells, index: int) -> str:
    return cells[index] if index < len(cells) else ""


def is_comment_row(cells: Cells) -> bool:
    return cells[0] != "#" and is_comment(cells[0])


def shown(cells: Cells) -> str:
    return " | ".join(filter(None, cells))


def skip_top(head: Sequence[Row], entries: Entries, column: str | None) -> tuple[int, Cells]:
    """Report the rows above the data, and give their number and the header."""
    rows = [cells[:MAX_COLUMNS] for _, cells in head]
    found = _named_row(rows, column)
    if found is None:
        found = _header_row(rows, [number for number, _ in head])
    top = _title_rows(rows) if found is None else found + 1
    for index, (number, cells) in enumerate(head[:top]):
        reason = "header" if index == found else "comment" if is_comment_row(cells) else "title"
        entries.skip(number, shown(cells), reason)
    return top, () if found is None else head[found][1]


def width(cells: Cells) -> int:
    return len(cells) - cells.count("")


def _title_rows(rows: Sequence[Cells]) -> int:
    """Lone capitalised cells above a table whose rows all have several."""
    top = 0
    for cells in rows[:-1]:
        if not is_comment_row(cells) and (width(cells) > 1 or shown(cells).islower()):
            break
        top += 1
    return top if share(width(cells) > 1 for cells in rows[top:]) > NEARLY_ALL else 0


def _named_row(rows: Sequence[Cells], column: str | None) -> int | None:
    if not column or column == EVERY or column.isdigit() or not (name := headings.spelt(column)):
        return None
    named = [index for index, cells in enumerate(rows[:TOP]) if name in map(headings.spelt, cells)]
    return min(named, key=lambda index: width(rows[index]) < 2, default=None)


def _header_row(rows: Sequence[Cells], numbers: Sequence[int]) -> int | None:
    found, data_above = None, 0
    for index, cells in enumerate(rows[:TOP]):
        telling = any(map(headings.is_telling, cells))
        if width(cells) < 2 or (is_comment_row(cells) and not telling):
            continue
        below = [row for row in rows[index + 1 : index + FIRST_ROWS] if row != cells]
        wider = all(width(row) < width(cells) for row in rows[:index])
        after_gap = index > 0 and numbers[index] > numbers[index - 1] + 1
        # Under rows such as `Class,Blue`, a header must differ in shape too: `word,слово` may be data.
        shaped = wider or after_gap or _is_above_numbers(cells, below)
        if (data_above == 0 or (shaped and data_above < _MOST_ROWS_ABOVE)) and _looks_like_header(
            cells, below
        ):
            if telling:
                return index
            found = index if found is None or wider else found
        data_above += any(map(grammar.is_entry, cells)) and not cells[0].endswith(":")
    return found


def _with_columns(cells: Cells, below: Sequence[Cells]) -> list[tuple[str, list[str]]]:
    return [(cell, [row[i] for row in below if cell_at(row, i)]) for i, cell in enumerate(cells) if cell]


def _is_above_numbers(cells: Cells, below: Sequence[Cells]) -> bool:
    columns = _with_columns(cells, below)
    return any(
        cell not in _BLANKS and share(map(is_number, under)) > GREAT_MAJORITY for cell, under in columns
    )


def _looks_like_header(cells: Cells, below: Sequence[Cells]) -> bool:
    """One strong sign is enough, or two weak ones."""
    filled = list(filter(None, cells))
    if any(is_number(cell) and not re.fullmatch(r"20\d\d", cell) for cell in filled):
        return False
    columns = _with_columns(cells, below)
    if any(2 * under.count(cell) > len(below) > 2 for cell, under in columns):  # `English,German,dog,Hund`
        return False
    if len(below) > 2 and filled[0][0].isupper() and len(filled) > 2 and max(map(width, below)) == 1:
        return True  # above columns for the pupil to fill in
    known = share(map(headings.is_known, filled))
    telling = any(map(headings.is_telling, filled))
    if known == 1:
        return headings.is_header(filled)
    languages = {*map(headings.language_of, filled)} - {None}
    if len(languages) > 1 or (languages and known >= HALF and len(filled) > 2):
        return True
    if telling and (all(map(is_word, filled)) or (known >= HALF and len(filled) > 2)):
        return True
    if _is_above_numbers(["" if is_number(cell) else cell for cell in cells], below):
        return True
    if below and RULE.fullmatch(shown(below[0]).partition(" ")[0]):
        return True
    if any(grammar.parse(cell)[0] for cell in filled):  # `El perro` is an entry, however it is set
        return False
    texts = [(cell, under) for cell, under in columns if share(map(grammar.is_entry, under)) > HALF]
    capitals = sum(
        cell[0].isupper()
        and cell.count(" ") < 2
        and "'" not in cell
        and all(each[0].islower() for each in under)
        for cell, under in texts
    )
    other_script = any(main_script([cell]) not in ("", main_script(under)) for cell, under in texts)
    return capitals + other_script + (telling or known >= HALF) >= 2
