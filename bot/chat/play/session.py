"""A stored game with its state: replay, moves and undo, the same for every kind of game."""

import re
import zlib
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from bot.chat.events import is_anonymous
from bot.chat.play import slots
from bot.chat.play.replays import Mark, Replay, decode_moves, played_out, replay_cache
from bot.chat.play.replays import encode_move as encode_move
from bot.store import games, timers
from bot.store.changes import Changes
from bot.store.games import Record
from bot.views.registry import VIEWS
from games.game import GAME_ITSELF, Game, Hint, Move, Outcome, Player

MAX_MOVES = 10_000
IDLE_SECONDS = 600
_FAR = 200  # moves; replaying more would hold the event loop for over a few milliseconds
_MOVER = re.compile(r"\],(-?\d+),\d+\]\n")
_replays = replay_cache()


@dataclass(frozen=True, slots=True)
class Terms:
    """What was settled when the game was dealt. Stored as JSON, so a new field needs a default."""

    again: str = ""  # the command that deals another like it
    language: str = ""  # of the game's words
    word_list: int | None = None
    list_name: str = ""
    secret: str = ""
    credit: int = 0  # the group whose leaderboard the game counts for
    everywhere: bool = True  # whether it counts for the global one
    unscored: str = ""  # why it earns no points: a key of `game.unscored`, or empty if it does
    watched: bool = False  # the list's managers see the result
    identity: str = ""
    # Set when the player knows the secret, since hints and reviews could then help with another game.
    unaided: bool = False
    # The language of a shared board, so that it does not change with each mover. Stored as "speech".
    screen_language: Annotated[str, Field(alias="speech")] = ""
    started: float = 0
    ends: float = 0  # when a group's board for the day is over
    # In practice: how many of the round's words were solved before this one, and how many it has.
    progress: tuple[int, int] | None = None


@dataclass(slots=True)
class Notes:
    """What undo must not erase. Stored as JSON, so a new field needs a default."""

    cursor: str = ""
    hints: dict[Player, int] = field(default_factory=dict)
    hint: Hint | None = None
    hinted: int = 0  # the position that `hint` is for
    stage: int = 0
    # The highest stage of a hint that was paid for, by position.
    paid: dict[int, int] = field(default_factory=dict)
    moved: float = 0  # on a shared board: when anyone last moved
    visits: dict[Player, float] = field(default_factory=dict)  # and when each member last used it
    # Hashes of movers who have since used /forgetme; kept until the game ends.
    erased: list[str] = field(default_factory=list)
    points: dict[Player, int] = field(default_factory=dict)
    setter: Player = 0  # the member who set a shared board's word
    posted: float = 0  # of a `one_message` game: when its board was last sent as a new message
    round: int = 0  # and which round that message shows
    burst: int = 0  # and how many turns have come since the board was last left alone for a while


_TERMS, _NOTES = TypeAdapter(Terms), TypeAdapter(Notes)


@cache
def _setup_adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(VIEWS[kind].game.setup_type)


def encode_setup(kind: str, setup: object) -> str:
    return _setup_adapter(kind).dump_json(setup).decode()


def decode_setup(kind: str, text: str) -> Any:
    return _setup_adapter(kind).validate_json(text)


def encode_terms(terms: Terms) -> str:
    return _TERMS.dump_json(terms, exclude_defaults=True, by_alias=True).decode()


class FarBehind(Exception):
    """A game's state is too many moves away to be replayed on the event loop."""

    def __init__(self, key: object, game: Game[Any, Any], replay: Replay) -> None:
        self.key, self.game, self.replay = key, game, replay


# A caller that catches FarBehind sets this to the replays that it has had a worker make.
caught_up: ContextVar[dict[object, Replay] | None] = ContextVar("caught_up", default=None)


