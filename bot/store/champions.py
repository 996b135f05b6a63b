"""The winners of a group's past weeks and seasons."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.league import Score, week_closes
from bot.store.tables import champions, players

MAX_SHARING = 10  # winners that are kept of one title

_ZONES_APART = 26 * 3600  # seconds between the first and the last time zone


class Title(NamedTuple):
    day: date  # a week's Monday, or a season's last day
    season: float  # when the season ended, or 0 for a week
    winners: Sequence[Score]  # the name of an erased player is empty


def won_by(day: date, scores: Sequence[Score], season: float = 0) -> Title | None:
    """The title that this table gives, if anyone scored. Equal leaders share it."""
    winners = [row for row in scores if row.score == scores[0].score > 0]
    return Title(day, season, winners[:MAX_SHARING]) if winners else None


def save(changes: Changes, chat: int, title: Title, now: float) -> None:
    key = {"chat": chat, "day": str(title.day), "season": title.season}
    rows = [
        key | {"place": place, "player": winner.player, "score": winner.score, "settled": now}
        for place, winner in enumerate(title.winners)
    ]
    changes.run(delete(champions).filter_by(**key), insert(champions).values(rows))


def _is_sound(day: date, season: float, settled: float, now: float) -> bool:
    """A title that is from the future, or from before its week ended anywhere, came of a wrong clock."""
    return settled <= now and (bool(season) or settled >= week_closes(day) - _ZONES_APART)


async def before(db: Database, chat: int, day: date, most: int, now: float) -> list[Title]:
    """The last titles before that date, newest first."""
    return (await _titles(db, chat, champions.c.day < str(day), most, now))[:most]


async def of_week(db: Database, chat: int, monday: date, now: float) -> Title | None:
    week = (champions.c.day == str(monday)) & (champions.c.season == 0)
    return next(iter(await _titles(db, chat, week, 1, now)), None)


async def _titles(db: Database, chat: int, which: ColumnElement[bool], most: int, now: float) -> list[Title]:
    c = champions.c
    query = select(c.day, c.season, c.settled, c.player, players.c.name, c.score).where(c.chat == chat, which)
    query = query.outerjoin(players, players.c.id == c.player)
    found = await db.fetch(query.order_by(c.day.desc(), c.season.desc(), c.place).limit(most * MAX_SHARING))
    return [
        Title(day, season, [Score(row.player or 0, row.name or "", row.score) for row in rows])
        for (day, season, settled), rows in groupby(
            found, lambda row: (date.fromisoformat(row.day), row.season, row.settled)
        )
        if _is_sound(day, season, settled, now)
    ]
