"""Timers for games that move by themselves. One runs only while the player can see its board."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.chat.events import Event, Kind, Sender
from bot.chat.replies import Reply


class _Running(NamedTuple):
    board: Reply
    message: int
    timer: asyncio.TimerHandle | None  # None from a tick until its board is delivered


class Ticker:
    """A chat has one running game at most, since a second one's board pushes the first out of sight."""

    def __init__(self, emit: Callable[[Event], None], is_unsent: Callable[[Reply], bool]) -> None:
        self._emit = emit
        self._is_unsent = is_unsent
        self._running: dict[int, _Running] = {}

    def delivered(self, reply: Reply, message: int) -> None:
        running = self._running.get(reply.chat)
        if running and running.board.game != reply.game:
            if reply.edit and reply.tick is None:  # an edit elsewhere leaves the board where it was
                return
            self._stop(reply.chat)
            self._tell("pause", running.board, running.message)
            running = None
        if reply.tick is None:
            self._stop(reply.chat)
            return
        # A newer board must not put off the tick, or typing would stall the game.
        timer = running and running.timer
        timer = timer or asyncio.get_running_loop().call_later(reply.tick, self._fire, reply.chat)
        self._running[reply.chat] = _Running(reply, message, timer)

    def undelivered(self, board: Reply) -> None:
        if board.tick is not None:
            self._stop(board.chat)
            self._tell("pause", board, board.edit)

    def _fire(self, chat: int) -> None:
        running = self._running[chat] = self._running[chat]._replace(timer=None)
        if not self._is_unsent(running.board):  # else that board's delivery starts the timer again
            self._tell("tick", running.board, running.message)

    def _tell(self, kind: Kind, board: Reply, message: int | None) -> None:
        # Ticking games are private, where the chat's id is the player's.
        sender = Sender(board.chat)
        self._emit(Event(kind, board.chat, sender, board.topic, message=message, subject=board.game or 0))

    def _stop(self, chat: int) -> None:
        if (running := self._running.pop(chat, None)) and running.timer:
            running.timer.cancel()

    def close(self) -> None:
        for chat in list(self._running):
            self._stop(chat)
