"""Scores: the leaderboards (`/top`), and a player's own record (`/stats`)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from bot.chat.handlers import group_settings, league, lists, membership
from bot.chat.handlers.menu import MORE, back, ticked
from bot.chat.options import DAILY_LABELS, GAMES, WrongOption, in_english, number, period_labels
from bot.chat.play import contests, days, slots, standings, today
from bot.chat.play.standings import board_name
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.locales.vocabulary import Vocabulary
from bot.store import people, ranks, results
from bot.store.people import Group
from bot.store.ranks import Standing
from bot.store.results import DAILY, EVERYONE, OVERALL, PERIODS, Result, Table, period_key
from bot.views.registry import BOARDS, DAILIES, FAVOURITES
from bot.views.view import rows

PAGE_SIZE = 10
MAX_PAGE = 100
YESTERDAY = "yesterday"

_BAR_WIDTH = 14
_CHANGES = frozenset({"reset", membership.DROP, membership.RESTORE})
# The leaderboards of a game's level, such as `snake_live`, with the game and the level.
_BY_LEVEL = {board: board.split("_", 1) for board in BOARDS if board not in GAMES}
_WORDS = Vocabulary(
    {
        OVERALL: ["top.board.overall"],
        DAILY: DAILY_LABELS,
        **{board: GAMES[board] for board in BOARDS if board in GAMES},
        **{board: [f"{kind}.ranking.{board}"] for board, (kind, _) in _BY_LEVEL.items()},
        **{level: [f"{kind}.level.{level}"] for kind, level in _BY_LEVEL.values()},
        **period_labels(*PERIODS, YESTERDAY),
        "global": ["top.everyone", "top.button.everyone"],
        league.LEAGUE: ["typed.league"],
        league.MEDALS: ["league.button.medals", "typed.medals"],
        league.CHAMPIONS: ["league.button.champions"],
        **{word: [] for word in ("games", MORE, *_CHANGES)},
    }
)


@dataclass(frozen=True)
class Query:
    board: str = OVERALL
    period: str = ""
    everyone: bool = False
    page: int = 1
    picking: bool = False  # the keyboard lists the games
    more: bool = False  # it lists those that are not on the menu

    def __str__(self) -> str:
        words = (
            self.board,
            self.period,
            self.everyone and "global",
            f"page={self.page}",
            self.picking and "games",
            self.more and MORE,
        )
        return " ".join(["/top", *(word for word in words if word)])


def _read_query(visit: Visit) -> tuple[Query, str]:
    """What was understood, and the first word that was not."""
    query, words, wrong = Query(), visit.words, ""
    for word in words:
        if word in (OVERALL, DAILY, *BOARDS):
            query = replace(query, board=word)
        elif word in (*PERIODS, YESTERDAY):
            query = replace(query, period=word)
        elif word in ("global", "games"):
            query = replace(query, everyone=True) if word == "global" else replace(query, picking=True)
        elif word == MORE:
            query = replace(query, picking=True, more=True)
        elif word.startswith("page=") and (page := number(word.removeprefix("page="))):
            query = replace(query, page=min(page, MAX_PAGE))
        elif not any(f"{other}_{word}" in BOARDS for other in words):
            wrong = wrong or word
    # `/top snake live` names a board in two words, and a daily's kind beside `daily` changes nothing.
    board = next((name for word in words if (name := f"{query.board}_{word}") in BOARDS), query.board)
    board = DAILY if DAILY in words else board
    period = query.period or ("today" if board == DAILY else "all")
    return replace(query, board=board, period=period, everyone=query.everyone or not visit.group), wrong


async def _joins_now(visit: Visit) -> bool:
    """Whether a known player becomes a member only now, and so is not on the tables yet."""
    db, player = visit.db, visit.player.id
    if not visit.group or visit.event.kind == "job" or visit.group.id in await people.groups_of(db, player):
        return False
    return await people.profile(db, player) is not None


def _repeat_after_commit(visit: Visit) -> None:
    visit.effects.jobs.append(replace(visit.event, kind="job", command="top"))


async def top(visit: Visit) -> None:
    visit.event = replace(visit.event, text=" ".join(in_english(visit, _WORDS, visit.words)))
    if not _CHANGES.intersection(visit.words) and await _joins_now(visit):
        people.join(visit.changes, visit.event.chat, visit.player.id, visit.day_began())
        _repeat_after_commit(visit)
        return
    page = min(number("".join(visit.words[-1:]).removeprefix("page=")) or 1, MAX_PAGE)
    match visit.words, visit.group:
        case ["reset", *_], _:
            await group_settings.new_season(visit)
        case [
            league.LEAGUE | league.MEDALS | league.CHAMPIONS | membership.DROP | membership.RESTORE,
            *_,
        ], None:
            raise Declined(visit.t("league.in_group"))
        case [] | [league.LEAGUE, *_], Group() as group:
            await league.show_week(visit, group, page)
        case [results.DAILY] | [league.MEDALS, *_], Group() as group:
            await league.show_medals(visit, group, page)
        case [league.CHAMPIONS, *_], Group() as group:
            await league.show_champions(visit, group)
        case [membership.DROP | membership.RESTORE, *_], Group() as group:
            await membership.drop_or_restore(visit, group)
        case words, _ if named := [word.removeprefix("list=") for word in words if word.startswith("list=")]:
            await lists.show_standings(visit, named[0])
        case _:
            await _leaderboard(visit)


async def _leaderboard(visit: Visit) -> None:
    t, (query, wrong), player = visit.t, _read_query(visit), visit.player.id
    if wrong:
        raise WrongOption(visit, wrong, buttons=await _buttons(visit, query, more=False))
    group = None if query.everyone else visit.event.chat
    day = (days.group_today if group else days.today)(visit) if query.board == DAILY else visit.server_date()
    day, span = (day - days.DAY, "today") if query.period == YESTERDAY else (day, query.period)
    # Dailies are played in private, so a group sees everyone's board narrowed to its members.
    among = group if query.board == DAILY else None
    season = visit.group.season if among and visit.group else None
    if (
        among
        and season
        and span == "all"
        and await ranks.note_season_starts(visit.db, visit.changes, among, season)
    ):
        _repeat_after_commit(visit)
        return
    table = Table(group if group and not among else EVERYONE, query.board, period_key(span, day))
    found = await ranks.page(visit.db, table, (query.page - 1) * PAGE_SIZE, PAGE_SIZE + 1, among, season)
    shown = found[:PAGE_SIZE]
    mine = None
    if all(standing.player != player for standing in shown):
        mine = await ranks.standing_of(visit.db, table, player, among, season)
    is_todays_daily = (query.board, span) == (DAILY, "today")
    players = [standing.player for standing in (*shown, mine) if standing]
    extras = await _daily_marks(visit, players, day) if is_todays_daily else {}
    notes = []
    if is_todays_daily and among and visit.group:
        placed = [each for each in await contests.placings(visit, visit.group, day) if each.player in players]
        extras |= {who: f"· {contests.marks(own, t)}" for who, own in contests.by_member(placed).items()}
        notes = contests.footnote(placed, t)

    def line(standing: Standing) -> str:
        # In a group, a day's medals are those of each puzzle.
        extra = extras.get(standing.player, "")
        return standings.row(visit, standing, t, query.everyone, extra, medal=not (is_todays_daily and among))

    scope = t("top.everyone" if query.everyone else "top.this_group")
    period = t(f"top.period.{query.period}")
    _icon, _, name = board_name(query.board, t).partition(" ")
    heading = t("top.heading", board=name, period=period, scope=scope)
    lines = [*map(line, shown), *(["⋯", line(mine)] if mine else [])] or [t("top.empty")]
    more = len(found) > PAGE_SIZE and query.page < MAX_PAGE
    visit.show("\n".join([heading, "", *lines, *notes]), await _buttons(visit, query, more))


async def _daily_marks(visit: Visit, players: list[int], day: date) -> dict[int, str]:
    played = await results.dailies_of(visit.db, players, day)
    return {
        who: f"· {today.marks([each for each in played if each.player == who], visit.t)}" for who in players
    }


async def _buttons(visit: Visit, query: Query, more: bool) -> Buttons:
    t, first = visit.t, replace(query, page=1, picking=False, more=False)
    if query.picking:
        main = (OVERALL, DAILY, *(board for board in FAVOURITES if board in BOARDS))
        boards = [
            Button(ticked(board_name(board, t), board == query.board), str(replace(first, board=board)))
            for board in ([board for board in BOARDS if board not in main] if query.more else main)
        ]
        turn = Button(
            t.plain("menu.back" if query.more else "menu.more"), str(replace(query, more=not query.more))
        )
        return rows([*boards, turn], 2)
    periods = [
        Button(
            ticked(t.plain(f"top.button.{period}"), period == query.period),
            str(replace(first, period=period)),
        )
        for period in ((YESTERDAY, *PERIODS) if query.board == DAILY else PERIODS)
    ]
    switches = [Button(t.plain("top.pick_game"), str(replace(query, picking=True)))]
    if visit.group:
        label = t.plain("top.button.group" if query.everyone else "top.button.everyone")
        switches.append(Button(label, str(replace(first, everyone=not query.everyone))))
    earlier = [Button("◀", str(replace(query, page=query.page - 1)))] if query.page > 1 else []
    later = [Button("▶", str(replace(query, page=query.page + 1)))] if more else []
    return [
        *rows(periods, 3 if query.board == DAILY else len(periods)),
        switches,
        *await lists.standings_rows(visit),
        [*earlier, back(visit), *later],
    ]


async def stats(visit: Visit) -> None:
    t = visit.t
    # A player can set themselves a challenge or paste a solved puzzle, so those games are left out.
    played = [row for row in await results.of_player(visit.db, visit.player.id) if slots.is_dealt(row.slot)]
    sections: list[str] = [t("stats.heading", name=visit.player.name)]
    if not played:
        sections.append(t("stats.none"))
    elif len({row.board for row in played}) > 1:
        sections[0] += "\n" + _summary(played, t)
    for board in BOARDS:
        if rows := [row for row in played if row.board == board]:
            sections.append(_game(board, rows, t))
    for kind in DAILIES:
        if any((slot := slots.daily_of(row.slot)) and slot.kind == kind for row in played):
            line = Today(days.today(visit), played, t).streak_line(kind)
            sections.append(f"<b>{t(f'daily.button.{kind}')}</b>\n{line}")
    visit.show("\n\n".join(sections), [[Button(t.plain("menu.top"), "/top"), back(visit)]])


def _summary(rows: Sequence[Result], t: Translator) -> str:
    points = sum(row.points for row in rows)
    return t("stats.summary", games=len(rows), wins=sum(row.won for row in rows), points=points)


def _game(board: str, rows: Sequence[Result], t: Translator) -> str:
    view = BOARDS[board]
    game = view.game
    lines = [f"<b>{board_name(board, t)}</b>", _summary(rows, t)]
    measures = [row.measure for row in rows if row.measure is not None and (row.won or game.high_score)]
    if not game.high_score and any(row.won for row in rows):
        runs = [len(list(run)) if won else 0 for won, run in groupby(row.won for row in rows)]
        lines.append(t("stats.run", current=runs[-1], best=max(runs)))
    if measures and t.has(f"{game.kind}.best"):
        best = max(measures) if game.high_score else min(measures)
        lines.append(t("stats.best", result=t(f"{game.kind}.best", measure=best)))
    elif most := max(row.points for row in rows):
        lines.append(t("stats.best", result=t("stats.points", points=most)))
    if measures and view.distribution:
        lines.append(_bars(view.distribution, Counter(measures)))
    return "\n".join(lines)


def _bars(values: range, counts: Counter[int]) -> str:
    most = max(counts.values())
    bars = (
        f"{value} {'█' * -(-counts[value] * _BAR_WIDTH // most) or '▏'} {counts[value]}" for value in values
    )
    return "<pre>" + "\n".join(bars) + "</pre>"
