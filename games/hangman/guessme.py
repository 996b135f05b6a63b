"""Hangman the other way round: the bot guesses the player's word."""

import re
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

from games.game import Entry, Game, Move, Options, Outcome, Refusal, Turn
from games.hangman.masks import check_places, read_places
from games.hangman.position import BLANK, Places, Position, places
from games.move_words import words_for
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon
from games.words.shipped import offensive

LENGTHS = range(2, 21)
NO = frozenset({*words_for("no"), "0", "-"})
YES = frozenset({*words_for("yes"), "+"})
SKIP = frozenset(words_for("skip"))
MAX_TEXT = 100

_PRESS = re.compile(r"(?P<tag>[0-9]{1,3}:[^:]+):(?P<verb>yes|no|done|[0-9]{1,2})")


@dataclass(frozen=True, slots=True)
class Setup:
    alphabet: Alphabet
    length: int = 0  # 0 until the player gives it


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # a letter, or a whole word
    fitting: int  # how many known words fitted when it was asked

    @property
    def is_word(self) -> bool:
        return len(self.text) > 1


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    found: Places  # empty for "no"


@dataclass(frozen=True, slots=True)
class State:
    alphabet: Alphabet
    position: Position  # its mask is empty until the length is known
    answers: tuple[Answer, ...] = ()
    question: Question | None = None
    told: str | None = None  # the word that beat the bot; empty if the player kept it secret
    known: bool = False  # whether the list has that word

    @property
    def length(self) -> int:
        return len(self.position.mask)

    @property
    def stumped(self) -> bool:
        position = self.position
        return not position.solved and (position.lost or position.tried.issuperset(self.alphabet.letters))

    @property
    def tag(self) -> str:
        """Names the open question in buttons and cursors, so that neither can answer a later one."""
        text = self.question.text if self.question else ""
        return f"{len(self.answers)}:{text if len(text) == 1 else format(crc32(text.encode()), 'x')}"

    def selection(self, cursor: str) -> Places:
        """The places tapped so far for the open question."""
        tag, _, chosen = cursor.rpartition(":")
        return tuple(int(place) for place in chosen.split()) if tag == self.tag else ()

    def contradictions(self) -> list[Answer]:
        """The answers that cannot be true of the word that the player told."""
        word = self.told
        return [answer for answer in self.answers if word and answer.found != _truth(answer.question, word)]


def _truth(question: Question, word: str) -> Places:
    if question.is_word:
        return tuple(range(len(word))) if question.text == word else ()
    return places(question.text, word)


class GuessMe(Game[Setup, State]):
    """The bot's move is `ask`. The player's are `length`, `answer`, and `tell` once the bot has lost.

    The outcome is the player's: they win when the bot fails.
    """

    kind = "guessme"
    responds = True
    setup_type = Setup
    sizes = LENGTHS
    uses_words = True
    undoable = True
    has_hints = False
    scored = False
    slow_response = True

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup:
        return Setup(words.alphabet, options.size or 0)

    def start(self, setup: Setup) -> State:
        return State(setup.alphabet, Position.blank(setup.length))

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        if len(entry.text) > MAX_TEXT:
            return None
        if not state.length:
            return _read_length(state, entry)
        if state.stumped:
            return _read_word(state, entry, words)
        if state.question is None:
            return Refusal("answered") if entry.pressed else None
        return (_read_press if entry.pressed else _read_answer)(state, state.question, entry)

    def apply(self, state: State, move: Move) -> State:
        if move.action == "length":
            return replace(state, position=Position.blank(move.numbers[0]))
        if move.action == "ask":
            return replace(state, question=Question(move.text, move.numbers[0]))
        if move.action == "tell":
            return replace(state, told=move.text, known=any(move.numbers))
        question = state.question or Question(move.text, 0)
        if question.is_word:
            position = state.position.after_word(question.text, bool(move.numbers))
        else:
            position = state.position.after_letter(question.text, move.numbers)
        answers = (*state.answers, Answer(question, move.numbers))
        return replace(state, position=position, answers=answers, question=None)

    def respond(self, state: State, rng: Random, words: Lexicon) -> Move | None:
        if state.question or state.position.solved or state.stumped:
            return None
        from games.hangman.solver import best_guess  # NumPy loads in worker processes only

        advice = best_guess(words, state.position)
        word = advice.only_word
        if _worth_naming(word, state.position) and word not in offensive(state.alphabet.language):
            return Move("ask", word, (advice.fitting,))
        return Move("ask", advice.letter, (advice.fitting,))

    def outcome(self, state: State) -> Outcome | None:
        if state.length and state.position.solved:
            return Outcome(won=False)
        return None if state.told is None else Outcome(won=not state.contradictions())


