"""The word lists that come with the bot. data/README.md describes their files."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, SupportsIndex, TypeVar

from games.files.location import DATA as _DATA
from games.words.alphabet import alphabet_for
from games.words.languages import RECORDS
from games.words.lexicon import Lexicon, Shelf

T = TypeVar("T")

_PAGE = 4096  # bytes
_DIGITS = b"0123456789"
_NOT_LETTERS = _DIGITS + b" \r\n"
_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in _DIGITS)

LANGUAGES = tuple(code for code in RECORDS if (_DATA / code / "answers.txt").is_file())
ALPHABETS = {code: alphabet_for(code) for code in LANGUAGES}


class _Shipped(Lexicon):
    """It reaches another process by name, since a copy for each task would cost both sides megabytes."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        language = self.alphabet.language
        is_unchanged = language in LANGUAGES and self is shipped(language)
        return (_lately_loaded, (language,)) if is_unchanged else super().__reduce_ex__(protocol)


@cache
def shipped(language: str) -> Lexicon:
    """The built-in lexicon of one of LANGUAGES. Its key changes whenever its files do."""
    return _load(language)


@lru_cache(maxsize=2)
def _lately_loaded(language: str) -> Lexicon:
    return _load(language)


def _load(language: str) -> Lexicon:
    words, answers = _index(language, "words.txt"), _index(language, "answers.txt")
    key = f"shipped:{language}:{words.digest}{answers.digest}"
    shelves = _ByLength(words, _shelf), _ByLength(answers, _shelf)
    return _Shipped(key, ALPHABETS[language], *shelves, _ByLength(words, _frequencies))


@cache
def offensive(language: str) -> frozenset[str]:
    """Slurs and obscenities that a player may guess but the bot must never say.

    Empty for a language with no shipped list, since a loaded list may be in any language.
    """
    if language not in LANGUAGES:
        return frozenset()
    return frozenset(_path(language, "offensive.txt").read_text(encoding="utf-8").split())


def spelling(language: str, word: str) -> str:
    """A word in its letters for play, as it is written: école, Straße, ёжик. An unknown one is unchanged."""
    return next(iter(look_up(language, "spellings.txt", word)), word)


def base_form(language: str, word: str) -> str:
    """What an inflected word is a form of, in its letters for play: книга for книги. Else empty."""
    return next(map(alphabet_for(language).fold, look_up(language, "forms.txt", word)), "")


def look_up(language: str, name: str, word: str) -> tuple[str, ...]:
    """The fields after a word in a sorted table of tab-separated lines. Empty with no such word or table.

    Only the first word of each page is kept, so a table takes next to no memory, and a word one read.
    """
    path = _DATA / language / name
    if language not in LANGUAGES or not path.is_file():
        return ()
    key, (heads, starts) = word.encode(errors="replace") + b"\t", _pages(path, _version(path))
    page = max(0, bisect_right(heads, key) - 1)
    with path.open("rb", buffering=0) as table:
        table.seek(starts[page])
        _, found, rest = (b"\n" + table.read(starts[page + 1] - starts[page])).partition(b"\n" + key)
    fields = rest.partition(b"\n")[0].decode().rstrip().split("\t")
    return tuple(fields) if found and word.isprintable() else ()


@cache
def _pages(path: Path, version: tuple[int, int]) -> tuple[list[bytes], list[int]]:
    """The first word of each page with its tab, and where the pages start and the last one ends."""
    heads, starts = [], [0]
    with path.open("rb") as table:
        while page := table.read(_PAGE) + table.readline():
            heads.append(page[: page.find(b"\t") + 1])
            starts.append(table.tell())
    return heads, starts if heads else [0, 0]


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _path(language: str, name: str) -> Path:
    if language not in LANGUAGES:
        raise ValueError(f"No shipped word list for {language!r}: choose from {', '.join(LANGUAGES)}")
    return _DATA / language / name


class _Index(NamedTuple):
    """A block of lines holds the sorted words of one length."""

    path: Path
    digest: str
    blocks: dict[int, tuple[int, int]]  # where each starts and ends


def _index(language: str, name: str) -> _Index:
    path = _path(language, name)
    return _scanned(path, _version(path))


@cache
def _scanned(path: Path, version: tuple[int, int]) -> _Index:
    content, blocks, start = path.read_bytes(), {}, 0
    gap = b"\r\n\r\n" if b"\r" in content[:100] else b"\n\n"  # Git on Windows may check out CRLF
    while first := content[start : start + 100].split():
        end = found if (found := content.find(gap, start)) >= 0 else len(content)
        blocks[len(first[0].decode())], start = (start, end), end + len(gap)
    return _Index(path, blake2b(content.replace(b"\r", b""), digest_size=4).hexdigest(), blocks)


class _ByLength(Mapping[int, T]):
    """A length is read when it is first asked for, since most of a large language is never played."""

    def __init__(self, index: _Index, parse: Callable[[int, bytes], T]) -> None:
        self._index, self._parse = index, parse
        self._read: dict[int, T] = {}

    def __getitem__(self, length: int) -> T:
        if length not in self._read:
            start, end = self._index.blocks[length]
            with self._index.path.open("rb") as file:
                file.seek(start)
                self._read[length] = self._parse(length, file.read(end - start))
        return self._read[length]

    def __iter__(self) -> Iterator[int]:
        return iter(self._index.blocks)

    def __len__(self) -> int:
        return len(self._index.blocks)


def _shelf(length: int, block: bytes) -> Shelf:
    """Deleting all but a block's letters, or all but its digits, needs no loop over the words."""
    return Shelf(length, block.translate(None, _NOT_LETTERS).decode())


def _frequencies(length: int, block: bytes) -> str:
    return block.translate(None, _NOT_DIGITS).decode()
