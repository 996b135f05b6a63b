"""Which boards a lexicon offers, and which words a board has.

A board is written as its letters, the required one first.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from games.words.lexicon import Lexicon, Shelf

LETTERS = 7
SHORTEST = 4  # letters in a word

_GOOD_GOALS = range(15, 41)  # everyday words on a board
_YEAR = 366  # boards; a language that has fewer good ones also gets its next largest


def fits(word: str, board: str) -> bool:
    return len(word) >= SHORTEST and board[0] in word and set(word) <= set(board)


def words_of(board: str, shelves: Iterable[Shelf]) -> list[str]:
    """The words that the board can make, the shortest first."""
    return [word for shelf in shelves if shelf.length >= SHORTEST for word in _made_of(board, shelf)]


def _made_of(board: str, shelf: Shelf) -> Iterator[str]:
    """A shelf is one string, so only the long runs of the board's letters in it need a look."""
    length = shelf.length
    for run in re.finditer(f"[{re.escape(board)}]{{{length},}}", shelf.text):
        first = run.start() + -run.start() % length
        for start in range(first, run.end() - length + 1, length):
            if board[0] in (word := shelf.text[start : start + length]):
                yield word


@lru_cache(maxsize=4)
def boards(words: Lexicon) -> list[str]:
    """The boards worth playing. Each has an answer that uses all its letters, and a fair number of others."""
    goals = _goal_sizes(words)
    small_enough = [board for board in goals if goals[board] <= _GOOD_GOALS[-1]]
    small_enough.sort(key=goals.__getitem__, reverse=True)
    good = sum(goals[board] in _GOOD_GOALS for board in small_enough)
    return sorted(small_enough[: max(good, _YEAR)])


def _goal_sizes(words: Lexicon) -> dict[str, int]:
    """How many answers each board has.

    A set of letters is a bit mask. The answers of seven letters are those of their 127 subsets, and the
    answers that lack the required letter are those of the other six.
    """
    bits = {letter: 1 << place for place, letter in enumerate(words.alphabet.letters) if letter != "ʼ"}
    answers = (
        set(word) for shelf in words.answer_shelves.values() if shelf.length >= SHORTEST for word in shelf
    )
    counts = Counter(
        sum(bits[letter] for letter in letters)
        for letters in answers
        if len(letters) <= LETTERS and letters <= bits.keys()
    )
    sizes = {}
    for mask in (mask for mask in counts if mask.bit_count() == LETTERS):
        subsets, subset = [], mask
        while subset:
            if subset in counts:
                subsets.append(subset)
            subset = (subset - 1) & mask
        letters = "".join(letter for letter, bit in bits.items() if mask & bit)
        for required in letters:
            size = sum(counts[subset] for subset in subsets if subset & bits[required])
            sizes[required + letters.replace(required, "")] = size
    return sizes
