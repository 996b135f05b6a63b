"""Playing a board of regions. Moves are `place` with a square, and `cross` and `remove` with any number."""

import re
from dataclasses import dataclass, replace
from random import Random

from games.bitsets import members
from games.game import Data, Entry, Hint, Move, Options, Outcome, Refusal, Turn
from games.puzzle import Puzzle, could_not_tell
from games.queens.regions.generator import SIZES, generate
from games.queens.regions.layout import Layout, Unit
from games.queens.regions.reasoning import next_step
from games.squares import SQUARE_PATTERN, square_name
from games.words.lexicon import Lexicon

LEVEL = "regions"
CROSSING = "x"  # the cursor while a tap crosses a square out
TAP_QUEENS, TAP_CROSSES, CLEAR = "tap queens", "tap crosses", "clear"  # what the keys under the board send


@dataclass(frozen=True, slots=True)
class RegionsSetup:
    regions: tuple[int, ...]
    solution: tuple[int, ...]
    grade: str


@dataclass(frozen=True, slots=True)
class RegionBoard:
    setup: RegionsSetup
    queens: tuple[int, ...] = ()  # in the order placed
    crosses: frozenset[int] = frozenset()

    @property
    def size(self) -> int:
        return len(self.setup.solution)


class RegionsGame(Puzzle[RegionsSetup, RegionBoard]):
    kind = "queens"
    setup_type = RegionsSetup
    sizes = SIZES
    default_size = 7
    prizes = {6: 6, 7: 15, 8: 27}  # noqa: RUF012
    # A Cyrillic х, typed for a cross, arrives as h.
    move_pattern = rf"(?:(?P<off>-)|(?P<cross>[x×h])|\+)? ?[qf]?(?P<square>{SQUARE_PATTERN})"

    def size(self, state: RegionBoard) -> int:
        return state.size

    def deal(self, options: Options, rng: Random, words: Lexicon) -> RegionsSetup | Refusal:
        size = self.chosen_size(options)
        if size not in SIZES:
            return Refusal("region_sizes", {"least": SIZES[0], "most": SIZES[-1]})
        puzzle = generate(size, rng)
        return RegionsSetup(*puzzle) if puzzle else Refusal("no_puzzle")

    def start(self, setup: RegionsSetup) -> RegionBoard:
        return RegionBoard(setup)

    def interpret(self, state: RegionBoard, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        """The cursor says what a tap does, so one that follows a switch at once is not misread."""
        if entry.pressed and entry.text in (TAP_QUEENS, TAP_CROSSES):
            return Turn(cursor=CROSSING if entry.text == TAP_CROSSES else "")
        if entry.pressed and entry.text == CLEAR:
            marked = (*state.queens, *sorted(state.crosses))
            return Turn((Move("remove", numbers=marked, by=entry.by),) if marked else ())
        if entry.pressed and re.fullmatch(SQUARE_PATTERN, entry.text):
            entry = replace(entry, text=entry.cursor + entry.text)
        turn = super().interpret(state, entry, words)
        return replace(turn, cursor=entry.cursor) if isinstance(turn, Turn) else turn

    def cursor_after_undo(self, cursor: str) -> str:
        return cursor

    def move(self, state: RegionBoard, square: int, typed: re.Match[str]) -> Move | Refusal | None:
        if typed["off"]:
            marked = square in state.queens or square in state.crosses
            return Move("remove", numbers=(square,)) if marked else None
        if typed["cross"]:
            return None if square in state.crosses else Move("cross", numbers=(square,))
        if square in state.queens:
            return None
        for queen in state.queens:
            if reason := _clash(state, square, queen):
                names = {"square": square_name(square, state.size), "queen": square_name(queen, state.size)}
                return Refusal(reason, names)
        return Move("place", numbers=(square,))

    def apply(self, state: RegionBoard, move: Move) -> RegionBoard:
        queens = tuple(queen for queen in state.queens if queen not in move.numbers)
        crosses = state.crosses.difference(move.numbers)
        if move.action == "place":
            queens += move.numbers
        elif move.action == "cross":
            crosses = crosses.union(move.numbers)
        return RegionBoard(state.setup, queens, crosses)

    def outcome(self, state: RegionBoard) -> Outcome | None:
        return Outcome(won=True) if len(state.queens) == state.size else None

    def hint(self, state: RegionBoard, words: Lexicon) -> Hint | Refusal:
        """A mistake first. Otherwise the next step from the player's own queens and crosses."""
        layout, solution = Layout(state.setup.regions), state.setup.solution
        if wrong := [queen for queen in state.queens if queen not in solution]:
            starved = layout.starved([wrong[0], *(queen for queen in state.queens if queen in solution)])
            reason, units = ("starves", (starved,)) if starved else ("wrong", ())
            return _hint(state, reason, Move("remove", numbers=(wrong[0],)), units)
        if hidden := sorted(state.crosses.intersection(solution)):
            return _hint(state, "wrong_cross", Move("remove", numbers=(hidden[0],)))
        step = next_step(layout, state.queens, state.crosses)
        if step is None:
            return could_not_tell()
        move = (
            Move("cross", numbers=step.cross) if step.place is None else Move("place", numbers=(step.place,))
        )
        return _hint(state, step.technique, move, step.units, step.covers)


def _clash(state: RegionBoard, square: int, queen: int) -> str | None:
    (row, file), (queens_row, queens_file) = divmod(square, state.size), divmod(queen, state.size)
    clashes = {
        "same_row": row == queens_row,
        "same_column": file == queens_file,
        "same_region": state.setup.regions[square] == state.setup.regions[queen],
        "touching": abs(row - queens_row) == abs(file - queens_file) == 1,
    }
    return next((reason for reason, holds in clashes.items() if holds), None)


def _hint(
    state: RegionBoard, reason: str, move: Move, units: tuple[Unit, ...] = (), covers: tuple[Unit, ...] = ()
) -> Hint:
    """The first press explains the step, and a second, free one makes it."""
    data: Data = {
        "reason": reason,
        "units": [[unit.kind, unit.number] for unit in units],
        "covers": [[unit.kind, unit.number] for unit in covers],
        "focus": [square for unit in units for square in members(unit.squares)],
        # With the queens, since a hint also tells whether they are right.
        "tells": [f"{sorted(state.queens)} {move.action} {square}" for square in move.numbers],
    }
    return Hint(data, stages=2, moves=(move,), charged=1)
