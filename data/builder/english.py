"""English words from SCOWL and word-list, sorted out with WordNet and wordfreq."""

from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from data.builder.lists import Harvest
from games.words.alphabet import ENGLISH

# A SCOWL level is the size of dictionary that a word belongs in: 35 is small, 80 is huge.
ANSWER_LEVEL, FAMILIAR_LEVEL, GUESS_LEVEL = 35, 60, 80
FAMILIAR_ZIPF = 2.0
# The least Zipf frequency of an answer, by length: a long word must be commoner to be found.
ANSWER_ZIPF = {4: 3.0, 5: 2.7, 6: 3.2, 7: 3.4, 8: 3.5, 9: 3.8, 10: 3.8, 11: 3.8, 12: 3.7}

ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")],
    "adj": [("er", ""), ("er", "e"), ("est", ""), ("est", "e"), ("ly", "")],
    "adv": [],
}


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.lemmas = {part: set(_first_fields(folder / f"index.{part}")) for part in ENDINGS}
        self.irregular = {word for part in ENDINGS for word in _irregular_forms(folder / f"{part}.exc")}

    def is_base_form(self, word: str) -> bool:
        listed = any(word in lemmas for lemmas in self.lemmas.values())
        return listed and word not in self.irregular and not self._has_ending(word)

    def _has_ending(self, word: str) -> bool:
        return not word.endswith("ss") and any(
            word.endswith(ending) and word.removesuffix(ending) + replacement in self.lemmas[part]
            for part, endings in ENDINGS.items()
            for ending, replacement in endings
            if len(word) - len(ending) + len(replacement) > 2
        )


def harvest(share: Path, word_list: Path) -> Harvest:
    scowl = share / "dict" / "scowl"
    levels = _levels(scowl, "*-words.*")
    american = _levels(scowl, "english-words.*", "american-words.*")
    words = {*levels, *word_list.read_text(encoding="utf-8").split()}
    zipf = {word: zipf_frequency(word, "en") for word in words}
    familiar = {word for word in words if _is_familiar(word, levels.get(word, GUESS_LEVEL), zipf[word])}
    wordnet = WordNet(share / "wordnet")
    candidates = {
        word
        for word, level in american.items()
        if level <= ANSWER_LEVEL and len(word) in ANSWER_ZIPF
        if zipf[word] >= ANSWER_ZIPF[len(word)] and wordnet.is_base_form(word)
    }
    return Harvest(ENGLISH, zipf, familiar, candidates)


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


def _rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if line[:1].strip())  # the licence's lines are indented


def _first_fields(path: Path) -> Iterator[str]:
    return (row[0] for row in _rows(path))


def _irregular_forms(path: Path) -> Iterator[str]:
    return (form for form, *bases in _rows(path) if form not in bases)
