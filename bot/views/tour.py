"""The knight's tour: squares numbered in the order visited, and keys for the legal jumps alone."""

from collections.abc import Sequence

from bot.locales import Html
from bot.views.chessboard import FILLER, PuzzleView, grid_lines, key_grid, listed, monospace, prompt
from bot.views.view import Key, Scene
from games.knights.game import TourGame
from games.knights.walk import Walk
from games.squares import square_name, square_names


class TourView(PuzzleView[Walk]):
    game: TourGame = TourGame()

    def position(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return _picture(walk.size, walk.path, {})
        marks = dict.fromkeys(self.game.legal_jumps(walk), "*") | {walk.knight: t.plain("board.knight")}
        progress = t("tour.progress", count=len(walk.path), total=walk.size**2)
        if walk.setup.given and walk.path == walk.setup.opening:
            progress = Html(f"{progress} {t('tour.given', count=walk.setup.given)}")
        return f"{_picture(walk.size, walk.path, marks)}\n{progress}"

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{_picture(walk.size, walk.setup.solution, {})}\n{scene.t('tour.solution')}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return t("tour.solved", total=walk.size**2)
        knight = square_name(walk.knight, walk.size)
        if choices := sorted(square_names(self.game.legal_jumps(walk), walk.size)):
            return prompt(scene, "board.jump", knight=knight, choices=listed(choices, t, "or"))
        return t("tour.dead_end", knight=knight)

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        walk = scene.state
        legal = self.game.legal_jumps(walk)

        def key(square: int) -> Key:
            if square in legal:
                return Key(name := square_name(square, walk.size), name)
            return Key("🐴" if square == walk.knight else "✖️" if square in walk.path else FILLER)

        return key_grid(walk.size, key)


def _picture(size: int, path: Sequence[int], marks: dict[int, str]) -> str:
    cells = {square: str(number) for number, square in enumerate(path, 1)} | marks
    return monospace(grid_lines(size, lambda square: f"{cells.get(square, '·'):>2} "))
