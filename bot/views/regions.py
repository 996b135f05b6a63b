"""Queens with regions. The keyboard is the board.

At eight keys a row a phone shows one emoji a key. So only the open squares keep their colour, and the text
names the region under each crown. No room is left for labels, so a square that a hint names shows its name.
"""

from collections.abc import Sequence

from bot.locales import Translator
from bot.views.chessboard import coordinates, grid_lines, key_grid, line_words
from bot.views.parts import listed, monospace, sentence, stopwatch
from bot.views.view import Board, Key, Scene, View, rows
from games.bitsets import members
from games.game import Hint
from games.queens.regions.game import CLEAR, CROSSING, TAP_CROSSES, TAP_QUEENS, RegionBoard, RegionsGame
from games.queens.regions.layout import LETTERS, Layout
from games.squares import FILES, square_name, square_names

# The two that are easiest to mistake for another come last, so that smaller boards do without them.
SQUARES = "🟥🟨🟩🟦🟪⬜🟫🟧"
CROWN, CROSS, RULED_OUT = "👑", "✕", "·"
_SMALL_CROWN, _SMALL_CROSS = "♛", "×"  # for a key that says more


class RegionsView(View[RegionBoard]):
    game = RegionsGame()

    def details(self, state: RegionBoard, t: Translator) -> Sequence[str]:
        return f"{state.size}×{state.size}", t(f"regions.grade.{state.setup.grade}")

    def board(self, scene: Scene[RegionBoard]) -> Board:
        state, t = scene.state, scene.t
        if scene.over and not self.game.outcome(state):
            return Board(f"{_picture(scene, state.setup.solution)}\n{t('board.solution')}")
        if scene.over:
            lines = [_picture(scene, state.queens), t("queens.solved", count=state.size), _time(scene)]
            return Board("\n".join(lines).rstrip())
        advice = _explained(scene, scene.hint) if scene.hint else _status(scene)
        # Keys that spell out their squares hide the regions' shapes, so a map shows those.
        lines = [_progress(scene), _picture(scene, state.queens) if scene.contrast else "", advice]
        if scene.hint and not scene.contrast:
            lines.append(coordinates(scene, state.size))
        elif not (scene.group or state.queens or state.crosses):
            typed = f"<i>{t('regions.typed')}</i>"
            lines += [typed] if scene.contrast else [typed, coordinates(scene, state.size)]
        return Board("\n".join(lines).lstrip(), [*_grid(scene), _tools(scene)])

    def share(self, scene: Scene[RegionBoard]) -> str:
        state = scene.state
        right = len(set(state.queens).intersection(state.setup.solution))
        time = _time(scene) if right == state.size else ""
        return f"{CROWN * right}{'▫️' * (state.size - right)} {time}".rstrip()


def _time(scene: Scene[RegionBoard]) -> str:
    return "" if scene.seconds is None else f"⏱ {stopwatch(scene.seconds)}"


def _lettered(scene: Scene[RegionBoard]) -> bool:
    return scene.contrast or scene.letters


def _symbol(scene: Scene[RegionBoard], region: int) -> str:
    return (LETTERS if _lettered(scene) else SQUARES)[region]


def _picture(scene: Scene[RegionBoard], queens: Sequence[int]) -> str:
    regions, size = scene.state.setup.regions, scene.state.size
    if _lettered(scene):
        cells = [("[{}]" if s in queens else " {} ").format(LETTERS[r]) for s, r in enumerate(regions)]
        return monospace(grid_lines(size, cells.__getitem__))
    cells = [CROWN if square in queens else SQUARES[region] for square, region in enumerate(regions)]
    return "\n".join("".join(row) for row in reversed(rows(cells, size)))


def _progress(scene: Scene[RegionBoard]) -> str:
    state = scene.state
    if not state.queens:
        return "" if scene.hint else scene.t("regions.goal")
    placed = (
        f"{_symbol(scene, state.setup.regions[q])}\xa0{square_name(q, state.size)}" for q in state.queens
    )
    return f"{CROWN} <b>{len(state.queens)}/{state.size}</b>: {', '.join(placed)}"


