"""What a file's layout yields: the texts that stand where words should, and what was passed over."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from games.words.reading.grammar import LETTER, LONGEST
from games.words.reading.result import (
    MAX_WORDS,
    SKIPPED_SAMPLE,
    Skipped,
    Unreadable,
    shorten,
    varied,
)

Line = tuple[int, str]
Row = tuple[int, Sequence[str]]
T = TypeVar("T")

EVERY = "*"  # as a column: every word, wherever it stands
SAMPLE = 500  # rows that decide the layout
SPARE = 1000  # titles, headers and comments that a list at the limit may have beside its words

BULLET = re.compile(
    r"(?:\(?\d{1,7}[.)]{1,2}(?!\d)|#?\d{1,7}(?:\s[-–—]|:)\s|#\d{1,7}\s|[^\W\d][.)]\s"
    r"|(?:[-*]\s)?\[[ xX]\]|[-*+–—>]\s|[•·◦▪■●○‣⁃►➤→✓✔☐\uf0b7])\s*"
)
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
# Bold, a terminal's colours, and emoji.
_DECOR = re.compile(r"\*\*|\x1b\[[\d;]*m|[\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff][\ufe0f\u200d]*")
ERROR = r"#(?:N/A|Н/Д|NV|N/D|N/B|[¡¿]?[A-ZА-Я/0]{3,8}[!?])"  # as spreadsheets show one
_FORMULA = re.compile(rf"=\w|{ERROR}$")
_QUOTED = re.compile(r"""=?["'«“„‘*_`]([^"]*)["'»”“’*_`]""")
_WORD = re.compile(rf"[^\W\d_]{LETTER}*+")


class Entries:
    def __init__(self, phrases: bool = False) -> None:
        self.phrases = phrases  # whether they are wanted
        self.texts: list[str] = []
        self.lines = array("I")
        self.clues: list[str] = []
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
        self.clues.append(clue)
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


def bare(text: str) -> str:
    """An entry without the spaces, invisible characters, number and quotes around it."""
    text = unbulleted(text.translate(_INVISIBLE).strip())
    text = _DECOR.sub("", text).strip() or text
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def unbulleted(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def is_word(text: str) -> bool:
    return text.isalpha() or _WORD.fullmatch(bare(text[:LONGEST])) is not None


def is_number(text: str) -> bool:
    """Also a date, a price or a percentage."""
    return any(map(str.isdigit, text[:40])) and not any(map(str.isalpha, text[:40]))


def is_comment(text: str) -> bool:
    return text.startswith(("#", "//")) and not BULLET.match(text) and not is_formula(text)


def is_formula(text: str) -> bool:
    return _FORMULA.match(text) is not None


def share(facts: Iterable[object]) -> float:
    """The part of some facts that are true."""
    truths = [bool(fact) for fact in facts]
    return sum(truths) / len(truths) if truths else 0.0


def peek(items: Iterable[T]) -> tuple[list[T], Iterator[T]]:
    """The first items, and all of them."""
    rest = iter(items)
    head = list(islice(rest, SAMPLE))
    return head, chain(tuple(head), rest)
