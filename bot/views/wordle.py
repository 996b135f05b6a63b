"""Wordle as it is drawn: the board, its hints, the grid to share, and the review."""

import html
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby

from bot.locales import Html, Translator, escape
from bot.views.parts import answer_keys, clue_line, meaning_line, member_name, report_key, spelt
from bot.views.view import Board, Key, Scene, View, rows
from games.game import Data, Move, Refusal
from games.wordle.game import MEMBER_SHARE, State, Wordle
from games.wordle.grading import TOP_SCORE
from games.wordle.rules import (
    GREEN,
    GREY,
    YELLOW,
    Reply,
    Row,
    failed_places,
    known_copies,
    known_places,
    reply_to,
)
from games.words.alphabet import Alphabet
from games.words.languages import record
from games.words.shipped import LANGUAGES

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


class WordleView(View[State]):
    game = Wordle()
    distribution = range(1, 7)

    def details(self, state: State, t: Translator) -> Sequence[str]:
        size, level = said(t, "wordle.size", size=len(state.setup.secret)), state.setup.level
        return (size, t(f"wordle.level.{level}")) if level else (size,)

    def board(self, scene: Scene[State]) -> Board:
        state, setup = scene.state, scene.state.setup
        grid = "\n".join(guess_lines(state.rows, scene))
        if scene.over or self.game.outcome(state):
            keys = answer_keys(setup.alphabet.language, setup.secret, scene.t, setup.spelling)
            return Board(f"{grid}\n\n{_ending(scene)}".strip(), keys)
        parts = [
            grid or f"{'⬜' * len(setup.secret)}\n\n{legend(scene)}",
            "\n".join(known(scene)) if state.rows or state.told else "",
            untried(scene),
            "\n".join(_hints(scene)),
            _prompt(scene),
        ]
        return Board("\n\n".join(filter(None, parts)))

    def refusal_keys(self, refusal: Refusal, t: Translator) -> Sequence[Key]:
        language = refusal.details.get("language", "")
        return [report_key(language, refusal.details["typed"], t)] if language in LANGUAGES else []

    def share(self, scene: Scene[State]) -> str:
        state, setup = scene.state, scene.state.setup
        score = f"{len(state.rows) if state.won else 'X'}/{setup.tries}{'*' * (setup.hard + setup.strict)}"
        grid = (squares(row.reply, scene) for row in state.rows)
        return "\n".join([score, *(in_order(line, scene) for line in grid)])

    def steps(self, scene: Scene[State], moves: Sequence[Move]) -> str:
        return "\n".join(guess_lines(scene.state.rows, scene, styled=False))

    def worth_reviewing(self, state: State) -> bool:
        return bool(state.rows)

    def review(self, scene: Scene[State], data: Data) -> str:
        return _review(scene, data)


def _hints(scene: Scene[State]) -> Iterator[str]:
    state, t, alphabet = scene.state, scene.t, scene.state.setup.alphabet
    data, told = scene.hint.data if scene.hint else {}, state.told
    # Release 0.1 stored hints of three stages: the count, a letter, and a word to try.
    staged = scene.hint is not None and scene.hint.stages > 1
    if staged and scene.stage > 1:
        told += ((data["place"], data["letter"]),)
    if state.clue_shown:
        yield clue_line(state.setup.clue, t)
    for place, letter in told:
        if place not in known_places(state.rows):
            yield t("wordle.hint.letter", letter=alphabet.upper(letter), place=place + 1)
    if state.meaning:
        yield t("wordle.hint.meaning", meaning=state.meaning)
    if scene.hint and "guess" in data and scene.stage == scene.hint.stages:
        # The solver cannot read a meaning, so after one it does not say that its word may be the answer.
        may_win = data["fits"] and not (state.meaning or state.clue_shown or staged)
        kind = "only" if data["left"] == 1 else "candidate" if may_win else "probe"
        yield t(
            f"wordle.hint.{kind if data['guess'] else 'no_guess'}",
            word=spelt(alphabet, data["guess"]),
            count=data["worst"],
        )
    elif data:
        yield t("wordle.hint.left", count=data["left"])


def _prompt(scene: Scene[State]) -> str:
    state, t = scene.state, scene.t
    fields = {"count": state.tries_left, "size": len(state.setup.secret)}
    tries = said(t, "wordle.left" if state.rows else "wordle.tries", **fields)
    if state.setup.shared:
        return f"{tries} {t('wordle.each', count=MEMBER_SHARE)}"
    return f"{tries} {said(t, 'wordle.think' if scene.group else 'wordle.type', **fields)}"


def _ending(scene: Scene[State]) -> str:
    state, setup, t = scene.state, scene.state.setup, scene.t
    word = setup.alphabet.revealed(setup.secret, setup.spelling)
    if not state.won:
        line = t("wordle.lost" if state.tries_left <= 0 else "wordle.revealed", word=word)
    elif setup.shared and (name := member_name(scene, state.rows[-1].by)):
        line = t("wordle.won_by", word=word, name=name, count=len(state.rows))
    else:
        line = t("wordle.won", word=word, count=len(state.rows))
    return f"{line}\n{meaning_line(setup.alphabet.language, setup.secret, setup.clue, t, setup.spelling)}"


def squares(reply: Reply, scene: Scene[State]) -> str:
    return reply.translate(_SQUARES[scene.contrast])


def in_order(text: str, scene: Scene[State]) -> str:
    """Squares and blanks have no direction of their own, so they are given that of the letters."""
    mark = scene.state.setup.alphabet.direction
    return f"{mark}{text}{mark}"


def guess_lines(guesses: Sequence[Row], scene: Scene[State], styled: bool = True) -> list[str]:
    """A line for each guess, in which each letter is styled by its colour."""
    marks = "".join(_TAGS) if styled else ""
    if sum(len(row.reply) for row in guesses) > MAX_ENTITIES:
        runs = [mark for row in guesses for mark, _ in groupby(row.reply)]
        if len(runs) > MAX_ENTITIES:
            # Too many styled runs, so the commonest colour is left plain. That leaves at most 64 of the
            # largest board's 96.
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


def _review(scene: Scene[State], data: Data) -> str:
    state, t, verdicts = scene.state, scene.t, data["rows"]
    if not state.rows:
        return t("wordle.review.empty")
    parts, listed = [], list[str]()
    for line, facts in zip(guess_lines(state.rows, scene), verdicts, strict=True):
        parts.append("\n".join([line, *_verdict(facts, scene, listed)]))
        listed = facts["words"]
    parts.append(t("wordle.review.key"))
    if own := [Row(word, reply_to(word, state.setup.secret)) for word in data["own"]]:
        parts.append("\n".join([t("wordle.review.own"), *guess_lines(own, scene, styled=False)]))
    return "\n\n".join(parts)


def _verdict(facts: Data, scene: Scene[State], listed: list[str]) -> Iterator[str]:
    """Words that were `listed` for the guess before are not named again, unless they have become fewer."""
    t, written = scene.t, partial(spelt, scene.state.setup.alphabet)
    yield t("wordle.review.scores", skill=facts["skill_score"], luck=facts["luck_score"])
    if facts["solved"]:
        yield t(
            "wordle.review.only" if facts["before"] == 1 else "wordle.review.solved", before=facts["before"]
        )
    else:
        words = "" if facts["words"] == listed else ", ".join(map(written, facts["words"]))
        key = "wordle.review.listed" if words else "wordle.review.narrowed"
        yield t(key, before=facts["before"], after=facts["after"], words=words)
    if facts["choice"] and facts["skill_score"] < TOP_SCORE:
        yield t("wordle.review.choice", word=written(facts["choice"]))
