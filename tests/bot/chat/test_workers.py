"""Who gets a worker. The processes are stood in for; tests/end_to_end runs real ones."""

import asyncio

import pytest

from bot.chat import workers
from bot.chat.workers import Workers, asker
from tests.botapi import until


class FakeWorker:
    started = False

    def warm(self):
        self.started = True

    def stop(self):
        self.started = False

    async def run(self, function, arguments, deadline):
        was_started, self.started = self.started, True
        return was_started, await function(*arguments)


async def slow(gate):
    await gate.wait()
    return 3.0


async def also_slow(gate):
    return await slow(gate)


async def quick():
    return 0.01


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(workers, "Worker", FakeWorker)
    pool = Workers()
    pool.keep_spare()
    return pool


@pytest.mark.parametrize("known", [False, True])
async def test_quick_work_finds_a_started_worker_beside_any_amount_of_slow(pool, known):
    gate = asyncio.Event()
    kinds = [slow, also_slow] if known else [slow]
    for kind in kinds if known else ():
        gate.set()
        await pool.run(kind, gate)
    gate.clear()
    busy = [asyncio.create_task(pool.run(kind, gate)) for kind in kinds * 6]
    await asyncio.sleep(0)
    assert await asyncio.wait_for(pool.run(quick), 5)
    busy[0].cancel()
    busy[-1].cancel()
    gate.set()
    await asyncio.wait(busy)
    assert len(pool._idle) == 3 and not pool._requests


async def test_a_newcomer_goes_before_those_who_kept_the_workers_busy(pool):
    gate, order = asyncio.Event(), []
    now = asyncio.get_running_loop().time()

    async def ask(player):
        asker.set(player)
        await pool.run(slow, gate)
        order.append(player)

    for player in range(1, 9):
        pool._load.add(player, now - 5, now)
    asking = asyncio.gather(*map(ask, range(1, 10)))
    await asyncio.sleep(0)
    gate.set()
    await asking
    assert order.index(9) <= 2


async def test_the_pool_is_told_whom_work_is_for(world, chat, monkeypatch):
    askers = []

    async def run(function, *arguments):
        askers.append(workers.asker.get())
        return function(*arguments)

    monkeypatch.setattr(world.services.workers, "run", run)
    await chat.say("/hangman")
    assert set(askers) == {chat.id}


async def test_the_last_worker_is_started_only_once_work_has_waited(pool, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.01)
    monkeypatch.setattr(workers, "_WIDE_FOR", 0.1)
    gate = asyncio.Event()
    busy = asyncio.gather(*(pool.run(slow, gate) for _ in range(3)))
    await asyncio.sleep(0)
    assert sum(worker.started for worker in (*pool._idle, *pool._busy)) == 2
    await until(lambda: len(pool._busy) == 2)
    gate.set()
    await busy
    await until(lambda: sum(worker.started for worker in pool._idle) == 1)
