"""The two knight's puzzles, the shortest path and the tour. Only the legal jumps are keys."""

from collections.abc import Mapping, Sequence

from bot.views.chessboard import PuzzleView, grid_lines, key_grid, prompt
from bot.views.parts import FILLER, listed, monospace
from bot.views.view import Key, Scene
from games.knights.game import MAX_JUMPS, KnightGame, TourGame
from games.knights.walk import KnightPuzzle, Walk
from games.squares import square_name, square_names


class WalkView(PuzzleView[Walk]):
    game: KnightPuzzle

    def jump_prompt(self, scene: Scene[Walk]) -> str:
        """Empty at a dead end."""
        walk = scene.state
        choices = listed(sorted(square_names(self.game.legal_jumps(walk), walk.size)), scene.t, "or")
        return choices and prompt(
            scene, "board.jump", knight=square_name(walk.knight, walk.size), choices=choices
        )

    def jump_keys(self, walk: Walk, icons: Mapping[int, str]) -> Sequence[Sequence[Key]]:
        legal = self.game.legal_jumps(walk)
        labels = {**icons, walk.knight: "🐴"}

        def key(square: int) -> Key:
            name = square_name(square, walk.size) if square in legal else ""
            return Key(labels.get(square) or name or FILLER.label, name, style="primary" if name else "")

        return key_grid(walk.size, key)


def picture(walk: Walk, path: Sequence[int], first: int) -> str:
    """The board, with the squares of a path numbered from `first`."""
    numbers = {square: str(number) for number, square in enumerate(path, first)}
    cells = {**dict.fromkeys(walk.setup.blocked, "#"), **numbers}
    return monospace(grid_lines(walk.size, lambda square: f"{cells.get(square, '·'):>2} "))


class KnightView(WalkView):
    game = KnightGame()

    def position(self, scene: Scene[Walk]) -> str:
        return picture(scene.state, scene.state.path, first=0)

    def progress(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return scene.t(
            "knight.progress",
            target=square_name(walk.setup.solution[-1], walk.size),
            count=len(walk.path) - 1,
            shortest=len(walk.setup.solution) - 1,
        )

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{picture(walk, walk.setup.solution, first=0)}\n{_shortest(scene)}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        count, wasted = len(walk.path) - 1, len(walk.path) - len(walk.setup.solution)
        if scene.over and wasted:
            return f"{t('knight.arrived', count=count, wasted=wasted)}\n{_shortest(scene)}"
        if scene.over:
            return t("knight.perfect", count=count)
        return self.jump_prompt(scene) or t("knight.dead_end", limit=MAX_JUMPS)

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        walk, setup = scene.state, scene.state.setup
        legal = self.game.legal_jumps(walk)
        trail = {square: str(number) for number, square in enumerate(walk.path) if square not in legal}
        return self.jump_keys(walk, trail | dict.fromkeys(setup.blocked, "🧱") | {setup.solution[-1]: "🎯"})


def _shortest(scene: Scene[Walk]) -> str:
    setup = scene.state.setup
    return scene.t("knight.solution", route=" → ".join(square_names(setup.solution, setup.size)))


class TourView(WalkView):
    game = TourGame()

    def position(self, scene: Scene[Walk]) -> str:
        return picture(scene.state, scene.state.path, first=1)

    def progress(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        visited = t("tour.progress", count=len(walk.path), total=walk.size**2)
        if walk.setup.given and walk.path == walk.setup.opening:
            return f"{visited} {t('tour.given', count=walk.setup.given)}"
        return visited

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{picture(walk, walk.setup.solution, first=1)}\n{scene.t('tour.solution')}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return t("tour.solved", total=walk.size**2)
        return self.jump_prompt(scene) or t("tour.dead_end", knight=square_name(walk.knight, walk.size))

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        return self.jump_keys(scene.state, {s: str(number) for number, s in enumerate(scene.state.path, 1)})
