"""One row for each player of a finished game, and the running totals that the leaderboards read."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, case, delete, func, select, text, tuple_, update

from bot.store.changes import Bulk, Changes, Inserter
from bot.store.database import Database
from bot.store.tables import results, totals

EVERYONE = 0
OVERALL = "overall"
DAILY = "daily"
PERIODS = ("today", "week", "month", "all")

IS_DAILY = results.c.slot.startswith(DAILY)

_DAY = 86400
_COMPARED = 5000  # results that a daily is compared with; the day's first finishers stand for the rest


class Result(NamedTuple):
    game: int
    player: int
    board: str
    slot: str
    day: str
    chat: int
    everywhere: bool
    points: int
    high_score: int | None
    won: bool
    measure: int | None
    hints: int
    word: str
    word_list: int | None
    finished: float
    seconds: int | None = None
    wrong_words: int | None = None


class Table(NamedTuple):
    """One leaderboard."""

    chat: int
    board: str
    period: str


def period_key(period: str, day: date) -> str:
    """Keys of one kind sort by time, so that old periods can be deleted by comparison."""
    year, week, _ = day.isocalendar()
    return {"today": f"d{day}", "week": f"w{year}-{week:02}", "month": f"m{day:%Y-%m}", "all": "all"}[period]


def finishing_times(day: date) -> tuple[float, float]:
    """The times between which a daily of this date is finished, anywhere.

    A query with these bounds skips the rest of a player's history. No time zone begins a date a whole day
    early, and a daily can be finished on the next date, which a change of zone may draw out.
    """
    midnight = datetime.combine(day, time(), UTC).timestamp()
    return midnight - _DAY, midnight + 4 * _DAY


@lru_cache(maxsize=4096)
def _period_keys(day: str) -> tuple[str, ...]:
    return tuple(period_key(period, date.fromisoformat(day)) for period in PERIODS)


def contributions(result: Result) -> Iterator[tuple[Table, int, bool]]:
    """Each leaderboard that a result counts for, its score there, and whether only the best one counts."""
    chats = [EVERYONE] * result.everywhere + [result.chat] * (result.chat != EVERYONE)
    boards = [(OVERALL, result.points, False)]
    if result.high_score is None:
        boards.append((result.board, result.points, False))
    else:
        boards.append((result.board, result.high_score, True))
    for key in _period_keys(result.day):
        for chat in chats:
            for board, score, best in boards:
                yield Table(chat, board, key), score, best
        if result.slot.startswith(DAILY):
            yield Table(EVERYONE, DAILY, key), result.points, False


def _counting(best: bool) -> Bulk:
    def build(insert: Inserter) -> Executable:
        statement = insert(totals)
        old, new = totals.c.score, statement.excluded.score
        score = case((new > old, new), else_=old) if best else old + new
        games = totals.c.games + statement.excluded.games
        return statement.on_conflict_do_update(
            index_elements=list(totals.primary_key), set_={"score": score, "games": games}
        )

    return Bulk(build)


_RECORD = Bulk(lambda insert: insert(results))
COUNT = {False: _counting(best=False), True: _counting(best=True)}


def record(changes: Changes, result: Result) -> None:
    changes.add(_RECORD, result._asdict())
    _count(changes, result)


def _count(changes: Changes, result: Result, only: int | None = None) -> None:
    for table, score, best in contributions(result):
        if only in (None, table.chat):
            changes.add(COUNT[best], {**table._asdict(), "player": result.player, "score": score, "games": 1})


async def of_player(db: Database, player: int) -> list[Result]:
    """All of the player's results, oldest first."""
    query = select(results).where(results.c.player == player).order_by(results.c.finished, results.c.game)
    return [Result._make(row) for row in await db.fetch(query)]


async def in_slots(db: Database, slots: Collection[str], limit: int) -> list[Result]:
    """The results in these slots, newest first."""
    query = select(results).where(results.c.slot.in_(slots), text("slot <> ''"))
    rows = await db.fetch(query.order_by(results.c.finished.desc()).limit(limit))
    return [Result._make(row) for row in rows]


async def last_in(db: Database, player: int, prefix: str, since: float) -> Result | None:
    """The player's newest result in a slot that starts so."""
    query = select(results).where(
        results.c.player == player, results.c.finished >= since, results.c.slot.startswith(prefix)
    )
    rows = await db.fetch(query.order_by(results.c.finished.desc()).limit(1))
    return Result._make(rows[0]) if rows else None


async def dailies_of(db: Database, players: Collection[int], day: date | None = None) -> list[Result]:
    query = select(results).where(results.c.player.in_(players), IS_DAILY)
    if day:
        query = query.where(
            results.c.day == day.isoformat(), results.c.finished.between(*finishing_times(day))
        )
    return [Result._make(row) for row in await db.fetch(query.order_by(results.c.day, results.c.slot))]


async def slots_since(db: Database, player: int, day: date) -> list[str]:
    query = select(results.c.slot).where(results.c.player == player, results.c.day >= day.isoformat())
    return [row.slot for row in await db.fetch(query.distinct())]


async def beaten(db: Database, mine: Result) -> tuple[int, int]:
    """How many others in this slot did worse, and of how many. With no measure, the quicker is better."""
    others = select(results).where(results.c.slot == mine.slot, text("slot <> ''"))
    them = others.where(results.c.player != mine.player).limit(_COMPARED).subquery().c
    keys: list[tuple[ColumnElement[int], int]] = [(them.hints, mine.hints), (them.seconds, mine.seconds or 0)]
    if mine.measure is not None:  # a hint counts as a guess
        keys = [(them.measure + them.hints, mine.measure + mine.hints)]
    worse = ~them.won | (tuple_(*(theirs for theirs, _ in keys)) > tuple_(*(own for _, own in keys)))
    [(count, total)] = await db.fetch(select(func.count(case((worse, 1))), func.count(them.player)))
    return count, total


def credit(changes: Changes, result: Result, chat: int) -> None:
    """Count a result for a group too, where it counted for none."""
    changes.run(
        update(results)
        .where(results.c.game == result.game, results.c.player == result.player)
        .values(chat=chat)
    )
    _count(changes, result._replace(chat=chat), only=chat)


def reset(changes: Changes, chat: int) -> None:
    """Empty a group's leaderboards. The results stay, and still count for the global ones."""
    changes.run(
        update(results).where(results.c.chat == chat, text("chat <> 0")).values(chat=EVERYONE),
        delete(totals).where(totals.c.chat == chat),
    )
