"""Tables: where the header is, and which columns hold the words and the clues."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from games.words.reading import headings
from games.words.reading.entries import (
    EVERY,
    Entries,
    Line,
    Row,
    bare,
    is_comment,
    is_number,
    is_word,
    peek,
    share,
)
from games.words.reading.languages import main_script, own_script
from games.words.reading.plain import read_plain
from games.words.reading.result import MAX_COLUMNS, Unreadable, offer, sample, shorten

_TOP = 15  # rows among which the header may be
_RULE = re.compile(r":?-{3,}:?")  # under the header of a Markdown table


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    cells: Sequence[str]  # those of the sample that are filled
    words: Sequence[str]  # those that are single words

    @property
    def wordy(self) -> bool:
        return 2 * len(self.words) >= len(self.cells) > 0

    @property
    def repetitive(self) -> bool:
        return len(self.words) > 3 and 2 * len(set(self.words)) <= len(self.words)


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
    if header is None and len(head) == 1 and column is None:
        header, column = (), EVERY
    if header is None:
        top, header = _top(head, entries, column)
        head, rows = head[top:], islice(rows, top, None)
    if column == EVERY:
        return _read_all(rows, entries, _columns(head, header))
    columns = _columns(head, header)
    chosen = _named(columns, column) if column else _choose(columns, language)
    clue = _clue_column(columns, chosen)
    entries.column = _name(chosen, columns)
    entries.clue_column = _name(clue, columns) if clue else None
    return _read_column(rows, entries, chosen, clue, header)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(row[1]))


def _cell(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0] != "#" and is_comment(cells[0])


def only_column(rows: Sequence[Row]) -> int | None:
    used = {index for _, cells in rows if not _is_comment(cells) for index, cell in enumerate(cells) if cell}
    return min(used, default=0) if len(used) <= 1 else None


def lines_of(rows: Iterable[Row], index: int, entries: Entries) -> Iterator[Line]:
    for number, cells in rows:
        if text := _cell(cells, index):
            yield number, text
        else:
            entries.skip(number, _shown(cells), "comment" if _is_comment(cells) else "no_word")


def _shown(cells: Sequence[str]) -> str:
    return " | ".join(filter(None, cells))


def _top(head: Sequence[Row], entries: Entries, column: str | None) -> tuple[int, Sequence[str]]:
    """Report the rows above the data, and give their number and the header."""
    rows = [cells for _, cells in head]
    found = _header_row(head, column)
    top = _title_rows(rows) if found is None else found + 1
    for index, (number, cells) in enumerate(head[:top]):
        reason = "header" if index == found else "comment" if _is_comment(cells) else "title"
        entries.skip(number, _shown(cells), reason)
    return top, () if found is None else rows[found]


def _width(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _title_rows(rows: Sequence[Sequence[str]]) -> int:
    """Lone capitalised cells above a table whose rows all have several."""
    top = 0
    while top < len(rows) - 1 and (_width(rows[top]) == 1 or _is_comment(rows[top])):
        if _shown(rows[top]).islower() and not _is_comment(rows[top]):
            break
        top += 1
    return top if share(_width(cells) > 1 for cells in rows[top:]) > 0.9 else 0


def _header_row(head: Sequence[Row], column: str | None) -> int | None:
    rows = [cells for _, cells in head]
    name = headings.spelt(column) if column and column != EVERY and not column.isdigit() else None
    named = [
        i for i, cells in enumerate(rows[:_TOP]) if name and name in map(headings.spelt, cells[:MAX_COLUMNS])
    ]
    if named:
        return next((index for index in named if _width(rows[index]) > 1), named[0])
    found, data_above = None, 0
    for index, cells in enumerate(rows[:_TOP]):
        if _width(cells) < 2 or (_is_comment(cells) and not any(map(headings.is_telling, cells[1:]))):
            continue
        below = [row for row in rows[index + 1 : index + 50] if row != cells]
        signs = _header_signs(cells[:MAX_COLUMNS], below)
        after_gap = index > 0 and head[index][0] > head[index - 1][0] + 1
        wider = all(_width(row) < _width(cells) for row in rows[:index])
        if signs >= 2 and (data_above == 0 or (signs + after_gap + wider > 2 and data_above < 4)):
            if any(map(headings.is_telling, cells)):
                return index
            found = index if found is None or wider else found
        data_above += any(map(is_word, cells)) and not _shown(cells[:1]).endswith(":")
    return found


def _header_signs(cells: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """The weight of evidence that a row is a header; 2 is enough."""
    filled = [(cell, [row[i] for row in below if _cell(row, i)]) for i, cell in enumerate(cells) if cell]
    if any(is_number(cell) and not re.fullmatch(r"20\d\d", cell) for cell, _ in filled):
        return 0
    known = share(headings.is_known(cell) for cell, _ in filled)
    telling = any(headings.is_telling(cell) for cell, _ in filled)
    above_numbers = any(not is_number(cell) and share(map(is_number, under)) > 0.8 for cell, under in filled)
    texts = [(cell, under) for cell, under in filled if share(map(is_word, under)) > 0.5]
    capitals = bool(texts) and all(
        cell[0].isupper() and all(map(str.islower, under)) for cell, under in texts
    )
    other_script = any(main_script([cell]) not in ("", main_script(under)) for cell, under in texts)
    above_words = all(len(cell) < 30 for cell, _ in filled) and all(is_word(cell) for cell, _ in filled)
    named = known == 1 or (telling and (above_words or known >= 0.5 < len(filled) - 2 or capitals))
    ruled = bool(below) and _RULE.fullmatch(_shown(below[0]).partition(" ")[0]) is not None
    return (
        2 * (named + above_numbers + ruled)
        + (2 if len(texts) > 1 else 1) * capitals
        + other_script
        + (known >= 0.5)
    )


def _columns(rows: Sequence[Row], header: Sequence[str]) -> list[Column]:
    data = [cells for _, cells in rows if not _is_comment(cells)]
    width = max(map(len, [header, *data]))
    if any(cell.strip(",;|\t") for cells in [header, *data] for cell in cells[MAX_COLUMNS:]):
        raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
    columns = []
    for index in range(max(min(width, MAX_COLUMNS), 1)):
        cells = [cell for row in data if (cell := _cell(row, index))]
        columns.append(Column(index, _cell(header, index), cells, [bare(c) for c in cells if is_word(c)]))
    return columns


def _name(column: Column, columns: Sequence[Column]) -> str:
    """The heading, where passing it back would find this column; else the number."""
    name = headings.spelt(column.heading)
    unique = sum(headings.spelt(other.heading) == name for other in columns) == 1
    fit = name and unique and not name.isdigit() and shorten(column.heading) == column.heading
    return column.heading if fit else str(column.index + 1)


def _choices(offered: Iterable[Column], columns: Sequence[Column]) -> list[tuple[str, str]]:
    return [(_name(column, columns), sample(column.words)) for column in offered]


def _named(columns: Sequence[Column], name: str) -> Column:
    numbered = [column for column in columns if str(column.index + 1) == name]
    headed = [
        each for each in columns if each.heading and headings.spelt(each.heading) == headings.spelt(name)
    ]
    if found := numbered or headed:
        return found[0]
    raise offer("unknown_column", _choices((c for c in columns if c.words), columns), column=shorten(name))


def _choose(columns: Sequence[Column], language: str | None) -> Column:
    left = [column for column in columns if column.words] or [column for column in columns if column.cells]
    script = own_script(language) if language else ""
    for test in (
        lambda column: headings.word_rank(column.heading) == 2,
        lambda column: headings.clue_rank(column.heading) is None,
        lambda column: not headings.is_note(column.heading),
        lambda column: column.wordy,
        lambda column: not column.repetitive,
        lambda column: main_script(column.words) == script,
        lambda column: headings.word_rank(column.heading),
    ):
        left = list(filter(test, left)) or left
    if len(left) > 1 and left[0].words:
        every = sample(word for row in zip(*(column.words for column in left), strict=False) for word in row)
        raise offer("ambiguous_column", [*_choices(left, columns), (EVERY, every)])
    return (left or columns)[0]


def _clue_column(columns: Sequence[Column], chosen: Column) -> Column | None:
    others = [column for column in columns if column is not chosen and (column.cells or column.heading)]
    if any(column.heading for column in columns):
        ranked = [
            (not c.cells, rank, c.index)
            for c in others
            if (rank := headings.clue_rank(c.heading)) is not None
        ]
        return columns[min(ranked)[2]] if ranked else None
    # With no header, as flash cards are exported: the one other column of phrases or translations.
    texts = [column for column in others if share(map(is_number, column.cells)) < 0.5]
    if len(texts) == 1 and (not texts[0].wordy or main_script(texts[0].words) != main_script(chosen.words)):
        return texts[0]
    return None


def _read_column(
    rows: Iterable[Row], entries: Entries, chosen: Column, clue: Column | None, header: Sequence[str]
) -> None:
    total: Row | None = None  # held back until it proves not to be the last row
    for number, cells in rows:
        if total:
            entries.add(total[0], total[1][chosen.index])
            total = None
        text = _cell(cells, chosen.index)
        if _is_comment(cells):
            entries.skip(number, _shown(cells), "comment")
        elif not text or cells == header:
            entries.skip(number, _shown(cells), "header" if text else "no_word")
        elif text in headings.TOTALS and not clue and any(map(is_number, cells[chosen.index :])):
            total = number, cells
        elif text[0] not in "-:" or not _RULE.fullmatch(text):
            entries.add(number, text, _cell(cells, clue.index) if clue else "")
    if total:
        entries.skip(total[0], _shown(total[1]), "total")


def _read_all(rows: Iterable[Row], entries: Entries, columns: Sequence[Column]) -> None:
    entries.column = EVERY
    aside = {
        column.index
        for column in columns
        if headings.clue_rank(column.heading) is not None or headings.is_note(column.heading)
    }
    for number, cells in rows:
        if _is_comment(cells):
            entries.skip(number, _shown(cells), "comment")
            continue
        for index, cell in enumerate(cells):
            if cell and index not in aside:
                entries.add(number, cell)
