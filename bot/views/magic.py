"""Magic squares: the grid with its running sums. A tap selects a square, and a second gives its number."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales import Translator
from bot.views.chessboard import PuzzleView, grid_lines, key_grid, line_words, prompt
from bot.views.parts import even_rows, listed, monospace, sentence
from bot.views.view import Key, Scene
from games.game import Data
from games.magic.game import Magic, MagicGame, dead_end, spoilt
from games.magic.lines import Line, lines, magic_sum, unused
from games.squares import square_name


class MagicView(PuzzleView[Magic]):
    game = MagicGame()

    def position(self, scene: Scene[Magic]) -> str:
        state, t = scene.state, scene.t
        parts = [_picture(state, "" if scene.over else scene.cursor)]
        if not scene.over:
            diagonals = [f"{line.name} <b>{_sum(line, state).strip()}</b>" for line in lines(state.size)[-2:]]
            parts.append(t("magic.target", target=magic_sum(state.size)))
            parts.append(f"{t('magic.diagonals')} {', '.join(diagonals)}")
        if free := unused(state.grid):
            parts.append(t("magic.unused", numbers=" ".join(map(str, free))))
        return "\n".join(parts)

    def solution(self, scene: Scene[Magic]) -> str:
        solved = replace(scene.state, grid=scene.state.setup.solution)
        return f"{_picture(solved, '')}\n{scene.t('board.solution')}"

    def status(self, scene: Scene[Magic]) -> str:
        state, t = scene.state, scene.t
        target = magic_sum(state.size)
        if scene.over:
            return t("magic.solved", target=target)
        if scene.cursor:
            return prompt(scene, "magic.selected", square=scene.cursor)
        if line := dead_end(state):
            return t(
                "magic.dead_end." + ("over" if line.blanks(state.grid) else "full"),
                line=line_words({"kind": line.kind, "name": line.name}, t),
                total=line.total(state.grid),
                target=target,
            )
        example = f"{square_name(state.grid.index(0), state.size)}={unused(state.grid)[0]}"
        return prompt(scene, "magic.prompt", example=example)

    def keys(self, scene: Scene[Magic]) -> Sequence[Sequence[Key]]:
        state, cursor = scene.state, scene.cursor

        def key(square: int) -> Key:
            name, number = square_name(square, state.size), state.grid[square]
            label = str(number) if state.setup.givens[square] else f"({number})" if number else name
            return Key(f"👉{number or ''}" if name == cursor else label, name)

        grid = key_grid(state.size, key)
        if not cursor:
            return grid
        pad = [Key(f"={number}", f"{cursor}={number}") for number in unused(state.grid)]
        pad.append(Key("⌫", f"-{cursor}"))
        return [*grid, *even_rows(pad)]

    def explain(self, hint: Data, t: Translator) -> str:
        if "clues" not in hint:
            return super().explain(hint, t)
        clues = " ".join(_clue(clue, t) for clue in hint["clues"])
        return t(f"magic.hint.{hint['reason']}", clues=clues, square=hint["square"], number=hint["number"])


def _clue(clue: Data, t: Translator) -> str:
    ways = listed(["+".join(map(str, way)) for way in clue["ways"]], t, "or")
    key = "magic.hint.needs" if len(clue["ways"][0]) == 1 else "magic.hint.ways"
    return sentence(t.plain(key, line=line_words(clue["line"], t), need=clue["need"], ways=ways))


def _sum(line: Line, state: Magic) -> str:
    mark = "!" if spoilt(line, state) else " " if line.blanks(state.grid) else "✓"
    return f"{line.total(state.grid):>3}{mark}"


def _picture(state: Magic, cursor: str) -> str:
    size = state.size

    def cell(square: int) -> str:
        number = state.grid[square]
        if square_name(square, size) == cursor:
            return f"[{number or '':>2}]"
        return f"({number:>2})" if number and not state.setup.givens[square] else f" {number or '·':>2} "

    *ranks, files = grid_lines(size, cell, width=4)
    sums = [_sum(line, state) for line in lines(size)]
    return monospace(
        [
            files,
            *(f"{rank}│{total}" for rank, total in zip(ranks, reversed(sums[:size]), strict=True)),
            "  " + "─" * 4 * size + "┘",
            "  " + "".join(sums[size : 2 * size]),
        ]
    )
