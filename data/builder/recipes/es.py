"""Spanish: words from RLA-ES's hunspell dictionary and wspanish. No package has real definitions."""

import re
from collections.abc import Iterator

from data.builder.gathering import EVERYDAY_ZIPF, frequencies_of, gather, seen, sized
from data.builder.hunspell import Hunspell
from data.builder.lists import Harvest
from data.builder.sources import Sources

DERIVATIONS = "ABCFHJKLMNOPQT"  # hunspell's flags for -ción, -ble, -ismo and the like
NOMINAL = frozenset("GS")  # its flags for gender and number
UNSTRESSED = str.maketrans("áéíóú", "aeiou")
BEFORE_I = {"c": "qu", "g": "gu", "z": "c"}
WITH_PRONOUN = re.compile("(.{3,}?)(?:[mts]e(?:l[oa]s?)?|nos|l[eoa]s?)")


def harvest(sources: Sources) -> Harvest:
    hunspell = Hunspell(sources.share, "es_ES")
    headwords = set(filter(str.islower, sources.word_list("spanish")))
    lemmas = headwords & {stem.word for stem in hunspell.stems}
    words = {*hunspell.words(), *headwords}
    nominals = {stem.word for stem in hunspell.stems if NOMINAL.intersection(stem.flags)}
    # A noun such as sal is a word of its own before it is a form of salir.
    inflections = [
        (form, base)
        for form, base in hunspell.inflections(DERIVATIONS)
        if form not in lemmas or not re.search("[aeií]r$", base) or re.search("[aií]d[oa]$", form)
    ]
    # Some nouns, such as dedo, are no stem in hunspell, which makes them with a prefix.
    inflected = {form for form, base in inflections if base in nominals}
    nominals |= {word for word in headwords - inflected if f"{word}s" in words}
    made = [(form, base) for base in seen("es", nominals) for form in _sized(base) if form not in words]
    singulars = seen("es", (form for form, _ in made))
    everyday = (
        word for word in seen("es", nominals & lemmas, EVERYDAY_ZIPF) if re.search("...[^i][ao]$", word)
    )
    singulars |= {f"{_stem(word)}it{word[-1]}" for word in everyday}
    made = [(form + plural, base) for form, base in made if form in singulars for plural in _endings(form)]
    made += _with_pronouns(words, {word for word in lemmas if re.search("[aei]r$", word)})
    return gather("es", words | {form for form, _ in made}, lemmas, inflections=inflections + made)


def _with_pronouns(words: set[str], verbs: set[str]) -> Iterator[tuple[str, str]]:
    """An infinitive, gerund or command with a pronoun joined on, if wordfreq has met it: hablarlo, súbelo."""
    for form in frequencies_of("es"):
        if form not in words and (found := WITH_PRONOUN.fullmatch(form)):
            plain = found[1].translate(UNSTRESSED)
            bases = [plain]
            if plain != found[1]:  # without the accent that the pronoun brings, it is mostly a name
                root = re.sub("(ando|iendo|[ae])$", "", plain)
                bases += [root + ending for ending in ("ar", "er", "ir") if root != plain]
            if known := [base for base in bases if base in verbs]:
                yield form, max(known, key=lambda base: frequencies_of("es").get(base, 0))


def _stem(word: str) -> str:
    """Without its last vowel, and spelt for an ending in e or i."""
    stem = re.sub("i?[aeo]$", "", word.translate(UNSTRESSED))
    return stem[:-1] + BEFORE_I.get(stem[-1:], stem[-1:])


def _sized(word: str) -> Iterator[str]:
    """Diminutives, superlatives and augmentatives: gatito, cafecito, buenísimo, cochazo, fiestón."""
    stem, plain = _stem(word), word.translate(UNSTRESSED)
    starts = (f"{stem}it", f"{stem}ecit", f"{plain}cit", f"{stem}ísim")
    return sized(word, plain, stem, starts, ("azo", "aza", "ote", "ota", "ón"))


def _endings(form: str) -> tuple[str, ...]:
    """Those of the singular and, after a vowel, the plural."""
    return ("",) if form.endswith("n") else ("", "s")
