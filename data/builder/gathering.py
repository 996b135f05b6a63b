"""What most recipes share: words and lemmas, as they are spelt, are folded for play and ranked."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import log10

from wordfreq import get_frequency_dict

from data.builder.lists import WORDLE_LENGTHS, Harvest
from games.words.alphabet import alphabet_for

# How many of the commonest lemmas of each length are candidates for answers.
QUOTAS = {4: 400, 5: 900, 6: 650, 7: 600, 8: 550, 9: 250, 10: 200, 11: 120, 12: 80}
RAREST_ANSWER_ZIPF = 3.0
FAMILIAR_ZIPF, FAMILIAR_LEMMA_ZIPF = 2.5, 2.0
EVERYDAY_ZIPF = 4.0  # so common a word has a diminutive, whether or not wordfreq has met it
SHORTEST_AUGMENTED = 4  # a shorter root with -ón or -ão is mostly a name or another word
LONGEST_ENDING = 2
PLAIN_SHARE = 0.3  # of an accented word's frequency; up to this, its plain spelling is mostly haste


def zipf(frequency: float) -> float:
    return log10(frequency) + 9 if frequency else 0.0


@lru_cache(maxsize=1)
def frequencies_of(language: str) -> Mapping[str, float]:
    """Those of wordfreq, with the apostrophe as a letter where the language plays it as one."""
    found: dict[str, float] = get_frequency_dict(language)
    if "ʼ" not in alphabet_for(language).letters:
        return found
    return {word.replace("'", "ʼ"): frequency for word, frequency in found.items()}


def gather(
    language: str,
    words: Iterable[str],
    lemmas: Collection[str],
    senses: Mapping[str, Sequence[str]] | None = None,
    names: Collection[str] = (),
    inflections: Iterable[tuple[str, str]] = (),
    quotas: Mapping[int, int] = QUOTAS,
) -> Harvest:
    """A lemma counts only if it is among the words. Names are guesses, but count as unseen.

    An inflection is a form and its base, as they are spelt.
    """
    alphabet, frequencies = alphabet_for(language), frequencies_of(language)
    letters = frozenset(alphabet.letters)

    def frequency(spelt: str) -> float:
        return 0 if spelt in names else frequencies.get(spelt.casefold(), 0)  # wordfreq writes ß as ss

    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for spelt in {word for word in words if len(word) in WORDLE_LENGTHS or word.casefold() in frequencies}:
        word = spelt if letters.issuperset(spelt) else alphabet.fold(spelt)
        if letters.issuperset(word):
            spellings[word].append(spelt)
    for forms in spellings.values():
        forms.sort(key=lambda spelt: (spelt not in lemmas, -frequency(spelt), not spelt.islower(), spelt))
    zipfs = {word: zipf(max(map(frequency, forms))) for word, forms in spellings.items()}
    ranks = {word: zipf(frequency(forms[0])) for word, forms in spellings.items() if forms[0] in lemmas}
    common = sorted(
        (word for word in ranks if ranks[word] >= RAREST_ANSWER_ZIPF), key=lambda w: (-ranks[w], w)
    )
    candidates = {
        word for length, quota in quotas.items() for word in [w for w in common if len(w) == length][:quota]
    }
    familiar = {
        word for word in zipfs if zipfs[word] >= (FAMILIAR_LEMMA_ZIPF if word in ranks else FAMILIAR_ZIPF)
    }
    found: defaultdict[str, set[str]] = defaultdict(set)
    for form, base in inflections:
        if form != base and form.casefold() in frequencies:
            found[form].add(base)

    def likeliest_first(form: str) -> list[str]:
        """A base with only an ending added comes first: pilas is from pila rather than from pilar."""
        bare = {form[:-cut]: cut for cut in range(1, LONGEST_ENDING + 1)}
        return sorted(found[form], key=lambda base: (bare.get(base, len(form)), -frequency(base), base))

    bases = {form: likeliest_first(form) for form in found}
    for word in familiar:  # a rare word that looks like a common one typed without accents is left out
        main, *others = spellings[word]
        spellings[word] = [main] + [
            spelt for spelt in others if spelt != word or frequency(spelt) >= PLAIN_SHARE * frequency(main)
        ]
    return Harvest(alphabet, zipfs, familiar, candidates, dict(spellings), senses or {}, bases)


def seen(language: str, words: Iterable[str], least_zipf: float = 0) -> set[str]:
    """Those that wordfreq has met. A rule makes many words that nobody uses."""
    frequencies = frequencies_of(language)
    return {word for word in words if zipf(frequencies.get(word.casefold(), 0)) > least_zipf}


def sized(
    word: str, plain: str, stem: str, starts: Iterable[str], augmentatives: Iterable[str]
) -> Iterator[str]:
    """A Spanish or Portuguese word's diminutives, superlatives and augmentatives.

    `plain` is the word without its stress mark. `starts` take a gender's vowel, unless `stem` is one letter.
    """
    if len(stem) > 1:
        genders = "a" if word.endswith("a") else "oa"
        yield from (start + gender for start in starts for gender in genders)
    if len(root := re.sub("[aeo]$", "", plain)) >= SHORTEST_AUGMENTED:
        yield from (root + ending for ending in augmentatives)
