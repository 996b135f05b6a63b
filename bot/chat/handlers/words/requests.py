"""What a `/words` command asks for."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.chat.events import Attachment
from bot.chat.handlers.words import typed_words
from bot.chat.handlers.words.typed_words import entries
from bot.chat.options import group_id, number, period_labels, with_example
from bot.chat.play.sources import join_name, plain_name, visible_lists
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.locales.vocabulary import Vocabulary
from bot.store.ids import parse_id
from bot.store.results import PERIODS
from games.words.reading import MAX_BYTES, wrong_name
from games.words.reading.entries import shorten
from games.words.shipped import LANGUAGES

READER_OPTIONS = ("language", "column", "clue", "encoding")

_WITH_NAME = ("load", "show", "export", "remove", "add", "default", "report", "link", "drop", "undo")
_WITH_WORDS = ("add", "drop", "block", "unblock")
_OPTIONS = {"report": PERIODS, "link": ("off", "close", "ask")}
_PERIOD_WORDS = Vocabulary(period_labels(*PERIODS))
_SYNONYMS = {"revoke": "off", "day": "today"}
_VERBS = {*_WITH_NAME, *_WITH_WORDS, "list", "log", "blocked"}
_TOKEN = re.compile(r"""(\w+=)["'“„«]([^"'“”»]*)["'“”»]|\S+""")
_QUOTED_NAME = re.compile(r"""^(\s*\w+\s+)["“„«]([^"“”»]+)["“”»]""")
_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2}(?:[-_][A-Za-z]{2})?")


@dataclass(frozen=True, slots=True)
class Request:
    """Jobs and drafts store it as JSON, so a field's name must not change."""

    verb: str
    name: str = ""  # a list's name, or # and its id as buttons carry it
    scope: int | None = None  # a group, a player or EVERYONE, once that is known
    for_group: bool = False  # an operator means one of their groups
    language: str | None = None
    column: str | None = None
    encoding: str | None = None
    file: Attachment | None = None
    text: str = ""  # the words
    # The list's version when the change was offered, so that a stale button changes nothing.
    version: str = ""
    page: int = 1
    option: str = ""  # a report's period, what to do with a link, or the mark of a tapped word
    offered: bool = False  # a file or a paste that came with no command
    clue: str | None = None
    # Of a load that corrects the one before it:
    amends: int = 0  # the version that was loaded
    preview: int = 0  # the draft that holds its answer
    screen: int = 0  # the message that the new answer takes the place of


