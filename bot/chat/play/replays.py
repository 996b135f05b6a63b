"""The states of games in play, kept at intervals, so that no move or undo replays a whole log."""

import json
from typing import Any, NamedTuple

from cachetools import LRUCache
from pydantic_core import to_json

from games.game import Game, Move

STEP = 32  # moves between kept states
_KEPT_GAMES = 5000
# Characters of all the cached logs; their states take a few times as much memory.
_KEPT_CHARACTERS = 50_000_000


def encode_move(move: Move) -> str:
    """A line for each move, so that making one only appends."""
    return to_json([move.action, move.text, move.numbers, move.by, move.hints]).decode() + "\n"


def decode_moves(lines: str) -> list[Move]:
    rows = json.loads("[" + lines.rstrip("\n").replace("\n", ",") + "]")
    return [Move(action, text, tuple(numbers), by, hints) for action, text, numbers, by, hints in rows]


class Mark(NamedTuple):
    moves: int
    end: int  # where those moves end in the log
    state: Any


class Replay(NamedTuple):
    """A log of moves, with the states at some points of it (its marks).

    A mark is valid for any log that has the same moves up to it, so an outdated replay costs time and never
    gives a wrong state.
    """

    log: str
    # The first is the start, and the last may be less than a STEP after the one before it.
    marks: tuple[Mark, ...]

    @classmethod
    def at_start(cls, state: Any) -> "Replay":
        return cls("", (Mark(0, 0, state),))

    @property
    def last(self) -> Mark:
        return self.marks[-1]

    def within(self, log: str) -> "Replay":
        """This replay for another log, without the marks that come after the two logs differ."""
        count = len(self.marks)
        while (end := self.marks[count - 1].end) > len(log) or not log.startswith(self.log[:end]):
            count -= 1
        return Replay(log, self.marks[:count])

    def reaching(self, log: str, mark: Mark) -> "Replay":
        marks = self.marks
        if len(marks) > 1 and marks[-1].moves - marks[-2].moves < STEP:
            marks = marks[:-1]
        return Replay(log, (*marks, mark))


def played_out(game: Game[Any, Any], replay: Replay) -> Replay:
    """The replay with the rest of its log applied, so that its last mark is the present state."""
    count, end, state = replay.last
    for move in decode_moves(replay.log[end:]):
        count, end, state = count + 1, replay.log.index("\n", end) + 1, game.apply(state, move)
        if count % STEP == 0 or end == len(replay.log):
            replay = replay.reaching(replay.log, Mark(count, end, state))
    return replay


def replay_cache() -> LRUCache[object, Replay]:
    """A cache for the replays of the games that were used last.

    A short log counts as a longer one, which limits the number of games too.
    """
    least = _KEPT_CHARACTERS // _KEPT_GAMES
    return LRUCache(_KEPT_CHARACTERS, lambda replay: max(least, len(replay.log)))
