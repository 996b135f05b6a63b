import sqlite3

import certifi
import pytest
from sqlalchemy import text

from bot.cli.check import _check_database
from bot.cli.settings import Settings
from bot.store.database import Database
from bot.store.engine.parts import PartLocks
from bot.store.errors import StoreError


async def test_an_old_sqlite_is_refused_before_anything_is_made(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    location = str(tmp_path / "bot.db")
    with pytest.raises(StoreError, match=r"3\.35 or later"):
        async with Database.open(location):
            pass
    assert await _check_database(Settings(database=location)) == 1
    assert "3.35 or later" in capsys.readouterr().out and not list(tmp_path.iterdir())


async def test_commits_are_flushed_fully(sqlite_only, db):
    with db.engine.sync_engine.connect() as connection:
        assert connection.scalar(text("PRAGMA fullfsync")) == 1


async def test_the_driver_is_given_the_root_certificate(postgres_only, database_location, tmp_path):
    location = f"{database_location}?sslmode=prefer&sslrootcert={certifi.where()}"
    async with Database.open(location) as db, PartLocks.join(db, list) as locks:
        assert await locks.take(0)
    (tmp_path / "a b.crt").write_text("no certificate")
    with pytest.raises(StoreError, match="no certificate or crl found"):
        async with Database.open(f"{database_location}?sslmode=verify-full&sslrootcert={tmp_path}/a%20b.crt"):
            pass
