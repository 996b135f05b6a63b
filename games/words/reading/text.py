"""How a text is laid out: as a plain list, as words that run on, or as a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from statistics import median

from games.words.reading import cards, grammar, headings, plain, sampling
from games.words.reading.columns import Column, named
from games.words.reading.delimited import aligned_rows, dividers, find_delimiter, rows_of
from games.words.reading.entries import EVERY, NONE, Entries, Line, Unreadable, doubt, sample, too_many_words
from games.words.reading.grammar import bare, is_comment, is_number, is_word, unbulleted
from games.words.reading.languages import CLEAR, FAINT
from games.words.reading.letters import own_script, scripts
from games.words.reading.limits import MAX_COLUMNS, MAX_WORDS, SPARE
from games.words.reading.plain import LISTED, is_pair, items_of, passed_over, split_pair, stands_apart
from games.words.reading.sampling import A_FEW, GREAT_MAJORITY, HALF, MAJORITY, MOST, peek, share
from games.words.reading.tables import columns_of, offer_columns, read_table

_BREAKS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CHUNK = 2**16
_DECLARED = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)

LINK = re.compile(r" [-–—/•·] ")
SPACED = re.compile(r"[^,;|\s，、]+")
# Signs that a line with spaces in it is a phrase, and not several entries.
_SMALL_WORDS = re.compile(r"(?i)\b(?:an?|the|of|to|in|on|for|and|is|up|[вискоу]|на|не|по|за|для)\b")

# Lengths of a line, in words.
_LONGEST_PHRASE, _LONGEST_TITLE, _LONGEST_SENTENCE = 5, 8, 12
_MOST_VERB_FORMS = 4  # as in `go / went / gone / going`; a longer chain is a list of words
_TABULAR_NUMBERS = 0.15  # the share of numbers among the tokens above which lines are rows of a table


def numbered_lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, split a piece at a time to spare memory."""
    for mark in _BREAKS:
        text = text.replace(mark, "\n")
    most = MAX_WORDS + SPARE
    if text.count("\n") > most and sum(sum(map(bool, piece)) for piece in _pieces(text)) > most:
        raise too_many_words()
    start = 1
    for piece in _pieces(text):
        yield from ((number, line) for number, line in enumerate(piece, start) if line and not line.isspace())
        start += len(piece)


def _pieces(text: str) -> Iterator[list[str]]:
    start = 0
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def read_lines(lines: Iterable[Line], entries: Entries, language: str | None, column: str | None) -> None:
    head, lines = peek(lines)
    if head and (declared := _DECLARED.fullmatch(head[0][1].strip(" "))):
        return read_table(rows_of(islice(lines, 1, None), declared[1]), entries, language, column)
    if split := cards.run_on_cards(head) or cards.tall_cards(head, lines):
        head, lines = peek(split)
    if (given := cards.directives(head)) or cards.has_markup(head):
        if delimiter := cards.separator(given, head):
            return read_table(cards.fields(rows_of(lines, delimiter), given), entries, language, column)
        whole = cards.fields(((number, [text]) for number, text in lines), {})
        head, lines = peek((number, text.replace("\n", " ")) for number, [text] in whole if text)
    glance = [(number, text[: sampling.GLANCE]) for number, text in head if not is_comment(text.strip())]
    texts = [unbulleted(text.strip()) for _, text in glance]
    stripped = ((number, text.strip()) for number, text in lines)
    if plain.is_hunspell(texts):
        return plain.read_hunspell(stripped, entries)
    if are_chained(texts):
        return read_flow(((number, LINK.sub(", ", text)) for number, text in stripped), entries)
    if are_labelled(texts):
        return read_flow(stripped, entries)
    if share(map(is_pair, texts)) > HALF:
        return _read_pairs(texts, stripped, entries, language, column)
    if delimiter := find_delimiter(glance):
        most = dividers(texts, delimiter)
        if column in (None, EVERY) and most == MAX_COLUMNS and runs_on(glance, delimiter):
            return read_flow(stripped, entries)
        if delimiter == "\t" and _are_tabbed_into_line(texts):
            lines = ((number, re.sub(r"\t\s+", "\t", text)) for number, text in lines)
        return read_table(rows_of(lines, delimiter, most), entries, language, column)
    head, lines = peek(lines, cards.MOST_LINES)
    stripped = ((number, text.strip()) for number, text in lines)
    if (
        entries.phrases
        and column != EVERY
        and (rows := cards.two_sided(head, language, column, entries.clue))
    ):
        return read_table(rows, entries, language, column)
    single = share(grammar.is_entry(text) and not text.split()[-1].isdigit() for text in texts) > MAJORITY
    if (single and column != EVERY) or (entries.phrases and column is None and _are_phrases(texts, language)):
        return plain.read_plain(stripped, entries, column)
    if column == EVERY or (column is None and are_spaced(texts)):
        return read_flow(stripped, entries, SPACED)
    if share(len(cells) > 1 for _, cells in aligned_rows(enumerate(texts))) > MAJORITY:
        return read_table(aligned_rows(lines), entries, language, column)
    if len(texts) > 1 and all(len(_tokens(text)) == 2 for text in texts):
        return read_table(((number, _tokens(text)) for number, text in lines), entries, language, column)
    return plain.read_plain(stripped, entries, column)


