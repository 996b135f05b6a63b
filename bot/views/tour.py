"""The knight's tour: squares numbered in the order visited."""

from collections.abc import Sequence

from bot.locales import Html
from bot.views.knight_board import WalkView, picture
from bot.views.view import Key, Scene
from games.knights.game import TourGame
from games.knights.walk import Walk
from games.squares import square_name


class TourView(WalkView):
    game = TourGame()

    def position(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return picture(walk, walk.path, {}, first=1)
        progress = t("tour.progress", count=len(walk.path), total=walk.size**2)
        if walk.setup.given and walk.path == walk.setup.opening:
            progress = Html(f"{progress} {t('tour.given', count=walk.setup.given)}")
        return f"{picture(walk, walk.path, self.marks(scene), first=1)}\n{progress}"

    def solution(self, scene: Scene[Walk]) -> str:
        walk = scene.state
        return f"{picture(walk, walk.setup.solution, {}, first=1)}\n{scene.t('tour.solution')}"

    def status(self, scene: Scene[Walk]) -> str:
        walk, t = scene.state, scene.t
        if scene.over:
            return t("tour.solved", total=walk.size**2)
        return self.jump_prompt(scene) or t("tour.dead_end", knight=square_name(walk.knight, walk.size))

    def keys(self, scene: Scene[Walk]) -> Sequence[Sequence[Key]]:
        return self.jump_keys(scene.state, dict.fromkeys(scene.state.path, "✖️"))
