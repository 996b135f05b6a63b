"""A database of each released schema opens, and its open games can be played to their end."""

from dataclasses import replace
from itertools import count

import pytest
from sqlalchemy import select

from bot.chat.events import Quoted
from bot.chat.play.session import Session
from bot.chat.replies import Reply
from bot.store import games, inbox, outbox, tables
from bot.store.database import Database
from bot.store.engine import revisions
from bot.store.engine.backup import copy_to_postgres
from bot.store.engine.connections import database_url
from bot.store.ids import SHARDS
from bot.store.upkeep.health import examine
from bot.views.registry import VIEWS
from tests import postgres
from tests.bot.store.samples import run_sql
from tests.conversation import NOON, Person, World
from tests.dumps.make import FOLDER
from tests.dumps.solving import next_move, open_sessions

DUMPS = sorted(FOLDER.glob("*.sql"))


async def finish(world, session):
    record = session.record
    player = world.person("Player", id=session.movers[0] if session.shared else record.owner)
    player = Person(world, replace(player.base, chat=record.chat, topic=record.topic))
    board = Quoted(await outbox.last_message_of(world.db, record.chat, record.id), from_bot=True)
    if session.notes.hint and session.notes.stage < session.notes.hint.stages:
        await player.say("/hint", reply_to=board)
        before, session = session.notes, Session(await games.get(world.db, record.id))
        cost = before.hint.charged is None  # the older dumps' hints charge for every stage
        assert sum(session.notes.hints.values()) == sum(before.hints.values()) + cost
        assert session.notes.stage == before.stage + 1
    while not session.over:
        if session.record.ticking:
            screen = await player.do(kind="tick", subject=record.id, message=board.message)
        else:
            screen = await player.say(next_move(session), reply_to=board)
        before, session = session, Session(await games.get(world.db, record.id))
        assert session.length > before.length, screen
    return session


@pytest.fixture
async def location(dump, tmp_path, monkeypatch):
    path = str(tmp_path / "old.db")
    run_sql(path, dump.read_text(encoding="utf-8"))
    if not postgres.SERVER:
        yield path
        return
    monkeypatch.setattr("bot.store.engine.upgrade.user_data_path", lambda _: tmp_path)
    with postgres.scratch_database() as server:
        await copy_to_postgres(database_url(path), database_url(server))
        yield server


def test_each_revision_has_a_dump():
    assert [dump.stem for dump in DUMPS] == revisions.known(), "run: python -m tests.dumps.make"


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_open_games_can_be_finished(location):
    async with Database.open(location) as db:
        world = World(db)
        world.messages = count(10_000)
        for session in await open_sessions(db):
            ended = await finish(world, session)
            assert ended.outcome.won or ended.game.high_score, ended.record
            scored = await db.fetch(select(tables.results).where(tables.results.c.game == ended.record.id))
            assert bool(scored) == ended.game.scored
        [letter] = await outbox.unsent(db, range(SHARDS))
        assert Reply.decode(letter.body).buttons[0][0].data == "/start"
        assert len(await inbox.waiting(db, range(SHARDS))) == 1
        assert "blocked you" in await world.person("Banned", id=404).say("/start")
    assert "totals equal a recount" in await examine(location, world.now)


@pytest.mark.parametrize("dump", DUMPS[-1:], ids=lambda dump: dump.stem)
async def test_the_latest_dump_has_every_sort_of_game(location):
    async with Database.open(location) as db:
        sessions = await open_sessions(db)
    assert "totals equal a recount" in await examine(location, NOON), "run: python -m tests.dumps.make"
    assert {session.game.kind for session in sessions if session.length} == set(VIEWS)
    assert {session.record.slot.partition(":")[0] for session in sessions} >= {"", "daily", "challenge"}
    assert any(session.shared for session in sessions)
    assert any(session.record.word_version for session in sessions)
    assert any(session.record.ticking for session in sessions)
    assert any(session.notes.hint and session.notes.stage < session.notes.hint.stages for session in sessions)
