"""Which of a list's words a manager means."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.words.contents import Contents, Word
from games.words.reading import meant

Typed = str | Sequence[str]  # a message, or the command line's arguments

_LONGEST_ENTRY = 5  # words, of one that has no quotes or commas around it
_QUOTES = '"“”„«» '
_QUOTED = '["“„«][^"“”«»\n]*["“”»]'
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,;]+")
_PIECE = re.compile(rf"(?:{_QUOTED}|[^,;\n])+")


class Named(NamedTuple):
    words: list[Word]
    unknown: list[str]

    @property
    def headwords(self) -> list[str]:
        return [word.headword for word in self.words]


def tokens(typed: Typed) -> list[str]:
    """A phrase in quotes stays whole."""
    if not isinstance(typed, str):
        return list(typed)
    return [word for found in _TOKEN.findall(typed) if (word := found.strip(_QUOTES))]


def after_name(typed: Typed) -> Typed:
    return _TOKEN.sub("", typed, count=1) if isinstance(typed, str) else typed[1:]


def named(typed: Typed, contents: Contents) -> Named:
    if isinstance(typed, str):
        found = [each for piece in _PIECE.findall(typed) for each in _joined(tokens(piece), contents)]
    else:
        found = [(text, meant(text, contents)) for text in typed]
        if not all(words for _, words in found):  # the shell may have split an entry
            found = list(_joined(list(typed), contents))
    words = dict.fromkeys(word for _, words in found for word in words)
    return Named(list(words), list(dict.fromkeys(text for text, words in found if not words)))


def _joined(rest: list[str], contents: Contents) -> Iterator[tuple[str, list[Word]]]:
    """Neighbours that make a listed entry, as `ice cream` and `der Hund` do, are taken together."""
    while rest:
        for count in range(min(_LONGEST_ENTRY, len(rest)), 0, -1):
            if words := meant(" ".join(rest[:count]), contents):
                break
        yield " ".join(rest[:count]), words
        del rest[:count]
