"""Rows from lines of CSV and its relatives."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from games.words.reading import grammar, headings
from games.words.reading.entries import Line, Row
from games.words.reading.grammar import is_comment
from games.words.reading.limits import MAX_COLUMNS
from games.words.reading.sampling import HALF, share

_DELIMITERS = "\t;|,"  # the rarer in prose, the earlier
_LONGEST_FIELD = 30  # lines
# Wide gaps, and the gaps around numbers: `sea lion 12` is two cells.
_GAP = re.compile(r"\s\s++|\s(?=\d)|(?<=\d)\s")

_MOST_FORMS = 5  # of a word, with its notes; a longer row is a table's
_MOST_SPACED_HEADINGS = 5  # in a header that only single spaces divide


def find_delimiter(lines: Sequence[Line]) -> str | None:
    """The delimiter that splits most lines, or a header, and splits them most evenly."""
    scores = {}
    for delimiter in _DELIMITERS:
        rows = [cells for _, cells in rows_of(lines, delimiter)]
        split = [cells for cells in rows if len(cells) > 1]
        headed = any(map(headings.is_header, split[:3]))
        notes = delimiter == "," and not headed and _are_notes(split)
        if split and not notes and (headed or 2 * len(split) >= len(rows)):
            even = Counter(map(len, split)).most_common(1)[0][1]
            wordy = sum(any(map(grammar.is_entry, cells)) for cells in split)
            scores[delimiter] = (headed, even + wordy)
    return max(scores, key=scores.__getitem__, default=None)


def _are_notes(rows: Sequence[Sequence[str]]) -> bool:
    """Whether commas only set off notes, as in `das Haus, -̈er`, and no column follows those."""

    def is_note(cell: str, word: str) -> bool:
        plain = cell.isdigit() or cell.lower() in grammar.SPELT_OUT
        return not plain and (grammar.is_note(cell, word) or word.count("(") > word.count(")"))

    even = len(set(map(len, rows))) == 1
    rows = [cells for cells in rows if len(cells) <= _MOST_FORMS]
    return share(is_note(cells[-1 if even else 1], cells[0]) for cells in rows) > HALF


def dividers(texts: Sequence[str], delimiter: str) -> int:
    """How many of a line's delimiters divide cells. Quizlet leaves those of prose in the last, unquoted."""
    prose = f"{delimiter} "
    tight = {text.count(delimiter) - text.count(prose) for text in texts}
    leading = {text.partition(prose)[0].count(delimiter) for text in texts}
    ragged = delimiter in ",;" and len({text.count(delimiter) for text in texts}) > 1
    return (ragged and len(tight) == 1 and tight == leading and tight.pop()) or MAX_COLUMNS


def rows_of(lines: Iterable[Line], delimiter: str, most: int = MAX_COLUMNS) -> Iterator[Row]:
    """A quote that is never closed spoils its own cell, and does not swallow the rows after it."""
    source = iter(lines)
    ahead: deque[Line] = deque()
    while line := (ahead.popleft() if ahead else next(source, None)):
        number, text = line
        cells = None
        if '"' in text and not is_comment(text):
            if text.count('"') % 2 == 0:
                cells = _parse(text, delimiter)
            else:
                ahead.extend(islice(source, _LONGEST_FIELD - len(ahead)))
                cells = _parse_on(text, ahead, delimiter)
        yield number, [cell.strip() for cell in cells or text.split(delimiter, most)]


def _parse_on(text: str, ahead: deque[Line], delimiter: str) -> list[str] | None:
    """A row with a line break in a cell. The further lines that it takes leave `ahead`."""
    end = next((count for count, (_, line) in enumerate(ahead, 1) if line.count('"') % 2), 0)
    cells = _parse("\n".join([text, *(line for _, line in islice(ahead, end))]), delimiter) if end else None
    for _ in range(end if cells else 0):
        ahead.popleft()
    return cells


def _parse(text: str, delimiter: str) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict="\n" in text))
    except csv.Error:
        return None


def aligned_rows(lines: Iterable[Line]) -> Iterator[Row]:
    """Columns that only spaces divide."""
    for number, text in lines:
        cells = _GAP.split(text.strip(), MAX_COLUMNS)
        if len(cells) == 1 and all(
            map(headings.is_known, words := text.split(maxsplit=_MOST_SPACED_HEADINGS))
        ):
            cells = words
        yield number, cells
