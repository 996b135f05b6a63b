"""The word lists that games are played with: the shipped ones, and loaded ones by version."""

import asyncio

from cachetools import LRUCache

from bot.store.database import Database
from bot.store.lists import wordlists
from games.words.lexicon import NO_WORDS, Lexicon, words_and_phrases
from games.words.shipped import LANGUAGES, shipped

BIG_LIST = 5000  # words; enough to serve as Wordle's dictionary
_CACHED_LETTERS = 30_000_000
_CACHED_LISTS = 200


def _room_taken(lexicon: Lexicon) -> int:
    """What a list takes of the cache: its letters.

    The lower bound limits the number of lists, and the upper lets the largest list fit.
    """
    shelves = (*lexicon.word_shelves.values(), *lexicon.phrase_shelves.values())
    letters = sum(len(shelf.text) for shelf in shelves)
    return min(max(letters, _CACHED_LETTERS // _CACHED_LISTS), _CACHED_LETTERS)


class Library:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._cache: LRUCache[int, Lexicon] = LRUCache(_CACHED_LETTERS, _room_taken)
        self._loading = asyncio.Lock()

    async def lexicon(self, language: str, version: int | None) -> Lexicon:
        if version is None:
            return shipped(language) if language else NO_WORDS
        if version not in self._cache:
            async with self._loading:  # a class that starts together reads the list once
                if version not in self._cache:
                    self._cache[version] = await self._read(version)
        return self._cache[version]

    async def _read(self, version: int) -> Lexicon:
        contents = await wordlists.contents(self._db, version)
        alphabet = contents.alphabet
        shelves, phrases = await asyncio.to_thread(words_and_phrases, contents.shelves)
        dictionary = shipped(alphabet.language) if alphabet.language in LANGUAGES else None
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
