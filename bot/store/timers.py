"""Timers, for timed messages and for games' deadlines.

A chat has at most one timer of a name. It fires once, and its handler sets the next.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, text

from bot.store.changes import Bulk, Changes, Phase, upsert
from bot.store.database import Database
from bot.store.ids import shard_of
from bot.store.tables import IS_DEADLINE, timers

DEADLINE = "game"  # what the names of games' timers start with


class Timer(NamedTuple):
    chat: int
    name: str
    due: float
    note: str


_SET = upsert(timers, "due", "note")
_START = Bulk(lambda insert: insert(timers).on_conflict_do_nothing())
_REMOVE = Bulk(
    lambda _: delete(timers).where(timers.c.chat == bindparam("of"), timers.c.name == bindparam("named")),
    Phase.EARLY,
)
_DUE = (
    select(*(timers.c[name] for name in Timer._fields))
    .where(timers.c.due.between(bindparam("since"), bindparam("now")))
    .where(timers.c.shard.in_(bindparam("shards", expanding=True)))
    .order_by(timers.c.due)
    .limit(bindparam("most"))
)


_DUE_DEADLINES = _DUE.where(text(IS_DEADLINE))
_DUE_MESSAGES = _DUE.where(text(f"NOT ({IS_DEADLINE})"))


def deadline_name(game: int, step: str) -> str:
    return f"{DEADLINE}:{game:x}:{step}"


def game_of(deadline: str) -> int:
    return int(deadline.split(":")[1], 16)


def _row(chat: int, name: str, due: float, note: str = "") -> dict[str, object]:
    return {"chat": chat, "name": name, "shard": shard_of(chat), "due": due, "note": note}


def set_for(changes: Changes, chat: int, name: str, due: float, note: str = "") -> None:
    changes.add(_SET, _row(chat, name, due, note))


def set_in(changes: Changes) -> list[Timer]:
    """The timers that these changes would set."""
    return [Timer(*(row[name] for name in Timer._fields)) for bulk, row in changes.rows if bulk is _SET]


def start(changes: Changes, chat: int, name: str, due: float) -> None:
    """Set a timer, unless it is running already."""
    changes.add(_START, _row(chat, name, due))


def cancel(changes: Changes, chat: int, name: str) -> None:
    """Remove the timer.

    This also undoes a `set_for` earlier in the same changes, and a later one undoes this.
    """
    changes.rows[:] = [
        (bulk, row)
        for bulk, row in changes.rows
        if bulk is not _SET or (row["chat"], row["name"]) != (chat, name)
    ]
    changes.add(_REMOVE, {"of": chat, "named": name})


def spend(changes: Changes, timer: Timer) -> None:
    """Tie the changes to this timer: they are committed only if it is still set for that time."""
    changes.spends = (timer.chat, timer.name, timer.due)
    changes.add(_REMOVE, {"of": timer.chat, "named": timer.name})


async def due(
    db: Database,
    shards: Collection[int],
    now: float,
    most: int,
    deadlines: bool | None = None,
    since: float = 0,
) -> list[Timer]:
    """The longest overdue first. `deadlines` asks for games' timers alone, or for all the others."""
    query = _DUE if deadlines is None else _DUE_DEADLINES if deadlines else _DUE_MESSAGES
    bounds = {"since": since, "now": now, "shards": list(shards), "most": most}
    return [Timer(*row) for row in await db.fetch(query, bounds)]
