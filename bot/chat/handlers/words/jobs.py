"""The slow work on lists, done in jobs: loading, changing and exporting.

A job may run again after a crash or a conflict, so it must be safe to repeat.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from bot.chat.events import NEW_MESSAGE, Attachment
from bot.chat.handlers.words import preview, private, questions, rights, screens
from bot.chat.handlers.words.editor import Done, Editor
from bot.chat.handlers.words.questions import Preview
from bot.chat.handlers.words.requests import Request
from bot.chat.handlers.words.typed_words import entries
from bot.chat.list_files import OPTION_THAT_HELPS, Reading, read_list
from bot.chat.replies import Button, Declined
from bot.chat.services import PlatformError
from bot.chat.visit import Visit
from bot.chat.workers import SMALL_BYTES, TooSlow
from bot.store import inbox
from bot.store.lists import wordlists
from bot.store.results import EVERYONE
from bot.views import word_report
from games.game import Refusal
from games.words.contents import as_csv, as_text
from games.words.reading import MAX_BYTES

NAME = "words"
MAX_IN_CHAT = 5  # jobs that wait
MAX_ON_SERVER = 200

_REQUEST = TypeAdapter(Request)


def is_big(file: Attachment | None) -> bool:
    return file is not None and not 0 < file.size <= SMALL_BYTES


async def put_off(visit: Visit, request: Request) -> None:
    waiting = await inbox.jobs_by_chat(visit.db, NAME)
    if waiting[visit.event.chat] >= MAX_IN_CHAT:
        raise Declined(visit.t("words.busy_here", limit=MAX_IN_CHAT))
    if waiting.total() >= MAX_ON_SERVER and not visit.is_operator:
        raise Declined(visit.t("words.busy"))
    event, text = visit.event, _REQUEST.dump_json(request).decode()
    message = None if event.pressed else event.message
    job = replace(event, kind="job", command=NAME, text=text, message=message, pressed=False)
    await visit.put_off(replace(job, quoted=None, file=None))


async def run(visit: Visit) -> None:
    request = _REQUEST.validate_json(visit.event.text)
    old = await wordlists.named(visit.db, request.scope or EVERYONE, request.name)
    big = is_big(request.file) if request.verb == "load" else bool(old and old.size > SMALL_BYTES)
    try:
        async with visit.services.turns.take(visit.account, big):
            editor = await rights.editor_for(visit, request.scope)
            await _JOBS[request.verb](visit, editor, request)
    except TooSlow:
        raise Declined(visit.t("words.too_slow", name=request.name)) from None


async def _work(visit: Visit, size: int, function: Callable[..., Any], *arguments: Any) -> Any:
    """Work on typed words or a stored list. A small one's cost is known, so it need not wait for files."""
    if size > SMALL_BYTES:
        return await visit.read(function, *arguments, size=size)
    return await visit.compute(function, *arguments)


async def _read(visit: Visit, request: Request) -> Reading | Refusal:
    source: bytes | str = request.text
    if request.file:
        try:
            source = await visit.services.platform.download(request.file, MAX_BYTES)
        except PlatformError:
            raise Declined(visit.t("words.download_failed", name=request.name)) from None
    options = (request.language, request.column, request.encoding)
    spoken = (visit.t.language, visit.event.sender.language)
    work = partial(visit.read, size=len(source)) if request.file else visit.compute
    reading: Reading | Refusal = await work(read_list, source, *options, *spoken, request.clue)
    return reading


async def _load(visit: Visit, editor: Editor, request: Request) -> None:
    try:
        await _load_or_ask(visit, editor, request)
    except Declined as declined:
        if not request.screen:
            raise
        keys = [[preview.back(visit, request.preview)]] if request.preview else []
        visit.say(declined.text, keys, edit=request.screen)


