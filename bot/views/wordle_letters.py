"""Wordle's letters as they are drawn: the rows of guesses, and what those have shown."""

import html
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from bot.locales import Html, Translator, escape
from bot.views.parts import member_name
from bot.views.view import Scene, rows
from games.wordle.game import State
from games.wordle.rules import GREEN, GREY, YELLOW, Reply, Row, failed_places, known_copies
from games.words.alphabet import Alphabet
from games.words.languages import record

MAX_ENTITIES = 64  # of Telegram's 100 pieces of formatting in a message
MAX_KEYBOARD = 100  # letters; more would be a wall of text

_SQUARES = {
    False: str.maketrans({GREY: "⬛", YELLOW: "🟨", GREEN: "🟩"}),
    True: str.maketrans({GREY: "⬛", YELLOW: "🟦", GREEN: "🟧"}),
}
_TAGS = {GREEN: "b", YELLOW: "u", GREY: "s"}
_KEYBOARD_ROW, _WIDE_KEYBOARD_ROW = 13, 10  # kana and hangul take two columns each
_NAME_ROOM = {4: 18, 5: 14, 6: 11, 7: 7, 8: 4}  # what a phone's line has left, by the word's length

# A board is drawn for every guess, and most of its sentences have only a few forms.
said = lru_cache(2048, typed=True)(Translator.__call__)


def squares(reply: Reply, scene: Scene[State]) -> str:
    return reply.translate(_SQUARES[scene.contrast])


def in_order(text: str, scene: Scene[State]) -> str:
    """Squares and blanks have no direction of their own, so they are given that of the letters."""
    mark = scene.state.setup.alphabet.direction
    return f"{mark}{text}{mark}"


def lines(guesses: Sequence[Row], scene: Scene[State], styled: bool = True) -> list[str]:
    """A line for each guess, in which each letter is styled by its colour."""
    marks = "".join(_TAGS) if styled else ""
    if sum(len(row.reply) for row in guesses) > MAX_ENTITIES:
        runs = [mark for row in guesses for mark, _ in groupby(row.reply)]
        if len(runs) > MAX_ENTITIES:
            # Plain letters stand for one colour, which leaves at most two thirds of the largest 96.
            marks = marks.replace(max(_TAGS, key=runs.count), "")
    return [_line(row, scene, marks) for row in guesses]


@lru_cache(1024)
def _template(reply: Reply, marks: str) -> str:
    """A field for each letter, with tags round each stretch of one of the `marks`."""
    runs = ((mark, "{}" * len(list(run))) for mark, run in groupby(reply))
    return "".join(f"<{_TAGS[mark]}>{run}</{_TAGS[mark]}>" if mark in marks else run for mark, run in runs)


def _line(row: Row, scene: Scene[State], marks: str) -> str:
    setup = scene.state.setup
    capitals = setup.alphabet.written(row.word)
    letters = capitals if capitals.isalpha() else [html.escape(each, quote=False) for each in capitals]
    line = in_order(f"{squares(row.reply, scene)} {_template(row.reply, marks).format(*letters)}", scene)
    name = member_name(scene, row.by, _NAME_ROOM[len(row.word)]) if setup.shared else ""
    return f"{line} · {escape(name)}" if name else line


def legend(scene: Scene[State]) -> str:
    green, yellow, grey = (squares(mark, scene) for mark in (GREEN, YELLOW, GREY))
    return said(scene.t, "wordle.legend", green=green, yellow=yellow, grey=grey)


def known(scene: Scene[State]) -> Iterator[str]:
    """The pattern, and each letter that is still to be placed, with the places where it failed."""
    state, t, placed = scene.state, scene.t, scene.state.placed
    upper = state.setup.alphabet.upper
    pattern = state.setup.alphabet.written(
        " ".join(placed.get(place, "_") for place in range(len(state.setup.secret)))
    )
    yield in_order(f"<code>{html.escape(pattern, quote=False)}</code>", scene)
    letters = list(placed.values())
    for letter, count in known_copies(state.rows).items():
        if count > letters.count(letter):
            yield said(
                t,
                "wordle.elsewhere",
                yellow=squares(YELLOW, scene),
                letter=upper(letter) + (f" ×{count}" if count > 1 else ""),
                places=", ".join(str(place + 1) for place in failed_places(letter, state.rows)),
            )


def untried(scene: Scene[State]) -> str:
    """The keyboard, with a dot for each tried letter, so that the others stay where the thumb knows them."""
    state, alphabet = scene.state, scene.state.setup.alphabet
    if not state.rows or len(alphabet.letters) > MAX_KEYBOARD:
        return ""
    dots = {ord(letter): "·" for row in state.rows for letter in row.word}
    keys = html.escape(alphabet.upper(_keyboard(alphabet).translate(dots)), quote=False)
    return scene.t("wordle.untried", letters=Html(f"<code>{keys}</code>"))


@lru_cache(256)
def _keyboard(alphabet: Alphabet) -> str:
    """The language's rows, then any other letters of this alphabet, centred."""
    layout, mark = record(alphabet.language).keyboard, alphabet.direction
    own = [[key for key in row if key in alphabet.letters] for row in layout.split()]
    if mark:  # a layout is listed from the left, and these lines run from the right
        own = [row[::-1] for row in own]
    others = [letter for letter in alphabet.letters if letter not in layout]
    wide = any(unicodedata.east_asian_width(letter) == "W" for letter in alphabet.letters)
    parts = [
        part for row in (*own, others) for part in rows(row, _WIDE_KEYBOARD_ROW if wide else _KEYBOARD_ROW)
    ]
    width = max(map(len, parts))
    return "\n".join(f"{mark}{' ' * (width - len(part))}{' '.join(part)}{mark}" for part in parts)
