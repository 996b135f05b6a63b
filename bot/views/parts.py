"""Pieces of text and keyboard that several screens draw alike, with dates and lengths of time."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from math import ceil
from typing import Any

from babel.dates import format_date, get_timezone_location
from babel.numbers import format_percent

from bot.locales import Html, Translator, escape
from bot.views.view import MAX_ROW, Key, Scene, rows
from games.game import Player
from games.words.alphabet import Alphabet, upper_case
from games.words.meanings import definition
from games.words.shipped import LANGUAGES, shipped, spelling

FILLER = Key("·")
MAX_NAME = 20
MAX_CLUE = 300
_MOST_STEPS = 60
_LEADERS = 20

_definition = lru_cache(8)(definition)  # cached, since a last screen asks twice


def monospace(lines: Iterable[str]) -> Html:
    text = escape("\n".join(line.rstrip() for line in lines))
    return Html(f"<pre>{text}</pre>")


def step_list(steps: Sequence[str]) -> str:
    """Moves in order, on one line. Of many, the first are shown."""
    text = " ".join([*steps[:_MOST_STEPS], *["…"] * (len(steps) > _MOST_STEPS)])
    return f"<code>{escape(text)}</code>" if text else ""


def listed(items: Iterable[object], t: Translator, last: str = "and") -> str:
    """A list such as "a1, b2 and c3", joined by `last`. Nothing is escaped."""
    words = list(map(str, items))
    if len(words) < 2:
        return "".join(words)
    return t.plain(f"board.{last}", first=", ".join(words[:-1]), last=words[-1])


def sentence(text: str, t: Translator) -> str:
    """The text with a capital first, unless it starts with the name of a cell."""
    return text if text[1:2].isdigit() else upper_case(text[:1], t.language) + text[1:]


@cache
def percentage(percent: int, t: Translator) -> str:
    """25%, or %25 in Turkish. It has no space in any language, since it must fit on a key."""
    return "".join(format_percent(percent / 100, locale=t.locale).split())


def member_name(scene: Scene[Any], player: Player, limit: int = MAX_NAME) -> str:
    """A mover's name on a shared board, not escaped. It is empty if it is not known."""
    return _shortened(scene.names.get(player, ""), limit)


def upright(name: str) -> Html:
    """A name as HTML that stays in its place in a row, also if it is written from right to left."""
    if not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return escape(name)
    # An isolate, between left-to-right marks for the apps that ignore isolates.
    return Html(f"\u200e\u2068{escape(name)}\u2069\u200e")


def scoreboard(scene: Scene[Any], scores: Mapping[Player, int], most: int = _LEADERS) -> list[str]:
    """The scores on a shared board as one line, the best first. There is none until someone scores."""
    t, best = scene.t, sorted(scores, key=scores.__getitem__, reverse=True)
    names = (member_name(scene, player) or t.plain("top.anonymous") for player in best[:most])
    entries = [f"{upright(name)} {scores[player]}" for name, player in zip(names, best, strict=False)]
    entries += [t("together.more", count=len(best) - most)] * (len(best) > most)
    return ["👥 " + " · ".join(entries)] if entries else []


def spelt(alphabet: Alphabet, word: str) -> str:
    """A word that the bot names, in capitals and with the accents that its dictionary gives it."""
    accented = spelling(alphabet.language, word) if alphabet.language in LANGUAGES else ""
    return alphabet.revealed(word, accented)


def clue_line(clue: str, t: Translator) -> Html:
    return t("board.clue", clue=_shortened(clue, MAX_CLUE))


def meaning_line(language: str, secret: str, clue: str, t: Translator, written: str = "") -> str:
    """What follows a revealed answer: its list's clue, the shipped clue, or else its meaning, if any."""
    if clue:
        return clue_line(clue, t)
    lines = _definition(language, secret, written).lines
    return t("dictionary.meaning", meaning=lines[0]) if lines else ""


def report_key(language: str, word: str, t: Translator) -> Key:
    return Key(t.plain("dictionary.report.button"), command=f"/report {language} {word}")


def answer_keys(language: str, secret: str, t: Translator, written: str = "") -> list[Sequence[Key]]:
    """The keys of a last screen. Only shipped answers are the operator's to block."""
    row, known = [], _definition(language, secret, written)
    if len(known.lines) > 1:
        row.append(Key(t.plain("dictionary.more"), command=f"/define {language} {known.headword}"))
    if language in LANGUAGES and secret in shipped(language).answers(len(secret)):
        row.append(report_key(language, secret, t))
    return [row] if row else []


def even_rows(keys: Sequence[Key]) -> list[Sequence[Key]]:
    """As few rows as will do, as nearly of one width as can be."""
    return rows(keys, ceil(len(keys) / ceil(len(keys) / MAX_ROW)))


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def short_date(day: date, t: Translator) -> str:
    return format_date(day, t.plain("chat.date"), locale=t.locale)


def duration(seconds: float, t: Translator) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return t.plain("chat.hours_minutes" if hours else "chat.minutes", hours=hours, minutes=minutes)


def city_name(zone: str, t: Translator) -> str:
    return get_timezone_location(zone, locale=t.locale, return_city=True)


def stopwatch(seconds: int) -> str:
    """4:12, or 1:04:12."""
    minutes, rest = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
