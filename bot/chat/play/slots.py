"""A game's mode, and the slot that stores it.

A player has one open game of a kind in each slot of a chat. A slot is a mode, and after a colon whatever
tells its games apart: `daily:2027-03-10:wordle:en`, or `challenge:TOKEN`. Only this module reads one.
"""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.store import results


class Mode(StrEnum):
    FREE = ""
    DAILY = results.DAILY
    PAST = "past"  # a daily that is played after its day
    GROUP_DAY = "day"  # a group's one shared board for a date
    CHALLENGE = "challenge"
    PRACTICE = "practice"
    OWN = "own"  # a puzzle that the player pasted


SECOND = "second"  # a free game beside another variant of its kind
_MODES = {mode.value: mode for mode in Mode}


class DailySlot(NamedTuple):
    day: date
    kind: str
    language: str  # empty for a game without words

    def __str__(self) -> str:
        return f"{Mode.DAILY}:{self.day}:{self.kind}:{self.language}"


def slot_for(mode: Mode, name: object) -> str:
    return f"{mode}:{name}"


def mode_of(slot: str) -> Mode:
    """A game whose slot was taken when its group became a supergroup has `moved:ID`, and is a free one."""
    return _MODES.get(slot.partition(":")[0], Mode.FREE)


def name_in(slot: str) -> str:
    """What follows the mode, such as a challenge's token."""
    return slot.partition(":")[2]


def daily_of(slot: str) -> DailySlot | None:
    """The daily that is played in this slot, if it is played on its own day."""
    if mode_of(slot) is not Mode.DAILY:
        return None
    day, kind, language = name_in(slot).split(":")
    return DailySlot(date.fromisoformat(day), kind, language)


def dated(slot: str) -> DailySlot | None:
    """The daily that is played in this slot, on its day or later."""
    return daily_of(name_in(slot) if mode_of(slot) is Mode.PAST else slot)


def is_dealt(slot: str) -> bool:
    """Whether the bot chose the puzzle, and the player cannot have heard its answer."""
    return mode_of(slot) not in (Mode.OWN, Mode.CHALLENGE, Mode.PAST)
