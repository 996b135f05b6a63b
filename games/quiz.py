"""The quiz: ten clues against the clock, in which the first right answer scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from games.game import (
    GAME_ITSELF,
    Card,
    Deadline,
    Entry,
    Game,
    Hint,
    Move,
    Options,
    Outcome,
    Player,
    Refusal,
    Turn,
)
from games.words.alphabet import GIVEN, Alphabet, unsigned
from games.words.lexicon import Lexicon, Pool
from games.words.meanings import mask, masked
from games.words.shipped import spelling

__all__ = ["QUESTIONS", "STEP_SECONDS", "TOP_POINTS", "Answer", "Question", "Quiz", "Setup", "State"]

QUESTIONS = 10
STEP_SECONDS = 10  # between two letters
TOP_POINTS = 4  # with no letter open; each open letter costs one

_FEWEST_QUESTIONS = 3
_SHORTEST_QUESTION = 30  # seconds, for a word that is too short to open many letters
_MOST_UNTRIED = 3  # clues in a row, after which the quiz ends
_LONGEST_ANSWER = 100  # characters
_RIGHT, _WRONG, _LETTER, _TIME_UP = "right", "wrong", "letter", "time_up"


@dataclass(frozen=True, slots=True)
class Question:
    word: str
    clue: str
    spelling: str
    places: tuple[int, ...]  # of the letters that open, in their order


@dataclass(frozen=True, slots=True)
class Setup:
    questions: tuple[Question, ...]
    alphabet: Alphabet
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    """How a question ended. `by` is GAME_ITSELF where its time ran out."""

    by: Player
    points: int


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    answers: tuple[Answer, ...] = ()
    opened: int = 0  # letters of the present question
    tried: bool = False  # someone has answered it wrongly, or asked for a letter
    missed: bool = False  # the last move was a wrong answer
    untried: int = 0  # questions in a row that nobody tried

    @property
    def question(self) -> Question:
        return self.setup.questions[len(self.answers)]

    @property
    def pattern(self) -> str:
        """The present word, with `_` for each letter that is not open."""
        shown = self.question.places[: self.opened]
        return "".join(
            c if place in shown or c in GIVEN else "_" for place, c in enumerate(self.question.word)
        )

    @property
    def worth(self) -> int:
        return TOP_POINTS - self.opened

    @property
    def abandoned(self) -> bool:
        return self.untried >= _MOST_UNTRIED and len(self.answers) < len(self.setup.questions)

    @property
    def scores(self) -> Counter[Player]:
        earned: Counter[Player] = Counter()
        for answer in self.answers:
            earned[answer.by] += answer.points
        return +earned

    @property
    def leaders(self) -> tuple[Player, ...]:
        scores = self.scores
        return tuple(who for who in scores if scores[who] == max(scores.values()))


class Quiz(Game[Setup, State]):
    kind = "quiz"
    setup_type = Setup
    uses_words = True
    cards = QUESTIONS
    shareable = True
    always_shared = True
    one_message = True
    free_guesses = True

    def pool(self, options: Options, words: Lexicon) -> Sequence[str]:
        return Pool([*words.answer_shelves.values(), *words.phrase_shelves.values()])

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        """Without cards in the options, it draws words that have a shipped clue."""
        cards = options.cards or self._shipped_cards(options, rng, words)
        if len(cards) < _FEWEST_QUESTIONS:
            return Refusal("no_clues", {"count": _FEWEST_QUESTIONS})
        return Setup(tuple(_question(card, rng, words) for card in cards), words.alphabet, options.shared)

    def _shipped_cards(self, options: Options, rng: Random, words: Lexicon) -> list[Card]:
        pool = self.pool(options, words)
        drawn = (pool[index] for index in rng.sample(range(len(pool)), min(len(pool), QUESTIONS)))
        language = words.alphabet.language
        return [
            Card(word, clue)
            for word in drawn
            if word not in options.blocked and (clue := masked(language, word))
        ]

    def start(self, setup: Setup) -> State:
        return State(setup)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        setup, question = state.setup, state.question
        typed = unsigned(setup.alphabet.clean(entry.text[:_LONGEST_ANSWER]))
        if typed == unsigned(question.word) or _is_listed(entry.text, question, setup.alphabet):
            return Turn((Move(_RIGHT, by=entry.by),))
        wrong = (Move(_WRONG, by=entry.by),)
        if not setup.shared:
            return (
                Turn(wrong) if any(map(str.isalpha, typed)) and len(entry.text) <= _LONGEST_ANSWER else None
            )
        if entry.overheard and len(typed) != len(unsigned(question.word)):
            return None
        # Only a clue's first wrong answer is stored, to show that somebody is playing.
        return Turn(() if state.tried else wrong, silent=True)

    def apply(self, state: State, move: Move) -> State:
        if move.action == _WRONG:
            return replace(state, tried=True, missed=True)
        if move.action == _LETTER:
            return replace(
                state, opened=state.opened + 1, tried=state.tried or move.by != GAME_ITSELF, missed=False
            )
        if move.action == _RIGHT:
            return State(state.setup, (*state.answers, Answer(move.by, state.worth)))
        untried = 0 if state.tried else state.untried + 1
        return State(state.setup, (*state.answers, Answer(GAME_ITSELF, 0)), untried=untried)

    def outcome(self, state: State) -> Outcome | None:
        """A group's quiz is won by whoever scored most. Alone, answering half of the clues wins."""
        setup = state.setup
        if len(state.answers) < len(setup.questions) and not state.abandoned:
            return None
        right = sum(answer.points > 0 for answer in state.answers)
        won = right > 0 if setup.shared else 2 * right >= len(setup.questions)
        return Outcome(won, winners=state.leaders)

    def deadline(self, state: State) -> Deadline | None:
        if self.outcome(state):
            return None
        step, places = (len(state.answers), state.opened), state.question.places
        if state.opened < len(places):
            return Deadline(STEP_SECONDS, Move(_LETTER, numbers=step))
        seconds = max(STEP_SECONDS, _SHORTEST_QUESTION - STEP_SECONDS * len(places))
        return Deadline(seconds, Move(_TIME_UP, numbers=step))

    def round(self, state: State) -> int:
        return len(state.answers)

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        """The next letter at once. It costs what waiting for it would."""
        if state.opened == len(state.question.places):
            return Refusal("no_more_letters")
        return Hint({}, moves=(Move(_LETTER, numbers=(len(state.answers), state.opened)),))

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        return state.scores if state.setup.shared else {owner: state.scores.total()}


def _is_listed(typed: str, question: Question, alphabet: Alphabet) -> bool:
    """Whether the answer is the list's entry with its article, or an alternative that the entry gives."""
    from games.study import judge  # it loads the list reader, which workers seldom need

    return bool(question.spelling) and judge(typed, question.spelling, alphabet.language).right


def _question(card: Card, rng: Random, words: Lexicon) -> Question:
    """The first letter opens first, and never more than half of the word."""
    language = words.alphabet.language
    first, *others = [place for place, char in enumerate(card.word) if char not in GIVEN] or [0]
    places = [first, *rng.sample(others, len(others))][: min(TOP_POINTS - 1, (len(others) + 1) // 2)]
    # A list's clue may hold its word. One that is nothing but a relative, as a translation may be, stays.
    hidden = mask(card.clue, language, card.word)
    clue = hidden if any(map(str.isalpha, hidden)) else card.clue
    spelt = card.spelling or spelling(language, card.word)
    return Question(card.word, clue, "" if spelt == card.word else spelt, tuple(places))
