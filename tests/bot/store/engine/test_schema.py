import asyncio
import re
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.store import tables
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.engine import files, revisions, upgrade
from bot.store.engine.backup import read_snapshot
from bot.store.engine.connections import database_url, sqlite_path
from bot.store.engine.locks import sole_server
from bot.store.engine.shards import ShardLocks
from bot.store.errors import Conflict, StoreError
from tests.bot.store.samples import contents, folder_state, populate, put, run_sql

# On SQLite this copies the table and drops the old one, which other tables refer to.
REBUILD = (
    "recreate = 'always' if op.get_bind().dialect.name == 'sqlite' else 'auto'",
    "with op.batch_alter_table('word_versions', recreate=recreate) as batch:",
    "    batch.add_column(sa.Column('note', sa.Text()))",
)


async def start(location):
    async with Database.open(str(location)) as db:
        return db.hashed(1)


@pytest.fixture
async def used(database_location):
    async with Database.open(database_location) as db:
        await populate(db)
    return database_location


async def test_the_migrations_equal_the_tables(db):
    def differences(connection):
        return compare_metadata(MigrationContext.configure(connection), tables.metadata)

    assert await read_snapshot(db.url, differences) == []


def test_the_migrations_equal_the_tables_in_what_alembic_does_not_compare(file, tmp_path):
    """Primary keys, the conditions of partial indexes, and WITHOUT ROWID."""

    def definitions(connection):
        rows = connection.exec_driver_sql(
            "SELECT name, sql FROM sqlite_master WHERE tbl_name <> 'alembic_version'"
        )
        return {name: sorted(map(str.strip, re.split(r",\s*|\n", sql))) for name, sql in rows if sql}

    with files.connected(tmp_path / "direct.db", "rwc") as direct, files.reading(file) as migrated:
        tables.metadata.create_all(direct)
        assert definitions(migrated) == definitions(direct)


def test_file_names_give_the_order_of_revisions():
    chain = ScriptDirectory(str(revisions.migrations_folder())).walk_revisions()
    assert [script.revision for script in chain][::-1] == revisions.known()


async def test_a_new_file_is_private_has_its_own_key_and_needs_no_backup(file, tmp_path):
    path = tmp_path / "new folder?#%20" / "bot.db"
    assert await start(path) == await start(path) != await start(file)
    assert list(folder_state(path.parent)) == ["bot.db"]
    assert path.stat().st_mode & 0o077 == 0


async def test_processes_that_start_together_make_one_schema(bare_postgres):
    assert len(set(await asyncio.gather(*(start(bare_postgres) for _ in range(3))))) == 1


async def test_an_upgrade_is_backed_up_first_and_keeps_dependent_rows(used, next_release):
    before = await contents(used)
    old = next_release(*REBUILD)
    async with Database.open(used) as db:
        with pytest.raises(Conflict):  # foreign keys are on again
            await put(db, tables.clues, version=404, page=0, entries="")
    after = await contents(used)
    assert after["alembic_version"] == {("9000",)}
    assert {name for name in after if after[name] != before[name]} == {"alembic_version", "word_versions"}
    assert await contents(upgrade.backup_path(database_url(used), old)) == before


@pytest.mark.parametrize(
    "mistake",
    [
        "op.execute('SELECT nothing FROM nowhere')",
        "1 / 0",
        "op.execute('UPDATE word_chunks SET version = 9')",
    ],
)
async def test_a_failed_upgrade_leaves_the_database_whole(used, next_release, mistake):
    before = await contents(used)
    next_release(*REBUILD, "op.drop_table('bans')", "op.execute('DELETE FROM results')", mistake)
    with pytest.raises(StoreError, match=r"^the upgrade to schema 9000 failed and was undone: .+$"):
        await start(used)
    assert await contents(used) == before


