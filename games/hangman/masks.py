"""Reading a typed answer to "where is this letter?": a mask such as `-a--`, or numbers such as `2 4`."""

import re

from games.game import Refusal
from games.hangman.position import BLANK, Places, Position, places
from games.words.alphabet import Alphabet

_BLANKS = str.maketrans(dict.fromkeys("_.*?·•−‐‑", BLANK) | {"…": BLANK * 3})
_LONG_DASH = re.compile("[–—]")
_NUMBERS = re.compile(r"[0-9]{1,2}(?:[\s,]+[0-9]{1,2})*")
_WRAPPING = "\"'`«»“”„‘’!"


def read_places(text: str, letter: str, position: Position, alphabet: Alphabet) -> Places | Refusal | None:
    """Where the text puts a letter; None if it is neither a mask nor numbers."""
    text = alphabet.fold(text).strip().strip(_WRAPPING)
    if _NUMBERS.fullmatch(numbers := text.rstrip(".")):
        found = sorted({int(number) - 1 for number in re.findall("[0-9]+", numbers)})
        return check_places(tuple(found), position, alphabet)
    length = len(position.mask)
    mask = _spell_out(text, length)
    letters = mask.replace(BLANK, "")
    if not mask or not all(char.isalpha() or char in alphabet.letters for char in letters):
        return None
    if _is_talk(text, mask, letters, position.tried | {letter}):
        return None
    if len(mask) != length:
        return Refusal("wrong_length", {"length": length, "typed": len(mask)})
    for place, char in enumerate(mask):
        if char not in (BLANK, letter, position.mask[place]):
            return _misplaced(char, place, letter, position, alphabet)
    return check_places(places(letter, mask), position, alphabet)


def check_places(found: Places, position: Position, alphabet: Alphabet) -> Places | Refusal:
    for place in found:
        if not 0 <= place < len(position.mask):
            return Refusal("no_such_place", {"place": place + 1, "length": len(position.mask)})
        if position.mask[place] != BLANK:
            return Refusal("taken", {"place": place + 1, "letter": alphabet.upper(position.mask[place])})
    return found


def _spell_out(text: str, length: int) -> str:
    """One character a place. Phones turn `--` into a long dash, which thus stands for two blanks or one."""
    compact = "".join(char for char in text if char.isprintable() and char != " ")
    readings = [
        _LONG_DASH.sub(BLANK * width, typed.translate(_BLANKS))
        for typed in (compact, compact.removesuffix(".") if "." not in compact[:-1] else compact)
        for width in (2, 1)
    ]
    # A lone full stop after dashes is punctuation, and must not make up for a missing blank.
    if compact.count(".") == 1 and compact.endswith(".") and re.search("[-_–—]", compact):
        readings = readings[2:]
    return next((reading for reading in readings if len(reading) == length), readings[0])


def _is_talk(text: str, mask: str, letters: str, expected: frozenset[str]) -> bool:
    """Whether text with letters that nobody asked about is a remark, and not a faulty mask."""
    if expected.issuperset(letters):
        return False
    in_words = " " in text and any(len(part) > 1 for part in text.split())
    return in_words or not re.search("[-_*–—]|[.?].*[^.?]", text) or len(mask) > 40


def _misplaced(char: str, place: int, letter: str, position: Position, alphabet: Alphabet) -> Refusal:
    shown = alphabet.upper(char)
    if position.mask[place] != BLANK:
        return Refusal("taken", {"place": place + 1, "letter": alphabet.upper(position.mask[place])})
    if char not in alphabet.letters:  # it may look just like the letter that was asked for
        return Refusal("other_alphabet", {"letter": shown})
    if char in position.absent:
        return Refusal("was_absent", {"letter": shown})
    if char in position.mask:
        return Refusal("was_elsewhere", {"letter": shown, "place": place + 1})
    return Refusal("other_letter", {"letter": shown, "asked": alphabet.upper(letter)})
