"""Whose lists a request is about, and whether the sender may manage them at this moment."""

import asyncio
from dataclasses import replace

from bot.chat.managing import questions
from bot.chat.managing.editor import Editor
from bot.chat.managing.requests import Request
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import people, wordlists
from bot.store.ids import parse_id
from bot.store.people import Group
from bot.store.results import EVERYONE

MAX_GROUPS = 40  # that Telegram is asked about for one command


async def editor_for(visit: Visit, scope: int | None) -> Editor:
    """The only way to an editor in the chat, so no change can skip the check."""
    t = visit.t
    if scope is None or (visit.group and scope != visit.group.id):
        raise Declined(t("words.stale"))
    if scope == EVERYONE:
        if not visit.is_operator:
            raise Declined(t("words.operators_only"))
    elif not await visit.administers(scope):
        raise Declined(t("words.operator_in_group" if visit.is_operator else "words.admins_only"))
    return Editor(visit.db, visit.changes, t, scope, visit.player.id, visit.services.clock)


async def administered(visit: Visit) -> list[Group]:
    """Of the groups in which the sender has used the bot."""
    chats = sorted(await people.groups_of(visit.db, visit.player.id))[:MAX_GROUPS]
    rights = await asyncio.gather(*map(visit.administers, chats))
    groups = [await people.group(visit.db, chat) for chat, may in zip(chats, rights, strict=True) if may]
    return sorted((group for group in groups if group), key=lambda group: group.title)


async def title_of(visit: Visit, scope: int) -> str:
    group = visit.group or await people.group(visit.db, scope)
    return (group and group.title) or str(scope)


async def scoped(visit: Visit, request: Request) -> Request | None:
    """The request with its scope, or None once the sender has been asked for it."""
    if request.name.startswith("#") and request.verb != "load":
        found = await wordlists.get(visit.db, parse_id(request.name[1:]) or 0)
        if found is None:
            raise Declined(visit.t("lists.gone"))
        return replace(request, name=found.name, scope=found.chat)
    if request.scope is not None:
        return request
    if visit.group:
        return replace(request, scope=visit.group.id)
    if visit.is_operator and not request.for_group and request.verb not in ("default", "report"):
        return replace(request, scope=EVERYONE)
    groups = await administered(visit)
    if not groups:
        lists = Button(visit.t.plain("menu.lists"), "/lists")
        raise Declined(visit.t("words.no_groups" if visit.is_operator else "words.no_rights"), [[lists]])
    if request.verb != "load":
        holders = [group for group in groups if await wordlists.named(visit.db, group.id, request.name)]
        groups = holders or groups
        if len(groups) == 1:
            return replace(request, scope=groups[0].id)
    choices = {str(group.id): group.title or str(group.id) for group in groups}
    questions.ask(visit, visit.t("words.which_group"), request, "scope", choices)
    return None
