"""From entries to words, for a file or for words typed into a list. Each is kept, or skipped for a reason."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, filterfalse, islice, pairwise

from games.words.alphabet import MAX_LETTERS, Alphabet, headword
from games.words.contents import MAX_CLUE, Contents, Word, as_cell, line_of, page_of, settled, words_in
from games.words.lexicon import Shelf, shelve
from games.words.reading import grammar, headings, languages
from games.words.reading.entries import NONE, Entries, Texts, Unreadable, WordFile, shorten, too_many_words
from games.words.reading.grammar import ERROR, bare
from games.words.reading.letters import Speller, main_script, own_script, starting_alphabet
from games.words.reading.limits import FIRST_WORDS, MAX_LENGTH, MAX_WORDS

# What a spreadsheet leaves in a cell: an error, a date, a time, a fraction or a percentage.
_NO_CLUE = re.compile(rf"{ERROR}|\d{{4}}-\d\d-\d\d.{{,16}}|\d\d:\d\d:\d\d|-?\d+\.\d+|[\d.,]+%")


def clue_of(text: str) -> str:
    if text.startswith("'") and as_cell(text[1:]) == text:
        text = text[1:]
    text = text.replace("**", "")  # bold, in a paste
    return "" if _NO_CLUE.fullmatch(text) else unicodedata.normalize("NFC", shorten(text, MAX_CLUE))


class _Buckets:
    """Words with their repeats, joined by length and first letter, so that few are strings at a time."""

    def __init__(self) -> None:
        self.count = 0
        self.joined: defaultdict[tuple[int, str], bytearray] = defaultdict(bytearray)

    def append(self, word: str) -> None:
        self.count += 1
        self.joined[len(word), word[0]] += f"{word}\n".encode()


def _batches(*sources: _Buckets) -> Iterator[list[str]]:
    """The words of each length and first letter, in that order."""
    for key in sorted({key for source in sources for key in source.joined}):
        yield b"".join(source.joined.get(key, b"") for source in sources).decode().split("\n")[:-1]


def _shelved(*sources: _Buckets) -> dict[int, Shelf]:
    pieces = defaultdict(list)
    for batch in _batches(*sources):
        for length, shelf in shelve(batch).items():
            pieces[length].append(shelf.text)
    return {length: Shelf(length, "".join(texts)) for length, texts in pieces.items()}


class _Pages:
    """The pages of `Contents`, gathered a line at a time."""

    def __init__(self) -> None:
        self.lines: defaultdict[int, bytearray] = defaultdict(bytearray)  # a third of the memory of strings
        self.words = _Buckets()  # those that have a line
        self.merged = 0  # headwords that are played with the letters of another

    def add(self, letters: str, clue: str, headword: str, spelling: str) -> None:
        self.words.append(letters)
        self.lines[page_of(letters)] += f"{line_of(letters, clue, headword, spelling)}\n".encode()

    def finished(self, bare: _Buckets, repeats: bool) -> dict[int, str]:
        """`bare` are the words that have no line."""
        repeated: set[str] = set()
        if repeats and self.words.count:
            for batch in _batches(bare, self.words):
                repeated.update(word for word, following in pairwise(sorted(batch)) if word == following)
            for word in repeated.intersection(chain.from_iterable(_batches(bare))):
                self.add(word, "", word, word)
        pages = {page: self.lines.pop(page)[:-1].decode() for page in list(self.lines)}
        for page in set(map(page_of, repeated)):
            lines = settled(words_in(pages.pop(page)))
            self.merged += len(lines) - len({line.partition("\t")[0] for line in lines})
            pages |= {page: "\n".join(lines)} if lines else {}
        return pages


def collect(entries: Entries, language: str | None, encoding: str | None) -> WordFile:
    if entries.texts and entries.clue not in (None, NONE) and not entries.sides[1]:
        raise Unreadable("no_columns", column=shorten(entries.clue or ""))
    for_play, sample = entries.phrases, languages.spread(entries.texts, languages.LANGUAGE_SAMPLE)
    telling = _beyond_ascii(entries) if encoding and not encoding.startswith("utf") else ()
    looks_like = languages.other_language(sample, language) if language and for_play else None
    if not language:
        heading = (entries.column or "").rpartition("!")[2]
        language = languages.detect_language(entries.texts, headings.language_of(heading))
    script = own_script(language) or main_script(sample)
    speller = Speller(starting_alphabet(language, script, for_play), script, for_play)
    words = _Buckets()
    first: dict[tuple[str, str], Word] = {}
    clues: dict[str, str] = {}
    pages, clued, shortened = _Pages(), 0, 0
    for letters, head, spelling, given in _words(entries, speller):
        if clue := given and clue_of(given):
            clued += 1
            shortened += len(given) > MAX_CLUE and clue.endswith("…")
        if len(first) < FIRST_WORDS:
            first.setdefault((head, spelling), Word(letters, clue, head, spelling))
        if for_play and (clue or not letters == head == spelling):
            pages.add(letters, clue, head, spelling)
            continue
        words.append(letters)
        if clue:
            clues.setdefault(letters, clue)
    entries.texts, entries.clues = Texts(), Texts()  # makes room for the shelves
    shelves, alphabet = _shelved(words, pages.words), speller.alphabet()
    count, total = sum(map(len, shelves.values())), words.count + pages.words.count
    if not count:
        raise _nothing(entries)
    if count > MAX_WORDS:
        raise too_many_words()
    if not (for_play or alphabet.playable):
        raise Unreadable("too_many_letters", count=len(alphabet.letters), limit=MAX_LETTERS)
    return WordFile(
        alphabet=alphabet,
        shelves=shelves,
        count=count,
        clues=clues,
        encoding=encoding,
        column=entries.column,
        first=tuple(dict.fromkeys(word.headword if for_play else word.letters for word in first.values())),
        pages=pages.finished(words, count < total),
        merged=pages.merged,
        duplicates=total - count - pages.merged,
        skipped=entries.skipped(),
        skipped_counts=dict(entries.skipped_counts),
        clue_column=entries.clue_column if clued else None,
        shortened_clues=shortened,
        clued=min(clued, count + pages.merged) if for_play else len(clues),
        looks_like=looks_like,
        telling=telling,
        sample=tuple(first.values()),
        columns=entries.columns,
        sides=(entries.sides[0], entries.sides[1] if clued else ""),
        sheet=entries.sheet,
    )


def _beyond_ascii(entries: Entries) -> tuple[str, ...]:
    """The first entries and clues that a wrong encoding would spoil."""
    texts = chain.from_iterable(zip(entries.texts, entries.clues, strict=True))
    return tuple(islice(filterfalse(str.isascii, texts), 3))


def _words(entries: Entries, speller: Speller) -> Iterator[tuple[str, str, str, str]]:
    """Each word's three forms and its clue."""
    is_plain, is_accented, table = speller.plain.issuperset, speller.accented.issuperset, speller.table
    for index, (text, clue) in enumerate(zip(entries.texts, entries.clues, strict=True)):
        if clue and _NO_CLUE.fullmatch(clue):
            entries.note(entries.lines[index], clue, "clue")
        if is_plain(word := text.lower()) and len(word) <= MAX_LENGTH:
            yield word, word, word, clue
        elif is_accented(word) and len(word) <= MAX_LENGTH // 2:
            yield word.translate(table), word, word, clue
        elif isinstance(forms := speller.forms(text), str):
            entries.note(entries.lines[index], text, forms)
        else:
            yield *forms, clue


