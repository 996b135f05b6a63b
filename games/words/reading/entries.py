"""What reading a word list gathers and gives: its entries, and what was passed over."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any

from games.game import Refusal
from games.words.alphabet import Alphabet
from games.words.contents import Word
from games.words.lexicon import Shelf
from games.words.reading.grammar import LONGEST, bare
from games.words.reading.limits import MAX_CHOICES, MAX_WORDS, SKIPPED_SAMPLE, SPARE
from games.words.reading.sampling import SHORT_TEXT

FRAMING = ("title", "header", "count", "comment", "total", "clue")  # reasons for a skip that lose no word

# Colour codes, controls, lone surrogates and changes of direction. Joiners stay: emoji need them.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


Line = tuple[int, str]
Row = tuple[int, Sequence[str]]


EVERY = "*"  # as a column: every word, wherever it stands
NONE = "none"  # as the column of clues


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
    telling: tuple[str, ...] = ()  # texts that show whether an older encoding was read rightly
    sample: tuple[Word, ...] = ()  # the first entries
    # What else could be read. A column's number, after `sheet`, is a value for `column`; alone, for `clue`.
    columns: Mapping[str, str] = field(default_factory=dict)  # by number: its heading and first cells
    sides: tuple[str, str] = ("", "")  # the numbers of the words' column and the clues'
    sheet: str = ""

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
    likely_first = sorted(choices, key=lambda choice: choice[0] == column)
    return offer("ambiguous_column", likely_first, doubted=column, language=language)


def varied(skipped: Sequence[Skipped], count: int) -> tuple[Skipped, ...]:
    """The first of each reason, then the earliest of the rest, in file order."""
    firsts = {item.reason: index for index, item in reversed(list(enumerate(skipped)))}
    chosen = list(dict.fromkeys([*firsts.values(), *range(len(skipped))]))[:count]
    return tuple(skipped[index] for index in sorted(chosen))


def shorten(text: str, limit: int = SHORT_TEXT) -> str:
    """Users' text on one line, with nothing unprintable in it."""
    text = " ".join(text.strip()[: 4 * limit].split())
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def sample(words: Iterable[str]) -> str:
    return ", ".join(shorten(word, SHORT_TEXT // 2) for word in islice(words, 3))


class Texts(Sequence[str]):
    """A list of strings in one buffer. Millions of separate ones would take five times the memory."""

    def __init__(self) -> None:
        self._buffer, self._bounds = bytearray(), array("I", [0])

    def append(self, text: str) -> None:
        self._buffer += text.encode("utf-8", "surrogatepass")
        self._bounds.append(len(self._buffer))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        return self._buffer[self._bounds[place] : self._bounds[place + 1]].decode("utf-8", "surrogatepass")

    def __iter__(self) -> Iterator[str]:
        buffer = self._buffer
        return (buffer[start:end].decode("utf-8", "surrogatepass") for start, end in pairwise(self._bounds))


class Entries:
    def __init__(self, phrases: bool = False, clue: str | None = None) -> None:
        self.phrases = phrases  # whether they are wanted
        self.clue = clue  # the column that was asked for
        self.columns: dict[str, str] = {}
        self.sides, self.sheet = ("", ""), ""
        self.texts = Texts()
        self.lines = array("I")
        self.clues = Texts()
        self.column: str | None = None
        self.clue_column: str | None = None
        self.skipped_counts: Counter[str] = Counter()
        self._skipped: list[Skipped] = []
        self._room = MAX_WORDS + SPARE

    def add(self, line: int, text: str, clue: str = "") -> None:
        if not text.isalpha():
            text, _, under = text.strip().partition("\n")
            if under:  # in a cell: an example, or further forms
                self.skip(line, under, "comment")
            text = bare(text)
        if not text:
            return
        self._spend()
        self.clues.append("" if self.clue == NONE else clue)
        self.texts.append(text[:LONGEST])
        self.lines.append(line)

    def skip(self, line: int, text: str, reason: str) -> None:
        self._spend()
        self.note(line, text, reason)

    def note(self, line: int, text: str, reason: str) -> None:
        """Report an entry that has been counted against the limit already."""
        self.skipped_counts[reason] += 1
        if self.skipped_counts[reason] <= SKIPPED_SAMPLE:
            self._skipped.append(Skipped(line, shorten(text), reason))

    def skipped(self) -> tuple[Skipped, ...]:
        return varied(sorted(self._skipped, key=lambda item: item.line), SKIPPED_SAMPLE)

    def _spend(self) -> None:
        self._room -= 1
        if self._room < 0:
            raise too_many_words()


def too_many_words() -> Unreadable:
    return Unreadable("too_many_words", limit=MAX_WORDS)
