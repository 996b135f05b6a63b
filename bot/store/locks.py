"""One serving process for a SQLite file. Two would both send every stored reply."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from bot.store.engines import database_url, sqlite_path
from bot.store.errors import StoreError


@contextmanager
def sole_server(location: str) -> Iterator[None]:
    """Hold a lock that ends with the process. PostgreSQL needs none, as its processes take shares."""
    with ExitStack() as held:
        if path := sqlite_path(database_url(location)):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                # An empty database beside the real one: SQLite knows how to lock a file on every system.
                lock = held.enter_context(closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=0)))
                lock.execute("PRAGMA journal_mode=OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except OSError as error:
                raise StoreError(f"cannot create {path}: {error.strerror}") from None
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise StoreError(f"another puzzlebot is serving {path}; stop it first") from None
                raise StoreError(f"cannot lock {path}.lock: {error}") from None
        yield
