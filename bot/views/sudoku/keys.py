"""The sudoku keyboard: a pad of boxes or cells, and under it the digits and pens.

A pad grows and shrinks at the top: a chat is anchored at its foot, so the digits stay under the thumb.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, groupby, pairwise
from math import ceil

from bot.views.parts import FILLER
from bot.views.view import MAX_ROW, Key, Scene, rows
from games.sudoku.cursor import Cursor
from games.sudoku.game import SOLVE_ENTRY
from games.sudoku.grid import BOXES, box_of, candidates, cell_name
from games.sudoku.notation import BOX, BOXES_VIEW, CANDIDATES, CELL, CONFIRM, DIGIT, KEY, Look
from games.sudoku.position import NOTHING, OWN_DOT, written
from games.sudoku.state import NOTE, PLACE, STRIKE, State, bit

Keys = list[Sequence[Key]]

# Rows of a pad. The usual number fits a screen of 600 px with a line of text, and one more without it.
USUAL_ROWS = 4
_MOST_ROWS = 5
_MOST_LARGE_DIGITS = 5  # that fit a cell's key beside its name

_DIRECTIONS = "↖↑↗←•→↙↓↘"
_SMALL = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PENS = {NOTE: ("✏️", "success"), STRIKE: ("✗", "danger")}
_RESTORE = "↺"

Lines = Sequence[Sequence[int]]


def cell_pad(keys: Mapping[int, Key]) -> Keys:
    """The grid without its rows and columns that have no key.

    A key's place depends only on which cells have keys, so it does not move between taps.
    """
    if not keys:
        return []
    lines, columns = _lines(tuple(sorted(keys))), sorted({cell % 9 for cell in keys})
    width = max(min(len(columns), MAX_ROW), *map(len, lines))
    pad: Keys = []
    for line in lines:
        row, slot = [FILLER] * width, -1
        for index, cell in enumerate(line):
            wanted = columns.index(cell % 9) * width // len(columns)
            slot = min(max(wanted, slot + 1), width - len(line) + index)
            row[slot] = keys[cell]
        pad.append([_narrow(key) for key in row] if width == MAX_ROW else row)
    return pad


@lru_cache(maxsize=1024)  # every tap draws the pad again
def _lines(cells: tuple[int, ...]) -> Lines:
    """The cells in reading order, a row of the grid to a line. Where they are too many, rows share a line."""

    def faults(lines: Lines) -> tuple[int, ...]:
        steps_back = sum(left % 9 >= right % 9 for line in lines for left, right in pairwise(line))
        return steps_back, abs(len(lines) - USUAL_ROWS), max(map(len, lines))

    fitting = (lines for lines in _groupings(cells) if max(map(len, lines)) <= MAX_ROW)
    evenly = rows(cells, ceil(len(cells) / ceil(len(cells) / MAX_ROW)))
    return min(fitting, key=faults, default=evenly)


def _groupings(cells: Sequence[int]) -> Iterator[Lines]:
    whole = [list(row) for _, row in groupby(cells, lambda cell: cell // 9)]
    for count in range(min(len(whole), USUAL_ROWS), _MOST_ROWS + 1):
        for cuts in combinations(range(1, len(whole)), count - 1):
            yield [list(chain(*whole[start:end])) for start, end in pairwise((0, *cuts, len(whole)))]


def _narrow(key: Key) -> Key:
    return replace(key, label=key.label.replace(_RESTORE, "+"))


def foot(scene: Scene[State], cursor: Cursor) -> Keys:
    digits = [_digit_key(scene.state, cursor, digit) for digit in range(1, 10)]
    last = _pen_key(cursor, STRIKE) if scene.candidates else Key("🔎", CANDIDATES)
    return [[*digits[:5], Key("▦", BOXES_VIEW)], [*digits[5:], _pen_key(cursor, NOTE), last]]


def pad(scene: Scene[State], cursor: Cursor, extra: Key, crowded: bool) -> Keys:
    """`extra` stands among the tools. On a screen `crowded` by a notice, the boxes wait to be asked for."""
    state, t, look = scene.state, scene.t, cursor.look
    if cursor.digit and state.grid.count(cursor.digit) < 9:
        places = _place_keys(scene, cursor)
        if any(key.entry for key in places.values()):
            return cell_pad(places)
    if look.view == CANDIDATES:
        return []
    if look.view == CONFIRM:  # "Not now" is where Solve was, so that a double tap is safe
        return [[Key(t.plain("sudoku.key.fill"), SOLVE_ENTRY), Key(t.plain("sudoku.key.cancel"), BOXES_VIEW)]]
    everything = Key(t.plain("sudoku.key.candidates" if scene.candidates else "sudoku.key.notes"), CANDIDATES)
    last = Key(t.plain("sudoku.key.solve"), CONFIRM)
    if look.view not in (BOX, CELL):
        boxes = [] if crowded and look.view != BOXES_VIEW else [_box_key(scene, box) for box in range(9)]
        return [*rows(boxes, 3), [everything, extra, last]]
    box = look.number - 1 if look.view == BOX else box_of(look.number)
    if look.view == CELL and (state.grid[look.number] or state.notes[look.number]):
        last = Key(t.plain("sudoku.key.erase"), f"{look}=0")
    masks = state.candidates if scene.candidates else NOTHING
    cells = [_cell_key(state, cell, masks[cell], look) for cell in BOXES[box]]
    return [*rows(cells, 3), [everything, Key(t.plain("sudoku.key.boxes"), BOXES_VIEW), last]]


def _open_cells(scene: Scene[State], cursor: Cursor) -> list[int]:
    """Where the digit could go when it was chosen."""
    then = tuple(0 if cursor.blanks >> cell & 1 else held for cell, held in enumerate(scene.state.grid))
    wanted = bit(cursor.digit) if scene.candidates else 0
    return [
        cell for cell, legal in enumerate(candidates(then)) if not then[cell] and legal & wanted == wanted
    ]


def _place_keys(scene: Scene[State], cursor: Cursor) -> dict[int, Key]:
    """A key for each cell where the chosen digit could go.

    A cell that was filled since leaves a gap, so that no key moves.
    """
    state, digit, pen = scene.state, cursor.digit, cursor.pen
    possible, restorable, keys = state.candidates, state.restorable, {}
    for cell in _open_cells(scene, cursor):
        name, noted = cell_name(cell), state.notes[cell] & bit(digit)
        if state.grid[cell]:
            keys[cell] = Key("✓") if state.grid[cell] == digit else FILLER
        elif pen == STRIKE and restorable[cell] & bit(digit):
            keys[cell] = Key(_RESTORE + name, _entry(state, pen, cell, digit), style="danger")
        elif possible[cell] & bit(digit) or noted or not scene.candidates:
            keys[cell] = Key(name, _entry(state, pen, cell, digit), style="success" if noted else "")
        else:
            keys[cell] = FILLER
    return keys


def _entry(state: State, pen: str, cell: int, digit: int) -> str:
    name = cell_name(cell)
    if pen == STRIKE:
        return f"{name}{'+' if state.restorable[cell] & bit(digit) else '-'}{digit}"
    if pen == NOTE:
        return f"{name}~{digit}"
    return f"{name}=0 {name}={digit}" if state.grid[cell] not in (0, digit) else f"{name}={digit}"


def _digit_key(state: State, cursor: Cursor, digit: int) -> Key:
    left, look = 9 - state.grid.count(digit), cursor.look
    label = f"{digit} {str(left).translate(_SMALL) if left else '✓'}"
    if look.view == CELL:
        return Key(label, _entry(state, cursor.pen, look.number, digit))
    if digit == cursor.digit:
        return Key(f"[{label}]", str(look), style="primary")
    # In a box, a quick thumb may have selected a cell that this screen does not show yet.
    return Key(label, str(Look(KEY if look.view == BOX else DIGIT, digit)))


def _pen_key(cursor: Cursor, pen: str) -> Key:
    sign, style = _PENS[pen]
    return Key(f"[{sign}]", PLACE, style=style) if cursor.pen == pen else Key(sign, pen)


def _box_key(scene: Scene[State], box: int) -> Key:
    sign = "✓" if all(scene.state.grid[cell] for cell in BOXES[box]) else _DIRECTIONS[box]
    return Key(f"{sign} {scene.t.plain('sudoku.key.box', box=box + 1)}", str(Look(BOX, box + 1)))


def _fitted(mask: int) -> str:
    return written(mask).translate(_SMALL) if mask.bit_count() > _MOST_LARGE_DIGITS else written(mask)


def _cell_key(state: State, cell: int, mask: int, look: Look) -> Key:
    digit, notes, own = state.grid[cell], _fitted(state.notes[cell]), Look(CELL, cell)
    if digit:
        label = f"{digit}{'' if state.givens[cell] else OWN_DOT}"
    elif notes:
        label = f"{own} ✏️{notes}"
    else:
        label = f"{own}: {_fitted(mask)}" if mask else str(own)
    if own == look:
        return Key(f"[{label}]", str(Look(BOX, box_of(cell) + 1)), style="primary")
    return Key(label, str(own))
