"""Replies, from the commit that made them until they are sent, and which message shows which game."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from bot.store.changes import Bulk, Changes
from bot.store.database import Database, none_of
from bot.store.ids import new_id, shard_of
from bot.store.tables import outbox, shown


class StoredReply(NamedTuple):
    id: int
    chat: int
    body: str
    created: float


_POST = Bulk(lambda insert: insert(outbox))
_REMOVE = Bulk(lambda _: delete(outbox).where(outbox.c.id == bindparam("stored")))
_SHOW = Bulk(lambda insert: insert(shown).on_conflict_do_nothing())
_FORGET = Bulk(
    lambda _: delete(shown).where(shown.c.chat == bindparam("of"), shown.c.message == bindparam("gone"))
)


def post(changes: Changes, chat: int, body: str, now: float) -> int:
    stored = new_id()
    changes.add(_POST, {"id": stored, "chat": chat, "shard": shard_of(chat), "body": body, "created": now})
    return stored


def remove(changes: Changes, stored: int) -> None:
    changes.add(_REMOVE, {"stored": stored})


def record_shown(changes: Changes, chat: int, message: int, game: int) -> None:
    changes.add(_SHOW, {"chat": chat, "message": message, "game": game})


def forget_shown(changes: Changes, chat: int, messages: Sequence[int]) -> None:
    for message in messages:
        changes.add(_FORGET, {"of": chat, "gone": message})


async def unsent(db: Database, shards: Collection[int], besides: Sequence[int] = ()) -> list[StoredReply]:
    rows = await db.fetch(
        select(outbox.c.id, outbox.c.chat, outbox.c.body, outbox.c.created)
        .where(outbox.c.shard.in_(shards), none_of(outbox.c.id, besides))
        .order_by(outbox.c.id)
    )
    return [StoredReply(*row) for row in rows]


async def holds(db: Database, stored: int) -> bool:
    return bool(await db.fetch(select(outbox.c.id).where(outbox.c.id == stored)))


async def game_shown_in(db: Database, chat: int, message: int) -> int | None:
    rows = await db.fetch(select(shown.c.game).where(shown.c.chat == chat, shown.c.message == message))
    return rows[0].game if rows else None


async def messages_of(db: Database, chat: int, game: int) -> list[int]:
    rows = await db.fetch(select(shown.c.message).where(shown.c.chat == chat, shown.c.game == game))
    return [row.message for row in rows]


async def last_message_of(db: Database, chat: int, game: int) -> int | None:
    return max(await messages_of(db, chat, game), default=None)
