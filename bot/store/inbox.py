"""Updates and jobs, from when they arrive until their effects are committed."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    and_,
    bindparam,
    func,
    insert,
    literal_column,
    null,
    select,
    text,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Bulk, Changes, inserter
from bot.store.database import Database, none_of
from bot.store.errors import Conflict
from bot.store.ids import new_id, shard_of
from bot.store.tables import Id, inbox


class State(IntEnum):
    WAITING = 0
    HANDLED = 1
    FAILED = 2  # set aside, with its payload, for the operator to look at
    DROPPED = 3


class Arrival(NamedTuple):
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
# Written out, since a bound parameter would keep the database from using the partial index.
_WAITING = text("state = 0")
# Updates may arrive on machines whose clocks differ, so PostgreSQL's own clock orders them, on the scale of
# `new_id`.
_SERVER_TIME = literal_column("(extract(epoch FROM clock_timestamp()) * 1000000)::bigint * 1024", Id)


def _row(entry: Arrival) -> dict[str, object]:
    return {
        **entry._asdict(),
        "arrival": new_id(),
        "shard": shard_of(entry.chat),
        "state": State.WAITING.value,
    }


async def accept(db: Database, entries: Sequence[Arrival]) -> list[Arrival]:
    """Store updates, and return those that wait to be handled.

    That includes a repeated one that still waits: its first commit may have seemed to fail.
    """
    unique = {entry.id: entry for entry in entries}
    rows = [_row(entry) for entry in unique.values()]
    found: set[int] = set()

    async def store(connection: AsyncConnection) -> None:
        statement = inserter(connection)(inbox).on_conflict_do_nothing().returning(inbox.c.id)
        if connection.dialect.name == "postgresql":
            statement = statement.values(arrival=_SERVER_TIME)
        found.clear()
        found.update((await connection.execute(statement, rows)).scalars())
        if repeated := unique.keys() - found:
            query = select(inbox.c.id).where(inbox.c.id.in_(repeated), inbox.c.state == State.WAITING.value)
            found.update((await connection.execute(query)).scalars())

    if rows:
        await db.commit(Changes(steps=[store]))
    return [entry for entry in unique.values() if entry.id in found]


def add_job(changes: Changes, chat: int, payload: str, now: float) -> Arrival:
    job = Arrival(-new_id(), chat, payload, now)
    changes.run(insert(inbox).values(_row(job)))
    return job


def settle(changes: Changes, entry: int, state: State = State.HANDLED) -> None:
    """Tie the changes to this entry: they are committed only if it is still waiting."""
    changes.settles = entry
    changes.add(_SET_ASIDE if state is State.FAILED else _SETTLE, {"entry": entry, "state": state.value})


async def waiting(db: Database, shards: Collection[int], besides: Sequence[int] = ()) -> list[Arrival]:
    rows = await db.fetch(
        select(inbox.c.id, inbox.c.chat, inbox.c.payload, inbox.c.received)
        .where(_WAITING, inbox.c.shard.in_(shards), none_of(inbox.c.id, besides))
        .order_by(inbox.c.arrival, inbox.c.id)
    )
    return [Arrival(*row) for row in rows]


async def count_waiting(db: Database) -> int:
    return int((await db.fetch(select(func.count()).select_from(inbox).where(_WAITING)))[0][0])


def _job_with(*parts: str) -> ColumnElement[bool]:
    """Jobs are found by their JSON text, which a user's words cannot imitate, since JSON escapes quotes."""
    return and_(
        _WAITING, inbox.c.id < 0, *(inbox.c.payload.contains(part, autoescape=True) for part in parts)
    )


async def jobs_by_chat(db: Database, command: str) -> Counter[int]:
    """How many jobs of this command wait in each chat."""
    rows = await db.fetch(select(inbox.c.chat).where(_job_with(f'"command":"{command}"')))
    return Counter(row.chat for row in rows)


async def reserve_job(db: Database, changes: Changes, command: str, account: int, most: int) -> bool:
    """Whether the account has room for another job. If another chat takes it first, the commit is a conflict.

    A negative account stands for all anonymous senders.
    """
    sender = '"sender":{"id":' + (f"{account}," if account > 0 else "-")
    count = select(func.count()).select_from(inbox).where(_job_with(f'"command":"{command}"', sender))

    async def recount(connection: AsyncConnection) -> None:
        if (await connection.scalar(count) or 0) >= most:
            raise Conflict("the account's jobs took the room")

    changes.run(recount)
    return bool((await db.fetch(count))[0][0] < most)


async def times_resumed(db: Database, job: int) -> int:
    rows = await db.fetch(select(inbox.c.resumed).where(inbox.c.id == job))
    return (rows and rows[0].resumed) or 0


def set_resumed(job: int, times: int) -> Changes:
    return Changes(steps=[update(inbox).where(inbox.c.id == job).values(resumed=times)])


async def has_updates(db: Database, chat: int) -> bool:
    return bool(
        await db.fetch(select(inbox.c.id).where(_WAITING, inbox.c.chat == chat, inbox.c.id >= 0).limit(1))
    )


async def holds(db: Database, entry: int) -> bool:
    return bool(await db.fetch(select(inbox.c.id).where(inbox.c.id == entry)))
