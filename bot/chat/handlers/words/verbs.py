"""What each verb of `/words` does, once the sender's rights are checked."""

from dataclasses import replace

from bot.chat.events import NEW_MESSAGE, is_anonymous
from bot.chat.handlers.lists import LINK
from bot.chat.handlers.words import jobs, preview, private, questions, reports, rights, screens
from bot.chat.handlers.words.editor import Editor, block, checked_name, unblock
from bot.chat.handlers.words.requests import Request, check_file, read_request, usage
from bot.chat.play.sources import reference
from bot.chat.replies import Button, Declined, share_url
from bot.chat.visit import Visit
from bot.locales import Html
from bot.store import people
from bot.store.lists import classes
from bot.store.lists.wordlists import WordList
from bot.store.results import EVERYONE
from bot.views import word_report
from games.words.reading import wrong_name

_TYPED_ONLY = ("load", "add", "block", "unblock")  # no button of ours carries these


async def link(visit: Visit, editor: Editor, request: Request) -> None:
    t, found = visit.t, await editor.own(request.name)
    joined = await classes.count_joined(visit.db, found.id)
    if request.option == "ask":
        choices = {"off": t.plain("class.button.revoke")}
        choices |= {"close": t.plain("class.button.close", count=joined)} if joined else {}
        questions.ask(visit, t("class.really_revoke", name=found.name), request, "option", choices)
    elif request.option:
        _revoke(visit, editor, found, close=request.option == "close")
    else:
        _hand_out(visit, editor, found, joined)


def _hand_out(visit: Visit, editor: Editor, found: WordList, joined: int) -> None:
    t, name, token = visit.t, reference(found.id), found.link
    if token is None:
        token = f"{visit.services.entropy.getrandbits(80):020x}"
        classes.make_link(visit.changes, found.id, token)
        editor.note("link", found.name)
    url = visit.services.platform.link(f"{LINK}_{token}")
    lines = [
        t("class.link", name=found.name, link=Html(url)),
        *([t("class.joined", count=joined)] if joined else []),
    ]
    send = Button(t.plain("class.button.send"), url=share_url(url))
    report = Button(t.plain("words.button.report"), f"{NEW_MESSAGE}/words report {name}")
    revoke = Button(t.plain("class.button.revoke"), f"{NEW_MESSAGE}/words link {name} ask")
    visit.show("\n".join(lines), [[send, Button(t.plain("challenge.copy"), copy=url)], [report, revoke]])


def _revoke(visit: Visit, editor: Editor, found: WordList, close: bool) -> None:
    t = visit.t
    classes.revoke_link(visit.changes, found.id)
    if close:
        classes.dismiss(visit.changes, found.id)
    if found.link or close:
        editor.note("no_link", found.name)
    anew = Button(t.plain("class.button.new_link"), f"/words link {reference(found.id)}")
    text = t("class.closed" if close else "class.revoked", name=found.name)
    visit.show(text, [[anew, screens.to_card(visit, found.id)]])


async def words(visit: Visit) -> None:
    request = await _request(visit)
    if request and (request := await rights.scoped(visit, request)):
        editor = await rights.editor_for(visit, request.scope)
        await rights.remember_group(visit, editor.chat)
        await _VERBS[request.verb](visit, editor, request)


async def _request(visit: Visit) -> Request | None:
    """The request that the command makes, or None if it has been answered already."""
    match visit.words[:1]:
        case [questions.PICK]:
            request, go_on = await questions.picked(visit)
            if go_on:
                return request
            if request.preview:
                return await preview.correct(visit, request.preview)
            if visit.group:  # anyone can press on an anonymous administrator's question, so check who did
                await rights.editor_for(visit, visit.group.id)
            visit.show(visit.t("words.cancelled"))
            return None
        case [questions.USE]:
            return await questions.typed(visit)
        case [questions.FIX]:
            return await preview.correct(visit)
        case ["help"]:
            visit.show(visit.t("words.help"))
            return None
    request = await read_request(visit)
    if visit.event.pressed and request.verb in _TYPED_ONLY:
        raise Declined(visit.t("words.stale"))
    if request.verb == "load":
        _check_load(visit, request)
    return request if questions.is_whole(visit, request) else None


