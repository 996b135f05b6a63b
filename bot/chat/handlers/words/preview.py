"""The answer to a load, and its keys that read the same file another way."""

from dataclasses import replace

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers.words import questions, rights, screens
from bot.chat.handlers.words.questions import FIX, Preview, Question
from bot.chat.handlers.words.requests import Request
from bot.chat.list_files import Layout
from bot.chat.play.sources import reference
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.store.ids import parse_id
from bot.store.lists import drafts, wordlists
from bot.views.parts import sentence
from bot.views.view import rows
from bot.views.word_report import language_name
from games.words.reading.entries import NONE
from games.words.reading.limits import MAX_CHOICES
from games.words.shipped import LANGUAGES


def show(visit: Visit, request: Request, preview: Preview) -> None:
    if request.preview:
        drafts.discard(visit.changes, request.preview)
    draft = questions.save(visit, Question(request, visit.event.chat, "", {}, preview))
    visit.say(preview.text, _keys(visit, draft, preview), edit=request.screen or None)


def back(visit: Visit, draft: int) -> Button:
    return screens.button(visit, "back", f"/words {FIX} {draft:x}")


def _corrections(layout: Layout) -> list[str]:
    """Only those that could change something."""
    clued, count = bool(layout.sides[1]), len(layout.columns)
    offered = {
        "swap": clued,
        "language": True,
        "column": count > 1 + clued,
        "clue": count > 1,
        "encoding": layout.encodings,
    }
    return [name for name, possible in offered.items() if possible]


def _keys(visit: Visit, draft: int, preview: Preview) -> Buttons:
    name = reference(preview.list_id)
    uses = [
        screens.button(visit, "play", f"{NEW_MESSAGE}/lists {name}"),
        screens.to_class(visit, preview.list_id),
    ]
    fixes = [
        screens.button(visit, each, f"/words {FIX} {draft:x} {each}") for each in _corrections(preview.layout)
    ]
    undo = [screens.undo_button(visit, preview.list_id, preview.version)] if preview.undoable else []
    return rows([*uses, *fixes, screens.to_card(visit, preview.list_id, NEW_MESSAGE), *undo], 2)


async def correct(visit: Visit, draft: int | None = None) -> Request | None:
    """The load that a key asks for, or None once its choices are shown, or else the answer again."""
    _, typed, what = [*visit.words, "", ""][:3]
    draft = draft or parse_id(typed) or 0
    question = (await questions.open_questions(visit)).get(draft)
    if question is None or (preview := question.preview) is None:
        raise Declined(visit.t("words.stale"))
    await rights.editor_for(visit, question.request.scope)
    found, layout = await wordlists.get(visit.db, preview.list_id), preview.layout
    if found is None or found.version != preview.version:
        raise Declined(visit.t("words.changed_since", name=question.request.name))
    if what not in _corrections(layout):
        visit.show(preview.text, _keys(visit, draft, preview))
        return None
    request = replace(question.request, amends=preview.version, preview=draft, version="")
    words, clues = layout.sides
    if what in ("swap", "column") and not layout.looks_like:  # the language was right for the old column
        request = replace(request, language=None)
    if what == "swap":
        return replace(request, column=layout.sheet + clues, clue=words)
    if what == "column":
        request = replace(request, clue=clues or request.clue)
    elif what == "clue":
        request = replace(request, column=layout.sheet + words)
    how = visit.t("words.tap_or_type", what=visit.t(f"words.what.{what}"))
    questions.ask(
        visit, f"{visit.t(f'words.choose.{what}')}\n{how}", request, what, _choices(visit, layout, what)
    )
    return None


def _choices(visit: Visit, layout: Layout, what: str) -> dict[str, str]:
    if what == "language":
        codes = (layout.looks_like, visit.word_language, *LANGUAGES)
        names = {code: language_name(code, visit.t) for code in codes if code and code != layout.language}
        return {code: sentence(name, visit.t) for code, name in names.items()}
    if what == "encoding":
        return {name: f"{name}: {sample}" for name, sample in layout.encodings.items()}
    others = [each for each in layout.columns.items() if each[0] not in layout.sides][:MAX_CHOICES]
    if what == "column":
        return {layout.sheet + number: sample for number, sample in others}
    return dict(others) | ({NONE: visit.t.plain("words.button.no_clues")} if layout.sides[1] else {})
