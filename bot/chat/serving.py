"""Running a handler: who is let in, and what becomes of a refusal or a failure."""

import re
from dataclasses import replace

from bot.chat.commands import COMMANDS, ROUTES, route_of
from bot.chat.events import Event, Pace, split_command
from bot.chat.options import WrongOption
from bot.chat.play import cards
from bot.chat.play.replays import Replay, played_out
from bot.chat.play.session import FarBehind, caught_up
from bot.chat.replies import Declined, Effects, Reply
from bot.chat.services import PlatformError, Policy, Services
from bot.chat.visit import Handler, Visit, spoken_language
from bot.chat.workers import TooSlow
from bot.locales import Html, translator, without_markup
from bot.store import people
from games.files.confined import TooMuchMemory

MAX_TOAST = 200

# A player needs their id to ask to be let in, and may always erase their data.
_ALWAYS_OPEN = ("whoami", "forgetme")
_FROM_NOBODY = ("tick", "pause", "job", "due", "left", "joined", "moved", "removed")
# Seconds; older messages waited out an outage and arrive together, so they are not rate-limited.
_OLD_NEWS = 30
MEMBERSHIP_SECONDS = 86400  # then Telegram is asked again, since it does not always say who has left
_SENT_IN_PRIVATE = frozenset({"export", "log", "blocked", "report"})
_STAMP = re.compile(r" [0-9]{10}$")  # the time on a button that confirms something


def is_addressed(event: Event) -> bool:
    """Whether someone waits for an answer. Talk in a group, and other bots' commands, are not for us."""
    if event.kind in _FROM_NOBODY:
        return event.kind == "job"
    replies_to_bot = event.kind == "text" and event.quoted is not None and event.quoted.from_bot
    return not event.in_group or event.pressed or event.command in COMMANDS or replies_to_bot


def is_paced(policy: Policy, event: Event, now: float) -> bool:
    """Whether the event counts against its sender's rate."""
    exempt = (
        event.kind in _FROM_NOBODY or event.sender.id in policy.admins or 0 < event.sent < now - _OLD_NEWS
    )
    return policy.rate_limit and not exempt


async def handle(services: Services, event: Event) -> Effects:
    return await serve(services, event, ROUTES[route_of(event)])


async def serve(services: Services, event: Event, handler: Handler) -> Effects:
    effects = await _run(services, event, handler)
    if event.anchor:
        effects.replies = [
            reply._replace(quote=reply.quote or event.anchor) if reply.chat == event.chat else reply
            for reply in effects.replies
        ]
    return effects


async def _run(services: Services, event: Event, handler: Handler) -> Effects:
    visit = await Visit.begin(services, event)
    try:
        if event.kind not in _FROM_NOBODY and not await _admit(visit):
            return visit.effects
        await _handle_with_keys(visit, handler)
        await cards.share_screen(visit)
    except Declined as declined:
        if visit.unvouched and event.pressed and event.command:
            declined = Declined(Html(f"{declined.text}\n\n{_what_to_type(visit)}"), declined.buttons)
        _decline(visit, declined)
    except TooSlow:
        _decline(visit, Declined(visit.t("chat.too_slow")))
    except TooMuchMemory:
        _decline(visit, Declined(visit.t("limits.memory")))
    except PlatformError:
        _decline(visit, Declined(visit.t("chat.platform_failed")))
    # Someone who only talks in a group is not stored.
    if event.kind not in _FROM_NOBODY and (visit.effects.replies or visit.changes):
        await visit.remember_sender()
    return visit.effects


async def _handle_with_keys(visit: Visit, handler: Handler) -> None:
    """Run the handler, and give a wrong option the keys of the screen that it names.

    That screen's handler is run for its keys alone: a refusal drops all effects.
    """
    try:
        await _handle_caught_up(visit, handler)
    except WrongOption as wrong:
        if parts := split_command(wrong.screen):
            event = replace(visit.event, command=parts[0], text=parts[2], file=None, quoted=None)
            other = Visit(visit.services, event, visit.player, visit.group)
            await _handle_caught_up(other, COMMANDS[event.command].run)
            wrong.buttons = [row for reply in other.effects.replies for row in reply.buttons]
        raise


