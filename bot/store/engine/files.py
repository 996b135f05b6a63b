"""SQLite files as files: reading one without changing it, and putting a new one in place at once."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, exc

from bot.store.errors import StoreError

_JOURNALS = ("-wal", "-journal")
_DRAFT_PREFIX, _DRAFT_SUFFIX = ".puzzlebot-", ".part"


def with_companions(path: Path) -> list[Path]:
    """The file, and those that SQLite takes for a part of whatever database has its name."""
    return [Path(f"{path}{suffix}") for suffix in ("", *_JOURNALS, "-shm")]


def create(path: Path, folder_only: bool = False) -> None:
    """An empty file, unless there is one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not folder_only and not path.exists():
            path.touch(mode=0o600)  # it holds names, messages and today's answers
    except OSError as error:
        raise StoreError(f"cannot create {path}: {error.strerror}") from None


def require(path: Path) -> None:
    try:
        if not path.is_file():
            raise StoreError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    except OSError as error:
        raise StoreError(f"cannot read {path}: {error.strerror}") from None


def _open(path: Path, mode: str, timeout: float = 5.0) -> sqlite3.Connection:
    """Neither "ro" nor "rw" creates a missing file."""
    address = f"{path.resolve().as_uri()}?mode={mode}"
    file = sqlite3.connect(address, timeout=timeout, isolation_level=None, uri=True)
    file.execute("PRAGMA fullfsync=ON")
    return file


@contextmanager
def connected(path: Path, mode: str) -> Iterator[Connection]:
    """A plain connection, which changes no journal mode and begins no transaction by itself."""
    engine = create_engine(
        "sqlite://", creator=lambda: _open(path, mode), poolclass=NullPool, hide_parameters=True
    )
    with engine.connect() as connection:
        yield connection


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    require(path)
    # "rw" would fold an existing journal into the file, and "ro" would leave a new, empty one behind.
    journalled = any(Path(f"{path.resolve()}{suffix}").exists() for suffix in _JOURNALS)
    with connected(path, "ro" if journalled else "rw") as connection:
        try:
            connection.exec_driver_sql("PRAGMA schema_version")
        except exc.DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_NOTADB:
                raise StoreError(f"{path} is not a SQLite database") from None
            if code != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            # A write was cut short, and nothing can be read until a writer has taken it back.
            with closing(_open(path, "rw")) as writer:
                writer.execute("PRAGMA schema_version")
        else:
            if path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty database
                raise StoreError(f"{path} is not a SQLite database")
        yield connection


def refuse_if_open(path: Path) -> None:
    """Raise if another process has the database open.

    Every connection to a WAL database holds a shared lock, so an exclusive one fails.
    """
    try:
        with closing(_open(path, "rw", timeout=0)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # a missing or ruined file is open to nobody
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise StoreError(f"{path} is in use; stop the bot first") from None


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file beside the target, for its owner's eyes only. It is removed unless published."""
    remove_abandoned_drafts(target.parent)
    try:
        with _folder_lock(target.parent, alone=False):
            descriptor, name = tempfile.mkstemp(_DRAFT_SUFFIX, _DRAFT_PREFIX, target.parent)
            os.close(descriptor)
            try:
                yield Path(name)
            finally:
                for file in with_companions(Path(name)):
                    file.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove what killed backups left, since it holds players' data. Nothing goes while one is running."""
    with suppress(OSError), _folder_lock(folder, alone=True) as locked:
        for file in folder.glob(f"{_DRAFT_PREFIX}*{_DRAFT_SUFFIX}*") if locked else ():
            with suppress(OSError):  # another user's
                file.unlink()


@contextmanager
def _folder_lock(folder: Path, alone: bool) -> Iterator[bool]:
    """Whether the lock is held. It ends with its process, and not every system has such locks."""
    with ExitStack() as held:
        locked = False
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
            locked = True
        yield locked


def publish(draft: Path, target: Path) -> None:
    """After a crash at any moment, the target is the old file or the whole new one."""
    _flush(draft)
    for stale in with_companions(target)[1:]:
        stale.unlink(missing_ok=True)
    draft.replace(target)
    with suppress(OSError):  # not every system can flush a folder
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
