"""Which letters a list may have, and the three forms of each of its words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from games.words.alphabet import MAX_LETTERS, SIGNS, Alphabet, alphabet_for, fold, headword
from games.words.languages import RECORDS, record
from games.words.reading import grammar
from games.words.reading.entries import shorten
from games.words.reading.grammar import is_formula
from games.words.reading.limits import MAX_LENGTH, MAX_PHRASE

_JAPANESE = ("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC")
_BLOCK = 128  # code points; Unicode gives most scripts one such block
_MAX_SPELLING = 100


@lru_cache(maxsize=4096)
def script_of(char: str) -> str:
    """The script of a letter or vowel sign, as Unicode names it; empty for anything else."""
    if unicodedata.category(char)[0] not in "LM":
        return ""
    script = unicodedata.name(char, "").partition(" ")[0]
    ligature = script == "LATIN" and unicodedata.decomposition(char).startswith("<")
    if ligature or script in ("COMBINING", "MODIFIER", "VARIATION"):
        return ""
    return "CJK" if script in _JAPANESE else script


def scripts(texts: Iterable[str]) -> Counter[str]:
    """How many of the texts are in each script, going by their first letters."""
    return Counter(script for text in texts if text and (script := script_of((text.lstrip("¿¡") or text)[0])))


def main_script(texts: Iterable[str]) -> str:
    return next((script for script, _ in scripts(texts).most_common(1)), "")


def own_script(language: str) -> str:
    """Empty where the list decides: a language may have two scripts, or no record."""
    own = record(language)
    return "" if own.in_latin else main_script([own.letters])


def presumed(script: str) -> str | None:
    """The language that a list in this script is in, unless something says otherwise."""
    return next((code for code, own in RECORDS.items() if own.closed and own_script(code) == script), None)


def starting_alphabet(language: str, script: str, for_play: bool) -> Alphabet:
    own = record(language)
    if own.in_latin and script == "LATIN":
        own = record(own.in_latin)
    return Alphabet(language, alphabet_for(own.code).letters if for_play else own.letters)


class Speller:
    """Turns entries into words of one list, whose alphabet grows by the further letters of its script."""

    def __init__(self, alphabet: Alphabet, script: str, for_play: bool = True) -> None:
        self.first, self.script, self.for_play = alphabet, script, for_play
        self.own = record(alphabet.language)
        self.seen = set(alphabet.letters)
        self.folds = for_play or self.own.closed or script == "HANGUL"
        # Two short cuts for long lists: in lower case, text of these letters is a headword as it stands.
        simple = not (self.own.dotless_i or self.own.tones)
        self.plain = frozenset(alphabet.letters if simple else "") - {"ʼ"}
        spelt = f"{self.own.letters}ς" if simple and self.folds else ""
        self.table = {
            ord(char): plain for char in spelt if not alphabet.strangers(plain := alphabet.fold(char))
        }
        self.accented = frozenset(map(chr, self.table))

    def forms(self, entry: str) -> tuple[str, str, str] | str:
        """Its letters, headword and spelling, or the reason why it is no word."""
        language = self.first.language
        spelt = entry if entry.isalpha() else grammar.head(entry, language)
        lower = spelt.lower()
        word = letters = lower
        if not self.plain.issuperset(lower):
            word = headword(spelt, language)
            letters = self.first.played(word) if self.folds else fold(word, language)
        if len(letters) > MAX_LENGTH or not (
            letters.strip("ʼ") and (self.seen.issuperset(letters) or self._admit(letters))
        ):
            return "formula" if is_formula(entry.upper()) else self._fault(letters)
        same = spelt is entry and lower == word
        return letters, word, word if same else unicodedata.normalize("NFC", shorten(entry, _MAX_SPELLING))

    def _admit(self, letters: str) -> bool:
        new = set(letters) - self.seen
        if self.for_play and not new.isdisjoint(SIGNS):
            loose = letters[0] in SIGNS or letters[-1] in " -" or " -" in letters
            if loose or letters.count(" ") >= MAX_PHRASE:
                return False
            new -= set(SIGNS)
        if new and (
            self.own.closed or any(script_of(char) != self.script or not self.script for char in new)
        ):
            return False
        self.seen |= new
        return True

    def _fault(self, text: str) -> str:
        if "\ufffd" in text:
            return "damaged"
        if " " in text and not self.for_play:
            return "phrase"
        if any(map(str.isdigit, text)):
            return "digits"
        if len(text) > MAX_LENGTH or text.count(" ") >= MAX_PHRASE:
            return "too_long"
        others = set(text) - self.seen - set(SIGNS if self.for_play else "")
        return (
            "script" if others and all(unicodedata.category(char)[0] in "LM" for char in others) else "signs"
        )

    def alphabet(self) -> Alphabet:
        """The first letters in their order, then the list's. With no first ones, the script's are added."""
        first = self.first.letters
        extra = self.seen - set(first)
        if not first and extra:
            extra |= self._of_script(max(extra, key=lambda char: script_of(char) == self.script))
        ordered = sorted(extra, key=lambda letter: unicodedata.normalize("NFD", letter))
        return Alphabet(self.first.language, first + "".join(ordered))

    def _of_script(self, letter: str) -> set[str]:
        """So that a short list does not shrink the alphabet of a language that has no record."""
        if usual := presumed(self.script):
            return set(record(usual).letters)
        start = ord(letter) // _BLOCK * _BLOCK
        block = (chr(code) for code in range(start, start + _BLOCK))
        own = {char for char in block if script_of(char) == self.script and headword(char, "") == char}
        return own if self.script != "CJK" and len(own | self.seen) <= MAX_LETTERS else set()
