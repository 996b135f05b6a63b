"""Reading a file into a list. Workers import this, so it stays clear of the store and the handlers."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.locales import translator
from bot.views import word_report
from games.game import Refusal
from games.words.contents import Contents
from games.words.reading import WordFile, read_words

OPTION_THAT_HELPS = {
    **dict.fromkeys(("ambiguous_language", "language_needed", "unknown_language"), "language"),
    **dict.fromkeys(("ambiguous_column", "unknown_column"), "column"),
    **dict.fromkeys(("ambiguous_clue", "unknown_clue", "same_column"), "clue"),
    **dict.fromkeys(("encoding_needed", "unknown_encoding"), "encoding"),
    "wrong_encoding": "encoding",
}

# Offered to someone who sees wrong letters, the commonest first.
_ENCODINGS = (
    "utf-8 cp1252 cp1250 cp1251 cp1254 cp1257 cp1253 cp1255 cp1256 koi8-r cp866 gb18030 cp932 cp949 big5"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """How a file was read, and how else it could be. Drafts store it as JSON."""

    language: str = ""
    looks_like: str | None = None
    sheet: str = ""
    sides: tuple[str, str] = ("", "")  # the numbers of the words' column and the clues'
    columns: dict[str, str] = field(default_factory=dict)  # a sample of each, by its number
    encodings: dict[str, str] = field(default_factory=dict)  # what each would make of a word of the file


class Reading(NamedTuple):
    contents: Contents
    report: str  # HTML
    warning: str = ""  # HTML, if a third or more of the entries were skipped
    layout: Layout = Layout()


def read_list(
    source: bytes | str,
    language: str | None,
    column: str | None,
    encoding: str | None,
    screen_language: str,
    sender: str = "",
    clue: str | None = None,
) -> Reading | Refusal:
    """`screen_language` is the report's language, and `sender` that of the app which sent the file."""
    home = screen_language if sender[:2] in ("", "en") else sender
    file = read_words(
        source, language=language, column=column, encoding=encoding, for_play=True, sender=home, clue=clue
    )
    if isinstance(file, Refusal):
        return file
    contents, t = Contents(file.alphabet, file.shelves, file.pages), translator(screen_language)
    layout = Layout(
        file.alphabet.language,
        file.looks_like,
        file.sheet,
        file.sides,
        dict(file.columns),
        _other_encodings(file),
    )
    return Reading(contents, word_report.report(file, t), word_report.warning(file, t), layout)


def _other_encodings(file: WordFile) -> dict[str, str]:
    current, found = ", ".join(file.telling), {}
    for name in _ENCODINGS.split() if current else ():
        with suppress(UnicodeError):
            if (text := current.encode(file.encoding or "").decode(name)) != current:
                found[name] = text
    return found
