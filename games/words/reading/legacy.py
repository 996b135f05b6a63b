"""Which one-byte encoding a file is in.

Detectors that are made for prose go wrong on six nouns. Here each encoding pays for the words
that it would give, as words of one language: little for a common letter, more for a foreign one,
a sign or a capital in mid-word. Costs are roughly negative log probabilities, and all encodings
within `_DOUBT` of the cheapest remain in question.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import islice

from charset_normalizer import from_bytes

from games.words.alphabet import fold
from games.words.reading.languages import letters_of, script_of
from games.words.reading.result import sample

_WESTERN = "de fr es pt it nb nn da sv fi nl is et"
_CENTRAL = "cs sk pl hu ro hr bs sl de"
_CYRILLIC = "ru uk be bg sr mk"
# For each: what its rarity costs, and its languages.
_ENCODINGS = {
    "cp1252": (0, _WESTERN),
    "cp1251": (0, _CYRILLIC),
    "cp1250": (0, _CENTRAL),
    "iso-8859-2": (1, _CENTRAL),
    "koi8-r": (2, "ru bg"),
    "cp866": (2, "ru be bg"),
    "cp1254": (2, "tr"),
    "cp1257": (2, "lt lv et"),
    "cp1258": (2, "vi"),
    "iso-8859-15": (3, _WESTERN),
    "mac-roman": (3, _WESTERN),
    "koi8-u": (3, "uk"),
    "mac-cyrillic": (3, _CYRILLIC),
    "cp850": (4, _WESTERN),
    "cp852": (4, _CENTRAL),
    "mac-latin2": (4, _CENTRAL),
    "iso-8859-5": (4, _CYRILLIC),
    "iso-8859-16": (4, "ro"),
    "cp1253": (4, "el"),
    "iso-8859-7": (4, "el"),
    "cp1255": (4, "he"),
    "cp1256": (4, "ar fa"),
}
_COMMONEST_FIRST = (
    "оаеиінртслквпмдуяыбзгьчйхжшцюфщэёъ",
    "αοιετσνρκηπμλυάίόέγδήωχθφύβώξζψ",
    "יוהלמארתבשנםעדקחכפסגןטצזךףץ",
    "اليمونرتبةعدسفهكقحأجشطصخىزإضغذثئءظؤآ",
)
_RANKS = {letter: rank for letters in _COMMONEST_FIRST for rank, letter in enumerate(letters)}
_UNSPEAKABLE = re.compile(
    r"^[ьъы]|[аеиоуыэюяйьъ][ьъы]|й[аиуэюй]|^[бвгджзйклмнпстфхцчшщь]{3,}$|[бвгджзйклмнпрстфхцчшщ]{5}"
    r"|[ךםןףץ]\w|ς\w"
)
_UNSTRESSED_GREEK = re.compile("[Α-Ωα-ω][α-ω]{4,}")
_PUNCTUATION = "–—«»“”„‘’…№•·°§€£"
_TOKEN = re.compile(rb"[A-Za-z\x80-\xff]{1,40}")
_DOUBT = 4.5
_FOREIGN = 9.0
_SIGN = 12.0
_HOPELESS = 5.2  # for each byte


def likely_encodings(source: bytes, language: str | None) -> list[tuple[str, str]]:
    """Encodings with samples of their words. Of those that give the same words, only the first."""
    tokens = _tokens(source)
    costs = _costs(tokens, language)
    best = min(costs.values(), default=0)
    names = sorted((name for name in costs if costs[name] <= best + _DOUBT), key=costs.__getitem__)
    if not names or best > _HOPELESS * sum(byte > 127 for token in tokens for byte in token) + _DOUBT:
        # Perhaps an encoding of several bytes a letter, which is the library's strength.
        guesses = from_bytes(source[: 2**16].rpartition(b"\n")[0] or source[: 2**16])
        names = [guess.encoding for guess in islice(guesses, 2)] + names
    distinct: dict[str, tuple[str, list[str]]] = {}
    for name in names:
        words = [unicodedata.normalize("NFC", token.decode(name, "replace")) for token in tokens]
        distinct.setdefault(" ".join(words).lower(), (name, words))
    rivals = list(distinct.values())[:4]
    # A sample should show the words that the encodings disagree on.
    order = sorted(range(len(tokens)), key=lambda i: -len({words[i] for _, words in rivals}))
    return [(name, sample(words[i] for i in order)) for name, words in rivals]


def _tokens(source: bytes) -> list[bytes]:
    """Words that are not ASCII: some from all through the file, and one for each such byte in it."""
    if len(source) < 4000:
        tokens = _TOKEN.findall(source)
    else:  # a window's first and last words may be cut
        starts = range(0, len(source), max(len(source) // 100, 200))
        tokens = [token for start in starts for token in _TOKEN.findall(source[start : start + 200])[1:-1]]
    found = [token for token in tokens if not token.isascii()]
    found = found[:: len(found) // 200 + 1]
    for byte in range(128, 256):
        if (at := source.find(byte)) >= 0:
            found += [token for token in _TOKEN.findall(source[max(at - 39, 0) : at + 40]) if byte in token][
                :1
            ]
    return list(dict.fromkeys(found))


def _costs(tokens: Sequence[bytes], language: str | None) -> dict[str, float]:
    # English has no letters to go by, and its clues may be in any language.
    narrow = any(language in codes.split() for _, codes in _ENCODINGS.values())
    costs = {}
    for name, (rarity, codes) in _ENCODINGS.items():
        candidates = [code for code in codes.split() if code == language or not narrow]
        try:
            words = [unicodedata.normalize("NFC", token.decode(name)) for token in tokens]
        except UnicodeDecodeError:
            continue
        if candidates:
            letters = [char for word in words for char in word if char.isalpha() and not char.isascii()]
            spelling = min(sum(_letter_cost(letter, code) for letter in letters) for code in candidates)
            costs[name] = rarity + spelling + sum(map(_shape_cost, words))
    return costs


@cache
def _letter_cost(letter: str, language: str) -> float:
    folded = fold(letter, language)
    if folded not in letters_of(language):
        return _FOREIGN
    if script_of(letter) == "LATIN":
        return 3.5
    # і is as common as и in the languages that have it, but they are the less likely ones.
    return 2.1 + 0.12 * _RANKS.get(folded, 20) + (1 if folded == "і" else 0)


def _shape_cost(word: str) -> float:
    cost = 0.0
    for index, char in enumerate(word):
        if char == "\xa0":
            cost += 1
        elif char in _PUNCTUATION:
            cost += 0 if len(word) == 1 else 4 if index in (0, len(word) - 1) or char == "’" else 8
        elif not char.isalpha():
            cost += _SIGN
        elif index and (before := word[index - 1]).isalpha():
            cost += _pair_cost(before, char)
    if _UNSTRESSED_GREEK.fullmatch(word):
        cost += 5
    if word[:2].isupper() and not word.isupper() and len(word) > 2:
        cost += 4
    return cost + (0.5 if word.isupper() else 0) + (5 if _UNSPEAKABLE.search(word.lower()) else 0)


def _pair_cost(before: str, char: str) -> float:
    if script_of(before) != script_of(char):
        return 8
    accents = script_of(char) == "LATIN" and not before.isascii() and not char.isascii()
    return (6 if before.islower() and char.isupper() else 0) + (2 if accents else 0)
