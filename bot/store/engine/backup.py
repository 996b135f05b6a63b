"""Whole databases: reading one as of a moment, backing it up, restoring it, and copying it to PostgreSQL.

A backup is a SQLite file, whatever the database is.
"""

import re
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, MetaData, Table, delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.engine import files, revisions
from bot.store.engine.connections import sqlite_path, writing_engine
from bot.store.errors import StoreError, translated

T = TypeVar("T")

_CHUNK = 2000

Counts = dict[str, int]


@asynccontextmanager
async def first_connection(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    """Connect, and turn the driver's own errors about the URL's options into ours.

    It sees them only when it connects.
    """
    try:
        connection = await engine.connect()
    except (TypeError, ValueError, OverflowError) as error:
        raise StoreError(f"the URL has a part that the driver does not take: {error}") from None
    try:
        yield connection
    finally:
        await connection.close()


async def read_snapshot(url: URL, work: Callable[[Connection], T]) -> T:
    """Run `work` on the database as of one moment.

    Nothing is created or migrated, and no writer is held up.
    """
    with translated():
        if path := sqlite_path(url):
            with files.reading(path) as file:
                file.exec_driver_sql("BEGIN")
                return work(file)
        engine = writing_engine(url)
        try:
            async with first_connection(engine) as server:
                await server.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
                return await server.run_sync(work)
        finally:
            await engine.dispose()


async def back_up(url: URL, target: Path, replace: bool = False) -> None:
    target = _checked(target, sqlite_path(url), replace)
    with files.draft_of(target) as draft:
        await _write(url, draft)
        _checked(target, sqlite_path(url), replace)  # writing may have taken minutes
        files.publish(draft, target)


def _checked(target: Path, live: Path | None, replace: bool) -> Path:
    try:
        real = target.resolve()
        exists = real.exists()
        is_live = live is not None and (
            real in files.with_companions(live.resolve())
            or (exists and live.exists() and real.samefile(live))
        )
    except (OSError, RuntimeError) as error:  # the latter is a loop of links
        raise StoreError(f"cannot write {target}: {getattr(error, 'strerror', error)}") from None
    if is_live:
        raise StoreError(f"{target} belongs to the live database; name another file")
    if exists:
        if not real.is_file():
            raise StoreError(f"{target} is not a file; name one, such as backup.db")
        if not replace:
            raise StoreError(f"{target} exists; name another file, or add --force to replace it")
        files.refuse_if_open(real)
    return real


async def _write(url: URL, draft: Path) -> None:
    if path := sqlite_path(url):
        with translated(), files.reading(path) as source:
            revision_to_copy(source)
            # One snapshot, without the free pages in which erased rows may linger.
            source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
    else:
        await read_snapshot(url, partial(_copy_into, draft))


def _copy_into(draft: Path, source: Connection) -> None:
    with files.connected(draft, "rw") as target:
        target.exec_driver_sql("BEGIN")
        copy_tables(source, target, revision_to_copy(source))
        target.commit()


async def restore(saved: Path, url: URL) -> Path | None:
    """Make a copy of the backup the live database. Gives the new name of the file that it replaces.

    After an error the live database is as it was. In the error's text, "it" is the backup.
    """
    live = _place_for(saved, url)
    _verify(saved)
    files.create(live, folder_only=True)
    with files.draft_of(live) as draft:
        await _write(url.set(database=str(saved)), draft)
        files.refuse_if_open(live)
        with _set_aside(live) as aside:
            files.publish(draft, live)
    return aside


def _place_for(saved: Path, url: URL) -> Path:
    live = sqlite_path(url)
    if live is None:
        raise StoreError("to restore into PostgreSQL, run `puzzlebot copy --database BACKUP URL`")
    with translated():
        live = live.resolve()
        if live.exists() and not live.is_file():
            raise StoreError(f"{live} is not a file")
        if live.exists() and saved.exists() and live.samefile(saved):
            raise StoreError("it is the live database itself")
    return live


def _verify(saved: Path) -> None:
    """Refuse a damaged backup. Copying alone would carry a damaged index over."""
    try:
        with translated(), files.reading(saved) as source:
            revision_to_copy(source)
            sound = source.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one() == "ok"
    except StoreError as error:
        if "malformed" not in str(error):  # SQLite's word for every kind of damage
            raise StoreError(
                re.sub(f"^{re.escape(str(saved))} (?=is not|does not)", "it ", str(error))
            ) from None
        sound = False
    if not sound:
        raise StoreError("it is damaged")


@contextmanager
def _set_aside(live: Path) -> Iterator[Path | None]:
    """Rename the live database, and undo that on an error.

    Its journal goes with it, or it would be replayed into the restored file.
    """
    if not live.exists():
        yield None
        return
    names = (live.with_name(f"{live.stem}.replaced-{number}{live.suffix}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with ExitStack() as undo:
        for old, new in zip(files.with_companions(live), files.with_companions(aside), strict=True):
            if old.exists():
                old.replace(new)
                undo.callback(new.replace, old)
        yield aside
        undo.pop_all()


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
    """The database's tables, each after those that it refers to."""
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
