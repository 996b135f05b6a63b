"""The winners of a group's past weeks and seasons."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.league import Score
from bot.store.tables import champions, players

MAX_SHARING = 10  # winners that are kept of one title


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


async def before(db: Database, chat: int, day: date, most: int, now: float) -> list[Title]:
    """The last titles before that date, newest first. One from the future was stored by a wrong clock."""
    c = champions.c
    query = select(c.day, c.season, c.player, players.c.name, c.score)
    query = query.outerjoin(players, players.c.id == c.player).order_by(
        c.day.desc(), c.season.desc(), c.place
    )
    query = query.where(c.chat == chat, c.day < str(day), c.settled <= now).limit(most * MAX_SHARING)
    return [
        Title(date.fromisoformat(on), season, [Score(r.player or 0, r.name or "", r.score) for r in rows])
        for (on, season), rows in groupby(await db.fetch(query), lambda row: (row.day, row.season))
    ][:most]


async def of_week(db: Database, chat: int, monday: date, now: float) -> Title | None:
    c = champions.c
    query = select(c.player, players.c.name, c.score).outerjoin(players, players.c.id == c.player)
    query = query.where(c.chat == chat, c.day == str(monday), c.season == 0, c.settled <= now)
    winners = [Score(r.player or 0, r.name or "", r.score) for r in await db.fetch(query.order_by(c.place))]
    return Title(monday, 0, winners) if winners else None
