"""Which column of a table holds the words, and which their clues."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from games.words.contents import FULL_FORM
from games.words.reading import grammar, headings, languages
from games.words.reading.entries import EVERY, Unreadable, doubt, offer, sample, shorten
from games.words.reading.grammar import bare, is_number
from games.words.reading.languages import CLEAR, FAINT
from games.words.reading.letters import main_script, own_script
from games.words.reading.sampling import FIRST_ROWS, HALF, MOST, NEARLY_ALL, SHORT_PHRASE, share

# Phonetic signs, a transcription after a label such as `UK`, or pinyin, which few words have no mark of.
_SOUNDS = re.compile(r"[ˈˌːəɪʊɛɔʃʒŋɑɜʌɒǎǐǒǔǚ]|^.{0,4}[\[/].*[\]/]$|^(?:[a-zü:]+[1-5] ?)+$")


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: str
    rows: Sequence[str]  # its cells in the sample, empty ones too
    leans: dict[str, float] = field(default_factory=dict)

    @cached_property
    def cells(self) -> list[str]:
        return [bare(cell[: grammar.LONGEST].partition("\n")[0]) for cell in self.rows if cell]

    @cached_property
    def words(self) -> list[str]:
        """The headwords of the cells that are one word."""
        return [grammar.head(cell) for cell in self.cells if grammar.is_entry(cell)]

    @property
    def wordy(self) -> bool:
        return 2 * len(self.words) >= len(self.cells) > 0

    @property
    def length(self) -> float:
        """Words in a cell, on average."""
        return sum(cell.count(" ") + 1 for cell in self.cells) / (len(self.cells) or 1)

    @property
    def repetitive(self) -> bool:
        return len(self.cells) > 3 and 2 * len(set(self.cells)) <= len(self.cells)

    @cached_property
    def script(self) -> str:
        return main_script(self.words if self.wordy else self.cells)

    @property
    def language(self) -> str | None:
        return headings.language_of(self.heading)

    @cached_property
    def is_note(self) -> bool:
        """Numbers, transcriptions, articles, genders, or whatever is headed as such."""
        telling = (
            is_number(cell) or cell[:1] in "[/" or grammar.is_note(cell) for cell in self.cells[:FIRST_ROWS]
        )
        noted = share(telling) > MOST or share(map(_SOUNDS.search, self.cells[:FIRST_ROWS])) > HALF
        named = headings.word_rank(self.heading) or self.language
        return headings.is_note(self.heading) or (noted and not named)

    @property
    def is_aside(self) -> bool:
        return headings.clue_rank(self.heading) is not None or self.is_note

    def lean(self, language: str) -> float:
        """How surely it is in the language, from -1 to 1. A heading that names one settles it."""
        if language not in self.leans:
            fits = own_script(language) in ("", self.script)
            if self.language and fits:
                self.leans[language] = 1 if self.language == language else -1
            else:
                self.leans[language] = languages.lean(self.cells, language)
        return self.leans[language]

    def trails(self, lean: float, language: str) -> bool:
        """Whether it is clearly less in the language than a column with that lean."""
        return self.lean(language) <= min(lean - CLEAR, FAINT)

    def repeats(self, other: "Column") -> bool:
        """Whether it has the other's words or their forms, as examples and plurals do."""
        pairs = [
            (grammar.head(word), cell)
            for word, cell in zip(other.rows, self.rows, strict=True)
            if word and cell
        ]
        return len(pairs) > 2 and share(
            (len(word) > 2 and word.lower() in cell.lower()) or grammar.is_form(grammar.head(cell), word)
            for word, cell in pairs[:FIRST_ROWS]
        ) > MOST  # fmt: skip


def name_of(column: Column, columns: Sequence[Column]) -> str:
    """The heading, where passing it back would find this column; else the number."""
    name = headings.spelt(column.heading)
    unique = sum(headings.spelt(other.heading) == name for other in columns) == 1
    fit = name and unique and not name.isdigit() and shorten(column.heading) == column.heading
    return column.heading if fit else str(column.index + 1)


def _choices(offered: Iterable[Column], columns: Sequence[Column]) -> list[tuple[str, str]]:
    """Each column as it would load."""
    ordered = sorted(offered, key=lambda column: column.index)
    return [(name_of(each, columns), sample(map(grammar.head, each.cells))) for each in ordered]


def named(columns: Sequence[Column], name: str, reason: str = "unknown_column") -> Column:
    numbered = [column for column in columns if str(column.index + 1) == name]
    headed = [
        each for each in columns if each.heading and headings.spelt(each.heading) == headings.spelt(name)
    ]
    if found := numbered or headed:
        return found[0]
    raise offer(reason, _choices((c for c in columns if c.script), columns), column=shorten(name))


