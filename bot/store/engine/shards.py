"""Which process serves which shards of the chats, by PostgreSQL's advisory locks.

The locks live on a connection of their own, so they end when the process or that connection does.
Keys 0 to SHARDS - 1 are the shards. Every process also shares the key after them, to be counted.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.engine.connections import APPLICATION
from bot.store.engine.locks import LOCK_SPACE
from bot.store.engine.revisions import latest
from bot.store.errors import Unavailable, translated
from bot.store.ids import SHARDS

# A process that is cut off gives up well before the server hands its shards to another.
ANSWER_SECONDS = 4
SILENCE_SECONDS = 10

_CHANNEL = "puzzlebot"
_LOCKS = f"""
    SELECT objid::int AS key, pid FROM pg_locks
    WHERE locktype = 'advisory' AND classid = {LOCK_SPACE} AND objsubid = 2 AND granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
# idle_in_transaction_session_timeout would miss a client that stops halfway through a statement.
_EVICT = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = '{APPLICATION}'
        AND backend_xid IS NOT NULL AND wait_event = 'ClientRead'
        AND state_change < now() - interval '{SILENCE_SECONDS} seconds'
"""


def fair_count(rank: int, processes: int) -> int:
    return SHARDS // processes + (rank < SHARDS % processes)


async def announce(db: Database) -> None:
    """Tell every process that new work is stored."""
    await db.fetch(select(func.pg_notify(_CHANNEL, "")))


class ShardLocks:
    """This process's locks on its shards. Once any call has raised `Unavailable`, all of them may be lost."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._lost = asyncio.Event()
        connection.add_termination_listener(lambda _: self._lost.set())

    @classmethod
    @asynccontextmanager
    async def join(cls, db: Database, on_news: Callable[[], None]) -> AsyncIterator["ShardLocks"]:
        dialect = db.engine.sync_engine.dialect
        _, address = dialect.create_connect_args(db.url)
        settings = {"idle_session_timeout": f"{SILENCE_SECONDS}s", "application_name": f"{APPLICATION} locks"}
        with translated():
            connection = await dialect.loaded_dbapi.asyncpg.connect(
                **address, timeout=ANSWER_SECONDS, command_timeout=ANSWER_SECONDS, server_settings=settings
            )
        try:
            locks = cls(connection)
            await locks._ask(f"SELECT pg_advisory_lock_shared({LOCK_SPACE}, {SHARDS})")
            # That lock keeps migrations out, but one may have run while this process was without it.
            [(revision,)] = await locks._ask("SELECT version_num FROM alembic_version")
            if revision != latest():
                raise Unavailable("the database has been upgraded; upgrade and restart this process")
            with translated():
                await connection.add_listener(_CHANNEL, lambda *_: on_news())
            yield locks
        finally:
            connection.terminate()

    async def _ask(self, query: str, *arguments: int) -> Any:
        try:
            return await self._connection.fetch(query, *arguments)
        except Exception as error:
            raise Unavailable(str(error) or "the server does not answer") from None

    async def survey(self) -> tuple[int, list[int]]:
        """How many shards this process should serve, and the shards that nobody holds."""
        locks = await self._ask(_LOCKS)
        processes = sorted(pid for key, pid in locks if key == SHARDS)
        [(own,)] = await self._ask("SELECT pg_backend_pid()")
        if own not in processes:
            raise Unavailable("the locks did not last; connect directly, not through a transaction pooler")
        free = set(range(SHARDS)) - {key for key, _ in locks}
        return fair_count(processes.index(own), len(processes)), sorted(free)

    async def evict_stalled(self) -> None:
        """End the transaction of a process that froze or vanished: its row locks hold up the others."""
        await self._ask(_EVICT)

    async def take(self, shard: int) -> bool:
        [(taken,)] = await self._ask(f"SELECT pg_try_advisory_lock({LOCK_SPACE}, $1)", shard)
        return bool(taken)

    async def release(self, shard: int) -> None:
        await self._ask(f"SELECT pg_advisory_unlock({LOCK_SPACE}, $1)", shard)

    async def rest(self, seconds: float) -> None:
        """Sleep, but raise the moment that the connection is lost."""
        try:
            async with asyncio.timeout(seconds):
                await self._lost.wait()
        except TimeoutError:
            return
        raise Unavailable("the connection was closed")
