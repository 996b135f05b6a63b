"""How long the leaderboard's screens take with a million results from 100,000 players.

    python -m tests.benchmarks.leaderboard [--database FILE|URL] [--plans]

A missing FILE is filled and kept, for later runs and for `puzzlebot copy`. Each screen goes through the
whole chat layer, short of the commit. Its time is the median of several tries.
"""

import argparse
import asyncio
import gc
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

from sqlalchemy import event, select

from bot.chat.events import split_command
from bot.chat.handlers.top import MAX_PAGE
from bot.chat.play.slots import DailySlot
from bot.chat.serving import handle
from bot.store import tables
from bot.store.database import Database
from bot.store.results import DAILY, OVERALL, PERIODS, Result, period_key
from bot.store.upkeep.health import recount
from bot.views.registry import BOARDS
from tests.conversation import NOON, World

LIMIT_MS = 100
TRIES = 3
DAYS = 365
TODAY = datetime.fromtimestamp(NOON, UTC).date()
BIG_GROUP, SMALL_GROUP = -1, -2
REGULAR, LAST, TYPICAL = 1, 2, 3  # players: thousands of results; no points on any board; a few games
REGULAR_RESULTS = 5000
BIG_GROUP_SIZE = 5000


def group_of(player):
    if player <= BIG_GROUP_SIZE:
        return BIG_GROUP
    return SMALL_GROUP - player // 50 if player % 2 else 0


def one_result(rng, player, board, days_ago, daily=False):
    day, won = TODAY - timedelta(days=days_ago), player != LAST and rng.random() < 0.8
    finished = NOON - days_ago * 86400 - rng.random() * 40000
    points = rng.randint(5, 60) * won
    return Result(
        game=int(finished * 1e6),
        player=player,
        board=board,
        slot=str(DailySlot(day, board, "en")) if daily else "",
        day=day.isoformat(),
        chat=group_of(player) if player == LAST or rng.random() < 0.5 else 0,
        everywhere=True,
        points=points,
        high_score=points if BOARDS[board].game.high_score else None,
        won=won,
        measure=rng.randint(1, 6) if won else None,
        hints=0,
        word="crane",
        word_list=None,
        finished=finished,
    )


def histories(players, results):
    """Everyone has played today's daily, so that the boards of every period are as long as they can be."""
    rng, boards = Random(1), list(BOARDS)
    sizes = dict.fromkeys(range(1, players + 1), 0) | {REGULAR: REGULAR_RESULTS}
    for player in rng.choices(
        range(TYPICAL, players + 1), k=results - players - REGULAR_RESULTS - len(boards)
    ):
        sizes[player] += 1
    for player, size in sizes.items():
        rows = [one_result(rng, player, "wordle", 0, daily=True)]
        if player == LAST:
            rows += [one_result(rng, player, board, 0) for board in boards]
        if player == REGULAR:
            rows += [one_result(rng, player, "wordle", ago, daily=True) for ago in range(1, DAYS)]
            size -= DAYS - 1
        yield (
            player,
            rows + [one_result(rng, player, rng.choice(boards), rng.randrange(DAYS)) for _ in range(size)],
        )


def fill(path, players, results):
    kept = {period_key(period, TODAY - timedelta(days=ago)) for period in PERIODS for ago in range(3)}
    with closing(sqlite3.connect(path)) as file:
        file.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF; PRAGMA cache_size=-300000")
        file.execute("CREATE TEMP TABLE unsorted AS SELECT * FROM results")
        for player, rows in histories(players, results):
            file.execute(
                "INSERT INTO players (id, name, spoken, contrast, hidden) VALUES (?, ?, 'en', 0, 0)",
                (player, f"P{player}"),
            )
            if group := group_of(player):
                file.execute("INSERT INTO members (chat, player) VALUES (?, ?)", (group, player))
            file.executemany(f"INSERT INTO unsorted VALUES ({','.join('?' * len(Result._fields))})", rows)
            totals = [
                (player, *table, *tally) for table, tally in recount(rows).items() if table.period in kept
            ]
            file.executemany("INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?)", totals)
        # In order of time, so that one player's results are scattered over the file as real ones are.
        file.execute("INSERT INTO results SELECT * FROM unsorted ORDER BY game")
        file.commit()


def command(person, text):
    name, _, rest = split_command(text)
    return replace(person.base, kind="command", command=name, text=rest, message=1)


