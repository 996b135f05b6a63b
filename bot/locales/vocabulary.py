"""Reading options in any language, by the words that the screens use for them."""

import pickle
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel import localedata

from bot.locales import LANGUAGES, translator
from games.words.alphabet import unaccented
from games.words.languages import RECORDS, record

_MOST_WORDS = 6  # in one name
_FIELD = re.compile(r"\{[^}]*\}")
_SIGNS = re.compile(r"[^\w=#]|[_ʼ]")  # = and # stay, so that `list=NAME` spells no option
_PLAIN_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ß": "ss", "œ": "oe", "ґ": "г"})
_NO_NAME = re.compile(r"[0-9=#]")

_Meanings = dict[str, list[str]]  # a squeezed name, and the options that have it


class Word(NamedTuple):
    option: str  # in English; or the typed word, if it names no one option
    typed: str


def squeezed(text: str) -> str:
    """Without case, accents, spaces, punctuation or emoji."""
    return _SIGNS.sub("", unaccented(text)).translate(_PLAIN_LETTERS)


@cache
def _language_names(language: str) -> dict[str, str]:
    """Read from Babel's file, since `Locale` would keep megabytes for a language that nobody plays in."""
    if not localedata.exists(language):
        return {}
    names = pickle.loads(Path(localedata.resolve_locale_filename(language)).read_bytes())["languages"]
    return {code: names[code] for code in RECORDS if code in names}


class Vocabulary:
    """The options that may stand in one place, each with the keys of its labels.

    A key under `typed.` holds several names, with commas between. An option in `languages` is a language's
    code, and its names are Unicode's. The methods take the reader's `own` languages, of which the first to
    have a name decides what it means. English comes next. Only if none has it are the others loaded.
    """

    def __init__(self, labels: Mapping[str, Sequence[str]], languages: Sequence[str] = ()) -> None:
        self.labels = labels
        self.languages = languages
        self.options = (*labels, *languages)
        self._by_language: dict[str, _Meanings] = {}

    def names(self, language: str) -> Iterator[tuple[str, str]]:
        """Each option with each of its names in a language."""
        t = translator(language)
        for option, keys in self.labels.items():
            for key in keys:
                label = _FIELD.sub("", t.sentences.get(key, ""))
                yield from ((option, name) for name in (label.split(",") if "typed." in key else [label]))
                if ".level." in key:  # Russian says "hard mode", and "hard" will do
                    yield option, label.partition(" ")[0]
        for code in self.languages:
            yield code, record(code).name
            yield code, _language_names(language).get(code, "")

    def _in(self, language: str) -> _Meanings:
        if language not in self._by_language:
            found: _Meanings = {}
            for option, name in self.names(language):
                if (key := squeezed(name)) and option not in found.setdefault(key, []):
                    found[key].append(option)
            self._by_language[language] = found
        return self._by_language[language]

    def _widening(self, own: Sequence[str]) -> Iterator[_Meanings]:
        """The names of the reader's languages and English, and then those of all languages."""
        near: _Meanings = {}
        for language in reversed([*own, LANGUAGES[0]]):
            near |= self._in(language)
        near |= {squeezed(option): [option] for option in self.options}
        yield near
        far: _Meanings = {}
        for language in LANGUAGES:
            for name, options in self._in(language).items():
                # Where other languages disagree, nothing tells which was meant.
                far[name] = options if far.get(name, options) == options else []
        yield far | near

    def read(self, words: Sequence[str], own: Sequence[str]) -> list[Word]:
        """The words of a command, in which a name of several words has become one."""
        found = [Word(word, word) for word in words]
        # A sign by itself must not vanish into the name before it.
        tables, keys = self._widening(own), [word if word in "+-" else squeezed(word) for word in words]
        while not all(self._is_settled(word.option) for word in found) and (table := next(tables, None)):
            found, start = [], 0
            while start < len(words):
                options, count = _longest(table, keys[start : start + _MOST_WORDS])
                typed = " ".join(words[start : start + count])
                found.append(Word(options[0] if len(options) == 1 else typed, typed))
                start += count
        return found

    def _is_settled(self, word: str) -> bool:
        return word in self.options or bool(_NO_NAME.search(word))

    def leading(self, words: Sequence[str], own: Sequence[str]) -> tuple[list[str], list[str]]:
        """The options that the first words may name, and the words after those."""
        keys = [squeezed(word) for word in words[:_MOST_WORDS]]
        for table in self._widening(own) if words else ():
            options, count = _longest(table, keys)
            if options:
                return options, list(words[count:])
        return [], list(words)

    def meaning(self, text: str, own: Sequence[str]) -> str:
        """The one option that the whole text names, or else the text."""
        if not text or text in self.options:
            return text
        key = squeezed(text)
        options = next((table[key] for table in self._widening(own) if key in table), [])
        return options[0] if len(options) == 1 else text


def _longest(table: _Meanings, keys: Sequence[str]) -> tuple[list[str], int]:
    """The options of the longest name that the words begin with, and how many words that name has."""
    for count in range(len(keys), 0, -1):
        if (name := "".join(keys[:count])) in table:
            return table[name], count
    return [], 1
