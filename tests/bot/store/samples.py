"""Rows to store, and ways to see what is stored."""

import sqlite3
from contextlib import closing

from sqlalchemy import MetaData, insert, select

from bot.store import people, results, tables
from bot.store.changes import Changes
from bot.store.engine.backup import read_snapshot
from bot.store.engine.connections import database_url
from bot.store.games import Record
from bot.store.ids import new_id
from bot.store.results import Result
from tests.conversation import NOON

TODAY = "2027-03-10"


def result(player, points=10, **fields):
    row = Result(
        new_id(), player, "wordle", "", TODAY, 0, True, points, None, True, 3, 0, "crane", None, NOON
    )
    return row._replace(**fields)


def game(id, owner=1, **fields):
    row = Record(id, owner, 0, owner, "wordle", "", 0, "{}", "{}", "", "{}", None, False, NOON, None)
    return row._replace(**fields)


async def record(db, *rows):
    changes = Changes()
    for row in rows:
        results.record(changes, row)
    await db.commit(changes)


async def put(db, table, **row):
    await db.commit(Changes(steps=[insert(table).values(row)]))


async def column(db, wanted):
    return [row[0] for row in await db.fetch(select(wanted).order_by(wanted))]


async def populate(db):
    """Each kind of value: wide ids, booleans, nulls, fractions, odd text, and a foreign key."""
    changes = Changes()
    people.meet_player(changes, people.Profile(2**52, "Аня 🙂 'x' %s :y", "ru", hidden=True))
    people.ban(changes, db.hashed(7))
    await db.commit(changes)
    await record(db, result(2**52, chat=-(10**12), finished=NOON + 0.123456), result(2, won=False))
    await put_version(db, 1)


async def put_version(db, id):
    head = {"chat": 0, "language": "en", "letters": "abc", "word_count": 1, "size": 3, "touched": NOON}
    await put(db, tables.word_versions, id=id, **head)
    await put(db, tables.word_chunks, version=id, length=3, position=0, words="cab")
    await put(db, tables.clues, version=id, page=0, entries="")


async def contents(location):
    """Every row of every table, whatever the schema."""

    def read(connection):
        found = MetaData()
        found.reflect(connection)
        return {name: set(map(tuple, connection.execute(select(t)))) for name, t in found.tables.items()}

    return await read_snapshot(database_url(str(location)), read)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as file:
        file.executescript(script)


def folder_state(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
