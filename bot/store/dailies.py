"""Each date's puzzles, and who has had their try."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import insert, select

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.tables import dailies, daily_tries


class Daily(NamedTuple):
    slot: str
    day: str
    setup: str
    secret: str
    identity: str


async def get(db: Database, slot: str) -> Daily | None:
    rows = await db.fetch(select(dailies).where(dailies.c.slot == slot))
    return Daily._make(rows[0]) if rows else None


async def since(db: Database, day: date) -> list[Daily]:
    return [
        Daily._make(row) for row in await db.fetch(select(dailies).where(dailies.c.day >= day.isoformat()))
    ]


def publish(changes: Changes, daily: Daily) -> None:
    """The commit is a conflict if someone else dealt this slot first."""
    changes.run(insert(dailies).values(daily._asdict()))


async def tries_of(db: Database, player: int) -> set[str]:
    """The slots in which the player has used up their try, for the last few days."""
    query = select(daily_tries.c.slot).where(daily_tries.c.player_hash == db.hashed(player))
    return {row.slot for row in await db.fetch(query)}


def spend_try(db: Database, changes: Changes, player: int, slot: str, now: float) -> None:
    changes.run(insert(daily_tries).values(player_hash=db.hashed(player), slot=slot, started=now))
