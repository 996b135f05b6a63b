"""The four directions, and the ways in which people type them."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}  # rows down, columns right
OPPOSITE = {"u": "d", "d": "u", "l": "r", "r": "l"}


class _Spelling(NamedTuple):
    """One language's directions, without accents, in the order up, down, left, right."""

    letters: str
    words: tuple[str, str, str, str]
    prepositions: str = ""
    ordinary: str = ""  # words spelt with the four letters alone, yet far likelier to be talk or a guess


_SPELLINGS = {
    "en": _Spelling(
        "udlr", ("up", "down", "left", "right"), "", "dud dull dur durr lul lull lulu rudd urdu url"
    ),
    "ru": _Spelling("внлп", ("вверх наверх верх", "вниз низ", "влево налево лево", "вправо направо право")),
    "de": _Spelling("oulr", ("oben hoch rauf", "unten runter", "links", "rechts"), "nach", "lol rollo"),
    "fr": _Spelling("hbgd", ("haut", "bas", "gauche", "droite"), "a en"),
    "es": _Spelling(
        "sbid", ("arriba sube subir", "abajo baja bajar", "izquierda", "derecha"), "a la", "bis ibis"
    ),
    "pt": _Spelling("cbed", ("cima", "baixo", "esquerda", "direita"), "a para pra", "de bebe cede"),
    "pl": _Spelling("gdlp", ("gora gore gory", "dol doł dołu", "lewo", "prawo"), "w na do"),
    "nl": _Spelling(
        "bolr", ("boven omhoog", "onder omlaag beneden", "links", "rechts"), "naar", "bol boor lol oor rol"
    ),
    # Su and sinistra begin alike, so the letters are those of alto and basso.
    "it": _Spelling(
        "absd",
        ("alto su sopra", "basso giu sotto", "sinistra sx", "destra dx"),
        "a in",
        "ad baba bada basa bassa da sa",
    ),
    "uk": _Spelling(
        "внлп",
        (
            "вгору угору догори",
            "униз вниз донизу додолу",
            "ліворуч вліво уліво наліво ліво",
            "праворуч вправо управо направо право",
        ),
    ),
    # Sol and sağ begin alike, so they go by their last letters. Ğ loses its mark with the accents.
    "tr": _Spelling(
        "yalg",
        ("yukarı yukari yukarıya", "asagı asagi asagıya", "sol sola", "sag saga"),
        "",
        "aga agla ala alay ay aya ayla gala ya yag yay yaya yayla",
    ),
}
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
