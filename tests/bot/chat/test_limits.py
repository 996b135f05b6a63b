"""One account's share of the server, a full disk, and files that ask for too much memory."""

import asyncio
import sys

import pytest
from sqlalchemy import select

from bot.chat.gate import Turns
from bot.chat.workers import Workers
from bot.store import tables
from bot.store.errors import DiskFull
from bot.store.lists import publishing, quotas
from tests.benchmarks.small_server import stray_cells
from tests.word_lists import load, made_up, stored


async def test_accounts_take_turns():
    turns, order = Turns(), []

    async def work(account):
        async with turns.take(account, large=True):
            await asyncio.sleep(0)
            order.append(account)

    await asyncio.gather(*map(work, "aaaab"))
    assert "".join(order) == "abaaa"


@pytest.mark.parametrize("anonymous", [False, True])
async def test_new_groups_bring_an_account_no_more_disk(world, monkeypatch, anonymous):
    monkeypatch.setattr(quotas, "ACCOUNT_BYTES", 4000)
    greedy, words = world.person("Greedy"), made_up(100)
    places = [greedy.within(-group, role="admin") for group in (1, 2, 3)]
    first, second, third = [place.anonymously() if anonymous else place for place in places]
    await load(first, "a en", words)
    await load(second, "a en", words)
    assert ("under your own name" if anonymous else "in all your chats") in await load(third, "a en", words)
    await load(world.person("Teacher").within(-3, role="admin"), "b en", words)
    assert [bool(await stored(world.db, *key)) for key in [("a", -2), ("a", -3), ("b", -3)]] == [
        True,
        False,
        True,
    ]


async def test_a_list_that_fills_the_disk_is_refused_and_gives_its_room_back(world, monkeypatch):
    async def fill(*_):
        raise DiskFull

    monkeypatch.setattr(publishing, "_fill", fill)
    assert "disk has no room" in await load(world.person("Ann").within(-1, role="admin"), "a en", ["otter"])
    assert not await world.db.fetch(select(tables.word_versions))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_stray_cell_is_refused_and_the_next_file_is_read(world):
    ann, world.services.workers = world.person("Ann"), Workers()
    try:
        assert "more memory than I have" in await ann.send_file(stray_cells(1), "/sudoku")
        await ann.send_file(stray_cells(1, "A2"), "/words load zoo en")
    finally:
        world.services.workers.close()
    assert await stored(world.db, "zoo", ann.id) == ["badger", "otter"]
