"""The words that a manager types: new entries with their clues, and the names of listed ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.words.contents import Contents, Word
from games.words.reading import grammar, meant
from games.words.reading.grammar import bare, unbulleted
from games.words.reading.plain import PAIR, items_of, split_pair

_TOKEN = re.compile(r"""["“„«][^"“”«»\n]*["“”»]|(?:[^\s(]|\([^()]*\)|\()+""")
_TIGHT_PAIR = re.compile(r"[^=]+=[^=]+")

Typed = str | Sequence[str]  # a message, or the command line's arguments

_LONGEST_ENTRY = 5  # words in an entry that is typed with no quotes or commas around it
_QUOTES = '"“”„«» '
_QUOTED = '["“„«][^"“”«»\n]*["“”»]'
_NAME_TOKEN = re.compile(rf"{_QUOTED}|[^\s,;]+")
_PIECE = re.compile(rf"(?:{_QUOTED}|[^,;\n])+")


def split_words(text: str, language: str = grammar.ANY) -> list[str]:
    """Commas divide entries. Where there is none, spaces do, but quotes, articles and notes hold together."""
    found: list[str] = []
    for line in text.split("\n"):
        items = items_of(line, language)
        if len(items) > 1 or grammar.is_entry(line, language):
            found += items
        else:
            found += _spaced(line, language)
    return [word for item in found if (word := bare(item.strip(",; ")))]


def _spaced(line: str, language: str) -> list[str]:
    found: list[str] = []
    for token in _TOKEN.findall(line):
        joined = " ".join([*found[-1:], token])
        if found and (grammar.is_article(found[-1], language) or grammar.is_entry(joined, language)):
            found[-1] = joined
        else:
            found.append(token)
    return found


def entries(text: str, language: str = grammar.ANY) -> dict[str, str]:
    """Words with their clues. A line `otter - swims on its back` is one entry, even if a phrase."""
    lines = [unbulleted(line.strip()) for line in text.strip().split("\n")]
    return _gathered(entry for line in lines for entry in _of_line(line, language, len(lines) > 1))


def argument_entries(arguments: Sequence[str], language: str = grammar.ANY) -> dict[str, str]:
    """Each argument is one entry, unless the shell has split one, such as `otter - wet` or `der Hund`."""
    signs = (f" {each} " for each in arguments if not (each[:1] == "(" and grammar.is_note(each[1:-1])))
    if any(PAIR.search(each) and not all(split_pair(each)) for each in signs):
        arguments = [" ".join(arguments)]
    elif not any(map(re.compile(r"\s").search, arguments)):
        arguments = _spaced(" ".join(arguments), language)
    return _gathered(_entry(line) for each in arguments for line in each.splitlines())


def _of_line(line: str, language: str, of_several: bool) -> Iterator[tuple[str, str]]:
    if all(map(_TIGHT_PAIR.fullmatch, tokens := line.split())):  # mole=digs vole=squeaks
        yield from (_entry(token.rstrip(",;")) for token in tokens)
    elif split_pair(line)[0] != line or (of_several and len(tokens) == 2 and "," not in line):
        yield _entry(line)
    else:
        yield from ((word, "") for word in split_words(line, language))


def _entry(text: str) -> tuple[str, str]:
    word, clue = split_pair(unbulleted(text.strip()))
    return bare(word.strip(",;")) or text.strip(" \t,;"), clue


def _gathered(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for word, clue in pairs:
        if word:
            found[word] = clue or found.get(word, "")
    return found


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
    return [word for found in _NAME_TOKEN.findall(typed) if (word := found.strip(_QUOTES))]


def after_name(typed: Typed) -> Typed:
    return _NAME_TOKEN.sub("", typed, count=1) if isinstance(typed, str) else typed[1:]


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
