"""Magic squares: the grid with its running sums. A tap selects a square, and a second gives its number."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales import Translator
from bot.views.chessboard import PuzzleView, grid_lines, key_grid, line_words, prompt
from bot.views.parts import FILLER, even_rows, listed, monospace, sentence
from bot.views.view import Key, Scene
from games.game import Data
from games.magic.game import Magic, MagicGame, dead_end, spoilt
from games.magic.lines import Line, lines, magic_sum, unused
from games.squares import square_name


class MagicView(PuzzleView[Magic]):
    game = MagicGame()

    def position(self, scene: Scene[Magic]) -> str:
        return _picture(scene.state)

    def progress(self, scene: Scene[Magic]) -> str:
        state, t = scene.state, scene.t
        diagonals = [f"{line.name} <b>{_sum(line, state)}</b>" for line in lines(state.size)[-2:]]
        parts = [
            t("magic.target", target=magic_sum(state.size)),
            f"{t('magic.diagonals')} {', '.join(diagonals)}",
        ]
        if free := unused(state.grid):
            # With only spaces between them, Telegram takes the digits for a bank card.
            parts.append(t("magic.unused", numbers=", ".join(map(str, free))))
        return "\n".join(parts)

    def solution(self, scene: Scene[Magic]) -> str:
        solved = replace(scene.state, grid=scene.state.setup.solution)
        return f"{_picture(solved)}\n{scene.t('board.solution')}"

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
            return Key(f"👉{number or ''}", name, style="primary") if name == cursor else Key(label, name)

        size = state.size
        sums = [Key(_sum(line, state)) for line in lines(size)]
        grid = [[*row, total] for row, total in zip(key_grid(size, key), sums[size - 1 :: -1], strict=True)]
        grid.append([*sums[size : 2 * size], FILLER])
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
    return sentence(t.plain(key, line=line_words(clue["line"], t), need=clue["need"], ways=ways), t)


def _sum(line: Line, state: Magic) -> str:
    total = line.total(state.grid)
    return f"{total}❗" if spoilt(line, state) else f"Σ{total}" if line.blanks(state.grid) else f"{total}✓"


def _picture(state: Magic) -> str:
    def cell(square: int) -> str:
        number = state.grid[square]
        return f" {number:>2} " if state.setup.givens[square] else f"({number:>2})"

    return monospace(grid_lines(state.size, cell, width=4))
