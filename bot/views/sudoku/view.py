"""The sudoku screen: the grid, what is selected, any hint, and what to do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales import Html, Translator
from bot.views.course import COMMAND
from bot.views.dates import stopwatch
from bot.views.sudoku.board import WRONG, draw_candidates, draw_grid
from bot.views.sudoku.hints import Panel, hint_panel
from bot.views.sudoku.keys import keyboard
from bot.views.sudoku.selection import selection
from bot.views.view import Board, Key, Scene, View
from games.game import Refusal
from games.sudoku.cursor import Cursor
from games.sudoku.game import Sudoku
from games.sudoku.grid import cell_name
from games.sudoku.notation import CANDIDATES, CELL, HOME
from games.sudoku.state import PLACE, SOLVE, STRIKE, WARN, State


class SudokuView(View[State]):
    game = Sudoku()
    remembers_level = True

    def details(self, state: State, t: Translator) -> Sequence[str]:
        level, number = t(f"sudoku.level.{state.setup.level}"), state.setup.number
        return (level, t("sudoku.number", number=number)) if number else (level,)

    def board(self, scene: Scene[State]) -> Board:
        state, t = scene.state, scene.t
        if scene.over or self.game.outcome(state):
            return Board(_ending(scene))
        cursor = Cursor.read(scene.cursor)
        if cursor.pen == STRIKE and not scene.candidates:
            cursor = replace(cursor, pen=PLACE)
        notice = _notice(scene, cursor)
        chosen = selection(scene, cursor, brief=bool(notice.row or (notice.text and not cursor.digit)))
        keys: list[Sequence[Key]] = [notice.row] if notice.row else []
        if not notice.row or cursor.look.view != HOME:
            keys += keyboard(scene, cursor, notice.tool or Key(t.plain("sudoku.key.learn"), command=COMMAND))
        words = "\n".join(filter(None, [notice.text, chosen.text]))
        return Board(f"{_grid(scene, cursor, notice, chosen)}\n{words}", keys)

    def refusal(self, refusal: Refusal, t: Translator) -> str:
        if not t.has(key := refusal_key(refusal)):
            return super().refusal(refusal, t)
        text = t(key, **refusal.details)
        return f"{text} {t('sudoku.none_made', **refusal.details)}" if "at" in refusal.details else text

    def share(self, scene: Scene[State]) -> str:
        state = scene.state
        key = "sudoku.share.solved" if self.game.outcome(state) else "sudoku.share.unsolved"
        blanks = state.givens.count(0)
        result = scene.t.plain(key, blanks=blanks, filled=blanks - state.grid.count(0))
        return (
            result if scene.seconds is None or 0 in state.grid else f"{result} · ⏱ {stopwatch(scene.seconds)}"
        )


def refusal_key(refusal: Refusal) -> str:
    """Rows, columns and boxes have a sentence each, since Russian inflects them."""
    unit = refusal.details.get("unit")
    return f"sudoku.refusal.{refusal.reason}{f'.{unit}' if unit else ''}"


def _grid(scene: Scene[State], cursor: Cursor, notice: Panel, chosen: Panel) -> str:
    state, look = notice.state or scene.state, cursor.look
    if look.view == CANDIDATES:
        return draw_candidates(state.grid, state.candidates if scene.candidates else state.notes)
    selected = look.number if look.view == CELL else None
    lit = 0 if scene.candidates or notice.marks else cursor.digit
    return draw_grid(state.givens, state.grid, {**chosen.marks, **notice.marks}, selected, lit)


def _ending(scene: Scene[State]) -> str:
    state, t, solution = scene.state, scene.t, scene.state.solution
    wrong = {cell: WRONG for cell, digit in enumerate(state.grid) if digit not in (0, solution[cell])}
    words = t("sudoku.won" if all(state.grid) else "sudoku.revealed_wrong" if wrong else "sudoku.revealed")
    if scene.seconds is not None:
        words = Html(f"{words}\n{t('sudoku.time', time=stopwatch(scene.seconds))}")
    return f"{draw_grid(state.givens, solution, wrong)}\n{words}"


def _notice(scene: Scene[State], cursor: Cursor) -> Panel:
    """An open hint, or else what /solve has just done."""
    last, t = scene.state.last, scene.t
    if scene.hint:
        return hint_panel(scene.state, scene.hint.data, scene.stage, cursor.page, t)
    if last and last.action == SOLVE and not scene.cursor:
        return Panel(t("sudoku.solve.done", count=len(last.numbers) // 2))
    if last and last.action == WARN:
        cell, digit = last.numbers
        return Panel(t(f"sudoku.solve.{last.text}", cell=cell_name(cell), digit=digit), {cell: WRONG})
    return Panel()
