"""Requests that wait for a player's choice. Each is used once."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.errors import Conflict
from bot.store.ids import new_id
from bot.store.tables import drafts

LIFE = 3600  # seconds
MAX_DRAFTS = 10  # for one player; a further one pushes out the oldest


class Draft(NamedTuple):
    id: int
    player: int
    body: str
    created: float


def save(changes: Changes, player: int, body: str, now: float) -> int:
    draft, own = Draft(new_id(), player, body, now), drafts.c.player == player
    newest = select(drafts.c.id).where(own).order_by(drafts.c.id.desc()).limit(MAX_DRAFTS)
    changes.run(insert(drafts).values(draft._asdict()), delete(drafts).where(own, drafts.c.id.not_in(newest)))
    return draft.id


async def waiting(db: Database, players: Collection[int], now: float) -> list[Draft]:
    """These players' drafts that have not expired, newest first."""
    query = select(drafts).where(drafts.c.player.in_(players), drafts.c.created > now - LIFE)
    return [Draft._make(row) for row in await db.fetch(query.order_by(drafts.c.id.desc()))]


def discard(changes: Changes, draft: int) -> None:
    changes.run(delete(drafts).where(drafts.c.id == draft))


def use(changes: Changes, draft: int) -> None:
    """Delete the draft. If someone else has used it first, the whole commit is a conflict."""

    async def take(connection: AsyncConnection) -> None:
        if not (await connection.execute(delete(drafts).where(drafts.c.id == draft))).rowcount:
            raise Conflict("the draft was used")

    changes.run(take)
