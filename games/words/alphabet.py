"""Letters: a word's headword, and its letters for play with one code point for each.

What an alphabet has is never folded. So a list that was stored with é as a letter plays as it did.
"""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from games.words.languages import record, replacements

SIGNS = " -'"  # what a phrase may have between its letters
GIVEN = SIGNS + "ʼ"  # what hangman shows from the start. To Wordle, Ukrainian's apostrophe is a letter

MAX_LETTERS = 250  # that games of letters can be played with; a Chinese list may have thousands

_SIGN_FORMS = dict.fromkeys("’‘‛ʼʻʽʹ`´′＇׳", "'") | dict.fromkeys("‐‑–־", "-")
# Accents and stress that compose with no letter, Hebrew points, Arabic vowel marks and the tatweel.
_ACCENTS = re.compile("[\u0300-\u036f]")
_OPTIONAL = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1-\u05c7\u0640\u064b-\u065f\u0670]")
_LOANS = replacements("ß>ss æ>ae œ>oe ø>o ł>l đ>d ı>i")  # these have no accent to lose
_JAMO = re.compile("CHOSEONG|JUNGSEONG|JONGSEONG")
_LONGEST_SPELLING = 200


def lower_case(text: str, language: str) -> str:
    """Composed and in lower case. In Turkish, I becomes ı."""
    text = unicodedata.normalize("NFC", text)
    if record(language).dotless_i:
        text = text.replace("I", "ı")
    # Python lowers İ to two code points.
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def upper_case(text: str, language: str) -> str:
    """In capitals. In Turkish, i becomes İ."""
    return (text.replace("i", "İ") if record(language).dotless_i else text).upper()


def _lower(text: str, language: str) -> str:
    text = lower_case(text, language)
    for pair in record(language).respelt.split():
        text = text.replace(pair[0], pair[2:])
    return text


def fold(text: str, language: str) -> str:
    """Composed, in lower case, and with ё as е in Russian and ς as σ."""
    return _lower(text, language).replace("ς", "σ")


def headword(text: str, language: str) -> str:
    """In lower case and with its accents, but with no stress, points or letters of another keyboard."""
    return _lower(text, language).translate(_headword_table(language))


def unmarked(text: str) -> str:
    """Composed, and without stress or points."""
    return _OPTIONAL.sub("", unicodedata.normalize("NFC", text))


def plain_signs(text: str) -> str:
    """With every apostrophe as ' and every hyphen as -."""
    return "".join(_SIGN_FORMS.get(char, char) for char in text)


def unsigned(text: str) -> str:
    return "".join(char for char in text if char not in GIVEN)


