"""The Wordle board, its hints, the grid to share and the review."""

from collections.abc import Iterator, Sequence

from bot.locales import Html, Translator, escape
from bot.views.parts import clue_line, member_name
from bot.views.view import Board, Scene, View
from games.game import Data
from games.wordle.game import MEMBER_SHARE, State, Wordle
from games.wordle.rules import GREEN, GREY, YELLOW, Row

_SQUARES = {
    False: str.maketrans({GREY: "⬛", YELLOW: "🟨", GREEN: "🟩"}),
    True: str.maketrans({GREY: "⬛", YELLOW: "🟦", GREEN: "🟧"}),
}


class WordleView(View[State]):
    game = Wordle()
    distribution = range(1, 7)

    def details(self, state: State, t: Translator) -> Sequence[str]:
        size = t("wordle.size", size=len(state.setup.secret))
        return (size, t("wordle.level.hard")) if state.setup.hard else (size,)

    def board(self, scene: Scene[State]) -> Board:
        state = scene.state
        grid = "\n".join(_row(row, scene) for row in state.rows)
        if scene.over or self.game.outcome(state):
            parts = [grid, "\n".join(_ending(scene))]
        else:
            parts = [grid or _legend(scene), _letters(scene), "\n".join(_hints(scene)), _prompt(scene)]
        return Board("\n\n".join(filter(None, parts)))

    def share(self, scene: Scene[State]) -> str:
        state = scene.state
        score = (
            f"{len(state.rows) if state.won else 'X'}/{state.setup.tries}{'*' if state.setup.hard else ''}"
        )
        return "\n".join([score, *(row.reply.translate(_SQUARES[scene.contrast]) for row in state.rows)])

    def review(self, scene: Scene[State], data: Data) -> str:
        if not scene.state.rows:
            return scene.t("wordle.review.empty")
        pairs = zip(scene.state.rows, data["rows"], strict=True)
        parts = [f"{_row(row, scene)}\n{_verdict(facts, scene)}" for row, facts in pairs]
        return "\n\n".join([*parts, scene.t("wordle.review.key")])


def _name(row: Row, scene: Scene[State]) -> str:
    return member_name(scene, row.by) if scene.state.setup.shared else ""


def _row(row: Row, scene: Scene[State]) -> str:
    word = escape(scene.state.setup.alphabet.upper(row.word))
    line = f"{row.reply.translate(_SQUARES[scene.contrast])} {word}"
    name = _name(row, scene)
    return f"{line} · {escape(name)}" if name else line


def _legend(scene: Scene[State]) -> str:
    green, yellow, grey = (mark.translate(_SQUARES[scene.contrast]) for mark in (GREEN, YELLOW, GREY))
    blanks = "⬜" * len(scene.state.setup.secret)
    return f"{blanks}\n\n{scene.t('wordle.legend', green=green, yellow=yellow, grey=grey)}"


def _letters(scene: Scene[State]) -> str:
    """The letters that are still possible: those found, and those not tried."""
    setup, rows = scene.state.setup, scene.state.rows
    if not rows:
        return ""
    alphabet = setup.alphabet
    tried = set("".join(row.word for row in rows))
    found = " ".join([letter for letter in alphabet.letters if letter in tried and letter in setup.secret])
    untried = " ".join([letter for letter in alphabet.letters if letter not in tried])
    lines = (("wordle.found", found), ("wordle.untried", untried))
    return "\n".join(scene.t(key, letters=alphabet.upper(letters)) for key, letters in lines if letters)


def _hints(scene: Scene[State]) -> Iterator[str]:
    t, upper = scene.t, scene.state.setup.alphabet.upper
    if scene.state.clue_shown:
        yield clue_line(scene.state.setup.clue, t)
    if scene.hint is None or not scene.hint.data:
        return
    data = scene.hint.data
    yield t("wordle.hint.left", count=data["left"])
    if scene.stage >= 2:
        yield t("wordle.hint.letter", letter=upper(data["letter"]), place=data["place"] + 1)
    if scene.stage >= 3:
        kind = "only" if data["left"] == 1 else "candidate" if data["fits"] else "probe"
        key = f"wordle.hint.{kind if data['guess'] else 'no_guess'}"
        yield t(key, word=upper(data["guess"]), count=data["worst"])


def _prompt(scene: Scene[State]) -> str:
    state, t = scene.state, scene.t
    fields = {"count": state.tries_left, "size": len(state.setup.secret)}
    tries = t("wordle.left" if state.rows else "wordle.tries", **fields)
    if state.setup.shared:
        return f"{tries} {t('wordle.each', count=MEMBER_SHARE)}"
    return f"{tries} {t('wordle.think' if scene.group else 'wordle.type', **fields)}"


def _ending(scene: Scene[State]) -> Iterator[str]:
    state, t = scene.state, scene.t
    word = state.setup.alphabet.upper(state.setup.secret)
    if not state.won:
        yield t("wordle.lost" if state.tries_left <= 0 else "wordle.revealed", word=word)
    elif name := _name(state.rows[-1], scene):
        yield t("wordle.won_by", word=word, name=name, count=len(state.rows))
    else:
        yield t("wordle.won", word=word, count=len(state.rows))
    if state.setup.clue:
        yield clue_line(scene.state.setup.clue, t)


def _verdict(facts: Data, scene: Scene[State]) -> str:
    t, upper = scene.t, scene.state.setup.alphabet.upper
    if facts["solved"] and facts["before"] == 1:
        return t("wordle.review.only")
    skill = t(f"wordle.review.skill.{facts['skill']}")
    luck = f", {t('wordle.review.luck.' + facts['luck'])}" if facts["luck"] else ""
    key = "wordle.review.solved" if facts["solved"] else "wordle.review.narrowed"
    line = t(key, before=facts["before"], after=facts["after"], verdict=Html(skill + luck))
    if facts["choice"] and facts["skill"] != "same":
        return f"{line}\n{t('wordle.review.choice', word=upper(facts['choice']))}"
    return line