async def _handle_caught_up(visit: Visit, handler: Handler) -> None:
    """Run the handler.

    If it meets a game that is too long to replay here, have a worker replay it and run the handler again.
    That is safe, since a handler only reads.
    """
    made: dict[object, Replay] = {}
    before, token = dict(vars(visit)), caught_up.set(made)
    try:
        while True:
            try:
                return await handler(visit)
            except FarBehind as behind:
                made[behind.key] = await visit.compute(played_out, behind.game, behind.replay)
                vars(visit).update(before, effects=Effects())
    finally:
        caught_up.reset(token)


async def _admit(visit: Visit) -> bool:
    """Whether the sender may use the bot now. If not, they are told why, where they await an answer."""
    event, policy, gate = visit.event, visit.services.policy, visit.services.gate
    if visit.is_operator:
        return True
    addressed, reason = is_addressed(event), ""
    pace = event.pace
    if pace is None and addressed and is_paced(policy, event, visit.now):
        pace = gate.pace(visit.player.id, visit.now)
    if pace is Pace.IGNORE:
        return False
    if pace is Pace.WARN:
        reason = "chat.too_fast"
    elif event.command in _ALWAYS_OPEN:
        return True
    elif await gate.is_banned(visit.player.id, visit.now):
        reason = "chat.banned"
        addressed = addressed and (event.pressed or not event.in_group)
    elif policy.allowed and not await _is_allowed(visit):
        reason = "chat.not_allowed"
    if reason and addressed:
        text = visit.t(reason, id=str(event.chat))
        if reason == "chat.not_allowed" and not event.in_group and min(policy.allowed) < 0:
            text = Html(f"{text} {visit.t('limits.come_by_group')}")
        _decline(visit, Declined(text))
    return not reason


async def _is_allowed(visit: Visit) -> bool:
    """A listed group lets its members play there, and in private too, where dailies are played."""
    allowed = visit.services.policy.allowed
    if visit.player.id in allowed:
        return True
    confirmed = await people.memberships(visit.db, visit.player.id)
    for chat in [visit.group.id] if visit.group else confirmed:
        if chat not in allowed and allowed.isdisjoint(await people.former_ids(visit.db, [chat])):
            continue
        if 0 <= visit.now - (confirmed.get(chat) or 0) < MEMBERSHIP_SECONDS:
            return True
        try:
            if not visit.group and await visit.services.platform.role(chat, visit.player.id) == "stranger":
                continue
        except PlatformError:  # an outage locks nobody out
            return True
        visit.confirmed_in = chat
        return True
    return False


def _what_to_type(visit: Visit) -> str:
    """For a press by someone whom Telegram does not vouch for. It vouches for what is typed as the group."""
    event = visit.event
    command = _STAMP.sub("", f"/{event.command} {event.text}".strip())
    key = "limits.type_it" if _SENT_IN_PRIVATE.isdisjoint(visit.words) else "limits.unveil"
    return visit.t(key, command=command)


def _decline(visit: Visit, declined: Declined) -> None:
    visit.effects = Effects()
    plain = without_markup(declined.text)
    if visit.event.pressed and not declined.buttons and len(plain) <= MAX_TOAST:
        visit.effects.toast = plain
    else:
        # A group allows twenty messages a minute, so a member's newer refusal replaces their unsent one.
        merge, game = (
            (f"declined:{visit.player.id}:{visit.event.topic}", declined.game) if visit.group else ("", None)
        )
        visit.say(declined.text, declined.buttons, merge=merge, game=game)


def notice(event: Event, key: str, always: bool = False) -> Effects:
    """A sentence to the sender that needs nothing from the database, for when an event cannot be handled."""
    t = translator(spoken_language(event.sender.language))
    if event.pressed and not always:
        return Effects(toast=t.plain(key))
    due = event.chat and (always or is_addressed(event))
    return Effects(replies=[Reply(event.chat, t(key), topic=event.topic, quote=event.anchor)] if due else [])
