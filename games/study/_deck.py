"""A list's words that can be asked, each under a key that outlasts the list's versions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from games.study._judging import judge
from games.words.alphabet import lower_case
from games.words.contents import Contents, Word
from games.words.meanings import MASK, masked
from games.words.reading.grammar import parse

_DEFINITION = 4  # words; a shorter clue that holds the word is a translation that looks like it
_BETWEEN_SENSES = re.compile(r"[,;/，；、]")
_NOTE = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")
_NO_PART_OF_A_SENSE = re.compile(r"^\s*(?:to|the|an?)\s|[.!?¿¡]")
_OBJECTS = frozenset({"sb", "sth", "someone", "something"})  # notes that narrow no meaning
_VERB, _NOUN = re.compile(r"\(?to\)?\s"), re.compile(r"\(?(?:the|an?)\)?\s")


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
        """The entries that are right for this meaning: they share a sense with it, and fit its notes."""
        keys = chain.from_iterable(self.by_sense.get(sense, ()) for sense in _senses(text))
        entries = (self.entries[key] for key in dict.fromkeys(keys))
        return (entry for entry in entries if _fits(entry.meaning.casefold(), text.casefold()))

    def is_other_word(self, typed: str, key: int) -> bool:
        """Whether an article makes the answer another entry, as `das Essen` is beside `essen`."""
        asked, language = self.entries.get(key), self.language
        if not asked or parse(asked.spelling, language)[0] or not parse(typed.lower(), language)[0]:
            return False
        return any(
            parse(each.spelling, language)[0] and judge(typed, each.spelling, language).right
            for each in self.entries.values()
            if each.letters == asked.letters
        )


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
    text = _NOTE.sub("", meaning.casefold()).strip()
    is_sentence = text.endswith((".", "!", "?"))  # `No, thanks.` does not mean `thanks`
    parts = re.split("[;/]", text) if is_sentence else _BETWEEN_SENSES.split(text)
    senses = (" ".join(_NO_PART_OF_A_SENSE.sub("", part).split()) for part in parts)
    return {meaning.casefold(), *filter(None, senses)}


def _notes(meaning: str) -> set[str]:
    words = re.findall(r"\w+", " ".join(_NOTE.findall(meaning)))
    return set(words) - _OBJECTS - {"to", "the", "a", "an"}


def _fits(meaning: str, asked: str) -> bool:
    """A teacher tells words apart by a note, as in `to be (temporary)`, or by `to cook` and `the cook`."""
    is_verb = bool(_VERB.match(meaning))
    if (_VERB.match(asked) and not is_verb) or (_NOUN.match(asked) and is_verb):
        return False
    return _notes(asked) <= _notes(meaning)
