"""What handling an event gives back."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from pydantic_core import to_json

from bot.chat.events import Event
from bot.store.changes import Changes

BOARD = "board:"  # what `Reply.merge` starts with for a game's board


class Button(NamedTuple):
    label: str
    data: str = ""  # a command such as "/top week", or a game's key
    url: str = ""
    copy: str = ""  # text for the clipboard
    style: str = ""


Buttons = Sequence[Sequence[Button]]


def share_url(link: str, text: str = "") -> str:
    """Opens Telegram's chat picker."""
    return f"https://t.me/share/url?url={quote(link, safe='')}" + (
        f"&text={quote(text, safe='')}" if text else ""
    )


class Reply(NamedTuple):
    """A message to send. It is stored as JSON until then, so a field's name must not change."""

    chat: int
    text: str  # Telegram HTML; the caption of a document
    buttons: Buttons = ()
    topic: int = 0
    edit: int | None = None  # the message to replace
    quote: int | None = None  # the message to reply to
    game: int | None = None  # the game that a reply to this message is meant for
    merge: str = ""  # this reply replaces an unsent one of its chat that has the same `merge`
    tick: float | None = None  # seconds from delivery to the game's next move
    ask: bool = False  # open a reply to this message on the quoted player's screen
    document: Sequence[str] = ()  # a file's name and text
    leave: bool = False  # leave the chat in place of saying anything
    tidy: bool = False  # once this is sent as a new message, delete the earlier ones that showed `game`
    refresh: bool = False  # edit the newest message that showed `game`, or else send a new one
    timer: tuple[str, float] | tuple[()] = ()  # the name and seconds of a timer that starts once this is sent
    expires: float = 0  # set on a timed message: it yields to all others, and is dropped after this time
    silent: bool = False  # as a new message, it makes no phone ring
    linger: float = 0  # seconds for which `tidy` leaves the earlier messages

    @property
    def is_board(self) -> bool:
        return self.merge.startswith(BOARD)

    def encode(self) -> str:
        fields = {name: value for name, value in zip(self._fields, self, strict=True) if value}
        return to_json(fields).decode()

    @classmethod
    def decode(cls, body: str) -> "Reply":
        fields = json.loads(body)
        buttons = [[Button(*button) for button in row] for row in fields.pop("buttons", ())]
        return cls(**{"text": "", **fields}, buttons=buttons)


@dataclass(slots=True)
class Effects:
    """Nothing here has happened until a front end has committed `changes`."""

    changes: Changes = field(default_factory=Changes)
    replies: list[Reply] = field(default_factory=list)
    jobs: list[Event] = field(default_factory=list)
    toast: str = ""  # plain text that answers a press


class Declined(Exception):
    """A request that is turned down. The player reads why, and nothing else changes."""

    def __init__(self, text: str, buttons: Buttons = (), game: int | None = None) -> None:
        self.game = game  # the game that a reply to this refusal is a move in
        self.text = text
        self.buttons = buttons
