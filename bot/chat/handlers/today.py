"""`/today`: the day's puzzles with their streaks, and the way to past ones."""

from bot.chat.handlers import group_day
from bot.chat.handlers.menu import back, ticked
from bot.chat.options import wrong_option
from bot.chat.play import days, slots
from bot.chat.play.today import Today
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.store import results
from bot.views.dates import duration, short_date
from bot.views.registry import DAILIES
from bot.views.view import rows

_PAST_OFFERED = 12  # days


async def today(visit: Visit) -> None:
    match visit.words:
        case _ if visit.group:
            await group_day.show_card(visit)
        case []:
            await _overview(visit)
        case ["past", *kind] if set(kind) <= set(DAILIES):
            await _past(visit, next(iter(kind or DAILIES)))
        case words:
            raise wrong_option(visit, " ".join(words), "/today [past]")


async def _overview(visit: Visit) -> None:
    t, state = visit.t, await Today.of(visit)
    lines = [t("daily.today", date=short_date(state.day, t)), *state.lines(), ""]
    lines += [t("daily.next", wait=duration(days.day_ends(visit) - visit.now, t)), t("daily.freezes")]
    more = [
        Button(t.plain("daily.past"), "/today past"),
        Button(
            t.plain("settings.remind", time=visit.player.remind or t.plain("settings.off")),
            "/settings remind",
        ),
    ]
    visit.show("\n".join(lines), rows([*state.buttons(), *more, back(visit)], 2))


async def _past(visit: Visit, chosen: str) -> None:
    t, now = visit.t, days.today(visit)
    kinds = [
        Button(ticked(t.plain(f"{kind}.name"), kind == chosen), f"/today past {kind}") for kind in DAILIES
    ]
    dates = [now - ago * days.DAY for ago in range(1, _PAST_OFFERED + 1)]
    finished = map(slots.dated, await results.slots_since(visit.db, visit.player.id, dates[-1]))
    done = {slot.day for slot in finished if slot and slot.kind == chosen}
    buttons = [Button(ticked(short_date(day, t), day in done), f"/daily {chosen} {day}") for day in dates]
    text = t("daily.pick_past", example=f"/daily {chosen} {now - 30 * days.DAY}")
    visit.show(text, [kinds, *rows(buttons, 3), [Button(t.plain("menu.today"), "/today"), back(visit)]])
