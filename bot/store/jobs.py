"""How much long work is waiting."""

from collections import Counter

from sqlalchemy import select, text

from bot.store.database import Database
from bot.store.tables import inbox


async def waiting_by_chat(db: Database) -> Counter[int]:
    rows = await db.fetch(select(inbox.c.chat).where(text("state = 0"), inbox.c.id < 0))
    return Counter(row.chat for row in rows)
