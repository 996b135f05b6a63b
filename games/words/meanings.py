"""What the shipped words mean. Words are given in their letters for play."""

import re

from games.words.alphabet import alphabet_for, unaccented
from games.words.shipped import base_form, look_up

MASK = "…"
_WORD = re.compile(r"[^\W\d_]+")
_ROOT = 4  # so many letters in common are seldom chance
_SMALL_WORDS = frozenset(
    "the and for an as at be in of on or to der die das ein de du la le les een het по на не".split()  # noqa: SIM905
)


def meanings(language: str, word: str) -> tuple[str, ...]:
    """Up to three senses of one short line each, the everyday one first. Empty if there are none."""
    own = look_up(language, "meanings.txt", word)
    return own or look_up(language, "meanings.txt", base_form(language, word))


def clue(language: str, word: str) -> str:
    """The line that was written to lead to an answer. Empty for any other word."""
    return next(iter(look_up(language, "clues.txt", word)), "")


def masked(language: str, word: str) -> str:
    """The word's clue, or else its first sense with the word and its relatives hidden. Empty with neither."""
    return clue(language, word) or mask(next(iter(meanings(language, word)), ""), language, word)


def mask(text: str, language: str, word: str) -> str:
    """Any text with a word and its relatives hidden. Those often differ by an accent: stark and Stärke."""
    fold, bare = alphabet_for(language).fold, unaccented(word)
    return _WORD.sub(lambda found: MASK if _related(unaccented(fold(found[0])), bare) else found[0], text)


def _related(other: str, word: str) -> bool:
    """Judged by letters alone. Hiding a word too many does less harm than giving the answer away."""
    short, long = sorted((other, word), key=len)
    if len(short) >= _ROOT:
        return long.startswith(short[: min(5, len(short) - 1)]) or short[: max(_ROOT, len(short) - 2)] in long
    # A short word is more often an article than a root, unless it is most of the other.
    starts = long.startswith(short) and (short == word or 2 * len(short) >= len(long))
    return starts and (short == long or short not in _SMALL_WORDS) and len(short) > 1
