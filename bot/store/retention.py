"""How long things are kept, and deleting what is older, a few rows at a time."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Table, and_, delete, exists, or_, select, tuple_

from bot.store import tables
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.inbox import State
from bot.store.results import period_key

DAY = 86400
# Telegram repeats an update for at most a day, and may reuse its id after a week.
UPDATE_DAYS = 3
UNSENT_REPLY_DAYS = 3
FINISHED_GAME_DAYS = 30
CHALLENGE_DAYS = 30
DAILY_TRY_DAYS = 3
AUDIT_DAYS = 365

_CHUNK = 500


def _expired(now: float) -> list[tuple[Table, ColumnElement[bool]]]:
    t = tables
    # The date differs by up to two days between time zones.
    past = datetime.fromtimestamp(now - 2 * DAY, UTC).date()
    keys = [period_key(period, past) for period in ("today", "week", "month")]
    versions = t.word_versions.c
    unused_version = and_(
        versions.created < now - DAY,  # a newer one may still be being written
        versions.id.not_in(select(t.word_lists.c.version)),
        versions.id.not_in(select(t.games.c.word_version).where(t.games.c.word_version.is_not(None))),
    )
    unused_versions = select(versions.id).where(unused_version)
    return [
        (t.inbox, and_(t.inbox.c.received < now - UPDATE_DAYS * DAY, t.inbox.c.state != State.WAITING)),
        (t.outbox, t.outbox.c.created < now - UNSENT_REPLY_DAYS * DAY),
        (t.games, t.games.c.ended < now - FINISHED_GAME_DAYS * DAY),
        (t.shown, ~exists().where(t.games.c.id == t.shown.c.game)),
        (t.challenges, t.challenges.c.created < now - CHALLENGE_DAYS * DAY),
        (t.daily_tries, t.daily_tries.c.started < now - DAILY_TRY_DAYS * DAY),
        (t.drafts, t.drafts.c.created < now - DAY),
        (t.audit, t.audit.c.created < now - AUDIT_DAYS * DAY),
        (t.totals, or_(*(t.totals.c.period.startswith(key[0]) & (t.totals.c.period < key) for key in keys))),
        (t.clues, t.clues.c.version.in_(unused_versions)),
        (t.word_versions, unused_version),
    ]


async def purge(db: Database, now: float) -> int:
    """Rows are found outside the write transaction, so that a long scan holds up no move."""
    deleted = 0
    for table, condition in _expired(now):
        key = list(table.primary_key)
        while found := await db.fetch(select(*key).where(condition).limit(_CHUNK * 20)):
            for start in range(0, len(found), _CHUNK):
                chunk = [tuple(row) for row in found[start : start + _CHUNK]]
                # SQLite uses the index for the leading column's list, not for the list of rows.
                chosen = key[0].in_({row[0] for row in chunk}) & tuple_(*key).in_(chunk)
                await db.commit(Changes(steps=[delete(table).where(chosen)]))
            deleted += len(found)
    return deleted
