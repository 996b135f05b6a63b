"""Reading leaderboards. A rank is one more than the number of higher scores, so equal scores share it.

A player with no points is on no leaderboard, except that a day's dailies list all who played them.
"""

from calendar import monthrange
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Double,
    FromClause,
    Integer,
    Select,
    Subquery,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    union_all,
)

from bot.store.changes import Changes, upsert
from bot.store.database import Database, Lookup
from bot.store.results import DAILY, EVERYONE, IS_DAILY, Table, finishing_times
from bot.store.tables import (
    Id,
    absences,
    members,
    players,
    pupils,
    results,
    season_starts,
    totals,
    word_lists,
)

NEIGHBOURS = 2

_NOTE_START = upsert(season_starts, "season", "score")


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


def _dropped(chat: object) -> Select[*tuple[Any, ...]]:
    return select(absences.c.player).where(absences.c.chat == chat, absences.c.dropped)


def _is_listed(player: ColumnElement[int], chat: object) -> ColumnElement[bool]:
    """A group's leaderboards have its members and its lists' pupils, unless they left or were dropped."""
    member = exists().where(members.c.chat == chat, members.c.player == player)
    pupil = exists().where(
        pupils.c.player == player, word_lists.c.id == pupils.c.word_list, word_lists.c.chat == chat
    )
    absent = exists().where(absences.c.chat == chat, absences.c.player == player)
    member, pupil, absent = (
        each.correlate_except(members, pupils, word_lists, absences) for each in (member, pupil, absent)
    )
    return (member | (pupil & ~absent)) & player.not_in(_dropped(chat))


def _on_board(rows: FromClause, in_group: bool) -> ColumnElement[bool]:
    board = (
        (rows.c.chat == bindparam("chat"))
        & (rows.c.board == bindparam("board"))
        & (rows.c.period == bindparam("period"))
    )
    return board & _is_listed(rows.c.player, bindparam("chat")) if in_group else board


def _neighbourhood(in_group: bool) -> Select[*tuple[Any, ...]]:
    """The nearest rivals on each side of a score, each with the number of rivals between the two.

    Counting from the top once, and from there outwards, keeps this to one long scan.
    """
    mine, me = bindparam("score", type_=Integer), bindparam("player", type_=Id)
    other = totals.alias()
    count = select(func.count()).where(_on_board(other, in_group), other.c.player != me)
    rivals = select(totals.c.player, totals.c.score).where(_on_board(totals, in_group), totals.c.player != me)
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


_NEIGHBOURHOOD = {in_group: _neighbourhood(in_group) for in_group in (False, True)}
_ALL_TIME = Lookup(select(totals).where(totals.c.period == "all"), totals.c.player)


async def all_time_score(db: Database, chat: int, board: str, player: int) -> int:
    rows = await db.look_up(_ALL_TIME, player)
    return next((row.score for row in rows if (row.chat, row.board) == (chat, board)), 0)


@lru_cache(maxsize=8)
def _earned_on(day: date) -> Lookup:
    earliest, _ = finishing_times(day)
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
    query = _NEIGHBOURHOOD[table.chat != EVERYONE]
    rows = await db.fetch(query, {**table._asdict(), "player": player, "score": score})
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


def _dates_of(period: str) -> tuple[date, date]:
    """The first and the last date of a day, week or month, given by its key."""
    if period.startswith("w"):
        monday = date.fromisocalendar(int(period[1:5]), int(period[6:]), 1)
        return monday, monday + timedelta(days=6)
    if period.startswith("m"):
        first = date.fromisoformat(f"{period[1:]}-01")
        return first, first.replace(day=monthrange(first.year, first.month)[1])
    return date.fromisoformat(period[1:]), date.fromisoformat(period[1:])


def _points_before(player: ColumnElement[int], season: float) -> ColumnElement[int]:
    """A player's points from the dailies before a season. It reads their history, so the sum is noted."""
    earlier = select(func.coalesce(func.sum(results.c.points), 0))
    earlier = earlier.where(results.c.player == player, results.c.finished < season, IS_DAILY)
    return earlier.correlate_except(results).scalar_subquery()


def _scores(table: Table, among: int | None, since: float | None) -> Select[*tuple[Any, ...]]:
    query = select(totals.c.player, totals.c.score).where(
        totals.c.chat == table.chat, totals.c.board == table.board, totals.c.period == table.period
    )
    if since is None:
        return query
    if table.period == "all":
        noted = select(season_starts.c.score).filter_by(chat=among, season=since, player=totals.c.player)
        start = func.coalesce(
            noted.correlate(totals).scalar_subquery(), _points_before(totals.c.player, since)
        )
        return query.with_only_columns(totals.c.player, (totals.c.score - start).label("score"))
    first, last = _dates_of(table.period)
    if since <= finishing_times(first)[0]:
        return query
    played = select(results.c.player, func.sum(results.c.points).label("score")).group_by(results.c.player)
    in_period = results.c.day.between(str(first), str(last))
    return played.where(IS_DAILY, in_period, results.c.finished.between(since, finishing_times(last)[1]))


def _entrants(table: Table, among: int | None = None, since: float | None = None) -> Subquery:
    query = _scores(table, among, since)
    player = query.selected_columns.player
    if among is not None:
        query = query.where(player.in_(select(members.c.player).where(members.c.chat == among)))
        query = query.where(player.not_in(_dropped(among)))
    elif table.chat != EVERYONE:
        query = query.where(_is_listed(player, table.chat))
    everyone = query.subquery()
    if table.board == DAILY and table.period.startswith("d"):
        return everyone
    return select(everyone).where(everyone.c.score > 0).subquery()


def begin_season(changes: Changes, chat: int, now: float) -> None:
    """Note the members' points from dailies so far, so that a season's are found by subtraction."""
    theirs = select(members.c.chat, totals.c.player, literal(now, Double), totals.c.score).where(
        members.c.chat == chat, totals.c.player == members.c.player
    )
    theirs = theirs.where(totals.c.chat == EVERYONE, totals.c.board == DAILY, totals.c.period == "all")
    changes.run(
        delete(season_starts).where(season_starts.c.chat == chat),
        insert(season_starts).from_select(list(season_starts.c), theirs),
    )


async def note_season_starts(db: Database, changes: Changes, chat: int, season: float) -> bool:
    """Note the starts that `begin_season` did not, such as later members'. False if none is lacking."""
    noted = select(season_starts.c.player).filter_by(chat=chat, season=season)
    lacking = select(members.c.player, _points_before(members.c.player, season)).where(
        members.c.chat == chat, members.c.player.not_in(noted)
    )
    found = await db.fetch(lacking)
    for player, score in found:
        changes.add(_NOTE_START, {"chat": chat, "player": player, "season": season, "score": score})
    return bool(found)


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
