"""Squares of a chessboard of up to 26×26, numbered rank by rank: a1 is 0 and b1 is 1."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from games.game import Refusal

FILES = ascii_lowercase
MAX_SIZE = len(FILES)
SQUARE_PATTERN = "[a-z][0-9]{1,2}"

# Cyrillic letters that look like the files' letters (А, В, С, Е, Н) or sound like them.
_LOOK_ALIKES = str.maketrans("авсенбцдфгх–—−", "abcehbcdfgh---")


def square_name(square: int, size: int) -> str:
    rank, file = divmod(square, size)
    return f"{FILES[file]}{rank + 1}"


def square_names(squares: Iterable[int], size: int) -> list[str]:
    return [square_name(square, size) for square in squares]


def latinise(text: str) -> str:
    """Typed squares in lower-case Latin letters, without the full stop that a phone adds."""
    return text.lower().translate(_LOOK_ALIKES).strip().rstrip(".!")


def read_square(text: str, size: int) -> int | Refusal | None:
    """None if the text is not shaped like a square's name."""
    name = latinise(text)
    if not re.fullmatch(SQUARE_PATTERN, name):
        return None
    file, rank = FILES.index(name[0]), int(name[1:]) - 1
    if file >= size or not 0 <= rank < size:
        return Refusal("off_board", {"square": name, "last": square_name(size * size - 1, size)})
    return rank * size + file


def check_board(size: int, *squares: int) -> None:
    if not 1 <= size <= MAX_SIZE:
        raise ValueError(f"the size must be from 1 to {MAX_SIZE}")
    if not all(0 <= square < size * size for square in squares):
        raise ValueError(f"the squares of this board are numbered from 0 to {size * size - 1}")
