"""The four directions, and the ways in which people type them."""

import re

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}  # rows down, columns right
OPPOSITE = {"u": "d", "d": "u", "l": "r", "r": "l"}

_WORDS = {
    word: direction
    for direction, words in {
        "u": ("up", "вверх", "наверх", "верх"),
        "d": ("down", "вниз", "низ"),
        "l": ("left", "влево", "налево", "лево"),
        "r": ("right", "вправо", "направо", "право"),
    }.items()
    for word in words
}
_ARROWS = dict(zip("↑↓←→⬆⬇⬅➡👆👇👈👉", "udlr" * 3, strict=True))
_SIGNS = _ARROWS | dict(zip("udlrвнлп", "udlr" * 2, strict=True))
# Spelt with the four letters alone, yet far likelier to be talk or a guess in a word game.
_ORDINARY_WORDS = frozenset({"dud", "dull", "dur", "durr", "lul", "lull", "lulu", "rudd", "urdu", "url"})
_SEPARATORS = re.compile(r"[\s,.;!\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]+")  # with emoji modifiers
_PLAIN_RUN = 4


def read_directions(text: str) -> str:
    """A letter of `udlr` for each direction in the text, or nothing if it holds anything else."""
    directions = []
    for word in _SEPARATORS.split(text.lower()):
        if word in _WORDS:
            directions.append(_WORDS[word])
        elif word not in _ORDINARY_WORDS and all(sign in _SIGNS for sign in word):
            directions.extend(_SIGNS[sign] for sign in word)
        else:
            return ""
    return "".join(directions)


def plainly_directions(text: str) -> bool:
    """Whether directions could not be a remark between people, as "right" or "👆" could."""
    return len(read_directions(text)) >= _PLAIN_RUN or any(arrow in text for arrow in "↑↓←→⬆⬇⬅➡")
