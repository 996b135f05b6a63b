"""Updates and jobs, from when they arrive until their effects are committed."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import bindparam, insert, null, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Bulk, Changes, inserter
from bot.store.database import Database
from bot.store.ids import new_id, part_of
from bot.store.tables import inbox


class State(IntEnum):
    WAITING = 0
    HANDLED = 1
    FAILED = 2  # set aside, with its payload, for the operator to look at
    DROPPED = 3


class Entry(NamedTuple):
    id: int
    chat: int
    payload: str
    received: float

    @property
    def is_job(self) -> bool:
        return self.id < 0


_MARK = update(inbox).where(inbox.c.id == bindparam("entry"))
_SETTLE = Bulk(lambda _: _MARK.values(payload=null()))
_SET_ASIDE = Bulk(lambda _: _MARK)


def _row(entry: Entry) -> dict[str, object]:
    return {**entry._asdict(), "arrival": new_id(), "part": part_of(entry.chat), "state": State.WAITING.value}


async def accept(db: Database, entries: Sequence[Entry]) -> list[Entry]:
    """Store updates, and return those that were not seen before."""
    unique = {entry.id: entry for entry in entries}
    rows = [_row(entry) for entry in unique.values()]
    fresh: set[int] = set()

    async def store(connection: AsyncConnection) -> None:
        statement = inserter(connection)(inbox).on_conflict_do_nothing().returning(inbox.c.id)
        fresh.clear()
        fresh.update((await connection.execute(statement, rows)).scalars())

    if rows:
        await db.commit(Changes(steps=[store]))
    return [entry for entry in unique.values() if entry.id in fresh]


def add_job(changes: Changes, chat: int, payload: str, now: float) -> Entry:
    job = Entry(-new_id(), chat, payload, now)
    changes.run(insert(inbox).values(_row(job)))
    return job


def settle(changes: Changes, entry: int, state: State = State.HANDLED) -> None:
    """Tie the changes to this entry: they are committed only if it is still waiting."""
    changes.settles = entry
    changes.add(_SET_ASIDE if state is State.FAILED else _SETTLE, {"entry": entry, "state": state.value})


async def waiting(db: Database, parts: Collection[int], limit: int | None = None) -> list[Entry]:
    rows = await db.fetch(
        select(inbox.c.id, inbox.c.chat, inbox.c.payload, inbox.c.received)
        .where(text("state = 0"), inbox.c.part.in_(parts))  # a literal, as the partial index needs
        .order_by(inbox.c.arrival)
        .limit(limit)
    )
    return [Entry(*row) for row in rows]
