"""English: words from SCOWL, word-list and WikDict, sorted out with WordNet, which has the senses."""

from pathlib import Path

from wordfreq import zipf_frequency

from data.builder.lists import NEWCOMER_ZIPF, Harvest
from data.builder.sources import Sources, is_unnumbered, voted_senses
from data.builder.wordnet import WordNet
from games.words.alphabet import ENGLISH

# A SCOWL level is the size of dictionary that a word belongs in: 35 is small, 80 is huge.
ANSWER_LEVEL, FAMILIAR_LEVEL, GUESS_LEVEL = 35, 60, 80
FAMILIAR_ZIPF = 2.0
# The least Zipf frequency of an answer, by length: a long word must be commoner to be found.
ANSWER_ZIPF = {4: 3.0, 5: 2.7, 6: 3.2, 7: 3.4, 8: 3.5, 9: 3.8, 10: 3.8, 11: 3.8, 12: 3.7}
DICTIONARIES = "eng-fin eng-bul eng-jpn"
RAREST_NEWCOMER_ZIPF = 1.0  # of a word that Wiktionary has and the word lists lack


def harvest(sources: Sources) -> Harvest:
    scowl = sources.share / "dict" / "scowl"
    levels = _levels(scowl, "*-words.*")
    american = _levels(scowl, "english-words.*", "american-words.*")
    listed = (sources.packages / "word-list" / "words.txt").read_text(encoding="utf-8").split()
    entries = [entry for entry in sources.wikdict(DICTIONARIES) if entry.headword.islower()]
    headwords = {
        entry.headword for entry in entries if entry.part in {"n", "v", "adj"} and entry.headword[3:]
    }
    zipf = {word: zipf_frequency(word, "en") for word in {*levels, *listed}}
    for word in headwords - zipf.keys():
        if (seen := zipf_frequency(word, "en")) >= RAREST_NEWCOMER_ZIPF:
            zipf[word] = min(seen, NEWCOMER_ZIPF)
    familiar = {word for word in zipf if _is_familiar(word, levels.get(word, GUESS_LEVEL), zipf[word])}
    wordnet = WordNet(sources.share / "wordnet")
    candidates = {
        word
        for word, level in american.items()
        if level <= ANSWER_LEVEL and len(word) in ANSWER_ZIPF
        if zipf[word] >= ANSWER_ZIPF[len(word)] and wordnet.is_base_form(word)
    }
    senses = voted_senses(entries, is_unnumbered) | wordnet.senses()
    bases = {
        word: sorted(found, key=lambda base: (zipf[base], base), reverse=True)
        for word in familiar
        if (found := wordnet.bases(word) & zipf.keys())
    }
    return Harvest(ENGLISH, zipf, familiar, candidates, senses=senses, bases=bases)


def _is_familiar(word: str, level: int, zipf: float) -> bool:
    if len(word) <= 3:
        return any(vowel in word for vowel in "aeiouy")  # SCOWL lists "ks" and "lx" as words
    return level <= FAMILIAR_LEVEL or zipf >= FAMILIAR_ZIPF


def _levels(scowl: Path, *patterns: str) -> dict[str, int]:
    """The lowest level of each word, up to GUESS_LEVEL."""
    levels: dict[str, int] = {}
    for path in (path for pattern in patterns for path in scowl.glob(pattern)):
        level = int(path.suffix[1:])
        if level <= GUESS_LEVEL:
            for word in path.read_text(encoding="utf-8").split():
                levels[word] = min(level, levels.get(word, level))
    if not levels:
        raise FileNotFoundError(f"No SCOWL word lists in {scowl}")
    return levels
