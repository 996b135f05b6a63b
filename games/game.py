"""The interface that every game implements.

A stored game is a setup and a list of moves. `start` and `apply` rebuild its state from those
alone, so they call no solver, lexicon or random source, and never refuse a move.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from random import Random
from typing import Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from games.words.lexicon import Lexicon

Setup = TypeVar("Setup")
State = TypeVar("State")

Player = int
Data = dict[str, Any]
"""Plain JSON values. They are stored, so a tuple comes back as a list."""

GAME_ITSELF: Player = 0


@dataclass(frozen=True, slots=True)
class Card:
    """A word with its clue, for a game that asks several."""

    word: str  # in its letters for play
    clue: str
    spelling: str = ""  # as its list writes it


@dataclass(frozen=True, slots=True)
class Options:
    """What a player asked for, already checked against the game's `sizes` and `levels`."""

    size: int | None = None
    level: str | None = None
    shared: bool = False
    secret: str = ""  # drawn from `pool`, or set by a daily or a challenge
    clue: str = ""  # what a word list says of the secret
    spelling: str = ""  # the secret as its list writes it, where that differs from its letters for play
    clue_shown: bool = False  # from the start, and free
    cards: tuple[Card, ...] = ()  # drawn from `pool`, for a game that sets `cards`
    blocked: frozenset[str] = frozenset()  # words that the operator or the group does not want asked


@dataclass(frozen=True, slots=True)
class Move:
    """One step to store, replay and undo. Each game gives the fields their meaning."""

    action: str
    text: str = ""
    numbers: tuple[int, ...] = ()
    by: Player = GAME_ITSELF
    hints: int = 0  # what the move costs in hints; undoing it refunds nothing


@dataclass(frozen=True, slots=True)
class Entry:
    """What a player typed or pressed. A client can send any text, also as a press."""

    text: str
    by: Player
    pressed: bool = False
    cursor: str = ""  # as the last turn left it
    overheard: bool = False  # talk beside a shared board: take it only if it is plainly a move
    idle: bool = False  # nobody has moved on this shared board for a while, so members' quotas are lifted
    hint: "Hint | None" = None  # the open hint, if only its last press is left
    language: str = ""  # of the player's screens, for a game whose moves are typed as words