@asynccontextmanager
async def serving(location):
    """What `puzzlebot run` holds in another process, in every release so far."""
    async with Database.open(location) as db:
        if sqlite_path(db.url):
            with closing(sqlite3.connect(f"{location}.lock")) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                yield
        else:
            async with ShardLocks.join(db, lambda: None):
                yield


async def test_there_is_no_upgrade_under_a_bot_that_is_serving(used, next_release):
    before = await contents(used)
    async with serving(used):
        await start(used)
        old = next_release(*REBUILD)
        with pytest.raises(StoreError, match=r"older release is serving .+; stop it before upgrading"):
            await start(used)
        assert await contents(used) == before
        assert not upgrade.backup_path(database_url(used), old).exists()
    await start(used)
    assert (await contents(used))["alembic_version"] == {("9000",)}


async def test_a_bot_upgrades_under_its_own_lock_and_keeps_it(file, next_release):
    next_release(*REBUILD)
    with sole_server(str(file)):
        await start(file)
        with pytest.raises(StoreError, match="another puzzlebot is serving"), sole_server(str(file)):
            pass
    assert (await contents(file))["alembic_version"] == {("9000",)}


async def test_there_is_no_upgrade_without_a_backup(file, next_release):
    before = await contents(file)
    upgrade.backup_path(database_url(str(file)), next_release(*REBUILD)).mkdir()
    with pytest.raises(StoreError, match="not upgraded, since the backup"):
        await start(file)
    assert await contents(file) == before


async def test_a_slow_backup_is_not_silent(used, next_release, monkeypatch, caplog):
    async def blocking_backup(*_, **__):
        deadline = time.monotonic() + 30
        while caplog.text.count("Still making the backup") < 2:
            assert time.monotonic() < deadline

    monkeypatch.setattr(upgrade, "PROGRESS_EVERY", 0.01)
    monkeypatch.setattr(upgrade, "back_up", blocking_backup)
    next_release(*REBUILD)
    await start(used)
    assert caplog.text.count("Still making the backup") >= 2


async def test_a_newer_database_is_refused(db, database_location):
    await db.commit(Changes(steps=[text("UPDATE alembic_version SET version_num = '9999'")]))
    with pytest.raises(StoreError, match=r"newer release \(schema '9999'\)"):
        await start(database_location)


ALEMBIC = "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001');"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n", "is not a SQLite database"),
        (b"crane\nslate\n" * 500, "is not a SQLite database"),
        ("CREATE TABLE notes (body)", "another program"),
        ("PRAGMA journal_mode=WAL; CREATE TABLE games (id)", "another program"),
        (ALEMBIC, "another program"),
    ],
    ids=["byte", "text", "other", "other-wal", "other-alembic"],
)
async def test_a_file_that_is_not_ours_is_refused_and_untouched(tmp_path, content, message):
    path = tmp_path / "theirs.db"
    path.write_bytes(content) if isinstance(content, bytes) else run_sql(path, content)
    before = folder_state(tmp_path)
    with pytest.raises(StoreError, match=message):
        await start(path)
    assert folder_state(tmp_path) == before


async def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="is not a file"):
        await start(tmp_path)


async def test_a_file_whose_writer_was_killed_mid_transaction_opens(file, tmp_path):
    key = await start(file)
    with closing(sqlite3.connect(file)) as writer:
        writer.executescript("PRAGMA journal_mode=DELETE; PRAGMA cache_size=1")
        writer.execute("UPDATE secrets SET value = hex(zeroblob(100000))")
        for suffix in ("", "-journal"):
            shutil.copy(f"{file}{suffix}", tmp_path / f"killed.db{suffix}")
    assert await start(tmp_path / "killed.db") == key


async def test_a_missing_file_is_not_created_for_a_reader(tmp_path):
    with pytest.raises(StoreError, match=r"typo\.db does not exist"):
        async with Database.open(str(tmp_path / "new" / "typo.db"), create=False):
            pass
    assert not list(tmp_path.iterdir())
