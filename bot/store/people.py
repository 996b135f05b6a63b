"""Players and groups: who is in which, bans, the lessons passed, and the log of who changed what."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, insert, literal, select, update

from bot.store.changes import Bulk, Changes, inserter, upsert
from bot.store.database import Database, Lookup
from bot.store.ids import new_id
from bot.store.tables import absences, audit, bans, cards, groups, lessons, members, players, timers

SUPERGROUPS = -(10**12)  # their ids lie below this

_LESSONS = Lookup(select(lessons), lessons.c.player)
_PASS_LESSON = Bulk(lambda insert: insert(lessons).on_conflict_do_nothing())


class Profile(NamedTuple):
    id: int
    name: str
    spoken: str
    language: str | None = None
    timezone: str | None = None
    contrast: bool = False
    hidden: bool = False
    words: str | None = None
    kept_words: str | None = None
    candidates: bool = True
    levels: str = ""
    remind: str | None = None
    held_day: str | None = None
    held_until: float | None = None
    setting: str | None = None
    told_of_friends: bool | None = None
    offered: str | None = None


class Group(NamedTuple):
    id: int
    title: str
    language: str | None = None
    default_list: int | None = None
    moved_to: int | None = None
    timezone: str | None = None
    recap: str | None = None
    topic: int | None = None
    tidy: bool | None = None
    games: str | None = None
    season: float | None = None
    listens: bool | None = None
    told_of_privacy: bool | None = None
    card: str | None = None
    card_since: float | None = None
    timed_topic: int | None = None
    timed_language: str | None = None
    streak_day: str | None = None
    streak: int | None = None


_PLAYER = Lookup(select(players), players.c.id)
_GROUP = Lookup(select(groups), groups.c.id)
_MEMBERSHIPS = Lookup(select(members), members.c.player)
# Updates only what Telegram tells us, and never the player's settings.
_MEET_PLAYER = upsert(players, "name", "spoken")
_MEET_GROUP = upsert(groups, "title")
_JOIN = Bulk(lambda insert: insert(members).on_conflict_do_nothing())


async def profile(db: Database, player: int) -> Profile | None:
    rows = await db.look_up(_PLAYER, player)
    return Profile._make(rows[0]) if rows else None


async def group(db: Database, chat: int) -> Group | None:
    rows = await db.look_up(_GROUP, chat)
    return Group._make(rows[0]) if rows else None


async def groups_of(db: Database, player: int) -> list[int]:
    """The groups in which this player has used the bot."""
    return [row.chat for row in await db.look_up(_MEMBERSHIPS, player)]


async def memberships(db: Database, player: int) -> dict[int, float | None]:
    """The same groups, each with when the player was last known to be in it."""
    return {row.chat: row.confirmed for row in await db.look_up(_MEMBERSHIPS, player)}


async def former_ids(db: Database, chats: Collection[int]) -> list[int]:
    """What these supergroups' ids were while they were groups."""
    return [row.id for row in await db.fetch(select(groups.c.id).where(groups.c.moved_to.in_(chats)))]


async def may_become(db: Database, title: str) -> bool:
    """Whether a group of this title has yet to become a supergroup."""
    basic = (groups.c.id > SUPERGROUPS) & groups.c.moved_to.is_(None)
    return bool(await db.fetch(select(groups.c.id).where(basic, groups.c.title == title).limit(1)))


def meet_player(changes: Changes, player: Profile) -> None:
    changes.add(_MEET_PLAYER, player._asdict())


def meet_group(changes: Changes, chat: Group) -> None:
    changes.add(_MEET_GROUP, chat._asdict())


def change_player(changes: Changes, player: int, **settings: object) -> None:
    changes.run(update(players).where(players.c.id == player).values(settings))


def change_group(changes: Changes, chat: int, **settings: object) -> None:
    changes.run(update(groups).where(groups.c.id == chat).values(settings))


def join(changes: Changes, chat: int, player: int, joined: float | None = None) -> None:
    changes.add(_JOIN, {"chat": chat, "player": player, "joined": joined})


def note_absence(changes: Changes, chat: int, player: int) -> None:
    member = (members.c.chat == chat) & (members.c.player == player)
    row = select(members.c.chat, members.c.player, members.c.joined, literal(False)).where(member)
    changes.run(
        lambda c: c.execute(inserter(c)(absences).from_select(list(absences.c), row).on_conflict_do_nothing())
    )


def confirm(changes: Changes, chat: int, player: int, now: float) -> None:
    changes.run(
        update(members).where(members.c.chat == chat, members.c.player == player).values(confirmed=now)
    )


def leave(changes: Changes, chat: int, player: int) -> None:
    """Their scores stay, and show again if they return."""
    note_absence(changes, chat, player)
    changes.run(delete(members).where(members.c.chat == chat, members.c.player == player))


def forget_members(changes: Changes, chat: int) -> None:
    """Forget the members, timers and cards of a group that the bot is out of: it cannot see who leaves.

    Its games and scores stay.
    """
    changes.run(*(delete(table).where(table.c.chat == chat) for table in (members, timers, cards)))
    change_group(changes, chat, recap=None, card=None)


async def banned_hashes(db: Database) -> frozenset[str]:
    return frozenset(row.player_hash for row in await db.fetch(select(bans)))


def ban(changes: Changes, player_hash: str) -> None:
    changes.run(
        lambda c: c.execute(inserter(c)(bans).values(player_hash=player_hash).on_conflict_do_nothing())
    )


def unban(changes: Changes, player_hash: str) -> None:
    changes.run(delete(bans).where(bans.c.player_hash == player_hash))


async def lessons_passed(db: Database, player: int) -> set[str]:
    return {row.technique for row in await db.look_up(_LESSONS, player)}


def pass_lesson(changes: Changes, player: int, technique: str) -> None:
    changes.add(_PASS_LESSON, {"player": player, "technique": technique})


class AuditEntry(NamedTuple):
    actor: int | None  # None for the command line, or once the player is erased
    chat: int
    action: str
    detail: str
    created: float


def add_to_audit(changes: Changes, deed: AuditEntry) -> None:
    changes.run(insert(audit).values(id=new_id(), **deed._asdict()))


async def latest_audit(db: Database, chat: int, actions: Collection[str], limit: int) -> list[AuditEntry]:
    """The chat's entries with these actions, newest first."""
    query = select(*(audit.c[name] for name in AuditEntry._fields)).order_by(audit.c.id.desc()).limit(limit)
    rows = await db.fetch(query.where(audit.c.chat == chat, audit.c.action.in_(actions)))
    return [AuditEntry._make(row) for row in rows]
