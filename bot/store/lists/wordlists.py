"""Reading loaded word lists. A list points at an immutable version, and a game pins that version."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select

from bot.store.database import Database, Lookup
from bot.store.tables import blocked_words, clues, word_chunks, word_lists, word_versions
from games.words.alphabet import Alphabet
from games.words.contents import Contents, Word, page_of, words_on
from games.words.lexicon import Shelf

_SHIPPED_IN_0_2 = ("en", "ru", "de", "fr", "es", "pt", "pl", "nl")


class WordList(NamedTuple):
    id: int
    chat: int  # a group, a player for a list of their own, or EVERYONE
    name: str
    version: int
    language: str
    word_count: int
    size: int
    link: str | None = None  # the token of its class's link
    previous: int | None = None  # the version before the last change

    @property
    def personal(self) -> bool:
        return is_personal(self.chat)

    @property
    def group(self) -> int:
        """The group that it belongs to, or 0."""
        return 0 if self.personal else self.chat


def is_personal(chat: int) -> bool:
    """Whether the lists of this chat are one player's own. A private chat has its player's id."""
    return chat > 0


_LISTS = select(
    *word_lists.c["id", "chat", "name", "version"],
    *word_versions.c["language", "word_count", "size"],
    *word_lists.c["link", "previous"],
).join(word_versions)
_BLOCKED = Lookup(select(blocked_words), blocked_words.c.chat)


async def get(db: Database, list_id: int) -> WordList | None:
    rows = await db.fetch(_LISTS.where(word_lists.c.id == list_id))
    return WordList._make(rows[0]) if rows else None


async def linked(db: Database, token: str) -> WordList | None:
    rows = await db.fetch(_LISTS.where(word_lists.c.link == token))
    return WordList._make(rows[0]) if rows else None


async def with_ids(db: Database, ids: Sequence[int]) -> list[WordList]:
    """The lists with these ids, in the order of `ids`."""
    rows = await db.fetch(_LISTS.where(word_lists.c.id.in_(ids))) if ids else ()
    return sorted(map(WordList._make, rows), key=lambda found: ids.index(found.id))


async def of_chats(db: Database, chats: Collection[int]) -> list[WordList]:
    query = _LISTS.where(word_lists.c.chat.in_(chats)).order_by(word_lists.c.chat, word_lists.c.name)
    return [WordList._make(row) for row in await db.fetch(query)]


async def named(db: Database, chat: int, name: str) -> WordList | None:
    rows = await db.fetch(_LISTS.where(word_lists.c.chat == chat, word_lists.c.name == name))
    return WordList._make(rows[0]) if rows else None


async def every(db: Database) -> list[WordList]:
    """Players' own lists, then everyone's, then the groups'."""
    query = _LISTS.order_by(word_lists.c.chat.desc(), word_lists.c.name)
    return [WordList._make(row) for row in await db.fetch(query)]


async def contents(db: Database, version: int, *, with_clues: bool = False) -> Contents:
    [head] = await db.fetch(select(word_versions).where(word_versions.c.id == version))
    pieces = defaultdict(list)
    query = select(word_chunks).where(word_chunks.c.version == version)
    for chunk in await db.fetch(query.order_by(word_chunks.c.length, word_chunks.c.position)):
        pieces[chunk.length].append(chunk.words)
    shelves = {length: Shelf(length, "".join(parts)) for length, parts in pieces.items()}
    pages = await db.fetch(select(clues).where(clues.c.version == version)) if with_clues else ()
    return Contents(Alphabet(head.language, head.letters), shelves, {row.page: row.entries for row in pages})


async def has_dictionary(db: Database, version: int) -> bool:
    """Whether its language was shipped when it was stored. One that comes later does not change its rules."""
    query = select(*word_versions.c["language", "has_dictionary"]).where(word_versions.c.id == version)
    [head] = await db.fetch(query)
    return head.language in _SHIPPED_IN_0_2 if head.has_dictionary is None else bool(head.has_dictionary)


async def earlier(db: Database, found: WordList, since: float) -> WordList | None:
    """The list as it was before its last change, if that was made since then."""
    versions = word_versions.c
    query = select(*versions["id", "language", "word_count", "size"])
    for row in await db.fetch(query.where(versions.id == found.previous, versions.touched >= since)):
        return found._replace(version=row.id, language=row.language, word_count=row.word_count, size=row.size)
    return None


async def words(db: Database, version: int, played: Collection[str]) -> dict[str, list[Word]]:
    """The words that are played with these letters: several where only an accent tells them apart."""
    query = select(clues.c.page, clues.c.entries).where(clues.c.version == version)
    rows = await db.fetch(query.where(clues.c.page.in_(set(map(page_of, played)))))
    pages = {row.page: row.entries for row in rows}
    return {letters: words_on(pages.get(page_of(letters), ""), letters) for letters in played}


async def word(db: Database, version: int, letters: str) -> list[Word]:
    return (await words(db, version, [letters]))[letters]


async def headwords(db: Database, version: int, played: Collection[str]) -> dict[str, str]:
    found = await words(db, version, played)
    return {
        letters: "/".join(dict.fromkeys(each.headword for each in alike)) for letters, alike in found.items()
    }


async def blocked(db: Database, chat: int, list_name: str) -> set[str]:
    return set((await all_blocked(db, chat)).get(list_name, ()))


async def all_blocked(db: Database, chat: int) -> dict[str, list[str]]:
    """What this chat has blocked, by the name of the list."""
    found = defaultdict(list)
    for row in await db.look_up(_BLOCKED, chat):
        found[row.list_name].append(row.word)
    return dict(found)
