"""Wordle as a game of the bot, alone or on a shared board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from unicodedata import category

from games.game import Data, Entry, Hint, Move, Options, Outcome, Player, Refusal, Turn
from games.word_game import CLUE, MEANING, WordGame, less_own_hints, show_clue, spelling_of
from games.wordle.refusals import alphabet_fault, dictionary_fault, level_fault
from games.wordle.rules import TRIES, Row, known_copies, known_places, reply_to
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon, Pool
from games.words.meanings import masked

SIZES = range(4, 9)
DEFAULT_SIZE = 5
SHARED_TRIES = 12
MEMBER_SHARE = 4  # of the guesses of a shared board

LETTER = "letter"  # the action of the move that shows one

WIN_POINTS, SPARE_GUESS_POINTS, HARD_POINTS, STRICT_POINTS = 20, 5, 10, 15
LETTER_POINTS, PLACE_POINTS, SOLVE_POINTS = 2, 2, 10  # on a shared board


@dataclass(frozen=True, slots=True)
class Setup:
    secret: str
    alphabet: Alphabet
    hard: bool = False
    shared: bool = False
    tries: int = TRIES
    clue: str = ""
    strict: bool = False  # as well as hard
    spelling: str = ""
    clue_shown: bool = False  # from the start

    @property
    def level(self) -> str:
        return "strict" if self.strict else "hard" if self.hard else ""


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    rows: tuple[Row, ...] = ()
    clue_shown: bool = False
    told: tuple[tuple[int, str], ...] = ()  # the places and letters that hints gave
    told_lately: bool = False  # since the last guess
    meaning: str = ""  # the shipped clue or a masked sense, once a hint gave it

    @property
    def placed(self) -> dict[int, str]:
        """The letter of each place that is known."""
        return known_places(self.rows) | dict(self.told)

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
    levels = ("hard", "strict")
    daily = Options(size=DEFAULT_SIZE)
    reviews = True
    has_opener = True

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
        setup = Setup(
            secret,
            alphabet,
            hard=options.level in self.levels,
            shared=options.shared,
            tries=SHARED_TRIES if options.shared else TRIES,
            clue=options.clue,
            strict=options.level == "strict",
            spelling=spelling_of(secret, options, words),
            clue_shown=options.clue_shown and bool(options.clue),
        )
        return alphabet_fault(secret, alphabet) or setup

    def start(self, setup: Setup) -> State:
        return State(setup, clue_shown=setup.clue_shown)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        alphabet = state.setup.alphabet
        word = alphabet.clean(entry.text)
        strangers = alphabet.strangers(word)
        if len(word) < 2 or any(category(char)[0] not in "LM" for char in strangers):
            return None
        fault = _guess_fault(word, state, words) or _share_fault(state, entry)
        if entry.overheard and (fault or not _is_listed(word, state, words)):
            return None
        return fault or Turn((Move("guess", word, by=entry.by),))

    def apply(self, state: State, move: Move) -> State:
        if move.action == CLUE:
            return replace(state, clue_shown=True)
        if move.action == MEANING:
            return replace(state, meaning=move.text)
        if move.action == LETTER:
            return replace(state, told=(*state.told, (move.numbers[0], move.text)), told_lately=True)
        row = Row(move.text, reply_to(move.text, state.setup.secret), move.by)
        return replace(state, rows=(*state.rows, row), told_lately=False)

    def outcome(self, state: State) -> Outcome | None:
        if state.won:
            return Outcome(won=True, measure=len(state.rows), winners=(state.rows[-1].by,))
        return None if state.tries_left > 0 else Outcome(won=False)

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        """A list's clue, a letter, the shipped clue, a word to try. Each builds on those before it."""
        setup, secret = state.setup, state.setup.secret
        if setup.clue and not state.clue_shown:
            return show_clue()
        # A word to try may be the answer, so two other hints come first. So may the last unknown letter.
        given = state.clue_shown + len(state.told) + bool(state.meaning)
        letter_due = (given < 2 or not state.told_lately) and len(state.placed) < len(secret) - 1
        meaning = (
            "" if setup.clue or state.meaning else masked(setup.alphabet.language, secret, setup.spelling)
        )
        if meaning and (state.told or not letter_due):
            return Hint({}, moves=(Move(MEANING, meaning),))
        from games.wordle import advice  # only workers pay for NumPy

        if letter_due:
            data = advice.letter_hint(secret, state.rows, words, state.told)
            return Hint(data, moves=(Move(LETTER, data["letter"], (data["place"],)),))
        return Hint(advice.hint(secret, state.rows, words, told=state.told, **_mode(setup)))

    def opener_name(self, state: State, words: Lexicon) -> str:
        setup = state.setup
        keys = "+".join(source.key for source in (words, words.dictionary) if source)
        return f"{self.kind} {keys} {len(setup.secret)} {setup.level}".strip()

    def opener(self, state: State, words: Lexicon) -> str:
        from games.wordle.advice import solver_for

        choice = solver_for(words, len(state.setup.secret)).choose(**_mode(state.setup))
        return choice.word if choice else ""

    def review(self, state: State, words: Lexicon, opener: str = "") -> Data:
        from games.wordle.advice import Reviewer

        reviewer = Reviewer(state.setup.secret, words, opener=opener, **_mode(state.setup))
        return {"rows": reviewer.verdicts(state.rows), "own": [row.word for row in reviewer.own_game()]}

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        # Finds count only once the word is solved, or one opener on board after board would pay.
        if not state.won:
            return {}
        if state.setup.shared:
            earned = _points_for_finds(state.rows)
        else:
            earned = Counter({owner: WIN_POINTS + SPARE_GUESS_POINTS * state.tries_left})
            earned[owner] += {"hard": HARD_POINTS, "strict": STRICT_POINTS}.get(state.setup.level, 0)
        return less_own_hints(earned, hints)


def _mode(setup: Setup) -> Data:
    return {"hard": setup.hard, "strict": setup.strict, "tries": setup.tries}


def _guess_fault(word: str, state: State, words: Lexicon) -> Refusal | None:
    setup = state.setup
    if word == setup.secret:
        return None
    if fault := alphabet_fault(word, setup.alphabet):
        return fault
    if len(word) != len(setup.secret):
        return Refusal("length", {"count": len(word), "size": len(setup.secret)})
    for number, row in enumerate(state.rows, 1):
        if row.word == word:
            return Refusal("repeated", {"word": setup.alphabet.written(word), "row": number})
    return dictionary_fault(word, setup.alphabet, words) or level_fault(
        word, setup.alphabet, state.rows, setup.level
    )


def _share_fault(state: State, entry: Entry) -> Refusal | None:
    made = sum(row.by == entry.by for row in state.rows) if state.setup.shared else 0
    if made >= MEMBER_SHARE and not entry.idle:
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
