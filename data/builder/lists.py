"""From what the dictionaries say, and the labels, to the files that ship."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from data.builder.labels import Labels
from data.builder.senses import chosen_senses
from games.words.alphabet import Alphabet

WORD_LENGTHS = range(2, 21)
WORDLE_LENGTHS = range(4, 9)
ANSWER_LENGTHS = range(4, 13)
TOP_ZIPF = 7
# A word from outside the curated lists counts as no commoner than this, so that hints do not advise it.
NEWCOMER_ZIPF = 2.0


@dataclass(frozen=True)
class Harvest:
    """What the dictionaries offer, before any label is applied. Words are in letters for play."""

    alphabet: Alphabet
    zipf: Mapping[str, float]  # every word
    familiar: set[str]  # worth their space at lengths that Wordle does not use, and in the tables
    candidates: set[str]  # common base forms
    spellings: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the likeliest first
    senses: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by spelling, the likeliest first
    bases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of inflected forms, likewise
    refuses_forms: bool = False

    def spelling(self, word: str, labels: Labels) -> str:
        return labels.spellings.get(word) or self.spellings.get(word, [word])[0]


def render(harvest: Harvest, labels: Labels) -> dict[str, str]:
    """The text of each shipped file, by its name."""
    known = dict.fromkeys(labels.accept, NEWCOMER_ZIPF) | dict(harvest.zipf)
    zipf = {word: value for word, value in known.items() if not harvest.alphabet.strangers(word)}
    zipf = {word: value for word, value in zipf.items() if word not in labels.reject}
    _check(labels, zipf)
    chosen = (harvest.candidates & zipf.keys() | labels.allow) - labels.deny
    answers = {word for word in chosen if len(word) in ANSWER_LENGTHS and not labels.offends(word)}
    familiar = answers | labels.accept | {word for word in harvest.familiar if len(word) in WORD_LENGTHS}
    words = {word for word in zipf if len(word) in WORDLE_LENGTHS or word in familiar}
    offensive = {
        word for word in words - answers if labels.offends(word) or _is_rude_form(word, harvest, labels)
    }
    tables = _Dictionary(harvest, labels, words - offensive, familiar, answers).tables(words)
    return {
        "words.txt": _blocks({word: f"{word} {min(TOP_ZIPF, round(zipf[word]))}" for word in words}),
        "answers.txt": _blocks({word: word for word in answers}),
        "offensive.txt": _blocks({word: word for word in offensive}),
    } | {name: text for name, text in tables.items() if text}


def _is_rude_form(word: str, harvest: Harvest, labels: Labels) -> bool:
    """Whether a word is nothing but a form of an offensive one, such as its plural or diminutive."""
    spellings = harvest.spellings.get(word, [word])
    bases = [harvest.alphabet.fold(base) for spelt in spellings for base in harvest.bases.get(spelt, ())]
    if not bases or labels.innocent.fullmatch(word) or any(map(harvest.senses.get, spellings)):
        return False
    return all(map(labels.offends, bases))


class _Dictionary:
    """What each spelling of a word means, or is a form of."""

    def __init__(
        self, harvest: Harvest, labels: Labels, decent: set[str], familiar: set[str], answers: set[str]
    ) -> None:
        self._harvest, self._labels = harvest, labels
        self._decent, self._familiar, self._answers = decent, familiar, answers
        self._senses: dict[str, list[str]] = {}  # by spelling
        for word in decent & familiar:
            for spelt in self._spellings(word):
                # The labels choose among the senses of a word's main spelling only.
                labelled = labels if spelt == harvest.spelling(word, labels) else replace(labels, senses={})
                self._senses[spelt] = chosen_senses(word, harvest.senses.get(spelt, ()), labelled)

    def tables(self, words: set[str]) -> dict[str, str]:
        fold = self._harvest.alphabet.fold
        main = {word: self._spellings(word)[0] for word in words}
        # Russian refuses inflected forms, and names their base when it does.
        refused = self._harvest.bases.keys() - words if self._harvest.refuses_forms else set()
        return {
            "spellings.txt": _table(
                {word: [main[word]] for word in words & self._familiar if main[word] != word}
            ),
            "meanings.txt": _table({word: self._senses.get(spelt, ()) for word, spelt in main.items()}),
            "forms.txt": _table(
                {word: self._base(main[word]) for word in self._decent}
                | {
                    form: [base for base in self._harvest.bases[form] if fold(base) in self._decent][:1]
                    for form in refused
                    if not self._labels.offends(form)
                }
            ),
            "homographs.txt": _table(
                {word: self._homographs(word) for word in self._decent & self._familiar}
            ),
        }

    def _spellings(self, word: str) -> list[str]:
        """The main one first."""
        main = self._harvest.spelling(word, self._labels)
        return [main, *(spelt for spelt in self._harvest.spellings.get(word, ()) if spelt != main)]

    def _has_clue(self, spelt: str) -> bool:
        word = self._harvest.alphabet.fold(spelt)
        return word in self._answers and spelt == self._spellings(word)[0]

    def _base(self, spelt: str) -> list[str]:
        """The likeliest base with something to say, for a form with nothing of its own. Else empty."""
        labelled = self._labels.bases.get(spelt)
        bases = [labelled] if labelled else self._harvest.bases.get(spelt, ())
        if not bases or self._senses.get(spelt) or self._has_clue(spelt):
            return []
        # To save space, a rare form leads only to an answer.
        is_familiar = self._harvest.alphabet.fold(spelt) in self._familiar
        return [base for base in bases if self._has_clue(base) or (is_familiar and self._senses.get(base))][
            :1
        ]

    def _homographs(self, word: str) -> list[str]:
        """`spelling|base|sense|sense` for each spelling but the main one."""
        main, *others = self._spellings(word)
        found = []
        for spelt in others:
            # Whoever types "publico" or "tisch" more likely means público or Tisch than a verb's form.
            base = self._base(spelt) if spelt != word or word not in self._answers else []
            if senses := self._senses[spelt]:
                found.append("|".join([spelt, "", *senses]))
            elif base and base != self._base(main):
                found.append("|".join([spelt, *base]))
        return found


def _check(labels: Labels, words: Iterable[str]) -> None:
    if both := labels.allow & labels.deny:
        raise ValueError(f"Both allowed and denied: {' '.join(sorted(both))}")
    if both := labels.accept & labels.reject:
        raise ValueError(f"Both accepted and rejected: {' '.join(sorted(both))}")
    if unknown := {*labels.allow, *labels.spellings, *labels.senses}.difference(words):
        raise ValueError(f"Labelled, but in no dictionary: {' '.join(sorted(unknown))}")


def _blocks(lines: Mapping[str, str]) -> str:
    """Each word's line, in sorted blocks of one word length with an empty line between them."""
    ordered = sorted(lines, key=lambda word: (len(word), word))
    return "\n".join("".join(f"{lines[word]}\n" for word in block) for _, block in groupby(ordered, len))


def _table(rows: Mapping[str, Sequence[str]]) -> str:
    return "".join("\t".join([word, *rows[word]]) + "\n" for word in sorted(rows) if rows[word])
