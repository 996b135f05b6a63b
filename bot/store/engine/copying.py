"""Copying every row from one kind of database to the other."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import files, revisions
from bot.store.engine.connections import sqlite_path, writing_engine
from bot.store.engine.snapshots import first_connection
from bot.store.errors import StoreError, translated

_CHUNK = 2000

Counts = dict[str, int]


def revision_to_copy(source: Connection) -> str:
    revision = revisions.revision_of(source)
    if revision is None:
        raise StoreError("it is empty: the bot has never run on it")
    return revision


def copy_tables(source: Connection, target: Connection, revision: str) -> Counts:
    """Give an empty target the source's schema and rows, in the transactions that both are in.

    The tables are read off the database, not tables.py, since the source may have an older schema.
    """
    revisions.migrate(target, revision)
    counts = {}
    for table in _tables(target):
        target.execute(delete(table))  # a new schema comes with a hash key of its own
        statement = str(insert(table).compile(target))  # binding by name would take most of the time
        for rows in source.execute(select(table).execution_options(yield_per=_CHUNK)).partitions():
            target.exec_driver_sql(statement, list(map(tuple, rows)))
        counts[table.name] = _count(target, table)
        if counts[table.name] != (expected := _count(source, table)):
            raise StoreError(f"{table.name} has {expected} rows, but {counts[table.name]} arrived")
    return counts


def _tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


async def copy_to_postgres(source: URL, target: URL) -> Counts:
    """All or nothing. The source stays as it is."""
    path = sqlite_path(source)
    if path is None or sqlite_path(target):
        raise StoreError("copy goes from a SQLite file to a postgresql:// URL; for a file, use backup")
    with translated():
        with files.reading(path) as file:
            revision_to_copy(file)
        files.refuse_if_open(path)  # moves made after the copy would be lost
    engine = writing_engine(target)
    try:
        with translated():
            async with first_connection(engine) as server, server.begin():
                counts = await server.run_sync(partial(_fill, path))
        await _vacuum(engine)
        return counts
    except StoreError as error:
        raise StoreError(f"nothing was copied to PostgreSQL: {error}") from None
    finally:
        await engine.dispose()


def _fill(path: Path, server: Connection) -> Counts:
    revisions.lock(server)
    # A bot that was started on it once, and never spoken to, leaves only a schema and a key.
    if revisions.revision_of(server):
        for table in reversed(_tables(server)):
            if table.name != "secrets" and _count(server, table):
                raise StoreError(f"it is not empty ({table.name} has rows)")
    with files.reading(path) as file:
        file.exec_driver_sql("BEGIN")
        revision = revision_to_copy(file)
        if revisions.revision_of(server) not in (None, revision):
            raise StoreError("its schema differs from the file's; use a new database")
        return copy_tables(file, server, revision)


async def _vacuum(engine: AsyncEngine) -> None:
    """Until a table is vacuumed, counting a rank visits its rows and not just the index."""
    with suppress(StoreError), translated():  # the copy stands, and autovacuum comes to it later
        async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as server:
            await server.exec_driver_sql("VACUUM ANALYZE")
