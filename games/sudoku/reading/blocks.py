"""Gathering rows into grids, without the margins and coordinates around them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from games.game import Refusal
from games.sudoku.position import OWN_MARK, Position, first_clash
from games.sudoku.reading.apps import Found
from games.sudoku.reading.cells import DIGITS, VOID, WHOLE, Kind, Line, is_cell
from games.sudoku.solver import Verdict, solve

T = TypeVar("T")

_NUMBERINGS = (list("123456789"), list("012345678"))
_MAX_WAYS = 16  # to place a grid among its margins
_BUDGET = 2000
_MAX_SHOWN = 12  # characters of something that is no cell


def positions(lines: Iterable[Line]) -> Iterator[Found]:
    masks: defaultdict[Kind, list[int]] = defaultdict(lambda: [0] * 81)  # for the next grid
    for block in _blocks(lines):
        first = block[0]
        if first.decoded:
            yield first.decoded
        elif first.kind is not Kind.CELLS:
            for cell, digit in first.candidates:
                masks[first.kind][cell] |= 1 << digit - 1
        else:
            for found in _grids(block):
                if masks and isinstance(found, Position):
                    found = replace(found, struck=tuple(masks[Kind.STRUCK]), notes=tuple(masks[Kind.PENCIL]))
                masks.clear()
                yield found


def _is_row(line: Line) -> bool:
    return line.kind is Kind.CELLS and (len(line.cells) < WHOLE or _is_sheet_row(line))


def _is_sheet_row(line: Line) -> bool:
    return VOID in line.cells and not any(line.cells[WHOLE // 2 :])


def _is_margin(cells: Iterable[str]) -> bool:
    return not any(map(is_cell, cells))


def _is_heading(line: Line) -> bool:
    return [cell for cell in line.cells if is_cell(cell)] in _NUMBERINGS


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Rows that belong together. A gap ends a grid only if the rows after it would not fit."""
    block: list[Line] = []
    for are_rows, group in groupby(lines, _is_row):
        if are_rows:
            run = list(group)
            if len(block) in (3, 6) and len(run) % 9 in (3, 6):  # gaps between bands, but not between grids
                block, run = block + run[: 9 - len(block)], run[9 - len(block) :]
            if block and len(block) + len(run) > 9 + _is_heading(block[0]):
                yield block
                block = []
            block += run
            continue
        for line in group:
            if line.kind is not Kind.GAP and block:
                yield block
                block = []
            if line.kind not in (Kind.GAP, Kind.TITLE):
                yield [line]
    if block:
        yield block


def _grids(block: list[Line]) -> Iterator[Found]:
    filled = [line for line in block if not _is_margin(line.cells)]
    if not filled:
        return
    if len(filled) > 10 and len(filled) % 10 == 0 and all(map(_is_heading, filled[::10])):
        filled = [line for index, line in enumerate(filled) if index % 10]
    if len(block) > 9 and len(filled) <= 10 and _is_heading(filled[0]):
        headless = _grid(block[block.index(filled[0]) + 1 :], first=filled[0])
        if len(filled) == 10 or (isinstance(headless, Position) and not first_clash(headless.grid)):
            yield headless
            return
    rows = filled if len(filled) % 9 == 0 else block
    if len(filled) > 10 and len(rows) % 9 == 0 and len(rows[0].cells) > 1:
        for start in range(0, len(rows), 9):
            yield _grid(rows[start : start + 9], first=rows[start])
    else:
        yield _grid(block, first=filled[0])


def _grid(block: Sequence[Line], first: Line) -> Found:
    found = [
        _position(cells, [line.number for line in lines for _ in range(9)])
        for lines in _nines(block, [line.cells for line in block])
        for cells in _trimmed([line.cells for line in lines])
    ]
    if found:
        return found[0] if len(found) == 1 else _likeliest(found, first)
    if len(block) > 9:
        block = [line for line in block if not _is_margin(line.cells)]
    cells = [cell for line in block for cell in line.cells]
    if len(cells) == 81 and len(block) != 9:  # one line, or one that was wrapped
        return _position(cells, [line.number for line in block for _ in line.cells])
    return _miscount(block, first)


