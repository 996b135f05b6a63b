"""Examining a database without changing it: its soundness, its totals, and the figures of /admin status."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from heapq import merge
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, ScalarSelect, func, inspect, select

from bot.store import tables
from bot.store.database import Database
from bot.store.engine import files, revisions
from bot.store.engine.backup import read_snapshot
from bot.store.engine.connections import database_url, public_name, sqlite_path
from bot.store.errors import StoreError, translated
from bot.store.inbox import State
from bot.store.results import Result, Table, contributions
from bot.store.tables import results, totals
from bot.store.upkeep.retention import oldest_periods

_CHUNK = 2000

Tally = tuple[int, int]  # score and games


async def examine(location: str, now: float) -> str:
    """A line that describes the database if it is sound. If it is not, this raises StoreError."""
    url = database_url(location)
    if path := sqlite_path(url):
        with translated():
            if not _is_there(path):
                return f"{path} does not exist yet; the first start creates it"
    return f"{public_name(url)}: {await read_snapshot(url, partial(_examine, now))}"


def _is_there(path: Path) -> bool:
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        raise StoreError(f"{folder} is not a folder")
    for needed in (folder, path):  # the journal is made in the folder
        if needed.exists() and not os.access(needed, os.W_OK):
            raise StoreError(f"this user cannot write to {needed}")
    return path.exists()


def _examine(now: float, connection: Connection) -> str:
    revision = revisions.revision_of(connection)
    if revision is None:
        return "empty; the first start creates the tables"
    if connection.dialect.name == "sqlite":
        _check_file(connection)
    if revision != revisions.latest():
        return f"schema {revision}; the next start backs it up and upgrades it to {revisions.latest()}"
    _check_schema(connection)
    wrong = mismatches(connection, now)
    if first := next(wrong, None):
        raise StoreError(
            f"totals that differ from a recount of the results: {1 + sum(1 for _ in wrong)}, "
            f"such as player {first.player}'s on {first.table.board} ({first.table.period}); "
            "run `puzzlebot repair`"
        )
    results = connection.scalar(select(func.count()).select_from(tables.results))
    return f"schema {revision}, totals equal a recount (results: {results:,})"


def _check_file(connection: Connection) -> None:
    verdict = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    if verdict != "ok":
        raise StoreError(f"the file is damaged ({verdict.splitlines()[-1]}); restore a backup")
    if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StoreError(f"rows of {orphan[0]} refer to rows of {orphan[2]} that are gone")


def _check_schema(connection: Connection) -> None:
    found = inspect(connection)
    for name, table in tables.metadata.tables.items():
        if not found.has_table(name):
            raise StoreError(f"the table {name} is missing")
        present = {part["name"] for part in found.get_columns(name)}
        indexes = {index["name"] for index in found.get_indexes(name)}
        expected = {column.name for column in table.columns} | {str(index.name) for index in table.indexes}
        if missing := expected - present - indexes:
            raise StoreError(f"the table {name} lacks {', '.join(sorted(missing))}")
    if not connection.scalar(select(func.count()).where(tables.secrets.c.name == "hash_key")):
        raise StoreError("the hash key is missing")


class Mismatch(NamedTuple):
    player: int
    table: Table
    stored: Tally | None
    counted: Tally | None


class _Total(NamedTuple):
    player: int
    table: Table
    tally: Tally


def recount(played: Iterable[Result]) -> dict[Table, Tally]:
    """One player's totals."""
    counted: dict[Table, Tally] = {}
    for result in played:
        for table, score, best in contributions(result):
            if before := counted.get(table):
                counted[table] = (max(before[0], score) if best else before[0] + score, before[1] + 1)
            else:
                counted[table] = (score, 1)
    return counted


def mismatches(connection: Connection, now: float) -> Iterator[Mismatch]:
    """The totals that differ from a recount, in the periods that are still kept.

    Both tables are read in order of player, to need little memory.
    """
    oldest = {key[0]: key for key in oldest_periods(now)}
    both = merge(_results(connection), _totals(connection), key=_player)
    for player, group in groupby(both, _player):
        rows = list(group)
        stored = {row.table: row.tally for row in rows if isinstance(row, _Total)}
        counted = recount(row for row in rows if isinstance(row, Result))
        for table in stored.keys() | counted.keys():
            if stored.get(table) != counted.get(table) and table.period >= oldest.get(table.period[:1], ""):
                yield Mismatch(player, table, stored.get(table), counted.get(table))


def _player(row: Result | _Total) -> int:
    return row.player


def _results(connection: Connection) -> Iterator[Result | _Total]:
    query = select(*(results.c[name] for name in Result._fields)).order_by(results.c.player)
    return map(Result._make, connection.execute(query.execution_options(yield_per=_CHUNK)))


def _totals(connection: Connection) -> Iterator[Result | _Total]:
    query = select(totals).order_by(totals.c.player).execution_options(yield_per=_CHUNK)
    for player, chat, board, period, score, games in connection.execute(query):
        yield _Total(player, Table(chat, board, period), (score, games))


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


def _count(table: FromClause, *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).select_from(table).where(*conditions).scalar_subquery()


async def counts(db: Database, asked_in: int) -> Counts:
    """The figures of /admin status.

    The operator's question is itself a waiting update, so their chat is left out of that count.
    """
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
