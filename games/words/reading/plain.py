"""Lists without columns: a word a line, perhaps with its clue, under the headings of sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from games.words.reading import grammar, headings, sampling
from games.words.reading.entries import EVERY, Entries, Line, Unreadable, shorten
from games.words.reading.grammar import BULLET, bare, is_comment, is_word, unbulleted
from games.words.reading.sampling import A_FEW, GREAT_MAJORITY, HALF, MAJORITY, MOST, peek, share

# A dash that another follows is a plural with no ending: `das Fenster, - = window`.
DASH = re.compile(r"\s(?:--?|[–—=]|[-=]>|→)\s(?![-–—=]\s)|\t|(?<![.…])(?:\.{4,}+|…{2,}+)\s?(?=\w)")
# A hyphen with a space on one side, or between two scripts.
_TIGHT = r"(?<=[^\W\d_])-\s|(?<!,)\s-(?=[Ѐ-ӿ]{3}|[^\W\d_]{4})|(?<=[a-zß-ž\])])-(?=[Ѐ-ӿ])|(?<=[Ѐ-ӿ])-(?=[a-z])"
# What parts a word from its clue, once most lines are known to be pairs.
PAIR = re.compile(rf"{DASH.pattern}|{_TIGHT}|(?<!,\s)[–—]|[=:＝：]|\s\((?=[^()]*\)$)")
LISTED = re.compile(r"(?:[^,;|\t，、،(]++|\([^()]{,80}\)|\()++")
_CELL_END = re.compile(r',(?! )|[;|\t]|^"')
_OTHER = "\u0386-\u1cff\u3040-\ud7af"  # letters of scripts other than Latin
# Latin letters, perhaps with a transcription, and then those of another script; or the other way round.
_SCRIPTS = re.compile(
    rf"(?=.{{,300}}$)(?:(?=[^{_OTHER}]*[a-z])((?:\[[^\[\]]*+\]|[^{_OTHER}])++)(?<=\s)([^a-z]+)"
    rf"|(?=[^a-z]*[{_OTHER}])([^a-z]++)(?<=\s)([^{_OTHER}]+))",
    re.IGNORECASE,
)

_FORM_LAST = re.compile(r"\*?(\s\([^()]{3,200}\))\s(?:--?|[–—])\s(.+)")  # `uovo (egg) - uova`
_NUMBERED = re.compile(r"\s\d{1,3}[a-z]?(?:$|[.:\s])")

Item = tuple[int, str, str]  # a line's number, its entry and its clue


_RULE = re.compile(r"[-=_*~]{3,}")
_COUNT = re.compile(r"\d{1,9}(?: (?:words|слов[ао]?))?")
_REMARK = re.compile(r"\s(?:#|//|\[[^\[\]]*\]$)")  # a comment or a transcription after the word
_FLAGS = re.compile(r"[^\s/]+/([^\s/]+)(?:\s|$)")
_HUNSPELL_END = re.compile(r"(?<!\\)/|\t| [a-z]{2}:")

_TOP_LINES = 10  # among which titles and a header may be
_SHOUTED_START = 4  # capitals that start a title such as `WORDS - unit 4`


def is_pair(text: str) -> bool:
    """A word, a dash or the like, and its clue, whatever commas the clue has."""
    found = PAIR.search(text)
    if not found or found[0] == "\t" or _CELL_END.search(text, 0, found.start()):
        return False
    if "," in text[: found.start()] and not (DASH.fullmatch(found[0]) or found[0] in ":="):
        return False
    return any(map(str.isalpha, text[: found.start()])) and bool(text[found.end() :].strip(" \t,;"))


def by_script(text: str) -> list[str]:
    """The two sides of `to run бегать`, or nothing."""
    found = _SCRIPTS.fullmatch(text)
    return [side.strip() for side in found.groups() if side] if found else []


def split_pair(text: str, separator: re.Pattern[str] = PAIR) -> tuple[str, str]:
    found = separator.search(text)
    if not found:
        return text, ""
    word, clue = text[: found.start()].strip(), text[found.end() :].strip()
    if not found[0].endswith("("):
        return word, clue
    return (text, "") if grammar.is_note(clue[:-1], word) else (word, clue[:-1])


def items_of(text: str, language: str = grammar.ANY) -> list[str]:
    """What commas divide, but a note stays with its word: `der Tisch, -e, die Lampe, -n` is two."""
    items: list[str] = []
    for found in LISTED.finditer(text):
        if items and _is_note_on(item := found[0].strip(), items[-1], language):
            items[-1] += f", {item}"
        else:
            items.append(found[0].strip())
    return items


def _is_note_on(item: str, entry: str, language: str) -> bool:
    """In a list of words, one that only resembles the one before it is a word too."""
    if len(entry) > grammar.LONGEST or (item.isalpha() and len(item) > 3):
        return False
    is_word = item.isalpha() and len(item) > 2
    return grammar.is_article(item, language) if is_word else grammar.is_note(item, entry)


class Sections:
    """A heading is capitalised and has no clue, and differs from the entries in more than that."""

    def __init__(self, head: Sequence[Item]) -> None:
        gaps = [later[0] - earlier[0] > 1 for earlier, later in pairwise(head)]
        self.spaced = share(gaps) >= HALF
        self.clued = share(clue for _, _, clue in head) > HALF
        entries = [text for _, text, clue in head if clue or not self.clued]
        self.lower = share(text[:1].islower() for text in entries) > MAJORITY
        self.shouted = share(map(str.isupper, entries)) > HALF
        # One capitalised word may be a name. Several that stand alone, or open their groups, are headings.
        alone = [text[:1].isupper() for _, text, clue in head if not clue]
        self.all_alone = self.clued and self.lower and len(alone) > 1 and all(alone)
        opening = [item[1][:1].isupper() for item, gap in zip(head, [True, *gaps], strict=False) if gap]
        self.grouped = not self.spaced and len(opening) > 1 and share(opening) > MAJORITY
        self.single = (
            self.clued and not self.lower and share(" " not in text for text in entries) > GREAT_MAJORITY
        )
        self.likely = self.clued or self.grouped
        self.top = head[0][0] if head else 0
        self.last = head[-1][0] if 0 < len(head) < sampling.SAMPLE // 2 else 0
        self.previous = self.top - 1

    def is_heading(self, number: int, text: str, clue: str) -> bool:
        """Ask for every line that is not blank, in order."""
        apart = (number > self.previous + 1 and not self.spaced) or number == self.top
        self.previous = number
        if not text[:1].isupper():
            return False
        if (
            self.clued
            and not clue
            and len(text.split()) > 2 - self.single
            and (self.single or text[-1] == ".")
        ):
            return True  # a phrase among single words, an example, or an instruction
        shouts = text.isupper() and not self.shouted
        if (number == self.last and not (apart and " " in text)) or (
            (clue or not (self.lower or shouts)) and grammar.parse(text)[0]
        ):
            return False
        if _NUMBERED.search(text):  # what follows `Week 3` is the section's name, and no clue
            return apart or not (clue and self.clued)
        if clue:
            return False
        if self.clued:
            opens = apart and (self.lower or self.grouped)
            return opens or self.all_alone or shouts or headings.is_section(text)
        return apart and self.grouped and (self.lower or headings.is_section(text))


def read_plain(lines: Iterable[Line], entries: Entries, column: str | None, pairs: bool = False) -> None:
    head, lines = peek(lines)
    top = _top(head, entries, column, pairs)
    body = [text for _, text in head[top:]]
    separator = PAIR if pairs else DASH
    hyphens = share(text.startswith("-") for text in body) > GREAT_MAJORITY
    stops = share(text.endswith((".", ";", ",")) for text in body) > GREAT_MAJORITY
    colons = 2 * len({text.partition(":")[0] for text in body if ":" in text}) > len(body)
    marked = len(body) > 3 and share(map(BULLET.match, body)) >= HALF
    bracketed = pairs and share(text.endswith(")") and not DASH.search(text) for text in body) > MOST
    sections = Sections([(number, *split_pair(unbulleted(text), separator)) for number, text in head])
    for number, text in islice(lines, top, None):
        if text.isalpha() and (text[0].islower() or not sections.likely):
            sections.previous = number
            entries.add(number, text)
        elif not colons and headings.is_field(text):
            entries.skip(number, text, "title")
        elif not passed_over(number, text, entries):
            item = unbulleted(text.removeprefix("-").lstrip() if hyphens else text)
            item = _FORM_LAST.sub(r", \2\1", item) if bracketed else item
            word, clue = (item, "") if item.isalpha() else split_pair(item, separator)
            if pairs and not clue:
                word, clue = by_script(item) or (word, clue)
            prose = marked and item == text and not clue and _is_prose(text)
            if sections.is_heading(number, word if item == text or word.endswith(".") else "", clue) or prose:
                entries.skip(number, text, "title")
                continue
            if pairs and column == "2":
                word, clue = clue, word
            if clue and not word:
                entries.skip(number, text, "no_word")
            _add(number, word.rstrip(",;. " if stops or item != text else ",; "), clue, entries)


def _is_prose(text: str) -> bool:
    return text[:1].isupper() and text.count(" ") > 1


def _is_one_entry(text: str, clue: str) -> bool:
    """`Haus, Häuser` may be two words of a list, unless a clue, a label or more forms follow."""
    return bool(clue or re.search(r"[|\[]|\., |, .*, ", text)) and grammar.is_entry(text)


def _add(number: int, text: str, clue: str, entries: Entries) -> None:
    if text.isalpha():
        return entries.add(number, text, clue)
    if remark := _REMARK.search(text):
        text = text[: remark.start()]
    whole = LISTED.fullmatch(text) or (clue and entries.phrases) or _is_one_entry(text, clue)
    items = [text] if whole else items_of(text)
    several = len(items) == 1 or all(grammar.is_entry(each) and not each[-1:].isdigit() for each in items)
    for item in items if several else [text]:
        entries.add(number, item, clue)
    return None


def passed_over(number: int, text: str, entries: Entries) -> bool:
    reason = "comment" if is_comment(text) or _RULE.fullmatch(text) else "title" if text[-1] == ":" else ""
    if reason:
        entries.skip(number, text, reason)
    return bool(reason)


def _top(head: Sequence[Line], entries: Entries, column: str | None, pairs: bool) -> int:
    """Report the lines above the first word, and give their number."""
    names = [headings.spelt(text) for _, text in head[:_TOP_LINES]]
    named = names.index(headings.spelt(column)) if column and headings.spelt(column) in names else None
    if column in (None, "1", EVERY) or (pairs and column == "2"):
        named = None
    elif named is None:
        raise Unreadable("no_columns", column=shorten(column or ""))
    preamble = _preamble(head)
    for index, (number, text) in enumerate(head[:_TOP_LINES]):
        if named is not None:
            reason = "header" if index == named else "title" if index < named else ""
        else:
            reason = _top_reason(head[index:], pairs) or "title" * (index < preamble)
        if not reason:
            return index
        entries.skip(number, text, reason)
        if reason == "header":
            entries.column = None if pairs else shorten(text)
            return index + 1
    return min(len(head), _TOP_LINES)


def _preamble(head: Sequence[Line]) -> int:
    """How many lines such as `Topic: Weather` or `WORDS - unit 4` stand apart above entries in lower case."""
    count = next((n for n in (1, 2, 3) if stands_apart(head[n - 1 :])), 0)
    titled = (
        headings.is_field(text) or (text[:_SHOUTED_START].isupper() and text[-1].isdigit())
        for _, text in head[:count]
    )
    lower = (
        share(bare(text[: sampling.LINE_START])[:1].islower() for _, text in head[count:]) > GREAT_MAJORITY
    )
    return count if lower and all(titled) else 0


def _top_reason(lines: Sequence[Line], pairs: bool) -> str:
    """Why the first of these lines is not an entry. A single word needs two signs against it."""
    text = lines[0][1]
    below = [bare(line[: sampling.LINE_START]) for _, line in lines[1:] if not is_comment(line)]
    if is_comment(text) or _RULE.fullmatch(text):
        return "comment"
    if not below or BULLET.match(text):
        return ""
    if _COUNT.fullmatch(text):
        return "count"
    if pairs and PAIR.search(text):
        return "header" if headings.is_header(split_pair(text)) else ""
    apart = stands_apart(lines)
    numbered = len(below) > 1 and all(BULLET.match(line) for _, line in lines[1:])
    if not is_word(text) and not (text[0].islower() and grammar.is_entry(text)):
        word, clue = split_pair(text, DASH)
        lone_pair = clue and not any(map(DASH.search, below)) and not (is_word(word) and word.islower())
        wordy = _is_prose(word) and share(is_word(each) and each.islower() for each in below) > MOST
        return "title" if apart or numbered or text[-1] == ":" or lone_pair or wordy else ""
    capital = bare(text)[0].isupper()
    if headings.word_rank(text) == 2 or (
        capital and headings.language_of(text) and not headings.language_of(below[0])
    ):
        odd_case = capital and (
            all(each[:1].islower() for each in below) or all(map(str.isupper, below)) != text.isupper()
        )
        if apart or numbered or odd_case or _out_of_order(bare(text), below):
            return "header"
    return "title" if _RULE.fullmatch(lines[1][1]) or numbered or (apart and capital) else ""


def stands_apart(lines: Sequence[Line]) -> bool:
    """Whether a blank line follows the first line, in a list that is not spaced out all through."""
    gaps = [later - earlier > 1 for (earlier, _), (later, _) in pairwise(lines)]
    return len(gaps) > 1 and gaps[0] and share(gaps[1:]) < HALF


def _out_of_order(first: str, below: Sequence[str]) -> bool:
    words = [text.lower() for text in below]
    return len(words) > 2 and first.lower() > words[0] and words == sorted(words)


def is_hunspell(texts: Sequence[str]) -> bool:
    """Affix flags after slashes, which `and/or` in a plain list must not be taken for."""
    flags = [found[1] for text in texts if (found := _FLAGS.match(text))]
    counted = bool(texts) and texts[0].isdigit()
    common = len(flags) > A_FEW * len(texts)
    cased = (flag != flag.lower() and not (flag.istitle() and len(flag) > 3) for flag in flags)
    coded = share(odd or flag[0].isdigit() for odd, flag in zip(cased, flags, strict=True)) > HALF
    return counted + common + coded >= 2


def read_hunspell(lines: Iterator[Line], entries: Entries) -> None:
    for index, (number, text) in enumerate(lines):
        if index == 0 and text.isdigit():
            entries.skip(number, text, "count")
        elif is_comment(text) or text.startswith("/"):
            entries.skip(number, text, "comment")
        else:
            entries.add(number, _HUNSPELL_END.split(text, maxsplit=1)[0])
