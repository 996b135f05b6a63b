"""The sudoku keyboard: a pad of boxes or cells, and under it the digits and pens.

The pad has five rows. When a digit has too many places for that, it grows upwards: a chat is anchored at
its foot, so the rows below stay under the thumb.
"""

from collections.abc import Mapping, Sequence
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

_HEIGHT = 5
_WIDTH = 6  # keys in a row, as in the rows of digits; a pad grows wider before it grows taller
PAD_ROOM = _HEIGHT * MAX_ROW  # keys, before it grows taller

_DIRECTIONS = "↖↑↗←•→↙↓↘"
_SMALL = "₀₁₂₃₄₅₆₇₈₉"
_PENS = {NOTE: ("✏️", "success"), STRIKE: ("✗", "danger")}


def cell_pad(keys: Mapping[int, Key]) -> Keys:
    """Lay out a key for each cell.

    A key's place depends only on which cells have keys, so it does not move between taps.
    """
    height = max(_HEIGHT, ceil(len(keys) / MAX_ROW))
    width = max(_WIDTH, ceil(len(keys) / height))
    cells = sorted(keys)
    lines = _spread([cell // 9 for cell in cells], height, width)
    pad: Keys = []
    for line in range(height):
        here = [cell for cell, at in zip(cells, lines, strict=True) if at == line]
        if 2 * len(keys) <= height * width:  # a full pad is no map, and is easier to search in reading order
            here.sort(key=lambda cell: cell % 9)
        slots = dict(zip(_spread([cell % 9 for cell in here], width, 1), here, strict=True))
        pad.append([keys[slots[slot]] if slot in slots else FILLER for slot in range(width)])
    return pad


def _spread(ninths: Sequence[int], bins: int, room: int) -> list[int]:
    """Give each coordinate a row or column of the pad: the nearest one that keeps their order and leaves room
    for all.
    """
    seats: list[int] = []
    for index, ninth in enumerate(ninths):
        wanted = (2 * ninth + 1) * bins // 18 * room
        seats.append(min(max(wanted, seats[-1] + 1 if seats else 0), bins * room - len(ninths) + index))
    return [seat // room for seat in seats]


def keyboard(scene: Scene[State], cursor: Cursor, extra: Key) -> Keys:
    """`extra` is the last of the tools under the boxes."""
    digits = [_digit_key(scene.state, cursor, digit) for digit in range(1, 10)]
    last = _pen_key(cursor, STRIKE) if scene.candidates else Key("🔎", CANDIDATES)
    foot = [[*digits[:5], Key("▦", BOXES_VIEW)], [*digits[5:], _pen_key(cursor, NOTE), last]]
    return [*_pad(scene, cursor, extra), *foot]


def _pad(scene: Scene[State], cursor: Cursor, extra: Key) -> Keys:
    state, t, look = scene.state, scene.t, cursor.look
    if cursor.digit:
        return cell_pad(_place_keys(scene, cursor))
    if look.view == CANDIDATES:
        return []
    everything = Key(t.plain("sudoku.key.candidates" if scene.candidates else "sudoku.key.notes"), CANDIDATES)
    tools = [everything, Key(t.plain("sudoku.key.solve"), CONFIRM)]
    if look.view == CONFIRM:  # "Not now" is where Solve was, so that a double tap is safe
        tools = [Key(t.plain("sudoku.key.fill"), SOLVE_ENTRY), Key(t.plain("sudoku.key.cancel"), BOXES_VIEW)]
    if look.view not in (BOX, CELL):
        return [*rows([_box_key(scene, box) for box in range(9)], 3), tools, [extra]]
    box = look.number - 1 if look.view == BOX else box_of(look.number)
    if look.view == CELL and state.grid[look.number]:
        tools[1] = Key(t.plain("sudoku.key.erase"), f"{look}=0")
    masks = state.candidates if scene.candidates else NOTHING
    cells = [_cell_key(state, cell, masks[cell], look) for cell in BOXES[box]]
    return [*rows(cells, 3), tools, [Key(t.plain("sudoku.key.boxes"), BOXES_VIEW)]]


def open_cells(scene: Scene[State], cursor: Cursor) -> list[int]:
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
    for cell in open_cells(scene, cursor):
        name, noted = cell_name(cell), state.notes[cell] & bit(digit)
        if state.grid[cell]:
            keys[cell] = Key("✓") if state.grid[cell] == digit else FILLER
        elif pen == STRIKE and restorable[cell] & bit(digit):
            keys[cell] = Key(f"↺{name}", _entry(state, pen, cell, digit), style="danger")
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
    label = f"{digit} {_SMALL[left] if left else '✓'}"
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


def _cell_key(state: State, cell: int, mask: int, look: Look) -> Key:
    digit, notes, own = state.grid[cell], written(state.notes[cell]), Look(CELL, cell)
    if digit:
        label = f"{digit}{'' if state.givens[cell] else OWN_DOT}"
    elif notes:
        label = f"{own} ✏️{notes}"
    else:
        label = f"{own}: {written(mask)}" if mask else str(own)
    if own == look:
        return Key(f"[{label}]", str(Look(BOX, box_of(cell) + 1)), style="primary")
    return Key(label, str(own))
