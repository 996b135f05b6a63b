"""How much room word lists may take."""

import shutil
from typing import NamedTuple

from sqlalchemy import Select, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.engine.connections import sqlite_path
from bot.store.errors import Conflict
from bot.store.lists.wordlists import is_personal
from bot.store.results import EVERYONE
from bot.store.tables import word_lists, word_versions

MB = 2**20
GROUP_LISTS = 50
GROUP_BYTES = 5 * MB
# Stored games keep replaced versions alive, so the next two limits count every version.
GROUP_STORED_BYTES = 25 * MB
SERVER_BYTES = 500 * MB  # of all groups together, and again of all players
OWN_LISTS = 40  # one for each week of a school year
OWN_BYTES = 1 * MB
OWN_STORED_BYTES = 4 * MB
# Of every version that one account made, in any chat. With the rows' own overhead, it stays under 50 MB.
ACCOUNT_BYTES = 40 * MB

_DISK_RESERVE = 8 * MB  # is left for moves
_VERSION_OVERHEAD = 1024  # so that tiny versions are not free
_LOCK = 0x776F7264


class Limits(NamedTuple):
    """Each field is a quota that `exceeded` can name."""

    lists: int
    group: int  # bytes of the current lists
    versions: int
    server: int


def limits_of(chat: int) -> Limits:
    if is_personal(chat):
        return Limits(OWN_LISTS, OWN_BYTES, OWN_STORED_BYTES, SERVER_BYTES)
    return Limits(GROUP_LISTS, GROUP_BYTES, GROUP_STORED_BYTES, SERVER_BYTES)


def _usage(chat: int, name: str) -> Select[int, int, int, int]:
    lists, versions = word_lists.c, word_versions.c
    others = select(func.count()).select_from(word_lists.join(word_versions))
    others = others.where(lists.chat == chat, lists.name != name)
    stored = select(func.coalesce(func.sum(versions.size + _VERSION_OVERHEAD), 0))
    return select(
        others.scalar_subquery(),
        others.with_only_columns(func.coalesce(func.sum(versions.size), 0)).scalar_subquery(),
        stored.where(versions.chat == chat).scalar_subquery(),
        # Counted apart, so that players cannot use up the groups' room.
        stored.where(versions.chat > 0 if is_personal(chat) else versions.chat < 0).scalar_subquery(),
    )


def _passed(most: Limits, usage: tuple[int, ...], size: int, written: bool) -> str:
    lists, in_lists, in_group, on_server = usage
    coming = 0 if written else size + _VERSION_OVERHEAD
    limits = {
        "lists": lists >= most.lists,
        "group": in_lists + size > most.group,
        "versions": not written and in_group + coming > most.versions,
        "server": on_server + coming > most.server,
    }
    return next((name for name, passed in limits.items() if passed), "")


async def exceeded(db: Database, chat: int, name: str, size: int, written: bool = False) -> str:
    """The quota that a new version of this list would pass, if any. The operator's lists have none."""
    if chat == EVERYONE:
        return ""
    [usage] = await db.fetch(_usage(chat, name))
    return _passed(limits_of(chat), tuple(usage), size, written)


async def enforce(chat: int, name: str, size: int, connection: AsyncConnection, *, written: bool) -> None:
    """The same check inside a commit, where two loads cannot both pass."""
    if chat == EVERYONE:
        return
    if connection.dialect.name == "postgresql":  # SQLite has one writer at a time already
        await connection.execute(text(f"SELECT pg_advisory_xact_lock({_LOCK})"))
    if _passed(limits_of(chat), tuple((await connection.execute(_usage(chat, name))).one()), size, written):
        raise Conflict("another list took the room")


def _made_by(account_hash: str) -> Select[int]:
    versions = word_versions.c
    stored = select(func.coalesce(func.sum(versions.size + _VERSION_OVERHEAD), 0))
    return stored.where(versions.account_hash == account_hash)


async def fits_account(db: Database, account_hash: str, size: int) -> bool:
    [(used,)] = await db.fetch(_made_by(account_hash))
    return bool(used + size + _VERSION_OVERHEAD <= ACCOUNT_BYTES)


async def enforce_account(account_hash: str | None, connection: AsyncConnection) -> None:
    """The same check inside a commit, after `enforce` has taken the lock and the version is inserted."""
    if account_hash and (await connection.scalar(_made_by(account_hash)) or 0) > ACCOUNT_BYTES:
        raise Conflict("another list took the account's room")


def fits_disk(db: Database, size: int) -> bool:
    """A list passes through the journal, so it needs twice its size. A database server does not tell."""
    path = sqlite_path(db.url)
    return path is None or shutil.disk_usage(path).free >= 2 * size + _DISK_RESERVE
