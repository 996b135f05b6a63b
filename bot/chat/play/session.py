"""A stored game, brought to life: replay, moves and undo, the same for every kind."""

import re
import zlib
from contextvars import ContextVar
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.chat.events import is_anonymous
from bot.chat.play.replays import Mark, Replay, Replays, decode_moves, played_out
from bot.chat.play.replays import encode_move as encode_move
from bot.chat.play.terms import Notes, Terms
from bot.store import games
from bot.store.changes import Changes
from bot.store.games import Record
from bot.views.registry import VIEWS
from games.game import GAME_ITSELF, Game, Hint, Move, Outcome, Player

MAX_MOVES = 10_000
IDLE_SECONDS = 600
_FAR = 200  # moves, or a few milliseconds
_MOVER = re.compile(r"\],(-?\d+),\d+\]\n")

_TERMS, _NOTES = TypeAdapter(Terms), TypeAdapter(Notes)
_replays = Replays()


@cache
def _setup_adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(VIEWS[kind].game.setup_type)


def encode_setup(kind: str, setup: object) -> str:
    return _setup_adapter(kind).dump_json(setup).decode()


def decode_setup(kind: str, text: str) -> Any:
    return _setup_adapter(kind).validate_json(text)


def encode_terms(terms: Terms) -> str:
    return _TERMS.dump_json(terms, exclude_defaults=True).decode()


class FarBehind(Exception):
    """A game's state is too many moves away to be replayed on the event loop."""

    def __init__(self, key: object, game: Game[Any, Any], replay: Replay) -> None:
        self.key, self.game, self.replay = key, game, replay


# Set by a caller that catches FarBehind, to the replays that it has had made elsewhere.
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
        _replays.keep(self._key, self._replay)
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

    def open_to(self, player: Player) -> bool:
        # An anonymous sender presses buttons under their real id, so their board cannot tell its owner.
        return self.record.owner == player or self.shared or is_anonymous(self.record.owner)

    def idle(self, now: float) -> bool:
        return self.shared and now - self.notes.moved >= IDLE_SECONDS

    def seconds(self, now: float) -> int | None:
        """How long it has taken. Games that were dealt before this was kept have no start."""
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
            _replays.drop(self._key)
        else:
            _replays.keep(self._key, self._replayed())
