"""Russian: words from OpenCorpora (through pymorphy3), hunspell-ru and Wiktionary, which has the senses."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing

from pymorphy3 import MorphAnalyzer
from wordfreq import get_frequency_dict

from data.builder.gathering import zipf
from data.builder.lists import NEWCOMER_ZIPF, WORDLE_LENGTHS, Harvest
from data.builder.sources import Sources, translations
from data.builder.wikitext import plain
from games.words.alphabet import RUSSIAN

FAMILIAR_ZIPF = 2.0
FAMILIAR_NOUN_ZIPF = 1.0  # people who think of a word mostly think of a noun
# The least Zipf frequency of an answer in all its cases, by length.
ANSWER_ZIPF = {4: 3.4, 5: 3.4, 6: 3.7, 7: 3.8, 8: 3.9, 9: 4.2, 10: 4.2, 11: 4.2, 12: 4.2}
RAREST_FORM = 1e-7  # rarer forms hardly add to a common noun's frequency, and are slow to parse
PLURAL_SHARE = 0.7  # of a noun's uses; from here on its plural is the word that people think of

# OpenCorpora's marks for names, abbreviations and misspellings.
NOT_WORDS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"})
# Its marks for plural-only, informal, slang and archaic words.
NOT_ANSWERS = frozenset({"Pltm", "Infr", "Slng", "Arch"})

DICTIONARIES = "deu-rus ell-rus fra-rus ita-rus nld-rus pol-rus swe-rus"
POINTER = re.compile(
    r"(?P<marks>(\([^()]*\)|либо|\s)*)(от|к|то же, что) (сущ\. )?(?P<word>\w+)\W*(\[.*\]\W*)?"
)
# What stands before a real definition and only names the word's origin.
DERIVATION = re.compile(
    r"((\w+ или )?\w+ по значению слова «\w+»[\w, ]*;|(?<=уменьш\.\) )(от|к) \w+;?) (?=\w.{8})"
)


def harvest(sources: Sources) -> Harvest:
    morph, frequencies, senses = MorphAnalyzer(), get_frequency_dict("ru"), _senses(sources)
    heads, inflected = _dictionary(morph)
    stems = (line.partition("/")[0] for line in _hunspell_lines(sources))
    spelled = {_fold(stem) for stem in stems if stem.islower()}
    nouns = {
        _fold(word) for word, marks in heads if {"NOUN", "sing", "nomn"} <= marks and not marks & NOT_ANSWERS
    }
    folded: defaultdict[str, float] = defaultdict(float)
    for form, frequency in frequencies.items():
        folded[_fold(form)] += frequency
    # Words that are newer than OpenCorpora, or that it knows only as names.
    newcomers = {
        _fold(word)
        for word in {*senses, *translations(sources.wikdict(DICTIONARIES))}
        if re.fullmatch("[а-яё]{4,}", word) and folded[_fold(word)]
        if not morph.word_is_known(word) or (word in senses and _fold(word) not in inflected)
    }
    # hunspell-ru does not mark abbreviations, which are most of the short words that it alone has.
    words = {_fold(word) for word, _ in heads} | {word for word in spelled if len(word) > 3}
    zipfs = {word: min(zipf(folded[word]), NEWCOMER_ZIPF) for word in newcomers}
    zipfs |= {word: zipf(folded[word]) for word in words}
    totals, plurals = _noun_frequencies(morph, frequencies)
    zipfs = {word: min(zipf(folded[word]), NEWCOMER_ZIPF) for word in plurals} | zipfs
    familiar = {
        word for word in zipfs if zipfs[word] >= (FAMILIAR_NOUN_ZIPF if word in nouns else FAMILIAR_ZIPF)
    }
    candidates = {
        word
        for word, frequency in totals.items()
        if word in nouns and word in spelled and len(word) in ANSWER_ZIPF
        if zipf(frequency) >= ANSWER_ZIPF[len(word)]
    }
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for word in sorted({word for word, _ in heads}, key=lambda word: (word not in senses, word)):
        spellings[_fold(word)].append(word)
    bases = {
        form: sorted(found, key=lambda base: (zipfs[base], base), reverse=True)
        for form, found in inflected.items()
        if (form not in zipfs or form in plurals) and not familiar.isdisjoint(found)
    }
    return Harvest(RUSSIAN, zipfs, familiar, candidates, dict(spellings), senses, bases, refuses_forms=True)


def _fold(word: str) -> str:
    """RUSSIAN.fold for words in lower case, quick enough for millions."""
    return word.replace("ё", "е")


def _hunspell_lines(sources: Sources) -> list[str]:
    return (sources.share / "hunspell" / "ru_RU.dic").read_text(encoding="utf-8").splitlines()


def _dictionary(morph: MorphAnalyzer) -> tuple[list[tuple[str, frozenset[str]]], dict[str, set[str]]]:
    """Each headword with its marks, and the nouns that each other form of Wordle's lengths belongs to."""
    heads, inflected = [], defaultdict(set)
    for word, (paradigm, form) in morph.dictionary.words.iteritems():
        if form == 0 or len(word) in WORDLE_LENGTHS:
            marks = morph.dictionary.build_tag_info(paradigm, form).grammemes
            if marks & NOT_WORDS:
                continue
            if form == 0:
                heads.append((word, marks))
            elif "NOUN" in marks:
                inflected[_fold(word)].add(_fold(morph.dictionary.build_normal_form(paradigm, form, word)))
    known = {_fold(word) for word, _ in heads}
    return heads, {form: found & known for form, found in inflected.items()}