class Session:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.view = VIEWS[record.kind]
        self.game = self.view.game
        self.terms = _TERMS.validate_json(record.terms)
        self.notes = _NOTES.validate_json(record.notes)
        self.log = record.moves
        self.over = record.ended is not None
        self.mode = slots.mode_of(record.slot)
        self.daily = slots.dated(record.slot)  # also of a past day
        self._key = (record.id, record.setup)
        self._replay: Replay | None = None

    @property
    def state(self) -> Any:
        return self._replayed().last.state

    def _replayed(self) -> Replay:
        if self._replay is not None and self._replay.log is self.log:
            return self._replay
        made = caught_up.get()
        known = (made or {}).get(self._key) or self._replay or _replays.get(self._key)
        known = known or Replay.at_start(self.game.start(decode_setup(self.record.kind, self.record.setup)))
        replay = known.within(self.log)
        if made is not None and self._key not in made and self.log.count("\n", replay.last.end) > _FAR:
            raise FarBehind(self._key, self.game, replay)
        self._replay = played_out(self.game, replay)
        _replays[self._key] = self._replay
        return self._replay

    @property
    def moves(self) -> list[Move]:
        return decode_moves(self.log)

    @property
    def length(self) -> int:
        return self.log.count("\n")

    @property
    def position(self) -> int:
        return zlib.crc32(self.log.encode())

    @property
    def open_hint(self) -> tuple[Hint | None, int]:
        """The hint that is being read at this position, and how many of its stages are open."""
        notes = self.notes
        return (notes.hint, notes.stage) if notes.hint and notes.hinted == self.position else (None, 0)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    @property
    def shared(self) -> bool:
        return self.record.owner == self.record.chat < 0

    @property
    def movers(self) -> list[Player]:
        return [by for by in map(int, dict.fromkeys(_MOVER.findall(self.log))) if by != GAME_ITSELF]

    @property
    def timer(self) -> tuple[str, float] | None:
        """The name and the seconds of the timer for the game's deadline.

        The name holds the move that is due, so a timer that is left from an earlier step does nothing.
        """
        due = None if self.over else self.game.deadline(self.state)
        if due is None:
            return None
        return timers.deadline_name(
            self.record.id, f"{zlib.crc32(encode_move(due.move).encode()):x}"
        ), due.seconds

    def open_to(self, player: Player) -> bool:
        # An anonymous sender presses buttons under their real id, so their board is open to anyone.
        return self.record.owner == player or self.shared or is_anonymous(self.record.owner)

    def idle(self, now: float) -> bool:
        return self.shared and now - self.notes.moved >= IDLE_SECONDS

    def seconds(self, now: float) -> int | None:
        """How long the game has taken, or None for a game from a release that did not store its start."""
        return round((self.record.ended or now) - self.terms.started) if self.terms.started else None

    def touched_by(self, player: Player) -> float:
        return self.notes.visits.get(player, 0) if self.shared else self.record.touched

    def apply(self, move: Move) -> None:
        replay = self._replayed()
        state = self.game.apply(replay.last.state, move)
        self.log += encode_move(move)
        self._replay = replay.reaching(self.log, Mark(replay.last.moves + 1, len(self.log), state))
        self.notes.hint, self.notes.stage = None, 0
        self.charge(move.by, move.hints)

    def charge(self, player: Player, hints: int) -> None:
        if hints:
            self.notes.hints[player] = self.notes.hints.get(player, 0) + hints

    def undo(self, count: int) -> int:
        """Take back players' moves, each with the game's answers to it. Returns how many there were."""
        end = cut = len(self.log)
        taken = 0
        while end and taken < count:
            start = self.log.rfind("\n", 0, end - 1) + 1
            if int(self.log[start:end].rsplit(",", 2)[1]) != GAME_ITSELF:
                cut, taken = start, taken + 1
            end = start
        if taken:
            self.log = self.log[:cut]
            self.notes.hint, self.notes.stage = None, 0
            self.notes.cursor = self.game.cursor_after_undo(self.notes.cursor)
        return taken

    def save(self, changes: Changes, now: float) -> None:
        if self.over:
            self.notes.erased.clear()
        record = self.record._replace(
            moves=self.log,
            notes=_NOTES.dump_json(self.notes, exclude_defaults=True).decode(),
            ticking=not self.over and self.game.tick(self.state) is not None,
            touched=now,
            ended=(self.record.ended or now) if self.over else None,
        )
        self.record = games.save(changes, record)
        if self.over:
            _replays.pop(self._key, None)
        else:
            _replays[self._key] = self._replayed()
