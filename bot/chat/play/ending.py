"""What follows the board of a finished game: points, place, streak, and what to do next."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.chat import keys
from bot.chat.events import NEW_MESSAGE
from bot.chat.keys import Action
from bot.chat.play import days, practice, standings
from bot.chat.play.scoring import DAILY_FACTOR, DAY_LIMIT, GAMES_AT_A_RATE, rate_for, unscored_reason
from bot.chat.play.session import Session
from bot.chat.play.slots import DailySlot, Mode
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons, share_url
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import people, ranks, results
from bot.store.results import DAILY, EVERYONE, Result, Table
from bot.views.parts import duration, short_date
from bot.views.view import Scene, rows

_EARNERS_LISTED = 20
ADD_LINK = "add"
LEVELS_LINK = "levels"
MAX_LAST_KEYS = 6
MAX_COPY_TEXT = 256
ENOUGH_TO_COMPARE = 10  # players


async def after_board(
    visit: Visit,
    session: Session,
    scene: Scene[Any],
    fresh: Sequence[Result],
    set_word: Sequence[Button],
    links: Sequence[Button],
) -> tuple[list[str], Buttons]:
    """The text and keys under a finished board, with the likeliest key first.

    `fresh` holds the game's results, which are not committed yet.
    `links` are the board's own keys, such as Meanings.
    """
    if session.mode is Mode.PRACTICE:
        lines, buttons = await practice.after_game(visit, session, fresh)
        return lines, [*buttons[:-1], *rows(links, 2), buttons[-1]]
    t, game = scene.t, session.game
    sections: list[str] = []
    if game.scored:
        reason = unscored_reason(session)
        sections += [t(f"game.unscored.{reason}")] if reason else await _earnings(visit, session, t, fresh)
    if session.notes.setter and session.outcome and session.outcome.winners:
        sections.append(
            t("together.next_turn", name=await standings.name_of(visit, session.outcome.winners[0], t))
        )
    first = [*set_word, *_again(session, t)] if session.notes.setter else [*_again(session, t), *set_word]
    if daily := session.daily:
        more, first = await _after_daily(visit, session, scene, daily, fresh)
        sections += more
    elif session.mode is Mode.CHALLENGE and not session.terms.unaided:
        first.insert(0, Button(t.plain("challenge.back"), f"{NEW_MESSAGE}/challenge new"))
    shown = [*first, *extras(visit, session, scene, links)]
    if len(shown) >= MAX_LAST_KEYS:
        rest = Button(t.plain("game.more"), keys.stem(session.record) + Action.MORE)
        shown = [*shown[: MAX_LAST_KEYS - 2], rest]
    return sections, rows([*shown, Button(t.plain("menu.menu"), f"{NEW_MESSAGE}/start")], 2)


def _again(session: Session, t: Translator) -> list[Button]:
    if session.mode is Mode.GROUP_DAY:  # the group's next board is tomorrow's
        return []
    return [Button(t.plain("game.again"), session.terms.again or f"/{session.game.kind}")]


def extras(visit: Visit, session: Session, scene: Scene[Any], links: Sequence[Button]) -> list[Button]:
    """The less likely keys. A last screen has those that fit, and its More key brings them all."""
    t, game, found = scene.t, session.game, []
    if game.reviews and not session.terms.unaided and session.view.worth_reviewing(session.state):
        found.append(Button(t.plain("game.review"), keys.stem(session.record) + Action.REVIEW))
    if session.daily:
        _, copy = _sharing(visit, session, scene, session.daily)
        found += [*_again(session, t), copy]
    elif session.view.remembers_level and not visit.group:
        command = levels_command(game.kind, session.terms.credit)
        found.append(Button(t.plain("game.other_level"), NEW_MESSAGE + command))
    board = DAILY if session.mode is Mode.DAILY else game.ranking(session.state)
    top = [Button(t.plain("menu.top"), f"{NEW_MESSAGE}/top {board}")] if game.scored else []
    return [*found, *links, *top]


def levels_command(kind: str, credit: int) -> str:
    return f"/start {LEVELS_LINK}_{kind}" + (f"_{credit}" if credit else "")


async def _earnings(visit: Visit, session: Session, t: Translator, fresh: Sequence[Result]) -> list[str]:
    points = await _shared_points(visit, session, t) if session.shared else _own_points(session, t)
    mine = next((result for result in fresh if result.player == visit.player.id), None)
    if mine and mine.high_score and not mine.points:  # "No points" would contradict the score that follows
        points = ""
    found = ["\n".join(filter(None, [points, *await _rates(visit, session, t)]))]
    # A second table, around whoever happened to move last, would seem to contradict the game's own.
    if mine and (mine.points or mine.high_score) and not (session.shared and session.view.shows_scores):
        found.append(await _place(visit, t, mine, fresh))
    return found


def _own_points(session: Session, t: Translator) -> str:
    owner = session.record.owner
    points, hints = session.notes.points.get(owner, 0), session.notes.hints.get(owner, 0)
    text = t("points.points", points=points) if points else t("points.no_points")
    return f"{text} {t('points.hints_used', count=hints)}" if hints else text


async def _shared_points(visit: Visit, session: Session, t: Translator) -> str:
    notes, scores = session.notes, session.game.points(session.state, {}, session.record.owner)
    if session.view.shows_scores and +Counter(scores) == +Counter(notes.points):
        return ""
    earners = sorted(((points, player) for player, points in notes.points.items() if points), reverse=True)
    lines = [
        f"{standings.upright(await standings.name_of(visit, player, t))} +{points}"
        + " 💡" * (player in notes.hints and points < scores.get(player, 0))
        for points, player in earners[:_EARNERS_LISTED]
    ]
    lines += [t("together.more", count=len(earners) - len(lines))] * (len(earners) > len(lines))
    return "\n".join([t("points.points_each"), *lines]) if lines else t("points.no_points")


async def _rates(visit: Visit, session: Session, t: Translator) -> list[str]:
    """Why anyone earned more or less than the game is worth."""
    worth = session.game.points(session.state, session.notes.hints, session.record.owner)
    reasons = set()
    for player, points in session.notes.points.items():
        if points != worth.get(player, 0):
            rate = await rate_for(visit, session, player, worth.get(player, 0))
            # Otherwise it was scored on another day or by older rules, and the reason is not known.
            if rate.points == points:
                reasons.add(rate.reason)
    numbers = {"factor": DAILY_FACTOR, "count": GAMES_AT_A_RATE, "limit": DAY_LIMIT}
    return [t(f"points.rate.{reason}", **numbers) for reason in sorted(reasons) if reason]


async def _place(visit: Visit, t: Translator, mine: Result, fresh: Sequence[Result]) -> str:
    """The rows around the player if their place has changed, and how far off the next one is."""
    player = mine.player
    chat = mine.chat if visit.group or not mine.everywhere else EVERYONE
    table = Table(chat, mine.board, "all")
    before = await ranks.all_time_score(visit.db, chat, table.board, player)
    total = before + mine.points if mine.high_score is None else max(before, mine.high_score)
    if len(fresh) > 1:
        around, moved = await standings.after_shared_game(visit, table, fresh, t)
    else:
        around = await ranks.around(visit.db, table, player, total)
        moved = any(before < row.score <= total for row in around if row.player != player)
    if moved or not before:
        rank = next(row.rank for row in around if row.player == player)
        key = "points.place_of" if visit.group else "points.place_in_group" if chat else "points.place"
        gain = f"(+{mine.points})" if mine.high_score is None else t("points.new_best")
        place = t(key, rank=rank, name=visit.player.name, game=standings.board_name(mine.board, t))
        lines = [place, standings.rows(visit, around, t, not chat, gain)]
    else:
        key = "total" if mine.high_score is None else "record" if total > before else "best"
        lines = [
            t(f"points.{key}", score=total, name=visit.player.name, game=standings.board_name(mine.board, t))
        ]
    if ahead := [row for row in around if row.score > total]:
        lines.append(t("points.next_place", gap=ahead[-1].score - total, rank=ahead[-1].rank))
    return "\n".join(lines)


async def _after_daily(
    visit: Visit, session: Session, scene: Scene[Any], daily: DailySlot, fresh: Sequence[Result]
) -> tuple[list[str], list[Button]]:
    t, today = scene.t, await Today.of(visit, fresh)
    share, _ = _sharing(visit, session, scene, daily)
    if session.mode is Mode.PAST:
        return [], [Button(t.plain("daily.past"), f"{NEW_MESSAGE}/today past {daily.kind}"), share]
    mine = next((result for result in today.history if result.game == session.record.id), None)
    lines = [await _comparison(visit, mine) if mine and mine.won else "", today.streak_line(daily.kind)]
    if daily.day < today.day:
        lines.append(t("daily.next_is_open"))
    else:
        lines.append(t("daily.next", wait=duration(days.day_ends(visit) - visit.now, t)))
    friends = [Button(t.plain("league.button.friends"), NEW_MESSAGE + friends_command(daily))]
    company = friends if await people.groups_of(visit.db, visit.player.id) else add_to_group(visit)
    buttons = [*today.buttons(only_open=True)[:1], share, *company]
    if fresh and visit.player.remind is None and len({result.day for result in today.history}) > 1:
        people.change_player(visit.changes, visit.player.id, remind="")
        clock = f"{visit.local_time():%H}:00"
        buttons.append(
            Button(t.plain("reminder.offer", time=clock), f"{NEW_MESSAGE}/settings remind {clock}")
        )
    return ["\n".join(filter(None, lines))], buttons


def friends_command(daily: DailySlot) -> str:
    return f"/friends {daily.kind} {daily.day} {daily.language}".strip()


def add_to_group(visit: Visit) -> list[Button]:
    """A key that opens Telegram's group picker, or none in a front end that has no groups."""
    bot, found, payload = visit.services.platform.link(ADD_LINK).partition("?start=")
    return [Button(visit.t.plain("league.button.add"), url=f"{bot}?startgroup={payload}")] if found else []


async def _comparison(visit: Visit, mine: Result) -> str:
    worse, others = await results.beaten(visit.db, mine)
    percent = 100 * worse // others if others + 1 >= ENOUGH_TO_COMPARE else 0
    return visit.t("daily.better_than", percent=percent) if percent else ""


def _sharing(visit: Visit, session: Session, scene: Scene[Any], daily: DailySlot) -> list[Button]:
    t, hints = scene.t, sum(session.notes.hints.values())
    heading = f"{t.plain(f'{daily.kind}.name')} · {short_date(daily.day, t)}"
    used = t.plain("daily.hints", count=hints) if hints else t.plain("daily.no_hints")
    grid = "\n".join(filter(None, [heading, session.view.share(scene), used]))
    link = visit.services.platform.link(f"{DAILY}_{daily.kind}_0_{daily.language}_{daily.day}")
    return [
        Button(t.plain("daily.share"), url=share_url(link, grid)),
        Button(t.plain("daily.copy"), copy=grid[:MAX_COPY_TEXT]),
    ]
