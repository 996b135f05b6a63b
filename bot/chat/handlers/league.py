"""A group's league: the week's table, and the champions of its weeks and seasons."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime

from babel.dates import format_date

from bot.chat.handlers.menu import back
from bot.chat.play import contests, days, standings
from bot.chat.play.standings import upright
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.locales import Html, Translator
from bot.store import champions, league, people, ranks, results, timers
from bot.store.champions import Title
from bot.store.league import WEEK, Score, monday_of, week_closes
from bot.store.people import Group
from bot.store.ranks import Standing
from bot.store.results import DAILY, EVERYONE, OVERALL, Table, period_key
from bot.views.parts import listed, short_date

CHAMPIONS = "champions"
LEAGUE = "league"
MEDALS = "medals"

_ROWS = 10
_POINTS_ROWS = 3  # under the league's table
_TITLES = 10  # weeks on a page
_MOST_TITLES = 30  # with the seasons among them
_DECIDED_AT_ONCE = 1000  # weeks times members, for one page
_NAMED = 3  # of those who share a title


def _dates(monday: date, t: Translator) -> str:
    sunday = monday + 6 * days.DAY
    return t.plain("league.dates", first=short_date(monday, t), last=short_date(sunday, t))


def _names(title: Title, t: Translator) -> Html:
    names = [upright(winner.name or t.plain("top.anonymous")) for winner in title.winners]
    return Html(listed(names, t) if len(names) <= _NAMED else f"{', '.join(names[:_NAMED])}…")


def _ranked(scores: Sequence[Score]) -> list[Standing]:
    first_with: dict[int, int] = {}
    return [
        Standing(first_with.setdefault(score, position), player, name, False, score)
        for position, (player, name, score) in enumerate(scores, 1)
    ]


def _rows(visit: Visit, shown: Sequence[Standing], mine: Standing | None) -> list[str]:
    """The caller's row follows the others if it is not among them. Medals are left to the dailies."""
    lines = [standings.row(visit, standing, visit.t, False, medal=False) for standing in shown]
    if mine and all(standing.player != mine.player for standing in shown):
        lines += ["⋯", standings.row(visit, mine, visit.t, False, medal=False)]
    return lines


def _pages(command: str, page: int, more: bool) -> Buttons:
    earlier = [Button("◀", f"{command} page={page - 1}")] if page > 1 else []
    later = [Button("▶", f"{command} page={page + 1}")] if more else []
    return [earlier + later] if earlier or later else []


async def show_week(visit: Visit, group: Group, page: int = 1) -> None:
    t, monday, player = visit.t, monday_of(days.group_today(visit)), visit.player.id
    table = _ranked(await league.week_scores(visit.db, contests.league_of(group, visit.now), monday))
    mine = next((standing for standing in table if standing.player == player), None)
    lines = _rows(visit, table[(page - 1) * _ROWS : page * _ROWS], mine) or [t("league.empty")]
    sections = [t("league.week", dates=_dates(monday, t)), "\n".join(lines), t("league.rule")]
    points = Table(group.id, OVERALL, period_key("week", visit.server_date()))
    most = _POINTS_ROWS if table else _ROWS
    if page == 1 and (earners := await ranks.page(visit.db, points, 0, most + 1)):
        own = await ranks.standing_of(visit.db, points, player)
        earners = earners[: most + (earners[-1].player == player)]  # or a gap would be shown where none is
        sections.append("\n".join([t("league.points"), *_rows(visit, earners, own)]))
    first = [
        Button(t.plain("league.button.medals"), f"/top {DAILY}"),
        Button(t.plain("league.button.champions"), f"/top {CHAMPIONS}"),
    ]
    last = [Button(t.plain("league.button.points"), "/top week"), back(visit)]
    visit.show(
        "\n\n".join(sections), [first, last, *_pages(f"/top {LEAGUE}", page, len(table) > page * _ROWS)]
    )


async def show_medals(visit: Visit, group: Group, page: int = 1) -> None:
    t, is_past = visit.t, "yesterday" in visit.words
    day = days.group_today(visit) - is_past * days.DAY
    placed = await contests.placings(visit, group, day)
    lines = contests.day_table(placed, t, start=(page - 1) * contests.LISTED) or [t("league.nobody")]
    sections = [t("league.medals", date=short_date(day, t)), "\n".join(lines), t("league.medal_rule")]
    shown, other = ("yesterday", "today") if is_past else ("today", "yesterday")
    more = len(contests.by_member(placed)) > page * contests.LISTED
    keys = [
        Button(t.plain(f"top.button.{other}"), f"/top {MEDALS} {other}"),
        Button(t.plain("league.button.week"), "/top"),
    ]
    visit.show("\n\n".join(sections), [keys, *_pages(f"/top {MEDALS} {shown}", page, more)])


