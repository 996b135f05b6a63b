"""The figures of /admin status."""

import shutil
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, Table, func, select

from bot.store import tables
from bot.store.database import Database
from bot.store.engine import files
from bot.store.engine.connections import sqlite_path
from bot.store.inbox import State


class Counts(NamedTuple):
    players: int
    groups: int
    bans: int
    open_games: int
    results: int
    waiting: int
    unsent: int
    set_aside: int
    lists: int


class Disk(NamedTuple):
    used: int
    free: int | None  # a database server does not tell


class BigGroup(NamedTuple):
    id: int
    title: str
    players: int


def _count(table: Table, *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).select_from(table).where(*conditions).scalar_subquery()


async def counts(db: Database, asked_in: int) -> Counts:
    """The question itself is an update that waits, so its chat is left out."""
    t = tables
    query = select(
        _count(t.players),
        _count(t.groups, t.groups.c.id.in_(select(t.members.c.chat))),
        _count(t.bans),
        _count(t.games, t.games.c.ended.is_(None)),
        _count(t.results),
        _count(t.inbox, t.inbox.c.state == State.WAITING, t.inbox.c.chat != asked_in),
        _count(t.outbox),
        _count(t.inbox, t.inbox.c.state == State.FAILED),
        _count(t.word_lists),
    )
    return Counts._make((await db.fetch(query))[0])


async def disk(db: Database) -> Disk:
    if not (path := sqlite_path(db.url)):
        return Disk((await db.fetch(select(func.pg_database_size(func.current_database()))))[0][0], None)
    used = 0
    for file in files.with_companions(path.resolve()):
        with suppress(FileNotFoundError):
            used += file.stat().st_size
    return Disk(used, shutil.disk_usage(path).free)


async def biggest_groups(db: Database, limit: int) -> list[BigGroup]:
    """By how many members have used the bot there."""
    groups, members = tables.groups, tables.members
    query = (
        select(groups.c.id, groups.c.title, func.count())
        .join(members, members.c.chat == groups.c.id)
        .group_by(groups.c.id)
        .order_by(func.count().desc(), groups.c.id)
    )
    return [BigGroup._make(row) for row in await db.fetch(query.limit(limit))]