def _likeliest(ways: Sequence[Found], first: Line) -> Found:
    """An empty row or column at an edge may be margin or puzzle. Seldom do both readings solve."""
    unclear = Refusal("unclear_margin", {"line": first.number})
    if len(ways) > _MAX_WAYS:
        return unclear
    verdicts = {way: solve(way.givens, _BUDGET).verdict for way in ways if isinstance(way, Position)}
    for wanted in (Verdict.ONE, Verdict.UNKNOWN, Verdict.MANY):
        if best := [way for way, verdict in verdicts.items() if verdict is wanted]:
            return best[0] if len(best) == 1 else unclear
    return ways[0]


def _nines(items: Sequence[T], cells: Sequence[Sequence[str]]) -> list[Sequence[T]]:
    """The ways to keep nine of some rows or columns, leaving out only those with no cell."""
    used = [index for index, each in enumerate(cells) if not _is_margin(each)]
    if len(used) == 9:
        return [[items[index] for index in used]]
    if not used:
        return []
    starts = range(max(0, used[-1] - 8), min(used[0], len(items) - 9) + 1)
    return [items[start : start + 9] for start in starts]


def _trimmed(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """The ways to take 81 cells from nine rows."""
    rows = _rectangle(_unnumbered(rows))
    if not rows:
        return []
    columns = list(zip(*rows, strict=True))
    ways = [columns] if len(columns) == 9 else _nines(columns, columns)
    return [[column[row] for row in range(9) for column in way] for way in ways]


def _unnumbered(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Without the rows' numbers: "1", "1." or a number on both sides."""
    if any(len(row) < 10 for row in rows) or [row[0] for row in rows] not in _NUMBERINGS:
        return rows
    if all(len(row) == 11 and row[-1] == row[0] for row in rows):
        return [row[1:-1] for row in rows]
    dotted = all(len(row) == 11 and row[1] == "." for row in rows)
    return [row[1 + dotted :] for row in rows]


def _rectangle(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """Rows of one length, or none if there is no telling where an uneven row's cells belong."""
    if len({len(row) for row in rows}) == 1:
        return rows
    written = [[cell for cell in row if is_cell(cell)] for row in rows]
    if all(len(row) == 9 for row in written):
        return written
    width = max(9, *map(len, rows))
    if any(VOID in row for row in rows) and all(row[-1] != VOID for row in rows):
        return [[*row, *[VOID] * (width - len(row))] for row in rows]  # saved without empty last fields
    return []


def _position(cells: Sequence[str], lines: Sequence[int]) -> Found:
    givens, entered = [0] * 81, [0] * 81
    for index, cell in enumerate(cells):
        if cell in DIGITS:
            givens[index] = int(cell)
        elif cell != VOID and not is_cell(cell):
            return _stranger(cell, lines[index])
        elif cell.endswith(OWN_MARK):
            entered[index] = int(cell[0])
    return Position(tuple(givens), tuple(entered))


def _stranger(text: str, line: int) -> Refusal:
    shown = "".join(char if char.isprintable() else "?" for char in text[:_MAX_SHOWN])
    return Refusal("bad_sign", {"sign": shown, "line": line})


def _miscount(block: Sequence[Line], first: Line) -> Refusal:
    for line in block:
        if strangers := [cell for cell in line.cells if cell != VOID and not is_cell(cell)]:
            return _stranger(strangers[0], line.number)
    # A sheet's margins are not counted.
    used = [index for line in block for index, cell in enumerate(line.cells) if cell != VOID]
    widths = [len(line.cells) for line in block]
    if used and len(set(widths)) == 1 and widths[0] > 9 and len(block) > 1:
        widths = [max(9, max(used) - min(used) + 1)] * len(block)
    usual = Counter(widths).most_common(1)[0][0]
    details = {"count": sum(widths), "line": first.number}
    if len(block) == 9 and set(widths) != {9}:
        row = next(index for index, width in enumerate(widths) if width != 9)
        reason = "uneven_rows" if sum(widths) == 81 else "row_length"
        return Refusal(reason, {**details, "row": row + 1, "width": widths[row], "line": block[row].number})
    if len(block) > 1 and usual == 9:
        return Refusal("row_count", {**details, "rows": len(block)})
    return Refusal("cell_count", details)
