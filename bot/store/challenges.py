"""Words that players have set for their friends."""

from typing import NamedTuple

from sqlalchemy import insert, select

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.tables import challenges


class Challenge(NamedTuple):
    token: str
    sender: int
    language: str
    word: str
    created: float


async def get(db: Database, token: str) -> Challenge | None:
    rows = await db.fetch(select(challenges).where(challenges.c.token == token))
    return Challenge._make(rows[0]) if rows else None


async def sent_by(db: Database, sender: int) -> list[Challenge]:
    """The sender's challenges, newest first."""
    query = select(challenges).where(challenges.c.sender == sender).order_by(challenges.c.created.desc())
    return [Challenge._make(row) for row in await db.fetch(query)]


def create(changes: Changes, challenge: Challenge) -> None:
    changes.run(insert(challenges).values(challenge._asdict()))
