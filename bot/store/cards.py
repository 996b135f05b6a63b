"""Messages that are edited as results come in, and the members' dailies that a group's card shows."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

from sqlalchemy import Select, false, func, or_, select

from bot.store.changes import Changes, upsert
from bot.store.database import Database
from bot.store.results import DAILY, IS_DAILY
from bot.store.tables import cards, members, players, results

_EARLIEST_ZONE = 14 * 3600


class Card(NamedTuple):
    chat: int
    name: str
    id: int
    topic: int
    screen_language: str
    posted: float


class Score(NamedTuple):
    player: int
    name: str
    points: int


_SAVE = upsert(cards, "topic", "screen_language", "posted")


def save(changes: Changes, card: Card) -> None:
    changes.add(_SAVE, card._asdict())


async def named(db: Database, chats: Collection[int], name: str) -> list[Card]:
    rows = await db.fetch(select(cards).where(cards.c.chat.in_(chats), cards.c.name == name))
    return [Card._make(row) for row in rows]


def _of_members(query: Select[*tuple[Any, ...]], chat: int, since: float) -> Select[*tuple[Any, ...]]:
    theirs = results.c.player.in_(select(members.c.player).where(members.c.chat == chat))
    return query.where(theirs, results.c.finished >= since, IS_DAILY)


async def members_scores(
    db: Database, chat: int, day: date, kinds: Collection[str], season: float
) -> list[Score]:
    """The members' points from that date's dailies of these kinds: the best first, and among equals whoever
    finished first.
    """
    began = max(season, datetime.combine(day, time(), UTC).timestamp() - _EARLIEST_ZONE)
    slots = [results.c.slot.startswith(f"{DAILY}:{day}:{kind}:") for kind in kinds]
    points = func.sum(results.c.points)
    query = select(players.c.id, players.c.name, points).join(results, players.c.id == results.c.player)
    query = _of_members(query, chat, began).where(or_(false(), *slots)).group_by(players.c.id)
    return list(map(Score._make, await db.fetch(query.order_by(points.desc(), func.min(results.c.finished)))))


async def days_won(db: Database, chat: int, since: float) -> set[date]:
    """The dates on which some member won a daily."""
    query = _of_members(select(results.c.day).distinct(), chat, since).where(results.c.won)
    return {date.fromisoformat(row.day) for row in await db.fetch(query)}
