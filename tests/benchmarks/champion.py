"""Who wins a group's week under each of several rules, over many simulated weeks of six members.

    python -m tests.benchmarks.champion [--weeks N]

The members are models, not measured people. The last rule of each table is the bot's: its first weeks are
also stored as results and ranked by the bot's own query, and the run fails if the two differ.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from sqlalchemy import insert

from bot.chat.play.contests import league_of
from bot.store import league, people, tables
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.results import Result

ALL, WORDLE = ("wordle", "sudoku", "queens"), ("wordle",)
FIRST_MONDAY, GROUP = date(2027, 1, 4), -1
CHECKED = 100  # weeks
MEDIAN_SECONDS = {"wordle": 150, "sudoku": 720, "queens": 240}


class Member(NamedTuple):
    name: str
    skill: float  # 0 is middling; each step of 1 saves 0.4 guesses and a quarter of the time
    days: int
    kinds: tuple


class Played(NamedTuple):
    member: int
    day: int
    kind: str
    won: bool
    guesses: int | None
    hints: int
    seconds: int


def group(*others):
    named = Member("best", 1, 5, ALL), Member("steady", 0, 7, ALL), Member("Wordle only", 0.7, 7, WORDLE)
    return [*named, *(Member("other", *other) for other in others)]


GROUPS = {
    "The other three play everything": group((0.3, 5, ALL), (-0.3, 6, ALL), (-1, 4, ALL)),
    "The other three play mostly Wordle": group((0.3, 5, WORDLE), (-0.3, 6, WORDLE), (-1, 4, ALL[:2])),
    "The other three come twice a week": group((0.3, 2, ALL), (-0.3, 2, ALL), (-1, 2, ALL)),
}


def play(rng, number, skill, day, kind):
    seconds = max(60, round(MEDIAN_SECONDS[kind] * 0.75**skill * rng.lognormvariate(0, 0.4)))
    if kind == "wordle":
        guesses = max(2, round(rng.gauss(4.2 - 0.4 * skill, 1)))
        return Played(number, day, kind, guesses <= 6, min(guesses, 6), 0, seconds)
    hints = sum(rng.random() < 0.1 - 0.06 * skill for _ in range(3))
    return Played(number, day, kind, rng.random() > 0.06 - 0.04 * skill, None, hints, seconds)


def one_week(rng, members):
    return [
        play(rng, number, member.skill, day, kind)
        for number, member in enumerate(members, 1)
        for day in rng.sample(range(7), member.days)
        for kind in member.kinds
    ]


def placed(week):
    """Each win, with how many did better in its contest and how many did worse."""
    contests = defaultdict(list)
    for game in week:
        contests[game.day, game.kind].append(
            ((not game.won, (game.guesses or 0) + game.hints, game.seconds), game)
        )
    for field in contests.values():
        for mine, game in field:
            if game.won:
                yield game, sum(key < mine for key, _ in field), sum(key > mine for key, _ in field)


def rule(worth, best=None, daily=False):
    def scores(wins):
        found = defaultdict(Counter)
        for game, ahead, behind in wins:
            slot = game.day if daily else (game.day, game.kind)
            found[game.member][slot] = max(found[game.member][slot], worth(ahead, behind))
        return {member: sum(sorted(each.values(), reverse=True)[:best]) for member, each in found.items()}

    return scores


def medal(ahead, _behind):
    return max(0, 3 - ahead)


def beaten(_ahead, behind):
    return 1 + behind


RULES = {
    "every win counts 1": rule(lambda *_: 1),
    "medals 3-2-1, all": rule(medal),
    "medals, best 7": rule(medal, 7),
    "medals, best a day": rule(medal, daily=True),
    "medals, best a day, 5 days": rule(medal, 5, daily=True),
    "1 + beaten, all": rule(beaten),
    "1 + beaten, best 7": rule(beaten, 7),
    "1 + beaten, best 5": rule(beaten, 5),
    "1 + beaten, best a day": rule(beaten, daily=True),
    "1 + beaten, best a day, 5 days": rule(beaten, 5, daily=True),
}
*_, SHIPPED = RULES


async def scores_in_the_bot(weeks, members):
    with tempfile.TemporaryDirectory() as folder:
        async with Database.open(str(Path(folder) / "weeks.db")) as db:
            changes, ids, found = Changes(), count(1), []
            for number, member in enumerate(members, 1):
                people.meet_player(changes, people.Profile(number, member.name, "en"))
                people.join(changes, GROUP, number)
            for number, week in enumerate(weeks):
                monday = FIRST_MONDAY + number * league.WEEK
                changes.run(
                    insert(tables.results).values([as_result(next(ids), monday, game) for game in week])
                )
            await db.commit(changes)
            terms = league_of(people.Group(GROUP, ""), 0)
            for number in range(len(weeks)):
                table = await league.week_scores(db, terms, FIRST_MONDAY + number * league.WEEK)
                found.append({row.player: row.score for row in table if row.score})
            return found


def as_result(id, monday, game):
    day = monday + timedelta(game.day)
    noon, slot = datetime.combine(day, time(12), UTC).timestamp(), f"daily:{day}:{game.kind}:"
    facts = game.won, game.guesses, game.hints, "", None, noon, game.seconds
    return Result(id, game.member, game.kind, slot, str(day), 0, True, 0, None, *facts)._asdict()


def main(size):
    failed = False
    for title, members in GROUPS.items():
        rng = Random(1)
        weeks = [one_week(rng, members) for _ in range(size)]
        wins = [list(placed(week)) for week in weeks]
        print(f"\n{title}: % of {size:,} weeks won, with a shared one split")
        print(f"{'':31}", *(f"{member.name:>11}" for member in members[:3]), f"{'shared':>7}")
        for name, scores_of in RULES.items():
            titles, shared, tables_by_week = Counter(), 0, [scores_of(week) for week in wins]
            for scores in tables_by_week:
                winners = [member for member in scores if scores[member] == max(scores.values())]
                titles.update(dict.fromkeys(winners, 1 / len(winners)))
                shared += len(winners) > 1
            print(
                f"{name:31}",
                *(f"{100 * titles[n] / size:11.0f}" for n in (1, 2, 3)),
                f"{100 * shared / size:7.0f}",
            )
            if name == SHIPPED:
                agrees = asyncio.run(scores_in_the_bot(weeks[:CHECKED], members)) == tables_by_week[:CHECKED]
                print(f"The bot's own tables {'are the same' if agrees else 'DIFFER'}.")
                failed |= not (agrees and titles[1] > titles[2] and titles[3])
    return failed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--weeks", type=int, default=1000)
    sys.exit(main(parser.parse_args().weeks))
