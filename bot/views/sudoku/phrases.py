"""The phrases that sudoku explanations are made of: lists, units and counts."""

from collections.abc import Iterable, Mapping

from bot.locales import Translator
from bot.views.parts import listed
from games.sudoku.grid import cell_name
from games.sudoku.position import UNIT_KINDS

_COUNTED = ("cells", "candidates", "digits", "all", "lines")


class Phrases:
    def __init__(self, t: Translator, letters: Mapping[int, str] | None = None) -> None:
        self.t = t
        self.letters = letters or {}

    def name(self, cell: int) -> str:
        return self.letters.get(cell) or cell_name(cell)

    def full_name(self, cell: int) -> str:
        """Such as "D (r1c2)": the letter that the reasoning used, and the name on the cell's key."""
        return f"{self.letters[cell]}\xa0({cell_name(cell)})" if cell in self.letters else cell_name(cell)

    def say(self, key: str, **fields: object) -> str:
        return self.t(f"technique.{key}", **fields)

    def all_of(self, items: Iterable[object]) -> str:
        return listed(items, self.t)

    def any_of(self, items: Iterable[object]) -> str:
        return listed(items, self.t, "or")

    def inside(self, *units: int) -> str:
        form = "in" if len(units) == 1 else "in_several"
        numbers = self.all_of(unit % 9 + 1 for unit in units)
        return self.say(f"unit.{UNIT_KINDS[units[0] // 9]}.{form}", numbers=numbers)

    def rest_of(self, unit: int) -> str:
        return self.say(f"unit.{UNIT_KINDS[unit // 9]}.of", numbers=unit % 9 + 1)

    def counted(self, count: int) -> dict[str, str]:
        return {f"n_{noun}": self.say(f"number.{count}.{noun}") for noun in _COUNTED}

    def one_of(self, digit: int, cells: Iterable[str]) -> str:
        return self.say("why.one_of", digit=digit, cells=self.any_of(cells))
