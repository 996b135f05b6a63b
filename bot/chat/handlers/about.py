"""`/about`: the version, and the credits that the data's licences ask for.

Each language's credits are read from data/NOTICE.md, so that the two cannot differ.
"""

import html
import re
from functools import cache
from importlib.metadata import version

from bot.chat.handlers.menu import back
from bot.chat.options import LANGUAGE_WORDS, WrongOption
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.locales import Html
from bot.views.view import rows
from games.files.location import DATA
from games.words.languages import record
from games.words.shipped import LANGUAGES

_PICK_LANGUAGE = "languages"
_SECTION = re.compile(r"^## [^\n]*\(`(\w+)`\)\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[([^\]]+)\](?:\(([^)]+)\))?")
_REFERENCE = re.compile(r"^\[([^\]]+)\]: (\S+)", re.MULTILINE)
# The works that the first screen names, since they serve most languages or none in particular.
_GENERAL = {
    "wiktionary": "[Wiktionary](https://www.wiktionary.org)",
    "wordfreq": "[wordfreq](https://doi.org/10.5281/zenodo.7199437), Robyn Speer, [CC BY-SA 4.0]",
    "geonames": "[GeoNames](https://www.geonames.org), [CC BY 4.0]",
    "licences": "[CC BY-SA 3.0], [CC BY-SA 4.0]",
}


async def about(visit: Visit) -> None:
    t = visit.t
    match visit.words:
        case []:
            text = t(
                "about.text", version=_version(), **{name: _html(work) for name, work in _GENERAL.items()}
            )
            sources = Button(t.plain("about.sources_key"), f"/about {_PICK_LANGUAGE}")
            visit.show(text, [[sources], [Button(t.plain("menu.help"), "/help"), back(visit)]])
        case [word] if word == _PICK_LANGUAGE:
            languages = [Button(record(code).name, f"/about {code}") for code in _credits()]
            visit.show(t("about.pick"), [*rows(languages, 3), [Button(t.plain("menu.back"), "/about")]])
        case words if (code := LANGUAGE_WORDS.meaning(" ".join(words), visit.languages)) in _credits():
            page = f"{t('about.sources', language=record(code).name)}\n\n{_credits()[code]}"
            visit.show(page, [[Button(t.plain("about.button"), "/about"), back(visit)]])
        case words:
            raise WrongOption(visit, " ".join(words), f"/about {_PICK_LANGUAGE}")


@cache
def _version() -> str:
    return f"puzzlebot {version('puzzlebot')}"


@cache
def _notice() -> str:
    return (DATA / "NOTICE.md").read_text(encoding="utf-8")


@cache
def _credits() -> dict[str, str]:
    sections = dict(_SECTION.findall(_notice()))
    return {code: _section(sections[code]) for code in LANGUAGES if code in sections}


def _section(markdown: str) -> str:
    """A section has a table of works with their credits and terms, and prose on the terms of the whole."""
    lines = markdown.splitlines()
    table = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")]
    works = [_work(*row) for row in table[1:]]
    prose = " ".join(line for line in lines if line and not line.startswith("|"))
    return _html("\n".join([*works, "", prose]))


def _work(name: str, credit: str, terms: str) -> str:
    licence = terms.partition("[licenses/")[0].rstrip(": ")  # a player cannot open the path of its text
    return f"• {name} — {credit}" + (f" ({licence})" if licence else "")


def _html(markdown: str) -> Html:
    addresses = dict(_REFERENCE.findall(_notice()))

    def link(match: re.Match[str]) -> str:
        address = match[2] or addresses.get(match[1], "")
        return f'<a href="{address}">{match[1]}</a>' if address.startswith("http") else match[1]

    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(markdown.replace("`", ""), quote=False))
    return Html(_LINK.sub(link, text))
