"""What reading a word list gives, and the limits on it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from games.game import Refusal
from games.words.alphabet import Alphabet
from games.words.lexicon import Shelf

MAX_BYTES = 20 * 2**20
MAX_UNPACKED = 100 * 2**20  # of a workbook, whose markup is several times the size of its words
MAX_WORDS = 2_000_000
MAX_LENGTH = 64  # letters in a word
MAX_PHRASE = 8  # words
MAX_LETTERS = 250  # in an alphabet
MAX_CLUE = 200  # characters
MAX_DEPTH = 16  # of JSON
MAX_COLUMNS = 100
MAX_CHOICES = 20
FIRST_WORDS = 8
SKIPPED_SAMPLE = 50
FRAMING = ("title", "header", "count", "comment", "total", "clue")  # reasons for a skip that lose no word

# Colour codes, controls, lone surrogates and changes of direction. Joiners stay: emoji need them.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int  # from 1: a line of text, a row of a sheet, or an item of JSON
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class WordFile:
    alphabet: Alphabet
    shelves: Mapping[int, Shelf]
    count: int
    clues: Mapping[str, str]
    encoding: str | None  # None for text that came decoded, and for a workbook
    column: str | None  # its heading or number; None for a plain list
    first: tuple[str, ...]
    duplicates: int
    skipped: tuple[Skipped, ...]  # a sample, in file order, that has every reason in it
    skipped_counts: Mapping[str, int]  # by reason
    clue_column: str | None = None
    shortened_clues: int = 0
    clued: int = 0  # words with a clue
    # Of a file that was read for play, whose clues are in the pages:
    pages: Mapping[int, str] = field(default_factory=dict)  # as `Contents` has them
    merged: int = 0  # further headwords, each played with the letters of another
    looks_like: str | None = None  # the language that the words seem to be in, if it is not the list's
    telling: tuple[
        str, ...
    ] = ()  # of a file in an older encoding: texts that show whether it was read rightly

    @property
    def lost(self) -> int:
        """How many skipped entries may have been meant as words."""
        return sum(count for reason, count in self.skipped_counts.items() if reason not in FRAMING)

    @property
    def entries(self) -> int:
        return self.count + self.merged + self.duplicates + self.lost


class Unreadable(Exception):
    """Carries a refusal out to `read_words`."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.refusal = Refusal(reason, details)


def offer(reason: str, choices: Iterable[tuple[str, str]], **details: object) -> Unreadable:
    """A refusal with choices: each a value to pass back, and a sample of what it would give."""
    listed = [{"value": value, "sample": sample} for value, sample in choices]
    del listed[MAX_CHOICES - 1 : -1]  # the last may be "all of them"
    return Unreadable(reason, choices=listed, **details)


def doubt(column: str, language: str, choices: Iterable[tuple[str, str]]) -> Unreadable:
    """The column that would be loaded does not seem to be in the language that was asked for."""
    return offer("ambiguous_column", choices, doubted=column, language=language)


def varied(skipped: Sequence[Skipped], count: int) -> tuple[Skipped, ...]:
    """The first of each reason, then the earliest of the rest, in file order."""
    firsts = {item.reason: index for index, item in reversed(list(enumerate(skipped)))}
    chosen = list(dict.fromkeys([*firsts.values(), *range(len(skipped))]))[:count]
    return tuple(skipped[index] for index in sorted(chosen))


def shorten(text: str, limit: int = 40) -> str:
    """Users' text on one line, with nothing unprintable in it."""
    text = " ".join(text.strip()[: 4 * limit].split())
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def sample(words: Iterable[str]) -> str:
    return ", ".join(shorten(word, 20) for word in islice(words, 3))
