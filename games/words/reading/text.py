"""How a text is laid out: as a plain list, as words that run on, or as a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import median

from games.words.reading import cards, flow, grammar, headings, plain
from games.words.reading.delimited import aligned_rows, dividers, find_delimiter, rows_of
from games.words.reading.entries import (
    EVERY,
    SPARE,
    Entries,
    Line,
    is_comment,
    peek,
    share,
    too_many_words,
    unbulleted,
)
from games.words.reading.evidence import CLEAR, FAINT
from games.words.reading.letters import own_script
from games.words.reading.pairs import is_pair, split_pair
from games.words.reading.result import MAX_COLUMNS, MAX_WORDS, doubt, sample
from games.words.reading.tables import columns_of, read_table

_BREAKS = ("\r\r\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_CHUNK = 2**16
_GLANCE = 1000  # characters of a line that count towards the layout
_DECLARED = re.compile(r'"?sep=([^\w"])"?[,;\t]*', re.IGNORECASE)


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
    if split := cards.run_on_cards(head):
        head, lines = peek(split)
    if (given := cards.directives(head)) or cards.has_markup(head):
        if delimiter := cards.separator(given, head):
            return read_table(cards.fields(rows_of(lines, delimiter), given), entries, language, column)
        whole = cards.fields(((number, [text]) for number, text in lines), {})
        head, lines = peek((number, text.replace("\n", " ")) for number, [text] in whole if text)
    glance = [(number, text[:_GLANCE]) for number, text in head if not is_comment(text.strip())]
    texts = [unbulleted(text.strip()) for _, text in glance]
    stripped = ((number, text.strip()) for number, text in lines)
    if plain.is_hunspell(texts):
        return plain.read_hunspell(stripped, entries)
    if flow.are_chained(texts):
        return flow.read_flow(((number, flow.LINK.sub(", ", text)) for number, text in stripped), entries)
    if flow.are_labelled(texts):
        return flow.read_flow(stripped, entries)
    if share(map(is_pair, texts)) > 0.5:
        side = _side(texts, language) if language and column is None else column
        return plain.read_plain(stripped, entries, side, pairs=True)
    if delimiter := find_delimiter(glance):
        most = dividers(texts, delimiter)
        if column in (None, EVERY) and most == MAX_COLUMNS and flow.runs_on(glance, delimiter):
            return flow.read_flow(stripped, entries)
        if delimiter == "\t" and _are_tabbed_into_line(texts):
            lines = ((number, re.sub(r"\t\s+", "\t", text)) for number, text in lines)
        return read_table(rows_of(lines, delimiter, most), entries, language, column)
    if entries.phrases and column != EVERY and (rows := cards.two_sided(head, language)):
        return read_table(rows, entries, language, column)
    single = share(grammar.is_entry(text) and not text.split()[-1].isdigit() for text in texts) > 0.6
    if (single and column != EVERY) or (entries.phrases and column is None and _are_phrases(texts, language)):
        return plain.read_plain(stripped, entries, column)
    if column == EVERY or (column is None and flow.are_spaced(texts)):
        return flow.read_flow(stripped, entries, flow.SPACED)
    if share(len(cells) > 1 for _, cells in aligned_rows(enumerate(texts))) > 0.6:
        return read_table(aligned_rows(lines), entries, language, column)
    if len(texts) > 1 and all(len(_tokens(text)) == 2 for text in texts):
        return read_table(((number, _tokens(text)) for number, text in lines), entries, language, column)
    return plain.read_plain(stripped, entries, column)


def _are_tabbed_into_line(texts: Sequence[str]) -> bool:
    """Two columns, with as many tabs between them as it took to line them up."""
    gaps = [re.findall(r"\t\s*", text) for text in texts]
    return max(map(len, gaps), default=0) == 1 and len({gap[0].count("\t") for gap in gaps if gap}) > 1


def _side(texts: Sequence[str], language: str) -> str | None:
    """`2` if the words of the language stand after their translations."""
    rows = [(0, pair) for text in texts if all(pair := split_pair(text))]
    if not rows:
        return None
    headed = headings.is_header(rows[0][1])
    left, right = columns_of(rows[headed:], rows[0][1] if headed else ())
    script, before = own_script(language), left.lean(language)
    if script not in ("", right.script) or before > FAINT or (not right.wordy and before > -FAINT):
        return None
    after = right.lean(language)
    if after < before + FAINT or (right.length > 4 and not right.wordy and left.wordy):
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
    tabular = share(re.search(r"\d|\S\s\s+\S", text) for text in texts) > 0.5
    if not lines or tabular or median(map(len, lines)) > 5:
        return False
    if all(len(tokens) == 2 for tokens in lines):
        left, right = columns_of(list(enumerate(lines)), ())
        apart = abs(left.lean(language or "en") - right.lean(language or "en")) >= CLEAR
        return len(lines) == 1 or not (apart or left.script != right.script or headings.is_header(lines[0]))
    small = (any(len(token) < 3 or " " in token for token in tokens) for tokens in lines)
    return share(small) >= 0.3
