"""What a few players, or many reminders, do to another player's reply. Needs Linux.

The real `puzzlebot run`, with pacing on, serves a loopback server that enforces Telegram's limits.
Each part times a bystander on the quiet bot, and then beside the load. Set PUZZLEBOT_TEST_POSTGRES
to use PostgreSQL.
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import count, cycle, islice

from sqlalchemy import update

from bot.store import games, tables
from bot.store.changes import Changes
from games.words.shipped import shipped
from tests.benchmarks.load import memory, new_database, positive
from tests.botapi import Flood, until
from tests.end_to_end.rig import Rig, Walker

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@asynccontextmanager
async def serving(options):
    with tempfile.TemporaryDirectory(dir=options.folder) as folder, new_database(folder) as database:
        limits, settings = Flood(overall=options.send_rate), {"pacing": "on", "send_rate": options.send_rate}
        async with Rig.running(folder, str(database), limits, **settings) as rig:
            rig.api.patience = 120
            await rig.api.user().say("/wordle")
            await asyncio.sleep(5)  # the menus are registered and the workers started
            yield rig
            report("answers of 429", sum(call.error.status == 429 for call in rig.api.errors))


def report(what, figure):
    print(f"  {what:<32} {figure}", flush=True)


async def answer_time(user, text):
    start = time.perf_counter()
    await user.say(text)
    return (time.perf_counter() - start) * 1000


async def bystanders(rig, what, seconds, text="/wordle", every=0.25):
    """Newcomers come on schedule, whatever the bot does. Gives their p99 in milliseconds."""
    asking = []
    for _ in range(round(seconds / every)):
        asking.append(asyncio.create_task(answer_time(rig.api.user(), text)))
        await asyncio.sleep(every)
    times = await asyncio.gather(*asking)
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    report(what, f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms ({len(times)} replies to {text})")
    return cuts[98]


@asynccontextmanager
async def repeating(people, texts, every):
    """Each sends the texts in a cycle, without waiting for answers."""

    async def repeat():
        for text in cycle(texts):
            for person in people:
                person.send(text)
                await asyncio.sleep(every / len(people))

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()


def users(rig, number):
    return [rig.api.user() for _ in range(number)]


async def crowd(rig, options):
    """500 players start a game at once, beside a live snake"""
    ann = rig.api.user()
    board = await ann.say("/snake live")
    await ann.press("➡️")
    times = await asyncio.gather(*(answer_time(user, "/wordle") for user in users(rig, 500)))
    report("all answered after", f"{max(times) / 1000:.1f} s")
    report("the snake", "paused" if "Paused" in board.current else "did not pause")


async def flood(rig, options):
    """25 chats each send 60 /help, then 4 a second, then 1,200 more"""
    flooders = users(rig, 25)
    await bystanders(rig, "quiet", options.seconds)
    for user in flooders * 60:
        user.send("/help")
    async with repeating(flooders, ["/help"], 0.25):
        await bystanders(rig, "from the first burst", 5)
        await bystanders(rig, "at 4 a second", options.seconds)
    for user in flooders * 1200:
        user.send("/help")
    report("right behind the 30,000", f"{await answer_time(rig.api.user(), '/wordle'):.0f} ms")
    await bystanders(rig, "after them", options.seconds)


async def hundred(rig, options):
    """100 accounts each ask for 3 expert sudokus or hints a second, which the limits allow"""
    await bystanders(rig, "quiet", options.seconds)
    await bystanders(rig, "quiet", options.seconds, "/sudoku easy", 1)
    async with repeating(users(rig, 100), ["/sudoku expert", "/hint", "/help", "/giveup"], 1 / 3):
        await bystanders(rig, "as they begin", 10)
        await bystanders(rig, "beside them", options.seconds)
        await bystanders(rig, "beside them", options.seconds, "/sudoku easy", 1)


async def undo(rig, options):
    """Six players with 9,800 sudoku moves each, none of them in memory, /undo twice a second"""
    players = users(rig, 6)
    for user in players:
        for text in (PUZZLE, "r1c3 1", "r1c3 0"):
            await user.say(text)
        [record] = await games.open_games(rig.db, user.id)
        log = "".join(islice(cycle(record.moves.splitlines(keepends=True)), 9800))
        lengthen = update(tables.games).where(tables.games.c.id == record.id).values(moves=log)
        await rig.db.commit(Changes(steps=[lengthen]))
    await bystanders(rig, "quiet", options.seconds)
    async with repeating(players, ["/undo"], 0.5):
        await bystanders(rig, "beside them", options.seconds)
    [record] = await games.open_games(rig.db, players[0].id)
    report("moves left in one game", record.moves.count("\n"))


async def group(rig, options):
    """Four members of a group each move every 8 s, and a fifth sends /top"""
    club = rig.api.group(privacy=False)
    walkers = [await Walker(user.within(club)).start() for user in users(rig, 4)]
    asked, waits = None, []
    for step in count():
        walkers[step % 4].step()
        if step >= 4 and asked is None:
            asked, start = rig.api.user().within(club).send("/top"), time.perf_counter()
        for _ in range(20):
            await asyncio.sleep(0.1)
            if asked and any(message.reply_to is asked for message in club.from_bot):
                asked, waits = None, [*waits, f"{time.perf_counter() - start:.1f} s"]
        if len(waits) == 3:
            break
    report("/top is answered after", ", ".join(waits))


async def together(rig, options):
    """25 groups play a quiz and 25 a hunt, and each sends a word every 4 s"""
    members = [user.within(rig.api.group(privacy=False)) for user in users(rig, 50)]
    await bystanders(rig, "quiet", options.seconds)
    await asyncio.gather(*(member.say(text) for member, text in zip(members, cycle(["/quiz", "/hunt"]))))
    async with repeating(members, [f"/guess {word}" for word in shipped("en").answers(5)], 4):
        await bystanders(rig, "beside them", 3 * options.seconds)


async def hints(rig, options):
    """Six players ask for their first Wordle hint, and then for a review"""
    players = users(rig, 6)
    await asyncio.gather(*(user.say(f"/wordle {4 + n % 3}") for n, user in enumerate(players)))
    await bystanders(rig, "quiet", 3, "/sudoku easy", 0.5)
    times = asyncio.gather(*(answer_time(user, "/hint") for user in players))
    await bystanders(rig, "beside the hints", 2, "/sudoku easy", 0.5)
    report("the slowest first hint", f"{max(await times):.0f} ms")
    for user, guess in zip(players, cycle(["fuzz", "fuzzy", "puzzle"])):
        for text in (guess, "/giveup", "/review"):
            user.send(text)
    await bystanders(rig, "beside the reviews", 3, "/sudoku easy", 0.5)


async def reminders(rig, options):
    """Many reminders fall due within one minute"""
    reminded, quiet = users(rig, options.reminders), await bystanders(rig, "quiet", 4 * options.seconds)
    start = time.time() + 5 + len(reminded) / 5000
    for first in range(0, len(reminded), 1000):
        each = 60 / len(reminded)
        some = reminded[first : first + 1000]
        await rig.remind(some, start + first * each, len(some) * each)
    await until(lambda: reminded[0].chat.messages, 120)
    report("peak memory as they begin", memory(rig.bot))
    start, busy = time.time(), await bystanders(rig, "beside them", 4 * options.seconds)
    sent = sum(len(user.chat.messages) for user in reminded)
    report("p99, beside them to quiet", f"{busy / quiet:.2f}")
    report("sent", f"{sent:,} of {len(reminded):,}, at {sent / (time.time() - start):.0f} a second")
    report("peak memory at the end", memory(rig.bot))
    assert all(len(user.chat.messages) <= 1 for user in reminded)


PARTS = {part.__name__: part for part in (crowd, flood, undo, group, together, hints, hundred, reminders)}


async def measure(part, options):
    print(f"{part.__name__}: {part.__doc__}", flush=True)
    async with serving(options) as rig:
        await part(rig, options)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS)[:3], help="what to measure")
    parser.add_argument("--folder", default="/var/tmp", help="for databases")
    parser.add_argument("--seconds", type=positive, default=10, help="length of a timing")
    parser.add_argument("--send-rate", type=positive, default=30, help="of the bot, and the server's limit")
    parser.add_argument("--reminders", type=positive, default=100_000, help="that fall due")
    options = parser.parse_args()
    gc.disable()  # a pause of the server's would be charged to the bot
    for part in options.parts:
        asyncio.run(measure(PARTS[part], options))
        gc.collect()


if __name__ == "__main__":
    main()
