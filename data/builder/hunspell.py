"""The stems of a hunspell dictionary, and the words that its affixes make of them. No compounds."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple


class Stem(NamedTuple):
    word: str
    flags: tuple[str, ...]
    notes: str


class Affix(NamedTuple):
    strip: str
    add: str
    flags: tuple[str, ...]  # of the affixes that may follow it


class Hunspell:
    def __init__(self, share: Path, name: str, apostrophe: str = "'") -> None:
        """Words with an apostrophe are left out, unless it is to be read as the letter ʼ."""
        paths = (share / "hunspell" / f"{name}.{kind}" for kind in ("aff", "dic"))
        rules, stems = (
            path.read_text(encoding="utf-8-sig").replace("'", apostrophe).splitlines() for path in paths
        )
        rows = [line.split() for line in rules]
        settings = {row[0]: row[1] for row in rows if len(row) == 2}
        self._flag = re.compile({"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), "."))
        self._no_word = {settings.get("NEEDAFFIX"), settings.get("FORBIDDENWORD")}
        # By kind and flag, and then by condition, so that each condition is tried once.
        self._affixes: defaultdict[tuple[str, str], dict[re.Pattern[str], list[Affix]]] = defaultdict(dict)
        for kind, flag, strip, added, condition, *_ in (row for row in rows if _is_affix(row)):
            add, flags = self._split(added)
            if add == "0" or (add.isalpha() and add.islower()):  # no elision, and no pronoun after a hyphen
                fits = re.compile(f"{condition}$" if kind == "SFX" else f"^{condition}")
                affix = Affix(strip.strip("0"), add.strip("0"), flags)
                self._affixes[kind, flag].setdefault(fits, []).append(affix)
        entries = (re.split(r"\t| (?=\w\w:)", line, maxsplit=1) for line in stems[1:])
        every = (Stem(*self._split(entry), "".join(notes)) for entry, *notes in entries)
        self.stems = [stem for stem in every if stem.word.isalpha() and stem.word.islower()]

    def words(self) -> Iterator[str]:
        """Some come more than once."""
        for stem in self.stems:
            forms = [] if self._no_word.intersection(stem.flags) else [stem.word]
            forms += self._suffixed(stem.word, stem.flags)
            yield from forms
            for prefix in self._fitting("PFX", stem.word, stem.flags):
                yield from (prefix.add + form.removeprefix(prefix.strip) for form in forms)

    def inflections(self, derivations: Collection[str] = ()) -> Iterator[tuple[str, str]]:
        """Each form with its stem. `derivations` are the flags that make other words, as -ness does."""
        for stem in self.stems:
            flags = tuple(flag for flag in stem.flags if flag not in derivations)
            yield from ((form, stem.word) for form in self._suffixed(stem.word, flags))

    def _suffixed(self, word: str, flags: tuple[str, ...], first: bool = True) -> list[str]:
        forms = []
        for suffix in self._fitting("SFX", word, flags):
            if word.endswith(suffix.strip):
                form = word.removesuffix(suffix.strip) + suffix.add
                if self._no_word.isdisjoint(suffix.flags):
                    forms.append(form)
                if first and suffix.flags:
                    forms += self._suffixed(form, suffix.flags, first=False)
        return forms

    def _fitting(self, kind: str, word: str, flags: tuple[str, ...]) -> Iterator[Affix]:
        for flag in flags:
            for fits, affixes in self._affixes[kind, flag].items():
                if fits.search(word):
                    yield from affixes

    def _split(self, entry: str) -> tuple[str, tuple[str, ...]]:
        word, _, flags = entry.partition("/")
        return word, tuple(self._flag.findall(flags))


def _is_affix(row: list[str]) -> bool:
    return len(row) >= 5 and row[0] in {"SFX", "PFX"} and row[2] not in {"Y", "N"}
