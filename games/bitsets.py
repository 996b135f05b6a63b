"""Sets of small numbers as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_


def bits(numbers: Iterable[int]) -> int:
    return reduce(or_, (1 << number for number in numbers), 0)


def members(bit_set: int) -> Iterator[int]:
    """From the lowest."""
    while bit_set:
        lowest = bit_set & -bit_set
        yield lowest.bit_length() - 1
        bit_set ^= lowest
