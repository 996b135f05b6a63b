"""What can go wrong in the store, by what the caller should do about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

_PASSING_SQLITE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PROTOCOL,
}
# SQLSTATE prefixes of errors that pass: connection, read-only after a failover, rollback, resources, lock,
# shutdown, disk.
_PASSING_POSTGRES = ("08", "25006", "40", "53", "55", "57", "58")
# SQLite reports a full quota, or a limit on a file's size, as a failed write. The last is PostgreSQL's.
_DISK_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, "53100")


class StoreError(Exception):
    """The message is fit to show to an operator."""


class Unavailable(StoreError):
    """Locked, full or out of reach: wait, and try the same again."""


class DiskFull(Unavailable):
    """Worth waiting out for a move, but not for megabytes."""


class Conflict(StoreError):
    """Someone else changed these rows first: read again, and decide again."""


class AlreadyHandled(StoreError):
    """This update's effects were committed before."""


@contextmanager
def translated() -> Iterator[None]:
    """Turn the drivers' errors into ours, leaving out statements and the users' text in them."""
    try:
        yield
    except exc.IntegrityError as error:
        raise Conflict(str(error.orig)) from None
    except exc.DBAPIError as error:
        code = getattr(error.orig, "sqlite_errorcode", None) or getattr(error.orig, "sqlstate", None)
        if code in _DISK_FULL:
            raise DiskFull(str(error.orig)) from None
        passing = (
            error.connection_invalidated
            or getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _PASSING_SQLITE
            or str(getattr(error.orig, "sqlstate", "")).startswith(_PASSING_POSTGRES)
        )
        raise (Unavailable if passing else StoreError)(str(error.orig)) from None
    except (OSError, exc.TimeoutError) as error:
        raise Unavailable(str(error) or type(error).__name__) from None
    except Exception as error:
        if not (state := getattr(error, "sqlstate", None)):  # asyncpg's own, from connecting
            raise
        raise (Unavailable if state.startswith(_PASSING_POSTGRES) else StoreError)(str(error)) from None
