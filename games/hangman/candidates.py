"""The words that still fit a position, held as a NumPy table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.hangman.position import BLANK, Places, Position, places
from games.words.lexicon import Lexicon, Shelf

Table = NDArray[np.uint32]
"""A row for each word, and in it the code point of each letter."""

MAX_KEPT = 20_000  # of more candidates, an even sample decides
_CHUNK_LETTERS = 1 << 18
# How much likelier a player is to think of a word, by its Zipf frequency. Flatter than
# frequency itself, since people who set a puzzle avoid the obvious.
_WEIGHTS = np.array([1, 2, 6, 20, 60, 120, 120, 120, 120, 120])


def table_of(text: str, length: int) -> Table:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, length)


@dataclass(frozen=True, slots=True)
class Candidates:
    words: Sequence[str]
    weights: Sequence[int]
    count: int  # more than there are `words`, where those are a sample

    @property
    def is_sample(self) -> bool:
        return self.count > len(self.words)

    def split(self, letter: str) -> "defaultdict[Places, Candidates]":
        """What is left of `words` after each answer about a letter."""
        parts: defaultdict[Places, tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for word, weight in zip(self.words, self.weights, strict=True):
            words, weights = parts[places(letter, word)]
            words.append(word)
            weights.append(weight)
        left = {found: Candidates(words, weights, len(words)) for found, (words, weights) in parts.items()}
        return defaultdict(lambda: Candidates((), (), 0), left)


def fitting_rows(shelf: Shelf, position: Position) -> NDArray[np.intp]:
    """The indexes of the words that fit. The shelf is read in chunks, so memory stays flat."""
    length, step = shelf.length, _CHUNK_LETTERS // shelf.length
    shown = [(place, ord(char)) for place, char in enumerate(position.mask) if char != BLANK]
    blanks = [place for place, char in enumerate(position.mask) if char == BLANK]
    tried = [ord(letter) for letter in position.tried]
    # Clipping sends every higher code point to the last entry.
    untried = np.ones(max(tried, default=0) + 2, np.bool_)
    untried[tried] = False
    found = [np.empty(0, np.intp)]
    for start in range(0, len(shelf), step):
        table = table_of(shelf.text[start * length : (start + step) * length], length)
        rows = np.arange(len(table))
        for place, code in shown:
            rows = rows[table[:, place][rows] == code]
        for place in blanks if tried else ():
            rows = rows[untried.take(table[:, place][rows], mode="clip")]
        found.append(rows + start)
    wrong = [index for word in position.wrong_words if (index := shelf.find(word)) is not None]
    rows = np.concatenate(found)
    return rows[~np.isin(rows, wrong)] if wrong else rows


def candidates(shelf: Shelf, position: Position, frequencies: str = "") -> Candidates:
    """The words of a shelf that fit. `frequencies` has a Zipf digit for each word of the shelf."""
    rows = fitting_rows(shelf, position)
    kept = rows[:: 1 + len(rows) // MAX_KEPT]
    text, length = shelf.text, shelf.length
    words = [text[start : start + length] for start in (kept * length).tolist()]
    if not frequencies:
        return Candidates(words, [1] * len(words), len(rows))
    digits = np.frombuffer(frequencies.encode("ascii"), np.uint8)[kept] - ord("0")
    return Candidates(words, _WEIGHTS[digits].tolist(), len(rows))


def holders(letter: str, fitting: Candidates, shelf: Shelf, position: Position) -> int:
    """How many of a shelf's candidates have an untried letter. A sample would not give the exact count."""
    if fitting.is_sample:
        return fitting.count - len(fitting_rows(shelf, position.after_letter(letter, ())))
    return sum(letter in word for word in fitting.words)


def known_words(lexicon: Lexicon, position: Position) -> Candidates:
    """The words that a player may have in mind, with common ones weighing more."""
    length = len(position.mask)
    return candidates(lexicon.words(length), position, lexicon.frequencies.get(length, ""))
