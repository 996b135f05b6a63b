"""Who works on a list: those who came by its own link or were dealt its words, and teachers' classes."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, Select, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Bulk, Changes, Inserter, upsert
from bot.store.database import Database, Lookup
from bot.store.errors import Conflict
from bot.store.tables import class_lists, class_members, classes, players, pupils, word_lists

DISMISSED = 0  # the value of `joined` for a pupil whom the teacher removed

Pupils = Callable[[ColumnElement[int]], ColumnElement[bool]]  # whether the player in a column is one of them


class Pupil(NamedTuple):
    word_list: int
    player: int
    joined: float | None  # when they last came by the link
    seen: float
    round_began: float | None = None  # set once they practise the list again,
    round_words: str | None = None  # with these words, one a line, or else with all
    studied: float | None = None  # their last answer in /study
    begun: int | None = None  # words, with those that have left the list
    known: int | None = None


def _attending(insert: Inserter) -> Executable:
    statement = insert(pupils)
    new = statement.excluded
    fresh = {"seen": new.seen, "joined": func.coalesce(new.joined, pupils.c.joined)}
    return statement.on_conflict_do_update(index_elements=list(pupils.primary_key), set_=fresh)


_ATTEND = Bulk(_attending)
_OF_PLAYER = Lookup(select(pupils), pupils.c.player)


def _joined(list_id: int) -> ColumnElement[bool]:
    return (pupils.c.word_list == list_id) & (pupils.c.joined > DISMISSED)


async def of_player(db: Database, player: int) -> dict[int, Pupil]:
    """The player's row for each list, by the list's id."""
    return {row.word_list: Pupil._make(row) for row in await db.look_up(_OF_PLAYER, player)}


async def joined_by(db: Database, player: int) -> list[int]:
    """The lists whose links the player has followed, and those of their classes, the latest first."""
    found = [
        (pupil.joined, 0.0, pupil.word_list)
        for pupil in (await of_player(db, player)).values()
        if pupil.joined
    ]
    for row in await db.look_up(_LISTS_OF_MEMBER, player):
        found.append((max(row.joined, row.added), row.added, row.word_list))
    return list(dict.fromkeys(list_id for *_, list_id in sorted(found, reverse=True)))


async def count_joined(db: Database, list_id: int) -> int:
    [(count,)] = await db.fetch(select(func.count()).where(_joined(list_id)))
    return int(count)


def attend(changes: Changes, list_id: int, player: int, now: float, *, by_link: bool = False) -> None:
    changes.add(_ATTEND, Pupil(list_id, player, now if by_link else None, now)._asdict())


def set_round(
    changes: Changes, list_id: int, player: int, began: float | None, words: Collection[str]
) -> None:
    own = update(pupils).where(pupils.c.word_list == list_id, pupils.c.player == player)
    changes.run(own.values(round_began=began, round_words="\n".join(words) or None))


def make_link(changes: Changes, list_id: int, token: str) -> None:
    async def make(connection: AsyncConnection) -> None:
        unlinked = update(word_lists).where(word_lists.c.id == list_id, word_lists.c.link.is_(None))
        if not (await connection.execute(unlinked.values(link=token))).rowcount:
            raise Conflict("another manager has made the link")

    changes.run(make)


def revoke_link(changes: Changes, list_id: int) -> None:
    changes.run(update(word_lists).where(word_lists.c.id == list_id).values(link=None))


def dismiss(changes: Changes, list_id: int) -> None:
    """Take the list from all who came by its link. Their results count again if they come back."""
    changes.run(update(pupils).where(_joined(list_id)).values(joined=DISMISSED))


class Class(NamedTuple):
    id: int
    teacher: int
    name: str
    link: str  # its token


_CLASSES = select(*(classes.c[name] for name in Class._fields))
_LISTS_OF_MEMBER = Lookup(
    select(class_members.c.player, class_members.c.joined, *class_lists.c["added", "word_list"]).join(
        class_lists, class_lists.c.class_id == class_members.c.class_id
    ),
    class_members.c.player,
)
_JOIN = Bulk(lambda insert: insert(class_members).on_conflict_do_nothing())
_ADD_LIST = Bulk(lambda insert: insert(class_lists).on_conflict_do_nothing())
_SAVE = upsert(classes, "name", "link")


async def _where(db: Database, condition: ColumnElement[bool]) -> list[Class]:
    return [Class._make(row) for row in await db.fetch(_CLASSES.where(condition).order_by(classes.c.id))]


async def taught_by(db: Database, teacher: int) -> list[Class]:
    return await _where(db, classes.c.teacher == teacher)


async def attended_by(db: Database, player: int) -> list[Class]:
    own = select(class_members.c.class_id).where(class_members.c.player == player)
    return await _where(db, classes.c.id.in_(own))


async def linked(db: Database, token: str) -> Class | None:
    return next(iter(await _where(db, classes.c.link == token)), None)


async def lists_of(db: Database, class_id: int) -> list[int]:
    """The newest first. Some may have been removed since."""
    query = select(class_lists.c.word_list).where(class_lists.c.class_id == class_id)
    return [row.word_list for row in await db.fetch(query.order_by(class_lists.c.added.desc()))]


def pupils_of(class_id: int) -> Pupils:
    return lambda player: player.in_(select(class_members.c.player).filter_by(class_id=class_id))


def taking(list_id: int) -> Select[int]:
    """The members of every class that has this list."""
    having = select(class_lists.c.class_id).where(class_lists.c.word_list == list_id)
    return select(class_members.c.player).where(class_members.c.class_id.in_(having))


async def has_class(db: Database, list_id: int) -> bool:
    return bool(await db.fetch(taking(list_id).limit(1)))


async def count_members(db: Database, class_id: int) -> int:
    [(count,)] = await db.fetch(select(func.count()).where(class_members.c.class_id == class_id))
    return int(count)


async def names(db: Database, class_id: int, start: int = 0, count: int | None = None) -> dict[int, str]:
    """The members by their ids, in the order of their names."""
    query = select(*players.c["id", "name"]).where(pupils_of(class_id)(players.c.id))
    rows = await db.fetch(query.order_by(players.c.name, players.c.id).offset(start).limit(count))
    return {row.id: row.name for row in rows}


def save(changes: Changes, one: Class) -> None:
    changes.add(_SAVE, one._asdict())


def remove(changes: Changes, class_id: int) -> None:
    for column in (classes.c.id, class_lists.c.class_id, class_members.c.class_id):
        changes.run(delete(column.table).where(column == class_id))


def add_list(changes: Changes, class_id: int, list_id: int, now: float) -> None:
    changes.add(_ADD_LIST, {"class_id": class_id, "word_list": list_id, "added": now})


def drop_list(changes: Changes, class_id: int, list_id: int) -> None:
    changes.run(delete(class_lists).filter_by(class_id=class_id, word_list=list_id))


def join(changes: Changes, class_id: int, player: int, now: float) -> None:
    changes.add(_JOIN, {"class_id": class_id, "player": player, "joined": now})


def leave(changes: Changes, class_id: int, player: int) -> None:
    changes.run(delete(class_members).filter_by(class_id=class_id, player=player))
