"""A character n-gram model, for words that the list does not have.

The model is one dense table: `table[a, b, c, d]` is the chance of symbol d after a, b, c. Letters
are numbered as in the alphabet, and one more symbol pads both ends of a word. Counts are smoothed
by interpolated Kneser-Ney, so every spelling has some chance.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from games.hangman.candidates import table_of
from games.hangman.position import BLANK, Position
from games.words.lexicon import Lexicon

MAX_ORDER = 4
MAX_CELLS = 1_300_000  # 4-grams for up to 32 letters, 3-grams for up to 108
MAX_TRAINING_LETTERS = 2_000_000
DISCOUNT = 0.85

Chances = NDArray[np.float32]


class Spelling:
    def __init__(self, lexicon: Lexicon) -> None:
        self.letters = lexicon.alphabet.letters
        self.edge = len(self.letters)
        symbols = self.edge + 1
        self.order = next((n for n in range(MAX_ORDER, 1, -1) if symbols**n <= MAX_CELLS), 1)
        counts = np.zeros(symbols**self.order, np.float32)
        for words in _training_words(lexicon):
            padded = np.pad(words, ((0, 0), (self.order - 1, 1)), constant_values=self.edge)
            grams = np.lib.stride_tricks.sliding_window_view(padded, self.order, axis=1)
            cells = grams @ symbols ** np.arange(self.order)[::-1]
            counts += np.bincount(cells.ravel(), minlength=len(counts))
        self.table = _smoothed(counts.reshape((symbols,) * self.order))
        usage = counts.reshape(-1, symbols).sum(axis=0)
        self.usage = dict(zip(self.letters, usage.tolist(), strict=False))

    def chances(self, position: Position) -> dict[str, float]:
        """For each untried letter, about how likely it is to be behind at least one blank."""
        tried = position.tried
        untried = tuple(symbol for symbol, letter in enumerate(self.letters) if letter not in tried)
        options = [untried if char == BLANK else (self.letters.index(char),) for char in position.mask]
        absent = np.ones(len(untried))
        for char, marginal in zip(position.mask, self._marginals(options), strict=True):
            if char == BLANK:
                absent *= 1 - marginal
        return {self.letters[symbol]: 1 - float(no) for symbol, no in zip(untried, absent, strict=True)}

    def _marginals(self, options: list[tuple[int, ...]]) -> list[Chances]:
        """The chance of each option of each place, given all the other places: forward-backward."""

        @cache  # a run of blanks takes the same large block again and again
        def block(*axes: tuple[int, ...]) -> Chances:
            return self.table[np.ix_(*axes)]

        padded = [(self.edge,)] * (self.order - 1) + options + [(self.edge,)]
        steps = [block(*padded[start : start + self.order]) for start in range(len(options) + 1)]
        if self.order == 1:
            return [step / step.sum() for step in steps[:-1]]
        forwards = [np.ones(steps[0].shape[:-1], np.float32)]
        for step in steps[:-1]:
            forwards.append(_scaled(np.einsum("a...,a...z->...z", forwards[-1], step)))
        backward = np.ones(steps[-1].shape[1:], np.float32)
        marginals = []
        for step, forward in zip(steps[:0:-1], forwards[:0:-1], strict=True):
            backward = _scaled(np.einsum("a...z,...z->a...", step, backward))
            joint = forward.astype(np.float64) * backward
            marginals.append(_scaled(joint.reshape(-1, joint.shape[-1]).sum(axis=0)))
        return marginals[::-1]


@lru_cache(maxsize=4)
def spelling(lexicon: Lexicon) -> Spelling:
    return Spelling(lexicon)


def _scaled(chances: Chances) -> Chances:
    scaled: Chances = chances / chances.sum()
    return scaled


def _training_words(lexicon: Lexicon) -> Iterator[NDArray[np.intp]]:
    """An even sample of each shelf, as rows of symbols. A short list learns from its language's too."""
    sources = [lexicon, lexicon.dictionary] if lexicon.dictionary else [lexicon]
    shelves = [shelf for source in sources for shelf in source.word_shelves.values() if shelf]
    stride = 1 + sum(len(shelf.text) for shelf in shelves) // MAX_TRAINING_LETTERS
    codes = [ord(letter) for letter in lexicon.alphabet.letters]
    symbols = np.full(max(codes, default=0) + 2, -1, np.intp)
    symbols[codes] = range(len(codes))
    for shelf in shelves:
        text = shelf.text if stride == 1 else "".join(shelf[::stride])
        words = symbols.take(table_of(text, shelf.length), mode="clip")
        yield words[(words >= 0).all(axis=1)]


def _smoothed(counts: Chances) -> Chances:
    if counts.ndim == 1:
        return _scaled(counts + 1)
    seen = counts > 0
    # A shorter gram counts once for each symbol that it has been seen after.
    shorter = _smoothed(seen.sum(axis=0, dtype=np.float32))
    totals = counts.sum(axis=-1, keepdims=True)
    spare = np.where(totals > 0, DISCOUNT * seen.sum(axis=-1, keepdims=True, dtype=np.float32), 1)
    smoothed: Chances = (np.maximum(counts - DISCOUNT, 0) + spare * shorter) / np.maximum(totals, 1)
    return smoothed