def _are_tabbed_into_line(texts: Sequence[str]) -> bool:
    """Two columns, with as many tabs between them as it took to line them up."""
    gaps = [re.findall(r"\t\s*", text) for text in texts]
    return max(map(len, gaps), default=0) == 1 and len({gap[0].count("\t") for gap in gaps if gap}) > 1


def _read_pairs(
    texts: Sequence[str], lines: Iterable[Line], entries: Entries, language: str | None, column: str | None
) -> None:
    rows = [(0, pair) for text in texts if all(pair := split_pair(text))]
    if rows:
        headed = headings.is_header(rows[0][1])
        columns = columns_of(rows[headed:], rows[0][1] if headed else ())
        if entries.clue not in (None, NONE):
            other = str(2 - named(columns, entries.clue or "", "unknown_clue").index)
            if column and str(named(columns, column).index + 1) != other:
                raise Unreadable("same_column")
            column = other
        column = column or (_side(*columns, language=language) if language else None)
        offer_columns(entries, columns, *("21" if column == "2" else "12"))
    plain.read_plain(lines, entries, column, pairs=True)


def _side(left: Column, right: Column, *, language: str) -> str | None:
    """`2` if the words of the language stand after their translations."""
    script, before = own_script(language), left.lean(language)
    if script not in ("", right.script) or before > FAINT or (not right.wordy and before > -FAINT):
        return None
    after = right.lean(language)
    if after < before + FAINT or (right.length > sampling.SHORT_PHRASE and not right.wordy and left.wordy):
        return None
    if before <= -CLEAR and after > FAINT and right.wordy and left.script == right.script:
        return "2"
    if before < 0 or after >= CLEAR:
        sides = (side for side in (left, right) if script in ("", side.script))
        choices = [(str(side.index + 1), sample(map(grammar.head, side.cells))) for side in sides]
        raise doubt("1", language, choices)
    return None


def _tokens(text: str) -> list[str]:
    """What spaces divide, but an article stays with its word."""
    tokens: list[str] = []
    for token in text.split():
        tokens.append(f"{tokens.pop()} {token}" if tokens and grammar.is_article(tokens[-1]) else token)
    return tokens


def _are_phrases(texts: Sequence[str], language: str | None) -> bool:
    """Whether the spaces in short lines are inside entries, and not between words or columns."""
    lines = [_tokens(text) for text in texts]
    tabular = share(re.search(r"\d|\S\s\s+\S", text) for text in texts) > HALF
    if not lines or tabular or median(map(len, lines)) > _LONGEST_PHRASE:
        return False
    if all(len(tokens) == 2 for tokens in lines):
        left, right = columns_of(list(enumerate(lines)), ())
        apart = abs(left.lean(language or "en") - right.lean(language or "en")) >= CLEAR
        return len(lines) == 1 or not (apart or left.script != right.script or headings.is_header(lines[0]))
    small = (any(len(token) < 3 or " " in token for token in tokens) for tokens in lines)
    return share(small) >= A_FEW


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
        noted = item is LISTED and len(text) < sampling.LONG_LINE
        for found in items_of(text) if noted else map(itemgetter(0), item.finditer(text)):
            entries.add(number, found)


