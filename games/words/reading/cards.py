"""The text exports of Anki and Quizlet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html.parser import HTMLParser
from itertools import groupby, islice, pairwise

from games.words.contents import MAX_CLUE
from games.words.reading.delimited import find_delimiter
from games.words.reading.entries import NONE, Line, Row, offer, sample, shorten
from games.words.reading.grammar import bare, is_entry, is_note
from games.words.reading.languages import lean
from games.words.reading.limits import MAX_COLUMNS
from games.words.reading.plain import DASH, by_script
from games.words.reading.sampling import GLANCE, GREAT_MAJORITY, HALF, MOST, SAMPLE, share

_DIRECTIVE = re.compile(r"(?i)#(separator|html|columns|tags|deck|notetype|if matches|\w+ column):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"</\w+>|<br ?/?>|<img |&(?:[a-z]{2,6}|#\w+);|\[sound:|\{\{c\d+::")
_MEDIA = re.compile(r"\[(?:sound|anki):[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*))?\}\}")  # the hidden text, and its hint
_BLOCKS = ("br", "div", "p", "li", "tr", "hr")

MOST_LINES = 20_000  # of cards that only their languages show
_FEWEST_CARDS = 3  # on alternate lines, to ask about; twice as many are taken unasked
_FAR_APART = 1.5  # in lean, which runs from -1 to 1, where nothing else shows that lines are cards
_LONGEST_FIELD = 4000  # characters, with their markup
_MOST_DIRECTIVES = 12  # lines at the top of Anki's export
_LONGEST_RUN_ON = 2**20  # characters of a file that has all its cards on one line


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.parts.append("\n" * (tag in _BLOCKS))

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:
            self.parts.append(data)


def _text(cell: str) -> str:
    cell = _MEDIA.sub("", cell[:_LONGEST_FIELD])
    if "<" in cell or "&" in cell:
        parser = _Text()
        parser.feed(cell.replace("<![", "&lt;!["))  # on which some versions of the parser raise
        parser.close()
        cell = "".join(parser.parts)
    return "\n".join(" ".join(words) for line in cell.split("\n") if (words := line.split()))


def directives(head: Sequence[Line]) -> dict[str, str]:
    """Anki's lines such as `#separator:tab`."""
    found = (_DIRECTIVE.fullmatch(text.strip(" ")) for _, text in head[:_MOST_DIRECTIVES])
    return {each[1].lower(): each[2] for each in found if each}


def separator(given: dict[str, str], head: Sequence[Line]) -> str | None:
    """The declared one, unless a spreadsheet has since saved the file with another."""
    name = given.get("separator", "").rstrip("\t") or given.get("separator", "")
    declared = _SEPARATORS.get(name.lower(), name if len(name) == 1 and name != '"' else "\t")
    notes = [line for line in head if not _DIRECTIVE.match(line[1])]
    found = (each for each in (declared, "\t") if any(each in text for _, text in notes))
    if any(_CLOZE.search(text) for _, text in notes):  # a note may have no other field, and commas of prose
        return next(found, "\t")
    glance = [(number, text[:GLANCE]) for number, text in notes]
    return next(found, None) or (find_delimiter(glance) if name else None)


def has_markup(head: Sequence[Line]) -> bool:
    return any(_MARKUP.search(text) for _, text in head)


def fields(rows: Iterable[Row], given: dict[str, str]) -> Iterator[Row]:
    """The notes' own fields, as text. The columns of decks, tags and the like are left out."""
    aside = {value.strip() for name, value in given.items() if name.endswith(" column")}
    for number, cells in rows:
        if cells[0].startswith("#columns:"):
            cells = [cells[0].removeprefix("#columns:"), *cells[1:]]
        elif _DIRECTIVE.match(cells[0]):
            continue
        texts = [_text(cell) for index, cell in enumerate(cells, 1) if str(index) not in aside] or [""]
        gaps = [gap for text in texts for gap in islice(_CLOZE.finditer(text), MAX_COLUMNS)]
        for gap in gaps:  # the hidden word, with its sentence for a clue
            blank = f"___ ({gap[2]})" if gap[2] else "___"
            yield number, [gap[1], _CLOZE.sub(r"\1", gap.string.replace(gap[0], blank)).rstrip(",;")]
        if not gaps:
            yield number, texts