async def screens(world):
    """The kind of screen, its event, and something that it must show."""
    regular, last, typical = (world.person(f"P{id}", id=id) for id in (REGULAR, LAST, TYPICAL))
    small = world.person("Member", id=BIG_GROUP_SIZE + 1).within(group_of(BIG_GROUP_SIZE + 1))
    for board, period in product((OVERALL, DAILY, *BOARDS), PERIODS):
        text = f"/top {board} {period}"
        yield "/top, everyone", command(regular, text), "🏆" if period != "all" else "1. "
        yield "/top, the caller at the bottom", command(last, text), "🏆"
        yield f"/top, page {MAX_PAGE}", command(last, f"{text} page={MAX_PAGE}"), "🏆"
        name = "/top daily" if board == DAILY else "/top"
        yield f"{name}, a group of {BIG_GROUP_SIZE:,}", command(last.within(BIG_GROUP), text), "🏆"
        yield f"{name}, a group of 25", command(small, text), "🏆"
    yield "/stats, a typical player", command(typical, "/stats"), "Wordle"
    yield f"/stats, {REGULAR_RESULTS:,} results", command(regular, "/stats"), "Wordle"
    yield f"/today, {REGULAR_RESULTS:,} results", command(regular, "/today"), "Wordle"
    yield f"the card, a group of {BIG_GROUP_SIZE:,}", command(last.within(BIG_GROUP), "/daily"), "📅"
    for person in (regular, last, last.within(BIG_GROUP)):
        await person.start_wordle("crane")
        yield "last screen", command(person, "/guess crane"), "points"
        yield "last screen", command(person, "/giveup"), "points"
    await regular.say("/daily sudoku")
    yield "last screen of a daily", command(regular, "/giveup"), "points"
    yield "/admin status", command(world.person("Operator", id=1000), "/admin status"), "Results"


async def measure(db):
    world, times = World(db), defaultdict(list)
    gc.freeze()  # as the server does
    async for kind, happening, expected in screens(world):
        tries = []
        for _ in range(TRIES):
            wall, cpu = time.perf_counter(), time.process_time()
            effects = await handle(world.services, happening)
            tries.append((time.perf_counter() - wall, time.process_time() - cpu))
        assert expected in effects.replies[-1].text, (happening, effects.replies)
        wall, cpu = (1000 * statistics.median(column) for column in zip(*tries, strict=True))
        times[kind].append((wall, cpu, f"/{happening.command} {happening.text}"))
    return times


def print_plans(path, statements):
    with closing(sqlite3.connect(path)) as file:
        for statement, parameters in statements.items():
            print("\n" + " ".join(statement.split()))
            for *_, step in file.execute(f"EXPLAIN QUERY PLAN {statement}", parameters):
                print("   ", step)


async def main(options):
    location, statements = options.database, {}
    async with Database.open(location) as db:
        empty = not await db.fetch(select(tables.players).limit(1))
    if empty:
        print("Filling the database…", file=sys.stderr)
        fill(location, options.players, options.results)
    async with Database.open(location) as db:

        @event.listens_for(db.reader.sync_engine, "before_cursor_execute")
        def remember(_connection, _cursor, statement, parameters, *_):
            if "totals" in statement or "results" in statement:
                statements[statement] = parameters

        times = await measure(db)
    if options.plans:
        print_plans(location, statements)
    print(f"{'screen':34} {'count':>5} {'median':>7} {'worst':>7} {'its CPU':>7}  (ms)")
    for kind, rows in times.items():
        worst, cpu, text = max(rows)
        median = statistics.median(row[0] for row in rows)
        print(f"{kind:34} {len(rows):5} {median:7.1f} {worst:7.1f} {cpu:7.1f}  {text}")
    slowest = max(max(rows)[0] for kind, rows in times.items() if "admin" not in kind)
    print(f"A player's slowest screen: {slowest:.0f} ms, against a limit of {LIMIT_MS}")
    return slowest >= LIMIT_MS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
        parser.add_argument("--database", default=str(Path(folder) / "leaderboard.db"))
        parser.add_argument("--players", type=int, default=100_000)
        parser.add_argument("--results", type=int, default=1_000_000)
        parser.add_argument("--plans", action="store_true", help="print SQLite's query plans")
        sys.exit(asyncio.run(main(parser.parse_args())))
