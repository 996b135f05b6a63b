"""Timers for games that move by themselves. One starts only when a board has reached the player."""

import asyncio
from collections.abc import Callable

from bot.chat.events import Event, Kind, Sender
from bot.chat.replies import Reply


class Ticker:
    def __init__(self, emit: Callable[[Event], None], is_unsent: Callable[[Reply], bool]) -> None:
        self._emit = emit
        self._is_unsent = is_unsent
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._messages: dict[int, int] = {}

    def delivered(self, board: Reply, message: int) -> None:
        if board.game is None:
            return
        if board.tick is None:
            self._stop(board.game)
            return
        self._messages[board.game] = message
        if (
            board.game not in self._timers
        ):  # a newer board must not put off the tick, or typing would stall it
            self._timers[board.game] = asyncio.get_running_loop().call_later(board.tick, self._fire, board)

    def undelivered(self, board: Reply) -> None:
        if board.game is not None and board.tick is not None:
            self._stop(board.game)
            self._tell("pause", board, board.edit)

    def _fire(self, board: Reply) -> None:
        message = self._stop(board.game or 0)
        if not self._is_unsent(board):  # else that board's delivery starts the timer again
            self._tell("tick", board, message)

    def _tell(self, kind: Kind, board: Reply, message: int | None) -> None:
        # Ticking games are private, where the chat's id is the player's.
        self._emit(
            Event(kind, board.chat, Sender(board.chat), board.topic, message=message, subject=board.game or 0)
        )

    def _stop(self, game: int) -> int | None:
        if timer := self._timers.pop(game, None):
            timer.cancel()
        return self._messages.pop(game, None)

    def close(self) -> None:
        for game in list(self._timers):
            self._stop(game)
