"""`/class`: a teacher's classes, each with one link and several lists, and what their pupils see of them."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import count

from bot.chat.events import NEW_MESSAGE, is_anonymous
from bot.chat.handlers.menu import back, ticked
from bot.chat.handlers.words import private, reports, rights
from bot.chat.options import number
from bot.chat.play.sources import plain_name, reference
from bot.chat.replies import Button, Declined, share_url
from bot.chat.visit import Visit
from bot.locales import Html
from bot.store import people
from bot.store.ids import new_id, parse_id
from bot.store.lists import classes, wordlists
from bot.store.lists.classes import Class
from bot.store.lists.progress import MAX_ROWS
from bot.store.lists.wordlists import WordList
from bot.views.view import rows
from games.words.reading.entries import shorten

MAX_CLASSES = 20  # of a teacher
MAX_LISTS = 50  # of a class
MAX_NAME = 32

# On a key, in place of a class's name: make one. The number of classes follows, so a double tap makes one.
_NEW = "*"
_SURE = "yes"
_KEYS_A_PAGE = 20


def _key(visit: Visit, label: str, one: Class, action: str = "", prefix: str = "") -> Button:
    return Button(
        visit.t.plain(f"class.button.{label}"), f"{prefix}/class {reference(one.id)} {action}".strip()
    )


def _to_class(one: Class) -> Button:
    return Button(f"« {one.name}", f"/class {reference(one.id)}")


def _is_meant(one: Class | WordList, name: str) -> bool:
    return name == reference(one.id) or plain_name(name) == plain_name(one.name)


async def command(visit: Visit) -> None:
    t, words = visit.t, visit.event.text.split()
    if is_anonymous(visit.player.id):  # a press carries their real id
        raise Declined(t("class.anonymous"), [[Button(t.plain("class.button.all"), f"{NEW_MESSAGE}/class")]])
    own = await classes.taught_by(visit.db, visit.player.id)
    if not words or words[0].startswith("for="):
        await (_choose(visit, own, words[0].removeprefix("for=")) if words else _overview(visit, own))
        return
    cut = next((index for index, word in enumerate(words) if index and word.lower() in _VERBS), len(words))
    name, verb, rest = (
        " ".join(words[:cut]).strip('"“”'),
        "".join(words[cut : cut + 1]).lower(),
        words[cut + 1 :],
    )
    if one := next((each for each in own if _is_meant(each, name)), None):
        await (_VERBS[verb](visit, one, " ".join(rest).strip('"“”')) if verb else _show(visit, one))
    elif visit.event.pressed and name == f"{_NEW}{len(own)}":
        await _make(visit, own, _spare_name(visit, own), "".join(rest))
    elif one := next(
        (x for x in await classes.attended_by(visit.db, visit.player.id) if _is_meant(x, name)), None
    ):
        await _as_pupil(visit, one, verb)
    elif visit.event.pressed:
        raise Declined(t("words.stale"))
    elif verb:
        raise Declined(
            t("class.unknown", name=shorten(name)), [[Button(t.plain("class.button.all"), "/class")]]
        )
    else:
        await _make(visit, own, name, "")


async def _overview(visit: Visit, own: Sequence[Class]) -> None:
    t = visit.t
    attended = [] if visit.group else await classes.attended_by(visit.db, visit.player.id)
    keys = [Button(f"🎒 {each.name}", f"/class {reference(each.id)}") for each in attended[-_KEYS_A_PAGE:]]
    keys += [Button(f"🏫 {each.name}", f"/class {reference(each.id)}") for each in own]
    keys.append(Button(t.plain("class.button.new"), f"/class {_NEW}{len(own)}"))
    visit.show(t("class.overview"), [*rows(keys, 2), [back(visit)]])


async def _choose(visit: Visit, own: Sequence[Class], name: str) -> None:
    """Which class is to get a list."""
    t, found = visit.t, await _managed(visit, name)
    action = f"add {reference(found.id)}"
    keys = [Button(f"🏫 {each.name}", f"/class {reference(each.id)} {action}") for each in reversed(own)]
    keys.append(Button(t.plain("class.button.new"), f"/class {_NEW}{len(own)} {action}"))
    visit.show(t("class.which", name=found.name), rows(keys, 2))


async def _managed(visit: Visit, name: str) -> WordList:
    if name.startswith("#"):
        found = await wordlists.get(visit.db, parse_id(name[1:]) or 0)
        if found and await rights.may_manage(visit, found):
            return found
        raise Declined(visit.t("words.stale"))
    if found := next((each for each in await rights.manageable(visit) if _is_meant(each, name)), None):
        return found
    raise Declined(visit.t("class.not_managed", name=shorten(name)))


async def _lists(visit: Visit, one: Class) -> list[WordList]:
    return await wordlists.with_ids(visit.db, await classes.lists_of(visit.db, one.id))


def _spare_name(visit: Visit, own: Sequence[Class]) -> str:
    names = (visit.t.plain("class.numbered", number=each) for each in count(1))
    return next(name for name in names if not any(_is_meant(each, name) for each in own))


def _checked_name(visit: Visit, name: str, others: Sequence[Class]) -> str:
    has_verb = any(word in _VERBS for word in name.lower().split()[1:])
    if not name[:1].isalnum() or name != shorten(name, MAX_NAME) or name.startswith("for=") or has_verb:
        raise Declined(visit.t("class.bad_name", name=shorten(name), limit=MAX_NAME))
    if any(_is_meant(each, name) for each in others):
        raise Declined(visit.t("class.name_taken", name=name))
    return name


def _token(visit: Visit) -> str:
    return f"{visit.services.entropy.getrandbits(80):020x}"


async def _make(visit: Visit, own: Sequence[Class], name: str, first_list: str) -> None:
    if len(own) >= MAX_CLASSES:
        raise Declined(visit.t("class.too_many", limit=MAX_CLASSES))
    one = Class(new_id(), visit.player.id, _checked_name(visit, name, own), _token(visit))
    lists = [await _managed(visit, first_list)] if first_list else []
    classes.save(visit.changes, one)
    for found in lists:
        classes.add_list(visit.changes, one.id, found.id, visit.now)
    unnamed = [visit.t("class.rename", name=one.name)] if visit.event.pressed else []
    await _show(visit, one, "\n".join([visit.t("class.made"), *unnamed]), lists)


async def _show(visit: Visit, one: Class, news: str = "", lists: Sequence[WordList] | None = None) -> None:
    t, url = visit.t, visit.services.platform.link(f"class_{one.link}")
    lists = await _lists(visit, one) if lists is None else lists
    pupils = await classes.count_members(visit.db, one.id)
    card = t("class.card", name=one.name, count=pupils, link=Html(url))
    send = [
        Button(t.plain("class.button.send"), url=share_url(url)),
        Button(t.plain("challenge.copy"), copy=url),
    ]
    own = [_key(visit, "report", one, "report", NEW_MESSAGE), _key(visit, "lists", one, "lists")]
    more = [_key(visit, "manage", one, "manage"), Button(t.plain("class.button.all"), "/class")]
    text = "\n\n".join(filter(None, [news, card, _named(visit, lists) or t("class.no_lists")]))
    visit.show(text, [send, own, more] if lists else [own[1:], send, more])


def _named(visit: Visit, lists: Sequence[WordList]) -> str:
    return visit.t("class.lists", names=", ".join(each.name for each in lists)) if lists else ""


async def _pick_lists(visit: Visit, one: Class, page: str) -> None:
    """A key for each list, which adds it or takes it out."""
    present, command = await _lists(visit, one), f"/class {reference(one.id)}"
    offered = sorted({*await rights.manageable(visit), *present}, key=lambda each: each.id, reverse=True)
    keys = [
        Button(
            ticked(x.name, x in present), f"{command} {'drop' if x in present else 'add'} {reference(x.id)}"
        )
        for x in offered
    ]
    pages = rows(keys, _KEYS_A_PAGE) or [[]]
    shown = min(number(page) or 1, len(pages))
    turn = [Button("▶", f"{command} lists {shown % len(pages) + 1}")] if len(pages) > 1 else []
    text = visit.t("class.pick" if keys else "class.nothing_to_pick", name=one.name)
    visit.show(text, [*rows(pages[shown - 1], 2), [_to_class(one), *turn]])


async def _add(visit: Visit, one: Class, name: str) -> None:
    if not name:
        await _pick_lists(visit, one, "")
        return
    found, present = await _managed(visit, name), await _lists(visit, one)
    if found not in present and len(present) >= MAX_LISTS:
        raise Declined(visit.t("class.too_many_lists", limit=MAX_LISTS))
    classes.add_list(visit.changes, one.id, found.id, visit.now)
    await _show(visit, one, visit.t("class.added", name=found.name), list(dict.fromkeys([found, *present])))


async def _one_of(visit: Visit, one: Class, lists: Sequence[WordList], name: str) -> WordList:
    if found := next((each for each in lists if _is_meant(each, name)), None):
        return found
    key = "words.stale" if visit.event.pressed else "class.not_in_class"
    raise Declined(visit.t(key, name=shorten(name), group=one.name))


async def _drop(visit: Visit, one: Class, name: str) -> None:
    if not name:
        await _pick_lists(visit, one, "")
        return
    present = await _lists(visit, one)
    found = await _one_of(visit, one, present, name)
    classes.drop_list(visit.changes, one.id, found.id)
    await _show(visit, one, visit.t("class.dropped", name=found.name), [x for x in present if x != found])


async def _report(visit: Visit, one: Class, name: str) -> None:
    # Someone who no longer administers a group must not read the results on its lists.
    lists = [each for each in await _lists(visit, one) if await rights.may_manage(visit, each)]
    chosen = [await _one_of(visit, one, lists, name)] if name else lists
    if not chosen or not await classes.count_members(visit.db, one.id):
        await _show(visit, one, visit.t("class.no_pupils") if chosen else "")
        return
    summary, *files = await reports.items_for_class(visit, one, chosen)
    command = f"{NEW_MESSAGE}/class {reference(one.id)} report"
    keys = [
        Button(f"📊 {x.name}", f"{command} {reference(x.id)}") for x in lists[:_KEYS_A_PAGE] if [x] != chosen
    ]
    keys.append(_to_class(one)._replace(data=f"{NEW_MESSAGE}/class {reference(one.id)}"))
    items = [summary._replace(buttons=rows(keys, 2)), *files]
    private.deliver(visit, f"class:{one.id}:{name}", items)
    if visit.group:
        visit.say(visit.t("words.sent_in_private", command=f"/class {one.name} report"))


async def _manage(visit: Visit, one: Class, _rest: str) -> None:
    keys = [_key(visit, verb, one, verb) for verb in ("pupils", "relink", "delete")]
    text = "\n".join(visit.t(f"class.{key}", name=one.name) for key in ("manage", "rename"))
    visit.show(text, rows([*keys, _to_class(one)], 2))


async def _rename(visit: Visit, one: Class, name: str) -> None:
    others = [each for each in await classes.taught_by(visit.db, one.teacher) if each != one]
    if not name:
        await _manage(visit, one, "")
        return
    one = one._replace(name=_checked_name(visit, name, others))
    classes.save(visit.changes, one)
    await _show(visit, one)


def _is_confirmed(visit: Visit, one: Class, verb: str, answer: str) -> bool:
    """The key names the link, so that a double tap or an old key does not end the next one too."""
    sure = f"{_SURE}{one.link[:6]}"
    if answer != sure:
        question = visit.t(f"class.really_{verb}", name=one.name)
        visit.show(question, [[_key(visit, verb, one, f"{verb} {sure}"), _to_class(one)]])
    return answer == sure


async def _relink(visit: Visit, one: Class, answer: str) -> None:
    if _is_confirmed(visit, one, "relink", answer):
        one = one._replace(link=_token(visit))
        classes.save(visit.changes, one)
        await _show(visit, one, visit.t("class.relinked"))


async def _delete(visit: Visit, one: Class, answer: str) -> None:
    if _is_confirmed(visit, one, "delete", answer):
        classes.remove(visit.changes, one.id)
        visit.show(
            visit.t("class.deleted", name=one.name), [[Button(visit.t.plain("class.button.all"), "/class")]]
        )


async def _pupils(visit: Visit, one: Class, argument: str) -> None:
    """The argument is a page, or a pupil's id with perhaps the confirmation to remove them."""
    t, command = visit.t, f"/class {reference(one.id)} pupils"
    if visit.group:
        raise Declined(t("class.in_private"))
    chosen, _, answer = argument.partition(" ")
    player = parse_id(chosen[1:]) if chosen.startswith("#") else None
    if player and one in await classes.attended_by(visit.db, player):
        profile = await people.profile(visit.db, player)
        name = (profile and profile.name) or t.plain("top.anonymous")
        if answer == _SURE:
            classes.leave(visit.changes, one.id, player)
        sure = [] if answer == _SURE else [_key(visit, "expel", one, f"pupils {chosen} {_SURE}")]
        text = t("class.really_expel" if sure else "class.expelled", name=name, group=one.name)
        visit.show(text, [[*sure, _key(visit, "pupils", one, "pupils")]])
        return
    page = number(chosen) or 1
    names = await classes.names(visit.db, one.id, (page - 1) * _KEYS_A_PAGE, _KEYS_A_PAGE + 1)
    keys = [
        Button(name or t.plain("top.anonymous"), f"{command} {reference(id)}") for id, name in names.items()
    ]
    turn = [Button("▶", f"{command} {page + 1}")] if len(keys) > _KEYS_A_PAGE else []
    text = t("class.tap_pupil", name=one.name) if keys else t("class.no_pupils")
    visit.show(text, [*rows(keys[:_KEYS_A_PAGE], 2), [_to_class(one), *turn]])