def _check_load(visit: Visit, request: Request) -> None:
    """Refuse a load for the faults that do not depend on its group, before asking which group it is for."""
    checked_name(request.name, visit.t)
    if refusal := wrong_name(request.language, request.encoding):
        raise Declined(word_report.refusal(refusal, visit.t))
    if not request.file and not request.text:
        if visit.event.quoted:
            raise Declined(visit.t("words.reply_without_file", name=request.name))
        raise usage(visit, "load")
    check_file(visit, request.file)


async def _put_off(visit: Visit, _editor: Editor, request: Request) -> None:
    """Queue the request as a job.

    Whether its list exists is checked there, since the job that loads it may be just ahead.
    """
    await jobs.put_off(visit, request)
    slow = jobs.is_big(request.file)
    # Showing this also takes a question's buttons away.
    if slow or (visit.event.pressed and visit.event.message):
        visit.show(visit.t("words.working", name=request.name))


async def _load(visit: Visit, editor: Editor, request: Request) -> None:
    if editor.personal and not rights.may_own(visit):
        raise Declined(visit.t("words.no_rights"))
    await editor.check_room(request.name)
    in_place = visit.event.pressed and (request.amends or request.offered)
    await _put_off(visit, editor, replace(request, screen=(visit.event.message or 0) if in_place else 0))


async def _drop(visit: Visit, editor: Editor, request: Request) -> None:
    if request.text or request.option:
        await _put_off(visit, editor, request)
    else:
        await screens.words_to_drop(visit, editor, request)


async def _export(visit: Visit, editor: Editor, request: Request) -> None:
    found = await editor.own(request.name)
    private.check_reachable(visit, f"/words export {reference(found.id)}")
    await _put_off(visit, editor, request)


async def _remove(visit: Visit, editor: Editor, request: Request) -> None:
    t, found = visit.t, await editor.own(request.name)
    if request.version and request.version != str(found.version):
        raise Declined(t("words.changed_since", name=found.name))
    report = await reports.items_for(visit, editor, found)
    # An anonymous administrator's press tells where to send the report.
    if (visit.event.pressed and not request.version) or (report and is_anonymous(visit.player.id)):
        question: str = t("words.confirm_removal", name=found.name, count=found.word_count)
        question += f" {t('words.report.before_removal')}" if report else ""
        questions.ask(visit, question, request, "version", {str(found.version): t.plain("words.button.yes")})
        return
    private.deliver(visit, f"removed:{found.id}:{found.version}", report)
    text = editor.remove(found) + (f" {t('words.report.after_removal')}" if report else "")
    visit.show(text, [[screens.to_overview(visit, editor.chat)]])


async def _block(visit: Visit, editor: Editor, request: Request) -> None:
    change = block if request.verb == "block" else unblock
    text = await change(editor, request.text)
    visit.say(text, edit=visit.event.message if visit.event.pressed else None)


async def _default(visit: Visit, editor: Editor, request: Request) -> None:
    t = visit.t
    if editor.chat == EVERYONE or editor.personal:
        raise Declined(t("words.default_groups_only"))
    group = await rights.title_of(visit, editor.chat)
    if request.name == "off":
        people.change_group(visit.changes, editor.chat, default_list=None)
        editor.note("no_default", "")
        text = t("words.default_cleared", group=group)
    else:
        found = await editor.playable(request.name) or await editor.own(request.name)
        people.change_group(visit.changes, editor.chat, default_list=found.id)
        editor.note("default", found.name)
        text = t("words.default_set", name=found.name, group=group)
    visit.show(text, [[screens.to_overview(visit, editor.chat)]])


_VERBS = {
    "list": screens.overview,
    "show": screens.card,
    "load": _load,
    "add": _put_off,
    "drop": _drop,
    "undo": _put_off,
    "link": link,
    "export": _export,
    "remove": _remove,
    "block": _block,
    "unblock": _block,
    "default": _default,
    "report": reports.report,
    "log": private.send_log,
    "blocked": private.send_blocked,
}
