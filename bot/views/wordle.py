"""The Wordle board, its hints and the grid to share."""

from collections.abc import Iterator, Sequence

from bot.locales import Translator
from bot.views import wordle_letters, wordle_review
from bot.views.parts import answer_keys, clue_line, meaning_line, member_name, report_key, spelt
from bot.views.view import Board, Key, Scene, View
from bot.views.wordle_letters import said
from games.game import Data, Refusal
from games.wordle.game import MEMBER_SHARE, State, Wordle
from games.wordle.rules import known_places
from games.words.shipped import LANGUAGES


class WordleView(View[State]):
    game = Wordle()
    distribution = range(1, 7)

    def details(self, state: State, t: Translator) -> Sequence[str]:
        size, level = said(t, "wordle.size", size=len(state.setup.secret)), state.setup.level
        return (size, t(f"wordle.level.{level}")) if level else (size,)

    def board(self, scene: Scene[State]) -> Board:
        state, setup = scene.state, scene.state.setup
        grid = "\n".join(wordle_letters.lines(state.rows, scene))
        if scene.over or self.game.outcome(state):
            keys = answer_keys(setup.alphabet.language, setup.secret, scene.t)
            return Board(f"{grid}\n\n{_ending(scene)}".strip(), keys)
        parts = [
            grid or f"{'⬜' * len(setup.secret)}\n\n{wordle_letters.legend(scene)}",
            "\n".join(wordle_letters.known(scene)) if state.rows or state.told else "",
            wordle_letters.untried(scene),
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
        grid = (wordle_letters.squares(row.reply, scene) for row in state.rows)
        return "\n".join([score, *(wordle_letters.in_order(line, scene) for line in grid)])

    def review(self, scene: Scene[State], data: Data) -> str:
        return wordle_review.review(scene, data)


def _hints(scene: Scene[State]) -> Iterator[str]:
    state, t, alphabet = scene.state, scene.t, scene.state.setup.alphabet
    data, told = scene.hint.data if scene.hint else {}, state.told
    # A game stored earlier may hold a hint of three stages: the count, a letter, and a word without it.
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
    return f"{line}\n{meaning_line(setup.alphabet.language, setup.secret, setup.clue, t)}"
