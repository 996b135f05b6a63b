"""What the shipped words mean. Words are given in their letters for play."""

import re
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from games.words.alphabet import alphabet_for, unaccented
from games.words.shipped import look_up, spelling

MASK = "…"
_WORD = re.compile(r"[^\W\d_]+")
_ROOT = 4  # so many letters in common are seldom chance
_FEWEST_WORDS = 2  # as long as a root, that a hint must keep after masking
_SMALL_WORDS = frozenset(
    "the and for an as at be in of on or to der die das ein de du la le les een het по на не".split()  # noqa: SIM905
)


class Definition(NamedTuple):
    headword: str  # as it is spelt; of an inflected form, its base
    clue: str = ""
    senses: tuple[str, ...] = ()

    @property
    def lines(self) -> tuple[str, ...]:
        """The clue first, then the dictionary's senses."""
        return (self.clue, *self.senses) if self.clue else self.senses


def meanings(language: str, word: str) -> tuple[str, ...]:
    """Up to three senses of one short line each, the everyday one first. Empty if there are none."""
    return definition(language, word).senses


def clue(language: str, word: str) -> str:
    """The line that was written to lead to an answer. Empty for any other word."""
    return next(iter(look_up(language, "clues.txt", word)), "")


def definition(language: str, word: str, written: str = "") -> Definition:
    """What is known of a word, or else of its base.

    Several words may be played alike, as côte and côté are. `written` is text that may spell one of them.
    """
    found, base = _own(language, word, written)
    if base and not found.lines:
        return _own(language, alphabet_for(language).fold(base), base)[0]
    return found


def homographs(language: str, word: str) -> list[str]:
    """The spellings of all the words that are played with these letters, the main one first."""
    others = (field.partition("|")[0] for field in look_up(language, "homographs.txt", word))
    return [spelling(language, word), *others]


def _own(language: str, word: str, written: str) -> tuple[Definition, str]:
    """A word's own definition, and its base if it is an inflected form."""
    main, *others = spellings = homographs(language, word)
    typed = _WORD.findall(normalize("NFC", written))
    # Capitals tell German words apart, but only where they are typed exactly.
    exact = (each for each in spellings if each in typed)
    loose = (each for each in spellings if each.lower() in map(str.lower, typed))
    meant = next(chain(exact, loose), main)
    if meant == main:
        own = Definition(main, clue(language, word), look_up(language, "meanings.txt", word))
        return own, next(iter(look_up(language, "forms.txt", word)), "")
    _, base, *senses = look_up(language, "homographs.txt", word)[others.index(meant)].split("|")
    return Definition(meant, senses=tuple(senses)), base


def masked(language: str, word: str, written: str = "") -> str:
    """The word's clue, or else its first sense, with the word and its relatives hidden.

    Empty with neither, and where masking leaves too little to help, as in "be …".
    """
    text = next(iter(definition(language, word, written).lines), "")
    hidden = mask(text, language, word) if text else ""
    telling = sum(len(each) >= _ROOT for each in _WORD.findall(hidden))
    return hidden if hidden == text or telling >= _FEWEST_WORDS else ""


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
