"""The corrections in data/labels/CODE. data/README.md describes the files, any of which may be absent."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from games.words.alphabet import Alphabet, alphabet_for

_NOTHING = re.compile("(?!)")


@dataclass(frozen=True)
class Labels:
    alphabet: Alphabet
    allow: frozenset[str] = frozenset()
    deny: frozenset[str] = frozenset()
    accept: frozenset[str] = frozenset()
    reject: frozenset[str] = frozenset()
    offensive: re.Pattern[str] = _NOTHING
    innocent: re.Pattern[str] = _NOTHING  # exceptions to `offensive`
    unfit: re.Pattern[str] = _NOTHING  # words that rule a sense out
    spellings: Mapping[str, str] = field(default_factory=dict)
    senses: Mapping[str, list[str]] = field(default_factory=dict)
    bases: Mapping[str, str] = field(default_factory=dict)  # of irregular forms, both as they are spelt

    @classmethod
    def read(cls, folder: Path, language: str) -> "Labels":
        alphabet = alphabet_for(language)
        return cls(
            alphabet,
            allow=frozenset(entries(folder / "allow.txt", alphabet)),
            deny=frozenset(entries(folder / "deny.txt", alphabet)),
            accept=frozenset(entries(folder / "accept.txt", alphabet)),
            reject=frozenset(entries(folder / "reject.txt", alphabet)),
            offensive=wildcards(entries(folder / "offensive.txt", alphabet)),
            innocent=wildcards(entries(folder / "innocent.txt", alphabet)),
            unfit=wildcards(entries(folder / "unfit.txt", alphabet)),
            spellings={alphabet.fold(word): word for word in _words(folder / "spellings.txt")},
            senses=_choices(folder / "senses.txt", alphabet),
            bases=_bases(folder / "forms.txt"),
        )

    def offends(self, word: str) -> bool:
        return bool(self.offensive.fullmatch(word)) and not self.innocent.fullmatch(word)


def entries(path: Path, alphabet: Alphabet) -> list[str]:
    """The folded entries of a label file. One that could match no word is a mistake, not a no-op."""
    found = ["*".join(map(alphabet.fold, entry.split("*"))) for entry in _words(path)]
    for entry in found:
        if strangers := alphabet.strangers(entry.replace("*", "")):
            raise ValueError(f"{path}: {entry!r} has {strangers!r}, which is not in the alphabet")
    return found


def wildcards(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(pattern).replace(r"\*", ".*") for pattern in patterns))


def _choices(path: Path, alphabet: Alphabet) -> dict[str, list[str]]:
    """Lines of `word: choice | choice`. A later line for a word replaces an earlier one."""
    choices = {}
    for line in filter(str.strip, _lines(path)):
        word, _, rest = line.partition(":")
        phrases = [phrase.strip() for phrase in rest.split("|")]
        if not all(phrases):
            raise ValueError(f"{path}: write {line!r} as 'word: words of a sense', or as 'word: -'")
        choices[alphabet.fold(word.strip())] = phrases
    return choices


def _bases(path: Path) -> dict[str, str]:
    """Lines of `base: form form`."""
    rows = (line.partition(":") for line in _lines(path))
    return {form: base.strip() for base, _, forms in rows for form in forms.split()}


def _words(path: Path) -> list[str]:
    return [word for line in _lines(path) for word in line.split()]


def _lines(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
    except UnicodeDecodeError:
        raise ValueError(f"{path}: save the file as UTF-8") from None
    return [line.partition("#")[0] for line in text.splitlines()]
