"""Portuguese: words from hunspell dictionaries of Brazil and Portugal. No package has real definitions."""

import re
from collections.abc import Iterator
from itertools import chain

from data.builder.gathering import EVERYDAY_ZIPF, gather, seen, sized
from data.builder.hunspell import Hunspell
from data.builder.lists import Harvest
from data.builder.sources import Sources

LEMMA = re.compile(r"\[CAT=(nc|adj|a_nc|v|adv)\b(?!.*N=p)")
IRREGULAR = re.compile(r"\[\$(\w+)\$")  # an irregular form's note names its base
DERIVATIONS = "BCDGHJMcdijmnoqrtvwy"  # Portugal's flags for -ção, -dor, -mente and the like
UNSTRESSED = str.maketrans("áâéêíóôú", "aaeeioou")
BEFORE_I = {"c": "qu", "g": "gu", "ç": "c"}


def harvest(sources: Sources) -> Harvest:
    brazil, portugal = Hunspell(sources.share, "pt_BR"), Hunspell(sources.share, "pt_PT")
    brazilian = set(brazil.words())
    # An answer is spelt alike in both countries.
    lemmas = {stem.word for stem in portugal.stems if LEMMA.match(stem.notes)} & brazilian
    irregular = ((stem.word, found[1]) for stem in portugal.stems if (found := IRREGULAR.match(stem.notes)))
    # A noun such as canto is a word of its own before it is a form of a verb.
    inflections = [
        (form, base)
        for form, base in chain(portugal.inflections(DERIVATIONS), irregular)
        if form not in lemmas or not base.endswith("r") or re.search("[aií]d[oa]$", form)
    ]
    words = {*brazilian, *portugal.words()}
    made = [(form, base) for base in seen("pt", lemmas) for form in _sized(base)]
    singulars = seen("pt", (form for form, _ in made))
    everyday = (word for word in seen("pt", lemmas, EVERYDAY_ZIPF) if re.search("..[^aeiouã][ao]$", word))
    singulars |= {f"{_stem(word)}inh{word[-1]}" for word in everyday}
    made = [(form + plural, base) for form, base in made if form in singulars for plural in _endings(form)]
    inflections += [(form, base) for form, base in made if form.removesuffix("s") not in lemmas]
    return gather("pt", words | {form for form, _ in made}, lemmas, inflections=inflections)


def _stem(word: str) -> str:
    """Without its last vowel, and spelt for an ending in i."""
    stem = re.sub("[aeo]$", "", word.translate(UNSTRESSED))
    return stem[:-1] + BEFORE_I.get(stem[-1:], stem[-1:])


def _sized(word: str) -> Iterator[str]:
    """Diminutives, superlatives and augmentatives: gatinho, cafezinho, lindíssimo, filmaço, amigona."""
    stem, plain = _stem(word), word.translate(UNSTRESSED)
    starts = (f"{stem}inh", f"{plain}zinh", f"{stem}íssim")
    return sized(word, plain, stem, starts, ("ão", "ona", "aço", "aça"))


def _endings(form: str) -> tuple[str, ...]:
    """Those of the singular and, where it is regular, the plural."""
    return ("",) if form.endswith("ão") else ("", "s")
