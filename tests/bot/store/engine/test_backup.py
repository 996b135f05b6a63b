import asyncio
import shutil

import pytest
from sqlalchemy import text

from bot.store import tables
from bot.store.database import Database
from bot.store.engine import files
from bot.store.engine.backup import back_up, copy_to_postgres, restore
from bot.store.engine.connections import database_url
from bot.store.errors import StoreError
from bot.store.upkeep.health import examine
from tests.bot.store.samples import column, contents, folder_state, populate, record, result, run_sql
from tests.conversation import NOON
from tests.postgres import run_apart


def url(location):
    return database_url(str(location))


async def test_a_backup_is_one_private_file_with_every_row(db, database_location, tmp_path):
    await populate(db)
    target = tmp_path / "saved" / "it's 100%?.db"
    target.parent.mkdir()
    await back_up(db.url, target)
    assert list(folder_state(target.parent)) == [target.name]
    assert target.stat().st_mode & 0o077 == 0
    assert await contents(target) == await contents(database_location)


async def test_a_backup_is_flushed_before_it_gets_its_name_and_its_folder_after(db, tmp_path, monkeypatch):
    target, flushed = tmp_path / "saved.db", []
    monkeypatch.setattr("os.fsync", lambda descriptor: flushed.append(target.exists()))
    await back_up(db.url, target)
    assert flushed == [False, True]


async def test_a_backup_among_writes_is_of_one_moment(db, tmp_path):
    await record(db, result(0))
    saving = asyncio.create_task(asyncio.to_thread(run_apart, back_up(db.url, tmp_path / "saved.db")))
    while not saving.done():
        await record(db, result(1))
    await saving
    assert "totals equal a recount" in await examine(str(tmp_path / "saved.db"), NOON)


@pytest.mark.parametrize(
    "name", ["live.db", "live.db-wal", "live.db-journal", "link", "twin", "a/../live.db"]
)
async def test_no_name_of_the_live_database_is_overwritten(file, tmp_path, name):
    (tmp_path / "link").symlink_to(file)
    (tmp_path / "twin").hardlink_to(file)
    with pytest.raises(StoreError, match="belongs to the live database"):
        await back_up(url(file), tmp_path / name, replace=True)


async def test_an_existing_file_is_replaced_only_on_request(file, tmp_path):
    target = tmp_path / "saved.db"
    target.write_text("older")
    with pytest.raises(StoreError, match="--force"):
        await back_up(url(file), target)
    assert target.read_text() == "older"
    await back_up(url(file), target, replace=True)
    assert await contents(target) == await contents(file)


async def test_a_database_that_another_bot_has_open_is_not_replaced(file_db, file, tmp_path):
    with pytest.raises(StoreError, match="in use"):
        await back_up(url(shutil.copy(file, tmp_path / "other.db")), file, replace=True)


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("missing.db", "new.db", "does not exist"),
        ("empty.db", "old.db", "it is empty"),
        ("cut.db", "old.db", "malformed"),
        ("live.db", "missing/new.db", "cannot write"),
        ("live.db", "x" * 300, "cannot write"),
        ("live.db", ".", "not a file"),
    ],
)
async def test_a_backup_that_fails_changes_nothing(file, tmp_path, source, target, message):
    (tmp_path / "empty.db").touch()
    (tmp_path / "cut.db").write_bytes(file.read_bytes()[:50_000])
    (tmp_path / "old.db").write_text("the last good one")
    before = folder_state(tmp_path)
    with pytest.raises(StoreError, match=message):
        await back_up(url(tmp_path / source), tmp_path / target, replace=True)
    assert folder_state(tmp_path) == before


async def test_a_backup_does_not_migrate(file, tmp_path, next_release):
    before = await contents(file)
    next_release("op.drop_table('bans')")
    await back_up(url(file), tmp_path / "saved.db")
    assert await contents(file) == await contents(tmp_path / "saved.db") == before


@pytest.mark.parametrize("state", ["whole", "ruined", "deleted"])
async def test_a_restore_is_not_spoilt_by_the_journal_of_a_crash(file_db, file, tmp_path, state):
    saved, crashed = tmp_path / "saved.db", tmp_path / "crashed.db"
    await record(file_db, result(1))
    await back_up(file_db.url, saved)
    await record(file_db, result(2))
    for suffix in ("", "-wal", "-shm"):
        shutil.copy(f"{file}{suffix}", f"{crashed}{suffix}")
    if state == "ruined":
        crashed.write_text("not a database any more")
    if state == "deleted":
        crashed.unlink()
    aside = await restore(saved, url(crashed))
    async with Database.open(str(crashed)) as db:
        assert await column(db, tables.results.c.player) == [1]
        assert db.hashed(1) == file_db.hashed(1)
    assert (aside is None) == (state == "deleted")
    if state == "whole":
        assert await contents(aside) == await contents(file)


