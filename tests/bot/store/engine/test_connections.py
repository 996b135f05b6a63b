import sqlite3
from contextlib import closing

import certifi
import pytest
from sqlalchemy import text

from bot.cli.serve import _check_database
from bot.cli.settings import Settings
from bot.store.database import Database
from bot.store.engine.shards import ShardLocks
from bot.store.errors import StoreError


async def test_an_old_sqlite_is_refused_before_anything_is_made(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    location = str(tmp_path / "bot.db")
    with pytest.raises(StoreError, match=r"3\.35 or later"):
        async with Database.open(location):
            pass
    assert await _check_database(Settings(database=location)) == 1
    assert "3.35 or later" in capsys.readouterr().out and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("pragma", "value"),
    [
        ("synchronous", 2),
        ("fullfsync", 1),
        ("journal_mode", "wal"),
        ("foreign_keys", 1),
        ("busy_timeout", 5000),
    ],
)
async def test_the_writer_flushes_each_commit_to_disk(sqlite_only, db, pragma, value):
    """No kill shows a missing flush, since the system's cache outlives a process. 2 is FULL."""
    with db.engine.sync_engine.connect() as connection:
        assert connection.scalar(text(f"PRAGMA {pragma}")) == value


async def test_the_driver_is_given_the_root_certificate(postgres_only, database_location, tmp_path):
    location = f"{database_location}?sslmode=prefer&sslrootcert={certifi.where()}"
    async with Database.open(location) as db, ShardLocks.join(db, list) as locks:
        assert await locks.take(0)
    (tmp_path / "a b.crt").write_text("no certificate")
    with pytest.raises(StoreError, match="no certificate or crl found"):
        async with Database.open(f"{database_location}?sslmode=verify-full&sslrootcert={tmp_path}/a%20b.crt"):
            pass


async def test_a_write_takes_its_lock_before_its_first_read(sqlite_only, db, database_location):
    other = sqlite3.connect(database_location, timeout=0)
    with (
        closing(other),
        db.engine.sync_engine.begin(),
        pytest.raises(sqlite3.OperationalError, match="locked"),
    ):
        other.execute("BEGIN IMMEDIATE")
