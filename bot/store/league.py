"""A group's league: who takes part, their places in each daily, the week's scores, and the group's streak.

Every query reads the members' results for a few dates only, so none grows with their history. The ranking is
done in SQL, which keeps a large group's week off the event loop.
"""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Double,
    Select,
    Subquery,
    bindparam,
    case,
    exists,
    func,
    select,
    update,
)

from bot.store import people
from bot.store.changes import Changes, inserter
from bot.store.database import Database
from bot.store.results import IS_DAILY, finishing_times
from bot.store.tables import absences, members, players, results

BEST_DAYS = 5  # of a week's seven, so that two missed days cost nothing
WEEK = timedelta(days=7)
WEEK_TIMER = "week"  # what the name of the timer that closes a week starts with

_LAST_ZONE = 12 * 3600  # seconds behind UTC
_UNTIMED = 2**31 - 1  # seconds; a result from a release that stored no time comes after the others
_DAYS_AT_ONCE = 8

_ABSENT = (absences.c.chat == members.c.chat) & (absences.c.player == members.c.player)

_Query = Select[*tuple[Any, ...]]
Floors = tuple[tuple[str, int], ...]


class League(NamedTuple):
    chat: int
    floors: Floors  # each kind of daily that counts, and the least seconds in which a person can win it
    season: float  # when the season began
    now: float


class Placing(NamedTuple):
    """A member's result in one daily."""

    player: int
    name: str
    hidden: bool
    game: int
    kind: str
    slot: str
    won: bool
    measure: int | None
    hints: int
    seconds: int | None
    too_fast: bool
    place: int  # 0 for a loss, and for a win that does not count
    score: int  # for a place: 1, and 1 more for each member who did worse


class Score(NamedTuple):
    player: int
    name: str
    score: int


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def week_closes(monday: date) -> float:
    """When the week's Sunday has ended in every time zone."""
    return datetime.combine(monday + WEEK, time(), UTC).timestamp() + _LAST_ZONE


def _entrants() -> Subquery:
    """The members who are not dropped, each with the time from which their results count."""
    joined = case((absences.c.player.is_(None), members.c.joined), else_=absences.c.joined)
    # A time in the future was stored by a wrong clock.
    start = case((joined <= bindparam("now", type_=Double), joined), else_=0.0)
    query = select(members.c.player, start.label("start")).outerjoin(absences, _ABSENT)
    return query.where(members.c.chat == bindparam("chat"), absences.c.dropped.is_not(True)).subquery()


_ENTRANTS = _entrants()


def _theirs(suffix: str = "") -> ColumnElement[bool]:
    """The entrants' results between the times `after` and `before`."""
    finished = results.c.finished
    return (
        (results.c.player == _ENTRANTS.c.player)
        & (finished >= bindparam(f"after{suffix}"))
        & (finished < bindparam(f"before{suffix}"))
        & (finished + 0 >= _ENTRANTS.c.start)  # the sum keeps the index from being searched by this bound
    )


@lru_cache(maxsize=64)
def _placings(floors: Floors) -> Subquery:
    r = results.c
    # Of a date's puzzles in several languages, the one that earns points counts.
    attempt = func.row_number().over(
        partition_by=(r.player, r.day, r.board), order_by=(r.everywhere.desc(), r.finished)
    )
    too_fast = r.won & (func.coalesce(r.seconds, _UNTIMED) < case(dict(floors), value=r.board))
    columns = r.player, r.day, r.game, r.board, r.slot, r.won, r.measure, r.hints, r.seconds, r.everywhere
    played = select(*columns, too_fast.label("too_fast"), attempt.label("attempt")).where(
        _theirs(), IS_DAILY, r.board.in_(dict(floors)), r.day.between(bindparam("first"), bindparam("last"))
    )
    p = played.subquery().c
    counts, contest = p.won & p.everywhere & ~p.too_fast, (p.day, p.board)
    order = (
        case((counts, 0), else_=1),
        func.coalesce(p.measure, 0) + p.hints,
        func.coalesce(p.seconds, _UNTIMED),
    )
    place = func.rank().over(partition_by=contest, order_by=order)
    no_worse = func.count().over(partition_by=contest, order_by=order)
    score = 1 + func.count().over(partition_by=contest) - no_worse
    ranked = case((counts, place), else_=0).label("place"), case((counts, score), else_=0).label("score")
    return select(*p, *ranked).where(p.attempt == 1).subquery()


@lru_cache(maxsize=64)
def _day_query(floors: Floors) -> _Query:
    p = _placings(floors).c
    facts = p.game, p.board, p.slot, p.won, p.measure, p.hints, p.seconds, p.too_fast, p.place, p.score
    query = select(p.player, players.c.name, players.c.hidden, *facts).where(players.c.id == p.player)
    return query.order_by(p.score.desc(), p.game)


