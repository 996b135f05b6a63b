"""Steps of reasoning as pages, each of which can be checked with nothing but the grid above it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from bot.locales import Html, Translator, without_markup
from bot.views.sudoku.board import PATTERN, REMOVAL, TARGET
from bot.views.sudoku.phrases import Phrases
from bot.views.sudoku.steps import technique_name, why
from games.sudoku.grid import Grid, candidates, cell_name
from games.sudoku.logic import Step, cited, letters, relied_on
from games.sudoku.position import written
from games.sudoku.state import Candidate, bit

# Lines of text that are in view together with the grid, on a screen of 600 px.
PAGE_LINES = 15
_LINE_LENGTH = 37
_FEWEST_LINES = 5  # of reasoning, however many candidates it cites
_CONCLUSION = 3  # a proof's last lines, which stay together: its last inference, the clash and the result
_SIGNS = {"pattern": PATTERN, "removal": REMOVAL, "target": TARGET}


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    marks: Mapping[int, str]
    technique: str


def pages_of(steps: Sequence[Step], grid: Grid, masks: Sequence[int], t: Translator) -> Iterator[Page]:
    """A step to a page, so that the marks are of one pattern. A closing single joins the step before it.

    Only a proof by contradiction runs over several pages. A chain is read whole, however long.
    """
    for group in [[step] for step in steps[:-2]] + [list(steps[-2:])]:
        yield from _pages(group, grid, masks, t)
        masks = _without(masks, group[0].remove)


def _pages(group: Sequence[Step], grid: Grid, masks: Sequence[int], t: Translator) -> Iterator[Page]:
    step, names = group[0], letters(group[0])
    marks, earlier = _marks(group, names), _earlier(group, grid, masks, Phrases(t, names))
    cells = [*names, *sorted({cell for each in group for cell, _ in cited(each, masks)} - set(names))]
    # A nested proof goes all over the grid, so each of its pages lists only the cells that it names.
    nested = step.proof and step.proof.depth > 1

    def paged(lines: Sequence[str]) -> list[str]:
        text = "\n".join(lines)
        listed = [cell for cell in cells if not nested or cell_name(cell) in text]
        return [
            *_legend(marks, t),
            *_candidates(listed, masks, names, t),
            *earlier,
            *f"💡 {text}".split("\n"),
        ]

    lines = _titled(step, names, t)
    loose = lines[:-_CONCLUSION] if step.proof else []
    ending = [*lines[len(loose) :], *(" ".join(_titled(single, names, t)) for single in group[1:])]
    page: list[str] = []
    for part in [*([line] for line in loose), ending]:
        longer = [*page, *part]
        if page and height(longer) > _FEWEST_LINES and height(paged(longer)) > PAGE_LINES:
            yield Page("\n".join(paged(page)), marks, step.technique)
            longer = part
        page = longer
    yield Page("\n".join(paged(page)), marks, step.technique)


def height(lines: Iterable[str]) -> int:
    """About how many lines they take on a phone."""
    return sum(ceil(len(without_markup(line)) / _LINE_LENGTH) or 1 for line in lines)


def _without(masks: Sequence[int], removed: Iterable[Candidate]) -> list[int]:
    left = list(masks)
    for cell, digit in removed:
        left[cell] &= ~bit(digit)
    return left


def _marks(group: Sequence[Step], names: Mapping[int, str]) -> dict[int, str]:
    marks = dict.fromkeys(group[0].cells, PATTERN) | {cell: REMOVAL for cell, _ in group[0].remove}
    return marks | {cell: TARGET for cell, _ in group[-1].place} | dict(names)


def _legend(marks: Mapping[int, str], t: Translator) -> list[str]:
    used = [t(f"sudoku.legend.{name}") for name, sign in _SIGNS.items() if sign in marks.values()]
    return [f"<i>{', '.join(used)}</i>"] if used else []


def _candidates(
    cells: Iterable[int], masks: Sequence[int], names: Mapping[int, str], t: Translator
) -> list[str]:
    # No-break spaces keep an entry on one line.
    entries = [
        f"{names.get(cell, '')} {cell_name(cell)} <b>{written(masks[cell])}</b>".strip().replace(" ", "\xa0")
        for cell in cells
    ]
    return [t("sudoku.hint.candidates", cells=Html(", ".join(entries)))] if entries else []


def _earlier(group: Sequence[Step], grid: Grid, masks: Sequence[int], words: Phrases) -> list[str]:
    """The candidates that these steps treat as removed already, though the grid's digits alone do not rule
    them out.
    """
    legal, t = candidates(grid), words.t
    gone = {
        (digit, cell) for step in group for cell, digit in relied_on(step, masks) if legal[cell] & bit(digit)
    }
    cells_of: dict[int, list[str]] = {}
    for digit, cell in sorted(gone):
        cells_of.setdefault(digit, []).append(words.full_name(cell))
    parts = [t("technique.removal", digits=digit, cells=", ".join(at)) for digit, at in cells_of.items()]
    return [t("sudoku.hint.earlier", removals=Html("; ".join(parts)))] if parts else []


def _titled(step: Step, names: Mapping[int, str], t: Translator) -> list[str]:
    first, *rest = why(step, t, names)
    return [f"<b>{technique_name(step, t)}.</b> {first}", *rest]
