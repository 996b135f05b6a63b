"""An open database: reads at once, writes through the one writer."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import (
    ARRAY,
    URL,
    BigInteger,
    Column,
    ColumnElement,
    Executable,
    Select,
    bindparam,
    func,
    literal,
    select,
    true,
)

from bot.store import tables
from bot.store.changes import Changes
from bot.store.engine import files, upgrade
from bot.store.engine.connections import (
    FileEngine,
    FileReader,
    Rows,
    ServerReader,
    database_url,
    require_recent_sqlite,
    sqlite_path,
    writing_engine,
)
from bot.store.engine.writer import Writer
from bot.store.errors import translated

_MAX_KEYS = 1000


def none_of(column: Column[int], ids: Sequence[int]) -> ColumnElement[bool]:
    """NOT IN for a list of any length. It must be empty on SQLite, which has no arrays."""
    return column.not_in(select(func.unnest(literal(ids, ARRAY(BigInteger))))) if ids else true()


class Lookup:
    """A frequent query by one key. All handlers that wait for it share one statement."""

    def __init__(self, query: Select[*tuple[Any, ...]], key: Column[Any]) -> None:
        self.statement = query.where(key.in_(bindparam("keys", expanding=True)))
        self.position = list(query.selected_columns).index(key)


async def _upgrade(url: URL) -> None:
    engine = writing_engine(url)
    try:
        with translated():
            await upgrade.upgrade(engine)
    finally:
        await engine.dispose()


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.reader = FileReader(url) if sqlite_path(url) else ServerReader(url)
        self.engine = FileEngine(url) if sqlite_path(url) else writing_engine(url)
        self._writer = Writer(self.engine)
        self._asked: dict[Lookup, list[tuple[object, asyncio.Future[Rows]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._hash_key = b""

    @classmethod
    @asynccontextmanager
    async def open(cls, location: str, *, create: bool = True) -> AsyncIterator["Database"]:
        """Open a file or URL, migrating it as needed. Without `create`, a missing file is an error."""
        url = database_url(location)
        require_recent_sqlite(url)
        if path := sqlite_path(url):
            (files.create if create else files.require)(path)
        database = cls(url)
        try:
            await _upgrade(url)
            secrets = tables.secrets
            [(key,)] = await database.fetch(select(secrets.c.value).where(secrets.c.name == "hash_key"))
            database._hash_key = bytes.fromhex(key)
            yield database
        finally:
            await database._close()

    async def _close(self) -> None:
        await self._writer.flush()
        await asyncio.gather(*self._tasks)
        await self.reader.dispose()
        await self.engine.dispose()

    def commit(self, changes: Changes) -> asyncio.Future[None]:
        return self._writer.commit(changes)

    async def ping(self) -> None:
        await self.fetch(select(tables.secrets.c.name).limit(1))

    def hashed(self, player: int) -> str:
        """What stands for a player in the rows that outlive /forgetme."""
        return hashlib.blake2b(str(player).encode(), key=self._hash_key, digest_size=16).hexdigest()

    async def fetch(self, statement: Executable, parameters: Mapping[str, Any] | None = None) -> Rows:
        with translated():
            return await self.reader.fetch(statement, parameters)

    def look_up(self, lookup: Lookup, key: object) -> asyncio.Future[Rows]:
        """The rows with this key, from a query that starts after this call and so sees earlier commits."""
        found: asyncio.Future[Rows] = asyncio.get_running_loop().create_future()
        if lookup not in self._asked:
            self._asked[lookup] = []
            task = asyncio.create_task(self._answer(lookup))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._asked[lookup].append((key, found))
        return found

    async def _answer(self, lookup: Lookup) -> None:
        while asked := self._asked[lookup][:_MAX_KEYS]:
            del self._asked[lookup][:_MAX_KEYS]
            by_key = defaultdict(list)
            try:
                for row in await self.fetch(lookup.statement, {"keys": list({key for key, _ in asked})}):
                    by_key[row[lookup.position]].append(row)
            except Exception as error:
                for _, found in asked:
                    if not found.done():
                        found.set_exception(error)
            for key, found in asked:
                if not found.done():
                    found.set_result(by_key[key])
        del self._asked[lookup]
