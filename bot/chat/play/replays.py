"""The states of games in play, kept at intervals, so that no move or undo replays a whole log."""

import json
from collections import OrderedDict
from typing import Any, NamedTuple

from pydantic_core import to_json

from games.game import Game, Move

STEP = 32  # moves between kept states
_KEPT_GAMES = 5000
_KEPT_CHARACTERS = 50_000_000  # of logs; the states take a few times that


def encode_move(move: Move) -> str:
    """A line for each move, so that making one only appends."""
    return to_json([move.action, move.text, move.numbers, move.by, move.hints]).decode() + "\n"


def decode_moves(lines: str) -> list[Move]:
    rows = json.loads("[" + lines.rstrip("\n").replace("\n", ",") + "]")
    return [Move(action, text, tuple(numbers), by, hints) for action, text, numbers, by, hints in rows]


class Mark(NamedTuple):
    moves: int
    end: int  # of those moves in the log
    state: Any


class Replay(NamedTuple):
    """The marks hold for any log that starts as this one does, so a stale replay is never a wrong one."""

    log: str
    marks: tuple[Mark, ...]  # the first is the start, and the last may be less than a step on

    @classmethod
    def at_start(cls, state: Any) -> "Replay":
        return cls("", (Mark(0, 0, state),))

    @property
    def last(self) -> Mark:
        return self.marks[-1]

    def within(self, log: str) -> "Replay":
        """Without the marks that do not hold for this log."""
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
    """With a last mark at the end of its log."""
    count, end, state = replay.last
    for move in decode_moves(replay.log[end:]):
        count, end, state = count + 1, replay.log.index("\n", end) + 1, game.apply(state, move)
        if count % STEP == 0 or end == len(replay.log):
            replay = replay.reaching(replay.log, Mark(count, end, state))
    return replay


class Replays:
    """Of the games that were used last."""

    def __init__(self) -> None:
        self._kept: OrderedDict[object, Replay] = OrderedDict()
        self._characters = 0

    def get(self, key: object) -> Replay | None:
        return self._kept.get(key)

    def drop(self, key: object) -> None:
        if old := self._kept.pop(key, None):
            self._characters -= len(old.log)

    def keep(self, key: object, replay: Replay) -> None:
        self.drop(key)
        self._kept[key] = replay
        self._characters += len(replay.log)
        while len(self._kept) > _KEPT_GAMES or self._characters > _KEPT_CHARACTERS:
            self._characters -= len(self._kept.popitem(last=False)[1].log)
