"""Hangman: the player, or a whole group, guesses the bot's word."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from games.game import Entry, Hint, Move, Options, Outcome, Player, Refusal, Turn
from games.hangman.pools import LENGTHS, graded, playable
from games.hangman.position import BLANK, Position, places
from games.word_game import CLUE, MEANING, WordGame, less_own_hints, show_clue, spelling_of
from games.words.alphabet import Alphabet, unsigned
from games.words.lexicon import Lexicon
from games.words.meanings import masked

MEMBER_MISSES = 3  # what one member may spend of a shared board's misses
WIN_POINTS = {"easy": 6, "": 11, "hard": 18}
SPARE_MISS_POINTS = 1
LETTER_POINTS = 2  # on a shared board
MAX_TYPED = 2 * LENGTHS[-1]

SLIP = "slip"  # the action of a wrong whole word that costs no life
WRONG_ARTICLE = "article"  # and of the right word with the wrong article, which wins

_PAGE = re.compile(r"page:([0-9]{1,4})")


@dataclass(frozen=True, slots=True)
class Setup:
    secret: str
    alphabet: Alphabet
    level: str = ""
    shared: bool = False
    clue: str = ""
    spelling: str = ""
    clue_shown: bool = False  # from the start

    @property
    def letters(self) -> str:
        """What is to be guessed: the secret without the spaces and signs that show from the start."""
        return "".join(char for char in self.secret if char in self.alphabet.letters)

    @property
    def revealed(self) -> str:
        signed = replace(self.alphabet, letters=self.alphabet.letters + self.alphabet.strangers(self.secret))
        return signed.revealed(self.secret, self.spelling)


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
    meaning: str = ""  # the shipped clue or a masked sense, once a hint has shown it
    slips: tuple[tuple[int, str], ...] = ()  # each with the number of guesses before it

    @property
    def shown(self) -> str:
        """The secret with `_` for each letter not yet found."""
        letters, mask = self.setup.alphabet.letters, iter(self.position.mask.replace(BLANK, "_"))
        return "".join(next(mask) if char in letters else char for char in self.setup.secret)

    def misses_by(self, player: Player) -> int:
        return sum(guess.by == player and not guess.found for guess in self.guesses)

    def has_guessed(self, text: str) -> bool:
        return any(guess.text == text for guess in self.guesses)


class Hangman(WordGame[Setup, State]):
    """Moves are `guess`, with a letter or a word, `slip`, `article`, `clue` and `meaning`.

    The cursor is the keyboard's page.
    """

    kind = "hangman"
    setup_type = Setup
    levels = ("easy", "hard")
    practises_lists = True
    slow_deal = True

    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal:
        pool = graded(words, options.level) if options.level else playable(words)
        return pool or Refusal("no_words", {"least": LENGTHS[0], "most": LENGTHS[-1]})

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        alphabet = words.alphabet
        secret = self.chosen_secret(options, rng, words)
        if isinstance(secret, Refusal):
            return secret
        strangers = alphabet.strangers(unsigned(secret))
        if len(secret) not in LENGTHS or not unsigned(secret) or (strangers and not strangers.isalpha()):
            return Refusal("bad_secret", {"least": LENGTHS[0], "most": LENGTHS[-1]})
        # Sorted, since the order in which they appear would give the word away.
        alphabet = replace(alphabet, letters=unsigned(alphabet.letters) + "".join(sorted(strangers)))
        clue = options.clue or (_meaning(secret, options.spelling, words) if options.clue_shown else "")
        spelling = spelling_of(secret, options, words)
        return Setup(
            secret, alphabet, options.level or "", options.shared, clue, spelling, options.clue_shown
        )

    def start(self, setup: Setup) -> State:
        return State(setup, Position.blank(len(setup.letters)), clue_shown=setup.clue_shown)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        if entry.pressed and (page := _PAGE.fullmatch(entry.text)):
            return Turn(cursor=page[1])
        setup = state.setup
        text = _cleaned(setup, entry.text)
        if entry.overheard and len(text) > 1:
            # Talk must cost no life, so it must not win either: it would be a free guess.
            return None
        written = " ".join(entry.text.split())[:MAX_TYPED]
        listed = _as_listed(setup, entry.text) if len(text) > 1 else None
        result = setup.letters if listed is not None else _read_guess(state, text, entry.text.strip())
        if listed is False and not setup.shared:
            return Turn((Move(WRONG_ARTICLE, written, by=entry.by),), entry.cursor)
        if setup.clue_shown and not setup.shared and _is_misspelt(result, text):
            return Turn((Move(SLIP, written, by=entry.by),), entry.cursor)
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
        if move.action == MEANING:
            return replace(state, meaning=move.text)
        if move.action in (SLIP, WRONG_ARTICLE):
            state = replace(state, slips=(*state.slips, (len(state.guesses), move.text)))
            if move.action == SLIP:
                return state
            move = Move("guess", state.setup.letters, by=move.by)
        secret, before = state.setup.letters, state.position
        if len(move.text) == 1:
            after = before.after_letter(move.text, places(move.text, secret))
        else:
            after = before.after_word(move.text, move.text == secret)
        found = len(set(secret) & after.tried - before.tried)
        return replace(state, position=after, guesses=(*state.guesses, Guess(move.text, move.by, found)))

    def outcome(self, state: State) -> Outcome | None:
        if state.position.solved:
            wrong = len(state.slips) + sum(len(guess.text) > 1 for guess in state.guesses[:-1])
            return Outcome(True, state.position.misses, (state.guesses[-1].by,), wrong)
        return Outcome(won=False) if state.position.lost else None

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        """The clue or the meaning, then a letter at a time. Each is a move, so it stays on the board."""
        setup = state.setup
        if setup.clue and not state.clue_shown:
            return show_clue()
        if not (setup.clue or state.meaning) and (meaning := _meaning(setup.secret, setup.spelling, words)):
            return Hint({}, moves=(Move(MEANING, meaning),))
        from games.hangman.solver import telling_letter  # NumPy loads in worker processes only

        letter = telling_letter(words.dictionary or words, state.position, setup.letters)
        return Hint({"letter": letter}, moves=(Move("guess", letter),))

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


def _meaning(secret: str, spelling: str, words: Lexicon) -> str:
    """The clue or a masked sense, for a shipped list or one that has it as its dictionary."""
    return masked(words.alphabet.language, secret, spelling) if words.frequencies or words.dictionary else ""


def _cleaned(setup: Setup, typed: str) -> str:
    """A whole answer may come as its list writes it, with an article, and with or without its signs."""
    alphabet = setup.alphabet
    text = alphabet.clean(typed) or typed.strip()
    if len(typed.strip()) == 1 and len(set(text)) == 1:  # ß is played as ss
        return text[0]
    if len(text) > MAX_TYPED or not alphabet.strangers(text) or _is_several(text, alphabet):
        return text
    full = alphabet.clean(setup.spelling)
    if text in (setup.secret, full):
        return setup.letters
    if full not in ("", setup.secret) and len(unsigned(text)) != len(setup.letters):
        from games.words.reading import admit  # few guesses need the reader

        if entry := admit(typed, "", alphabet):
            text = entry[0].letters
    is_phrase = setup.secret != setup.letters or (full and len(unsigned(text)) == len(setup.letters))
    return (unsigned(text) or text) if is_phrase else text


def _as_listed(setup: Setup, typed: str) -> bool | None:
    """True for an answer that the entry lists, False for one with the wrong article, and else None."""
    if not (setup.spelling or setup.clue_shown):
        return None
    from games.study import Grade, judge  # few guesses need the reader

    spelling, language = setup.spelling or setup.secret, setup.alphabet.language
    verdict = judge(typed, spelling, language)
    if verdict.grade is Grade.ACCENT:  # some accents are no letters here: compare again without those
        verdict = judge(setup.alphabet.fold(typed), setup.alphabet.fold(verdict.form), language)
    return verdict.right if verdict.right or verdict.grade is Grade.ARTICLE else None


def _is_misspelt(result: str | Refusal | None, text: str) -> bool:
    """Whether the text was meant as the whole word, though it cannot be a guess."""
    if isinstance(result, Refusal):
        return result.reason == "wrong_length"
    return result is None and len(text) <= MAX_TYPED and unsigned(text).isalpha()


def _is_several(text: str, alphabet: Alphabet) -> bool:
    return all(len(part) == 1 and part in alphabet.letters for part in re.split(r"[\s,]+", text))


def _read_guess(state: State, text: str, typed: str) -> str | Refusal | None:
    """The letter or word that cleaned text guesses."""
    alphabet, length = state.setup.alphabet, len(state.setup.letters)
    if not text or len(text) > MAX_TYPED:
        return None
    if strangers := alphabet.strangers(text):
        if len(text) == 1 or (len(text) == length and strangers.isalpha()):
            reason = "other_alphabet" if strangers.isalpha() else "not_a_letter"
            return Refusal(reason, {"letter": alphabet.upper(strangers[0]), "alphabet": alphabet.span})
        return Refusal("one_at_a_time") if _is_several(text, alphabet) else None
    if len(text) not in (1, length) and len(typed) == 1:
        return Refusal("in_parts", {"letter": alphabet.upper(typed), "parts": " ".join(alphabet.upper(text))})
    if len(text) not in (1, length):
        return Refusal("wrong_length", {"length": length, "typed": len(text)})
    if state.has_guessed(text):
        return Refusal("tried", {"guess": alphabet.upper(text)})
    return text


def _share_is_spent(state: State, entry: Entry) -> bool:
    return state.setup.shared and not entry.idle and state.misses_by(entry.by) >= MEMBER_MISSES