_VERBS: dict[str, Callable[[Visit, Class, str], Awaitable[None]]] = {
    "add": _add,
    "drop": _drop,
    "lists": _pick_lists,
    "report": _report,
    "manage": _manage,
    "rename": _rename,
    "relink": _relink,
    "delete": _delete,
    "pupils": _pupils,
    "leave": _manage,
}


async def follow_link(visit: Visit, token: str) -> bool:
    """Whether the token is a class's."""
    one = await classes.linked(visit.db, token)
    if one is None:
        return False
    if one.teacher != visit.player.id and one not in await classes.attended_by(visit.db, visit.player.id):
        if await classes.count_members(visit.db, one.id) >= MAX_ROWS:
            raise Declined(visit.t("class.full", limit=MAX_ROWS))
        classes.join(visit.changes, one.id, visit.player.id, visit.now)
    await _as_pupil(visit, one, "")
    return True


async def _as_pupil(visit: Visit, one: Class, verb: str) -> None:
    t = visit.t
    if visit.group or verb not in ("", "leave"):
        raise Declined(t("class.teacher_only" if verb else "class.in_private"))
    if verb:
        classes.leave(visit.changes, one.id, visit.player.id)
        visit.say(t("class.left", name=one.name), [[back(visit)]])
        return
    lists, teacher = await _lists(visit, one), await people.profile(visit.db, one.teacher)
    sections = [
        t("class.welcome", name=one.name),
        _named(visit, lists) or t("class.lists_to_come"),
        t("class.seen", name=(teacher and teacher.name) or t.plain("top.anonymous")),
    ]
    study = Button(t.plain("study.button.start"), f"{NEW_MESSAGE}/study", style="primary")
    keys = [
        Button(f"📚 {each.name}", f"{NEW_MESSAGE}/lists {reference(each.id)}")
        for each in lists[:_KEYS_A_PAGE]
    ]
    last = _key(visit, "leave", one, "leave")
    if one.teacher == visit.player.id:
        sections, last = [t("class.preview"), *sections], _to_class(one)
    visit.show("\n\n".join(sections), [*([[study]] if lists else []), *rows(keys, 2), [last, back(visit)]])
