"""What Wordle and hangman share: a secret word from a list, its clue, and the cost of hints."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol, runtime_checkable

from games.game import Data, Game, Hint, Move, Options, Player, Refusal, Setup, State, after_hints
from games.words.lexicon import Lexicon
from games.words.shipped import spelling

CLUE = "clue"  # the action of the move that shows a loaded list's clue
MEANING = "meaning"  # the action of the move that shows the shipped clue or meaning


class WordGame(Game[Setup, State]):
    uses_words = True
    shareable = True
    challenges = True
    hint_allowance = 3

    @abstractmethod
    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal: ...

    def chosen_secret(self, options: Options, rng: Random, words: Lexicon) -> str | Refusal:
        """The secret that the options set, or else any of the pool."""
        if secret := words.alphabet.fold(options.secret):
            return secret
        pool = self.pool(options, words)
        return pool if isinstance(pool, Refusal) else rng.choice(pool)


HINT_ALLOWANCE = WordGame.hint_allowance


@runtime_checkable
class HasOpener(Protocol):
    """Kept for programs that name it. A game declares this ability by `Game.has_opener`."""

    def opener_name(self, state: Any, words: Lexicon) -> str: ...

    def opener(self, state: Any, words: Lexicon) -> str: ...

    def review(self, state: Any, words: Lexicon, opener: str = "") -> Data: ...


def spelling_of(secret: str, options: Options, words: Lexicon) -> str:
    """The secret as its own list writes it, to reveal at the end. Empty where that is just its letters."""
    spelt = options.spelling or ("" if words.custom else spelling(words.alphabet.language, secret))
    return "" if spelt == secret else spelt


def show_clue() -> Hint:
    """As a move, the clue stays on the board and is paid for once."""
    return Hint({}, moves=(Move(CLUE),))


def less_own_hints(earned: Mapping[Player, int], hints: Mapping[Player, int]) -> dict[Player, int]:
    return {who: after_hints(points, hints.get(who, 0), HINT_ALLOWANCE) for who, points in earned.items()}
