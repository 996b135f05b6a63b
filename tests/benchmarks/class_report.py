"""A large class's report and standings, and what they do to another player's reply. Needs Linux.

The real `puzzlebot run` serves a loopback server. One class has played every word of one list as hangman, and
studied every word of a longer one. Each figure is taken with a tenth of the other players' history, and with
all of it. Set PUZZLEBOT_TEST_POSTGRES to use PostgreSQL.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from itertools import count

from sqlalchemy import Text, cast, func, insert, literal, select, text, true

from bot.chat.lexicons import Library
from bot.store import tables
from bot.store.changes import Changes
from bot.store.lists import classes, wordlists
from tests.benchmarks.load import new_database, positive
from tests.end_to_end.rig import Rig
from tests.word_lists import made_up

FIRST_PUPIL = 10**9
TEACHER = 1
MISSED_ONE_IN = 4


def report(what, figure):
    print(f"  {what:<52} {figure}", flush=True)


async def fill(db, table, source, **columns):
    values = [value if hasattr(value, "label") else literal(value) for value in columns.values()]
    statement = insert(table).from_select(list(columns), select(*values).select_from(source))
    await db.commit(Changes(steps=[statement]))


def numbers(name, end):
    start = select(literal(0, tables.Id).label("n")).cte(name, recursive=True, nesting=True)
    return select(start.union_all(select(start.c.n + 1).where(start.c.n < end - 1))).subquery()


async def add_results(db, source, game, player, **columns):
    usual = {"board": "hangman", "slot": "", "day": "2027-01-01", "chat": 0, "everywhere": False, "points": 0}
    aids = {"won": game % 7 > 0, "hints": game % 11 // 10, "wrong_words": game % 13 // 12}
    row = {"game": game, "player": player, "finished": time.time() - 86400 + game % 50_000}
    await fill(db, tables.results, source, **row, **usual, **aids, **columns)


async def enrol(rig, teacher, options):
    db, now, pupils = rig.db, time.time(), numbers("pupils_", options.pupils)
    player = pupils.c.n + FIRST_PUPIL
    await teacher.say("/class big")
    for name, size in (("played", options.played), ("studied", options.studied)):
        lines = "\n".join(f"{word}\tmeaning {index}" for index, word in enumerate(made_up(size)))
        teacher.send_file(f"{name}.tsv", f"word\tclue\n{lines}".encode(), caption=f"/words load {name} en")
        await rig.quiet()
        await teacher.say(f"/class big add {name}")
    [one], (played, studied) = await classes.taught_by(db, TEACHER), await wordlists.every(db)
    profile = {"spoken": "en", "contrast": False, "hidden": False}
    await fill(db, tables.players, pupils, id=player, name="Pupil " + cast(pupils.c.n, Text), **profile)
    counts = {"begun": options.studied, "known": options.studied - options.studied // MISSED_ONE_IN}
    await fill(db, tables.class_members, pupils, class_id=one.id, player=player, joined=now)
    await fill(db, tables.pupils, pupils, word_list=played.id, player=player, seen=now)
    await fill(
        db, tables.pupils, pupils, word_list=studied.id, player=player, seen=now, studied=now, **counts
    )
    for index, word in enumerate(made_up(options.played) * options.repeats):
        await add_results(
            db, pupils, pupils.c.n + index * options.pupils, player, word=word, word_list=played.id
        )

    memory = {"word_list": studied.id, "reviewed": 1, "due": 2, "stability": 2.0, "difficulty": 2.0}
    keys = (await Library(db).deck(studied.version)).entries
    first = [{"player": 0, "word": key, "known": True, **memory} for key in keys]
    await db.commit(Changes(steps=[insert(tables.studied_words).values(first)]))
    place = func.row_number().over(order_by=tables.studied_words.c.word).label("place")
    words = select(tables.studied_words.c.word, place).where(tables.studied_words.c.player == 0).subquery()
    await fill(db, tables.studied_entries, words, word_list=studied.id, word=words.c.word)
    mixed = (words.c.place + pupils.c.n) % MISSED_ONE_IN
    both = pupils.join(words, true())
    await fill(db, tables.studied_words, both, player=player, word=words.c.word, known=mixed > 0, **memory)
    answer = "wrong " + cast(pupils.c.n % 23, Text)
    wrong = {"word_list": studied.id, "answer": answer, "written": answer, "times": 1, "given": now}
    missed = words.join(pupils, mixed == 0)
    await fill(db, tables.wrong_answers, missed, word=words.c.word, player=player, **wrong)


async def answer_time(user, line):
    start = time.perf_counter()
    await user.say(line)
    return time.perf_counter() - start


async def strangers(rig, going_on):
    """The median and the longest wait of newcomers who send /help ten times a second."""
    asking = []
    while going_on():
        asking.append(asyncio.create_task(answer_time(rig.api.user(), "/help")))
        await asyncio.sleep(0.1)
    times = [seconds * 1000 for seconds in await asyncio.gather(*asking)]
    return f"p50 {statistics.median(times):.0f} ms, longest {max(times):.0f} ms ({len(times)} replies)"


def for_seconds(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end


async def measure(rig, teacher, pupils, seconds):
    async def again_and_again(user, line, going_on):
        while going_on():
            await user.say(line)

    report("/help on the quiet bot", await strangers(rig, for_seconds(seconds)))
    for line in ("/lists played top", "/words report played", "/words report studied", "/class big report"):
        askers, times = pupils if "top" in line else [teacher], []
        for _ in range(3):
            times.append(await answer_time(askers[0], line))
            await rig.quiet()
        report(line, f"{statistics.median(times):.2f} s")
        going_on = for_seconds(seconds)
        waits, *_ = await asyncio.gather(
            strangers(rig, going_on), *(again_and_again(user, line, going_on) for user in askers)
        )
        report(f"  /help while {len(askers)} ask for it without a pause", waits)
        await rig.quiet()


async def main(options):
    with tempfile.TemporaryDirectory() as folder, new_database(folder) as database:
        async with Rig.running(folder, str(database), admins=str(TEACHER), rate_limit="off") as rig:
            rig.api.patience = 120
            teacher = rig.api.user("Tess", id=TEACHER)
            await enrol(rig, teacher, options)
            pupils = [rig.api.user(f"Pupil {index}", id=FIRST_PUPIL + index) for index in range(4)]
            games, stored = count(10**9, 10**8), 0
            for size in (options.history // 10, options.history):
                more = numbers("more", size - stored)
                await add_results(
                    rig.db, more, more.c.n + next(games), more.c.n % 20_000 + FIRST_PUPIL, word=""
                )
                if database_is_a_server := "://" in str(database):
                    await rig.db.commit(Changes(steps=[text("ANALYZE")]))  # as its autovacuum would have
                stored = size
                print(
                    f"Beside {size:,} other results, on {'PostgreSQL' if database_is_a_server else 'SQLite'}"
                )
                await measure(rig, teacher, pupils, options.seconds)
            await teacher.say(f"/words drop studied {' '.join(made_up(min(500, options.studied // 2)))}")
            await rig.quiet()
            await teacher.say("/class big report")  # the first reads the list's new version
            await rig.quiet()
            report(
                "/class big report, after half the words have left",
                f"{await answer_time(teacher, '/class big report'):.2f} s",
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=positive, default=3000)
    parser.add_argument("--played", type=positive, default=100, help="words of the list that was played")
    parser.add_argument("--repeats", type=positive, default=1, help="games of each pupil on each of them")
    parser.add_argument("--studied", type=positive, default=1000, help="words of the list that was studied")
    parser.add_argument("--history", type=positive, default=2_000_000, help="results of other games")
    parser.add_argument("--seconds", type=positive, default=4, help="for which strangers are timed")
    asyncio.run(main(parser.parse_args()))
