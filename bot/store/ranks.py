"""Reading leaderboards. A rank is one more than the number of higher scores, so equal scores share it.

A player with no points is on no leaderboard, except that a day's dailies list all who played them.
"""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Integer,
    Select,
    Subquery,
    bindparam,
    func,
    literal,
    select,
    true,
    union_all,
)

from bot.store.database import Database, Lookup
from bot.store.results import DAILY, IS_DAILY, Table
from bot.store.tables import Id, members, players, results, totals

NEIGHBOURS = 2


class Standing(NamedTuple):
    rank: int
    player: int
    name: str
    hidden: bool
    score: int


class Earned(NamedTuple):
    game: int
    board: str
    slot: str
    points: int


def _on_board(rows: FromClause) -> ColumnElement[bool]:
    return (
        (rows.c.chat == bindparam("chat"))
        & (rows.c.board == bindparam("board"))
        & (rows.c.period == bindparam("period"))
    )


def _neighbourhood() -> Select[*tuple[Any, ...]]:
    """The nearest rivals on each side of a score, each with the number of rivals between the two.

    Counting from the top once, and from there outwards, keeps this to one long scan.
    """
    mine, me = bindparam("score", type_=Integer), bindparam("player", type_=Id)
    other = totals.alias()
    count = select(func.count()).where(_on_board(other), other.c.player != me)
    rivals = select(totals.c.player, totals.c.score).where(_on_board(totals), totals.c.player != me)
    above = rivals.where(totals.c.score > mine).order_by(totals.c.score, totals.c.player)
    below = rivals.where(totals.c.score.between(1, mine)).order_by(
        totals.c.score.desc(), totals.c.player.desc()
    )
    up, down = above.limit(NEIGHBOURS).subquery(), below.limit(NEIGHBOURS).subquery()
    near = union_all(
        select(
            up, count.where(other.c.score > mine, other.c.score <= up.c.score).scalar_subquery().label("gap")
        ),
        select(down, count.where(other.c.score <= mine, other.c.score > down.c.score).scalar_subquery()),
        select(me, mine, count.where(other.c.score > mine).scalar_subquery()),
    ).subquery()
    return select(near, players.c.name, players.c.hidden).outerjoin(players, players.c.id == near.c.player)


_NEIGHBOURHOOD = _neighbourhood()
_ALL_TIME = Lookup(select(totals).where(totals.c.period == "all"), totals.c.player)


async def all_time_score(db: Database, chat: int, board: str, player: int) -> int:
    rows = await db.look_up(_ALL_TIME, player)
    return next((row.score for row in rows if (row.chat, row.board) == (chat, board)), 0)


@lru_cache(maxsize=8)
def _earned_on(day: date) -> Lookup:
    # The bound on `finished` lets the index skip the player's past. No time zone begins a date a whole day
    # early.
    earliest = datetime.combine(day - timedelta(days=1), time(), UTC).timestamp()
    columns = results.c.player, results.c.game, results.c.board, results.c.slot, results.c.points
    query = select(*columns).where(
        results.c.finished >= earliest, results.c.day == str(day), results.c.points > 0
    )
    return Lookup(query.order_by(results.c.finished), results.c.player)


async def earned_on(db: Database, player: int, day: date) -> list[Earned]:
    """The player's games that earned points for this date, oldest first."""
    return [Earned._make(row[1:]) for row in await db.look_up(_earned_on(day), player)]


async def around(db: Database, table: Table, player: int, score: int) -> list[Standing]:
    """The player's row and its neighbours, as they stand once the player has this score."""
    rows = await db.fetch(_NEIGHBOURHOOD, {**table._asdict(), "player": player, "score": score})
    rank = 1 + next(row.gap for row in rows if row.player == player)
    standings = []
    for row in sorted(rows, key=lambda row: (-row.score, row.player != player, -row.player)):
        theirs = rank
        if row.score > score:
            theirs -= row.gap
        elif row.score < score:
            theirs += row.gap + 1
        standings.append(Standing(theirs, row.player, row.name or "", bool(row.hidden), row.score))
    return standings


def _days_of(period: str) -> ColumnElement[bool]:
    """The results that fall in a period, given by its key."""
    if period.startswith("w"):
        monday = date.fromisocalendar(int(period[1:5]), int(period[6:]), 1)
        return results.c.day.between(str(monday), str(monday + timedelta(days=6)))
    return true() if period == "all" else results.c.day.startswith(period[1:])


def _entrants(table: Table, among: int | None = None, since: float | None = None) -> Subquery:
    if since is None:
        query = select(totals.c.player, totals.c.score).where(
            totals.c.chat == table.chat, totals.c.board == table.board, totals.c.period == table.period
        )
    else:
        query = select(results.c.player, func.sum(results.c.points).label("score")).group_by(results.c.player)
        query = query.where(IS_DAILY, results.c.finished >= since, _days_of(table.period))
    if among is not None:
        club = select(members.c.player).where(members.c.chat == among)
        query = query.where(query.selected_columns.player.in_(club))
    everyone = query.subquery()
    if table.board == DAILY and table.period.startswith("d"):
        return everyone
    return select(everyone).where(everyone.c.score > 0).subquery()


async def _standings(
    db: Database, entrants: Subquery, chosen: Select[*tuple[Any, ...]], start: int
) -> list[Standing]:
    picked = chosen.subquery()
    query = select(picked, players.c.name, players.c.hidden).outerjoin(
        players, players.c.id == picked.c.player
    )
    rows = await db.fetch(query.order_by(picked.c.score.desc(), picked.c.player.desc()))
    if not rows:
        return []
    higher = select(func.count()).where(entrants.c.score > literal(rows[0].score))
    rank = 1 + (await db.fetch(higher))[0][0]
    standings: list[Standing] = []
    for position, row in enumerate(rows, start + 1):
        if standings and row.score < standings[-1].score:
            rank = position
        standings.append(Standing(rank, row.player, row.name or "", bool(row.hidden), row.score))
    return standings


async def page(
    db: Database, table: Table, start: int, size: int, among: int | None = None, since: float | None = None
) -> list[Standing]:
    """Rows from position `start`, counted from 0.

    `among` keeps only the members of that group, and `since` only the dailies finished from that time on.
    """
    entrants = _entrants(table, among, since)
    order = entrants.c.score.desc(), entrants.c.player.desc()
    return await _standings(db, entrants, select(entrants).order_by(*order).offset(start).limit(size), start)


async def standing_of(
    db: Database, table: Table, player: int, among: int | None = None, since: float | None = None
) -> Standing | None:
    entrants = _entrants(table, among, since)
    found = await _standings(db, entrants, select(entrants).where(entrants.c.player == player), 0)
    return found[0] if found else None


async def scores(db: Database, table: Table) -> dict[int, int]:
    """Every player's score: for a group's board, which is small."""
    return {row.player: row.score for row in await db.fetch(select(_entrants(table)))}
