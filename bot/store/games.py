"""Stored games. The chat layer gives meaning to their terms, setup, moves and notes."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, select, text, update

from bot.store.changes import Bulk, Changes, Phase
from bot.store.database import Database, Lookup
from bot.store.ids import shard_of
from bot.store.tables import games


class Record(NamedTuple):
    id: int
    chat: int
    topic: int
    owner: int
    kind: str
    slot: str
    revision: int  # 0 until it is stored
    terms: str
    setup: str
    moves: str
    notes: str
    word_version: int | None
    ticking: bool
    touched: float
    ended: float | None


_ALL = select(*(games.c[name] for name in Record._fields))
_BY_ID = Lookup(_ALL, games.c.id)
_OPEN = Lookup(_ALL.where(games.c.ended.is_(None)), games.c.owner)
_CREATE = Bulk(lambda insert: insert(games))
_UPDATE = Bulk(lambda _: update(games).where(games.c.id == bindparam("game")), Phase.EARLY)


async def get(db: Database, game: int) -> Record | None:
    rows = await db.look_up(_BY_ID, game)
    return Record._make(rows[0]) if rows else None


async def open_games(db: Database, owner: int) -> list[Record]:
    return [Record._make(row) for row in await db.look_up(_OPEN, owner)]


async def last_ended(
    db: Database, owners: Collection[int], chat: int, kinds: Collection[str], slot: str | None = None
) -> Record | None:
    query = _ALL.where(
        games.c.owner.in_(owners), games.c.ended.is_not(None), games.c.chat == chat, games.c.kind.in_(kinds)
    )
    if slot is not None:
        query = query.where(games.c.slot == slot)
    rows = await db.fetch(query.order_by(games.c.ended.desc(), games.c.id.desc()).limit(1))
    return Record._make(rows[0]) if rows else None


async def ticking(db: Database, shards: Collection[int]) -> list[Record]:
    rows = await db.fetch(_ALL.where(text("ticking")))
    return [Record._make(row) for row in rows if shard_of(row.chat) in shards]


async def shared_with(db: Database, player: int) -> list[Record]:
    """Boards of groups and of anonymous senders that may hold this player's id."""
    mentions = games.c.moves.contains(str(player)) | games.c.notes.contains(str(player))
    return [Record._make(row) for row in await db.fetch(_ALL.where(games.c.owner < 0, mentions))]


def save(changes: Changes, record: Record) -> Record:
    """Store the record as its next revision, provided that nobody else has by then."""
    saved = record._replace(revision=record.revision + 1)
    if record.revision == 0:
        changes.add(_CREATE, saved._asdict())
        return saved
    changes.revisions[record.id] = record.revision
    changes.add(
        _UPDATE,
        {
            "game": saved.id,
            "revision": saved.revision,
            "terms": saved.terms,
            "moves": saved.moves,
            "notes": saved.notes,
            "ticking": saved.ticking,
            "touched": saved.touched,
            "ended": saved.ended,
        },
    )
    return saved
