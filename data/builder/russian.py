"""Russian words from OpenCorpora (through pymorphy3) and hunspell-ru, sorted out with wordfreq."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import log10
from pathlib import Path

from pymorphy3 import MorphAnalyzer
from wordfreq import get_frequency_dict

from data.builder.lists import Harvest
from games.words.alphabet import RUSSIAN

FAMILIAR_ZIPF = 2.0
FAMILIAR_NOUN_ZIPF = 1.0  # people who think of a word mostly think of a noun
# The least Zipf frequency of an answer in all its cases, by length.
ANSWER_ZIPF = {4: 3.4, 5: 3.4, 6: 3.7, 7: 3.8, 8: 3.9, 9: 4.2, 10: 4.2, 11: 4.2, 12: 4.2}
RAREST_FORM = 1e-7  # rarer forms hardly add to a common noun's frequency, and are slow to parse

# OpenCorpora's marks for names, abbreviations and misspellings.
NOT_WORDS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"})
# Its marks for plural-only, informal, slang and archaic words.
NOT_ANSWERS = frozenset({"Pltm", "Infr", "Slng", "Arch"})


def harvest(share: Path) -> Harvest:
    morph = MorphAnalyzer()
    forms = list(_dictionary_forms(morph))
    spelled = set(_hunspell_stems(share / "hunspell" / "ru_RU.dic"))
    nouns = {word for word, marks in forms if {"NOUN", "sing", "nomn"} <= marks and not marks & NOT_ANSWERS}
    frequencies = get_frequency_dict("ru")
    folded: defaultdict[str, float] = defaultdict(float)
    for form, frequency in frequencies.items():
        folded[RUSSIAN.fold(form)] += frequency
    headwords = {word for word, _ in forms}
    # hunspell-ru does not mark abbreviations, which are most of the short words that it alone has.
    words = headwords | {word for word in spelled if len(word) > 3}
    zipf = {word: _zipf(folded[word]) for word in words}
    familiar = {
        word for word in words if zipf[word] >= (FAMILIAR_NOUN_ZIPF if word in nouns else FAMILIAR_ZIPF)
    }
    candidates = {
        word
        for word, frequency in _noun_frequencies(morph, frequencies).items()
        if word in nouns and word in spelled and len(word) in ANSWER_ZIPF
        if _zipf(frequency) >= ANSWER_ZIPF[len(word)]
    }
    return Harvest(RUSSIAN, zipf, familiar, candidates)


def _zipf(frequency: float) -> float:
    return log10(frequency) + 9 if frequency else 0.0


def _dictionary_forms(morph: MorphAnalyzer) -> Iterator[tuple[str, frozenset[str]]]:
    """Each headword with its grammatical marks. A headword is form 0 of its paradigm."""
    for word, (paradigm, form) in morph.dictionary.words.iteritems():
        if form == 0:
            marks = morph.dictionary.build_tag_info(paradigm, form).grammemes
            if not marks & NOT_WORDS:
                yield RUSSIAN.fold(word), marks


def _hunspell_stems(path: Path) -> Iterator[str]:
    stems = (line.partition("/")[0] for line in path.read_text(encoding="utf-8").splitlines())
    return (RUSSIAN.fold(stem) for stem in stems if stem.islower())


def _noun_frequencies(morph: MorphAnalyzer, frequencies: Mapping[str, float]) -> dict[str, float]:
    """Each noun's frequency over all its forms. A form such as стали is shared among its readings."""
    totals: defaultdict[str, float] = defaultdict(float)
    for form, frequency in frequencies.items():
        if frequency >= RAREST_FORM and morph.word_is_known(form):
            for reading in morph.parse(form):
                if reading.tag.POS == "NOUN" and not reading.tag.grammemes & NOT_WORDS:
                    totals[RUSSIAN.fold(reading.normal_form)] += frequency * reading.score
    return totals
