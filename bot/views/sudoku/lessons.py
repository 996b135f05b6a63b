"""The sudoku lessons: the list of techniques, and an exercise for each."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from bot.locales import Translator, translator
from bot.locales.vocabulary import Vocabulary
from bot.views.parts import sentence
from bot.views.sudoku.board import PATTERN, draw_candidates, draw_grid
from bot.views.sudoku.keys import Keys, cell_pad
from bot.views.sudoku.pages import pages_of
from bot.views.sudoku.steps import lesson, where
from bot.views.view import COMMAND, Board, Key, Lesson, rows
from games.sudoku.grid import UNITS, UNITS_OF, cell_at, cell_name, digits
from games.sudoku.logic import LEVELS, Step, cited
from games.sudoku.logic.lessons import LESSONS, Exercise, exercise, instances, level_of
from games.sudoku.position import UNIT_KINDS
from games.sudoku.state import bit

_ALL, _NUDGE, _SHOW = "all", "nudge", "show"
_TAPPED = re.compile(
    r"(?:d(?P<digit>[1-9])(?: r(?P<row>[1-9])c(?P<column>[1-9]))?|[a-z]+)(?: p(?P<page>[0-9]{1,3}))?"
)

# A technique's name; then, from an exercise's keys, its seed and what was tapped.
_REQUEST = re.compile(r"(?P<name>.*?)(?: #(?P<seed>[0-9]{1,9})(?: (?P<tapped>.*))?)?", re.DOTALL)
_TOPICS = Vocabulary(
    {level: [f"sudoku.level.{level}"] for level in LEVELS}
    | {technique: [f"technique.name.{technique}"] for technique in LESSONS}
)
_LONG_NAME = 22  # characters that fit a key half a phone wide


@lru_cache(maxsize=256)  # each tap names the exercise by its seed
def _dealt(technique: str, seed: int) -> tuple[Exercise, list[Step]]:
    position = exercise(technique, Random(seed))
    return position, instances(technique, position.grid, position.candidates)


class ExerciseScreen:
    """An answer is a digit and then a cell: one that gets it, for a single, or else one that loses it."""

    def __init__(self, technique: str, seed: int, t: Translator) -> None:
        self.technique, self.t = technique, t
        self.stem = f"{COMMAND} {technique} #{seed}"
        (self.grid, self.masks, self.solution), self.steps = _dealt(technique, seed)
        self.task = "place" if self.steps[0].place else "strike"

    def after(self, tapped: str) -> Lesson:
        match = _TAPPED.fullmatch(tapped)
        page = int(match["page"] or 1) if match else 1
        if match and match["row"]:
            return self._judged(cell_at(match["row"], match["column"]), int(match["digit"]), page)
        if match and match["digit"]:
            return Lesson(self._places(int(match["digit"])))
        if tapped.startswith(_SHOW):
            return Lesson(self._explained(self.steps[0], self.t("learn.shown"), _SHOW, page))
        return Lesson(self._overview(tapped))

    def _overview(self, tapped: str) -> Board:
        # The places of one digit read best on the plain grid.
        several = len({digit for _, digit in cited(self.steps[0], self.masks)}) > 1
        grid = draw_grid(self.grid, self.grid, {})
        if several or tapped == _ALL:
            grid = f"{draw_candidates(self.grid, self.masks)}\n<i>{self.t('sudoku.all_candidates')}</i>"
        teaching = "" if tapped in (_ALL, _NUDGE) else lesson(self.technique, self.t)
        nudge = f"💡 {where(self.steps[:1], self.t)}" if tapped == _NUDGE else ""
        return self._board([teaching, grid, nudge, self.t(f"learn.task.{self.task}")], self._foot(0))

    def _places(self, digit: int, fault: str = "") -> Board:
        cells = [cell for cell, mask in enumerate(self.masks) if mask & bit(digit)]
        pad = cell_pad({cell: self._key(cell_name(cell), f"d{digit} {cell_name(cell)}") for cell in cells})
        keys: Keys = [
            [key if key.command else self._key(key.label, f"d{digit}") for key in row] for row in pad
        ]
        words = self.t(f"learn.digit.{self.task}" if cells else "sudoku.digit.done", digit=digit)
        grid = draw_grid(self.grid, self.grid, dict.fromkeys(cells, PATTERN))
        return self._board([grid, fault or words], keys + self._foot(digit))

    def _judged(self, cell: int, digit: int, page: int) -> Lesson:
        for step in self.steps:
            if (cell, digit) in step.place + step.remove:
                board = self._explained(step, self.t("learn.right"), f"d{digit} {cell_name(cell)}", page)
                return Lesson(board, passed=self.technique)
        return Lesson(self._places(digit, f"❌ {self._fault(cell, digit)}"))

    def _fault(self, cell: int, digit: int) -> str:
        fields: dict[str, object] = {"cell": cell_name(cell), "digit": digit}
        using = [step for step in self.steps if any(gone == digit for _, gone in step.remove)]
        if not self.masks[cell] & bit(digit):
            reason = "no_candidate"
        elif self.technique == "naked_single":
            reason = "other_digits"
            fields["others"] = ", ".join(map(str, digits(self.masks[cell] ^ bit(digit))))
        elif self.technique == "hidden_single":
            reason = "other_places"
            for kind, unit in zip(UNIT_KINDS, UNITS_OF[cell], strict=True):
                fields[kind] = next(
                    cell_name(at) for at in UNITS[unit] if at != cell and self.masks[at] & bit(digit)
                )
        elif any(cell in step.cells for step in using):
            reason = "in_pattern"
        elif self.solution[cell] == digit:
            reason = "belongs"
        else:
            reason = "out_of_reach" if using else "other_digit"
        return self.t(f"learn.wrong.{reason}", **fields)

    def _explained(self, step: Step, verdict: str, tapped: str, number: int) -> Board:
        t, pages = self.t, list(pages_of([step], self.grid, self.masks, self.t))
        number = min(max(number, 1), len(pages))
        page, onward = pages[number - 1], f"{tapped} p{number % len(pages) + 1}"
        keys: Keys = [[self._key(f"{number}/{len(pages)} ›", onward)]] if len(pages) > 1 else []
        row = [Key(t.plain("learn.key.again"), command=f"{COMMAND} {self.technique}"), self._to_list()]
        for following in LESSONS[LESSONS.index(self.technique) + 1 :][:1]:
            row.append(Key(t.plain("learn.key.next"), command=f"{COMMAND} {following}"))
        return self._board([draw_grid(self.grid, self.grid, page.marks), verdict, page.text], [*keys, row])

    def _foot(self, chosen: int) -> Keys:
        """The digits are where a game has them."""
        t, keys = self.t, [self._key(str(digit), f"d{digit}") for digit in range(1, 10)]
        if chosen:
            keys[chosen - 1] = replace(keys[chosen - 1], label=f"[{chosen}]", style="primary")
        spare = [self._key("🎓", ""), self._key("🔎", _ALL), self._key("💡", _NUDGE)]
        return [
            [*keys[:5], spare[0]],
            [*keys[5:], *spare[1:]],
            [self._to_list(), self._key(t.plain("learn.key.show"), _SHOW)],
        ]

    def _to_list(self) -> Key:
        return Key(self.t.plain("learn.key.all"), command=COMMAND)

    def _key(self, label: str, tapped: str) -> Key:
        return Key(label, command=f"{self.stem} {tapped}".strip())

    def _board(self, parts: Sequence[str], keys: Keys) -> Board:
        title = f"🎓 <b>{self.t(f'technique.name.{self.technique}')}</b>"
        return Board("\n".join(filter(None, [title, *parts])), keys)


class SudokuCourse:
    def lesson(self, request: str, passed: Collection[str], seed: int, language: str) -> Lesson | None:
        t, asked = translator(language), _REQUEST.fullmatch(request)
        if not asked or not request:
            return Lesson(_contents(passed, t))
        topic = _TOPICS.meaning(asked["name"], [t.language])
        if topic in LEVELS:
            return Lesson(_chapter(topic, passed, t))
        if topic in LESSONS:
            return ExerciseScreen(topic, int(asked["seed"] or seed), t).after(asked["tapped"] or "")
        return None


def _name(technique: str, t: Translator) -> str:
    return t.plain(f"technique.name.{technique}")


def _ticked(technique: str, passed: Collection[str], t: Translator) -> str:
    return f"✅ {_name(technique, t)}" if technique in passed else _name(technique, t)


def _techniques(level: str) -> list[str]:
    return [technique for technique in LESSONS if level_of(technique) == level]


def _heading(level: str, passed: Collection[str], t: Translator) -> str:
    done = [technique in passed for technique in _techniques(level)]
    return f"{sentence(t.plain(f'sudoku.level.{level}'), t)} {sum(done)}/{len(done)}"


def _contents(passed: Collection[str], t: Translator) -> Board:
    ahead = [technique for technique in LESSONS if technique not in passed]
    lines = [t("learn.title", done=len(LESSONS) - len(ahead), count=len(LESSONS))]
    lines.append(t("learn.intro"))
    start = [
        [Key(f"▶️ {_name(first, t)}", command=f"{COMMAND} {first}", style="primary")] for first in ahead[:1]
    ]
    levels = [Key(_heading(level, passed, t), command=f"{COMMAND} {level}") for level in LEVELS]
    return Board("\n".join(lines), [*start, *rows([*levels, Key(t.plain("menu.menu"), command="/start")], 2)])


def _chapter(level: str, passed: Collection[str], t: Translator) -> Board:
    keys = [Key(_ticked(each, passed, t), command=f"{COMMAND} {each}") for each in _techniques(level)]
    width = 1 if any(len(_name(each, t)) > _LONG_NAME for each in _techniques(level)) else 2
    back = Key(t.plain("learn.key.all"), command=COMMAND)
    return Board(t("learn.choose", heading=_heading(level, passed, t)), [*rows(keys, width), [back]])
