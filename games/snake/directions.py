"""The four directions, and the ways in which people type them."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from games.move_words import DIRECTIONS

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}  # rows down, columns right
OPPOSITE = {"u": "d", "d": "u", "l": "r", "r": "l"}


class _Spelling(NamedTuple):
    """One language's directions, without accents, in the order up, down, left, right."""

    letters: str
    words: list[str]
    prepositions: str = ""
    ordinary: str = ""  # words spelt with the four letters alone, yet far likelier to be talk or a guess


_SPELLINGS = {code: _Spelling(**fields) for code, fields in DIRECTIONS.items()}
_EVERYWHERE = ("en", "ru")
_ARROWS = dict(zip("↑↓←→⬆⬇⬅➡👆👇👈👉", "udlr" * 3, strict=True))
_SEPARATORS = re.compile(r"[\s,.;!\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]+")  # with emoji modifiers
_PLAIN_RUN = 4


def read_directions(text: str, language: str = "") -> str:
    """A letter of `udlr` for each direction in the text, or nothing if it holds anything else.

    The whole text is read in the `language` if it can be, and otherwise as English or Russian. So in French
    `dd` goes right, while `uurrd` ends with a step down.
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    words, common = _SEPARATORS.split(plain), [_SPELLINGS[code] for code in _EVERYWHERE]
    own = _SPELLINGS.get(language)
    return (own and _read(words, [own], [own, *common])) or _read(words, common, common)


def _read(words: list[str], lettering: list[_Spelling], wording: list[_Spelling]) -> str:
    signs, meanings = dict(_ARROWS), {}
    for spelling in lettering:
        signs.update(zip(spelling.letters, "udlr", strict=True))
    for spelling in wording:
        meanings.update(dict.fromkeys(spelling.prepositions.split(), ""))
        for direction, names in zip("udlr", spelling.words, strict=True):
            meanings.update(dict.fromkeys(names.split(), direction))
    ordinary = {word for spelling in wording for word in spelling.ordinary.split()}
    directions = []
    for word, following in pairwise([*words, ""]):
        # Italian "a" is a preposition before a direction's name, and otherwise the letter for up.
        if word in meanings and (word not in signs or meanings.get(following)):
            directions.append(meanings[word])
        elif word not in ordinary and all(sign in signs for sign in word):
            directions.extend(signs[sign] for sign in word)
        else:
            return ""
    return "".join(directions)


def plainly_directions(text: str) -> bool:
    """Whether directions could not be a remark between people, as "right" or "👆" could."""
    return len(read_directions(text)) >= _PLAIN_RUN or any(arrow in text for arrow in "↑↓←→⬆⬇⬅➡")
