"""Wordle as a game of the bot, alone or on a shared board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.game import Data, Entry, Hint, Move, Options, Outcome, Player, Refusal, Turn
from games.word_game import CLUE, WordGame, less_own_hints, show_clue
from games.wordle.rules import TRIES, Row, hard_mode_fault, known_copies, known_places, reply_to
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon, Pool

SIZES = range(4, 9)
DEFAULT_SIZE = 5
SHARED_TRIES = 12
MEMBER_SHARE = 4  # of the guesses of a shared board

WIN_POINTS, SPARE_GUESS_POINTS, HARD_POINTS = 20, 5, 10
LETTER_POINTS, PLACE_POINTS, SOLVE_POINTS = 2, 2, 10  # on a shared board


@dataclass(frozen=True, slots=True)
class Setup:
    secret: str
    alphabet: Alphabet
    hard: bool = False
    shared: bool = False
    tries: int = TRIES
    clue: str = ""


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    rows: tuple[Row, ...] = ()
    clue_shown: bool = False

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1].word == self.setup.secret

    @property
    def tries_left(self) -> int:
        return self.setup.tries - len(self.rows)


class Wordle(WordGame[Setup, State]):
    kind = "wordle"
    setup_type = Setup
    sizes = SIZES
    levels = ("hard",)

    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal:
        if options.size is None and words.custom:
            return Pool(map(words.answers, SIZES)) or Refusal("no_playable_words")
        size = options.size or DEFAULT_SIZE
        return words.answers(size) or Refusal("no_words", {"size": size})

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        alphabet = words.alphabet
        secret = self.chosen_secret(options, rng, words)
        if isinstance(secret, Refusal):
            return secret
        if len(secret) not in SIZES:
            return Refusal("secret_length", {"count": len(secret)})
        tries = SHARED_TRIES if options.shared else TRIES
        setup = Setup(secret, alphabet, options.level == "hard", options.shared, tries, options.clue)
        return _alphabet_fault(secret, alphabet) or setup

    def start(self, setup: Setup) -> State:
        return State(setup)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        alphabet = state.setup.alphabet
        word = alphabet.clean(entry.text)
        strangers = alphabet.strangers(word)
        if len(word) < 2 or (strangers and not strangers.isalpha()):
            return None
        fault = _guess_fault(word, state, words) or _share_fault(state, entry)
        if entry.overheard and (fault or not _is_listed(word, state, words)):
            return None
        return fault or Turn((Move("guess", word, by=entry.by),))

    def apply(self, state: State, move: Move) -> State:
        if move.action == CLUE:
            return State(state.setup, state.rows, clue_shown=True)
        row = Row(move.text, reply_to(move.text, state.setup.secret), move.by)
        return State(state.setup, (*state.rows, row), state.clue_shown)

    def outcome(self, state: State) -> Outcome | None:
        if state.won:
            return Outcome(won=True, measure=len(state.rows))
        return None if state.tries_left > 0 else Outcome(won=False)

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        setup = state.setup
        if setup.clue and not state.clue_shown:
            return show_clue()
        from games.wordle.advice import hint  # only workers pay for NumPy

        return Hint(hint(setup.secret, state.rows, words, hard=setup.hard, tries=setup.tries), stages=3)

    def review(self, state: State, words: Lexicon) -> Data:
        from games.wordle.advice import review

        setup = state.setup
        return {"rows": review(setup.secret, state.rows, words, hard=setup.hard, tries=setup.tries)}

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        # Finds count only once the word is solved, or one opener on board after board would pay.
        if not state.won:
            return {}
        if state.setup.shared:
            earned = _points_for_finds(state.rows)
        else:
            earned = Counter({owner: WIN_POINTS + SPARE_GUESS_POINTS * state.tries_left})
            earned[owner] += HARD_POINTS if state.setup.hard else 0
        return less_own_hints(earned, hints)


def _alphabet_fault(word: str, alphabet: Alphabet) -> Refusal | None:
    strangers = alphabet.strangers(word)
    if not strangers:
        return None
    span = f"{alphabet.letters[:1]}–{alphabet.letters[-1:]}"
    reason = "alphabet" if len(strangers) == len(set(word)) else "letter"
    return Refusal(reason, {"letter": alphabet.upper(strangers[0]), "span": alphabet.upper(span)})


def _guess_fault(word: str, state: State, words: Lexicon) -> Refusal | None:
    setup = state.setup
    upper = setup.alphabet.upper
    if word == setup.secret:
        return None
    if fault := _alphabet_fault(word, setup.alphabet):
        return fault
    if len(word) != len(setup.secret):
        return Refusal("length", {"count": len(word), "size": len(setup.secret)})
    for number, row in enumerate(state.rows, 1):
        if row.word == word:
            return Refusal("repeated", {"word": upper(word), "row": number})
    if not words.accepts(word):
        return Refusal("unknown", {"word": upper(word)})
    if setup.hard and (fault := hard_mode_fault(word, state.rows)):
        return Refusal(fault.reason, {**fault.details, "letter": upper(fault.details["letter"])})
    return None


def _share_fault(state: State, entry: Entry) -> Refusal | None:
    if (
        state.setup.shared
        and not entry.idle
        and sum(row.by == entry.by for row in state.rows) >= MEMBER_SHARE
    ):
        return Refusal("share_used", {"count": MEMBER_SHARE})
    return None


def _is_listed(word: str, state: State, words: Lexicon) -> bool:
    """A lenient list accepts any letters, which is too loose to tell a guess from talk."""
    return not words.lenient or word == state.setup.secret or word in words.words(len(word))


def _points_for_finds(rows: Sequence[Row]) -> Counter[Player]:
    """Each letter and each place pays once, to whoever showed it first."""
    earned: Counter[Player] = Counter()
    before = 0
    for count, row in enumerate(rows, 1):
        so_far = rows[:count]
        known = LETTER_POINTS * known_copies(so_far).total() + PLACE_POINTS * len(known_places(so_far))
        earned[row.by] += known - before
        before = known
    earned[rows[-1].by] += SOLVE_POINTS
    return earned
