"""A puzzle in play, and how it is written down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.sudoku.grid import UNITS, UNITS_OF, Grid, cell_name, digits

NOTHING = (0,) * 81
OWN_MARK = "'"  # follows a digit that the player wrote
OWN_DOT = "˙"  # the same on a screen, where a grid full of ticks is hard to read
STRUCK_NOTE = "# struck:"
PENCIL_NOTE = "# pencil:"
UNIT_KINDS = ("row", "column", "box")


@dataclass(frozen=True, slots=True)
class Position:
    givens: Grid
    entered: Grid = NOTHING  # the player's digits
    struck: tuple[int, ...] = NOTHING  # for each cell, a mask of the candidates struck out
    notes: tuple[int, ...] = NOTHING  # and a mask of the player's pencil marks

    @property
    def grid(self) -> Grid:
        return tuple(given or own for given, own in zip(self.givens, self.entered, strict=True))


def to_line(grid: Grid) -> str:
    return "".join(map(str, grid)).replace("0", ".")


def from_line(line: str) -> Grid:
    return tuple(map(int, line.replace(".", "0")))


def rival(grid: Sequence[int], cell: int, digit: int) -> tuple[int, int] | None:
    """The unit and the other cell in which this cell already sees the digit."""
    rivals = ((unit, other) for unit in UNITS_OF[cell] for other in UNITS[unit] if grid[other] == digit)
    return next((found for found in rivals if found[1] != cell), None)


def first_clash(grid: Sequence[int]) -> tuple[int, int, int] | None:
    """A unit and two of its cells that hold the same digit."""
    for cell, digit in enumerate(grid):
        if digit and (found := rival(grid, cell, digit)):
            return found[0], cell, found[1]
    return None


def framed(cells: Sequence[str]) -> Iterator[str]:
    """The lines of a ruled grid, from 81 cells of two characters each."""
    rule = "+-------" * 3 + "+"
    yield rule
    for row in range(9):
        thirds = ("".join(cells[start : start + 3]) for start in range(9 * row, 9 * row + 9, 3))
        yield f"| {'| '.join(thirds)}|"
        if row % 3 == 2:
            yield rule


def to_text(position: Position) -> str:
    """A ruled grid. A program that knows nothing of the marks reads every digit as a given."""
    cells = [
        f"{own}{OWN_MARK}" if own else f"{given or '.'} "
        for given, own in zip(position.givens, position.entered, strict=True)
    ]
    notes = [*_note(STRUCK_NOTE, "-", position.struck), *_note(PENCIL_NOTE, "~", position.notes)]
    return "\n".join([*notes, *framed(cells), ""])


def _note(title: str, sign: str, masks: Sequence[int]) -> list[str]:
    cells = [f"{cell_name(cell)}{sign}{written(mask)}" for cell, mask in enumerate(masks) if mask]
    return [f"{title} {' '.join(cells)}"] if cells else []


def written(mask: int) -> str:
    """Candidates as solvers write them: 379."""
    return "".join(map(str, digits(mask)))
