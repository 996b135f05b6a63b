"""The dailies in a group: the day's card, which never shows an answer, and joining by its keys."""

from datetime import date

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers import league
from bot.chat.play import cards, contests, days, starting
from bot.chat.play.days import DAY
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.locales import translator
from bot.store import champions, people, results
from bot.store.cards import Card
from bot.store.champions import Title
from bot.store.league import WEEK
from bot.store.people import Group
from bot.store.results import DAILY, Result
from bot.views.parts import short_date
from bot.views.registry import DAILIES, VIEWS
from bot.views.view import rows
from games.words.languages import record


def _link(visit: Visit, kind: str, language: str = "", day: date | None = None) -> Button:
    """A key that opens a daily in private. If the group has no language, each member gets their own."""
    language = language or (visit.group and visit.group.language) or ""
    payload = f"{DAILY}_{kind}_{visit.event.chat}_{language}" + (f"_{day}" if day else "")
    return Button(visit.t.plain(f"daily.button.{kind}"), url=visit.services.platform.link(payload))


def buttons(visit: Visit) -> Buttons:
    puzzles = [_link(visit, kind) for kind in DAILIES if starting.is_on(visit, kind)]
    for kind, view in VIEWS.items():
        if view.game.group_daily and starting.is_on(visit, kind):
            puzzles.append(Button(visit.t.plain(f"{kind}.name"), f"{NEW_MESSAGE}/{kind}"))
    return rows([*puzzles, Button(visit.t.plain("league.button.week"), f"{NEW_MESSAGE}/top")], 2)


def _in_season(group: Group | None, result: Result) -> bool:
    return result.finished >= ((group and group.season) or 0)


async def _news(visit: Visit, group: Group, day: date, title: Title | None) -> list[str]:
    """What a card that comes by itself adds: on Monday the champion, yesterday's medals, and the streak."""
    t = visit.t
    if day.weekday() == 0:
        title = title or await champions.of_week(visit.db, group.id, day - WEEK, visit.now)
    sections = [league.announcement(title, t)] if title else []
    if medals := contests.medal_table(await contests.placings(visit, group, day - DAY), t):
        sections.append("\n".join([t("league.yesterday"), *medals]))
    streak = await contests.group_streak(visit, group, day) or await contests.group_streak(
        visit, group, day - DAY
    )
    return sections + [t("group.streak", count=streak)] * (streak > 1)


async def card_text(visit: Visit, group: Group, day: date, title: Title | None = None) -> str:
    """`title` is last week's, where that is not committed yet."""
    t = visit.t
    news = await _news(visit, group, day, title) if group.card else []
    lines = contests.day_table(await contests.placings(visit, group, day), t)
    if lines:
        lines.insert(0, t("league.today"))
    table = "\n".join(lines) or ("" if news else t("group.nobody_yet"))
    return "\n\n".join(
        filter(None, [t("group.card", date=short_date(day, t)), *news, table, t("league.card_note")])
    )


async def _card(visit: Visit, day: date, old: Card | None) -> tuple[str, Buttons]:
    """The card's text and keys.

    Unless the group has a language, a card keeps the one that it was first posted in.
    """
    assert visit.group
    visit.t = translator(visit.group.language or (old.screen_language if old else visit.t.language))
    return await card_text(visit, visit.group, day), buttons(visit)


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
        text, keys = f"{heading}\n\n{t('group.in_private')}", [[_link(visit, kind, language, past)]]
        await cards.show(visit, f"offer:{day}:{kind}:{language}", text, keys)


async def join(visit: Visit, chat: int) -> None:
    """For a member who tapped the card: today's dailies count for the group, also those begun before."""
    db, t, player = visit.db, visit.t, visit.player
    group = await people.group(db, chat)
    if group and not (player.told_of_friends and chat in await people.groups_of(db, player.id)):
        people.change_player(visit.changes, player.id, told_of_friends=True)
        visit.say(t("league.joined", group=group.title))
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