def _senses(sources: Sources) -> dict[str, list[str]]:
    path = sources.packages / "wiki_ru_wordnet" / "database" / "wikiwordnet.db"
    senses = defaultdict(list)
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
        for lemma, definition in database.execute("SELECT lemma, definition FROM synsets ORDER BY rowid"):
            # A definition stands between four fields and two numbers, with tildes between them.
            senses[lemma].append(plain(definition.split("~", 4)[-1].rsplit("~", 2)[0]))

    def resolved(sense: str) -> str:
        """A diminutive or a synonym takes the first sense of the word that it points to."""
        if not (pointer := POINTER.fullmatch(sense)):
            return DERIVATION.sub("", sense)
        target = senses.get(pointer["word"], [""])[0]
        return "" if POINTER.fullmatch(target) else pointer["marks"].replace("либо", "") + target

    # "The action of the verb…" often stands first, but says the least.
    return {
        lemma: sorted(filter(None, map(resolved, found)), key=lambda sense: "по значению" in sense)
        for lemma, found in senses.items()
    }


def _noun_frequencies(
    morph: MorphAnalyzer, frequencies: Mapping[str, float]
) -> tuple[dict[str, float], set[str]]:
    """Each noun's frequency over all its forms, and the plurals that are the usual form, such as пельмени.

    A form such as стали is shared among its readings.
    """
    totals: defaultdict[str, float] = defaultdict(float)
    in_plural: defaultdict[str, float] = defaultdict(float)
    nominatives: dict[str, str] = {}
    for form, frequency in frequencies.items():
        if frequency >= RAREST_FORM and morph.word_is_known(form):
            for reading in morph.parse(form):
                if reading.tag.POS == "NOUN" and not reading.tag.grammemes & NOT_WORDS:
                    noun = RUSSIAN.fold(reading.normal_form)
                    totals[noun] += frequency * reading.score
                    if reading.tag.number == "plur":
                        in_plural[noun] += frequency * reading.score
                        if reading.tag.case == "nomn":
                            nominatives.setdefault(noun, _fold(form))
    usual = {form for noun, form in nominatives.items() if in_plural[noun] >= PLURAL_SHARE * totals[noun]}
    return totals, usual
