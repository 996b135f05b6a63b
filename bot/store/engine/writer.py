"""The one writer: everything that waits shares a transaction, and so one flush to disk."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.store.changes import Bulk, Changes
from bot.store.engine.connections import FileEngine
from bot.store.errors import AlreadyHandled, Conflict, Unavailable, translated
from bot.store.tables import games, inbox, timers

MAX_BATCH = 1000

_REVISIONS = (
    select(games.c.id, games.c.revision)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
    .with_for_update()
)
_STATES = (
    select(inbox.c.id, inbox.c.state)
    .where(inbox.c.id.in_(bindparam("ids", expanding=True)))
    .with_for_update()
)
_TIMERS = (
    select(timers.c.chat, timers.c.name, timers.c.due)
    .where(timers.c.chat.in_(bindparam("ids", expanding=True)))
    .with_for_update()
)

_Waiting = tuple[Changes, asyncio.Future[None]]


class Writer:
    def __init__(self, engine: AsyncEngine | FileEngine) -> None:
        self._engine = engine
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    def commit(self, changes: Changes) -> asyncio.Future[None]:
        """Queue the changes. The future is done once they are on disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((changes, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    async def flush(self) -> None:
        while self._task:
            await asyncio.shield(self._task)

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                await self._write(batch)
        finally:
            self._task = None

    async def _transact(self, batch: Sequence[Changes]) -> None:
        if isinstance(self._engine, FileEngine):
            await self._engine.transact(lambda connection: _apply(connection, batch))
        else:
            async with self._engine.begin() as connection:
                await _apply(connection, batch)

    async def _write(self, batch: Sequence[_Waiting]) -> None:
        failure: Exception | None = None
        try:
            with translated():
                await self._transact([changes for changes, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # Split the batch until the faulty changes stand alone. The others still share their commits.
                await self._write(batch[: len(batch) // 2])
                await self._write(batch[len(batch) // 2 :])
                return
            failure = error
        for _, done in batch:
            if done.done():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)


async def _apply(connection: AsyncConnection, batch: Sequence[Changes]) -> None:
    await _check(connection, batch)
    rows: defaultdict[Bulk, list[Mapping[str, Any]]] = defaultdict(list)
    for changes in batch:
        for bulk, row in changes.rows:
            rows[bulk].append(row)
    for bulk in sorted(rows, key=lambda bulk: bulk.phase):
        await connection.execute(bulk.statement(connection), rows[bulk])
    for changes in batch:
        for step in changes.steps:
            await (step(connection) if callable(step) else connection.execute(step))


async def _check(connection: AsyncConnection, batch: Sequence[Changes]) -> None:
    """Refuse effects that were committed before, or that rest on an outdated game."""
    entries = [changes.settles for changes in batch if changes.settles is not None]
    if entries:
        found = await connection.execute(_STATES, {"ids": entries})
        if sum(state == 0 for _, state in found) != len(entries):
            raise AlreadyHandled("the update is not waiting")
    if spent := [changes.spends for changes in batch if changes.spends]:
        still_set = await connection.execute(_TIMERS, {"ids": [chat for chat, _, _ in spent]})
        if len({tuple(row) for row in still_set}.intersection(spent)) != len(spent):
            raise AlreadyHandled("the timer is not set for that time")
    expected = [pair for changes in batch for pair in changes.revisions.items()]
    if expected:
        stored = await connection.execute(_REVISIONS, {"ids": [game for game, _ in expected]})
        if sorted((game, revision) for game, revision in stored) != sorted(expected):
            raise Conflict("the game has changed")
