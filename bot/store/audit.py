"""Who changed what."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import insert, select

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.ids import new_id
from bot.store.tables import audit


class Deed(NamedTuple):
    actor: int | None  # None for the command line, or once the player is erased
    chat: int
    action: str
    detail: str
    created: float


def record(changes: Changes, deed: Deed) -> None:
    changes.run(insert(audit).values(id=new_id(), **deed._asdict()))


async def latest(db: Database, chat: int, actions: Collection[str], limit: int) -> list[Deed]:
    """Newest first."""
    query = select(*(audit.c[name] for name in Deed._fields)).order_by(audit.c.id.desc()).limit(limit)
    rows = await db.fetch(query.where(audit.c.chat == chat, audit.c.action.in_(actions)))
    return [Deed._make(row) for row in rows]
