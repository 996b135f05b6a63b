"""Whose lists a request is about, and whether the sender may manage them at this moment."""

import asyncio
from dataclasses import replace

from bot.chat.handlers.words import questions
from bot.chat.handlers.words.editor import Editor
from bot.chat.handlers.words.requests import Request
from bot.chat.handlers.words.typed_words import tokens
from bot.chat.play.sources import plain_name
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import people
from bot.store.ids import parse_id
from bot.store.lists import wordlists
from bot.store.lists.wordlists import WordList
from bot.store.people import Group
from bot.store.results import EVERYONE

MAX_GROUPS = 40  # how many of a player's groups Telegram is asked about for one command


async def editor_for(visit: Visit, scope: int | None) -> Editor:
    """The only way to an editor in the chat, so no change can skip the check."""
    t = visit.t
    if visit.group and scope == visit.player.id:
        raise Declined(t("words.own_in_private"))
    if scope is None or (visit.group and scope != visit.group.id):
        raise Declined(t("words.stale"))
    if scope == EVERYONE:
        if not visit.is_operator:
            raise Declined(t("words.operators_only"))
    elif wordlists.is_personal(scope):
        if scope != visit.player.id:
            raise Declined(t("lists.gone"))
    elif not await visit.administers(scope):
        raise Declined(t("words.operator_in_group" if visit.is_operator else "words.admins_only"))
    return Editor(visit.db, visit.changes, t, scope, visit.player.id, visit.services.clock)


def may_own(visit: Visit) -> bool:
    """Whether the sender may load lists of their own."""
    return visit.services.policy.own_lists or visit.is_operator


async def administered(visit: Visit) -> list[Group]:
    """The groups that the sender administers, among those in which they have used the bot."""
    chats = sorted(await people.groups_of(visit.db, visit.player.id))[:MAX_GROUPS]
    rights = await asyncio.gather(*map(visit.administers, chats))
    groups = [await people.group(visit.db, chat) for chat, may in zip(chats, rights, strict=True) if may]
    return sorted((group for group in groups if group), key=lambda group: group.title)


async def may_manage(visit: Visit, found: WordList) -> bool:
    if found.group:
        return await visit.administers(found.group)
    return found.chat == visit.player.id or (found.chat == EVERYONE and visit.is_operator)


async def manageable(visit: Visit) -> list[WordList]:
    """The lists that the sender manages, the newest first."""
    chats = {visit.player.id, *(group.id for group in await administered(visit))}
    chats |= {EVERYONE} if visit.is_operator else set()
    chats |= {visit.group.id} if visit.group and await visit.administers(visit.group.id) else set()
    return sorted(await wordlists.of_chats(visit.db, chats), key=lambda each: each.id, reverse=True)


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
    for_everyone = visit.is_operator and not request.for_group and request.verb != "default"
    name, me = _list_named(request), visit.player.id
    if for_everyone and not name:
        return replace(request, scope=EVERYONE)
    scopes = {EVERYONE: visit.t.plain("words.button.everyone")} if for_everyone else {}
    scopes |= {group.id: group.title or str(group.id) for group in await administered(visit)}
    chats = await _likely(visit, request, name, list(scopes))
    if not chats:
        key = "no_groups" if may_own(visit) else "no_rights"
        raise Declined(visit.t(f"words.{key}"), [[Button(visit.t.plain("menu.lists"), "/lists")]])
    if len(chats) == 1:
        return replace(request, scope=chats[0])
    if EVERYONE not in chats and me not in chats:
        key = "which_group"
    else:
        key = "for_whom" if request.verb == "load" else "whose" if name else "whose_lists"
    choices = {str(chat): scopes.get(chat) or visit.t.plain("words.button.me") for chat in chats}
    questions.ask(visit, visit.t(f"words.{key}", name=name), request, "scope", choices)
    return None


async def _likely(visit: Visit, request: Request, name: str, managed: list[int]) -> list[int]:
    """The scopes that the request may be about, of those that the sender manages and their own."""
    own = [] if request.for_group or request.verb == "default" else [visit.player.id]
    holders = [chat for chat in (*managed, *own) if await wordlists.named(visit.db, chat, name)]
    if request.verb == "load":
        own = own if may_own(visit) else []
        if managed == [EVERYONE] and request.offered:  # one tap must not publish to all
            return own
        # With several groups, a name that one has may be meant for another.
        # A file's name may also match the group's list by chance.
        if len(managed) == len(holders) == 1 and holders[0] in (own if request.offered else managed + own):
            return holders
        return managed if managed == [EVERYONE] and not holders else managed + own
    if holders or EVERYONE in managed:
        return holders or [EVERYONE]
    has_own = bool(await wordlists.of_chats(visit.db, own))
    if managed:
        return managed + own if has_own and request.verb in ("list", "log") else managed
    return own if has_own or may_own(visit) else []


def _list_named(request: Request) -> str:
    """For `block` and `unblock`, the word that may be a list's name."""
    words = tokens(request.text) if request.verb in ("block", "unblock") else []
    return plain_name(words[0]) if len(words) > 1 else request.name


async def remember_group(visit: Visit, scope: int) -> None:
    """Store the sender as a member of the group.

    An administrator who came by its link may never have written there under their own name.
    """
    if visit.group or scope >= EVERYONE or scope in await people.groups_of(visit.db, visit.player.id):
        return
    if await people.group(visit.db, scope):
        people.join(visit.changes, scope, visit.player.id)
