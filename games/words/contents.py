"""A loaded list in the form that is stored, and that passes between processes in a few large strings.

The shelves hold each word's letters for play. Whatever else is known of it is kept in pages, chosen
by a hash of those letters, as a line `letters<TAB>clue<TAB>headword<TAB>spelling`. A form is left
out if it equals the one before it, and so is a line that adds nothing. Words that differ only in
their accents or their articles have a line each. So a million clues are a few thousand rows, and
finding one reads one.
"""

import csv
import io
import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import merge
from itertools import chain, filterfalse, groupby
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from games.words.alphabet import Alphabet
from games.words.lexicon import Shelf

_PAGES = 4096  # part of the storage format
FULL_FORM = "full form"  # the heading of an export's column of spellings
MAX_CLUE = 200  # characters
_SPELT = re.compile(r"\t[^\t\n]*\t[^\t\n]*\t")
_CLUED = re.compile(r"(?m)^[^\t\n]*\t[^\t\n]")


class Word(NamedTuple):
    letters: str  # for play: `ecole`
    clue: str
    headword: str  # `école`
    spelling: str  # as the list has it: `l'école`

    @property
    def article(self) -> str:
        """What stands before the headword: all that tells `der See` from `die See`."""
        before, found, _ = self.spelling.lower().partition(self.headword)
        return before.strip(" ¿¡") if found else ""


@dataclass(frozen=True, slots=True)
class Contents:
    alphabet: Alphabet
    shelves: Mapping[int, Shelf]
    clue_pages: Mapping[int, str]

    @property
    def count(self) -> int:
        return sum(map(len, self.shelves.values()))

    @property
    def size(self) -> int:
        """Bytes of words and clues."""
        texts = chain((shelf.text for shelf in self.shelves.values()), self.clue_pages.values())
        return sum(len(text.encode()) for text in texts)

    def __contains__(self, word: str) -> bool:
        return word in self.shelves.get(len(word), ())

    @property
    def has_clues(self) -> bool:
        return any(map(_CLUED.search, self.clue_pages.values()))

    def clue(self, word: str) -> str:
        return read_page(self.clue_pages.get(page_of(word), "")).get(word, "")

    def look_up(self, letters: str) -> list[Word]:
        return words_on(self.clue_pages.get(page_of(letters), ""), letters) if letters in self else []


def page_of(word: str) -> int:
    return crc32(word.encode()) % _PAGES


def line_of(letters: str, clue: str, headword: str, spelling: str) -> str:
    if spelling != headword:
        return f"{letters}\t{clue}\t{headword if headword != letters else ''}\t{spelling}"
    return f"{letters}\t{clue}\t{headword}" if headword != letters else f"{letters}\t{clue}"


def _word(line: str) -> Word:
    letters, clue, headword, spelling, *_ = *line.split("\t"), "", "", ""
    return Word(letters, clue, headword or letters, spelling or headword or letters)


def words_in(page: str) -> list[Word]:
    return [_word(line) for line in page.split("\n") if line]


def words_on(page: str, letters: str) -> list[Word]:
    """The words of a list that are played with these letters. There is at least one."""
    return [_word(line) for line in page.split("\n") if line.startswith(f"{letters}\t")] or [_word(letters)]


def read_page(page: str) -> dict[str, str]:
    """The clues."""
    return {word.letters: word.clue for word in reversed(words_in(page)) if word.clue}


def paged(clues: Mapping[str, str]) -> dict[int, str]:
    """Each clue is one line of text."""
    words = defaultdict(list)
    for word in clues:
        words[page_of(word)].append(word)
    return {page: "\n".join(f"{word}\t{clues[word]}" for word in some) for page, some in words.items()}


def settled(words: Iterable[Word]) -> list[str]:
    """The lines for the words of one page.

    A headword that comes again is another entry if it has another article and another clue, or no clue to go
    by. Else it keeps its first spelling, and gains the further clue.
    """
    found: dict[tuple[str, str, str], Word] = {}
    clued: dict[tuple[str, str], str] = {}  # the first article of each headword and clue
    for word in words:
        article = clued.setdefault((word.headword, word.clue), word.article) if word.clue else word.article
        first = found.setdefault((word.letters, word.headword, article), word)
        if word.clue not in first.clue.split("; ") and word.clue != first.clue:
            both = "; ".join(filter(None, [first.clue, word.clue]))
            if len(both) <= MAX_CLUE or not first.clue:
                found[word.letters, word.headword, article] = first._replace(clue=both)
    sharing = Counter(letters for letters, _, _ in found)
    return [
        line_of(*word) for word in found.values() if word != _word(word.letters) or sharing[word.letters] > 1
    ]


