"""Word lists from files as people save them.

Bytes become text or sheets (`decoding`). Their layout gives entries (`text`, `tables`,
`documents`, `json_list`), `grammar` finds their headwords, and
the entries that are words of the language make the result (`collect`).
"""

from games.files.workbook import is_packed
from games.game import Refusal
from games.words.reading.collect import admit, collect, meant
from games.words.reading.decoding import codec_named, text_of, workbook_of
from games.words.reading.documents import markdown, read_document, word_document
from games.words.reading.entries import Entries, Skipped, Unreadable, WordFile
from games.words.reading.json_list import read_json
from games.words.reading.languages import language_code
from games.words.reading.limits import MAX_BYTES, MAX_WORDS
from games.words.reading.sheets import Sheet, read_sheets
from games.words.reading.text import numbered_lines, read_lines

__all__ = [
    "MAX_BYTES",
    "MAX_WORDS",
    "Skipped",
    "WordFile",
    "admit",
    "is_packed",
    "meant",
    "read_words",
    "wrong_name",
]


def read_words(
    source: bytes | str,
    *,
    language: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    for_play: bool = False,
    sender: str = "",
    clue: str | None = None,
) -> WordFile | Refusal:
    """The words of a file, judged by its content, or why it cannot be loaded.

    The shelves hold single headwords. `for_play` adds phrases, shelves the letters for play, and
    gives the clues and the other forms as `pages`. `sender` is the code of the language that the
    file's owner speaks, which narrows the encodings that it may be in.

    `clue` names the clues' column, or is `none`. The refusals `ambiguous_language`, `ambiguous_column`
    and `ambiguous_clue` have `choices`, each with a `value` to pass back as that argument.
    """
    try:
        code = language_code(language) if language else None
        if len(source) > MAX_BYTES:
            raise Unreadable("too_large", limit=MAX_BYTES // 2**20)
        entries, column = (
            Entries(for_play, (clue or "").strip().lower() or None),
            (column or "").strip() or None,
        )
        if isinstance(source, bytes) and is_packed(source):
            _read_packed(source, entries, code, column)
            return collect(entries, code, None)
        text, codec = (source, None) if isinstance(source, str) else text_of(source, code, encoding, sender)
        text = text.lstrip("\ufeff").rstrip("\x1a\0")
        _read_text(text, entries, code, column)
        del text  # up to 80 MB that the words can use
        return collect(entries, code, codec)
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


def _read_packed(source: bytes, entries: Entries, language: str | None, column: str | None) -> None:
    if document := word_document(source):
        read_document(document, entries, language, column)
    else:
        read_sheets([Sheet(*each) for each in workbook_of(source).items()], entries, language, column)


def _read_text(text: str, entries: Entries, language: str | None, column: str | None) -> None:
    if document := markdown(text):
        read_document(document, entries, language, column)
    elif not read_json(text, entries, language, column):
        read_lines(numbered_lines(text), entries, language, column)
