"""A list's class: its link, and the players who came by it or were dealt its words."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Executable, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Bulk, Changes, Inserter
from bot.store.database import Database, Lookup
from bot.store.errors import Conflict
from bot.store.tables import pupils, word_lists

DISMISSED = 0  # the value of `joined` for a pupil whom the teacher removed


class Pupil(NamedTuple):
    word_list: int
    player: int
    joined: float | None  # when they last came by the link
    seen: float
    round_began: float | None = None  # set once they practise the list again,
    round_words: str | None = None  # with these words, one a line, or else with all
    studied: float | None = None  # their last answer in /study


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
    """The lists whose links the player has followed, the latest first."""
    found = [
        (pupil.joined, pupil.word_list) for pupil in (await of_player(db, player)).values() if pupil.joined
    ]
    return [list_id for _, list_id in sorted(found, reverse=True)]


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
