"""Words that run on, several to a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from statistics import median

from games.words.reading import grammar, headings
from games.words.reading.delimited import rows_of
from games.words.reading.entries import Entries, Line, bare, is_number, is_word, peek, share, unbulleted
from games.words.reading.letters import scripts
from games.words.reading.pairs import LISTED, items_of
from games.words.reading.plain import passed_over, stands_apart
from games.words.reading.result import MAX_COLUMNS

LINK = re.compile(r" [-–—/•·] ")
SPACED = re.compile(r"[^,;|\s，、]+")
# Signs that a line with spaces in it is a phrase, and not several entries.
_SMALL_WORDS = re.compile(r"(?i)\b(?:an?|the|of|to|in|on|for|and|is|up|[вискоу]|на|не|по|за|для)\b")


def read_flow(lines: Iterable[Line], entries: Entries, item: re.Pattern[str] = LISTED) -> None:
    """`item` matches each word."""
    for number, text in _untitled(lines, entries, item):
        if passed_over(number, text, entries):
            continue
        label, colon, rest = text.partition(": ")
        if colon and LISTED.fullmatch(label):
            entries.skip(number, label + ":", "title")
            text = rest
        text = unbulleted(text).removesuffix(".")
        noted = item is LISTED and len(text) < 10_000
        for found in items_of(text) if noted else map(itemgetter(0), item.finditer(text)):
            entries.add(number, found)


def are_chained(texts: Sequence[str]) -> bool:
    """Lines such as `cat / dog / cow / pig / hen`. Rows of one length are a table of a verb's forms."""
    alike = (text for text in texts if len({*LINK.findall(text)}) == 1)
    chains = [items for items in map(LINK.split, alike) if len(items) > 4]
    table = len(chains) > 1 and len(set(map(len, chains))) == 1
    words = share(grammar.is_entry(item) for items in chains for item in items) > 0.7
    return words and not table and 2 * len(chains) >= len(texts)


def are_labelled(texts: Sequence[str]) -> bool:
    """Lines such as `Animals: cat, dog, cow`. After `Verbs:` and the like, two words are enough."""
    is_item = grammar.is_entry if share(text[:1].isupper() for text in texts) > 0.7 else is_word
    least = 2 if any(headings.is_section(text.partition(":")[0]) for text in texts) else 3
    lists = [LISTED.findall(text.partition(": ")[2].removesuffix(".")) for text in texts]
    listed = (len(items) >= least and share(map(is_item, map(str.strip, items))) > 0.7 for items in lists)
    return share(listed) > (0.5 if least == 2 else 0.7)


def runs_on(lines: Sequence[Line], delimiter: str) -> bool:
    """Whether the delimiter divides words, and not columns."""
    rows = [filled for _, cells in rows_of(lines, delimiter) if (filled := list(filter(None, cells)))]
    lists = [cells for cells in rows if len(cells) > 1]
    if not lists or 2 * len(lists) < len(rows) or any(map(_may_head, lists[:3])):
        return False
    items = [bare(cell) for cells in lists for cell in cells]
    if len(lists) == 1:
        return len(items) > 2 or (len(rows) > 1 and all(map(is_word, items)))
    if share(map(grammar.is_entry, items)) < 0.8 or len(scripts(items)) > 1:
        return False
    widths = [len(cells) for cells in lists]
    as_prose = share(f"{delimiter} " in text for _, text in lines) >= 0.5
    padded = len({text.count(delimiter) for _, text in lines}) == 1
    repetitive = len(set(items)) < 0.8 * len(items)  # as a column of categories is
    if max(widths) > MAX_COLUMNS:
        return True
    return max(widths) > 2 and not repetitive and (as_prose or (not padded and len(set(widths)) > 1))


def _may_head(cells: Sequence[str]) -> bool:
    return headings.is_header(cells) or (len(cells) <= 3 and any(map(headings.is_telling, cells)))


def are_spaced(texts: Sequence[str]) -> bool:
    lines = [[token for token in text.split() if bare(token)] for text in texts if not text.endswith(":")]
    if share(grammar.parse(text)[0] for text in texts) > 0.5 and max(map(len, lines), default=0) < 6:
        return False
    if len(lines) == 1:
        return len(lines[0]) > 2
    if len(lines) > 1 and _is_title(texts[0]):
        lines, texts = lines[1:], texts[1:]
    if not lines or median(map(len, lines[:-1] or lines)) < 3 or headings.is_header(lines[0]):
        return False
    if share(is_number(token) for tokens in lines for token in tokens) > 0.15:
        return False
    return median(map(len, lines)) > 12 or share(map(_SMALL_WORDS.search, texts)) < 0.3


def _is_title(text: str) -> bool:
    few = len(text.split(maxsplit=8)) <= 8
    return (
        few and text[:1].isupper() and bool(_SMALL_WORDS.search(text) or re.search(r"\s\d+\b(?![.)])", text))
    )


def _untitled(lines: Iterable[Line], entries: Entries, item: re.Pattern[str]) -> Iterator[Line]:
    head, lines = peek(lines)
    if len(head) > 1 and head[0][1][0].isupper():
        (number, text), (next_number, next_text) = head[:2]
        apart = next_number > number + 1 and (len(head) == 2 or stands_apart(head))
        worded = ": " not in text and _is_title(text) and (apart or item is SPACED)
        if worded or item.fullmatch(text) or (apart and next_text.islower()):
            entries.skip(*next(lines), "title")
    return lines
