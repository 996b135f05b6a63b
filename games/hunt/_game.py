"""The word hunt as a game of the bot, alone or as a group's board for the day."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from math import ceil
from random import Random

from games.game import Entry, Game, Hint, Move, Options, Outcome, Player, Refusal, Turn, after_hints
from games.hunt._boards import LETTERS, SHORTEST, boards, fits, words_of
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon
from games.words.meanings import masked
from games.words.shipped import offensive

# Each rank, and the share of the everyday words that reaches it.
RANKS = {"start": 0.0, "warm": 0.1, "trail": 0.25, "good": 0.45, "sharp": 0.65, "expert": 0.85, "master": 1.0}

MAX_WORDS = 50  # in one message
MAX_MISSES = 300  # of one member on a shared board, so that nobody can fill its log of moves
MAX_OPEN_HINTS = 5

_FREE_LETTERS = 2  # an everyday word earns a point for each further letter
_ALL_LETTERS_POINTS = 5
_BONUS_POINTS = 1
_LONGEST = 24  # letters of a typed word
_RECENT = 20  # verdicts that the state keeps, besides all those of the last message
_HINT = "hint"
_SEPARATORS = re.compile(r"[\s,;]+")


class Verdict(StrEnum):
    """What became of a typed word. It is also the action of the word's move."""

    EVERYDAY = auto()
    BONUS = auto()
    REPEATED = auto()
    SHORT = auto()
    OTHER_LETTER = auto()
    NO_REQUIRED = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    letters: str  # the required one first
    goal: tuple[str, ...]  # the everyday words, the shortest first
    alphabet: Alphabet
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Find:
    """A typed word, whether or not it scored."""

    word: str
    verdict: Verdict
    by: Player
    hidden: bool = False  # it is offensive, and must not be shown

    @property
    def scores(self) -> bool:
        return self.verdict in (Verdict.EVERYDAY, Verdict.BONUS)


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    finds: tuple[Find, ...] = ()  # those that scored
    messages: tuple[tuple[Find, ...], ...] = ()  # the words of the last few messages, the oldest first
    clues: tuple[tuple[str, str], ...] = ()  # the words that hints were given for, with their clues
    misses: tuple[Player, ...] = ()

    @property
    def missing(self) -> list[str]:
        found = {find.word for find in self.finds}
        return [word for word in self.setup.goal if word not in found]

    @property
    def open_clues(self) -> list[tuple[str, str]]:
        missing = self.missing
        return [(word, clue) for word, clue in self.clues if word in missing]

    @property
    def scores(self) -> Counter[Player]:
        earned: Counter[Player] = Counter()
        for find in self.finds:
            earned[find.by] += word_points(find)
        return earned

    def short_of(self, rank: str) -> int:
        """How many more everyday words reach this rank."""
        total = len(self.setup.goal)
        return max(0, ceil(RANKS[rank] * total) - (total - len(self.missing)))


def word_points(find: Find) -> int:
    if not find.scores:
        return 0
    points = len(find.word) - _FREE_LETTERS if find.verdict is Verdict.EVERYDAY else _BONUS_POINTS
    return points + _ALL_LETTERS_POINTS * (len(set(find.word)) == LETTERS)


