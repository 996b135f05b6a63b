"""The word lists that games are played with: the shipped ones, and loaded ones by version."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.store.database import Database
from bot.store.lists import progress, wordlists
from games.study import Deck, make_deck
from games.words.lexicon import NO_WORDS, Lexicon, words_and_phrases
from games.words.shipped import LANGUAGES, shipped

BIG_LIST = 5000  # words; enough to serve as Wordle's dictionary
_CACHED_LETTERS = 30_000_000
_CACHED_LISTS = 200
_CACHED_ENTRIES = 40_000  # of decks
_SMALL_DECK = 100  # words; a larger one takes too long to make on the event loop
_SMALL_CLASS = 100  # pupils

T = TypeVar("T")
Run = Callable[..., Awaitable[Any]]  # calls a function with arguments in another process


def _room_taken(lexicon: Lexicon) -> int:
    """What a list takes of the cache: its letters.

    The lower bound limits the number of lists, and the upper lets the largest list fit.
    """
    shelves = (*lexicon.word_shelves.values(), *lexicon.phrase_shelves.values())
    letters = sum(len(shelf.text) for shelf in shelves)
    return min(max(letters, _CACHED_LETTERS // _CACHED_LISTS), _CACHED_LETTERS)


def _entries_in(deck: Deck) -> int:
    return min(len(deck.entries) + 1, _CACHED_ENTRIES)


class Library:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cache: LRUCache[int, Lexicon] = LRUCache(_CACHED_LETTERS, _room_taken)
        self._loading = asyncio.Lock()
        self._decks: LRUCache[int, Deck] = LRUCache(_CACHED_ENTRIES, _entries_in)
        self._making_deck: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tallying = asyncio.Lock()
        self._waiting_tallies: dict[Hashable, asyncio.Task[Any]] = {}

    async def lexicon(self, language: str, version: int | None) -> Lexicon:
        if version is None:
            return shipped(language) if language else NO_WORDS
        if version not in self._cache:
            async with self._loading:  # a class that starts together reads the list once
                if version not in self._cache:
                    self._cache[version] = await self._read(version)
        return self._cache[version]

    async def deck(self, version: int, run: Run | None = None) -> Deck:
        async with self._making_deck.setdefault(version, asyncio.Lock()):
            if version not in self._decks:
                contents = await wordlists.contents(self._db, version, with_clues=True)
                slow = contents.count > _SMALL_DECK
                self._decks[version] = await run(make_deck, contents) if run and slow else make_deck(contents)
            return self._decks[version]

    async def tally(self, lists: Sequence[int], name: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        """Add up a class's results on these lists.

        Large classes take turns, so that they use one of the database's readers between them. Those who
        wait for work of the same `name` share it. It has not begun when they ask, so it is never stale.
        """
        if not await progress.is_large(self._db, lists, _SMALL_CLASS):
            return await work()

        async def in_turn() -> T:
            async with self._tallying:
                del self._waiting_tallies[name]
                return await work()

        if name not in self._waiting_tallies:
            self._waiting_tallies[name] = asyncio.create_task(in_turn())
        result: T = await asyncio.shield(self._waiting_tallies[name])
        return result

    async def _read(self, version: int) -> Lexicon:
        contents = await wordlists.contents(self._db, version)
        alphabet = contents.alphabet
        shelves, phrases = await asyncio.to_thread(words_and_phrases, contents.shelves)
        is_shipped = alphabet.language in LANGUAGES and await wordlists.has_dictionary(self._db, version)
        dictionary = shipped(alphabet.language) if is_shipped else None
        lenient = dictionary is None and contents.count < BIG_LIST
        key = f"version:{version}"
        return Lexicon(
            key,
            alphabet,
            shelves,
            shelves,
            dictionary=dictionary,
            lenient=lenient,
            custom=True,
            phrase_shelves=phrases,
        )