async def _decide(visit: Visit, group: Group, monday: date, final: bool) -> Title | None:
    """The week's champions by the results so far. A `final` answer is stored, and never changes."""
    terms = contests.league_of(group, visit.now)
    if terms.season and days.date_at(visit, group.timezone, terms.season) >= monday + WEEK:
        terms = terms._replace(season=0)  # the week belongs to an earlier season
    title = champions.won_by(monday, await league.week_scores(visit.db, terms, monday))
    if title and final:
        champions.save(visit.changes, group.id, title, visit.now)
    return title


async def close_week(visit: Visit, group: Group, monday: date) -> Title | None:
    stored = await champions.of_week(visit.db, group.id, monday, visit.now)
    return stored or await _decide(visit, group, monday, final=True)


def announcement(title: Title, t: Translator) -> str:
    key = "league.champions_are" if title.winners[1:] else "league.champion_is"
    return t(key, names=_names(title, t), score=title.winners[0].score)


async def on_week_closed(visit: Visit) -> None:
    """Store the champion in silence, before later changes of members or games could alter the week."""
    monday = date.fromisoformat(visit.event.command.partition(":")[2])
    if visit.now < week_closes(monday):
        timers.set_for(visit.changes, visit.event.chat, visit.event.command, week_closes(monday))
    elif visit.group:
        await close_week(visit, visit.group, monday)


async def _past_titles(visit: Visit, group: Group, before: date) -> tuple[list[Title], date | None]:
    """A page of titles, and where the next page starts.

    Weeks that were never stored are decided now. That is slow in a large group, whose page then ends early.
    """
    db, terms = visit.db, contests.league_of(group, visit.now)
    stored = await champions.before(db, group.id, before, _MOST_TITLES, visit.now)
    weeks = {title.day: title for title in stored if not title.season}
    monday, found = min(monday_of(before), monday_of(days.group_today(visit))), []
    to_decide = max(1, _DECIDED_AT_ONCE // (await league.count_members(db, group.id) or 1))
    for step in range(_TITLES + 1):
        # Weeks in which nobody played are skipped, however many there are.
        finished = await league.last_finish(db, terms, week_closes(monday - WEEK))
        played = [] if finished is None else [datetime.fromtimestamp(finished, UTC).date() + days.DAY]
        latest = max([*played, *(title.day for title in stored if title.day < monday)], default=None)
        if latest is None or step == _TITLES:
            break
        earlier = min(monday_of(latest), monday - WEEK)
        if earlier not in weeks and not to_decide:
            break
        monday, to_decide = earlier, to_decide - (earlier not in weeks)
        final = visit.now >= week_closes(monday)
        if title := weeks.get(monday) or await _decide(visit, group, monday, final):
            found.append(title)
    found += [title for title in stored if title.season and title.day >= monday]
    found.sort(key=lambda title: (title.day, title.season), reverse=True)
    return found, monday if latest else None


def _title_line(title: Title, t: Translator, this_year: int) -> str:
    when = short_date(title.day, t)
    if title.day.year != this_year:
        when = format_date(title.day, locale=t.locale)
    key = "league.past_season" if title.season else "league.past_week"
    return t(key, date=when, names=_names(title, t), score=title.winners[0].score)


async def show_champions(visit: Visit, group: Group) -> None:
    t, today = visit.t, days.group_today(visit)
    before = latest = today + WEEK
    with suppress(ValueError):
        before = max(date(2000, 1, 1), min(latest, date.fromisoformat(visit.words[-1])))
    titles, following = await _past_titles(visit, group, before)
    lines = [_title_line(title, t, today.year) for title in titles]
    nothing = t("league.no_champions" if before == latest and not following else "league.none_then")
    newest = [Button("⏮", f"/top {CHAMPIONS}")] if before != latest else []
    older = [Button("▶", f"/top {CHAMPIONS} {following}")] if following else []
    buttons = [*newest, Button(t.plain("league.button.week"), "/top"), *older]
    visit.show("\n".join([t("league.champions"), "", *(lines or [nothing])]), [buttons])


async def end_season(visit: Visit, group: Group) -> None:
    """Post the final table, keep its winner, and start everyone from zero."""
    db, t, today = visit.db, visit.t, days.group_today(visit)
    table = await ranks.page(db, Table(group.id, OVERALL, "all"), 0, _ROWS)
    # Members who never tapped the card have points only among the dailies.
    table = table or await ranks.page(db, Table(EVERYONE, DAILY, "all"), 0, _ROWS, group.id, group.season)
    if title := champions.won_by(today, [Score(row.player, row.name, row.score) for row in table], visit.now):
        champions.save(visit.changes, group.id, title, visit.now)
        key = "league.season_shared" if title.winners[1:] else "league.season_won"
        lines = [f"{row.rank}. {upright(row.name)} — {row.score}" for row in table]
        text = "\n\n".join([t("league.final_table"), "\n".join(lines), t(key, names=_names(title, t))])
        visit.say(text, merge=f"season:{visit.now}")
    await close_week(visit, group, monday_of(today) - WEEK)
    people.change_group(visit.changes, group.id, season=visit.now, streak_day=None, streak=None)
    results.reset(visit.changes, group.id)
    ranks.begin_season(visit.changes, group.id, visit.now)
