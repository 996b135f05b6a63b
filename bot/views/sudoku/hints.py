"""What an open sudoku hint shows at each stage, and the keys that go with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.locales import Translator
from bot.views.sudoku.board import WRONG
from bot.views.sudoku.pages import pages_of
from bot.views.sudoku.steps import where
from bot.views.view import COMMAND, Key
from games.game import Data
from games.sudoku.grid import cell_name
from games.sudoku.hints import before_hint
from games.sudoku.logic import Step
from games.sudoku.notation import BOXES_VIEW, PAGE, Look
from games.sudoku.state import State

_MAX_LISTED = 3


@dataclass(frozen=True, slots=True)
class Panel:
    text: str = ""
    marks: Mapping[int, str] = field(default_factory=dict)
    tool: Key | None = None  # a key for it among the tools
    # An explanation's own keys; while it has any, the grid shows the explanation and not the selection.
    row: Sequence[Key] = ()
    state: State | None = None  # the position that the hint speaks of, if the board has moved on from it


def hint_panel(state: State, data: Data, stage: int, page: int, t: Translator) -> Panel:
    """`page` is 0 until the player asks for one."""
    if "mend" in data:
        return _mistake(data, stage, t)
    steps = [Step.from_data(step) for step in data["steps"]]
    if stage < 2:
        text = f"💡 {where(steps, t)} {t('sudoku.hint.next_why')}"
        return Panel(text, tool=_lesson_key(t.plain("sudoku.key.lesson"), steps[0].technique))
    done = stage > 2
    if done and not page:
        return Panel(_done(steps, t), tool=Key(t.plain("sudoku.key.why"), str(Look(PAGE, 1))))
    state = before_hint(state) if done else state
    pages = list(pages_of(steps, state.grid, state.candidates, t))
    page = min(max(page, 1), len(pages))
    shown = pages[page - 1]
    closing = "next_page" if page < len(pages) else "was_done" if done else "next_do"
    text = f"{shown.text}\n<i>{t(f'sudoku.hint.{closing}')}</i>"
    return Panel(text, shown.marks, row=_row(page, len(pages), shown.technique, t), state=state)


def _row(page: int, pages: int, technique: str, t: Translator) -> list[Key]:
    if pages < 2:
        return [
            _lesson_key(t.plain("sudoku.key.lesson"), technique),
            Key(t.plain("sudoku.key.keys"), BOXES_VIEW),
        ]
    before, following = (page - 2) % pages + 1, page % pages + 1
    pager = [Key("‹", str(Look(PAGE, before))), Key(f"{page}/{pages}"), Key("›", str(Look(PAGE, following)))]
    return [*pager, _lesson_key("🎓", technique), Key("▦", BOXES_VIEW)]


def _lesson_key(label: str, technique: str) -> Key:
    return Key(label, command=f"{COMMAND} {technique}")


def _mistake(data: Data, stage: int, t: Translator) -> Panel:
    key = f"sudoku.hint.{data['mend']}.{'found' if stage < 2 else 'done'}"
    text = t(key, cell=cell_name(data["cell"]), digit=data["digit"])
    return Panel(f"💡 {text}", {data["cell"]: WRONG} if stage < 2 else {})


def _done(steps: Sequence[Step], t: Translator) -> str:
    cell, digit = steps[-1].place[0]
    placed = t("sudoku.hint.placed", cell=cell_name(cell), digit=digit)
    gone = [removal for step in steps for removal in step.remove if removal[0] != cell]
    if len(gone) > _MAX_LISTED:
        return f"💡 {placed} {t('sudoku.hint.struck_many', count=len(gone))}"
    listed = ", ".join(
        t.plain("sudoku.hint.candidate", cell=cell_name(at), digit=digit) for at, digit in gone
    )
    return f"💡 {placed} {t('sudoku.hint.struck', candidates=listed)}" if gone else f"💡 {placed}"
