"""Reading a file into a list. Workers import this, so it stays clear of the store and the handlers."""

from typing import NamedTuple

from bot.locales import translator
from bot.views import word_report
from games.game import Refusal
from games.words.contents import Contents
from games.words.reading import read_words

OPTION_THAT_HELPS = {
    **dict.fromkeys(("ambiguous_language", "language_needed", "unknown_language"), "language"),
    **dict.fromkeys(("ambiguous_column", "unknown_column"), "column"),
    **dict.fromkeys(("encoding_needed", "unknown_encoding"), "encoding"),
    "wrong_encoding": "encoding",
}


class Reading(NamedTuple):
    contents: Contents
    report: str  # HTML
    warning: str = ""  # HTML, if a third or more of the entries were skipped


def read_list(
    source: bytes | str,
    language: str | None,
    column: str | None,
    encoding: str | None,
    screen_language: str,
    sender: str = "",
) -> Reading | Refusal:
    """`screen_language` is the report's language, and `sender` that of the app which sent the file."""
    home = screen_language if sender[:2] in ("", "en") else sender
    file = read_words(source, language=language, column=column, encoding=encoding, for_play=True, sender=home)
    if isinstance(file, Refusal):
        return file
    contents, t = Contents(file.alphabet, file.shelves, file.pages), translator(screen_language)
    return Reading(contents, word_report.report(file, t), word_report.warning(file, t))
