"""The quiz's board: how the last clue ended, the scores, and the present clue."""

from collections.abc import Iterator, Sequence

from bot.locales import Translator, escape
from bot.views.parts import listed, member_name, scoreboard, upright
from bot.views.view import Board, Scene, View
from games.game import Player
from games.quiz import STEP_SECONDS, Quiz, State
from games.words.alphabet import unsigned

_LEADERS_LISTED = 5  # during play


class QuizView(View[State]):
    game = Quiz()
    shows_scores = True

    def details(self, state: State, t: Translator) -> Sequence[str]:
        if self.game.outcome(state):
            return ()
        return [t("quiz.number", number=len(state.answers) + 1, total=len(state.setup.questions))]

    def board(self, scene: Scene[State]) -> Board:
        state, t = scene.state, scene.t
        if scene.over or self.game.outcome(state):
            sections = [list(_answers(scene)), _scores(scene), _result(scene)]
        else:
            before = (
                [_answer_line(scene, len(state.answers) - 1)]
                if state.answers
                else [t("quiz.how", seconds=STEP_SECONDS)]
            )
            sections = [[*before, *_scores(scene, _LEADERS_LISTED)], list(_question(scene))]
        return Board("\n\n".join(filter(None, map("\n".join, sections))))


def _name(scene: Scene[State], player: Player) -> str:
    return member_name(scene, player) or scene.t.plain("top.anonymous")


def _word(state: State, number: int) -> str:
    question = state.setup.questions[number]
    return state.setup.alphabet.revealed(question.word, question.spelling)


def _answer_line(scene: Scene[State], number: int) -> str:
    state, answer = scene.state, scene.state.answers[number]
    key = "missed" if not answer.points else "found_by" if state.setup.shared else "found"
    return scene.t(
        f"quiz.{key}", word=_word(state, number), name=upright(_name(scene, answer.by)), points=answer.points
    )


def _answers(scene: Scene[State]) -> Iterator[str]:
    state = scene.state
    yield from (_answer_line(scene, number) for number in range(len(state.answers)))
    if not QuizView.game.outcome(state):  # it was given up in the middle of a clue
        yield scene.t("quiz.given_up", word=_word(state, len(state.answers)))


def _scores(scene: Scene[State], *most: int) -> list[str]:
    return scoreboard(scene, scene.state.scores, *most) if scene.state.setup.shared else []


def _question(scene: Scene[State]) -> Iterator[str]:
    state, t, alphabet = scene.state, scene.t, scene.state.setup.alphabet
    mark = alphabet.direction
    yield f"<b>{escape(state.question.clue)}</b>"
    yield f"{mark}<code>{escape(' '.join(alphabet.upper(state.pattern)))}</code>{mark}"
    yield t("quiz.worth", size=len(unsigned(state.question.word)), points=state.worth)
    if state.missed and not state.setup.shared:
        yield t("quiz.wrong")


def _result(scene: Scene[State]) -> list[str]:
    state, t = scene.state, scene.t
    lines: list[str] = [t("quiz.abandoned")] if state.abandoned else []
    if not state.setup.shared:
        right = sum(answer.points > 0 for answer in state.answers)
        lines.append(t("quiz.result", count=right, total=len(state.setup.questions)))
    elif leaders := state.leaders:
        names = listed((_name(scene, player) for player in leaders), t)
        lines.append(t("quiz.winners" if leaders[1:] else "quiz.winner", names=names))
    return lines
