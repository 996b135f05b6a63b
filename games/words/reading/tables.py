"""Reading a table: where its data begin, under any titles and header, and its rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from games.words.reading import grammar, headings
from games.words.reading.columns import Column, article_column, choose, clue_column, name_of, named
from games.words.reading.entries import EVERY, NONE, Entries, Line, Row, Unreadable, sample
from games.words.reading.grammar import is_comment, is_formula, is_number, is_word
from games.words.reading.languages import CLEAR
from games.words.reading.letters import main_script
from games.words.reading.limits import MAX_COLUMNS
from games.words.reading.plain import Sections, read_plain
from games.words.reading.sampling import A_FEW, FIRST_ROWS, GREAT_MAJORITY, HALF, NEARLY_ALL, peek, share

Cells = Sequence[str]

TOP = 15  # rows among which the header may be
RULE = re.compile(r":?-{3,}:?")  # under the header of a Markdown table
_BLANKS = ("-", "–", "—", "?", "n/a", "N/A", "NA", "#N/A", "null", "NULL")  # in place of a number

_MOST_ROWS_ABOVE = 4  # a header comes after fewer rows that look like data
_FEW_ROWS = 5  # a table that lies sideways has fewer
_FIRST_CELLS = 20


def read_table(
    rows: Iterable[Row],
    entries: Entries,
    language: str | None,
    column: str | None,
    header: Sequence[str] | None = None,
) -> None:
    """Read the column of words. A `header` is given where it is not among the rows."""
    head, rows = peek(_filled(rows))
    if header is None and (only := only_column(head)) is not None:
        return read_plain(lines_of(rows, only, entries), entries, None if column == str(only + 1) else column)
    if header is None and _lies_sideways(head):
        turned = zip_longest(*(cells for _, cells in head), fillvalue="")
        head, rows = peek(_filled((head[0][0], cells) for cells in turned))
    if header is None and len(head) == 1 and column is None and not headings.is_header(head[0][1]):
        header, column = (), EVERY
    wanted = None if entries.clue == NONE else entries.clue
    if header is None:
        top, header = skip_top(head, entries, column or wanted)
        head, rows = head[top:], islice(rows, top, None)
    columns = columns_of(head, header)
    side_by_side = language and [each.heading for each in columns if each.language == language]
    if column == EVERY or (not column and side_by_side and side_by_side[1:] and len(set(side_by_side)) == 1):
        return _read_all(rows, entries, columns, language)
    clue = named(columns, wanted, "unknown_clue") if wanted else None
    chosen = named(columns, column) if column else choose([c for c in columns if c is not clue], language)
    if clue is chosen:
        raise Unreadable("same_column")
    clue = clue or clue_column(columns, chosen, language)
    offer_columns(entries, columns, chosen.index + 1, clue.index + 1 if clue else "")
    entries.column = name_of(chosen, columns)
    entries.clue_column = name_of(clue, columns) if clue else None
    sections = Sections([(n, cell_at(cells, chosen.index), "+" * (width(cells) > 1)) for n, cells in head])
    rows = _without_headings(rows, entries, header, sections)
    return _read_column(rows, entries, chosen, clue, article_column(columns, chosen))


def offer_columns(entries: Entries, columns: Sequence[Column], *sides: int | str) -> None:
    entries.sides = str(sides[0]), str(sides[1])
    entries.columns = {
        str(each.index + 1): f"{each.heading}: {sample(each.cells)}".lstrip(": ")
        for each in columns
        if each.cells
    }


def _lies_sideways(rows: Sequence[Row]) -> bool:
    """Whether a few long rows each begin with their heading."""
    headed = 1 < len(rows) < min(_FEW_ROWS, width(rows[0][1])) and all(
        headings.is_known(row[0]) for _, row in rows
    )
    return headed and share(map(headings.is_known, rows[0][1][1:_FIRST_CELLS])) < A_FEW


def _without_headings(
    rows: Iterable[Row], entries: Entries, header: Sequence[str], sections: Sections
) -> Iterator[Row]:
    for row in rows:
        number, cells = row
        if is_comment_row(cells):
            entries.skip(number, shown(cells), "comment")
        elif cells == header:
            entries.skip(number, shown(cells), "header")
        elif sections.is_heading(number, "" if width(cells) > 1 else shown(cells), ""):
            entries.skip(number, shown(cells), "title")
        else:
            yield row


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(row[1]))


def only_column(rows: Sequence[Row]) -> int | None:
    used = {
        index for _, cells in rows if not is_comment_row(cells) for index, cell in enumerate(cells) if cell
    }
    return min(used, default=0) if len(used) <= 1 else None


def lines_of(rows: Iterable[Row], index: int, entries: Entries) -> Iterator[Line]:
    for number, cells in rows:
        if text := cell_at(cells, index):
            yield number, text
        else:
            entries.skip(number, shown(cells), "comment" if is_comment_row(cells) else "no_word")


def columns_of(rows: Sequence[Row], header: Sequence[str]) -> list[Column]:
    data = [cells for _, cells in rows if not is_comment_row(cells)]
    widest = max(map(len, [header, *data]))
    if any(cell.strip(",;|\t") for cells in [header, *data] for cell in cells[MAX_COLUMNS:]):
        raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
    indexes = range(max(min(widest, MAX_COLUMNS), 1))
    return [Column(index, cell_at(header, index), [cell_at(row, index) for row in data]) for index in indexes]


def _read_column(
    rows: Iterable[Row], entries: Entries, chosen: Column, clue: Column | None, article: Column | None
) -> None:
    for number, cells in rows:
        text = cell_at(cells, chosen.index)
        if not text:
            entries.skip(number, shown(cells), "no_word")
        elif text in headings.TOTALS and _is_sum(cells[chosen.index :]):
            entries.skip(number, shown(cells), "total")
        elif text[0] not in "-:" or not RULE.fullmatch(text):
            if article:
                text = f"{cell_at(cells, article.index)} {text}"
            entries.add(number, text, cell_at(cells, clue.index) if clue else "")


def _is_sum(cells: Sequence[str]) -> bool:
    """Whether a label has numbers after it, and nothing else."""
    return share(is_number(cell) or is_formula(cell) for cell in cells[1:] if cell) == 1


def _read_all(rows: Iterable[Row], entries: Entries, columns: Sequence[Column], language: str | None) -> None:
    """A column in another language gives the clues of the one before it."""
    entries.column = EVERY
    aside = {each.index for each in columns if each.is_aside and len(each.cells) > 1}
    foreign = {
        each.index
        for each in columns
        if language
        and (each.language or len(each.cells) > 2 or len(columns) == 2)
        and each.lean(language) <= -CLEAR
    }
    if all(each.index in aside | foreign for each in columns if each.cells):
        foreign = set()
    clues = foreign | {each.index for each in columns if headings.clue_rank(each.heading) is not None}
    aside |= clues
    for number, cells in rows:
        if is_comment_row(cells):
            entries.skip(number, shown(cells), "comment")
            continue
        for index, cell in enumerate(cells):
            if cell and index not in aside:
                entries.add(number, cell, cell_at(cells, index + 1) if index + 1 in clues else "")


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
