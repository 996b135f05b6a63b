"""A character n-gram model, for words that the list does not have.

Letters are numbered as in the alphabet, and one more symbol pads both ends of a word. A run of
symbols is one integer, with a digit for each, so a context is shortened by taking a remainder.
Counts are smoothed by interpolated Kneser-Ney, which leaves every spelling some chance.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.hangman.candidates import table_of
from games.hangman.position import BLANK, Position
from games.words.lexicon import Lexicon, Shelf

MAX_ORDER = 6
MAX_TRAINING_LETTERS = 500_000
DISCOUNT = 0.8
BEAM_CELLS = 8000  # spellings kept after each blank, times the symbols that may follow
DENSE_CELLS = 100_000

Codes = NDArray[np.int64]
Chances = NDArray[np.float64]


class _Level:
    """The grams of one length, as a sparse table with a row for each context."""

    def __init__(self, grams: Codes, counts: Codes, base: int, length: int) -> None:
        self.span = base ** (length - 1)  # how many contexts there could be
        self.contexts, starts, sizes = np.unique(grams // base, return_index=True, return_counts=True)
        totals = np.add.reduceat(counts, starts)
        self.bounds = np.append(starts, len(grams)).astype(np.int32)
        self.symbols = (grams % base).astype(np.min_scalar_type(base))
        self.shares = ((counts - DISCOUNT) / totals.repeat(sizes)).astype(np.float32)
        self.spare = (DISCOUNT * sizes / totals).astype(np.float32)

    def refine(self, chances: Chances, contexts: Codes) -> None:
        """Mix what follows each known context into its row of chances from shorter contexts."""
        contexts = contexts % self.span
        found = np.searchsorted(self.contexts, contexts).clip(max=len(self.contexts) - 1)
        rows = np.flatnonzero(self.contexts[found] == contexts)
        found = found[rows]
        chances[rows] *= self.spare[found, None]
        ends = self.bounds[found + 1]
        sizes = ends - self.bounds[found]
        cells = np.arange(sizes.sum()) + (ends - sizes.cumsum()).repeat(sizes)
        chances[rows.repeat(sizes), self.symbols[cells]] += self.shares[cells]


class Spelling:
    def __init__(self, lexicon: Lexicon) -> None:
        self.letters = lexicon.alphabet.letters
        self.edge = len(self.letters)
        self.base = self.edge + 1
        self.order = next(order for order in range(MAX_ORDER, 0, -1) if self.base**order < 2**63)
        grams = np.concatenate([np.empty(0, np.int64), *map(self._grams, _sample(lexicon))])
        self.levels: list[_Level] = []
        for length in range(self.order, 0, -1) if len(grams) else ():
            # A shorter gram counts once for each symbol that it has been seen after.
            grams, counts = np.unique(grams % self.base**length, return_counts=True)
            self.levels.insert(0, _Level(grams, counts, self.base, length))
        # Short contexts are few and are followed by most symbols, so their rows are worked out in advance.
        self.dense = np.full((1, self.base), 1 / self.base)
        while self.levels and self.levels[0].span * self.base <= DENSE_CELLS:
            level = self.levels.pop(0)
            self.dense = np.tile(self.dense, (level.span // len(self.dense), 1))
            level.refine(self.dense, np.arange(level.span))

    def _grams(self, shelf: Shelf) -> Codes:
        codes = [ord(letter) for letter in self.letters]
        symbols = np.full(max(codes) + 2, -1, np.int64)
        symbols[codes] = range(self.edge)
        words = symbols.take(table_of(shelf.text, shelf.length), mode="clip")
        words = words[(words >= 0).all(axis=1)]
        padded = np.pad(words, ((0, 0), (self.order - 1, 1)), constant_values=self.edge)
        windows = np.lib.stride_tricks.sliding_window_view(padded, self.order, axis=1)
        grams: Codes = windows @ self.base ** np.arange(self.order, dtype=np.int64)[::-1]
        return grams.ravel()

    def following(self, contexts: Codes) -> Chances:
        """A row for each context, with the chance of each symbol to come next."""
        chances = self.dense[contexts % len(self.dense)]
        for level in self.levels:
            level.refine(chances, contexts)
        return chances

    def chances(self, position: Position) -> dict[str, float]:
        """How likely each untried letter is to be in the word, by a beam search of its spellings."""
        tried = position.tried
        untried = [symbol for symbol, letter in enumerate(self.letters) if letter not in tried]
        options = [untried if char == BLANK else [self.letters.index(char)] for char in position.mask]
        width, span = max(1, BEAM_CELLS // self.base), self.base ** (self.order - 1)
        contexts = np.array([span - 1], np.int64)  # the edge is the highest digit
        weights, holds = np.ones(1), np.zeros((1, self.base), np.bool_)
        for allowed in map(np.array, [*options, [self.edge]]):
            weights = (self.following(contexts)[:, allowed] * weights[:, None]).ravel()
            kept = _heaviest(weights, width)
            parents, symbols = kept // len(allowed), allowed[kept % len(allowed)]
            contexts = (contexts[parents] * self.base + symbols) % span
            weights = weights[kept] / weights[kept].sum()
            holds = holds[parents]
            holds[np.arange(len(kept)), symbols] = True
        shares = (holds * weights[:, None]).sum(axis=0)
        return {self.letters[symbol]: float(shares[symbol]) for symbol in untried}


@lru_cache(maxsize=2)
def spelling(lexicon: Lexicon) -> Spelling:
    return Spelling(lexicon)


@lru_cache(maxsize=2)
def letter_usage(lexicon: Lexicon) -> Counter[str]:
    """How often each letter occurs in a sample of the list."""
    return Counter("".join(shelf.text for shelf in _sample(lexicon, MAX_TRAINING_LETTERS // 10)))


def _heaviest(weights: Chances, count: int) -> NDArray[np.intp]:
    """Indexes of the largest weights. Ties go by index, as a partition's order differs between processors."""
    if len(weights) <= count:
        return np.arange(len(weights))
    least = np.partition(weights, -count)[-count]
    return np.concatenate([np.flatnonzero(weights > least), np.flatnonzero(weights == least)])[:count]


def _sample(lexicon: Lexicon, letters: int = MAX_TRAINING_LETTERS) -> Iterator[Shelf]:
    """An even sample of each shelf. A loaded list also learns from the dictionary of its language."""
    sources = [lexicon, lexicon.dictionary] if lexicon.dictionary else [lexicon]
    shelves = [shelf for source in sources for shelf in source.word_shelves.values() if shelf]
    stride = 1 + sum(len(shelf.text) for shelf in shelves) // letters
    return (Shelf(shelf.length, "".join(shelf[::stride])) for shelf in shelves)
