"""The knight's path: blocked squares, the target and the jumps so far."""

from collections.abc import Sequence

from bot.views.knight_board import WalkView, picture
from bot.views.view import Key, Scene
from games.knights.game import MAX_JUMPS, KnightGame
from games.knights.walk import Walk
from games.squares import square_name, square_names


class KnightView(WalkView):
    game = KnightGame()

    def position(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return picture(walk, walk.path, {}, first=0)
        target = walk.setup.solution[-1]
        marks = self.marks(scene) | {target: "@"}
        progress = t(
            "knight.progress",
            target=square_name(target, walk.size),
            count=len(walk.path) - 1,
            shortest=len(walk.setup.solution) - 1,
        )
        return f"{picture(walk, walk.path, marks, first=0)}\n{progress}"

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{picture(walk, walk.setup.solution, {}, first=0)}\n{_shortest(scene)}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        count, wasted = len(walk.path) - 1, len(walk.path) - len(walk.setup.solution)
        if scene.over and wasted:
            return f"{t('knight.arrived', count=count, wasted=wasted)}\n{_shortest(scene)}"
        if scene.over:
            return t("knight.perfect", count=count)
        return self.jump_prompt(scene) or t("knight.dead_end", limit=MAX_JUMPS)

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        setup = scene.state.setup
        return self.jump_keys(scene.state, dict.fromkeys(setup.blocked, "🧱") | {setup.solution[-1]: "🎯"})


def _shortest(scene: Scene[Walk]) -> str:
    setup = scene.state.setup
    return scene.t("knight.solution", route=" → ".join(square_names(setup.solution, setup.size)))