def _changed(contents: Contents, alphabet: Alphabet, changes: Mapping[str, list[Word]]) -> Contents:
    """The list with other words, or none, in place of those that are played with some letters."""
    shelves, pages = dict(contents.shelves), dict(contents.clue_pages)
    for length in set(map(len, changes)):
        old, pieces, start = shelves.pop(length, Shelf(length)), [], 0
        for word in sorted(word for word in changes if len(word) == length):  # spliced, to spare memory
            place = bisect_left(old, word)
            pieces += [old.text[start * length : place * length], word if changes[word] else ""]
            start = place + (word in old)
        if text := "".join([*pieces, old.text[start * length :]]):
            shelves[length] = Shelf(length, text)
    for letters, words in changes.items():
        others = [word for word in words_in(pages.pop(page_of(letters), "")) if word.letters != letters]
        if lines := settled([*others, *words]):
            pages[page_of(letters)] = "\n".join(lines)
    return Contents(alphabet, dict(sorted(shelves.items())), pages)


def same_entry(word: Word, listed: Iterable[Word]) -> Word | None:
    """The listed entry that a typed word is about. `die See` is never about `der See`."""
    alike = [each for each in listed if each.headword == word.headword]
    exact = (each for each in alike if each.article == word.article)
    # Where one of the two has no article, only different clues tell that they are different words.
    loose = (
        each
        for each in alike
        if not word.article or (not each.article and (word.clue in ("", each.clue) or not each.clue))
    )
    return next(chain(exact, loose), None)


def with_words(contents: Contents, alphabet: Alphabet, words: Iterable[Word]) -> Contents:
    """A word that is listed already keeps its clue and its spelling, unless it brings new ones."""
    changes: dict[str, list[Word]] = {}
    for word in words:
        listed = changes.get(word.letters) or contents.look_up(word.letters)
        old = same_entry(word, listed) or word
        spelling = old.spelling if word.spelling == word.headword else word.spelling
        new = word._replace(clue=word.clue or old.clue, spelling=spelling)
        changes[word.letters] = [*(each for each in listed if each is not old), new]
    return _changed(contents, alphabet, changes)


def without_words(contents: Contents, words: Iterable[Word]) -> Contents:
    gone = {(word.headword, word.article): word.letters for word in words}
    left = {
        letters: [word for word in contents.look_up(letters) if (word.headword, word.article) not in gone]
        for letters in gone.values()
    }
    return _changed(contents, contents.alphabet, left)


def extended(contents: Contents, alphabet: Alphabet, entries: Mapping[str, str]) -> Contents:
    """The list with more words, each with its clue or an empty string."""
    return with_words(contents, alphabet, (Word(word, clue, word, word) for word, clue in entries.items()))


def _headword(line: str) -> str:
    return _word(line).headword if "\t" in line else line


def _sorted_lines(contents: Contents) -> Iterator[str]:
    """By headword, and one at a time: as separate strings, words take several times the memory."""
    words, pages = merge(*contents.shelves.values()), contents.clue_pages.values()
    if not pages:
        yield from words
        return
    by_initial: defaultdict[str, bytearray] = defaultdict(bytearray)
    with_lines: defaultdict[str, bytearray] = defaultdict(bytearray)  # their letters, also by initial
    for line in (line for page in pages for line in page.split("\n") if line):
        by_initial[_headword(line)[:1]] += f"{line}\n".encode()
        with_lines[line[0]] += line[: line.index("\t") + 1].encode()
    for initial, some in groupby(words, key=itemgetter(0)):
        for word in filterfalse(set(with_lines[initial].decode().split("\t")).__contains__, some):
            by_initial[initial] += f"{word}\n".encode()
    del with_lines
    for initial in sorted(by_initial):
        yield from sorted(by_initial.pop(initial)[:-1].decode().split("\n"), key=_headword)


def as_text(contents: Contents) -> str:
    """The headwords."""
    file = io.StringIO()
    file.writelines(f"{word}\n" for word, _ in groupby(map(_headword, _sorted_lines(contents))))
    return file.getvalue()


def as_cell(text: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs, in any width, for a formula."""
    risky = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky else text


def as_csv(contents: Contents, delimiter: str = ",") -> str:
    """Headwords, clues and any fuller spellings, in a file that loads as the same list."""
    width = 3 if any(map(_SPELT.search, contents.clue_pages.values())) else 2
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerow(("word", "clue", FULL_FORM)[:width])
    for word in map(_word, _sorted_lines(contents)):
        writer.writerow((word.headword, as_cell(word.clue), as_cell(word.spelling))[:width])
    return file.getvalue()
