"""Hangman: the player, or a whole group, guesses the bot's word."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from games.game import Entry, Hint, Move, Options, Outcome, Player, Refusal, Turn
from games.hangman.pools import LENGTHS, graded, playable
from games.hangman.position import Position, places
from games.word_game import CLUE, WordGame, less_own_hints, show_clue
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon

MEMBER_MISSES = 3  # what one member may spend of a shared board's misses
WIN_POINTS = {"easy": 10, "": 15, "hard": 25}
SPARE_MISS_POINTS = 2
LETTER_POINTS = 2  # on a shared board

_PAGE = re.compile(r"page:([0-9]{1,4})")


@dataclass(frozen=True, slots=True)
class Setup:
    secret: str
    alphabet: Alphabet
    level: str = ""
    shared: bool = False
    clue: str = ""


@dataclass(frozen=True, slots=True)
class Guess:
    text: str  # a letter or a word
    by: Player
    found: int  # how many different letters it uncovered; 0 is a miss


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    position: Position
    guesses: tuple[Guess, ...] = ()
    clue_shown: bool = False

    def misses_by(self, player: Player) -> int:
        return sum(guess.by == player and not guess.found for guess in self.guesses)

    def has_guessed(self, text: str) -> bool:
        return any(guess.text == text for guess in self.guesses)


class Hangman(WordGame[Setup, State]):
    """Moves are `guess`, with a letter or a word, and `clue`. The cursor is the keyboard's page."""

    kind = "hangman"
    setup_type = Setup
    levels = ("easy", "hard")
    slow_deal = True

    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal:
        pool = graded(words, options.level) if options.level else playable(words)
        return pool or Refusal("no_words", {"least": LENGTHS[0], "most": LENGTHS[-1]})

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        alphabet = words.alphabet
        secret = self.chosen_secret(options, rng, words)
        if isinstance(secret, Refusal):
            return secret
        strangers = alphabet.strangers(secret)
        if len(secret) not in LENGTHS or (strangers and not strangers.isalpha()):
            return Refusal("bad_secret", {"least": LENGTHS[0], "most": LENGTHS[-1]})
        # Sorted, since the order in which they appear would give the word away.
        alphabet = replace(alphabet, letters=alphabet.letters + "".join(sorted(strangers)))
        return Setup(secret, alphabet, options.level or "", options.shared, options.clue)

    def start(self, setup: Setup) -> State:
        return State(setup, Position.blank(len(setup.secret)))

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        if entry.pressed and (page := _PAGE.fullmatch(entry.text)):
            return Turn(cursor=page[1])
        setup = state.setup
        text = setup.alphabet.clean(entry.text) or entry.text.strip()
        if entry.overheard and len(text) > 1:
            # Talk must cost no life, so it must not win either: it would be a free guess.
            return None
        result = _read_guess(state, text)
        if result is None:
            return None
        if isinstance(result, str) and _share_is_spent(state, entry):
            # Right guesses are refused too, or a refusal would tell that a guess is wrong.
            result = Refusal("share_spent", {"count": MEMBER_MISSES})
        if isinstance(result, Refusal):
            return None if entry.overheard else result
        return Turn((Move("guess", result, by=entry.by),), entry.cursor)

    def apply(self, state: State, move: Move) -> State:
        if move.action == CLUE:
            return replace(state, clue_shown=True)
        secret, before = state.setup.secret, state.position
        if len(move.text) == 1:
            after = before.after_letter(move.text, places(move.text, secret))
        else:
            after = before.after_word(move.text, move.text == secret)
        found = len(set(secret) & after.tried - before.tried)
        return replace(state, position=after, guesses=(*state.guesses, Guess(move.text, move.by, found)))

    def outcome(self, state: State) -> Outcome | None:
        if state.position.solved:
            return Outcome(won=True, measure=state.position.misses)
        return Outcome(won=False) if state.position.lost else None

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        if state.setup.clue and not state.clue_shown:
            return show_clue()
        from games.hangman.solver import advise  # NumPy loads in worker processes only

        advice = advise(words, state.position, state.setup.secret)
        return Hint({"letter": advice.letter, "holding": advice.holding, "fitting": advice.fitting})

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        if not state.position.solved:
            return {}
        win = WIN_POINTS[state.setup.level]
        earned: Counter[Player] = Counter()
        if state.setup.shared:
            for guess in state.guesses:
                earned[guess.by] += LETTER_POINTS * guess.found
            earned[state.guesses[-1].by] += win // 2
        else:
            earned[owner] = win + SPARE_MISS_POINTS * state.position.misses_left
        return less_own_hints(+earned, hints)  # + drops those who found nothing


def _read_guess(state: State, text: str) -> str | Refusal | None:
    """The letter or word that cleaned text guesses."""
    alphabet, length = state.setup.alphabet, len(state.setup.secret)
    if not text or len(text) > 2 * LENGTHS[-1]:
        return None
    if strangers := alphabet.strangers(text):
        if len(text) == 1 or (len(text) == length and strangers.isalpha()):
            ends = alphabet.upper(f"{alphabet.letters[0]}–{alphabet.letters[-1]}")
            reason = "other_alphabet" if strangers.isalpha() else "not_a_letter"
            return Refusal(reason, {"letter": alphabet.upper(strangers[0]), "alphabet": ends})
        several = all(len(part) == 1 and part in alphabet.letters for part in re.split(r"[\s,]+", text))
        return Refusal("one_at_a_time") if several else None
    if len(text) not in (1, length):
        return Refusal("wrong_length", {"length": length, "typed": len(text)})
    if state.has_guessed(text):
        return Refusal("tried", {"guess": alphabet.upper(text)})
    return text


def _share_is_spent(state: State, entry: Entry) -> bool:
    return state.setup.shared and not entry.idle and state.misses_by(entry.by) >= MEMBER_MISSES