@lru_cache(maxsize=64)
def _week_query(floors: Floors) -> _Query:
    p = _placings(floors).c
    best = func.max(p.score)
    nth = func.row_number().over(partition_by=p.player, order_by=best.desc())
    days = select(p.player, best.label("best"), nth.label("nth")).group_by(p.player, p.day).subquery().c
    score = func.sum(days.best)
    query = select(players.c.id, players.c.name, score).where(players.c.id == days.player)
    return query.where(days.nth <= BEST_DAYS).group_by(players.c.id).order_by(score.desc(), players.c.id)


def _between(league: League, first: date, last: date) -> dict[str, Any]:
    after, before = finishing_times(first)[0], finishing_times(last)[1]
    dates = {"first": str(first), "last": str(last)}
    return {
        "chat": league.chat,
        "now": league.now,
        "after": max(after, league.season),
        "before": before,
    } | dates


async def day_placings(db: Database, league: League, day: date) -> list[Placing]:
    """The members' results in the dailies of one date, the highest score first."""
    if not league.floors:
        return []
    return list(map(Placing._make, await db.fetch(_day_query(league.floors), _between(league, day, day))))


async def week_scores(db: Database, league: League, monday: date) -> list[Score]:
    """All who played that week, the best first. A day's score is that of the member's best puzzle."""
    if not league.floors:
        return []
    bounds = _between(league, monday, monday + timedelta(days=6)) | {"before": week_closes(monday)}
    rows = await db.fetch(_week_query(league.floors), bounds)
    return [Score(player, name, int(score)) for player, name, score in rows]


_WON_ON = select(
    *(
        exists().where(_theirs(str(n)), IS_DAILY, results.c.won, results.c.day == bindparam(f"day{n}"))
        for n in range(_DAYS_AT_ONCE)
    )
)


async def streak(db: Database, league: League, day: date, known: tuple[date, int] | None = None) -> int:
    """The days in a row, up to this one, on which some member won a daily.

    `known` is an earlier date with its streak, so that the days before it are not read again.
    """
    run = 0
    while True:
        dates = [day - timedelta(days=run + n) for n in range(_DAYS_AT_ONCE)]
        bounds: dict[str, Any] = {"chat": league.chat, "now": league.now}
        for n, each in enumerate(dates):
            after, before = finishing_times(each)
            bounds |= {f"day{n}": str(each), f"after{n}": max(after, league.season), f"before{n}": before}
        [wins] = await db.fetch(_WON_ON, bounds)
        for each, won in zip(dates, wins, strict=True):
            if known and each == known[0]:
                return run + known[1]
            if not won:
                return run
            run += 1


_PLAYED = select(exists().where(_theirs(), IS_DAILY | (results.c.chat == bindparam("chat"))))
_LAST_FINISH = select(
    func.max(
        select(results.c.finished)
        .where(results.c.player == _ENTRANTS.c.player)
        .where(results.c.finished >= _ENTRANTS.c.start, results.c.finished < bindparam("before"))
        .order_by(results.c.finished.desc())
        .limit(1)
        .correlate(_ENTRANTS)
        .scalar_subquery()
    )
).select_from(_ENTRANTS)


async def has_played(db: Database, league: League, after: float) -> bool:
    """Whether a member has finished a daily, or a game for this group, since that time."""
    bounds = {"chat": league.chat, "now": league.now, "after": after, "before": league.now + 1}
    return bool((await db.fetch(_PLAYED, bounds))[0][0])


async def last_finish(db: Database, league: League, before: float) -> float | None:
    """When a member last finished any game before that time."""
    bounds = {"chat": league.chat, "now": league.now, "before": before}
    found: float | None = (await db.fetch(_LAST_FINISH, bounds))[0][0]
    return found


async def count_members(db: Database, chat: int) -> int:
    """The number of members."""
    return int((await db.fetch(select(func.count()).where(members.c.chat == chat)))[0][0])


async def was_absent(db: Database, chat: int, player: int) -> bool:
    """Whether the player has ever left this group or been dropped there."""
    return bool(await db.fetch(select(absences.c.player).filter_by(chat=chat, player=player)))


async def roster(db: Database, chat: int, start: int, size: int) -> list[tuple[int, str, bool]]:
    """Members' ids and names, and whether each is dropped. Those who are come first."""
    dropped = func.coalesce(absences.c.dropped, False)
    query = select(players.c.id, players.c.name, dropped).select_from(members).outerjoin(absences, _ABSENT)
    query = query.join(players, players.c.id == members.c.player).where(members.c.chat == chat)
    rows = await db.fetch(
        query.order_by(dropped.desc(), players.c.name, players.c.id).offset(start).limit(size)
    )
    return [(player, name, bool(off)) for player, name, off in rows]


def set_dropped(changes: Changes, chat: int, player: int, dropped: bool) -> None:
    people.note_absence(changes, chat, player)
    # A pupil can be on the group's leaderboards without being a member.
    row = {"chat": chat, "player": player, "dropped": dropped}
    changes.run(
        lambda c: c.execute(inserter(c)(absences).values(row).on_conflict_do_nothing()),
        update(absences).where(absences.c.chat == chat, absences.c.player == player).values(dropped=dropped),
    )
