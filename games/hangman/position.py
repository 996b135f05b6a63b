"""What a guesser knows: the letters that are showing, and the guesses that missed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

MAX_MISSES = 7
BLANK = "-"

Places = tuple[int, ...]


def places(letter: str, word: str) -> Places:
    """Where a letter stands in a word, counted from 0."""
    return tuple(place for place, char in enumerate(word) if char == letter)


def split_by(words: Iterable[str], letter: str) -> dict[Places, list[str]]:
    """The words that each answer about a letter leaves."""
    parts = defaultdict(list)
    for word in words:
        parts[places(letter, word)].append(word)
    return parts


@dataclass(frozen=True, slots=True)
class Position:
    mask: str  # such as "-a--"
    absent: str = ""
    wrong_words: tuple[str, ...] = ()

    @classmethod
    def blank(cls, length: int) -> "Position":
        return cls(BLANK * length)

    @property
    def misses(self) -> int:
        return len(self.absent) + len(self.wrong_words)

    @property
    def misses_left(self) -> int:
        return MAX_MISSES - self.misses

    @property
    def tried(self) -> frozenset[str]:
        return frozenset(self.mask.replace(BLANK, "") + self.absent)

    @property
    def solved(self) -> bool:
        return BLANK not in self.mask

    @property
    def lost(self) -> bool:
        return self.misses >= MAX_MISSES

    def after_letter(self, letter: str, found_at: Collection[int]) -> "Position":
        if not found_at:
            return Position(self.mask, self.absent + letter, self.wrong_words)
        mask = list(self.mask)
        for place in found_at:
            mask[place] = letter
        return Position("".join(mask), self.absent, self.wrong_words)

    def after_word(self, word: str, right: bool) -> "Position":
        if right:
            return Position(word, self.absent, self.wrong_words)
        return Position(self.mask, self.absent, (*self.wrong_words, word))

    def fits(self, word: str) -> bool:
        """A letter shows everywhere at once, so a blank cannot hide one that was tried."""
        tried = self.tried
        shown = "".join(letter if letter in tried else BLANK for letter in word)
        return shown == self.mask and word not in self.wrong_words