def _worth_naming(word: str, position: Position) -> bool:
    """Naming the word saves the player some taps, but if it is wrong a letter would have taught more."""
    half_shown = 2 * position.mask.count(BLANK) <= len(word)
    return half_shown and position.misses_left > 1 and not position.wrong_words


def _read_length(state: State, entry: Entry) -> Turn | Refusal | None:
    text = entry.text.removeprefix("length:") if entry.pressed else state.alphabet.clean(entry.text)
    if not re.fullmatch("[0-9]+", text):
        return Refusal("answered") if entry.pressed else None
    if int(text) not in LENGTHS:
        return Refusal("bad_length", {"least": LENGTHS[0], "most": LENGTHS[-1]})
    return Turn((Move("length", numbers=(int(text),), by=entry.by),))


def _read_press(state: State, question: Question, entry: Entry) -> Turn | Refusal:
    press = _PRESS.fullmatch(entry.text)
    if not press or press["tag"] != state.tag:
        return Refusal("answered")
    verb, chosen = press["verb"], state.selection(entry.cursor)
    if verb == "no":
        return _answer(question, (), entry)
    if verb == "yes":
        return _agree(state, question, entry)
    if question.is_word:
        return Refusal("answered")
    if verb == "done" and not chosen:
        return _where(state, question)
    found = chosen if verb == "done" else tuple(sorted(set(chosen) ^ {int(verb) - 1}))
    if isinstance(refusal := check_places(found, state.position, state.alphabet), Refusal):
        return refusal
    if verb == "done":
        return _answer(question, found, entry)
    return Turn(cursor=f"{state.tag}:{' '.join(map(str, found))}")


def _read_answer(state: State, question: Question, entry: Entry) -> Turn | Refusal | None:
    text = state.alphabet.clean(entry.text)
    if question.is_word:
        if text == question.text and text in NO:
            return Refusal("yes_or_no")
        if text in YES or text == question.text:
            return _agree(state, question, entry)
        if text in NO:
            return _answer(question, (), entry)
        return Refusal("yes_or_no") if len(text) == state.length else None
    found = read_places(entry.text, question.text, state.position, state.alphabet)
    spells_a_word = isinstance(found, tuple) and bool(found)
    if text in NO and spells_a_word:
        return Refusal("ambiguous", {"word": state.alphabet.upper(text)})
    if text in NO:
        return _answer(question, (), entry)
    if text in YES and not spells_a_word:
        return _where(state, question)
    return _answer(question, found, entry) if isinstance(found, tuple) else found


def _read_word(state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
    word = state.alphabet.clean(entry.text)
    skip = Turn((Move("tell", by=entry.by),))
    if entry.pressed:
        return skip if word == "skip" else Refusal("answered")
    if word in SKIP | NO and not state.position.fits(word):
        return skip
    strangers = state.alphabet.strangers(word)
    if not word or (strangers and not strangers.isalpha()):
        return None
    if len(word) != state.length:
        return Refusal("wrong_length", {"length": state.length, "typed": len(word)})
    return Turn((Move("tell", word, (int(word in words.words(len(word))),), by=entry.by),))


def _answer(question: Question, found: Places, entry: Entry) -> Turn:
    return Turn((Move("answer", question.text, found, by=entry.by),))


def _agree(state: State, question: Question, entry: Entry) -> Turn | Refusal:
    everywhere = tuple(range(state.length))
    return _answer(question, everywhere, entry) if question.is_word else _where(state, question)


def _where(state: State, question: Question) -> Refusal:
    return Refusal("where", {"letter": state.alphabet.upper(question.text)})
