"""Reading leaderboards. A rank is one more than the number of higher scores, so equal scores share it."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Integer, Select, bindparam, func, literal, select, union_all

from bot.store.database import Database, Lookup
from bot.store.results import Table
from bot.store.tables import Id, members, players, totals

NEIGHBOURS = 2


class Standing(NamedTuple):
    rank: int
    player: int
    name: str
    hidden: bool
    score: int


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
    below = rivals.where(totals.c.score <= mine).order_by(totals.c.score.desc(), totals.c.player.desc())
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


def _entrants(table: Table, among: int | None) -> Select[int, int]:
    query = select(totals.c.player, totals.c.score).where(
        totals.c.chat == table.chat, totals.c.board == table.board, totals.c.period == table.period
    )
    if among is None:
        return query
    return query.where(totals.c.player.in_(select(members.c.player).where(members.c.chat == among)))


async def _standings(
    db: Database, entrants: Select[int, int], chosen: Select[int, int], start: int
) -> list[Standing]:
    picked = chosen.subquery()
    query = select(picked, players.c.name, players.c.hidden).outerjoin(
        players, players.c.id == picked.c.player
    )
    rows = await db.fetch(query.order_by(picked.c.score.desc(), picked.c.player.desc()))
    if not rows:
        return []
    higher = entrants.with_only_columns(func.count()).where(totals.c.score > literal(rows[0].score))
    rank = 1 + (await db.fetch(higher))[0][0]
    standings: list[Standing] = []
    for position, row in enumerate(rows, start + 1):
        if standings and row.score < standings[-1].score:
            rank = position
        standings.append(Standing(rank, row.player, row.name or "", bool(row.hidden), row.score))
    return standings


async def page(db: Database, table: Table, start: int, size: int, among: int | None = None) -> list[Standing]:
    """Rows from position `start`, counted from 0. `among` keeps only the members of that group."""
    entrants = _entrants(table, among)
    chosen = entrants.order_by(totals.c.score.desc(), totals.c.player.desc()).offset(start).limit(size)
    return await _standings(db, entrants, chosen, start)


async def standing_of(db: Database, table: Table, player: int, among: int | None = None) -> Standing | None:
    entrants = _entrants(table, among)
    found = await _standings(db, entrants, entrants.where(totals.c.player == player), 0)
    return found[0] if found else None


async def scores(db: Database, table: Table) -> dict[int, int]:
    """Every player's score: for a group's board, which is small."""
    return {row.player: row.score for row in await db.fetch(_entrants(table, None))}
