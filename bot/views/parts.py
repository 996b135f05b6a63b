"""Pieces of text and keyboard that several games draw alike."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any

from bot.locales import Html, Translator, escape
from bot.views.view import MAX_ROW, Key, Scene, rows
from games.game import Player

FILLER = Key("·")
MAX_NAME = 20  # so that a row of Wordle stays on one line
MAX_CLUE = 300


def monospace(lines: Iterable[str]) -> Html:
    text = escape("\n".join(line.rstrip() for line in lines))
    return Html(f"<pre>{text}</pre>")


def listed(items: Iterable[object], t: Translator, last: str = "and") -> str:
    """A list such as "a1, b2 and c3", joined by `last`. Nothing is escaped."""
    words = list(map(str, items))
    if len(words) < 2:
        return "".join(words)
    return t.plain(f"board.{last}", first=", ".join(words[:-1]), last=words[-1])


def sentence(text: str) -> str:
    """With a capital first, unless it starts with the name of a cell."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]


def member_name(scene: Scene[Any], player: Player) -> str:
    """Not escaped, and empty if it is not known."""
    return _shortened(scene.names.get(player, ""), MAX_NAME)


def clue_line(clue: str, t: Translator) -> Html:
    return t("board.clue", clue=_shortened(clue, MAX_CLUE))


def even_rows(keys: Sequence[Key]) -> list[Sequence[Key]]:
    """As few rows as will do, as nearly of one width as can be."""
    return rows(keys, ceil(len(keys) / ceil(len(keys) / MAX_ROW)))


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
