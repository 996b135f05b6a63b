"""The interface that every game's view implements.

A view draws only what is particular to its game. The frame around it is the same for all: the
title, the Hint, Undo and Give up buttons, and on the last screen the points and "Play again".

Its locale file has `name` (with an emoji first), `summary` (one line for the command menu),
`rules`, `level.*` for each level, `ranking.*` for each further leaderboard, `best` (a record,
from `{measure}`) where outcomes have a measure, and `refusal.*` for each reason.
It may add `level_rules`, shown once a level is chosen, and `group_rules`, shown in a group.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from bot.locales import Translator
from games.game import Data, Game, Hint, Move, Player, Refusal, State

MAX_ROW = 8
MAX_KEYS = 90  # Telegram takes 100 buttons, and the frame adds its own
MAX_ENTRY_BYTES = 36  # of 64 bytes of button data; the rest names the game and its revision
MAX_BOARD_TEXT = 3200  # of 4,096 characters; the frame needs the rest
MAX_WIDTH = 30  # characters of monospace that fit a phone

T = TypeVar("T")


COMMAND = "/learn"


@dataclass(frozen=True, slots=True)
class Key:
    """A button of a board. A press reaches the game's `interpret`, perhaps after later moves."""

    label: str
    entry: str = ""  # empty for a filler, which does nothing
    command: str = ""  # in place of an entry: a chat command, answered in a new message
    style: str = ""  # "primary", "success" or "danger"; older apps ignore it


@dataclass(frozen=True, slots=True)
class Board:
    text: str  # Telegram HTML
    keys: Sequence[Sequence[Key]] = ()


@dataclass(frozen=True, slots=True)
class Scene(Generic[State]):
    """Everything that a board is drawn from."""

    state: State
    t: Translator
    over: bool = False  # ended or given up: reveal the answer and offer no keys
    cursor: str = ""
    hint: Hint | None = None  # shown until the next move, and after its own moves at the last stage
    stage: int = 0  # how many of the hint's stages are open, from 1
    contrast: bool = False
    group: bool = False  # the frame says how to move in a group, so do not say "type"
    names: Mapping[Player, str] = field(default_factory=dict)  # on a shared board; not escaped
    candidates: bool = True  # whether the player wants possible values worked out for them
    seconds: int | None = None  # how long a finished game took
    letters: bool = False  # the front end may have no colours
    burst: int = 0  # on a shared board: how many of the last turns came close together


class View(ABC, Generic[State]):
    game: Game[Any, State]
    distribution = range(0)  # the measures of wins that a player's record shows as bars
    menu_level = ""  # the level that the menu's button asks for; the game without it is behind "More"
    tall = False  # its board fills a phone, so the frame saves lines
    remembers_level = False  # a screen offers the levels, and a game with none named has the last one
    shows_scores = False  # its shared board lists the members' scores, so the last screen need not
    fastest_daily = 0  # seconds; no person wins its daily in fewer, so such a win gets no medal

    def details(self, state: State, t: Translator) -> Sequence[str]:
        """What follows the game's name in the title, such as its size and level. HTML."""
        return ()

    @abstractmethod
    def board(self, scene: Scene[State]) -> Board:
        """The position, any hint, and what to do next or how it ended."""

    def refusal(self, refusal: Refusal, t: Translator) -> str:
        """HTML of at most 200 characters where it can answer a press, since that is a toast."""
        key = f"{self.game.kind}.refusal.{refusal.reason}"
        return t(key if t.has(key) else f"game.refusal.{refusal.reason}", **refusal.details)

    def refusal_keys(self, refusal: Refusal, t: Translator) -> Sequence[Key]:
        """Keys with commands, shown under a refusal."""
        return ()

    def share(self, scene: Scene[State]) -> str:
        """Plain text that shows how a finished daily went without spoiling it."""
        return ""

    def steps(self, scene: Scene[State], moves: Sequence[Move]) -> str:
        """How a finished daily was played, for others who have finished it. HTML of up to 600 characters."""
        return ""

    def worth_reviewing(self, state: State) -> bool:
        """Whether a finished game's review would have anything to say."""
        return True

    def review(self, scene: Scene[State], data: Data) -> str:
        """The HTML for what the game's `review` found."""
        return ""


AnyView = View[Any]


def rows(items: Sequence[T], width: int = MAX_ROW) -> list[Sequence[T]]:
    return [items[start : start + width] for start in range(0, len(items), width)]


def icon_and_name(kind: str, t: Translator) -> tuple[str, str]:
    icon, _, name = t.plain(f"{kind}.name").partition(" ")
    return icon, name


@dataclass(frozen=True, slots=True)
class Lesson:
    board: Board  # all of its keys carry commands
    passed: str = ""  # the topic, when the player has just answered rightly


class Course(Protocol):
    """A game's lessons. A lesson in progress lives in its keys, so nothing of it is stored."""

    def lesson(self, request: str, passed: Collection[str], seed: int, language: str) -> Lesson | None:
        """The screen for what follows the command, or None if it names no topic. Runs in a worker process.

        `seed` picks the exercise, unless the request goes on with one.
        """
