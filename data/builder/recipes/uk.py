"""Ukrainian: words and their forms from hunspell. pymorphy3 only tells which of them are base forms."""

from pymorphy3 import MorphAnalyzer

from data.builder.gathering import FAMILIAR_LEMMA_ZIPF, frequencies_of, gather, seen
from data.builder.hunspell import Hunspell
from data.builder.lists import Harvest
from data.builder.sources import Sources

PARTS = frozenset({"NOUN", "VERB", "ADJF"})
# pymorphy3's marks for names, abbreviations, pronouns and participles.
UNFIT = frozenset({"Name", "Surn", "Patr", "Geox", "Abbr", "NPRO", "pssv", "actv"})
QUOTAS = {4: 400, 5: 900, 6: 500, 7: 350, 8: 300, 9: 60, 10: 40, 11: 30, 12: 20}
LONGEST_RARE_FORM = 7  # letters; longer forms of words that nobody uses would take megabytes


def harvest(sources: Sources) -> Harvest:
    hunspell, morph = Hunspell(sources.share, "uk_UA", apostrophe="ʼ"), MorphAnalyzer(lang="uk")
    frequencies, stems = frequencies_of("uk"), {stem.word for stem in hunspell.stems}

    def is_base_form(word: str) -> bool:
        """hunspell lists irregular forms, such as люди, among its stems."""
        return any(
            parse.is_known
            and parse.normal_form == parse.word
            and parse.tag.POS in PARTS
            and UNFIT.isdisjoint(parse.tag.grammemes)
            for parse in morph.parse(word.replace("ʼ", "'"))
        )

    inflections = [
        (form, base)
        for form, base in hunspell.inflections()
        if base in frequencies or form in frequencies or len(form) <= LONGEST_RARE_FORM
    ]
    lemmas = set(filter(is_base_form, seen("uk", stems, FAMILIAR_LEMMA_ZIPF)))
    words = stems | {form for form, _ in inflections}
    return gather("uk", words, lemmas, inflections=inflections, quotas=QUOTAS)