class _Table(dict[int, str]):
    """For str.translate: each character is worked out when it is first met."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self.replace = replace

    def __missing__(self, code: int) -> str:
        found = self.replace(chr(code))
        if len(self) < 20_000:
            self[code] = found
        return found


@lru_cache(maxsize=16)
def _headword_table(language: str) -> _Table:
    own = record(language)
    typed = replacements(own.played_as).items()
    # An apostrophe that is a letter stays as the list writes it.
    signs = {old: new for old, new in _SIGN_FORMS.items() if new != "'" or "ʼ" not in own.keyboard}
    forms = signs | {old: new for old, new in typed if old not in own.letters and new in own.letters}
    return _Table(lambda char: "" if _OPTIONAL.match(char) else forms.get(char, char))


@lru_cache(maxsize=64)
def _play_table(language: str, letters: str) -> _Table:
    forms = _LOANS | _SIGN_FORMS | replacements(record(language).played_as)

    def played(char: str) -> str:
        if char in letters:
            return char
        if char in SIGNS:
            return forms[char] if char in forms and forms[char] in letters else char
        if _OPTIONAL.match(char) or unicodedata.category(char) == "Cf":
            return ""
        parts = forms.get(char) or _parts(char)
        plain = char if parts == char else "".join(map(played, parts))
        return plain if plain in SIGNS or all(part in letters for part in plain) else char

    return _Table(played)


def _parts(char: str) -> str:
    """A letter's base and marks, a ligature's letters, or the letters of a Korean syllable."""
    name = unicodedata.name(char, "")
    if _JAMO.search(name):
        with suppress(KeyError):  # some old ones never stand alone
            return unicodedata.lookup(_JAMO.sub("LETTER", name))
    if not char.isalpha() or name.startswith("HANGUL LETTER"):
        return char
    whole = unicodedata.normalize("NFKC", char)
    return whole if whole != char else unicodedata.normalize("NFD", char)


@dataclass(frozen=True, slots=True)
class Alphabet:
    language: str
    letters: str  # folded, in the order of a keyboard

    @property
    def playable(self) -> bool:
        """Whether its words can be guessed letter by letter. The others can still be asked for whole."""
        return len(self.letters) <= MAX_LETTERS

    @property
    def span(self) -> str:
        """Its first and last letters, as in A–Z. An apostrophe has no place in that order."""
        letters = self.letters.replace("ʼ", "")
        return self.upper(f"{letters[:1]}–{letters[-1:]}")

    def fold(self, text: str) -> str:
        """The letters for play. What this alphabet lacks is played as the letter that it is made from."""
        return self.played(fold(text, self.language))

    def played(self, word: str) -> str:
        """The same, of text that is composed and in lower case."""
        word, own = word.replace("ς", "σ"), record(self.language)
        # Lists whose alphabet begins as the language spells were stored with their tones unmoved.
        if own.tones and not self.letters.startswith(own.letters):
            apart = unicodedata.normalize("NFD", word)
            moved = re.sub(
                rf"(o(?=[ae])|(?<!q)u(?=y))(\w)([{own.tones}])(?![\w\u0300-\u036f])", r"\1\3\2", apart
            )
            word = unicodedata.normalize("NFC", moved)
        return word.translate(_play_table(self.language, self.letters)) if self.letters else word

    def upper(self, word: str) -> str:
        """Capitals, letter for letter: ß stays one letter."""
        capitals = upper_case(word, self.language)
        if len(capitals) == len(word):
            return capitals
        return "".join(
            upper_case(letter, self.language) if len(letter.upper()) == 1 else letter for letter in word
        )

    def written(self, word: str) -> str:
        """A whole word in capitals, with its last letter in the form that it takes there."""
        finals = replacements(record(self.language).finals)
        return self.upper(word[:-1] + finals.get(word[-1:], word[-1:]))

    def revealed(self, secret: str, spelling: str = "") -> str:
        """The answer in capitals, amid whatever else its list writes: `der HUND`."""
        text = spelling[:_LONGEST_SPELLING]
        inside = [False, *(unicodedata.category(char)[0] in "LM" for char in text), False]
        edges = [index for index in range(len(text) + 1) if inside[index] != inside[index + 1]]
        for start, end in combinations(edges[:24], 2):
            if unsigned(self.fold(text[start:end])) == unsigned(secret):
                word = text[start:end] if "ß" in self.letters else text[start:end].replace("ß", "ss")
                return text[:start] + self.upper(word) + text[end:]
        return f"{self.written(secret)} ({text})" if text else self.written(secret)

    @property
    def direction(self) -> str:
        """The mark that makes a line run from right to left, if these letters do."""
        return "\u200f" if self.letters and unicodedata.bidirectional(self.letters[0]) in ("R", "AL") else ""

    def clean(self, typed: str) -> str:
        """A typed word, folded, without the spaces, quotes and full stop that phones add."""
        visible = "".join(char for char in typed if unicodedata.category(char) != "Cf")
        return self.fold(" ".join(visible.strip().strip(".,!?¿¡…;:\"'«»“”„‘’。؟").split()))

    def strangers(self, word: str) -> str:
        """The characters of a folded word that are not letters of this alphabet, once each."""
        return "".join(dict.fromkeys(char for char in word if char not in self.letters))


def alphabet_for(language: str) -> Alphabet:
    """A language's letters for play, in alphabetical order."""
    own = record(language)
    keys = own.keyboard.replace(" ", "") or own.letters
    letters = "".join(dict.fromkeys(letter for letter in own.letters + keys if letter in keys))
    if own.tones:  # loanwords bring four more letters
        letters = "".join(
            sorted(
                letters + "fjwz", key=lambda letter: unicodedata.normalize("NFD", letter.replace("đ", "d~"))
            )
        )
    return Alphabet(language, letters)


ENGLISH = alphabet_for("en")
RUSSIAN = alphabet_for("ru")


def unaccented(text: str) -> str:
    """In lower case and without accents, to compare words loosely whatever their language."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
