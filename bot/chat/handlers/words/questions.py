"""Asking a manager to choose. The request waits in a draft, since a button's data can be forged."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.chat.events import anonymous_id
from bot.chat.handlers.words.requests import READER_OPTIONS, Request, answered
from bot.chat.list_files import Layout
from bot.chat.options import number
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store.ids import parse_id
from bot.store.lists import drafts
from bot.views.view import rows
from games.words.reading.entries import shorten

PICK = "pick"  # by button: /words pick DRAFT NUMBER
USE = "use"  # by typing: /words use VALUE
FIX = "fix"  # a key under the answer to a load: /words fix DRAFT [WHAT]
CANCEL = "cancel"

_MAX_LABEL = 48
_HALF_ROW = 18  # characters of a key that has another beside it

MAX_PASTE = 3700  # characters; an app splits a longer paste into several messages, at a line break

_MESSAGE = 4096


@dataclass(frozen=True, slots=True)
class Preview:
    """The answer to a load, kept so that it can be corrected and shown again."""

    text: str
    list_id: int
    version: int
    undoable: bool
    layout: Layout


@dataclass(frozen=True, slots=True)
class Question:
    request: Request
    chat: int
    field: str  # of the request, which the answer fills
    choices: dict[str, str]  # values, and what their buttons say
    preview: Preview | None = None  # in place of a field and its choices


_QUESTION = TypeAdapter(Question)


def save(visit: Visit, question: Question) -> int:
    return drafts.save(visit.changes, visit.player.id, _QUESTION.dump_json(question).decode(), visit.now)


def ask(
    visit: Visit, text: str, request: Request, field: str, choices: Mapping[str, str], cancel: bool = True
) -> None:
    stem = f"/words {PICK} {save(visit, Question(request, visit.event.chat, field, dict(choices))):x}"
    keys = [Button(shorten(label, _MAX_LABEL), f"{stem} {n}") for n, label in enumerate(choices.values())]
    buttons = rows(keys, 2 if len(keys) > 4 and all(len(key.label) <= _HALF_ROW for key in keys) else 1)
    if cancel:
        buttons.append([Button(visit.t.plain("words.button.cancel"), f"{stem} {CANCEL}")])
    # Not merged with a later screen, since each file has its own question.
    pressed = visit.event.message if visit.event.pressed else None
    visit.say(text, buttons, edit=(request.screen or None) if visit.event.kind == "job" else pressed)


async def open_questions(visit: Visit) -> dict[int, Question]:
    """The sender's open questions in this chat, newest first.

    Those of anonymous administrators are included, since their presses come under their real ids.
    """
    owners = [visit.player.id, *([anonymous_id(visit.group.id)] if visit.group else [])]
    found = await drafts.waiting(visit.db, owners, visit.now)
    questions = ((draft.id, _QUESTION.validate_json(draft.body)) for draft in found)
    return {draft: question for draft, question in questions if question.chat == visit.event.chat}


async def picked(visit: Visit) -> tuple[Request, bool]:
    """The request as the button completes it, and whether to go on with it."""
    _, draft_text, choice = [*visit.words, "", ""][:3]
    draft, index = parse_id(draft_text) or 0, number(choice)
    question = (await open_questions(visit)).get(draft)
    if (
        question is None
        or question.preview
        or not (choice == CANCEL or index in range(len(question.choices)))
    ):
        raise Declined(visit.t("words.stale"))
    drafts.use(visit.changes, draft)
    if index is None:
        return question.request, False
    return answered(question.request, question.field, list(question.choices)[index]), True


async def typed(visit: Visit) -> Request:
    """The newest question's request, completed by what was typed."""
    questions = {draft: each for draft, each in (await open_questions(visit)).items() if not each.preview}
    if not questions or visit.event.pressed:
        raise Declined(visit.t("words.no_question"))
    draft, question = next(iter(questions.items()))
    text = visit.event.text[len(USE) :].strip().strip("\"'«»“”„")
    offered = [
        value for value, label in question.choices.items() if text.lower() in (value.lower(), label.lower())
    ]
    if len(offered) != 1 and not (text and question.field in READER_OPTIONS):
        raise Declined(visit.t("words.not_offered"))
    drafts.use(visit.changes, draft)
    value = offered[0] if len(offered) == 1 else text
    return answered(question.request, question.field, value)


def is_whole(visit: Visit, request: Request) -> bool:
    """Whether a pasted list can be taken as complete.

    Apps split a long paste into messages, and do not mark them as parts. If in doubt, this asks the sender
    and returns False.
    """
    text = visit.event.text
    if request.file or len(text) > _MESSAGE:  # the terminal's messages have no limit
        return True
    length = len(text.encode("utf-16-le", "replace")) // 2  # the apps count UTF-16 units
    if length > MAX_PASTE:
        key = "words.split_load" if request.verb == "load" else "words.split"
        raise Declined(visit.t(key, name=shorten(request.name)))
    # The desktop app would rather cut at an empty line, as early as the middle.
    if length > _MESSAGE // 2 - 10 and "\n\n" in request.text.strip():
        question = visit.t("words.maybe_split", last=shorten(text.strip().rpartition("\n")[2], 60))
        ask(visit, question, request, "option", {"whole": visit.t.plain("words.button.whole")})
        return False
    return True
