"""Classic queens, whose keys name the safe squares. A board with regions is handed to its own view."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.locales import Translator
from bot.views.chessboard import PuzzleView, grid_lines, key_grid, line_words, prompt
from bot.views.parts import FILLER, listed, monospace, sentence, step_list
from bot.views.regions import RegionsView
from bot.views.view import Board, Key, Scene
from games.game import Data, Move
from games.queens.either import EitherQueens
from games.queens.game import Queens, dead_end
from games.queens.reasoning import attacked
from games.queens.regions.game import LEVEL, RegionBoard
from games.squares import square_name

_REGIONS = RegionsView()


class QueensView(PuzzleView[Queens]):
    game = EitherQueens()
    menu_level = LEVEL
    tall = True
    fastest_daily = 6  # a second for each queen of the smallest board

    def details(self, state: Any, t: Translator) -> Sequence[str]:
        if isinstance(state, RegionBoard):
            return _REGIONS.details(state, t)
        return t("queens.level.classic"), *super().details(state, t)

    def board(self, scene: Scene[Any]) -> Board:
        return _REGIONS.board(scene) if isinstance(scene.state, RegionBoard) else super().board(scene)

    def share(self, scene: Scene[Any]) -> str:
        return _REGIONS.share(scene) if isinstance(scene.state, RegionBoard) else ""

    def steps(self, scene: Scene[Any], moves: Sequence[Move]) -> str:
        """The queens as they were placed and taken back. Crosses are only notes."""
        standing, steps = set[int](), []
        for move in moves:
            for square in move.numbers:
                if move.action == "place" or (move.action == "remove" and square in standing):
                    standing ^= {square}
                    steps.append("−" * (square not in standing) + square_name(square, scene.state.size))
        return step_list(steps)

    def position(self, scene: Scene[Queens]) -> str:
        return _picture(scene, scene.state.queens)

    def progress(self, scene: Scene[Queens]) -> str:
        return scene.t("queens.legend")

    def solution(self, scene: Scene[Queens]) -> str:
        return f"{_picture(scene, scene.state.setup.solution)}\n{scene.t('board.solution')}"

    def status(self, scene: Scene[Queens]) -> str:
        state, t = scene.state, scene.t
        if scene.over:
            return t("queens.solved", count=state.size)
        if line := dead_end(state):
            return t("queens.dead_end", line=line_words(line, t))
        unsafe = attacked(state.queens, state.size)
        example = square_name(min(set(range(state.size**2)) - unsafe), state.size)
        return prompt(scene, "queens.prompt", count=state.size - len(state.queens), example=example)

    def keys(self, scene: Scene[Queens]) -> Sequence[Sequence[Key]]:
        state = scene.state
        unsafe = attacked(state.queens, state.size)

        def key(square: int) -> Key:
            name = square_name(square, state.size)
            if square in state.setup.givens:
                return Key("♛", name)
            if square in state.queens:
                return Key("👑", f"-{name}")
            return Key(FILLER.label if square in unsafe else name, name)  # a tap there names the attacker

        return key_grid(state.size, key)

    def explain(self, hint: Data, t: Translator) -> str:
        if "line" not in hint:
            return super().explain(hint, t)
        rivals = " ".join(_trial(rival, t) for rival in hint["rivals"])
        line = line_words(hint["line"], t)
        choices = listed(sorted([hint["square"], *(rival["square"] for rival in hint["rivals"])]), t, "or")
        key = f"queens.hint.{hint['reason']}"
        return sentence(t(key, line=line, square=hint["square"], choices=choices, rivals=rivals), t)


def _trial(rival: Data, t: Translator) -> str:
    return t.plain(
        "queens.hint.forces" if rival["forced"] else "queens.hint.starves",
        square=rival["square"],
        forced=listed(rival["forced"], t, "then"),
        line=line_words(rival["line"], t),
    )


def _picture(scene: Scene[Queens], queens: Collection[int]) -> str:
    state, piece = scene.state, scene.t.plain("queens.piece")

    def cell(square: int) -> str:
        if square in queens:
            return f"[{piece}]" if square in state.setup.givens else f" {piece} "
        return " · "

    return monospace(grid_lines(state.size, cell))
