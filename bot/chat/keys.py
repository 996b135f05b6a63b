"""The data on a board's buttons: its game, the revision shown, an action and perhaps an entry."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.games import Record
from bot.store.ids import parse_id

PREFIX = "g"


class Action(StrEnum):
    MOVE = "m"
    TYPED = "t"  # a typed move that waited for the player to name its game
    HINT = "h"
    UNDO = "u"
    GIVE_UP = "x"
    SURELY_GIVE_UP = "y"
    KEEP_ON = "k"
    SHOW = "b"
    REVIEW = "r"
    MORE = "o"  # the keys that a last screen had no room for
    NOTHING = "n"


class Press(NamedTuple):
    game: int
    revision: int
    action: Action
    entry: str


def stem(record: Record) -> str:
    """What all buttons of a board start with. The action and the entry follow."""
    return f"{PREFIX}{record.id:x}:{record.revision:x}:"


def parse(data: str) -> Press | None:
    try:
        game_text, revision_text, rest = data.removeprefix(PREFIX).split(":", 2)
        action = Action(rest[:1])
    except ValueError:
        return None
    game, revision = parse_id(game_text), parse_id(revision_text)
    return None if game is None or revision is None else Press(game, revision, action, rest[1:])


def is_on_a_board(data: str) -> bool:
    """Whether a button with this data belongs to a game's board, and not to a menu or question that leads to
    the game.
    """
    press = parse(data)
    return press is not None and press.action not in (Action.SHOW, Action.TYPED, Action.SURELY_GIVE_UP)
