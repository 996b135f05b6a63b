"""Messages that are edited as results come in."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from bot.store.changes import Changes, upsert
from bot.store.database import Database
from bot.store.tables import cards


class Card(NamedTuple):
    chat: int
    name: str
    id: int
    topic: int
    screen_language: str
    posted: float


_SAVE = upsert(cards, "topic", "screen_language", "posted")


def save(changes: Changes, card: Card) -> None:
    changes.add(_SAVE, card._asdict())


async def named(db: Database, chats: Collection[int], name: str) -> list[Card]:
    rows = await db.fetch(select(cards).where(cards.c.chat.in_(chats), cards.c.name == name))
    return [Card._make(row) for row in rows]


async def last_topic(db: Database, chat: int, prefix: str) -> int:
    """The topic of the chat's newest card whose name starts so, or 0."""
    query = select(cards.c.topic).where(cards.c.chat == chat, cards.c.name.startswith(prefix))
    return next((row.topic for row in await db.fetch(query.order_by(cards.c.posted.desc()).limit(1))), 0)
