"""Turkish: words from hunspell, and lemmas from Zemberek's lexicon, inflected by rule. No definitions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

from data.builder.gathering import EVERYDAY_ZIPF, gather, seen
from data.builder.hunspell import Hunspell
from data.builder.lists import WORDLE_LENGTHS, Harvest
from data.builder.sources import Sources

QUOTAS = {4: 400, 5: 800, 6: 340, 7: 320, 8: 300, 9: 40, 10: 30, 11: 20, 12: 15}
OPEN_CLASSES = ("Noun", "Adj", "Adv", "Verb")
INFLECTED_ZIPF = 2.5  # so common a lemma has all its short forms, whether or not wordfreq has met them
VOWELS = "aâeıiîoöuûü"
VOICELESS = "çfhkpsşt"
VOICED = {"p": "b", "ç": "c", "t": "d", "k": "ğ", "g": "ğ"}
NARROW = dict(zip(VOWELS, "ııiıiiuüuuü", strict=True))  # what I becomes after each vowel


def _chains(*slots: str) -> list[str]:
    """Every ending that takes one suffix from each slot in turn. `-` is no suffix."""
    return ["".join(chain).replace("-", "") for chain in product(*map(str.split, slots))]


# As grammars write them: A and I follow the vowel before them, D is d or t, and a letter in brackets
# stands only where it keeps two vowels or two consonants apart.
_PERSONS = "- (y)Im sIn (y)Iz sInIz lAr"
NOUN_ENDINGS = [
    *_chains("- lAr", "- (I)m (I)n (I)mIz (I)nIz", "- (y)I (y)A DA DAn (n)In (y)lA DAki DIr (y)DI"),
    *_chains("(s)I lArI", "- nI nA ndA ndAn nIn ylA ndAki dIr ydI"),
    *_chains("- DA", "(y)Im sIn (y)Iz sInIz (y)mIş (y)sA (y)ken (y)DIm (y)DIn"),
]
VERB_ENDINGS = [
    *_chains("- mA", "DI sA", "- m n k nIz lAr"),
    *_chains("- mA", "mIş mAlI", f"{_PERSONS} DIr (y)DI"),
    *_chains("- mA", "- (y)AcAk (y)AcAklAr (y)AcAksIn (y)AcAktI (y)AcAktIr (y)AlIm (y)AyIm sIn (y)In (y)Ip"),
    *_chains("- mA", "(y)An (y)AnlAr (y)ArAk (y)IncA mAk mAyA mAyI mAsI (y)Abilir"),
    *_chains("- mA", "DIğ (y)AcAğ", "Im In I InI InA IndA Iz ImIz InIz"),
    *_chains("mAz mAm mAyIz mAzsIn mAzlAr mAzdI mAdAn mAktA mAktAn mAktAdIr (y)AmAz (y)AmAm (y)AmAdI"),
]
TENSE_ENDINGS = _chains(f"{_PERSONS} DI DIm sA ken mIş")  # after the aorist and the present


class Lemma(NamedTuple):
    word: str
    part: str
    traits: list[str]  # how its stem changes, in Zemberek's terms


def harvest(sources: Sources) -> Harvest:
    lexicon = (sources.packages / "zemberek" / "resources" / "lexicon.csv").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in lexicon.splitlines())
    entries = [
        Lemma(row[1], row[3], row[8].split())
        for row in rows
        if row[1].isalpha() and row[1].islower() and row[4] not in ("Prop", "Abbrv") and "Dummy" not in row[8]
    ]
    headwords = {entry.word for entry in entries}
    common = seen("tr", headwords, INFLECTED_ZIPF)
    made = {(form, entry.word) for entry in entries if entry.word in common for form in _forms(entry)}
    forms = {form for form, _ in made}
    forms = seen("tr", forms) | {form for form in forms if len(form) in WORDLE_LENGTHS}
    listed = set(Hunspell(sources.share, "tr_TR").words())
    lemmas = {entry.word for entry in entries if entry.part in OPEN_CLASSES}
    # A noun such as kalem is a word of its own before it is a form of kale.
    inflections = [(form, base) for form, base in made if form not in headwords]
    # Of several bases the last is kept: the longest, as kalem is of kalemi.
    inflections.sort(key=lambda pair: (len(pair[1]), pair[1]))
    found = gather("tr", listed | headwords | forms, lemmas, inflections=inflections, quotas=QUOTAS)
    # wordfreq knows only the commonest Turkish words, so it would drop many long ones that everyone uses.
    everyday = seen("tr", headwords, EVERYDAY_ZIPF)
    attested = {form for form, base in made if base in everyday and form in listed}
    kept = {found.alphabet.fold(word) for word in headwords | attested}
    bases = {form: [base] for form, base in inflections if form in forms or form in attested}
    return replace(
        found,
        zipf=dict.fromkeys(kept, 0.0) | dict(found.zipf),
        familiar=found.familiar | kept,
        bases=bases | dict(found.bases),
    )


def _forms(lemma: Lemma) -> Iterator[str]:
    if lemma.part == "Verb":
        stem = lemma.word[:-3]
        for form in _attach(stem, lemma.traits, VERB_ENDINGS):
            yield re.sub("^([dy])eye", r"\1iye", form) if stem in ("de", "ye") else form
        aorist = "(A)r" if "Aorist_A" in lemma.traits else "(I)r"
        tenses = [*_attach(stem, lemma.traits, [aorist, "mIyor"])]
        # The present takes the place of a last vowel: ara, arıyor.
        tenses += _attach(stem.rstrip(VOWELS), lemma.traits, ["Iyor"])
        for tense in tenses:
            yield from _attach(tense, [], TENSE_ENDINGS)
    # Compounds such as ayakkabı, and su, are irregular. Hunspell has their forms.
    elif lemma.part in ("Noun", "Adj") and "CompoundP3sg" not in lemma.traits and lemma.word != "su":
        yield from _attach(lemma.word, lemma.traits, NOUN_ENDINGS)


def _attach(stem: str, traits: list[str], endings: list[str]) -> Iterator[str]:
    vowel = NARROW[next((letter for letter in reversed(stem) if letter in VOWELS), "e")]
    if "InverseHarmony" in traits:  # saat, saate
        vowel = {"ı": "i", "u": "ü"}.get(vowel, vowel)
    changed = _before_vowel(stem, traits)
    for ending in endings:
        spelt = _spell(ending, vowel, stem[-1])
        yield (changed if spelt.startswith(tuple(VOWELS)) else stem) + spelt


def _before_vowel(stem: str, traits: list[str]) -> str:
    """As in kitabı, rengi, ağzı and hakkı."""
    if "Voicing" in traits:
        stem = stem[:-1] + ("g" if stem.endswith("nk") else VOICED.get(stem[-1], stem[-1]))
    if "LastVowelDrop" in traits and "Aorist_I" not in traits:  # a verb drops it only in the passive
        stem = stem[:-2] + stem[-1]
    return stem + stem[-1] if "Doubling" in traits else stem


@cache
def _spell(ending: str, vowel: str, last: str) -> str:
    """An ending after a stem with this last letter, whose last vowel would make I this one."""
    spelt = ""
    for bracket, sign in re.findall(r"(\(?)(\w)", ending):
        letter = {"I": vowel, "A": "a" if vowel in "ıu" else "e", "D": "t" if last in VOICELESS else "d"}.get(
            sign, sign
        )
        if not bracket or (letter in VOWELS) != (last in VOWELS):
            spelt, last, vowel = spelt + letter, letter, NARROW.get(letter, vowel)
    return spelt
