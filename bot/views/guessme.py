"""The board on which the bot guesses the player's word."""

from collections.abc import Sequence

from bot.locales import Translator
from bot.views.gallows import guessed, in_reading_order, missed, numbered, picture
from bot.views.parts import even_rows
from bot.views.view import Board, Key, Scene, View
from games.hangman.guessme import LENGTHS, Answer, GuessMe, Question, State
from games.hangman.position import BLANK, Places, places
from games.words.alphabet import Alphabet
from games.words.languages import record


class GuessMeView(View[State]):
    game = GuessMe()

    def details(self, state: State, t: Translator) -> Sequence[str]:
        return [t("hangman.letters", count=state.length)] if state.length else []

    def board(self, scene: Scene[State]) -> Board:
        state, t = scene.state, scene.t
        if not state.length:
            if scene.over:
                return Board(t("guessme.stopped"))
            lengths = [Key(str(length), f"length:{length}") for length in LENGTHS]
            return Board(
                " ".join([t("guessme.ask_length"), *_counting(state.alphabet, t)]), even_rows(lengths)
            )
        position, question = state.position, state.question
        lines: list[str] = [picture(position.misses, numbered(position.mask, state.alphabet))]
        lines += missed(position, state.alphabet, t)
        keys: list[Sequence[Key]] = []
        if scene.over:
            lines += _ending(state, t)
        elif state.stumped:
            lines.append(t("guessme.ask_word"))
            keys = [[Key(t.plain("guessme.key.skip"), "skip")]]
        elif question is None:
            lines.append(t("guessme.thinking"))
        else:
            lines += _question(scene, question)
            keys = _answer_keys(scene, question)
        return Board("\n".join(lines), keys)


def _counting(alphabet: Alphabet, t: Translator) -> list[str]:
    """How to count in a language where one character is several letters in play, as ß and 한 are."""
    own = record(alphabet.language)
    for char in own.name + own.played_as:
        if len(parts := alphabet.clean(char)) > 1:
            return [t("guessme.counting", letter=char, parts=" ".join(parts), count=len(parts))]
    return []


def _question(scene: Scene[State], question: Question) -> list[str]:
    state, t = scene.state, scene.t
    text = guessed(question.text, state.alphabet)
    left = t("guessme.left", count=state.position.misses_left)
    if question.is_word:
        return [left, t("guessme.is_it", word=text)]
    fitting = t("guessme.fitting" if question.fitting else "guessme.none_fitting", count=question.fitting)
    return [f"{fitting} {left}", t("guessme.is_there", letter=text), t("guessme.how")]


def _answer_keys(scene: Scene[State], question: Question) -> list[Sequence[Key]]:
    state, t = scene.state, scene.t
    tag, text = state.tag, guessed(question.text, state.alphabet)
    if question.is_word:
        return [[Key(t.plain(f"guessme.key.{verb}"), f"{tag}:{verb}") for verb in ("yes", "no")]]
    chosen = state.selection(scene.cursor)
    keys = [
        Key(f"[{text}]" if place in chosen else str(place + 1), f"{tag}:{place + 1}")
        if char == BLANK
        else Key(guessed(char, state.alphabet))
        for place, char in enumerate(state.position.mask)
    ]
    absent = Key(t.plain("guessme.key.absent", letter=text), f"{tag}:no")
    return [
        *in_reading_order(even_rows(keys), state.alphabet),
        [absent, Key(t.plain("guessme.key.done"), f"{tag}:done")],
    ]


def _ending(state: State, t: Translator) -> list[str]:
    if state.position.solved:
        word, misses = state.alphabet.written(state.position.mask), state.position.misses
        return [t("guessme.guessed" if misses else "guessme.flawless", word=word, count=misses)]
    if not state.told:
        return [t("guessme.kept_secret" if state.stumped else "guessme.stopped")]
    word = guessed(state.told, state.alphabet)
    if slips := state.contradictions():
        return [t("guessme.mismatch", word=word), *(_slip(state, answer, t) for answer in slips)]
    return [t("guessme.beaten" if state.known else "guessme.new_word", word=word)]


def _slip(state: State, answer: Answer, t: Translator) -> str:
    text = guessed(answer.question.text, state.alphabet)
    if answer.question.is_word:
        return t("guessme.slip.word", word=text)
    said, truth = answer.found, places(answer.question.text, state.told or "")
    kind = "moved" if said and truth else "denied" if truth else "invented"
    return t(f"guessme.slip.{kind}", letter=text, said=_places(said, t), truth=_places(truth, t))


def _places(found: Places, t: Translator) -> str:
    numbers = ", ".join(str(place + 1) for place in found)
    return t("guessme.places" if len(found) > 1 else "guessme.place", numbers=numbers)
