"""Letters: one spelling for each word, and one code point for each letter."""

import unicodedata
from dataclasses import dataclass

_DOTLESS_I_LANGUAGES = frozenset({"tr", "az"})


def fold(text: str, language: str) -> str:
    """The spelling that lists store: composed, in lower case, and with ё as е in Russian."""
    text = unicodedata.normalize("NFC", text)
    if language in _DOTLESS_I_LANGUAGES:
        text = text.replace("I", "ı")
    # Python lowers İ to two code points, and Σ to either of two letters.
    text = unicodedata.normalize("NFC", text.replace("İ", "i").lower()).replace("ς", "σ")
    if language == "ro":  # older encodings and keyboards have only the forms with a cedilla
        return text.replace("ş", "ș").replace("ţ", "ț")
    return text.replace("ё", "е") if language == "ru" else text


@dataclass(frozen=True, slots=True)
class Alphabet:
    language: str
    letters: str  # folded, in the order of a keyboard

    def fold(self, text: str) -> str:
        return fold(text, self.language)

    def upper(self, word: str) -> str:
        """Capitals, letter for letter: ß stays one letter."""
        if self.language in _DOTLESS_I_LANGUAGES:
            word = word.replace("i", "İ")
        capitals = word.upper()
        if len(capitals) == len(word):
            return capitals
        return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)

    def clean(self, typed: str) -> str:
        """A typed word, folded, without the spaces, quotes and full stop that phones add."""
        visible = "".join(char for char in typed if unicodedata.category(char) != "Cf")
        return self.fold(visible.strip().strip(".,!?…;:\"'«»“”„‘’").strip())

    def strangers(self, word: str) -> str:
        """The characters of a folded word that are not letters of this alphabet, once each."""
        return "".join(dict.fromkeys(char for char in word if char not in self.letters))


ENGLISH = Alphabet("en", "abcdefghijklmnopqrstuvwxyz")
RUSSIAN = Alphabet("ru", "абвгдежзийклмнопрстуфхцчшщъыьэюя")
