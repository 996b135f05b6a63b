import pytest

from bot.store import tables as t
from bot.store.inbox import State
from bot.store.upkeep import retention
from bot.store.upkeep.retention import DAY
from tests.bot.store.samples import column, game, put, put_version, record, result
from tests.conversation import NOON

UPDATE = {"id": 1, "arrival": 1, "chat": 1, "shard": 1, "received": NOON}


@pytest.mark.parametrize(
    ("table", "days", "row"),
    [
        (t.inbox, 3, UPDATE | {"state": State.HANDLED}),
        (t.inbox, 3, UPDATE | {"state": State.FAILED}),
        (t.outbox, 3, {"id": 1, "chat": 1, "shard": 1, "body": "", "created": NOON}),
        (t.games, 30, game(1, ended=NOON)._asdict()),
        (t.challenges, 30, {"token": "a", "sender": 1, "language": "en", "word": "a", "created": NOON}),
        (t.daily_tries, 3, {"player_hash": "a", "slot": "a", "started": NOON}),
        (t.drafts, 1, {"id": 1, "player": 1, "body": "", "created": NOON}),
        (t.audit, 365, {"id": 1, "chat": 0, "action": "ban", "detail": "", "created": NOON}),
    ],
)
async def test_a_row_is_kept_for_its_stated_time(db, table, days, row):
    await put(db, table, **row)
    assert await retention.purge(db, NOON + days * DAY - 1) == 0
    assert await retention.purge(db, NOON + days * DAY + 1) == 1
    assert await column(db, table.c[0]) == []


async def test_what_is_in_use_outlives_any_time(db):
    for version in (1, 2, 3):
        await put_version(db, version)
    await put(db, t.word_lists, id=1, chat=0, name="kept", version=1)
    await put(db, t.games, **game(1, word_version=2)._asdict())
    await put(db, t.games, **game(2, word_version=3, ended=NOON)._asdict())
    for id in (1, 2):
        await put(db, t.shown, chat=1, message=id, game=id)
    await put(db, t.inbox, **UPDATE, state=State.WAITING)
    await record(db, result(1))
    await retention.purge(db, NOON + 1000 * DAY)
    for kept in (t.games.c.id, t.shown.c.game, t.inbox.c.id, t.results.c.player):
        assert await column(db, kept) == [1]
    for kept in (t.word_versions.c.id, t.word_chunks.c.version, t.clues.c.version):
        assert await column(db, kept) == [1, 2]
    assert await column(db, t.totals.c.period) == ["all", "all"]


async def test_a_long_purge_goes_in_chunks_and_spares_current_periods(db, monkeypatch):
    monkeypatch.setattr(retention, "_CHUNK", 2)
    await record(
        db, *(result(player, day=day) for player in range(8) for day in ("2027-01-05", "2027-03-10"))
    )
    assert await retention.purge(db, NOON) == 8 * 2 * 3
    assert set(await column(db, t.totals.c.period)) == {"all", "d2027-03-10", "m2027-03", "w2027-10"}
