"""The knight's path: blocked squares, the target, the jumps so far, and keys for the legal jumps alone."""

from collections.abc import Sequence

from bot.views.chessboard import FILLER, PuzzleView, grid_lines, key_grid, listed, monospace, prompt
from bot.views.view import Key, Scene
from games.knights.game import MAX_JUMPS, KnightGame
from games.knights.walk import Walk
from games.squares import square_name, square_names


class KnightView(PuzzleView[Walk]):
    game: KnightGame = KnightGame()

    def position(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return _picture(walk, walk.path, {})
        target = walk.setup.solution[-1]
        marks = dict.fromkeys(self.game.legal_jumps(walk), "*")
        marks |= {target: "@", walk.knight: t.plain("board.knight")}
        progress = t(
            "knight.progress",
            target=square_name(target, walk.size),
            count=len(walk.path) - 1,
            shortest=len(walk.setup.solution) - 1,
        )
        return f"{_picture(walk, walk.path, marks)}\n{progress}"

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{_picture(walk, walk.setup.solution, {})}\n{_shortest(scene)}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        count, wasted = len(walk.path) - 1, len(walk.path) - len(walk.setup.solution)
        if scene.over and wasted:
            return f"{t('knight.arrived', count=count, wasted=wasted)}\n{_shortest(scene)}"
        if scene.over:
            return t("knight.perfect", count=count)
        if choices := sorted(square_names(self.game.legal_jumps(walk), walk.size)):
            knight = square_name(walk.knight, walk.size)
            return prompt(scene, "board.jump", knight=knight, choices=listed(choices, t, "or"))
        return t("knight.dead_end", limit=MAX_JUMPS)

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        walk = scene.state
        legal = self.game.legal_jumps(walk)
        icons = dict.fromkeys(walk.setup.blocked, "🧱") | {walk.setup.solution[-1]: "🎯", walk.knight: "🐴"}

        def key(square: int) -> Key:
            name = square_name(square, walk.size) if square in legal else ""
            return Key(icons.get(square) or name or FILLER, name)

        return key_grid(walk.size, key)


def _shortest(scene: Scene[Walk]) -> str:
    setup = scene.state.setup
    return scene.t("knight.solution", route=" → ".join(square_names(setup.solution, setup.size)))


def _picture(walk: Walk, path: Sequence[int], marks: dict[int, str]) -> str:
    cells = dict.fromkeys(walk.setup.blocked, "#") | {s: str(number) for number, s in enumerate(path)} | marks
    return monospace(grid_lines(walk.size, lambda square: f"{cells.get(square, '·'):>2} "))
