"""The choice among the sheets of a workbook, or among the lists in a JSON object.

As a column, `Sheet` names a sheet, `Sheet!Heading` a column of it, `*` all sheets, and
`*!Heading` a column of each.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from games.words.reading import grammar, headings
from games.words.reading.entries import EVERY, Entries, Row, Unreadable, offer, sample, shorten
from games.words.reading.limits import MAX_COLUMNS
from games.words.reading.sampling import FIRST_ROWS, SAMPLE
from games.words.reading.tables import TOP, lines_of, only_column, read_table
from games.words.reading.text import read_lines

_PREVIEW_ROWS = 30


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: Sequence[Row]  # none of them empty
    header: Sequence[str] | None = None  # None where it has to be looked for among the rows

    @property
    def label(self) -> str:
        return shorten(self.name)

    def words(self) -> list[str]:
        cells = (cell for _, cells in self.rows[:FIRST_ROWS] for cell in cells[:MAX_COLUMNS])
        return [
            grammar.head(cell) for cell in cells if grammar.is_entry(cell) and not headings.is_known(cell)
        ]

    def has_heading(self, name: str) -> bool:
        rows = [self.header] if self.header else [cells for _, cells in self.rows[:TOP]]
        return any(headings.spelt(cell) == headings.spelt(name) for row in rows for cell in row[:MAX_COLUMNS])


def read_sheets(sheets: Sequence[Sheet], entries: Entries, language: str | None, column: str | None) -> None:
    sheets = [sheet for sheet in sheets if sheet.rows]
    if named := _named(sheets, column or ""):
        sheet, column = named
        return _read_named(sheet, entries, language, column)
    wordy = [sheet for sheet in sheets if sheet.words()] or sheets
    if column and column.startswith(f"{EVERY}!"):
        entries.sheet = f"{EVERY}!"
        return read_alike(wordy, entries, language, column[2:])
    if column == EVERY and len(wordy) > 1:
        for sheet in wordy:
            _read_whole(sheet, entries, language)
        entries.column, entries.sheet = EVERY, f"{EVERY}!"
        return None
    if column:
        wordy = [sheet for sheet in wordy if sheet.has_heading(column)] or wordy
    if len(wordy) > 1:
        suffix = f"!{shorten(column)}" if column else ""
        choices = [(sheet.label + suffix, sample(_preview(sheet, language))) for sheet in wordy]
        every = (EVERY, sample(word for sheet in wordy for word in _preview(sheet, language)[:1]))
        raise offer("ambiguous_column", choices if column else [*choices, every])
    if wordy:
        (_read_named if len(sheets) > 1 else _read)(wordy[0], entries, language, column)
    return None


def _preview(sheet: Sheet, language: str | None) -> list[str]:
    """Its first words as they would load or, if its column is in doubt, the first that are offered."""
    entries = Entries()
    try:
        _read(Sheet(sheet.name, sheet.rows[:_PREVIEW_ROWS], sheet.header), entries, language, None)
    except Unreadable as error:
        for choice in error.refusal.details.get("choices", ()):
            return str(choice["sample"]).split(", ")
    return [grammar.head(text) for text in entries.texts] or sheet.words()


def read_alike(sheets: Sequence[Sheet], entries: Entries, language: str | None, column: str | None) -> None:
    """All the sheets. One that lacks the named heading gives the column in the same place."""
    name = headings.spelt(column or "")
    tops = ([*map(headings.spelt, cells)] for sheet in sheets for _, cells in sheet.rows[:TOP])
    place = next((str(top.index(name) + 1) for top in tops if name in top and not name.isdigit()), column)
    for sheet in sheets:
        _read(sheet, entries, language, column and (column if sheet.has_heading(column) else place))


def _named(sheets: Sequence[Sheet], column: str) -> tuple[Sheet, str | None] | None:
    if len(sheets) == 1 and (column.isdigit() or sheets[0].has_heading(column)):
        return None
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.label)):
        name, rest = column[: len(sheet.label)], column[len(sheet.label) :]
        if name and name.lower() == sheet.label.lower() and rest[:1] in ("", "!"):
            return sheet, rest[1:] or None
    return None


def _read_named(sheet: Sheet, entries: Entries, language: str | None, column: str | None) -> None:
    try:
        _read(sheet, entries, language, column)
    except Unreadable as error:
        for choice in () if "clue" in error.refusal.reason else error.refusal.details.get("choices", ()):
            choice["value"] = f"{sheet.label}!{choice['value']}"
        raise
    entries.sheet = f"{sheet.label}!"
    entries.column = f"{sheet.label}!{entries.column}" if entries.column else sheet.label


def _read_whole(sheet: Sheet, entries: Entries, language: str | None) -> None:
    """The sheet's column of words, or all of them where it has several in one language."""
    try:
        _read(sheet, entries, language, None)
    except Unreadable as error:
        if error.refusal.reason != "ambiguous_column":
            raise
        if error.refusal.details["choices"][-1]["value"] != EVERY:
            for choice in error.refusal.details["choices"]:
                choice["value"] = f"{EVERY}!{choice['value']}"
            raise
        _read(sheet, entries, language, EVERY)


def _read(sheet: Sheet, entries: Entries, language: str | None, column: str | None) -> None:
    only = only_column(sheet.rows[:SAMPLE]) if sheet.header is None else None
    if only is None:
        read_table(sheet.rows, entries, language, column, sheet.header)
    else:
        # One column may hold anything that a text file does, even CSV that was pasted into it.
        cells = lines_of(sheet.rows, only, entries)
        lines = ((number, " ".join(text.splitlines())) for number, text in cells)
        read_lines(lines, entries, language, None if column == str(only + 1) else column)
