"""Bringing a database to this release's schema, in one transaction and after a backup."""

import logging
import re
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import files, revisions
from bot.store.engine.backup import back_up, first_connection, read_snapshot
from bot.store.engine.connections import sqlite_path
from bot.store.engine.locks import no_other_server
from bot.store.errors import StoreError, Unavailable, translated

log = logging.getLogger(__name__)

PROGRESS_EVERY = 3.0  # seconds


async def upgrade(engine: AsyncEngine) -> None:
    is_file = sqlite_path(engine.url) is not None
    # The engine's own connections switch a file to WAL, so they wait until it is known to be ours.
    if is_file and await read_snapshot(engine.url, revisions.revision_of) == revisions.latest():
        return
    async with first_connection(engine) as connection:
        try:
            if is_file:
                # SQLite alters a table by copying and dropping it, and the drop would cascade.
                # The pragma does nothing inside a transaction, so it goes past SQLAlchemy.
                raw = await connection.get_raw_connection()
                await connection.run_sync(lambda _: raw.cursor().execute("PRAGMA foreign_keys=OFF"))
            with ExitStack() as held:
                async with connection.begin():
                    await connection.run_sync(revisions.lock)
                    current = await connection.run_sync(revisions.revision_of)
                    if current == revisions.latest():
                        return
                    if current:
                        await connection.run_sync(lambda plain: held.enter_context(no_other_server(plain)))
                        with _logging_progress("Still making the backup"):
                            await _save(engine.url, current)
                    with _logging_progress("Still changing the schema"):
                        await connection.run_sync(_migrate)
        finally:
            if is_file:
                await connection.invalidate()  # the next one has its foreign keys on


@contextmanager
def _logging_progress(message: str) -> Iterator[None]:
    """Keep the log moving, so that nobody takes a long upgrade for a hang.

    A thread does it, since the work may block the event loop.
    """
    done, began = threading.Event(), time.monotonic()

    def report() -> None:
        while not done.wait(PROGRESS_EVERY):
            log.warning("%s (%.0f s)", message, time.monotonic() - began)

    thread = threading.Thread(target=report, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def backup_path(url: URL, revision: str) -> Path:
    """Where the backup before an upgrade goes.

    There is one name for each schema, so that an upgrade that keeps failing does not fill the disk.
    """
    name = re.sub(r"[^\w.-]", "_", f"{url.host or 'local'}-{url.database}")
    path = sqlite_path(url) or user_data_path("puzzlebot") / f"{name}.db"
    return path.with_name(f"{path.stem}.schema-{revision}{path.suffix}")


async def _save(url: URL, revision: str) -> None:
    target = backup_path(url, revision)
    log.warning("Upgrading the database from schema %s, after a backup to %s", revision, target)
    try:
        files.create(target, folder_only=True)
        await back_up(url, target, replace=True)
    except StoreError as error:
        raise StoreError(f"it was not upgraded, since the backup before that failed: {error}") from None


def _migrate(connection: Connection) -> None:
    try:
        with translated():
            revisions.migrate(connection, revisions.latest())
        is_file = connection.dialect.name == "sqlite"
        if is_file and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
            raise StoreError(f"rows of {orphan[0]} would refer to nothing")
    except Unavailable:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise StoreError(
            f"the upgrade to schema {revisions.latest()} failed and was undone: {cause}"
        ) from None
