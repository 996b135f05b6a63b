"""Recognising a puzzle in disguise, by a property of its solution that no shuffle changes.

Two rows of a full grid define a permutation: each digit of one goes to the digit that the other
has in the same column. The lengths of its cycles survive relabelling the digits and reordering the
columns. Sorting them by row, band and direction removes the order of rows, and transposition.
"""

from collections.abc import Sequence
from hashlib import sha256

from games.sudoku.grid import COLUMNS, ROWS, Grid

Line = Sequence[int]


def fingerprint(solution: Grid) -> str:
    shapes = [_shape([[solution[cell] for cell in line] for line in lines]) for lines in (ROWS, COLUMNS)]
    return sha256(" ".join(sorted(shapes)).encode()).hexdigest()[:24]


def _shape(lines: Sequence[Line]) -> str:
    bands = [lines[start : start + 3] for start in (0, 3, 6)]

    def relations(line: Line) -> list[list[list[int]]]:
        return sorted(sorted(_cycles(line, other) for other in band) for band in bands)

    return str(sorted(sorted(map(relations, band)) for band in bands))


def _cycles(first: Line, second: Line) -> list[int]:
    following = dict(zip(first, second, strict=True))
    lengths = []
    while following:
        start, digit = following.popitem()
        length = 1
        while digit != start:
            digit = following.pop(digit)
            length += 1
        lengths.append(length)
    return sorted(lengths)
