"""Deleting data: whatever has passed its age, a few rows at a time, and all of a player who asks."""

from datetime import UTC, datetime

from sqlalchemy import ColumnElement, Table, and_, delete, exists, or_, select, text, tuple_, update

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
CARD_DAYS = 3
WORD_REPORT_DAYS = 90
WRONG_ANSWER_DAYS = 90
STUDY_ROUND_DAYS = 30
OPENER_DAYS = 365
PREVIOUS_VERSION_DAYS = 8  # a change to a list can be undone for seven
AUDIT_DAYS = 365
# A newer version may still be being written, or a game that was dealt from it may not be stored yet.
UNUSED_VERSION_SECONDS = 15 * 60

_CHUNK = 500
_SHOWABLE = (tables.games, tables.cards, tables.study_rounds)
_OF_A_LIST = (tables.class_lists, tables.studied_words, tables.studied_entries, tables.wrong_answers)

_Rows = tuple[Table, ColumnElement[bool]]


def oldest_periods(now: float) -> list[str]:
    """The oldest day, week and month whose totals are kept. Dates differ by up to two days between zones."""
    past = datetime.fromtimestamp(now - 2 * DAY, UTC).date()
    return [period_key(period, past) for period in ("today", "week", "month")]


def _expired(now: float) -> list[_Rows]:
    t, keys = tables, oldest_periods(now)
    return [
        (t.inbox, and_(t.inbox.c.received < now - UPDATE_DAYS * DAY, t.inbox.c.state != State.WAITING)),
        (t.outbox, t.outbox.c.created < now - UNSENT_REPLY_DAYS * DAY),
        (t.games, t.games.c.ended < now - FINISHED_GAME_DAYS * DAY),
        (t.cards, t.cards.c.posted < now - CARD_DAYS * DAY),
        (t.study_rounds, t.study_rounds.c.touched < now - STUDY_ROUND_DAYS * DAY),
        (t.shown, and_(*(~exists().where(each.c.id == t.shown.c.game) for each in _SHOWABLE))),
        (t.wrong_answers, t.wrong_answers.c.given < now - WRONG_ANSWER_DAYS * DAY),
        # A class's words can be millions of rows, too many for the commit that removes their list.
        *((each, each.c.word_list.not_in(select(t.word_lists.c.id))) for each in _OF_A_LIST),
        (t.challenges, t.challenges.c.created < now - CHALLENGE_DAYS * DAY),
        (t.daily_tries, t.daily_tries.c.started < now - DAILY_TRY_DAYS * DAY),
        (t.word_reports, t.word_reports.c.created < now - WORD_REPORT_DAYS * DAY),
        (t.openers, t.openers.c.created < now - OPENER_DAYS * DAY),
        (t.drafts, t.drafts.c.created < now - DAY),
        (t.audit, t.audit.c.created < now - AUDIT_DAYS * DAY),
        (t.totals, or_(*(t.totals.c.period.startswith(key[0]) & (t.totals.c.period < key) for key in keys))),
        *_unused_versions(now),
    ]


def _unused_versions(now: float) -> list[_Rows]:
    t, versions = tables, tables.word_versions.c
    previous = select(t.word_lists.c.previous).where(t.word_lists.c.previous.is_not(None))
    unused = and_(
        or_(versions.touched < now - PREVIOUS_VERSION_DAYS * DAY, versions.id.not_in(previous)),
        versions.touched < now - UNUSED_VERSION_SECONDS,
        versions.id.not_in(select(t.word_lists.c.version)),
        versions.id.not_in(select(t.games.c.word_version).where(t.games.c.word_version.is_not(None))),
    )
    ids = select(versions.id).where(unused)
    return [
        *((part, part.c.version.in_(ids)) for part in (t.clues, t.word_chunks)),
        (t.word_versions, unused),
    ]


async def purge(db: Database, now: float) -> int:
    return await _delete(db, _expired(now))


async def purge_versions(db: Database, now: float) -> int:
    """Free the versions of word lists that no list and no stored game has."""
    return await _delete(db, _unused_versions(now))


async def _delete(db: Database, rows: list[_Rows]) -> int:
    """Rows are found outside the write transaction, so that a long scan holds up no move.

    The condition is checked again inside it, since a version may have been published meanwhile.
    """
    deleted = 0
    for table, condition in rows:
        key = list(table.primary_key)
        while found := await db.fetch(select(*key).where(condition).limit(_CHUNK * 20)):
            for start in range(0, len(found), _CHUNK):
                chunk = [tuple(row) for row in found[start : start + _CHUNK]]
                # SQLite uses the index for the leading column's list, not for the list of rows.
                chosen = key[0].in_({row[0] for row in chunk}) & tuple_(*key).in_(chunk)
                await db.commit(Changes(steps=[delete(table).where(chosen, condition)]))
            deleted += len(found)
    return deleted


def _erase_lists(changes: Changes, player: int) -> None:
    """The player's own lists, with every version, and the games that others were dealt from them."""
    t = tables
    lists = select(t.word_lists.c.id).where(t.word_lists.c.chat == player)
    versions = select(t.word_versions.c.id).where(t.word_versions.c.chat == player)
    changes.run(
        *(
            delete(table).where(table.c.word_list.in_(lists))
            for table in (t.pupils, t.dropped_words, t.class_lists, t.studied_words, t.wrong_answers)
        ),
        update(t.results).where(t.results.c.word_list.in_(lists)).values(word="", word_list=None),
        delete(t.games).where(t.games.c.word_version.in_(versions)),
        *(delete(part).where(part.c.version.in_(versions)) for part in (t.clues, t.word_chunks)),
        *(
            delete(table).where(table.c.chat == player)
            for table in (t.word_lists, t.word_versions, t.blocked_words, t.audit)
        ),
    )


def erase_player(changes: Changes, player: int) -> None:
    """Bans and daily tries stay, since they hold only a keyed hash of the id."""
    taught = select(tables.classes.c.id).where(tables.classes.c.teacher == player)
    for part in (tables.class_lists, tables.class_members):
        changes.run(delete(part).where(part.c.class_id.in_(taught)))
    for column in (
        tables.players.c.id,
        tables.members.c.player,
        tables.decks.c.owner,
        tables.results.c.player,
        tables.totals.c.player,
        tables.challenges.c.sender,
        tables.drafts.c.player,
        tables.shown.c.chat,
        tables.timers.c.chat,
        tables.cards.c.chat,
        tables.pupils.c.player,
        tables.class_members.c.player,
        tables.classes.c.teacher,
        tables.study_rounds.c.player,
        tables.studied_words.c.player,
        tables.wrong_answers.c.player,
        tables.word_reports.c.player,
        tables.lessons.c.player,
        tables.absences.c.player,
        tables.season_starts.c.player,
    ):
        changes.run(delete(column.table).where(column == player))
    _erase_lists(changes, player)
    games, inbox, audit = tables.games, tables.inbox, tables.audit
    # One statement for each of the two partial indexes.
    for state in (games.c.ended.is_(None), games.c.ended.is_not(None)):
        changes.run(delete(games).where(games.c.owner == player, state))
    # Written out, so that the partial index is used.
    set_aside = and_(text("state = 2"), inbox.c.payload.contains(str(player)))
    changes.run(
        update(audit).where(audit.c.actor == player).values(actor=None),
        # The title stays, or it would pass to the runner-up.
        update(tables.champions).filter_by(player=player).values(player=None),
        update(inbox).where(set_aside).values(payload=None, chat=0),
    )
