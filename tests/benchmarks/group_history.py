"""Whether a group's screens grow with its history: a year of results beside a tenth of it.

    python -m tests.benchmarks.group_history [--days N] [--folder FOLDER]

Groups of 30, 300 and 1,000 regulars play all three dailies every day, and some other games. Each group's
streak and season are as long as the history. A screen goes through the whole chat layer, with its commit.
Its first showing, as after an upgrade, is given apart from the median of the next three. Meanwhile another
player asks for /today again and again. Databases that are in FOLDER already are copied, not filled again.
"""

import argparse
import asyncio
import gc
import shutil
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy.event import listen, remove

from bot.chat.events import Event, Sender
from bot.chat.serving import handle
from bot.store.database import Database
from bot.store.results import PERIODS, period_key
from tests.benchmarks.leaderboard import TODAY, command
from tests.conversation import NOON, World

SIZES = (30, 300, 1000)
TRIES = 3
WEEKS_ON_A_PAGE = 10  # of champions; each showing in the largest group stores one more
DAY = 86400
PAUSE = 0.01  # seconds between the other player's requests

# Each day has three dailies for each player, and a free game or two. The arithmetic only scatters the values.
RESULTS = """
WITH RECURSIVE days(ago) AS (SELECT :days - 1 UNION ALL SELECT ago - 1 FROM days WHERE ago > 0),
games(n, board) AS (VALUES (0, 'wordle'), (1, 'sudoku'), (2, 'queens'), (3, 'hangman'), (4, 'hangman')),
played AS (
    SELECT ago, n, board, id, date(:now - ago * 86400, 'unixepoch') AS day,
        (id * 7919 + ago * 104729 + n * 613) % 997 AS luck
    FROM days CROSS JOIN games CROSS JOIN players WHERE n < 4 OR id % 8 = 0
)
INSERT INTO results (game, player, board, slot, day, chat, everywhere, points, won, measure, hints, word,
    finished, seconds)
SELECT ((:days - ago) * 5 + n) * 10000 + id, id, board,
    iif(n < 3, 'daily:' || day || ':' || board || ':', ''),
    day, 0, 1, luck % 200, luck > 50, iif(n = 0, 2 + luck % 5, NULL), luck % 3, '',
    :now - ago * 86400 - 30000 + n * 5000 + id, 60 + luck
FROM played
"""
TOTALS = """
INSERT INTO totals (player, chat, board, period, score, games)
SELECT player, 0, 'daily', ?, sum(points), count(*) FROM results WHERE slot <> '' AND day >= ? GROUP BY player
"""


async def fill(path, days):
    async with Database.open(str(path)):
        pass
    with closing(sqlite3.connect(path)) as file:
        file.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF; PRAGMA cache_size=-300000")
        ids = iter(range(1, sum(SIZES) + 1))
        for size in SIZES:
            file.execute(
                "INSERT INTO chat_groups (id, title, recap, card, season) VALUES (?,'','12:00','09:00',?)",
                (-size, NOON - (days - 3) * DAY),
            )
            for _, id in zip(range(size), ids, strict=False):
                player = "INSERT INTO players (id, name, spoken, contrast, hidden) VALUES (?, ?, 'en', 0, 0)"
                file.execute(player, (id, f"P{id}"))
                file.execute("INSERT INTO members (chat, player) VALUES (?, ?)", (-size, id))
        file.execute(RESULTS, {"days": days, "now": int(NOON)})
        firsts = TODAY, TODAY.replace(day=TODAY.day - TODAY.weekday()), TODAY.replace(day=1), ""
        for period, first in zip(PERIODS, firsts, strict=True):
            file.execute(TOTALS, (period_key(period, TODAY), str(first)))
        file.commit()


def screens(world):
    first = 1
    for size in SIZES:
        member = world.person(f"P{first}", id=first).within(-size)
        first += size
        yield ("the recap", size), Event("due", -size, Sender(0), command="recap", text="en", sent=NOON)
        yield ("the day's card", size), command(member, "/daily")
        for text in ("/top", "/top daily", "/top daily month", "/top daily all", "/top champions"):
            yield (text, size), command(member, text)


async def timed(world, event):
    began = time.perf_counter()
    effects = await handle(world.services, event)
    await world.db.commit(effects.changes)
    while not effects.replies:  # a screen that first stores something is shown by a job
        [job] = effects.jobs
        effects = await handle(world.services, job)
        await world.db.commit(effects.changes)
    return 1000 * (time.perf_counter() - began), effects.replies[-1].text


async def steps(world, event, path):
    """Thousands of SQLite's steps in the group's queries: a count that repeats on any machine."""
    queries, ticks = [], []

    def remember(_connection, _cursor, statement, parameters, *_):
        if "members.chat = " in statement:
            queries.append((statement, parameters))

    listen(world.db.reader.sync_engine, "before_cursor_execute", remember)
    await handle(world.services, event)
    remove(world.db.reader.sync_engine, "before_cursor_execute", remember)
    with closing(sqlite3.connect(path)) as file:
        file.set_progress_handler(lambda: ticks.append(0), 1000)
        for query in queries:
            file.execute(*query).fetchall()
    return len(ticks)


async def keep_asking(world, waits):
    event = command(world.person("Stranger", id=10**6), "/today")
    while True:
        began = time.perf_counter()
        await asyncio.sleep(PAUSE)  # inside the measured time, so that a held event loop shows
        await handle(world.services, event)
        waits.append(1000 * (time.perf_counter() - began - PAUSE))


async def measure(path):
    """For each screen: its first time, its later time, the other player's median wait, and its steps."""
    async with Database.open(str(path)) as db:
        world, found, waits = World(db), {}, []
        await timed(world, command(world.person("Stranger", id=10**6), "/today"))  # loads what it needs
        gc.freeze()  # as the server does
        other = asyncio.create_task(keep_asking(world, waits))
        await asyncio.sleep(1)
        quiet = statistics.median(waits)
        for name, event in screens(world):
            waits.clear()
            settling = WEEKS_ON_A_PAGE if name[0] == "/top champions" else 0
            (first, text), *later = [await timed(world, event) for _ in range(1 + settling + TRIES)]
            later = later[settling:]
            assert " — " in text, text
            wait = statistics.median(waits or [quiet])
            found[name] = (
                first,
                statistics.median(ms for ms, _ in later),
                wait,
                await steps(world, event, path),
            )
        other.cancel()
        return found, quiet


async def main(days, folder, scratch):
    runs = []
    for length in (days // 10, days):
        if not (path := folder / f"{length}.db").exists():
            await fill(path, length)
        with closing(sqlite3.connect(path)) as file:
            print(f"{length} days: {file.execute('SELECT count(*) FROM results').fetchone()[0]:,} results")
        runs.append(await measure(shutil.copy(path, scratch / f"copy{length}.db")))
    (tenth, _), (year, quiet) = runs
    print("Each pair is a tenth of the history, and then the whole.")
    print(f"{'':18} {'members':>7} {'1,000 steps':>13} {'ms':>13} {'first, ms':>13} {'other, ms':>10}")
    for (name, size), (first, later, wait, work) in sorted(year.items()):
        short = tenth[name, size]
        pairs = short[3], work, short[1], later, short[0], first
        print(f"{name:18} {size:7}", *(f"{figure:6.0f}" for figure in pairs), f"{wait:10.1f}")
    print(f"The other player waits {quiet:.1f} ms while nothing else runs.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
        parser.add_argument("--days", type=int, default=365)
        parser.add_argument("--folder", type=Path, default=Path(temporary))
        options = parser.parse_args()
        asyncio.run(main(options.days, options.folder, Path(temporary)))
