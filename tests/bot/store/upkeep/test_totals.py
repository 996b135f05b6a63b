"""Totals equal a recount, whatever happens to the results."""

import asyncio
from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import delete, insert, update

from bot.store import ranks
from bot.store.changes import Changes
from bot.store.engine.backup import read_snapshot
from bot.store.results import Table, period_key
from bot.store.tables import members, totals
from bot.store.upkeep import retention, supergroups
from bot.store.upkeep.health import mismatches
from tests.bot.store.samples import TODAY, put, record, result
from tests.conversation import NOON


async def wrong(db, now=NOON):
    return await read_snapshot(db.url, lambda connection: list(mismatches(connection, now)))


def random_results(rng, count):
    for _ in range(count):
        board, day = rng.choice(["wordle", "snake"]), date.fromisoformat(TODAY) - timedelta(rng.randrange(14))
        yield result(
            rng.randrange(1, 6),
            rng.randrange(30),
            board=board,
            slot=rng.choice(["", f"daily:{day}:wordle:en"]),
            day=str(day),
            chat=rng.choice([0, -1, -2]),
            everywhere=rng.random() < 0.7,
            high_score=rng.randrange(30) if board == "snake" else None,
        )


async def test_all_time_totals_are_sums_or_best_scores(db):
    rows = list(random_results(Random(1), 80))
    await asyncio.gather(*(record(db, row) for row in rows))
    for player in range(1, 6):
        await put(db, members, chat=-1, player=player)
    for chat in (0, -1):
        for board, combine in (("overall", sum), ("wordle", sum), ("snake", max)):
            earned = {}
            for row in rows:
                if (row.chat == chat if chat else row.everywhere) and board in ("overall", row.board):
                    earned.setdefault(row.player, []).append(
                        row.high_score if board == "snake" else row.points
                    )
            expected = {player: combine(values) for player, values in earned.items()}
            assert await ranks.scores(db, Table(chat, board, "all")) == expected


async def test_totals_equal_a_recount_after_erasing_moving_and_purging(db):
    await record(db, *random_results(Random(2), 120))
    assert await wrong(db) == []
    changes = Changes()
    retention.erase_player(changes, 3)
    supergroups.move_group(changes, -1, -2, frozenset({"snake"}))
    await db.commit(changes)
    for days in (0, 3, 7, 30):
        now = NOON + days * retention.DAY
        assert await retention.purge(db, now)
        assert await wrong(db, now) == []


MINE = (totals.c.player == 2) & (totals.c.board == "wordle") & (totals.c.period == f"d{TODAY}")
STRAY = {"player": 9, "chat": 0, "board": "wordle", "period": "all", "score": 1, "games": 1}


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        (update(totals).where(MINE).values(score=11), (2, (11, 1), (10, 1))),
        (update(totals).where(MINE).values(games=2), (2, (10, 2), (10, 1))),
        (delete(totals).where(MINE), (2, None, (10, 1))),
        (insert(totals).values(STRAY), (9, (1, 1), None)),
    ],
)
async def test_a_recount_finds_a_wrong_total(db, damage, expected):
    await record(db, result(1), result(2), result(3))
    await db.commit(Changes(steps=[damage]))
    assert [(found.player, found.stored, found.counted) for found in await wrong(db)] == [expected]


def test_a_week_that_spans_new_year_has_one_key():
    keys = [period_key("week", date(2026, 12, 27) + timedelta(days)) for days in range(9)]
    assert keys == ["w2026-52", *["w2026-53"] * 7, "w2027-01"]
