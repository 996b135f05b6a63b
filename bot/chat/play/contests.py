"""Each daily is a contest among a group's members: its medals, a day's table, and the group's streak."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from bot.chat.play import days, today
from bot.chat.play.standings import MEDALS, upright
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import league, people
from bot.store.league import League, Placing
from bot.store.people import Group
from bot.views.registry import DAILIES, VIEWS
from bot.views.view import icon_and_name

LISTED = 40  # members
TOO_FAST = "⚡"

_MOST_MEDALLISTS = 5  # of one daily, however many tie
_FINAL_AFTER = 4  # days; by then a date's dailies can no longer be finished


def league_of(group: Group, now: float) -> League:
    kinds = [kind for kind in DAILIES if group.games is None or kind in group.games.split()]
    floors = tuple((kind, VIEWS[kind].fastest_daily) for kind in kinds)
    return League(group.id, floors, group.season or 0, now)


async def placings(visit: Visit, group: Group, day: date) -> list[Placing]:
    return await league.day_placings(visit.db, league_of(group, visit.now), day)


def medal(placing: Placing) -> str:
    return TOO_FAST if placing.too_fast else MEDALS.get(placing.place, "")


def by_member(placed: Iterable[Placing]) -> dict[int, list[Placing]]:
    found = defaultdict(list)
    for placing in placed:
        found[placing.player].append(placing)
    return found


def marks(own: Sequence[Placing], t: Translator) -> str:
    """How a member's dailies went, with nothing that gives one away."""
    ordered = (placing for kind in DAILIES for placing in own if placing.kind == kind)
    return " ".join(icon_and_name(each.kind, t)[0] + today.mark(each) + medal(each) for each in ordered)


def footnote(shown: Iterable[Placing], t: Translator) -> list[str]:
    return [t("league.too_fast", mark=TOO_FAST)] if any(placing.too_fast for placing in shown) else []


def day_table(placed: Sequence[Placing], t: Translator, crowned: bool = False, start: int = 0) -> list[str]:
    """A line for each member, with what the day adds to their week: the score of their best puzzle."""
    members = sorted(by_member(placed).values(), key=lambda own: (-own[0].score, -sum(p.score for p in own)))
    listed, rest, lines = members[start : start + LISTED], members[start + LISTED :], []
    for own in listed:
        best = own[0]
        rank = 1 + bisect_left(members, -best.score, key=lambda other: -other[0].score)
        place = "🏅" if crowned and rank == 1 and best.score else f"{rank}."
        lines.append(f"{place} {upright(best.name)} — {best.score} · {marks(own, t)}")
    lines += [t("group.more", count=len(rest))] * bool(rest)
    return lines + footnote((placing for own in listed for placing in own), t)


def medal_table(placed: Sequence[Placing], t: Translator) -> list[str]:
    """A line for each daily that someone won."""
    medallists = sorted((each for each in placed if each.place in MEDALS), key=lambda each: each.place)
    lines = []
    for kind in DAILIES:
        if names := [f"{medal(each)}{upright(each.name)}" for each in medallists if each.kind == kind]:
            lines.append(f"{t(f'{kind}.name')}: {' '.join(names[:_MOST_MEDALLISTS])}")
    return lines


async def group_streak(visit: Visit, group: Group, day: date) -> int:
    """The streak up to this date. Its final part is stored, so that a long one is not counted again."""
    known = (date.fromisoformat(group.streak_day), group.streak or 0) if group.streak_day else None
    run = await league.streak(visit.db, league_of(group, visit.now), day, known)
    final = str(day - _FINAL_AFTER * days.DAY)
    if run > _FINAL_AFTER and final != group.streak_day:
        people.change_group(visit.changes, group.id, streak_day=final, streak=run - _FINAL_AFTER)
    return run