@dataclass(frozen=True, slots=True)
class Turn:
    """An accepted entry: moves to make, and the selection (a cell, a page) that is kept beside them."""

    moves: tuple[Move, ...] = ()
    cursor: str = ""
    silent: bool = False  # save the moves, and do not show the board again


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why something was not accepted. It costs the player nothing."""

    reason: str
    details: Data = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Hint:
    """Help for one position, shown in `stages` presses that each count as one hint.

    The last press also makes `moves`, if there are any.
    """

    data: Data
    stages: int = 1
    moves: tuple[Move, ...] = ()
    charged: int | None = None  # if set, only this many of the first presses count, and the rest are free


@dataclass(frozen=True, slots=True)
class Outcome:
    won: bool
    measure: int | None = None  # for a player's record: guesses, misses, length
    # Who won a shared board. A game that leaves this None is taken to be won by its last mover.
    winners: tuple[Player, ...] | None = field(default=None, compare=False)
    # Whole words that were typed for the secret and were not it, where a report holds those against a win.
    wrong_words: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Deadline:
    """A move that makes itself, so many seconds after the players were first shown this state.

    The clock runs on for as long as the game names the same move, so the move must differ for each step.
    """

    seconds: float
    move: Move


class Game(ABC, Generic[Setup, State]):
    """Rules, as pure functions. A setup is a frozen dataclass of JSON-like fields.

    What a game can do is declared by the class attributes below, and by nothing else.
    `words` is the game's lexicon where `uses_words` is set, and an empty one elsewhere.
    """

    kind: ClassVar[str]  # also the chat command
    setup_type: type[Setup]

    # What a player may ask for
    sizes: ClassVar[range] = range(0)
    levels: ClassVar[tuple[str, ...]] = ()
    private_levels: ClassVar[tuple[str, ...]] = ()  # not offered in groups
    uses_words: ClassVar[bool] = False
    takes_lists: ClassVar[bool] = True  # its words may come from a loaded list
    cards: ClassVar[int] = 0  # how many words with clues it is dealt, in place of one secret
    commands: ClassVar[tuple[str, ...]] = ()  # chat commands that reach `interpret` as "/name"

    # Where else it is played
    daily: ClassVar[Options | None] = None  # the options of its daily puzzle, if it has one
    challenges: ClassVar[bool] = False  # a player can set its secret for a friend
    practises_lists: ClassVar[bool] = False  # /practice asks a list's words in it
    reads_puzzles: ClassVar[bool] = False  # `read` takes a player's own puzzle

    # In a group
    shareable: ClassVar[bool] = False  # a group can play one board together
    always_shared: ClassVar[bool] = False  # in a group, nobody gets a board of their own
    group_daily: ClassVar[bool] = False  # a group has one board a day, which ends at its midnight
    one_message: ClassVar[bool] = False  # typed moves edit the shared board, until `round` changes
    free_guesses: ClassVar[bool] = False  # a wrong guess costs nothing, so plain talk may always be one

    # During play
    undoable: ClassVar[bool] = False
    has_hints: ClassVar[bool] = True
    hint_allowance: ClassVar[int] = 0  # each hint costs one such part of the points; 0 where that is not said
    responds: ClassVar[bool] = False  # `respond` makes the game's own moves
    reviews: ClassVar[bool] = False  # `review` analyses a finished game
    has_opener: ClassVar[bool] = False  # its review starts from `opener`, which is slow and so is stored
    slow_deal: ClassVar[bool] = False  # `pool` and `deal` need a worker process
    slow_response: ClassVar[bool] = False  # `respond` needs a worker process

    # On the leaderboards
    scored: ClassVar[bool] = True
    high_score: ClassVar[bool] = False  # ranked by the best `ranked_score`, not by the sum of points
    rankings: ClassVar[tuple[str, ...]] = ()  # leaderboards beside the one named `kind`

    def __init_subclass__(cls) -> None:
        """Games written for earlier releases declare these abilities only by defining the method."""
        super().__init_subclass__()
        methods = {
            "reads_puzzles": "read",
            "responds": "respond",
            "reviews": "review",
            "has_opener": "opener",
        }
        for ability, method in methods.items():
            if getattr(cls, method) is not getattr(Game, method) and ability not in vars(cls):
                setattr(cls, ability, True)

    # Every game

    @abstractmethod
    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal: ...

    @abstractmethod
    def start(self, setup: Setup) -> State: ...

    @abstractmethod
    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        """None means "not for me": the text does not look like a move of this game."""

    @abstractmethod
    def apply(self, state: State, move: Move) -> State: ...

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while the game is open."""

    # Hints and points

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        """Runs in a worker process."""
        return Refusal("no_hints")

    def daily_on(self, day: date) -> Options:
        """The options of that date's daily puzzle, for a game that has one."""
        return self.daily or Options()

    def cursor_after_undo(self, cursor: str) -> str:
        """What stays selected when a move is taken back."""
        return ""

    def forfeit(self, state: State) -> Outcome:
        """The outcome of giving up here."""
        return Outcome(won=False)

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        """What each player earned when the game ended or was given up. Those left out earned nothing."""
        return {}

    def practice(self, state: State) -> bool:
        """Whether this game is too easy to learn by heart to be worth points."""
        return False

    def ranking(self, state: State) -> str:
        """The leaderboard that this game counts for."""
        return self.kind

    def ranked_score(self, state: State) -> int:
        """What a `high_score` game is ranked by."""
        return (self.outcome(state) or self.forfeit(state)).measure or 0

    # A secret word

    def pool(self, options: Options, words: Lexicon) -> Sequence[str] | Refusal | None:
        """The secrets that these options can deal, or None for a game without a secret word."""
        return None

    # A player's own puzzles

    def is_puzzle(self, text: str, expected: bool) -> bool:
        """A quick look. Text that follows the game's command is `expected`: a puzzle, or else options."""
        options = {*self.levels, *map(str, self.sizes), "group"}
        return expected and not all(
            word in options or word.startswith("for=") for word in text.lower().split()
        )

    def found_none(self, refusal: Refusal) -> bool:
        """Whether `read` refused because there was no puzzle at all, and not a faulty one."""
        return True

    def read(self, source: bytes | str, number: int = 1) -> Setup | Refusal | None:
        """The player's own puzzle, the `number`th of a file or pasted text; None if the game takes none."""
        return None

    def copied(self, source: bytes | str, number: int, setups: Sequence[Setup]) -> int | None:
        """Which of the setups that puzzle is plainly a copy of, whether or not it can still be solved."""
        return None

    def identity(self, setup: Setup) -> str:
        """Equal for two setups when help with one would be help with the other."""
        return ""

    def export(self, state: State) -> str | None:
        """The position as text that `read` takes back."""
        return None

    # Moves that the game makes

    def respond(self, state: State, rng: Random, words: Lexicon) -> Move | None:
        """The game's own move, if one is due. Asked at the start and after each move, until it is None."""
        return None

    def deadline(self, state: State) -> Deadline | None:
        """Unlike a tick, a deadline is stored: it works in groups, and the game goes on after a restart."""
        return None

    def round(self, state: State) -> int:
        """For a `one_message` game: each round, such as a question, gets a new message."""
        return 0

    def tick(self, state: State) -> tuple[float, Move] | None:
        """The move that makes itself, and how many seconds after this state was shown."""
        return None

    def pause(self, state: State) -> Move | None:
        """The move that stops the ticks, made when the player may not be seeing the board."""
        return None

    # Reviews

    def review(self, state: State, words: Lexicon, opener: str = "") -> Data | None:
        """An analysis of a finished game. Runs in a worker process."""
        return None

    def opener(self, state: State, words: Lexicon) -> str:
        """The solver's first move. Runs in a worker process."""
        return ""

    def opener_name(self, state: State, words: Lexicon) -> str:
        """Equal for all games that have the same opener."""
        return self.kind


AnyGame = Game[Any, Any]


@runtime_checkable
class KnowsPuzzles(Protocol):
    """Kept for programs that name it. Every `Game` has these methods."""

    def is_puzzle(self, text: str, expected: bool) -> bool: ...

    def found_none(self, refusal: Refusal) -> bool: ...


def after_hints(points: int, hints: int, allowance: int) -> int:
    """Each hint costs an equal share of the points, and `allowance` hints cost them all."""
    return points * max(0, allowance - hints) // allowance