def run_on_cards(head: Sequence[Line]) -> list[Line] | None:
    """Quizlet may put all cards on one line, with semicolons between them."""
    if len(head) != 1 or head[0][1].count(";") < 2 or len(head[0][1]) > _LONGEST_RUN_ON:
        return None
    # Where tabs divide the sides, a piece with no tab belongs to the clue before it.
    between = r";(?=[^;\t]*\t|\s*$)" if head[0][1].count("\t") > 1 else ";"
    cards = [card for card in re.split(between, head[0][1]) if card.strip()]
    sided = share("," in card or DASH.search(card) for card in cards) > GREAT_MAJORITY
    return [(head[0][0], card) for card in cards] if sided and len(cards) > 1 else None


def tall_cards(head: Sequence[Line], lines: Iterable[Line]) -> Iterator[Line] | None:
    """With blank lines between Quizlet's cards, a card's further lines belong to its clue."""

    def cards(lines: Iterable[Line]) -> Iterator[list[Line]]:
        runs = groupby(enumerate(lines), key=lambda each: each[1][0] - each[0])
        return ([line for _, line in run] for _, run in runs)

    first = list(cards(head))
    further = [text for card in first for _, text in card[1:]]
    sided = len(first) > 1 and share("\t" in card[0][1] for card in first) > MOST
    if not (sided and further) or any("\t" in text or '"' in text for text in further):
        return None
    return ((card[0][0], "; ".join(text.strip(" ") for _, text in card)) for card in cards(lines))


def two_sided(
    head: Sequence[Line], language: str | None, column: str | None, clue: str | None
) -> list[Row] | None:
    """Cards that only their languages show: `dog / perro`, `dog-perro`, `run бегать`, or two lines each."""
    if len(head) >= MOST_LINES:
        return None
    title, asked = len(head) % 2, "2" in (column, clue)
    gaps = [later - earlier > 1 for (earlier, _), (later, _) in pairwise(head[title:])]
    scripted = len(head) > 1 and share(by_script(text) for _, text in head) > MOST
    marks = (" / ", "-") if (language or asked) and not scripted else (" / ",)  # else `dix-sept` would split
    spaced = len(gaps) > 3 and all(gaps[1::2]) and not any(gaps[::2])
    if mark := next((mark for mark in marks if share(mark in text for _, text in head) > MOST), None):
        rows = [(number, [side.strip() for side in text.split(mark, 1)]) for number, text in head]
    elif scripted:
        return [(number, by_script(text) or [text.strip()]) for number, text in head]
    elif spaced or asked or len(head) >= 2 * _FEWEST_CARDS:
        pairs = zip(head[title::2], head[title + 1 :: 2], strict=True)
        rows = [(number, [text.strip()]) for number, text in head[:title]]
        rows += [(number, [front.strip(), back.strip()]) for (number, front), (_, back) in pairs]
    else:
        return None
    sides = [
        [bare(cells[side][:MAX_CLUE]) for _, cells in rows[:SAMPLE] if len(cells) == 2] for side in (0, 1)
    ]
    if not asked and share(map(is_note, sides[1], sides[0])) > HALF:  # `bello / bella`
        return None
    longer = share(is_entry(front) and not is_entry(back) for front, back in zip(*sides, strict=True))
    low, high = sorted(lean(side, language or "en") for side in sides)
    languages = low < 0 and high - low >= (1 if mark or spaced else _FAR_APART)
    clear = (languages and (mark or spaced or len(rows) > _FEWEST_CARDS)) or (
        not mark and longer > GREAT_MAJORITY
    )
    many = len(rows) >= 2 * _FEWEST_CARDS
    if asked or (clear and (mark or spaced or many) and not (clue == NONE and not mark)):
        return list(rows)
    if not (mark or clue or column) and (clear or (many and longer > MOST)):
        front, back = rows[title][1]
        raise offer("ambiguous_clue", [("2", shorten(f"{front} → {back}")), (NONE, sample([front, back]))])
    return None
