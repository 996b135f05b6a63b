"""Every sentence that a player reads.

`en/wordle.toml` holds the keys that start with `wordle.`. A sentence is Telegram HTML with
`{name}` fields. `{count:guess|guesses}` picks the plural form for a number, and Russian gives
three forms: `{count:ход|хода|ходов}`. A sentence that a language lacks is said in English.
A link or a command in a field stays live only if the field is named `link`, `url`, `command` or `usage`.
"""

import html
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from babel import Locale, localedata

from bot.locales.inert import defused, exact_in_code, visible
from games.words.languages import RECORDS

LANGUAGES = tuple(code for code in RECORDS if (files(__name__) / code).is_dir())
_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
_OWN_FIELDS = frozenset({"link", "url", "command", "usage"})  # the bot's own, which stay live


class Html(str):
    """Text that is already markup, and so is not escaped when it fills a field."""

    __slots__ = ()

    def __new__(cls, object: object = "") -> "Html":
        return str.__new__(cls, exact_in_code(str(object)))


def escape(text: str) -> Html:
    """Users' text as HTML that shows, and in which Telegram finds no link, mention or command."""
    return text if isinstance(text, Html) else Html(html.escape(defused(visible(text)), quote=False))


def _filling(name: str, text: str) -> str:
    is_own = name in _OWN_FIELDS and not isinstance(text, Html)
    return html.escape(text, quote=False) if is_own else escape(text)


def without_markup(text: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", text))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value


class _Count:
    __slots__ = ("number", "speaker")

    def __init__(self, number: int, speaker: "Translator") -> None:
        self.number = number
        self.speaker = speaker

    def __format__(self, spec: str) -> str:
        if "|" not in spec:
            return format(self.number, spec)
        return spec.split("|")[self.speaker.plural_index(self.number)]


class Translator:
    def __init__(self, language: str) -> None:
        self.language = language
        # For dates and numbers. Babel reads a locale's megabytes at their first use, and keeps them.
        self.locale = Locale(language if localedata.exists(language) else LANGUAGES[0])
        self.sentences: dict[str, str] = {}
        for file in (files(__name__) / language).iterdir():
            if file.name.endswith(".toml"):
                table = tomllib.loads(file.read_text(encoding="utf-8"))
                self.sentences.update(_flatten(file.name.removesuffix(".toml"), table))

    def __call__(self, key: str, /, **fields: object) -> Html:
        """A sentence as HTML. Fields are escaped, so users' text stays text."""
        if not fields:
            return Html(self.plain(key))
        safe = {
            name: _filling(name, value) if isinstance(value, str) else value for name, value in fields.items()
        }
        return Html(self.plain(key, **safe))

    def plain(self, key: str, /, **fields: object) -> str:
        """A sentence with nothing escaped: for buttons, files and the command line."""
        if key not in self.sentences and self.language != LANGUAGES[0]:
            return translator(LANGUAGES[0]).plain(key, **fields)
        for name, value in fields.items():
            if type(value) is int:
                fields[name] = _Count(value, self)
        return self.sentences[key].format_map(fields)

    def has(self, key: str) -> bool:
        return key in self.sentences or key in translator(LANGUAGES[0]).sentences

    @cached_property
    def plural_forms(self) -> list[str]:
        """Forms that only fractions or millions take are not written."""
        return sorted(set(map(self.locale.plural_form, range(200))), key=_PLURAL_ORDER.index)

    def plural_index(self, number: int) -> int:
        form = self.locale.plural_form(number)
        return self.plural_forms.index(form) if form in self.plural_forms else len(self.plural_forms) - 1


@cache
def translator(language: str) -> Translator:
    return Translator(language if language in LANGUAGES else LANGUAGES[0])
