"""Queens: the board with its attacked squares, and the same board as keys."""

from collections.abc import Collection, Sequence

from bot.locales import Translator
from bot.views.chessboard import PuzzleView, grid_lines, key_grid, line_words, prompt
from bot.views.parts import FILLER, listed, monospace, sentence
from bot.views.view import Key, Scene
from games.game import Data
from games.queens.game import Queens, QueensGame, dead_end
from games.queens.reasoning import attacked
from games.squares import square_name


class QueensView(PuzzleView[Queens]):
    game = QueensGame()

    def position(self, scene: Scene[Queens]) -> str:
        picture = _picture(scene, scene.state.queens)
        return picture if scene.over else f"{picture}\n{scene.t('queens.legend')}"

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
        return sentence(t(key, line=line, square=hint["square"], choices=choices, rivals=rivals))


def _trial(rival: Data, t: Translator) -> str:
    return t.plain(
        "queens.hint.forces" if rival["forced"] else "queens.hint.starves",
        square=rival["square"],
        forced=listed(rival["forced"], t, "then"),
        line=line_words(rival["line"], t),
    )


def _picture(scene: Scene[Queens], queens: Collection[int]) -> str:
    state, piece = scene.state, scene.t.plain("queens.piece")
    unsafe = attacked(queens, state.size)

    def cell(square: int) -> str:
        if square in queens:
            return f"[{piece}]" if square in state.setup.givens else f" {piece} "
        return " · " if square in unsafe else " o "

    return monospace(grid_lines(state.size, cell))
