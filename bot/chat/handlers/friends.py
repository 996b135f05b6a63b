"""`/friends`: how the other members of a group played a daily that the player has finished."""

from datetime import date

from bot.chat.handlers.menu import back, ticked
from bot.chat.options import DAILY_WORDS, group_id, in_english, number
from bot.chat.play import contests, days, ending, slots
from bot.chat.play.session import Session
from bot.chat.play.slots import DailySlot
from bot.chat.play.standings import upright
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import games, people, results
from bot.store.league import Placing
from bot.store.people import Group
from bot.views.parts import short_date, stopwatch
from bot.views.registry import DAILIES
from bot.views.view import Scene, rows
from games.words.languages import record
from games.words.shipped import LANGUAGES

LINK = "friends"

_PAGE = 5  # games
_MOST_GROUPS = 8


async def _finished(visit: Visit) -> DailySlot:
    """The daily that the request names, or else the player's latest. It must be one that they finished."""
    words, now = in_english(visit, DAILY_WORDS, visit.words), days.today(visit)
    kind = next((word for word in words if word in DAILIES), "")
    language = next((word for word in words if word in LANGUAGES), "")
    named = next(filter(None, (days.read_date(word, now) for word in words)), None)
    asked = [now, now - days.DAY] if named is None else [named] * (date(2000, 1, 1) < named <= now)
    for day in asked:
        played = await results.dailies_of(visit.db, [visit.player.id], day)
        for result in sorted(played, key=lambda result: -result.finished):
            slot = slots.daily_of(result.slot)
            if slot and kind in ("", slot.kind) and language in ("", slot.language):
                return slot
    keys = [
        Button(visit.t.plain(f"daily.button.{each}"), f"/daily {each}")
        for each in DAILIES
        if kind in ("", each)
    ]
    raise Declined(visit.t("league.finish_first"), rows(keys, 2))


def _option(visit: Visit, name: str) -> str:
    return next((word.partition("=")[2] for word in visit.words if word.startswith(f"{name}=")), "")


async def _others(visit: Visit, group: Group, daily: DailySlot) -> list[Placing]:
    placed = await contests.placings(visit, group, daily.day)
    return [each for each in placed if each.kind == daily.kind and each.player != visit.player.id]


async def _game(visit: Visit, placing: Placing, daily: DailySlot) -> str:
    t, theirs = visit.t, slots.daily_of(placing.slot)
    facts: list[str] = [] if placing.won else ["✗"]
    facts += [t(f"{daily.kind}.best", measure=placing.measure)] if placing.measure else []
    facts += [stopwatch(placing.seconds)] if placing.won and placing.seconds else []
    facts += [t("daily.hints", count=placing.hints)] if placing.hints else []
    heading = " · ".join([f"{contests.medal(placing)} <b>{upright(placing.name)}</b>".strip(), *facts])
    if placing.hidden:
        return f"{heading}\n{t('league.kept_private')}"
    if theirs and theirs != daily:  # it has another answer, which the player has not earned
        return f"{heading}\n{t('league.other_language', language=record(theirs.language).name)}"
    if not (stored := await games.get(visit.db, placing.game)):
        return heading
    session = Session(stored)
    scene = Scene(session.state, t, over=True, contrast=visit.player.contrast)
    return f"{heading}\n{session.view.steps(scene, session.moves)}".strip()


async def friends(visit: Visit) -> None:
    db, t = visit.db, visit.t
    if visit.group:
        link = Button(t.plain("league.button.friends"), url=visit.services.platform.link(LINK))
        raise Declined(t("league.friends_in_private"), [[link]])
    daily, asked = await _finished(visit), group_id(_option(visit, "for"))
    chats = sorted(await people.groups_of(db, visit.player.id))[:_MOST_GROUPS]
    groups = [found for chat in chats if (found := await people.group(db, chat))]
    if not groups:
        visit.show(t("league.no_group"), [[*ending.add_to_group(visit), back(visit)]])
        return
    # Unless one is asked for, take the first group in which someone else has played.
    for group in [group for group in groups if group.id == asked] or groups:
        if others := await _others(visit, group, daily):
            break
    page = min(number(_option(visit, "page")) or 1, -(-len(others) // _PAGE) or 1)
    shown = others[(page - 1) * _PAGE : page * _PAGE]
    heading = t(
        "league.friends", game=t(f"{daily.kind}.name"), date=short_date(daily.day, t), group=group.title
    )
    sections = [await _game(visit, placing, daily) for placing in shown] or [t("league.first_here")]

    def key(label: str, chat: int, number: int = 1) -> Button:
        return Button(label, f"{ending.friends_command(daily)} for={chat} page={number}")

    tabs = [key(ticked(each.title or "👥", each == group), each.id) for each in groups]
    earlier = [key("◀", group.id, page - 1)] if page > 1 else []
    later = [key("▶", group.id, page + 1)] if len(others) > page * _PAGE else []
    buttons = [*rows(tabs if tabs[1:] else [], 2), [*earlier, back(visit), *later]]
    visit.show("\n\n".join([heading, *sections, *contests.footnote(shown, t)]), buttons)
