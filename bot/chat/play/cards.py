"""A card is one message that is edited as results come in: a group's day, or a challenge's friends."""

from datetime import date
from math import inf

from bot.chat.events import Event, Sender
from bot.chat.play import slots
from bot.chat.play.session import Session
from bot.chat.play.slots import Mode
from bot.chat.replies import Buttons, Reply
from bot.chat.visit import Visit
from bot.store import cards, challenges, league, people, timers
from bot.store.cards import Card
from bot.store.ids import new_id
from bot.store.results import DAILY

SCROLLED_AWAY = 120  # seconds after which a message is taken to be out of sight
DAY_PREFIX = f"{DAILY}:"

_TO_ANOTHER_TOPIC = 30
# Commands whose answer is for all the members.
_SCREENS = frozenset({"start", "top", "help", "settings", "lists"})


async def find(visit: Visit, name: str) -> Card | None:
    return next(iter(await cards.named(visit.db, [visit.event.chat], name)), None)


async def show(visit: Visit, name: str, text: str, buttons: Buttons, every: float = SCROLLED_AWAY) -> None:
    """Edit the card, or once it is `every` seconds old, send it anew in place of the old message."""
    event, old = visit.event, await find(visit, name)
    if old and 0 <= visit.now - old.posted < (every if old.topic == event.topic else _TO_ANOTHER_TOPIC):
        edit(visit, old, text, buttons)
        return
    card = Card(event.chat, name, old.id if old else -new_id(), event.topic, visit.t.language, visit.now)
    cards.save(visit.changes, card)
    visit.effects.replies.append(_reply(card, text, buttons)._replace(tidy=True))


async def note_once(visit: Visit, name: str, every: float = inf) -> bool:
    """Whether a message of this name may be posted: not if one was, less than `every` seconds ago."""
    event, old = visit.event, await find(visit, name)
    if old and visit.now - old.posted < every:
        return False
    cards.save(visit.changes, Card(event.chat, name, -new_id(), event.topic, visit.t.language, visit.now))
    return True


async def share_screen(visit: Visit) -> None:
    """Where a tap in a group opens a screen in a new message, all the members' taps share that message."""
    event, replies = visit.event, visit.effects.replies
    if not (visit.group and event.pressed and not event.message and event.command in _SCREENS):
        return
    if len(replies) == 1 and replies[0].chat == event.chat and not (replies[0].game or replies[0].document):
        screen = replies.pop()
        await show(visit, f"screen:{event.topic}:{event.command}", screen.text, screen.buttons)
        visit.effects.toast = visit.t.plain("league.above") if replies[0].refresh else ""


def edit(visit: Visit, card: Card, text: str, buttons: Buttons) -> None:
    visit.effects.replies.append(_reply(card, text, buttons)._replace(refresh=True))


def _reply(card: Card, text: str, buttons: Buttons) -> Reply:
    return Reply(card.chat, text, buttons, card.topic, game=card.id, merge=f"card:{card.name}")


def day_name(day: date) -> str:
    return f"{DAY_PREFIX}{day}"


def redraw(visit: Visit, group: int, day: date) -> None:
    """Have a group's card drawn again by a job.

    Jobs of one chat run in order and after this commit, so an older drawing never replaces a newer one.
    """
    visit.effects.jobs.append(Event("job", group, Sender(0), command=DAILY, text=day.isoformat()))


async def redraw_day(visit: Visit, day: date, groups: list[int]) -> None:
    for card in await cards.named(visit.db, groups, day_name(day)) if groups else ():
        redraw(visit, card.chat, day)


async def announce(visit: Visit, session: Session) -> None:
    """Bring the cards that show this finished game up to date, and see that its week gets a champion."""
    player, token = session.record.owner, slots.name_in(session.record.slot)
    if session.daily and session.mode is Mode.DAILY:
        groups, monday = await people.groups_of(visit.db, player), league.monday_of(session.daily.day)
        await redraw_day(visit, session.daily.day, groups)
        for group in groups:
            timers.start(visit.changes, group, f"{league.WEEK_TIMER}:{monday}", league.week_closes(monday))
    found = await challenges.get(visit.db, token) if session.mode is Mode.CHALLENGE else None
    if found and found.sender != player:
        job = Event("job", found.sender, Sender(found.sender), command=Mode.CHALLENGE, text=token)
        visit.effects.jobs.append(job)
