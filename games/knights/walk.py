"""What both knight's puzzles share: a knight that jumps. The one move is `jump`, with a square."""

import re
from abc import abstractmethod
from dataclasses import dataclass

from games.game import Move, Refusal
from games.knights.jumps import Route, jumps
from games.puzzle import Puzzle
from games.squares import SQUARE_PATTERN, square_names


@dataclass(frozen=True, slots=True)
class KnightSetup:
    size: int
    solution: tuple[int, ...]  # from the start: a tour, or a shortest path to the target
    blocked: tuple[int, ...] = ()
    given: int = 0  # jumps of the solution that are made before the player's first

    @property
    def opening(self) -> Route:
        return self.solution[: self.given + 1]


@dataclass(frozen=True, slots=True)
class Walk:
    setup: KnightSetup
    path: Route

    @property
    def size(self) -> int:
        return self.setup.size

    @property
    def knight(self) -> int:
        return self.path[-1]


class KnightPuzzle(Puzzle[KnightSetup, Walk]):
    setup_type = KnightSetup
    sizes = range(5, 9)
    move_pattern = f"[nkк]?(?P<square>{SQUARE_PATTERN})"  # chess players write Nf3 or Кf3
    separators = r"[\s,;>→-]*"

    @abstractmethod
    def obstacle(self, state: Walk, square: int) -> str | None:
        """The reason why the knight may not land here, were it a jump away."""

    def legal_jumps(self, state: Walk) -> list[int]:
        return [square for square in jumps(state.size)[state.knight] if not self.obstacle(state, square)]

    def size(self, state: Walk) -> int:
        return state.size

    def start(self, setup: KnightSetup) -> Walk:
        return Walk(setup, setup.opening)

    def move(self, state: Walk, square: int, typed: re.Match[str]) -> Move | Refusal | None:
        if square == state.knight:  # a second tap, or a route typed from its start
            return None
        reason = self.obstacle(state, square) if square in jumps(state.size)[state.knight] else "no_jump"
        if reason is None:
            return jump(square)
        target, knight = square_names((square, state.knight), state.size)
        return Refusal(reason, {"square": target, "knight": knight})

    def apply(self, state: Walk, move: Move) -> Walk:
        return Walk(state.setup, state.path + move.numbers)


def jump(square: int) -> Move:
    return Move("jump", numbers=(square,))
