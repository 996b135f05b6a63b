"""Rebuilding what follows from the results, and bringing back what a wrong clock put in the future."""

import asyncio
from datetime import UTC, datetime
from functools import partial
from itertools import chain

from sqlalchemy import Connection, Double, delete, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import tables
from bot.store.changes import Bulk, Changes, upsert
from bot.store.database import Database
from bot.store.engine.backup import read_snapshot
from bot.store.games import Record
from bot.store.people import Group
from bot.store.results import DAILY, IS_DAILY, Result
from bot.store.timers import Timer
from bot.store.upkeep.health import mismatches, recount
from bot.store.upkeep.retention import DAILY_TRY_DAYS, DAY, oldest_periods

_CLOCK = "clock"
_PLAYERS_AT_ONCE = 20  # in one commit, which holds up moves
_AHEAD = 600  # seconds that a stored time may be ahead, since processes' clocks differ
_HELD_DAYS = 3  # a change of time zone holds a player's date for less than this

_NOTE = upsert(tables.secrets, "value")
_TRY = Bulk(lambda insert: insert(tables.daily_tries).on_conflict_do_nothing())
# A try or a daily that was spent on a future date stays spent until that date has passed.
_MAY_BE_AHEAD = {"timers.due", "players.held_until", "daily_tries.started", "results.finished"}


async def latest_time(db: Database) -> float:
    """The last time that a serving process noted, or 0."""
    rows = await db.fetch(select(tables.secrets.c.value).where(tables.secrets.c.name == _CLOCK))
    return float(rows[0].value) if rows else 0.0


async def note_time(db: Database, now: float) -> None:
    changes = Changes()
    changes.add(_NOTE, {"name": _CLOCK, "value": str(now)})
    await db.commit(changes)


async def rebuild_totals(db: Database, now: float) -> int:
    """Recount the players whose totals are wrong, and say how many they were. Play may go on meanwhile."""

    def wrong(connection: Connection) -> list[int]:
        return sorted({mismatch.player for mismatch in mismatches(connection, now)})

    # In a thread, since this reads every result.
    players = await asyncio.to_thread(lambda: asyncio.run(read_snapshot(db.url, wrong)))
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        some = players[start : start + _PLAYERS_AT_ONCE]
        await db.commit(Changes(steps=[partial(_recount, player, now) for player in some]))
    return len(players)


async def _recount(player: int, now: float, connection: AsyncConnection) -> None:
    results, totals = tables.results, tables.totals
    await connection.execute(delete(totals).where(totals.c.player == player))
    played = await connection.execute(select(results).where(results.c.player == player))
    oldest = {key[0]: key for key in oldest_periods(now)}
    rows = [
        {**table._asdict(), "player": player, "score": score, "games": games}
        for table, (score, games) in recount(map(Result._make, played)).items()
        if table.period >= oldest.get(table.period[:1], "")
    ]
    if rows:
        await connection.execute(insert(totals), rows)


async def restore_tries(db: Database, now: float) -> None:
    """Mark the last days' dailies as tried for all who finished or began them, so that none pays twice."""
    results, games, dailies = tables.results.c, tables.games.c, tables.dailies.c
    since = datetime.fromtimestamp(now - DAILY_TRY_DAYS * DAY, UTC).date().isoformat()
    slots = select(dailies.slot).where(dailies.day >= since, dailies.slot.startswith(DAILY))
    finished = select(results.player, results.slot).where(results.slot.in_(slots), text("slot <> ''"))
    begun = select(games.owner, games.slot).where(games.ended.is_(None), games.slot.in_(slots))
    changes = Changes()
    for player, slot in chain(await db.fetch(finished), await db.fetch(begun)):
        changes.add(_TRY, {"player_hash": db.hashed(player), "slot": slot, "started": now})
    await db.commit(changes)


async def undo_future(db: Database, now: float) -> None:
    """What was stored as happening later than now is taken to have happened now.

    This cannot be undone, so call it only when the clock is known to be right.
    """
    t, today, limit = tables, datetime.fromtimestamp(now, UTC).date(), now + _AHEAD
    studied = t.studied_words.c
    statements = [
        # These would keep a date's message, or a week's champion, from being decided when its time comes.
        delete(t.cards).where(t.cards.c.posted > limit),
        delete(t.champions).where(t.champions.c.settled > limit, t.champions.c.season == 0),
        update(t.groups).where(t.groups.c.streak_day > str(today)).values(streak_day=None, streak=None),
        update(t.players)
        .where(t.players.c.held_until > now + _HELD_DAYS * DAY)
        .values(held_day=None, held_until=None),
        update(t.results).where(t.results.c.finished > limit, ~IS_DAILY).values(finished=now, day=str(today)),
        update(t.studied_words)
        .where(studied.reviewed > today.toordinal() + 1)  # the player's date may be a day ahead
        .values(due=studied.due - studied.reviewed + today.toordinal(), reviewed=today.toordinal()),
    ]
    statements += [
        update(table).where(column > limit).values({column: now})
        for table in t.metadata.tables.values()
        for column in table.columns
        if isinstance(column.type, Double) and not column.primary_key and str(column) not in _MAY_BE_AHEAD
    ]
    for statement in statements:
        await db.commit(Changes(steps=[statement]))


async def all_timers(db: Database) -> list[Timer]:
    return [Timer(*row) for row in await db.fetch(select(*(tables.timers.c[name] for name in Timer._fields)))]


async def reminders(db: Database) -> list[tuple[int, str, str | None]]:
    """Each player who has a reminder, with its time of day and their time zone."""
    players = tables.players.c
    query = select(players.id, players.remind, players.timezone).where(players.remind != "")
    return [(row.id, row.remind, row.timezone) for row in await db.fetch(query)]


async def groups_with_times(db: Database) -> list[Group]:
    groups = tables.groups.c
    query = select(tables.groups).where(groups.moved_to.is_(None), (groups.recap != "") | (groups.card != ""))
    return [Group._make(row) for row in await db.fetch(query)]


async def open_games(db: Database, kinds: list[str]) -> list[Record]:
    """The open games of groups, and those of these kinds anywhere."""
    games = tables.games.c
    query = select(tables.games).where(games.ended.is_(None), (games.owner < 0) | games.kind.in_(kinds))
    return [Record._make(row) for row in await db.fetch(query)]
