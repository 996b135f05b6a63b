from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select, text, update

from bot.store import tables
from bot.store.database import Database
from bot.store.engine.locks import sole_server
from bot.store.engine.shards import _EVICT, SILENCE_SECONDS, ShardLocks, announce, fair_count
from bot.store.errors import StoreError, Unavailable, translated
from bot.store.ids import SHARDS
from tests.botapi import free_port, until


@pytest.mark.parametrize("processes", [1, 2, 3, 5, SHARDS, SHARDS + 3])
def test_shares_cover_every_part_and_differ_by_at_most_one(processes):
    locks = [fair_count(rank, processes) for rank in range(processes)]
    assert sum(locks) == SHARDS and max(locks) - min(locks) <= 1


async def test_a_part_has_one_owner_and_news_reaches_everyone(postgres_only, db):
    heard = set()
    async with (
        ShardLocks.join(db, lambda: heard.add(1)) as first,
        ShardLocks.join(db, lambda: heard.add(2)) as second,
    ):
        assert await first.take(0) and not await second.take(0)
        assert await second.survey() == (SHARDS // 2, list(range(1, SHARDS)))
        await first.release(0)
        assert await second.take(0)
        await announce(db)
        await until(lambda: heard == {1, 2})


async def test_a_transaction_that_stalls_is_ended(postgres_only, db, monkeypatch):
    async with ShardLocks.join(db, list) as locks, db.engine.connect() as stalled:
        await stalled.execute(update(tables.secrets).values(value="x"))
        await locks.evict_stalled()
        await stalled.execute(select(1))
        monkeypatch.setattr(
            "bot.store.engine.shards._EVICT", _EVICT.replace(f"{SILENCE_SECONDS} seconds", "0")
        )
        await locks.evict_stalled()
        with pytest.raises(Unavailable), translated():
            await stalled.execute(select(func.pg_sleep(10)))


async def test_postgresql_that_cannot_be_used_is_explained(postgres_only, database_location):
    url = urlsplit(database_location)
    for wrong, kind, reason in (
        (url._replace(path="/missing"), StoreError, "does not exist"),
        (url._replace(netloc=f"{url.username}:wrong@{url.hostname}:{url.port}"), StoreError, "password"),
        (url._replace(netloc=f"127.0.0.1:{free_port()}"), Unavailable, "127.0.0.1"),
        (url._replace(query="no_such_option=1"), StoreError, "no_such_option"),
    ):
        with pytest.raises(kind, match=reason):
            async with Database.open(wrong.geturl()):
                pass


async def test_postgresql_takes_the_options_that_hosts_put_in_their_urls(postgres_only, database_location):
    options = "sslmode=disable&connect_timeout=5&application_name=games"
    async with Database.open(f"{database_location}?{options}") as db, ShardLocks.join(db, list) as locks:
        assert await locks.take(0)


def test_a_sqlite_file_has_one_server_at_a_time(tmp_path):
    location = str(tmp_path / "new" / "puzzlebot.db")
    for _ in range(2):
        with (
            sole_server(location),
            pytest.raises(StoreError, match="another puzzlebot"),
            sole_server(location),
        ):
            pass


async def test_a_process_of_an_older_release_cannot_join(postgres_only, db):
    await db.fetch(text("UPDATE alembic_version SET version_num = '9999' RETURNING version_num"))
    with pytest.raises(Unavailable, match="upgraded"):
        async with ShardLocks.join(db, list):
            pass