def choose(columns: Sequence[Column], language: str | None) -> Column:
    texts = [column for column in columns if column.script]
    left = texts or [column for column in columns if column.cells] or list(columns[:1])
    script = own_script(language) if language else ""
    for test in (
        lambda column: headings.spelt(column.heading) == FULL_FORM,
        lambda column: headings.word_rank(column.heading) == 2,
        lambda column: not column.is_note,
        lambda column: language and column.language == language and not column.is_aside,
        lambda column: not column.is_aside,
        lambda column: not column.repetitive,
        lambda column: column.script == script,
        lambda column: headings.word_rank(column.heading),
    ):
        left = list(filter(test, left)) or left
    left = _likeliest(left, language)
    if len(left) > 1 and left[0].script:
        shown = [column for column in texts if column in left or (column.wordy and not column.is_note)]
        every = sample(
            grammar.head(cell) for row in zip(*(c.cells for c in left), strict=False) for cell in row
        )
        kinds = {
            (each.script, each.language or (len(each.cells) > 2 and each.lean(language or "en") > FAINT))
            for each in [column for column in left if len(column.cells) > 2] or left
        }
        raise offer("ambiguous_column", _choices(shown, columns) + [(EVERY, every)] * (len(kinds) == 1))
    _ask_if_doubtful(left[0], [column for column in texts if column is not left[0]], columns, language)
    return left[0]


def _likeliest(columns: list[Column], language: str | None) -> list[Column]:
    """One column, unless there is doubt. Single words are likelier than phrases, which may be clues."""
    first = columns[0]
    left = [each for each in columns if each is first or each.language or not each.repeats(first)]
    if language and len(left) > 1:
        best = max(column.lean(language) for column in left)
        kept = [each for each in left if not each.trails(best, language)]
        # Words that no dictionary has, such as names, do not lose to their own clues.
        unknown = any(each.wordy and each.lean(language) >= 0 for each in left if each not in kept)
        left = left if unknown and not any(each.wordy for each in kept) else kept
    if left[0].wordy and not all(column.language for column in left):
        return [column for column in left if column.wordy]
    usual = 2 * min(column.length for column in left) + 1
    return [each for each in left if each.length < usual or (each is first and each.length < SHORT_PHRASE)]


def _ask_if_doubtful(
    chosen: Column, others: Sequence[Column], columns: Sequence[Column], language: str | None
) -> None:
    """The likeliest column may hold only the translations of the words that were meant."""
    if not language or not chosen.script or headings.spelt(chosen.heading) == FULL_FORM:
        return
    script = own_script(language)
    rivals = [each for each in others if not each.is_note and script in ("", each.script)]
    if script not in ("", chosen.script):
        if rivals:
            raise doubt(name_of(chosen, columns), language, _choices(rivals, columns))
        return
    better = (each.wordy and each.lean(language) >= max(chosen.lean(language) + CLEAR, 0) for each in rivals)
    if chosen.language not in (None, language) or (rivals and chosen.lean(language) < 0 and any(better)):
        raise doubt(name_of(chosen, columns), language, _choices([chosen, *rivals], columns))


def clue_column(columns: Sequence[Column], chosen: Column, language: str | None) -> Column | None:
    others = [column for column in columns if column is not chosen and column.cells]
    texts = [each for each in others if each.script and not (each.is_note or each.repetitive)]
    if any(len(each.cells) >= HALF * len(chosen.cells) for each in texts):  # so pass over the nearly empty
        others = [each for each in others if len(each.cells) >= HALF * len(chosen.cells)]
    if ranked := [(rank, c.index) for c in others if (rank := headings.clue_rank(c.heading)) is not None]:
        return columns[min(ranked)[1]]
    texts, judged = [each for each in texts if each in others], language or "en"
    if texts[1:] and not language:
        with suppress(Unreadable):
            judged = languages.detect_language(chosen.cells, chosen.language)
    if chosen.script == "CJK":  # the meaning is likelier to be wanted than the reading or another script
        texts.sort(key=lambda each: -each.lean("en") if each.script == "LATIN" else 0)
    reverse = headings.clue_rank(chosen.heading) is not None
    for test in (
        lambda each: each.language not in (None, chosen.language),
        lambda each: reverse and headings.word_rank(each.heading),
        lambda each: each.script != chosen.script,
        lambda each: not each.repeats(chosen) and each.trails(chosen.lean(judged), judged),
        lambda each: not (each.wordy or each.repeats(chosen)),
        lambda each: (  # flash cards, and not two lists
            not (each.heading or texts[1:] or each.repeats(chosen))
            and min(chosen.lean(judged), each.lean(judged)) < CLEAR
        ),
        lambda each: each.length > SHORT_PHRASE,  # a definition that has the word in it, which play hides
    ):
        if found := next(filter(test, texts), None):
            return found
    return None


def article_column(columns: Sequence[Column], chosen: Column) -> Column | None:
    """As in `der;Hund;dog`."""
    beside = (each for each in columns if abs(each.index - chosen.index) == 1)
    return next((each for each in beside if share(map(grammar.is_article, each.cells)) > NEARLY_ALL), None)
