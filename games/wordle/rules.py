"""The colours of a guess, what they tell, and what hard and strict mode ask of the next one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.game import GAME_ITSELF, Player, Refusal

Reply = str
"""A mark for each letter of a guess, such as ".y.gg"."""

GREY, YELLOW, GREEN = ".yg"
TRIES = 6


class Row(NamedTuple):
    word: str
    reply: Reply
    by: Player = GAME_ITSELF


def reply_to(guess: Sequence[object], secret: Sequence[object]) -> Reply:
    """Greens first, then yellows from left to right while copies remain."""
    spare = [wanted for letter, wanted in zip(guess, secret, strict=True) if letter != wanted]
    marks = ""
    for letter, wanted in zip(guess, secret, strict=True):
        if letter == wanted:
            marks += GREEN
        elif letter in spare:
            spare.remove(letter)
            marks += YELLOW
        else:
            marks += GREY
    return marks


def known_places(rows: Sequence[Row]) -> dict[int, str]:
    """The letter of each place that has been green."""
    return {place: row.word[place] for row in rows for place, mark in enumerate(row.reply) if mark == GREEN}


def known_copies(rows: Sequence[Row]) -> Counter[str]:
    """How many copies of each letter the secret is known to have at least."""
    copies: Counter[str] = Counter()
    for row in rows:
        found = [letter for letter, mark in zip(row.word, row.reply, strict=True) if mark != GREY]
        for letter in found:
            copies[letter] = max(copies.get(letter, 0), found.count(letter))
    return copies


def failed_places(letter: str, rows: Sequence[Row]) -> list[int]:
    """Where a letter has been tried, and was not green."""
    tried = (
        (place, row.reply[place]) for row in rows for place, each in enumerate(row.word) if each == letter
    )
    return sorted({place for place, mark in tried if mark != GREEN})


def hard_mode_fault(word: str, rows: Sequence[Row]) -> Refusal | None:
    """Greens stay in place, and every known copy of a letter is used."""
    for place, letter in sorted(known_places(rows).items()):
        if word[place] != letter:
            return Refusal("keep_green", {"letter": letter, "place": place + 1})
    for letter, copies in known_copies(rows).items():
        if word.count(letter) < copies:
            return Refusal("use_letter" if copies == 1 else "use_copies", {"letter": letter, "count": copies})
    return None


def strict_mode_fault(word: str, rows: Sequence[Row]) -> Refusal | None:
    """The word could be the secret. If not, the refusal has a `guess` whose colours rule it out."""
    for row in rows:
        if fault := _broken_clue(word, row):
            return Refusal(f"strict.{fault.reason}", {**fault.details, "guess": row.word})
    return None


def _broken_clue(word: str, row: Row) -> Refusal | None:
    copies = known_copies([row])
    for place, (letter, mark) in enumerate(zip(row.word, row.reply, strict=True)):
        if mark == GREY and word.count(letter) > copies[letter]:
            return Refusal(
                "too_many" if copies[letter] else "absent", {"letter": letter, "count": copies[letter]}
            )
        if mark != GREEN and word[place] == letter:
            return Refusal("not_there", {"letter": letter, "place": place + 1})
    return hard_mode_fault(word, [row])