def are_chained(texts: Sequence[str]) -> bool:
    """Lines such as `cat / dog / cow / pig / hen`. Rows of one length are a table of a verb's forms."""
    alike = (text for text in texts if len({*LINK.findall(text)}) == 1)
    chains = [items for items in map(LINK.split, alike) if len(items) > _MOST_VERB_FORMS]
    table = len(chains) > 1 and len(set(map(len, chains))) == 1
    words = share(grammar.is_entry(item) for items in chains for item in items) > MOST
    return words and not table and 2 * len(chains) >= len(texts)


def are_labelled(texts: Sequence[str]) -> bool:
    """Lines such as `Animals: cat, dog, cow`. After `Verbs:` and the like, two words are enough."""
    is_item = grammar.is_entry if share(text[:1].isupper() for text in texts) > MOST else is_word
    least = 2 if any(headings.is_section(text.partition(":")[0]) for text in texts) else 3
    lists = [LISTED.findall(text.partition(": ")[2].removesuffix(".")) for text in texts]
    listed = (len(items) >= least and share(map(is_item, map(str.strip, items))) > MOST for items in lists)
    return share(listed) > (HALF if least == 2 else MOST)


def runs_on(lines: Sequence[Line], delimiter: str) -> bool:
    """Whether the delimiter divides words, and not columns."""
    rows = [filled for _, cells in rows_of(lines, delimiter) if (filled := list(filter(None, cells)))]
    lists = [cells for cells in rows if len(cells) > 1]
    if not lists or 2 * len(lists) < len(rows) or any(map(_may_head, lists[:3])):
        return False
    items = [bare(cell) for cells in lists for cell in cells]
    if len(lists) == 1:
        return len(items) > 2 or (len(rows) > 1 and all(map(is_word, items)))
    if share(map(grammar.is_entry, items)) < GREAT_MAJORITY or len(scripts(items)) > 1:
        return False
    widths = [len(cells) for cells in lists]
    as_prose = share(f"{delimiter} " in text for _, text in lines) >= HALF
    padded = len({text.count(delimiter) for _, text in lines}) == 1
    repetitive = len(set(items)) < GREAT_MAJORITY * len(items)  # as a column of categories is
    if max(widths) > MAX_COLUMNS:
        return True
    return max(widths) > 2 and not repetitive and (as_prose or (not padded and len(set(widths)) > 1))


def _may_head(cells: Sequence[str]) -> bool:
    return headings.is_header(cells) or (len(cells) <= 3 and any(map(headings.is_telling, cells)))


def are_spaced(texts: Sequence[str]) -> bool:
    lines = [[token for token in text.split() if bare(token)] for text in texts if not text.endswith(":")]
    if (
        share(grammar.parse(text)[0] for text in texts) > HALF
        and max(map(len, lines), default=0) <= _LONGEST_PHRASE
    ):
        return False
    if len(lines) == 1:
        return len(lines[0]) > 2
    if len(lines) > 1 and _is_title(texts[0]):
        lines, texts = lines[1:], texts[1:]
    if not lines or median(map(len, lines[:-1] or lines)) < 3 or headings.is_header(lines[0]):
        return False
    if share(is_number(token) for tokens in lines for token in tokens) > _TABULAR_NUMBERS:
        return False
    return median(map(len, lines)) > _LONGEST_SENTENCE or share(map(_SMALL_WORDS.search, texts)) < A_FEW


def _is_title(text: str) -> bool:
    few = len(text.split(maxsplit=_LONGEST_TITLE)) <= _LONGEST_TITLE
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