def _nothing(entries: Entries) -> Unreadable:
    if not entries.skipped_counts:
        return Unreadable("empty")
    skipped = [asdict(item) for item in entries.skipped()]
    return Unreadable("no_words", skipped=skipped, total=entries.skipped_counts.total())


def admit(text: str, clue: str, alphabet: Alphabet) -> tuple[Word, Alphabet] | None:
    """The word, and the alphabet with its letters, if a file of the same language could have it."""
    speller = Speller(alphabet, main_script(alphabet.letters))
    forms = speller.forms(bare(text[: grammar.LONGEST]))
    if isinstance(forms, str) or (wider := speller.alphabet()).playable != alphabet.playable:
        return None
    return Word(forms[0], clue_of(clue), *forms[1:]), wider


def meant(text: str, contents: Contents) -> list[Word]:
    """The listed words that a text names. Of `côte` and `côté`, that is both only if it spells neither."""
    alphabet, text = contents.alphabet, bare(text[: grammar.LONGEST])
    for name in (text, grammar.head(text, alphabet.language)):
        if found := contents.look_up(alphabet.clean(name)):
            found = [word for word in found if word.headword == headword(name, alphabet.language)] or found
            article = grammar.parse(text, alphabet.language)[0].lower()
            return [word for word in found if word.article == article] or found
    return []