class Hunt(Game[Setup, State]):
    """A word's move has its verdict as the action. Its numbers say whether it is hidden, and its place in its
    message. A hint's move has the clue as its text, and the word's place in the goal as its number."""

    kind = "hunt"
    setup_type = Setup
    uses_words = True
    takes_lists = False
    shareable = True
    always_shared = True
    group_daily = True
    one_message = True
    free_guesses = True
    hint_allowance = 12
    slow_deal = True

    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal:
        return boards(words) or Refusal("no_boards")

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        """A secret in the options is a board: its letters, the required one first."""
        pool = [options.secret] if options.secret else self.pool(options, words)
        if isinstance(pool, Refusal):
            return pool
        board = rng.choice(pool)
        goal = [
            word for word in words_of(board, words.answer_shelves.values()) if word not in options.blocked
        ]
        return Setup(board, tuple(goal), words.alphabet, options.shared) if goal else Refusal("no_boards")

    def start(self, setup: Setup) -> State:
        return State(setup)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        setup = state.setup
        typed = list(dict.fromkeys(filter(None, map(setup.alphabet.clean, _SEPARATORS.split(entry.text)))))
        if not _is_move(typed, setup, entry.overheard):
            return None
        if len(typed) > MAX_WORDS:
            return Refusal("too_many", {"limit": MAX_WORDS})
        tries = [_judged(word, entry.by, state, words) for word in typed]
        if entry.overheard and any(each.verdict is Verdict.UNKNOWN for each in tries):
            return None
        if not any(each.scores for each in tries):
            if not setup.shared:
                return _refusal(tries, setup)
            if state.misses.count(entry.by) >= MAX_MISSES:
                return Turn(silent=True)
        # The game ends with its last everyday word, so those go last, or a bonus beside one would be lost.
        tries.sort(key=lambda each: each.verdict is Verdict.EVERYDAY)
        moves = (Move(t.verdict.value, t.word, (int(t.hidden), place), t.by) for place, t in enumerate(tries))
        return Turn(tuple(moves))

    def apply(self, state: State, move: Move) -> State:
        if move.action == _HINT:
            return replace(state, clues=(*state.clues, (state.setup.goal[move.numbers[0]], move.text)))
        find = Find(move.text, Verdict(move.action), move.by, bool(move.numbers[0]))
        messages = (
            (*state.messages[:-1], (*state.messages[-1], find))
            if move.numbers[1]
            else (*state.messages, (find,))
        )
        while sum(map(len, messages[1:])) >= _RECENT:
            messages = messages[1:]
        if find.scores:
            return replace(state, finds=(*state.finds, find), messages=messages)
        return replace(state, misses=(*state.misses, find.by), messages=messages)

    def outcome(self, state: State) -> Outcome | None:
        return None if state.missing else Outcome(won=True, winners=tuple(state.scores))

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        """The clue of the shortest missing word that has had none."""
        told = dict(state.open_clues)
        for word in state.missing if len(told) < MAX_OPEN_HINTS else ():
            if word not in told and (clue := masked(words.alphabet.language, word)):
                return Hint({}, moves=(Move(_HINT, clue, (state.setup.goal.index(word),)),))
        return Refusal("clues_open")

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        """Finds count also in a hunt that is given up or left, since few are finished."""
        scores = state.scores if state.setup.shared else {owner: state.scores.total()}
        return {
            who: after_hints(score, hints.get(who, 0), self.hint_allowance) for who, score in scores.items()
        }


def _is_move(typed: Sequence[str], setup: Setup, overheard: bool) -> bool:
    """Talk is a move only if it is nothing but words that fit. A reply may be a comment, so one must fit."""
    if not any(map(str.isalpha, typed)):
        return False
    fitting = [fits(word, setup.letters) for word in typed]
    if overheard:
        return all(fitting)
    return any(fitting) or len(typed) == 1 or (not setup.shared and all(map(str.isalpha, typed)))


def _judged(word: str, by: Player, state: State, words: Lexicon) -> Find:
    letters = state.setup.letters
    if not set(word) <= set(letters):
        verdict = Verdict.OTHER_LETTER
    elif len(word) < SHORTEST:
        verdict = Verdict.SHORT
    elif letters[0] not in word:
        verdict = Verdict.NO_REQUIRED
    elif any(find.word == word for find in state.finds):
        verdict = Verdict.REPEATED
    elif word in state.setup.goal:
        verdict = Verdict.EVERYDAY
    else:
        verdict = Verdict.BONUS if words.accepts(word) else Verdict.UNKNOWN
    word = word[:_LONGEST]
    return Find(word, verdict, by, verdict is not Verdict.EVERYDAY and _is_offensive(word, words))


def _is_offensive(word: str, words: Lexicon) -> bool:
    """Letters that are no word are judged by their parts, since no list has every spelling of an insult."""
    rude = offensive(words.alphabet.language)
    if word in rude or words.accepts(word):
        return word in rude
    return any(word[start:end] in rude for end in range(len(word) + 1) for start in range(end - SHORTEST + 1))


def _refusal(tries: Sequence[Find], setup: Setup) -> Refusal:
    listed = [[each.word, each.verdict.value, each.hidden] for each in tries]
    return Refusal("misses", {"tries": listed, "letters": setup.letters, "language": setup.alphabet.language})
