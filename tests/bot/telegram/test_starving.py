"""What gives way to other work still gets its turn."""

import asyncio

from bot.chat import workers
from bot.telegram.lanes import BacklogThrottle
from games.game import Options
from tests.bot.chat.test_workers import FakeWorker, slow


async def test_slow_work_is_not_starved_by_a_stream_of_quick(monkeypatch):
    monkeypatch.setattr(workers, "Worker", FakeWorker)
    pool = workers.Workers()
    gate, done = asyncio.Event(), []
    gate.set()
    await pool.run(slow, gate)

    async def stream(level):
        async def work(_options):
            await asyncio.sleep(0)
            return 0.01

        for _ in range(30):
            await pool.run(work, Options(level=level))
            done.append(level)

    streams = asyncio.gather(*map(stream, "abcdef"))
    while len(done) < 12:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await pool.run(slow, gate)
    assert len(done) < 60
    await streams


async def test_a_freeze_of_the_process_does_not_hold_backlogs_up_afterwards(monkeypatch):
    rests, backlogs = [], BacklogThrottle()

    async def frozen(seconds):
        rests.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", frozen)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: 600 * len(rests))
        while not rests:
            await backlogs.turn()
    assert sum(rests) < 2
