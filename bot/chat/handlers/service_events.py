"""Events that are no request: changes to a group, ticks, and messages that the bot cannot use."""

import asyncio

from bot.chat.handlers import daily, membership
from bot.chat.play import finding, playing
from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.store import cards, inbox, people, timers
from bot.store.upkeep import supergroups
from bot.views.registry import BOARDS

_MOVE_POLL_SECONDS = 0.1
_MOVE_PATIENCE = 1200  # polls


async def on_other(visit: Visit) -> None:
    if not visit.group:
        raise finding.nothing_open(visit, "chat.pointer")


async def on_unknown_command(visit: Visit) -> None:
    """In a group an unknown command gets no answer, since it is probably meant for another bot."""
    if visit.event.pressed:
        raise Declined(visit.t("chat.old_button"))
    if not visit.group:
        raise finding.nothing_open(visit, "chat.unknown_command")


async def on_removed(visit: Visit) -> None:
    if visit.group:
        people.forget_members(visit.changes, visit.event.chat)
    elif visit.player.remind:
        daily.set_reminder(visit, "")


async def on_moved(visit: Visit) -> None:
    # Updates from the old chat are handled apart from this one. Wait for them, or their moves would find no
    # game.
    for _ in range(_MOVE_PATIENCE if visit.event.chat != visit.event.subject else 0):
        if not await inbox.has_updates(visit.db, visit.event.subject):
            break
        await asyncio.sleep(_MOVE_POLL_SECONDS)
    old, new = await people.group(visit.db, visit.event.subject), visit.event.target
    if old and not old.moved_to and await cards.named(visit.db, [new], membership.WELCOME):
        people.change_group(visit.changes, new, tidy=old.tidy)  # the news came late, and it was taken for new
    high_scores = frozenset(board for board, view in BOARDS.items() if view.game.high_score)
    supergroups.move_group(visit.changes, visit.event.subject, visit.event.target, high_scores)


async def on_tick(visit: Visit) -> None:
    session = await finding.stored_here(visit, visit.event.subject)
    if session and not session.over:
        await (playing.tick if visit.event.kind == "tick" else playing.pause)(visit, session)


async def on_deadline(visit: Visit) -> None:
    session = await finding.stored_here(visit, timers.game_of(visit.event.command))
    if session and not session.over:
        await playing.meet_deadline(visit, session)
