"""Which date's puzzles a player or a group is on, and when a time of day next comes."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from bot.chat.play import slots
from bot.chat.visit import Visit
from bot.chat.zones import zone_named
from bot.store import dailies, people, results

DAY = timedelta(days=1)
TOO_LATE = 2 * 3600  # seconds after its time, when a timed message is dropped

# Seconds; after a move east the next day lasts at least this long, so that no date is skipped.
_SHORTEST_DAY = 12 * 3600
# After the hour, h is French and u is Dutch: 18h30, 18u30.
_TIME = re.compile(r"([0-9]{1,2})(?: ?[:.hu]? ?([0-5][0-9]))? ?(?:(am|pm)|h|u|uhr|uur|ч)?")


def zone_of(visit: Visit, name: str | None) -> tzinfo:
    return (zone_named(name) if name else None) or visit.services.policy.timezone


def date_at(visit: Visit, zone: str | None, moment: float) -> date:
    return datetime.fromtimestamp(moment, zone_of(visit, zone)).date()


def date_in(visit: Visit, zone: str | None) -> date:
    return date_at(visit, zone, visit.now)


def read_date(word: str, today: date) -> date | None:
    if word in ("today", "yesterday"):
        return today - (word == "yesterday") * DAY
    with suppress(ValueError):
        return date.fromisoformat(word)
    return None


def group_today(visit: Visit) -> date:
    return date_in(visit, visit.group and visit.group.timezone)


def today(visit: Visit) -> date:
    """The date of the player's puzzles.

    After a change of time zone the current day ends when it would have, so the date never goes back.
    """
    player, local = visit.player, visit.local_time().date()
    if not (player.held_day and player.held_until):
        return local
    held = date.fromisoformat(player.held_day)
    if visit.now < player.held_until:
        return held
    return held + DAY if visit.now < player.held_until + _SHORTEST_DAY else max(local, held + DAY)


def day_ends(visit: Visit) -> float:
    held = visit.player.held_until or 0
    midnight = datetime.combine(today(visit) + DAY, time(), visit.local_time().tzinfo).timestamp()
    return held if visit.now < held else max(midnight, held + _SHORTEST_DAY)


async def change_zone(visit: Visit, zone: str | None) -> None:
    """Change the player's time zone.

    For someone who has played a daily, the date changes only from the end of their current day.
    """
    db, player = visit.db, visit.player
    if any(map(slots.daily_of, await dailies.tries_of(db, player.id))) or await results.dailies_of(
        db, [player.id]
    ):
        player = player._replace(held_day=today(visit).isoformat(), held_until=day_ends(visit))
    visit.player = player._replace(timezone=zone)
    people.change_player(
        visit.changes, player.id, timezone=zone, held_day=player.held_day, held_until=player.held_until
    )


def time_of_day(typed: str) -> str | None:
    """HH:MM for `9`, `21.30`, `0745`, `18h` or `9:30 pm`."""
    if not (match := _TIME.fullmatch(typed)):
        return None
    hour, half = int(match[1]), match[3]
    if hour not in (range(1, 13) if half else range(24)):
        return None
    return f"{hour % 12 + 12 * (half == 'pm') if half else hour:02}:{match[2] or '00'}"


def next_time(clock: str, zone: tzinfo, after: float) -> float:
    """When the time of day `clock` next comes.

    It is found by the date and not by adding 24 hours, so it keeps its local time when summer time changes.
    """
    day = datetime.fromtimestamp(after, zone).date()
    moments = (datetime.combine(day + n * DAY, time.fromisoformat(clock), zone).timestamp() for n in range(3))
    return next(moment for moment in moments if moment > after)
