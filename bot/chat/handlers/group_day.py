"""The dailies in a group: the day's card, and the recap. Neither ever shows an answer."""

from datetime import date, datetime
from itertools import count

from bot.chat.play import cards, days, slots, starting, today
from bot.chat.play.days import DAY
from bot.chat.replies import Button, Buttons, Reply
from bot.chat.visit import Visit
from bot.locales import escape, translator
from bot.store import cards as stored
from bot.store import people, results, timers
from bot.store.cards import Card
from bot.store.people import Group
from bot.store.results import DAILY, Result
from bot.views.parts import short_date
from bot.views.registry import DAILIES
from bot.views.view import rows
from games.words.languages import record

RECAP = "recap"
LISTED = 40  # members


def _link(visit: Visit, kind: str, language: str = "", day: date | None = None) -> Button:
    """A key that opens a daily in private. If the group has no language, each member gets their own."""
    language = language or (visit.group and visit.group.language) or ""
    payload = f"{DAILY}_{kind}_{visit.event.chat}_{language}" + (f"_{day}" if day else "")
    return Button(visit.t.plain(f"daily.button.{kind}"), url=visit.services.platform.link(payload))


def _buttons(visit: Visit) -> Buttons:
    return rows([_link(visit, kind) for kind in DAILIES if starting.is_on(visit, kind)], 2)


def _in_season(group: Group | None, result: Result) -> bool:
    return result.finished >= ((group and group.season) or 0)


async def _standings(visit: Visit, day: date, crowned: bool = False) -> list[str]:
    db, group = visit.db, visit.group
    kinds = [kind for kind in DAILIES if starting.is_on(visit, kind)]
    scores = await stored.members_scores(db, visit.event.chat, day, kinds, (group and group.season) or 0)
    listed, lines = scores[:LISTED], []
    played = [
        result
        for result in await results.dailies_of(db, [score.player for score in listed], day)
        if (slot := slots.daily_of(result.slot)) and slot.kind in kinds and _in_season(group, result)
    ]
    for player, name, points in listed:
        rank = 1 + sum(other.points > points for other in listed)
        place = "👑" if crowned and rank == 1 and points else f"{rank}."
        marks = today.marks([result for result in played if result.player == player], visit.t)
        lines.append(f"{place} {escape(name)} — {points} · {marks}")
    return lines + [visit.t("group.more", count=len(scores) - LISTED)] * (len(scores) > LISTED)


async def _card(visit: Visit, day: date, old: Card | None) -> tuple[str, Buttons]:
    """The card's text and keys.

    Unless the group has a language, a card keeps the one that it was first posted in.
    """
    t = visit.t = translator(
        (visit.group and visit.group.language) or (old.screen_language if old else visit.t.language)
    )
    lines = await _standings(visit, day) or [t("group.nobody_yet")]
    sections = [t("group.card", date=short_date(day, t)), "\n".join(lines), t("group.in_private")]
    return "\n\n".join(sections), _buttons(visit)


async def show_card(visit: Visit) -> None:
    kind = next((kind for kind in DAILIES if starting.is_on(visit, kind)), next(iter(DAILIES)))
    if await starting.forbid(visit, kind):
        return
    day, player = days.group_today(visit), visit.player.id
    name, toast = cards.day_name(day), visit.t.plain("group.card_is_above")
    await cards.show(visit, name, *await _card(visit, day, await cards.find(visit, name)))
    visit.effects.toast = toast if visit.event.pressed and visit.effects.replies[-1].refresh else ""
    # A new member is stored only with this commit, so the card lacks their results. Draw it again afterwards.
    is_new = visit.event.chat not in await people.groups_of(visit.db, player)
    if is_new and await results.dailies_of(visit.db, [player], day):
        cards.redraw(visit, visit.event.chat, day)


async def redraw_card(visit: Visit) -> None:
    day = date.fromisoformat(visit.event.text)
    if card := await cards.find(visit, cards.day_name(day)):
        cards.edit(visit, card, *await _card(visit, day, card))


async def offer(visit: Visit, kind: str, language: str, day: date) -> None:
    """A link to one puzzle that is not on the card: a past one, or one in another language."""
    if not await starting.forbid(visit, kind):
        t, past = visit.t, day if day < days.group_today(visit) else None
        heading = t("group.card", date=short_date(day, t)) + f" · {record(language).name}" * bool(language)
        text, buttons = f"{heading}\n\n{t('group.in_private')}", [[_link(visit, kind, language, past)]]
        await cards.show(visit, f"offer:{day}:{kind}:{language}", text, buttons)


async def join(visit: Visit, chat: int) -> None:
    """For a member who tapped the card: today's dailies count for the group, also those begun before."""
    db, t, player = visit.db, visit.t, visit.player
    group = await people.group(db, chat)
    zone = group and group.timezone
    # In another zone they could be on another day's puzzle than the group.
    if zone and not (player.timezone or player.remind):
        await days.change_zone(visit, zone)
        visit.say(t("group.zone_taken", zone=zone))
    day = days.today(visit)
    if day != days.date_in(visit, zone):
        visit.say(t("group.other_day", date=short_date(day, t)))
    finished = await results.dailies_of(db, [player.id], day)
    for result in finished:
        if not result.chat and _in_season(group, result):
            results.credit(visit.changes, result, chat)
    if finished:
        await cards.redraw_day(visit, day, [chat])


def schedule_recap(visit: Visit, group: Group, screen_language: str) -> None:
    if group.recap:
        due = days.next_time(group.recap, days.zone_of(visit, group.timezone), visit.now)
        timers.set_for(visit.changes, group.id, RECAP, due, screen_language)
    else:
        timers.cancel(visit.changes, group.id, RECAP)


async def recap(visit: Visit) -> None:
    event, group = visit.event, visit.group
    if not (group and group.recap):
        return
    schedule_recap(visit, group, event.text)
    due = datetime.fromtimestamp(event.sent, days.zone_of(visit, group.timezone))
    day, expires = due.date() - (due.hour < 12) * DAY, event.sent + days.TOO_LATE
    t = visit.t = translator(group.language or event.text)
    if visit.now > expires or not (lines := await _standings(visit, day, crowned=True)):
        return
    won = await stored.days_won(visit.db, group.id, group.season or 0)
    streak = next(back for back in count() if day - back * DAY not in won)
    sections = [t("group.recap", date=short_date(day, t)), "\n".join(lines)]
    sections += [t("group.streak", count=streak)] if streak else []
    card = await cards.find(visit, cards.day_name(day))
    topic = group.topic if group.topic is not None else card.topic if card else 0
    visit.effects.replies.append(
        Reply(group.id, "\n\n".join(sections), _buttons(visit), topic, expires=expires)
    )
