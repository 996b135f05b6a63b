"""Look-ahead: the letter that leads to the fewest misses over the rest of the game.

A set of words is an integer. Each word owns as many bits as it weighs, so `bit_count` is the
weight of a set, and `&` with a precomputed set answers "which of these have E third, and only there?".
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import gcd, inf

from games.budget import Budget, OutOfNodes

BUDGET = 50_000  # nodes, where a node is one letter looked at in one position
LOSS_PENALTY = 2  # a lost game counts as this many misses beyond its seven
MAX_BITS = 4096
FIRST_WIDTH = 6
# Up to so many words, a position tries so many of its likeliest letters. Larger ones try one.
WIDTHS = ((10, 4), (30, 3), (100, 2))

Words = int
Letter = tuple[str, Words, list[Words]]
"""A letter, the words that hold it, and those words split by where they hold it."""


def look_ahead(
    words: Sequence[str],
    weights: Sequence[int],
    letters: Sequence[str],
    misses_left: int,
    budget: int = BUDGET,
) -> str | None:
    """The best of the first few `letters`, which are the untried ones, likeliest first.

    Past the budget it is the best of those that were finished, or None if none was.
    """
    search = _Search(words, _bit_counts(weights), letters, budget)
    best, least = None, inf
    with suppress(OutOfNodes):
        for letter in search.letters[:FIRST_WIDTH]:
            cost = search.cost_of(letter, search.everything, search.letters, misses_left, least)
            if cost < least:
                best, least = letter[0], cost
    return best


def _bit_counts(weights: Sequence[int]) -> list[int]:
    divisor = max(gcd(*weights), sum(weights) / MAX_BITS)
    return [max(1, round(weight / divisor)) for weight in weights]


class _Search:
    """Memoised branch and bound. A cost is the sum, over a set's bits, of the misses still to come."""

    def __init__(
        self, words: Sequence[str], bits: Sequence[int], letters: Sequence[str], budget: int
    ) -> None:
        self.budget = Budget(budget)
        self.everything: Words = 0
        self.firsts: Words = 0  # one bit of each word, for counting words
        self.memo: dict[tuple[Words, int], float] = {}
        parts: dict[str, defaultdict[int, Words]] = {letter: defaultdict(int) for letter in letters}
        for word, count in zip(words, bits, strict=True):
            first = self.everything + 1
            own = (first << count) - first
            self.everything |= own
            self.firsts |= first
            patterns: dict[str, int] = {}
            for place, char in enumerate(word):
                if char in parts:
                    patterns[char] = patterns.get(char, 0) | 1 << place
            for char, pattern in patterns.items():
                parts[char][pattern] |= own
        self.letters: list[Letter] = [
            (char, sum(split.values()), list(split.values())) for char, split in parts.items()
        ]

    def cost(self, words: Words, letters: list[Letter], left: int) -> float:
        if not left:
            return LOSS_PENALTY * words.bit_count()
        count = (words & self.firsts).bit_count()
        if count < 2:
            return 0
        cost = self.memo.get((words, left))
        if cost is None:
            cost = self.memo[words, left] = self._least_cost(words, count, letters, left)
        return cost

    def _least_cost(self, words: Words, count: int, letters: list[Letter], left: int) -> float:
        self.budget.spend(len(letters))
        ranked = []
        for letter in letters:
            holders = words & letter[1]
            if holders == words:
                parts = [part for split in letter[2] if (part := split & words)]
                if len(parts) > 1:  # it cannot miss and it tells words apart, so nothing is better
                    return sum(self.cost(part, letters, left) for part in parts)
            elif holders:
                ranked.append((-holders.bit_count(), letter))
        ranked.sort()
        useful = [letter for _, letter in ranked]
        least = inf
        for letter in useful[: next((width for most, width in WIDTHS if count <= most), 1)]:
            least = min(least, self.cost_of(letter, words, useful, left, least))
        return least

    def cost_of(self, letter: Letter, words: Words, letters: list[Letter], left: int, bound: float) -> float:
        """The cost of asking for this letter next, or any figure from `bound` up if it is no better."""
        holders = words & letter[1]
        missing = words ^ holders
        cost: float = missing.bit_count()
        if cost < bound:
            cost += self.cost(missing, letters, left - 1)
        for split in letter[2]:
            if cost >= bound:
                break
            if part := split & holders:
                cost += self.cost(part, letters, left)
        return cost