def check_file(visit: Visit, file: Attachment | None) -> None:
    """Refuse a file that is not worth downloading. A deck with its sounds is often too large to look into."""
    if file and file.name.lower().endswith((".apkg", ".colpkg")):
        raise Declined(visit.t("reading.refusal.anki"))
    if file and file.size > MAX_BYTES:
        raise Declined(visit.t("reading.refusal.too_large", limit=MAX_BYTES // 2**20))


def usage(visit: Visit, verb: str) -> Declined:
    key = f"words.usage.{verb}"
    return Declined(visit.t(key if visit.t.has(key) else "words.usage.other", verb=verb))


async def read_request(visit: Visit) -> Request:
    first_line, _, below = visit.event.text.partition("\n")
    if first_line.lower().lstrip().startswith(_WITH_NAME):
        first_line = _QUOTED_NAME.sub(lambda found: found[1] + plain_name(found[2]), first_line)
    tokens = [match[1] + match[2] if match[1] else match[0] for match in _TOKEN.finditer(first_line)]
    verb, rest = (tokens[0].lower(), tokens[1:]) if tokens else ("list", [])
    if verb == "group" or verb.startswith("for="):
        verb, rest = "list", tokens
    if verb not in _VERBS:
        raise Declined(visit.t("words.help"))
    request, loose = Request(verb), []
    for token in rest:
        if wider := _with_option(request, token, visit.player.id):
            request = wider
        else:
            loose.append(token)
    if verb == "load":
        request, loose = _named_load(visit, _with_source(visit, request, below), loose)
    elif len(loose) > 1 and not visit.event.pressed:
        loose = join_name(loose, {each.name for each in await visible_lists(visit)})
    if verb in _WITH_NAME:
        if not loose:
            raise usage(visit, verb)
        request = replace(request, name=plain_name(loose.pop(0)))
    if verb == "report" and (period := _PERIOD_WORDS.meaning(" ".join(loose), visit.languages)) in PERIODS:
        loose = [period]
    if loose and (option := _SYNONYMS.get(loose[0].lower(), loose[0].lower())) in _OPTIONS.get(verb, ()):
        request, loose = replace(request, option=option), loose[1:]
    if visit.event.pressed and verb in ("drop", "undo"):
        return _as_pressed(request, "".join(loose))
    if verb == "list" and loose and (page := number(loose[0])):
        request, loose = replace(request, page=page), loose[1:]
    if verb in _WITH_WORDS:
        text = f"{' '.join(loose)}\n{below}".strip()
        if verb != "drop" and not (entries(text) if verb == "add" else typed_words.tokens(text)):
            raise usage(visit, verb)
        return replace(request, text=text)
    if verb == "remove" and (words := " ".join([*loose, *below.split()])):
        raise Declined(visit.t("words.remove_words", name=shorten(request.name), words=shorten(words, 200)))
    if loose:
        raise _wrong(visit, loose[0], verb, request.name)
    return request


def _as_pressed(request: Request, argument: str) -> Request:
    """Undo's button names the version that it is to undo. The others name a page of words, or one of them."""
    key, _, value = argument.partition("=")
    if request.verb == "undo":
        return replace(request, version=str(parse_id(value) or 0))
    return replace(request, option=value) if key == "word" else replace(request, page=number(value) or 1)


def _named_load(visit: Visit, request: Request, words: list[str]) -> tuple[Request, list[str]]:
    """A last word that names a language, or looks like a code, is the language. The others are the name."""
    if wrong := next((word for word in words if "=" in word), None):
        raise _wrong(visit, wrong, "load", "animals" if wrong == words[0] else words[0])
    if request.text and words[2:] and words[1] in LANGUAGES:  # a paste that begins on the command's line
        raise _wrong(visit, words[2], "load", words[0])
    last = words[-1] if len(words) > 1 and not request.language else ""
    if last and (_LANGUAGE_CODE.fullmatch(last) or not wrong_name(last, None)):
        request, words = replace(request, language=last), words[:-1]
    return request, [" ".join(words)] if words else []


def _wrong(visit: Visit, word: str, verb: str, name: str) -> Declined:
    option = {"load": visit.word_language, "report": "week"}.get(verb, "")
    example = " ".join(filter(None, ["/words", verb, shorten(name), option]))
    return with_example(visit, word, example, [[Button(visit.t.plain("menu.lists"), "/lists")]])


def _with_option(request: Request, token: str, sender: int) -> Request | None:
    key, _, value = token.partition("=")
    key = key.lower()
    if token.lower() == "for=group" or (token.lower() == "group" and request.verb not in _WITH_WORDS):
        return replace(request, for_group=True)
    if token.lower() == "for=me" or (key, value) == ("for", str(sender)):
        return replace(request, scope=sender)
    if key == "for" and (value == "0" or group_id(value)):
        return replace(request, scope=int(value))
    if key in READER_OPTIONS and value and request.verb == "load":
        return answered(request, key, value)
    return None


def _with_source(visit: Visit, request: Request, below: str) -> Request:
    event = visit.event
    file = event.file or (event.quoted and event.quoted.file)
    return replace(request, file=file or None, text=below if below.strip() else "")


def answered(request: Request, field: str, value: str) -> Request:
    changed: dict[str, Any] = {field: int(value) if field == "scope" else value}
    return replace(request, **changed)
