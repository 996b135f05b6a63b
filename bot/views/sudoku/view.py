"""The sudoku screen: the grid, what is selected, any hint, and what to do next."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales import Html, Translator
from bot.views.parts import step_list, stopwatch
from bot.views.sudoku.board import NOTED, PATTERN, SELECTED, WRONG, draw_candidates, draw_grid
from bot.views.sudoku.hints import Panel, hint_panel
from bot.views.sudoku.keys import USUAL_ROWS, foot, pad
from bot.views.view import COMMAND, Board, Key, Scene, View
from games.game import Move, Refusal
from games.sudoku.cursor import Cursor
from games.sudoku.game import Sudoku
from games.sudoku.grid import cell_name
from games.sudoku.notation import BOX, CANDIDATES, CELL, CONFIRM, HOME
from games.sudoku.position import OWN_DOT, written
from games.sudoku.state import ERASE, HINT, PLACE, SOLVE, STRIKE, WARN, State, bit, pairs

_DOT_EXPLAINED = 3  # the dot after a player's digits is explained until they have more than this


def selection(scene: Scene[State], cursor: Cursor, brief: bool) -> Panel:
    """What is said of the selected cell, box or digit.

    It is `brief` under a hint, which needs the room and the grid's marks.
    """
    t, look = scene.t, cursor.look
    if cursor.digit:
        return _digit(scene, cursor, brief)
    if look.view == CELL:
        return Panel(_cell(scene, cursor, brief), {look.number: SELECTED})
    if look.view == CONFIRM:
        return Panel(t("sudoku.solve.confirm", count=Sudoku.hint_allowance))
    if look.view == CANDIDATES:
        return Panel(t("sudoku.all_candidates" if scene.candidates else "sudoku.all_notes"))
    if look.view == BOX:
        return Panel(t("sudoku.box", box=look.number))
    return Panel("" if brief else _prompt(scene, cursor))


def _prompt(scene: Scene[State], cursor: Cursor) -> str:
    state, t = scene.state, scene.t
    if cursor.pen != PLACE:
        return t(f"sudoku.pen.{cursor.pen}")
    how = t("sudoku.tap" if scene.group else "sudoku.tap_or_type")
    if state.last is None:
        signs = t("sudoku.signs" if scene.candidates else "sudoku.signs_unaided")
        # A terminal is typed at, and has the room to say how.
        return "\n".join([t("sudoku.first"), signs, *[how] * scene.letters])
    blanks = state.grid.count(0)
    is_new = 0 < state.givens.count(0) - blanks <= _DOT_EXPLAINED
    return f"{t('sudoku.left', count=blanks)} {t('sudoku.own', mark=OWN_DOT) if is_new else how}"


def _cell(scene: Scene[State], cursor: Cursor, brief: bool) -> str:
    state, t, cell = scene.state, scene.t, cursor.look.number
    name, action = cell_name(cell), f"sudoku.cell.{cursor.pen}"
    if state.grid[cell]:
        return t("sudoku.cell.filled", cell=name, digit=state.grid[cell])
    if not scene.candidates:
        return t(action, cell=name)
    left = written(state.candidates[cell])
    lines = [t(action if left else "sudoku.cell.none", cell=name)]
    if left and state.notes[cell] and not brief:  # its key shows the pencil marks in their place
        lines.insert(0, t("sudoku.hint.candidates", cells=", ".join(left)))
    if struck := written(state.restorable[cell]):
        lines.append(t("sudoku.cell.struck", digits=", ".join(struck)))
    return "\n".join(lines)


def _digit(scene: Scene[State], cursor: Cursor, brief: bool) -> Panel:
    state, t, digit = scene.state, scene.t, cursor.digit
    missing = 9 - state.grid.count(digit)
    if not missing:
        return Panel(f"{t('sudoku.digit.done', digit=digit)} {t('sudoku.digit.next')}")
    masks = state.candidates if scene.candidates else ()
    marks = {cell: PATTERN for cell, mask in enumerate(masks) if mask & bit(digit)}
    if scene.candidates and not marks:
        return Panel(t("sudoku.digit.nowhere", digit=digit))
    action = t(f"sudoku.digit.{cursor.pen}", digit=digit)
    if brief:
        return Panel(action)
    marks |= {cell: NOTED for cell, mask in enumerate(state.notes) if mask & bit(digit)}
    if NOTED in marks.values():
        return Panel(f"{action} <i>{t('sudoku.legend.noted')}</i>", marks)
    if marks and cursor.pen == PLACE:
        return Panel(t("sudoku.digit.starred", digit=digit, count=missing), marks)
    return Panel(action, marks)


class SudokuView(View[State]):
    game = Sudoku()
    tall = True
    remembers_level = True
    fastest_daily = 45  # about a second for each blank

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
            extra = notice.tool or Key(t.plain("sudoku.key.learn"), command=COMMAND)
            above = pad(scene, cursor, extra, crowded=bool(notice.text))
            if len(above) > USUAL_ROWS and cursor.pen == PLACE:  # the prompt gives way to a taller pad
                chosen = replace(chosen, text="")
            keys += [*above, *foot(scene, cursor)]
        words = "\n".join(filter(None, [notice.text, chosen.text]))
        return Board(f"{_grid(scene, cursor, notice, chosen)}\n{words}".rstrip(), keys)

    def refusal(self, refusal: Refusal, t: Translator) -> str:
        if not t.has(key := refusal_key(refusal)):
            return super().refusal(refusal, t)
        text = t(key, **refusal.details)
        return f"{text} {t('sudoku.none_made', **refusal.details)}" if "at" in refusal.details else text

    def steps(self, scene: Scene[State], moves: Sequence[Move]) -> str:
        """The digits as they were written and erased. Pencil marks are left out."""
        forms = {PLACE: "{}={}", ERASE: "−{}", HINT: "💡{}={}", SOLVE: "💡{}={}"}
        steps = []
        for move in moves:
            changes = (
                list(pairs(move.numbers))[: 1 if move.action == HINT else None]
                if move.action in forms
                else []
            )
            steps += [forms[move.action].format(cell_name(cell), digit) for cell, digit in changes]
        return step_list(steps)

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
