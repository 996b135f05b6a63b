"""A list's words that can be asked, each under a key that outlasts the list's versions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from games.words.alphabet import lower_case
from games.words.contents import Contents, Word
from games.words.meanings import MASK, masked
from games.words.reading.grammar import parse

_DEFINITION = 4  # words; a shorter clue that holds the word is a translation that looks like it
_BETWEEN_SENSES = re.compile(r"[,;/，；、]")
_NO_PART_OF_A_SENSE = re.compile(r"\([^()]*\)|^\s*(?:to|the|an?)\s|[.!?]")


class Entry(NamedTuple):
    key: int
    letters: str
    spelling: str
    meaning: str


@dataclass(frozen=True, slots=True)
class Deck:
    language: str
    entries: Mapping[int, Entry]
    by_sense: Mapping[str, Sequence[int]]
    unclued: int  # words that are left out, since nothing says what they mean

    def meaning(self, text: str) -> Iterator[Entry]:
        """The entries that have a sense in common with this meaning."""
        keys = chain.from_iterable(self.by_sense.get(sense, ()) for sense in _senses(text))
        return (self.entries[key] for key in dict.fromkeys(keys))


def make_deck(contents: Contents) -> Deck:
    language = contents.alphabet.language
    words = [word for shelf in contents.shelves.values() for each in shelf for word in contents.look_up(each)]
    # A word keeps its history when its clue, its notes or its alternatives are edited.
    names = [f"{parse(word.spelling, language)[0].lower()} {word.headword}" for word in words]
    sharing = Counter(names)
    entries, by_sense = {}, defaultdict(list)
    for word, name in zip(words, names, strict=True):
        if meaning := _without_answer(word, language) or masked(language, word.letters):
            key = _key(name if sharing[name] == 1 else f"{word.spelling}\t{word.clue}")
            entries[key] = Entry(key, word.letters, word.spelling, meaning)
            for sense in _senses(meaning):
                by_sense[sense].append(key)
    return Deck(language, entries, dict(by_sense), len(words) - len(entries))


def _key(name: str) -> int:
    """Part of the storage format."""
    return int.from_bytes(blake2b(name.encode(), digest_size=6).digest())


def _without_answer(word: Word, language: str) -> str:
    if len(word.clue.split()) < _DEFINITION or word.headword not in lower_case(word.clue, language):
        return word.clue
    hidden = re.sub(rf"(?i)\b{re.escape(word.headword)}\b", MASK, word.clue)
    return hidden if any(map(str.isalpha, hidden)) else word.clue


def _senses(meaning: str) -> set[str]:
    senses = (_NO_PART_OF_A_SENSE.sub("", part).strip() for part in _BETWEEN_SENSES.split(meaning.casefold()))
    return {meaning.casefold(), *filter(None, senses)}
