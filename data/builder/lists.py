"""From what the dictionaries say, and the labels, to the files that ship."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from games.words.alphabet import Alphabet

WORD_LENGTHS = range(2, 21)
WORDLE_LENGTHS = range(4, 9)
ANSWER_LENGTHS = range(4, 13)
TOP_ZIPF = 7


@dataclass(frozen=True)
class Harvest:
    """What the dictionaries of a language offer, before any label is applied."""

    alphabet: Alphabet
    zipf: Mapping[str, float]  # every word, folded
    familiar: set[str]  # worth their space at lengths that Wordle does not use
    candidates: set[str]  # common base forms


@dataclass(frozen=True)
class Labels:
    allow: frozenset[str]
    deny: frozenset[str]
    offensive: re.Pattern[str]
    innocent: re.Pattern[str]  # exceptions to `offensive`

    @classmethod
    def read(cls, folder: Path, alphabet: Alphabet) -> "Labels":
        return cls(
            allow=frozenset(entries(folder / "allow.txt", alphabet)),
            deny=frozenset(entries(folder / "deny.txt", alphabet)),
            offensive=wildcards(entries(folder / "offensive.txt", alphabet)),
            innocent=wildcards(entries(folder / "innocent.txt", alphabet)),
        )

    def offends(self, word: str) -> bool:
        return bool(self.offensive.fullmatch(word)) and not self.innocent.fullmatch(word)


def entries(path: Path, alphabet: Alphabet) -> list[str]:
    """The folded entries of a label file. One that could match no word is a mistake, not a no-op."""
    try:
        lines = alphabet.fold(path.read_text(encoding="utf-8-sig")).splitlines()
    except UnicodeDecodeError:
        raise ValueError(f"{path}: save the file as UTF-8") from None
    found = [entry for line in lines for entry in line.partition("#")[0].split()]
    for entry in found:
        if strangers := alphabet.strangers(entry.replace("*", "")):
            raise ValueError(f"{path}: {entry!r} has {strangers!r}, which is not in the alphabet")
    return found


def wildcards(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(pattern).replace(r"\*", ".*") for pattern in patterns))


def render(harvest: Harvest, labels: Labels) -> dict[str, str]:
    """The text of each shipped file, by its name."""
    if both := labels.allow & labels.deny:
        raise ValueError(f"Both allowed and denied: {' '.join(sorted(both))}")
    spelled = {word for word in harvest.zipf if not harvest.alphabet.strangers(word)}
    if unknown := labels.allow - spelled:
        raise ValueError(f"Allowed, but in no dictionary: {' '.join(sorted(unknown))}")
    chosen = (harvest.candidates & spelled | labels.allow) - labels.deny
    answers = {word for word in chosen if len(word) in ANSWER_LENGTHS and not labels.offends(word)}
    words = answers | {word for word in spelled if _is_kept(word, harvest)}
    digits = {word: min(TOP_ZIPF, round(harvest.zipf[word])) for word in words}
    return {
        "words.txt": _blocks({word: f"{word} {digit}" for word, digit in digits.items()}),
        "answers.txt": _blocks({word: word for word in answers}),
        "offensive.txt": _blocks({word: word for word in words if labels.offends(word)}),
    }


def _is_kept(word: str, harvest: Harvest) -> bool:
    return len(word) in WORDLE_LENGTHS or (len(word) in WORD_LENGTHS and word in harvest.familiar)


def _blocks(lines: Mapping[str, str]) -> str:
    """Each word's line, in sorted blocks of one word length with an empty line between them."""
    ordered = sorted(lines, key=lambda word: (len(word), word))
    return "\n".join("".join(f"{lines[word]}\n" for word in block) for _, block in groupby(ordered, len))
