"""Word lists from files as people save them.

Bytes become text (`decoding`) or sheets (`workbook`). Their layout gives entries (`text`,
`tables`, `json_list`), and the entries that are words of the language make the result (`collect`).
"""

from collections.abc import Sequence

from games.game import Refusal
from games.words.reading.collect import collect
from games.words.reading.decoding import Reading, codec_named, readings, refuse_other_formats
from games.words.reading.entries import Entries
from games.words.reading.json_list import read_json
from games.words.reading.languages import language_code
from games.words.reading.result import MAX_BYTES, MAX_WORDS, Skipped, Unreadable, WordFile, offer
from games.words.reading.sheets import read_sheets
from games.words.reading.text import numbered_lines, read_lines
from games.words.reading.workbook import is_zip, sheets_of

__all__ = ["MAX_BYTES", "MAX_WORDS", "Skipped", "WordFile", "read_words", "wrong_name"]


def read_words(
    source: bytes | str,
    *,
    language: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> WordFile | Refusal:
    """The words of a file, judged by its content, or why it cannot be loaded.

    The refusals `ambiguous_language`, `ambiguous_column` and `ambiguous_encoding` have `choices`,
    each with a `value` to pass back as that argument.
    """
    try:
        code = language_code(language) if language else None
        return _read(source, code, (column or "").strip() or None, encoding)
    except Unreadable as error:
        return error.refusal


def wrong_name(language: str | None, encoding: str | None) -> Refusal | None:
    """The refusal for an unknown language or encoding, which needs no file."""
    try:
        if language:
            language_code(language)
        if encoding:
            codec_named(encoding)
    except Unreadable as error:
        return error.refusal
    return None


def _read(source: bytes | str, language: str | None, column: str | None, encoding: str | None) -> WordFile:
    if len(source) > MAX_BYTES:
        raise Unreadable("too_large", limit=MAX_BYTES // 2**20)
    if isinstance(source, str):
        return _read_text(source, language, column, None)
    if is_zip(source):
        entries = Entries()
        read_sheets(sheets_of(source), entries, language, column)
        return collect(entries, language, None)
    refuse_other_formats(source)
    candidates = readings(source, language, encoding)
    if len(candidates) > 1:
        return _read_if_alike(source, candidates, language, column)
    return _read_text(candidates[0].decode(source), language, column, candidates[0].encoding)


def _read_text(text: str, language: str | None, column: str | None, encoding: str | None) -> WordFile:
    entries = Entries()
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if not read_json(text, entries, language, column):
        read_lines(numbered_lines(text), entries, language, column)
    del text  # up to 80 MB that the words can use
    return collect(entries, language, encoding)


def _read_if_alike(
    source: bytes, candidates: Sequence[Reading], language: str | None, column: str | None
) -> WordFile:
    """Doubt about the encoding is worth a question only if it changes a word or a clue."""
    question = offer("ambiguous_encoding", ((each.encoding, each.sample) for each in candidates))
    files = (_read_text(each.decode(source), language, column, each.encoding) for each in candidates)
    try:
        first = next(files)
        if all(file.shelves == first.shelves and file.clues == first.clues for file in files):
            return first
    except Unreadable as error:
        if error.refusal.reason.startswith("too_"):
            raise
    raise question
