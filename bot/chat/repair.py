"""Setting the timers anew from the stored settings and the open games."""

from contextlib import suppress
from datetime import tzinfo

from bot.chat.handlers import daily, group_timers, membership
from bot.chat.play import days
from bot.chat.play.playing import END_OF_DAY
from bot.chat.play.session import FarBehind, Session
from bot.chat.zones import zone_named
from bot.store import timers
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.upkeep import repair
from bot.views.registry import VIEWS
from games.game import Game

_SOON = 60  # seconds; a timer that is due by then is left to fire


async def rebuild_timers(db: Database, default_zone: tzinfo, now: float) -> int:
    """Gives the number of timers that were missing or set for a wrong time. Play may go on meanwhile."""
    stored = {(timer.chat, timer.name): timer for timer in await repair.all_timers(db)}
    imminent = {key for key, timer in stored.items() if timer.due <= now + _SOON}
    wanted = Changes()
    for player, clock, zone in await repair.reminders(db):
        due = days.next_time(clock, (zone_named(zone) if zone else None) or default_zone, now)
        timers.set_for(wanted, player, daily.REMINDER, due, "0")
    for group in await repair.groups_with_times(db):
        group_timers.schedule(wanted, group, default_zone, now)
    await _add_deadlines(db, wanted, now)
    for chat, name in stored:
        if name == membership.WELCOME:
            timers.set_for(wanted, chat, name, now)
    changes = Changes()
    for timer in timers.set_in(wanted):
        old = stored.get(key := (timer.chat, timer.name))
        if key not in imminent and not (old and old.due == timer.due):
            timers.set_for(changes, *key, timer.due, old.note if old else timer.note)
    await db.commit(changes)
    return len(changes.rows)


async def _add_deadlines(db: Database, wanted: Changes, now: float) -> None:
    timed = [kind for kind, view in VIEWS.items() if type(view.game).deadline is not Game.deadline]
    for record in await repair.open_games(db, timed):
        with suppress(FarBehind):  # its timer starts again when its board is next shown
            session = Session(record)
            if session.terms.ends:
                name = timers.deadline_name(record.id, END_OF_DAY)
                timers.set_for(wanted, record.chat, name, session.terms.ends)
            if record.kind in timed and (step := session.timer):
                timers.set_for(wanted, record.chat, step[0], now + step[1])
