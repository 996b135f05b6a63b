"""The two puzzles that go by the name of queens, as one game. A setup or a state shows whose it is."""

from collections.abc import Mapping
from datetime import date
from random import Random
from typing import Any

from games.game import Entry, Hint, Move, Options, Outcome, Player, Refusal, Turn
from games.puzzle import Puzzle
from games.queens.game import QueensGame, QueensSetup
from games.queens.regions.game import LEVEL, RegionBoard, RegionsGame, RegionsSetup
from games.words.lexicon import Lexicon

_CLASSIC, _REGIONS = QueensGame(), RegionsGame()

CLASSIC = "classic"  # the level that is dealt when none is named
DAILY_SIZES = (6, 6, 7, 7, 7, 8, 8)  # from Monday; a larger board is harder
RISING_FROM = date(2026, 12, 30)  # earlier dailies are all of the largest size


class EitherQueens(QueensGame):
    setup_type: Any = QueensSetup | RegionsSetup  # each has a field that the other lacks
    levels = (LEVEL, CLASSIC)
    daily = Options(max(DAILY_SIZES), LEVEL)

    def daily_on(self, day: date) -> Options:
        return Options(DAILY_SIZES[day.weekday()], LEVEL) if day >= RISING_FROM else self.daily

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Any:
        return (_REGIONS if options.level == LEVEL else _CLASSIC).deal(options, rng, words)

    def start(self, setup: Any) -> Any:
        return _rules(setup).start(setup)

    def interpret(self, state: Any, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        return _rules(state).interpret(state, entry, words)

    def cursor_after_undo(self, cursor: str) -> str:
        return _REGIONS.cursor_after_undo(cursor)  # the classic game has none

    def apply(self, state: Any, move: Move) -> Any:
        return _rules(state).apply(state, move)

    def outcome(self, state: Any) -> Outcome | None:
        return _rules(state).outcome(state)

    def hint(self, state: Any, words: Lexicon) -> Hint | Refusal:
        return _rules(state).hint(state, words)

    def points(self, state: Any, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        return _rules(state).points(state, hints, owner)

    def practice(self, state: Any) -> bool:
        return _rules(state).practice(state)


def _rules(setup_or_state: object) -> Puzzle[Any, Any]:
    return _REGIONS if isinstance(setup_or_state, RegionsSetup | RegionBoard) else _CLASSIC
