"""Polish: words from SJP.pl, and lemmas and senses from WikDict, checked with Morfeusz."""

from morfeusz2 import Morfeusz

from data.builder.gathering import gather, seen
from data.builder.lists import Harvest
from data.builder.sources import Sources, is_unnumbered, lemmas, voted_senses

DICTIONARIES = "pol-eng pol-deu pol-fra pol-ita pol-nld pol-rus pol-spa pol-swe"
RUDE = ("wulg.", "obraź.")


def harvest(sources: Sources) -> Harvest:
    entries, morfeusz = sources.wikdict(DICTIONARIES), Morfeusz(generate=False)

    def is_base_form(word: str) -> bool:
        return any(
            lemma.partition(":")[0] == word and not any(mark in label for label in labels for mark in RUDE)
            for _, _, (_, lemma, _, _, labels) in morfeusz.analyse(word)
        )

    bases = {word for word in lemmas(entries) if word.isalpha() and word.islower() and is_base_form(word)}
    words = list(filter(str.islower, sources.word_list("polish")))
    inflections = (
        (word, lemma.partition(":")[0])
        for word in seen("pl", words)
        for _, _, (form, lemma, tag, _, _) in morfeusz.analyse(word)
        if form == word and not tag.startswith("brev")  # an abbreviation
    )
    return gather("pl", words, bases, voted_senses(entries, is_unnumbered), inflections=inflections)