def _status(scene: Scene[RegionBoard]) -> str:
    state, t = scene.state, scene.t
    if unit := Layout(state.setup.regions).starved(state.queens, state.crosses):
        return t("regions.dead_end", place=_place(scene, [(unit.kind, unit.number)]))
    prompt = t("regions.prompt.cross" if scene.cursor == CROSSING else "regions.prompt.queen")
    return (
        f"{prompt} {t('regions.dots')}"
        if state.queens and scene.candidates and not scene.contrast
        else prompt
    )


def _place(scene: Scene[RegionBoard], units: Sequence[tuple[str, int]]) -> str:
    """Such as "in region 🟥" or "in rows 3 and 4"."""
    if not units:
        return ""
    kind, t = units[0][0], scene.t
    names = [
        _symbol(scene, n) if kind == "region" else FILES[n] if kind == "column" else n + 1 for _, n in units
    ]
    if len(names) == 1:
        return line_words({"kind": kind, "name": names[0]}, t)
    return t(f"regions.several.{kind}", names=listed(names, t))


def _explained(scene: Scene[RegionBoard], hint: Hint) -> str:
    t, data, move = scene.t, hint.data, hint.moves[0]
    names = sorted(square_names(move.numbers, scene.state.size))
    why = t(
        f"regions.hint.{data['reason']}",
        place=_place(scene, data["units"]),
        cover=_place(scene, data["covers"]),
        count=len(data["units"]),
        squares=listed(names, t),
        choices=listed(names, t, "or"),
    )
    then = t("regions.hint.more" if scene.stage < hint.stages else f"regions.done.{move.action}")
    return f"💡 {sentence(why, t)}\n{then}"


def _grid(scene: Scene[RegionBoard]) -> list[Sequence[Key]]:
    state, hint, layout = scene.state, scene.hint, Layout(scene.state.setup.regions)
    # A hint speaks of the open squares, so it shows them whatever the setting.
    unattacked = set(members(layout.open_squares(state.queens if scene.candidates or hint else ())))
    starved = layout.starved(state.queens, state.crosses)
    lost = set(members(starved.squares)) if starved else set()
    named = hint.moves[0].numbers if hint else ()
    styles = dict.fromkeys(lost, "danger")
    if hint and scene.stage < hint.stages:
        styles = dict.fromkeys(hint.data["focus"], "primary")
        styles |= dict.fromkeys(named, "success" if hint.moves[0].action == "place" else "danger")

    def key(square: int) -> Key:
        symbol, name = _symbol(scene, state.setup.regions[square]), square_name(square, state.size)
        spelt = scene.contrast or square in named  # a screen reader tells nothing of where a key lies
        label, entry = f"{name} {symbol}" if scene.contrast else name if spelt else symbol, name
        if square in state.queens:
            label = _SMALL_CROWN + (name if spelt else symbol) if spelt or scene.letters else CROWN
            entry = f"-{name}"
        elif square in state.crosses or square not in unattacked:
            if spelt or square in lost:  # a region with no square left is shown again
                label = _SMALL_CROSS + (name if spelt else symbol)
            else:
                label = CROSS if square in state.crosses else RULED_OUT
            entry = f"-{name}" if square in unattacked else name  # a tap there names the attacker
        return Key(label, entry, style=styles.get(square, ""))

    return key_grid(state.size, key)


def _tools(scene: Scene[RegionBoard]) -> list[Key]:
    def tool(name: str, entry: str, chosen: bool = False) -> Key:
        label = scene.t.plain(f"regions.key.{name}")
        return Key(f"✓ {label}", entry, style="primary") if chosen else Key(label, entry)

    crossing = scene.cursor == CROSSING
    pens = [tool("queen", TAP_QUEENS, not crossing), tool("cross", TAP_CROSSES, crossing)]
    return [*pens, tool("clear", CLEAR)]
