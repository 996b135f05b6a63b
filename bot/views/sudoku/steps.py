"""Steps of sudoku reasoning in words. Everything returned is Telegram HTML."""

from collections.abc import Mapping, Sequence

from bot.locales import Html, Translator
from bot.views.parts import sentence
from bot.views.sudoku.patterns import FAMILIES, StepWords
from bot.views.sudoku.phrases import Phrases
from games.sudoku.logic import Step

_SIZES = {2: ("pair", "x_wing"), 3: ("triple", "swordfish"), 4: ("quad", "jellyfish")}


def technique_name(step: Step, t: Translator) -> str:
    return t(f"technique.name.{step.technique}")


def lesson(technique: str, t: Translator) -> Html:
    """What a technique is, in a few lines."""
    for size, endings in _SIZES.items():
        if technique.endswith(endings):
            family = "sashimi" if technique.startswith("sashimi") else FAMILIES[technique]
            return t(f"technique.lesson.{family}", **Phrases(t).counted(size))
    return t(f"technique.lesson.{technique}")


def where(steps: Sequence[Step], t: Translator) -> str:
    """Where to look for the first of the steps, without giving its result away."""
    nudge = StepWords(steps[0], t).nudge()
    return nudge if len(steps) == 1 else Html(f"{t('technique.where.first', count=len(steps))} {nudge}")


def why(step: Step, t: Translator, letters: Mapping[int, str] | None = None) -> list[str]:
    """The reasoning and then its result, in lines of under 600 characters.

    The reasoning calls cells by their `letters`, for a board that shows them. The result adds their names.
    """
    words = StepWords(step, t, letters)
    lines = [*words.reasons(), words.result()]
    return [Html(sentence(line, t)) for line in lines]
