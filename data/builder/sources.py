"""Readers of the dictionary packages. They read data, and run none of a package's code."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

_HEADWORD = re.compile(r"^(\S[^/\n]*?) /.*/(?: <(\w+).*>)?\n", re.MULTILINE)
_NUMBER = re.compile(r"^ ?\d+\.(?!\d) ?")
# Such as "1. en 2.", "2 en 3." or "B 1.".
_NUMBERS = re.compile(r"^ ?(?:(?:[A-C]|of|en|onscheidbaar|\d+[.,]?) +)*\d+\.(?!\d) ?")
_OPEN_CLASSES = frozenset({"n", "v", "adj", "adv"})


@dataclass(frozen=True)
class Entry:
    """An entry of a WikDict dictionary: a translation, then more of them among the headword's senses."""

    headword: str
    part: str
    lines: list[str]


@dataclass(frozen=True)
class Sources:
    """Debian's packages are unpacked into the root, and those of npm and PyPI into its `packages`."""

    root: Path

    @property
    def share(self) -> Path:
        return self.root / "usr" / "share"

    @property
    def packages(self) -> Path:
        return self.root / "packages"

    def word_list(self, name: str) -> list[str]:
        return (self.share / "dict" / name).read_text(encoding="utf-8").splitlines()

    def table(self, package: str, name: str) -> dict[str, list[str]]:
        """One of denckring's files. A line is a word, and perhaps a tab and values with ` | ` between."""
        lines = _unzip(self.packages / package / "data" / f"{name}.txt.gz").splitlines()
        return {word: rest.split(" | ") for word, _, rest in (line.partition("\t") for line in lines)}

    def wikdict(self, pairs: str) -> list[Entry]:
        entries = []
        for pair in pairs.split():
            parts = _HEADWORD.split(_unzip(self.share / "dictd" / f"freedict-{pair}.dict.dz"))
            for headword, part, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                entries.append(Entry(headword, part or "", body.splitlines()))
        return entries


def lemmas(entries: Iterable[Entry]) -> set[str]:
    """Nouns, verbs, adjectives and adverbs, without names."""
    return {entry.headword for entry in entries if entry.part in _OPEN_CLASSES}


def voted_senses(entries: Iterable[Entry], is_sense: Callable[[str], bool]) -> dict[str, list[str]]:
    """The sense that most dictionaries translate comes first: that is the everyday one, as a rule."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        if entry.part != "pn":
            votes[entry.headword].update(_NUMBERS.sub("", line) for line in entry.lines[1:] if is_sense(line))
    return {word: [sense for sense, _ in counts.most_common()] for word, counts in votes.items()}


def is_unnumbered(line: str) -> bool:
    return not _NUMBER.match(line)


def translations(entries: Iterable[Entry]) -> Iterator[str]:
    """Those of one word. Some senses in the headword's language are among them."""
    for entry in entries:
        for line in entry.lines:
            yield from (part.strip() for part in re.sub(r"\d+\.|[\u0301\u0300]", "", line).split(","))


def _unzip(path: Path) -> str:
    return gzip.decompress(path.read_bytes()).decode()
