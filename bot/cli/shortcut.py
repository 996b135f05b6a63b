"""`puzzlebot sudoku solve FILE` without Typer, which takes longer to import than 95 hard puzzles to solve.

It serves only the plain call on a good file. Help and every error are left to the full command.
"""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from games.sudoku.grid import Grid

_SMALL = 2**20  # bytes; with more to solve, the reader's imports do not matter
# Lines of 81 cells, each with at least one blank.
_PLAIN_LINES = rb"(?:(?=[1-9]*[.0])[.0-9]{81}(?:\r?\n|\Z))+"


def solved(arguments: Sequence[str]) -> bool:
    """Whether the arguments were that call, and its answers have been printed."""
    match arguments:
        case ["sudoku", "solve", name] if name == "-" or _is_file(name):
            grids = _read(name)
        case _:
            return False
    for answer in answers(grids):
        print(answer, flush=True)
    return bool(grids)


def answers(grids: Iterable[Grid]) -> Iterator[str]:
    from games.sudoku.solver import Verdict, solve

    for result in map(solve, grids):
        yield (
            "".join(map(str, result.solutions[0])) if result.verdict is Verdict.ONE else result.verdict.value
        )


def _read(name: str) -> list[Grid]:
    """Every puzzle, or none if anything is wrong. The input can then be read again."""
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            content = file.read(_SMALL)
            if len(content) < _SMALL and re.fullmatch(_PLAIN_LINES, content):
                return [tuple(map(int, line)) for line in content.decode().replace(".", "0").split()]
            from games.sudoku.reading import MAX_BYTES

            content += file.read(MAX_BYTES + 1 - len(content)) if len(content) == _SMALL else b""
    except OSError:
        return []
    if name == "-":
        sys.stdin = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8")
    return _in_any_form(content)


def _in_any_form(content: bytes) -> list[Grid]:
    from games.sudoku.position import Position
    from games.sudoku.reading import read_puzzles

    grids = []
    for found in read_puzzles(content):
        if not isinstance(found, Position):
            return []
        grids.append(found.givens)
    return grids


def _is_file(name: str) -> bool:
    """Not an option, nor a pipe that could be read only once."""
    return not name.startswith("-") and os.path.isfile(name)  # noqa: PTH113 - pathlib is slow to import
