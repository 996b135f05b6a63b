"""Changing word lists. A version is written in short commits, then published by switching one pointer."""

import asyncio
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Update, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.changes import Bulk, Changes
from bot.store.database import Database
from bot.store.errors import Conflict, DiskFull
from bot.store.ids import new_id
from bot.store.lists import quotas
from bot.store.lists.wordlists import WordList
from bot.store.tables import (
    blocked_words,
    clues,
    dropped_words,
    groups,
    pupils,
    word_chunks,
    word_lists,
    word_versions,
)
from games.words.contents import Contents
from games.words.shipped import LANGUAGES

_CHUNK_LETTERS = 32_000
_COMMIT_LETTERS = 500_000
_PAUSE = 0.03  # seconds between commits, in which another process can take SQLite's lock

_CHUNK = Bulk(lambda insert: insert(word_chunks))
_CLUES = Bulk(lambda insert: insert(clues))
_DROPPED = Bulk(lambda insert: insert(dropped_words).on_conflict_do_nothing())
_BLOCK = Bulk(lambda insert: insert(blocked_words).on_conflict_do_nothing())


class Version(NamedTuple):
    id: int
    chat: int
    name: str
    size: int
    rows: int = 0  # of words and clues


def _rows(contents: Contents) -> Iterator[tuple[Bulk, dict[str, Any], int]]:
    for length, shelf in contents.shelves.items():
        for start in range(0, len(shelf.text), _CHUNK_LETTERS):
            words = shelf.text[start : start + _CHUNK_LETTERS]
            yield _CHUNK, {"length": length, "position": start, "words": words}, len(words)
    for page, entries in sorted(contents.clue_pages.items()):
        yield _CLUES, {"page": page, "entries": entries}, len(entries)


async def write(
    db: Database, chat: int, name: str, contents: Contents, now: float, account_hash: str | None = None
) -> Version:
    """Store a new version, in short commits.

    Nobody sees it until it is published, and one that never is gets purged. One that does not fit the
    disk raises DiskFull, and gives its room back.
    """
    if not quotas.fits_disk(db, contents.size):
        raise DiskFull("too little space is free")
    version, alphabet = Version(new_id(), chat, name, contents.size), contents.alphabet
    head = insert(word_versions).values(
        id=version.id,
        chat=chat,
        language=alphabet.language,
        letters=alphabet.letters,
        word_count=contents.count,
        size=version.size,
        touched=now,
        account_hash=account_hash,
        has_dictionary=alphabet.language in LANGUAGES,
    )
    in_chat = partial(quotas.enforce, chat, name, version.size, written=False)
    await db.commit(Changes(steps=[in_chat, head, partial(quotas.enforce_account, account_hash)]))
    try:
        return await _fill(db, version, contents)
    except DiskFull:
        await db.commit(Changes(steps=[delete(word_versions).where(word_versions.c.id == version.id)]))
        raise


async def _fill(db: Database, version: Version, contents: Contents) -> Version:
    changes, letters = Changes(), 0
    for bulk, row, length in _rows(contents):
        if letters >= _COMMIT_LETTERS:
            await db.commit(changes)
            await asyncio.sleep(_PAUSE)
            changes, letters = Changes(), 0
        changes.add(bulk, {"version": version.id, **row})
        letters += length
        version = version._replace(rows=version.rows + 1)
    await db.commit(changes)
    return version


def publish(
    changes: Changes, version: Version, old: WordList | None, now: float, *, edit: bool, amend: bool = False
) -> int:
    """Point the name at the version, and give the list's id, which a replaced list keeps.

    An `edit` was made from the old version, which must still be the list's. To `amend` is to take
    the old version's place, so that an undo goes back to the one before it.
    """
    chat, name, lists = version.chat, version.name, word_lists.c
    list_id = old.id if old else new_id()

    async def switch(connection: AsyncConnection) -> None:
        await _claim(connection, version, now)
        await quotas.enforce(chat, name, version.size, connection, written=True)
        if old is None:  # the unique index refuses a name that was taken meanwhile
            await connection.execute(
                insert(word_lists).values(id=list_id, chat=chat, name=name, version=version.id)
            )
            return
        current = await connection.scalar(select(lists.version).where(lists.id == list_id).with_for_update())
        if current is None or (edit and current != old.version):
            raise Conflict("the list has changed")
        await _point(connection, list_id, version.id, current, now)
        if amend:
            await connection.execute(
                update(word_lists).where(lists.id == list_id).values(previous=old.previous)
            )

    changes.run(switch)
    return list_id


async def _point(connection: AsyncConnection, list_id: int, new: int, old: int, now: float) -> None:
    pointing = update(word_lists).where(word_lists.c.id == list_id, word_lists.c.version == old)
    if not (await connection.execute(pointing.values(version=new, previous=old))).rowcount:
        raise Conflict("the list has changed")
    await connection.execute(_touch(old, now))


def _touch(version: int, now: float) -> Update:
    """Mark the version as used now. The purge counts its age from this time."""
    return update(word_versions).where(word_versions.c.id == version).values(touched=now)


def restore(changes: Changes, current: WordList, earlier: WordList, now: float) -> None:
    """The two versions change places, so that an undo can be undone."""
    changes.run(
        partial(quotas.enforce, current.chat, current.name, earlier.size, written=True),
        lambda connection: _point(connection, current.id, earlier.version, current.version, now),
    )


def mark_dropped(changes: Changes, list_id: int, words: Collection[str]) -> None:
    """Record dropped words. Reports leave them out for as long as they are not in the list."""
    for word in words:
        changes.add(_DROPPED, {"word_list": list_id, "word": word})


async def _claim(connection: AsyncConnection, version: Version, now: float) -> None:
    """Check that the version is still whole, and keep it.

    After a long outage the purge may have taken one that was written but not yet published.
    """
    await connection.execute(_touch(version.id, now))
    counts = [select(func.count()).where(part.c.version == version.id) for part in (word_chunks, clues)]
    if sum([await connection.scalar(count) or 0 for count in counts]) != version.rows:
        raise Conflict("the version was purged")


def remove(changes: Changes, word_list: WordList, now: float) -> None:
    async def drop(connection: AsyncConnection) -> None:
        unchanged = (word_lists.c.id == word_list.id) & (word_lists.c.version == word_list.version)
        if not (await connection.execute(delete(word_lists).where(unchanged))).rowcount:
            raise Conflict("the list has changed")

    changes.run(
        drop,
        _touch(word_list.version, now),
        update(groups).where(groups.c.default_list == word_list.id).values(default_list=None),
        *(delete(table).where(table.c.word_list == word_list.id) for table in (pupils, dropped_words)),
    )
    if word_list.name not in LANGUAGES:  # a shipped language of the same name shares the blocked words
        changes.run(delete(blocked_words).where(_blocks(word_list.chat, word_list.name)))


def block(changes: Changes, chat: int, list_name: str, words: Collection[str]) -> None:
    for word in words:
        changes.add(_BLOCK, {"chat": chat, "list_name": list_name, "word": word})


def unblock(changes: Changes, chat: int, list_name: str, words: Collection[str]) -> None:
    changes.run(delete(blocked_words).where(_blocks(chat, list_name), blocked_words.c.word.in_(words)))


def _blocks(chat: int, list_name: str) -> ColumnElement[bool]:
    return (blocked_words.c.chat == chat) & (blocked_words.c.list_name == list_name)
