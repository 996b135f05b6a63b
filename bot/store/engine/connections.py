"""Connections to SQLite and PostgreSQL, set up for durability, and the ways to read and write on them."""

import asyncio
import re
import sqlite3
import ssl
from collections.abc import Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlencode

import certifi
from sqlalchemy import URL, Connection, Executable, Result, Row, create_engine, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.errors import StoreError

APPLICATION = "puzzlebot"  # what PostgreSQL calls our connections

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
# Without fullfsync, macOS leaves a flushed commit in the drive's cache. Elsewhere it changes nothing.
_PRAGMAS = ("busy_timeout=5000", "fullfsync=ON", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_URL_OPTIONS = {"ssl", "host", "port", "user", "password", "passfile", "target_session_attrs"}
_FILE_OPTIONS = {"sslrootcert", "sslcert", "sslkey"}
_OVERRIDDEN_OPTIONS = {"connect_timeout", "application_name"}
_POSTGRES = {"timeout": 10, "command_timeout": 120, "server_settings": {"application_name": APPLICATION}}


Rows = Sequence[Row[*tuple[Any, ...]]]

_CONNECTIONS = 4
_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "pool_size": _CONNECTIONS,
    "max_overflow": 0,
}


Work = Callable[[AsyncConnection], Coroutine[Any, Any, None]]


def database_url(location: str) -> URL:
    """The URL for a file path, or for a URL with or without a driver's name."""
    if "://" not in location:
        return URL.create(_DRIVERS["sqlite"], database=str(_file_path(location)))
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise StoreError("the database URL cannot be read") from None
    if url.get_backend_name() not in _DRIVERS:
        raise StoreError(f"{url.get_backend_name()} is not supported: use a file path or a postgresql:// URL")
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise StoreError("the database must be a file, not memory")
    if url.get_backend_name() != "sqlite":
        url = _for_asyncpg(url)
    return url.set(drivername=_DRIVERS[url.get_backend_name()])


def _file_path(location: str) -> Path:
    if location.endswith(":memory:") or location.startswith("file::memory:"):
        raise StoreError("the database must be a file, not memory")
    if location in ("", "-") or re.match(r"(sqlite|postgres|postgresql)(\+\w+)?:", location):
        raise StoreError("the database must be a file path or a postgresql:// URL")
    try:
        return Path(location).expanduser()
    except RuntimeError:
        raise StoreError(f"{location.partition('/')[0]} is nobody's home folder") from None


def _for_asyncpg(url: URL) -> URL:
    """URLs are written for libpq, and asyncpg fails obscurely on an option that it does not know."""
    options = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := sorted(options.keys() - _URL_OPTIONS - _FILE_OPTIONS - _OVERRIDDEN_OPTIONS):
        raise StoreError(
            f"the URL's option {unknown[0][:40]!r} is not supported; sslmode and sslrootcert are"
        )
    query = {name: value for name, value in options.items() if name in _URL_OPTIONS}
    if options.get("sslrootcert") == "system":
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
        query.setdefault("ssl", "verify-full")
    if named := {name: _tls_file(name, str(options[name])) for name in _FILE_OPTIONS & options.keys()}:
        query["dsn"] = f"postgresql://?{urlencode(named)}"  # asyncpg takes these in no other way
    return url.set(query=query)


def _tls_file(option: str, name: str) -> Path:
    path = _file_path(name or option)
    try:
        path.open("rb").close()
    except OSError as error:
        raise StoreError(f"the URL's {option}, {path}, cannot be read: {error.strerror}") from None
    return path


def require_recent_sqlite(url: URL) -> None:
    if sqlite_path(url) and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and 3.35 or later is needed; "
            "use a newer Python, or PostgreSQL"
        )


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def public_name(url: URL) -> str:
    """The database's name for messages, without any password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}))


def full_name(url: URL) -> str:
    """The same with a file's whole path, which shows when a command ran in the wrong folder."""
    path = sqlite_path(url)
    return str(path.absolute()) if path else public_name(url)


def async_engine(url: URL, **options: Any) -> AsyncEngine:
    if not sqlite_path(url):
        options["connect_args"] = _POSTGRES
    try:
        engine = create_async_engine(url, hide_parameters=True, **options)
    except ImportError:
        raise StoreError("PostgreSQL needs an extra: install the project as '.[postgres]'") from None
    if sqlite_path(url):
        event.listen(engine.sync_engine, "connect", configure_sqlite)
    return engine


def configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver must not begin transactions by itself
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def writing_engine(url: URL) -> AsyncEngine:
    engine = async_engine(url, pool_size=1, max_overflow=0)
    if sqlite_path(url):
        event.listen(engine.sync_engine, "begin", begin_immediately)
    return engine


def begin_immediately(connection: Connection) -> None:
    """A deferred transaction fails at once if another process writes between its read and write."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


class ServerReader:
    """Runs single statements outside any transaction, which saves two round trips for each."""

    def __init__(self, url: URL) -> None:
        self._engine = async_engine(url, **_OPTIONS)
        self.sync_engine = self._engine.sync_engine

    async def fetch(self, statement: Executable, parameters: Mapping[str, Any] | None) -> Rows:
        async with self._engine.connect() as connection:
            return (await connection.execute(statement, parameters)).all()

    async def dispose(self) -> None:
        await self._engine.dispose()


class FileReader:
    """Reads SQLite with one trip to a thread for each query, where aiosqlite makes four."""

    def __init__(self, url: URL) -> None:
        self._threads = ThreadPoolExecutor(_CONNECTIONS)
        self.sync_engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, **_OPTIONS)
        event.listen(self.sync_engine, "connect", configure_sqlite)

    def _fetch(self, statement: Executable, parameters: Mapping[str, Any] | None) -> Rows:
        with self.sync_engine.connect() as connection:
            return connection.execute(statement, parameters).all()

    async def fetch(self, statement: Executable, parameters: Mapping[str, Any] | None) -> Rows:
        return await asyncio.get_running_loop().run_in_executor(
            self._threads, self._fetch, statement, parameters
        )

    async def dispose(self) -> None:
        self.sync_engine.dispose()


class _Direct:
    """The part of AsyncConnection that a commit's steps may use. Nothing in it suspends."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.dialect = connection.dialect

    async def execute(self, *arguments: Any) -> Result[Any]:
        result: Result[Any] = (cursor := self._connection.execute(*arguments))
        return result.freeze()() if cursor.returns_rows else result  # unread rows would block the commit

    async def scalar(self, *arguments: Any) -> Any:
        return self._connection.scalar(*arguments)


class FileEngine:
    """Writes SQLite with one trip to a thread for each transaction.

    aiosqlite makes dozens, and on a busy machine each waits.
    """

    def __init__(self, url: URL) -> None:
        self._thread = ThreadPoolExecutor(1)
        self.sync_engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, pool_size=1)
        event.listen(self.sync_engine, "connect", configure_sqlite)
        event.listen(self.sync_engine, "begin", begin_immediately)

    def _transact(self, work: Work) -> None:
        with self.sync_engine.begin() as connection:
            try:
                work(cast(AsyncConnection, _Direct(connection))).send(None)
            except StopIteration:
                return
            raise RuntimeError("a step of a commit may await only its connection")

    async def transact(self, work: Work) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, work)

    async def dispose(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.sync_engine.dispose)