async def _load_or_ask(visit: Visit, editor: Editor, request: Request) -> None:
    t, name = visit.t, request.name
    reading = await _read(visit, request)
    if isinstance(reading, Refusal):
        _refuse_or_ask(visit, request, reading)
        return
    old = await wordlists.named(visit.db, editor.chat, name)
    if request.amends and (old is None or old.version != request.amends):
        raise Declined(t("words.changed_since", name=name))
    if old and reading.warning and request.version != str(old.version):
        question = t("words.confirm_replacement", name=name, count=old.word_count)
        choices = {str(old.version): t.plain("words.button.replace")}
        questions.ask(
            visit, f"{reading.warning}\n\n{reading.report}\n\n{question}", request, "version", choices
        )
        return
    done = await (
        editor.amend(old, reading.contents) if old and request.amends else editor.load(name, reading.contents)
    )
    lines = [done.text, *filter(None, [reading.warning]), reading.report]
    if request.file and request.text:
        lines.append(t("words.text_ignored"))
    if editor.chat == EVERYONE:
        lines.append(t("words.play_everywhere", name=name))
    elif editor.personal:
        lines.append(t("words.play_own", name=name))
    else:
        lines.append(t("words.play_in_group", name=name, group=await rights.title_of(visit, editor.chat)))
    text = "\n".join(lines)
    preview.show(
        visit, request, Preview(text, done.list_id, done.version or 0, done.undoable, reading.layout)
    )


def _mending(visit: Visit, done: Done, label: str = "undo") -> list[Button]:
    undo = [screens.undo_button(visit, done.list_id, done.version, label)] if done.version else []
    return [screens.to_card(visit, done.list_id, NEW_MESSAGE), *undo]


def _refuse_or_ask(visit: Visit, request: Request, refusal: Refusal) -> None:
    t = visit.t
    text, field = word_report.refusal(refusal, t), OPTION_THAT_HELPS.get(refusal.reason)
    if field is None:
        raise Declined(f"{text}\n\n{t('words.unchanged')}")
    choices = {
        choice["value"]: f"{word_report.choice_label(refusal, choice['value'], t)}: {choice['sample']}"
        for choice in refusal.details.get("choices", ())
    }
    how = t("words.tap_or_type" if choices else "words.type", what=t(f"words.what.{field}"))
    questions.ask(visit, f"{text}\n\n{how}", request, field, choices)


async def _add(visit: Visit, editor: Editor, request: Request) -> None:
    found = await editor.own(request.name)
    done = await editor.add(found, entries(request.text, found.language), partial(_work, visit, found.size))
    visit.say(done.text, [_mending(visit, done)])


async def _drop(visit: Visit, editor: Editor, request: Request) -> None:
    found = await editor.own(request.name)
    typed = request.text or [await screens.tapped_word(visit, found, request.option)]
    done = await editor.drop(found, typed, partial(_work, visit, found.size))
    visit.say(done.text, [_mending(visit, done)])


async def _undo(visit: Visit, editor: Editor, request: Request) -> None:
    found = await editor.own(request.name)
    if request.version and request.version != str(found.version):
        raise Declined(visit.t("words.changed_since", name=found.name))
    done = await editor.undo(found)
    visit.say(done.text, [_mending(visit, done, "redo")])


async def _export(visit: Visit, editor: Editor, request: Request) -> None:
    t, found = visit.t, await editor.own(request.name)
    contents = await wordlists.contents(visit.db, found.version, with_clues=True)
    caption = t("words.exported", name=found.name, count=found.word_count)
    items = [private.Item(caption, (f"{found.name}.txt", await _work(visit, found.size, as_text, contents)))]
    if contents.has_clues:
        delimiter = t.plain("words.csv_delimiter")
        table = "\ufeff" + await _work(visit, found.size, as_csv, contents, delimiter)  # Excel needs the mark
        items.append(private.Item(t("words.exported_clues"), (f"{found.name}.csv", table)))
    editor.note("export", found.name)
    private.send(visit, editor.chat, f"/words export {found.name}", *items)


_JOBS = {"load": _load, "add": _add, "drop": _drop, "undo": _undo, "export": _export}
