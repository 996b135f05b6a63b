"""Who serves a database. Two processes on a SQLite file would both send every stored reply,
and a process whose schema is migrated under it fails at every move."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import Connection, func, select

from bot.store.engine import files
from bot.store.engine.connections import database_url, public_name, sqlite_path
from bot.store.errors import StoreError
from bot.store.ids import SHARDS

# Every serving process shares this advisory lock (see shards.py). No release may change it.
LOCK_SPACE = 0x70757A7A
_SERVING_KEY = (LOCK_SPACE, SHARDS)

_held_here: set[Path] = set()


def sole_server(location: str) -> AbstractContextManager[None]:
    """Hold a lock that ends with the process. PostgreSQL needs none, as its processes take shards."""
    path = sqlite_path(database_url(location))
    return _locked(path, f"another puzzlebot is serving {path}; stop it first") if path else nullcontext()


@contextmanager
def no_other_server(connection: Connection) -> Iterator[None]:
    """Keep serving processes away during a migration. Its transaction must end inside this block."""
    url = connection.engine.url
    refusal = f"a puzzlebot of an older release is serving {public_name(url)}; stop it before upgrading"
    with ExitStack() as held:
        if path := sqlite_path(url):
            if path.resolve() not in _held_here:
                held.enter_context(_locked(path, refusal))
        elif not connection.scalar(select(func.pg_try_advisory_xact_lock(*_SERVING_KEY))):
            raise StoreError(refusal)
        yield


@contextmanager
def _locked(path: Path, refusal: str) -> Iterator[None]:
    files.create(path, folder_only=True)
    real = path.resolve()
    with ExitStack() as held:
        try:
            # An empty database beside the real one: SQLite knows how to lock a file on every system.
            lock = held.enter_context(closing(sqlite3.connect(f"{real}.lock", timeout=0)))
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(refusal) from None
            raise StoreError(f"cannot lock {path}.lock: {error}") from None
        files.remove_abandoned_drafts(real.parent)
        _held_here.add(real)
        held.callback(_held_here.discard, real)
        yield
