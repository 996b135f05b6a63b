"""What reading a word list gives, and the limits on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.game import Refusal
from games.words.alphabet import Alphabet
from games.words.lexicon import Shelf

MAX_BYTES = 20 * 2**20
MAX_WORDS = 2_000_000
MAX_LENGTH = 64  # letters in a word
MAX_LETTERS = 256  # in an alphabet
MAX_CLUE = 200  # characters
MAX_UNPACKED = 100 * 2**20  # of a workbook, whose markup is several times the size of its words
MAX_DEPTH = 16  # of JSON
MAX_COLUMNS = 100
FIRST_WORDS = 8
SKIPPED_SAMPLE = 50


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


class Unreadable(Exception):
    """Carries a refusal out to `read_words`."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.refusal = Refusal(reason, details)


def ambiguous(what: str, choices: Iterable[tuple[str, str]]) -> Unreadable:
    listed = [{"value": value, "sample": sample} for value, sample in choices]
    return Unreadable(f"ambiguous_{what}", choices=listed)


def shorten(text: str, limit: int = 40) -> str:
    """Users' text on one line, with nothing unprintable in it."""
    text = " ".join(text[: 4 * limit].split())
    if not text.isprintable():
        text = "".join(char if char.isprintable() else "\ufffd" for char in text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
