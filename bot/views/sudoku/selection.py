"""What the screen says of the chosen digit, box or cell. With candidates off, it works nothing out."""

from bot.views.sudoku.board import NOTED, PATTERN, SELECTED
from bot.views.sudoku.hints import Panel
from bot.views.sudoku.keys import open_cells
from bot.views.sudoku.pad import PAD_ROOM
from bot.views.view import Scene
from games.sudoku.cursor import Cursor
from games.sudoku.grid import cell_name
from games.sudoku.hints import ALLOWANCE
from games.sudoku.notation import BOX, CANDIDATES, CELL, CONFIRM
from games.sudoku.position import OWN_DOT, written
from games.sudoku.state import PLACE, State, bit


def selection(scene: Scene[State], cursor: Cursor, brief: bool) -> Panel:
    """It is `brief` under a hint, which has the room and the grid's marks."""
    t, look = scene.t, cursor.look
    if cursor.digit:
        return _digit(scene, cursor, brief)
    if look.view == CELL:
        return Panel(_cell(scene, cursor, brief), {look.number: SELECTED})
    if look.view == CONFIRM:
        return Panel(t("sudoku.solve.confirm", count=ALLOWANCE))
    if look.view == CANDIDATES:
        return Panel(t("sudoku.all_candidates" if scene.candidates else "sudoku.all_notes"))
    if look.view == BOX:
        return Panel(t("sudoku.box", box=look.number))
    return Panel("" if brief else _prompt(scene, cursor))


def _prompt(scene: Scene[State], cursor: Cursor) -> str:
    state, t = scene.state, scene.t
    left: str = t("sudoku.left", count=state.grid.count(0))
    if cursor.pen != PLACE:
        return f"{left}\n{t(f'sudoku.pen.{cursor.pen}')}"
    if state.grid != state.givens:
        left = f"{left} {t('sudoku.own', mark=OWN_DOT)}"
    return f"{left}\n{t('sudoku.tap' if scene.group else 'sudoku.tap_or_type')}"


def _cell(scene: Scene[State], cursor: Cursor, brief: bool) -> str:
    state, t, cell = scene.state, scene.t, cursor.look.number
    name, action = cell_name(cell), f"sudoku.cell.{cursor.pen}"
    if state.grid[cell]:
        return t("sudoku.cell.filled", cell=name, digit=state.grid[cell])
    if not scene.candidates:
        return t(action, cell=name)
    left = written(state.candidates[cell])
    lines = [t("sudoku.hint.candidates", cells=", ".join(left))] if left and not brief else []
    lines.append(t(action if left else "sudoku.cell.none", cell=name))
    if struck := written(state.restorable[cell]):
        lines.append(t("sudoku.cell.struck", digits=", ".join(struck)))
    return "\n".join(lines)


def _digit(scene: Scene[State], cursor: Cursor, brief: bool) -> Panel:
    state, t, digit = scene.state, scene.t, cursor.digit
    missing = 9 - state.grid.count(digit)
    if not missing:
        return Panel(f"{t('sudoku.digit.done', digit=digit)}\n{t('sudoku.digit.next')}")
    masks = state.candidates if scene.candidates else ()
    marks = {cell: PATTERN for cell, mask in enumerate(masks) if mask & bit(digit)}
    if scene.candidates and not marks:
        return Panel(t("sudoku.digit.nowhere", digit=digit))
    action = t(f"sudoku.digit.{cursor.pen}", digit=digit)
    if brief:
        return Panel(action)
    marks |= {cell: NOTED for cell, mask in enumerate(state.notes) if mask & bit(digit)}
    if len(open_cells(scene, cursor)) > PAD_ROOM:  # a line gives way to the taller pad
        return Panel(action, marks)
    signs = {"place": PATTERN, "noted": NOTED}
    legend = ", ".join(t(f"sudoku.legend.{name}") for name, sign in signs.items() if sign in marks.values())
    left = t("sudoku.digit.left", digit=digit, count=missing)
    return Panel(f"{left} <i>{legend}</i>\n{action}" if legend else f"{left}\n{action}", marks)
