"""The drawing that both hangman games share."""

from bot.locales import Html, Translator
from bot.views.parts import monospace
from bot.views.view import MAX_WIDTH, rows
from games.hangman.position import BLANK, Position
from games.words.alphabet import Alphabet

# A digit marks the part that its miss adds.
_SCAFFOLD = """\
 +---+
 |   1
 |   2
 |  435
 |  6 7
=+====="""
_PARTS = "|O|/\\/\\"


def gallows(misses: int) -> str:
    parts = {str(number): part if number <= misses else " " for number, part in enumerate(_PARTS, 1)}
    return "\n".join(line.rstrip() for line in _SCAFFOLD.translate(str.maketrans(parts)).splitlines())


def spaced(shown: str) -> str:
    return "\n".join(" ".join(line) for line in rows(shown.replace(BLANK, "_"), MAX_WIDTH // 2))


def numbered(shown: str) -> str:
    """A mask with the number of each place under it."""
    lines = []
    for line in rows(list(enumerate(shown.replace(BLANK, "_"), 1)), MAX_WIDTH // 3):
        lines.append(" ".join(f"{char:>2}" for _, char in line))
        lines.append(" ".join(f"{number:>2}" for number, _ in line))
    return "\n".join(lines)


def picture(misses: int, word: str) -> Html:
    return monospace([gallows(misses), "", word])


def missed(position: Position, alphabet: Alphabet, t: Translator) -> list[str]:
    """The line of wrong guesses, once there are any."""
    guesses = alphabet.upper(", ".join([*position.absent, *position.wrong_words]))
    return [t("hangman.missed", guesses=guesses)] if guesses else []
