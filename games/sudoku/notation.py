"""What players type. Keys send the same text."""

import re
import unicodedata
from dataclasses import dataclass

from games.game import Refusal
from games.move_words import words_for
from games.sudoku.grid import cell_at, cell_name
from games.sudoku.state import ERASE, NOTE, PLACE, RESTORE, STRIKE

MAX_TEXT = 1500  # characters: room for a whole grid of moves

# Views. A digit view of 0 is the choice of a digit.
CELL, BOX, DIGIT, PAGE, CONFIRM, HOME = "cell", "b", "d", "p", "confirm", "home"
BOXES_VIEW = "boxes"  # like HOME, but its keys also show under a hint's explanation
CANDIDATES = "candidates"
KEY = "k"  # a digit's key, which writes in the selected cell if by then there is one
PENS = (PLACE, NOTE, STRIKE)
PRESSED_ONLY = (HOME, CONFIRM, BOXES_VIEW, KEY, *PENS)  # typed, these are just words
_NAMED = (HOME, CONFIRM, BOXES_VIEW, CANDIDATES, *PENS)

_SHORT = {"erase": "erase", "note": NOTE, "candidates": CANDIDATES, "box": BOX, "digit": DIGIT, "page": PAGE}
_WORDS = {short: "|".join(words_for(move)) for move, short in _SHORT.items()}
_LOOKALIKES = str.maketrans({"с": "c", "р": "r", "х": "x", "–": "-", "—": "-", "−": "-", "≠": "-"})
_CELL = r"(?:r ?(?P<row>\d{1,2}) ?c ?(?P<column>\d)|(?P<short>\d\d))"
_END = r"(?:[\s,;.]+|$)"
_MOVES = (
    (ERASE, re.compile(rf"erase ?{_CELL}{_END}")),
    (ERASE, re.compile(rf"{_CELL}(?:(?: ?[=:] ?| )(?:[0x_.]|erase(?! ?[r\d]))| ?=(?= ?(?:[,;\n]|$))){_END}")),
    (PLACE, re.compile(rf"{_CELL}(?: ?(?:[=:]|->|→) ?| )(?P<digits>[1-9]){_END}")),
    (STRIKE, re.compile(rf"{_CELL} ?(?:-|<>|!=) ?(?P<digits>[1-9]{{1,9}}){_END}")),
    (RESTORE, re.compile(rf"{_CELL} ?\+ ?(?P<digits>[1-9]{{1,9}}){_END}")),
    (NOTE, re.compile(rf"{_CELL} ?~ ?(?P<digits>[1-9]{{1,9}}){_END}")),
    (NOTE, re.compile(rf"note ?{_CELL}(?: ?[=:] ?| )(?P<digits>[1-9]{{1,9}}){_END}")),
    (PLACE, re.compile(rf"(?P<short>\d ?\d) ?(?P<digits>[1-9]){_END}")),
)
_CELL_VIEW = re.compile(rf"{_CELL} ?[?.]?")
_OTHER_VIEW = re.compile(r"([bdk]) ?(\d)\.?|(p) ?([1-9]\d{0,2})\.?")
_ATTEMPT = re.compile(
    r"((erase|note) ?)?r ?\d+ ?c ?\d|(erase|note) ?\d"
    r"|\d\d ?[=+~-] ?\w{0,9}([\s,;.]|$)|\d\d \d{1,2}([\s,;.]|$)"
)
_PLAIN = re.compile(r"r\dc\d")
_MAX_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Order:
    """A move as it was asked for, not yet checked against the board."""

    action: str
    cell: int
    digits: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Look:
    """Something to look at."""

    view: str = HOME
    number: int = 0  # a cell from 0; a box, a digit or a page from 1

    def __str__(self) -> str:
        if self.view in _NAMED:
            return self.view
        return cell_name(self.number) if self.view == CELL else f"{self.view}{self.number}"


def parse(text: str, overheard: bool = False) -> tuple[Order, ...] | Look | Refusal | None:
    """None for text that is no attempt at a move. Among people, only `r5c3` and `53 7` count as one."""
    short = _normal(text[: MAX_TEXT + 1])
    if len(text) > MAX_TEXT:
        found: tuple[Order, ...] | Look | Refusal = Refusal("long_message", {"limit": MAX_TEXT})
    else:
        found = _look(short) or _orders(short)
    if isinstance(found, Refusal):
        return found if not overheard and _ATTEMPT.match(short) else None
    if overheard and not (_PLAIN.search(short) or re.match(r"\d\d[ =]\d\b", short)):
        return None
    return found


def look_at(cursor: str) -> Look:
    found = _look(cursor.partition(" ")[0])
    return found if isinstance(found, Look) else Look()


def _normal(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower().strip()
    for short, words in _WORDS.items():
        text = re.sub(rf"\b(?:{words})(?![^\W\dr])", short, text)
    text = re.sub(r"[^\S\n]+", " ", text.translate(_LOOKALIKES))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _look(text: str) -> Look | Refusal | None:
    if text in _NAMED:
        return Look(text)
    if match := _CELL_VIEW.fullmatch(text):
        cell = _cell(match)
        return cell if isinstance(cell, Refusal) else Look(CELL, cell)
    if (match := _OTHER_VIEW.fullmatch(text)) and (match[1] == DIGIT or match[2] != "0"):
        return Look(match[1] or match[3], int(match[2] or match[4]))
    return None


def _orders(text: str) -> tuple[Order, ...] | Refusal:
    orders: list[Order] = []
    place = 0
    while place < len(text) or not orders:
        matches = ((action, match) for action, pattern in _MOVES if (match := pattern.match(text, place)))
        if not (found := next(matches, None)):
            return Refusal("bad_move", {"text": text[place : place + _MAX_SHOWN].partition("\n")[0]})
        action, match = found
        if isinstance(cell := _cell(match), Refusal):
            return cell
        orders.append(Order(action, cell, tuple(sorted(set(map(int, match.groupdict().get("digits", "")))))))
        place = match.end()
    return tuple(orders)


def _cell(match: re.Match[str]) -> int | Refusal:
    short = match["short"]
    row, column = map(int, (short[0], short[-1]) if short else (match["row"], match["column"]))
    if 1 <= row <= 9 and 1 <= column <= 9:
        return cell_at(row, column)
    return Refusal("no_such_cell", {"cell": f"r{row}c{column}"})
