"""What a group gets unasked, once an administrator has turned it on: the card, a warning, and the recap."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime, time, tzinfo

from bot.chat.handlers import group_day
from bot.chat.handlers import league as league_screens
from bot.chat.play import cards, contests, days
from bot.chat.play.days import DAY
from bot.chat.replies import Reply
from bot.chat.visit import Visit
from bot.chat.zones import zone_named
from bot.locales import translator
from bot.store import cards as stored_cards
from bot.store import league, timers
from bot.store.changes import Changes
from bot.store.league import WEEK
from bot.store.people import Group
from bot.views.parts import short_date

CARD, WARNING, RECAP = NAMES = ("card", "warning", "recap")

WARNING_TIME = "20:00"
STREAK_WORTH_A_WARNING = 3  # days
IDLE_DAYS = 3  # with no play, after which the card stops


def schedule(
    changes: Changes, group: Group, default_zone: tzinfo, now: float, names: Collection[str] = NAMES
) -> None:
    """Set or cancel the group's daily timers, from its row alone."""
    zone = (zone_named(group.timezone) if group.timezone else None) or default_zone
    clocks = {CARD: group.card, WARNING: group.card and WARNING_TIME, RECAP: group.recap}
    for name in names:
        if clock := clocks[name]:
            timers.set_for(
                changes, group.id, name, days.next_time(clock, zone, now), group.timed_language or ""
            )
        else:
            timers.cancel(changes, group.id, name)


async def _begin(visit: Visit, group: Group) -> datetime | None:
    """Set the timer's next time, and choose the message's topic and language.

    Returns the local time at which the message was due, or None if it is too late to send it.
    """
    event = visit.event
    # Earlier releases kept the language only in the timer's note.
    group = group._replace(timed_language=group.timed_language or event.text)
    schedule(visit.changes, group, visit.services.policy.timezone, visit.now, [event.command])
    if visit.now > event.sent + days.TOO_LATE:
        return None
    topic = group.topic
    if topic is None:  # a forum's General topic may be closed, so follow the members if nothing else is known
        topic = group.timed_topic or await stored_cards.last_topic(visit.db, group.id, cards.DAY_PREFIX)
    visit.event, visit.t = replace(event, topic=topic), translator(group.language or group.timed_language)
    return datetime.fromtimestamp(event.sent, days.zone_of(visit, group.timezone))


def _post(visit: Visit, text: str) -> None:
    event = visit.event
    reply = Reply(event.chat, text, group_day.buttons(visit), event.topic, expires=event.sent + days.TOO_LATE)
    visit.effects.replies.append(reply)


async def _is_first(visit: Visit, day: date) -> bool:
    """A change of the time, the zone or the clock must not bring a date's message a second time."""
    return await cards.note_once(visit, f"sent:{visit.event.command}:{day}")


async def post_card(visit: Visit) -> None:
    group = visit.group
    if not (group and group.card and (due := await _begin(visit, group))):
        return
    day, terms = due.date(), contests.league_of(group, visit.now)
    lately = datetime.combine(day - IDLE_DAYS * DAY, time(), due.tzinfo).timestamp()
    is_new = 0 <= visit.now - (group.card_since or 0) < (IDLE_DAYS * DAY).total_seconds()
    is_wanted = terms.floors and (is_new or await league.has_played(visit.db, terms, lately))
    if is_wanted and await _is_first(visit, day):
        title = await league_screens.close_week(visit, group, day - WEEK) if day.weekday() == 0 else None
        text = await group_day.card_text(visit, group, day, title)
        await cards.show(visit, cards.day_name(day), text, group_day.buttons(visit), every=0)
        replies = visit.effects.replies
        replies[-1] = replies[-1]._replace(expires=visit.event.sent + days.TOO_LATE)


async def warn(visit: Visit) -> None:
    group = visit.group
    if not (group and group.card and (due := await _begin(visit, group))):
        return
    day = due.date()
    if not contests.league_of(group, visit.now).floors or await contests.placings(visit, group, day):
        return
    streak = await contests.group_streak(visit, group, day - DAY)
    if streak >= STREAK_WORTH_A_WARNING and await _is_first(visit, day):
        _post(visit, visit.t("league.warning", count=streak))


async def recap(visit: Visit) -> None:
    group = visit.group
    if not (group and group.recap and (due := await _begin(visit, group))):
        return
    t, day = visit.t, due.date() - (due.hour < 12) * DAY
    if lines := contests.day_table(await contests.placings(visit, group, day), t, crowned=True):
        sections = [t("group.recap", date=short_date(day, t)), "\n".join(lines)]
        streak = await contests.group_streak(visit, group, day)
        _post(visit, "\n\n".join(sections + [t("group.streak", count=streak)] * bool(streak)))
