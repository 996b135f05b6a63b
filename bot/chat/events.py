"""What happened, in terms that no front end owns."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from bot.chat.gate import Pace as Pace
from bot.locales.inert import visible

MAX_NAME = 32
NEW_MESSAGE = "+"  # before a button's command: answer in a new message, and leave this one as it is

Kind = Literal[
    "command",  # typed, as a file's caption, or carried by a menu button
    "text",
    "key",  # a button of a game's board
    "file",
    "other",  # a sticker, a photo, a voice message
    "added",  # the bot joined a group
    "removed",  # the bot was taken out of a group, or blocked in private
    "left",  # `subject` left a group
    "joined",  # those whose ids are in `text` came into a group
    "moved",  # the group `subject` became the supergroup `target`
    "tick",  # the game `subject` is due to move by itself
    "pause",  # the board of the game `subject` may not be seen
    "job",  # long work that a command put off
    "due",  # the chat's timer named `command` was due at `sent`; `text` is its note
]

_ANONYMOUS_BELOW = -(2**53)
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,64})(?:@(\w+))?(?:\s+|$)")
_DIRECTION_MARKS = frozenset("\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def anonymous_id(chat: int = -1) -> int:
    """One id for all who write anonymously in a group. Telegram's own ids have 52 bits."""
    return _ANONYMOUS_BELOW + chat


def is_anonymous(player: int) -> bool:
    return player < _ANONYMOUS_BELOW


def account_of(player: int) -> int:
    """Whose limits a sender's work counts against.

    All anonymous senders share one account, since one person can be anonymous in any number of groups.
    """
    return anonymous_id() if is_anonymous(player) else player


def tidy_name(name: str) -> str:
    """A name that shows, fits one line, and cannot turn the rest of that line around."""
    kept = "".join(
        c for c in name if c not in _DIRECTION_MARKS and unicodedata.category(c) not in ("Cc", "Cs")
    )
    kept = visible(" ".join(kept.split()))
    return kept if len(kept) <= MAX_NAME else kept[: MAX_NAME - 1] + "…"


def split_command(text: str) -> tuple[str, str, str] | None:
    """The command in lower case, the bot that it names if any, and the rest."""
    match = _COMMAND.match(text)
    return (match[1].lower(), match[2] or "", text[match.end() :]) if match else None


@dataclass(frozen=True, slots=True)
class Sender:
    id: int
    name: str = ""
    language: str = ""
    as_group: bool = False  # an administrator who writes as the group itself


@dataclass(frozen=True, slots=True)
class Attachment:
    file_id: str
    name: str = ""
    size: int = 0


@dataclass(frozen=True, slots=True)
class Quoted:
    """The message that an event replies to."""

    message: int
    from_bot: bool
    data: str = ""  # the data of a board's button on it, which names the game
    file: Attachment | None = None
    author: int = 0  # 0 for the bot and for anonymous senders


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    chat: int
    sender: Sender
    topic: int = 0  # negative in a channel's direct messages
    title: str = ""
    message: int | None = None  # the one typed, or the one whose button was pressed
    command: str = ""
    text: str = ""  # what was typed, what follows the command, or a key's data
    pressed: bool = False
    quoted: Quoted | None = None
    file: Attachment | None = None
    subject: int = 0
    target: int = 0
    sent: float = 0  # when it was sent, or 0 if the platform does not say
    # In a thread, such as a post's comments, an answer must quote this message to stay in the thread.
    anchor: int | None = None
    pace: Pace | None = None  # set if the front end has already counted this event against the sender's rate

    @property
    def in_group(self) -> bool:
        return self.chat < 0


def as_press(event: Event, data: str) -> Event:
    """A menu button carries a command. Any other data is a key of a game."""
    if parts := split_command(data.removeprefix(NEW_MESSAGE)):
        message = None if data.startswith(NEW_MESSAGE) else event.message
        return replace(event, kind="command", command=parts[0], text=parts[2], pressed=True, message=message)
    return replace(event, kind="key", text=data, pressed=True)