async def test_a_bad_backup_or_a_running_bot_stops_a_restore(file_db, file, tmp_path):
    await populate(file_db)
    before = await contents(file)
    await back_up(file_db.url, tmp_path / "good.db")
    (tmp_path / "bad.db").write_text("words")
    for name, message in (("bad.db", "not a SQLite"), ("live.db", "itself"), ("good.db", "stop the bot")):
        with pytest.raises(StoreError, match=message):
            await restore(tmp_path / name, file_db.url)
    assert await contents(file) == before and not list(tmp_path.glob("*replaced*"))


async def test_a_restore_that_fails_at_the_last_step_puts_the_database_back(file, tmp_path, monkeypatch):
    def publish(draft, target):
        raise OSError(28, "No space left on device")

    await back_up(url(file), tmp_path / "good.db")
    before = folder_state(tmp_path)
    monkeypatch.setattr("bot.store.engine.files.publish", publish)
    with pytest.raises(StoreError, match="No space"):
        await restore(tmp_path / "good.db", url(file))
    assert folder_state(tmp_path) == before


@pytest.fixture
async def filled(file):
    async with Database.open(str(file)) as db:
        await populate(db)
    return file


async def test_copy_and_backup_are_each_others_inverse(filled, bare_postgres, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.engine.backup._CHUNK", 3)
    before = await contents(filled)
    counts = await copy_to_postgres(url(filled), url(bare_postgres))
    assert counts == {name: len(before[name]) for name in tables.metadata.tables}
    await back_up(url(bare_postgres), tmp_path / "back.db")
    assert await contents(bare_postgres) == await contents(tmp_path / "back.db") == before
    async with Database.open(bare_postgres) as db:
        assert await column(db, tables.bans.c.player_hash) == [db.hashed(7)]


async def test_copy_takes_an_unused_database_and_refuses_a_used_one(postgres_only, filled, database_location):
    await copy_to_postgres(url(filled), url(database_location))
    with pytest.raises(StoreError, match="not empty"):
        await copy_to_postgres(url(filled), url(database_location))
    assert await contents(database_location) == await contents(filled)


async def test_a_copy_that_fails_leaves_the_server_empty(filled, bare_postgres):
    run_sql(filled, "UPDATE totals SET score = 1 << 40")
    with pytest.raises(StoreError, match="nothing was copied"):
        await copy_to_postgres(url(filled), url(bare_postgres))
    with pytest.raises(StoreError, match="colour"):
        await copy_to_postgres(url(filled), url(f"{bare_postgres}?colour=red"))
    assert await contents(bare_postgres) == {}


async def test_copy_refuses_a_file_that_is_being_served(file_db, bare_postgres):
    with pytest.raises(StoreError, match="stop the bot"):
        await copy_to_postgres(file_db.url, url(bare_postgres))


async def test_copy_refuses_a_file_as_its_target(file, tmp_path):
    with pytest.raises(StoreError, match="use backup"):
        await copy_to_postgres(url(file), url(tmp_path / "other.db"))


async def test_asking_whether_a_file_is_open_does_not_disturb_its_user(file_db, file):
    with pytest.raises(StoreError):
        files.refuse_if_open(file)
    await record(file_db, result(1))
    assert await column(file_db, tables.results.c.player) == [1]


async def test_a_copy_is_vacuumed_so_that_ranks_are_quick_at_once(filled, bare_postgres):
    await copy_to_postgres(url(filled), url(bare_postgres))
    async with Database.open(bare_postgres) as db:
        assert await db.fetch(text("SELECT relallvisible FROM pg_class WHERE relname = 'totals'")) == [(1,)]


def test_what_a_killed_backup_left_is_removed_but_not_a_running_ones_draft(tmp_path):
    for name in (".puzzlebot-old.part", ".puzzlebot-old.part-journal"):
        (tmp_path / name).write_text("players")
    with files.draft_of(tmp_path / "backup.db") as draft:
        files.remove_abandoned_drafts(tmp_path)
        assert list(tmp_path.iterdir()) == [draft]
