"""The secrets that an owner has had from a list, so that none comes again too early."""

from collections.abc import Iterable

from sqlalchemy import select

from bot.store.changes import Changes, upsert
from bot.store.database import Database, Lookup
from bot.store.tables import decks

_BY_OWNER = Lookup(select(decks), decks.c.owner)
_SAVE = upsert(decks, "dealt")


async def dealt(db: Database, owner: int, name: str) -> list[str]:
    """The words that the owner was dealt from this deck, oldest first."""
    rows = await db.look_up(_BY_OWNER, owner)
    return [word.replace("_", " ") for row in rows if row.name == name for word in row.dealt.split()]


def save(changes: Changes, owner: int, name: str, words: Iterable[str]) -> None:
    dealt = " ".join(word.replace(" ", "_") for word in words)  # a phrase has spaces of its own
    changes.add(_SAVE, {"owner": owner, "name": name, "dealt": dealt})
