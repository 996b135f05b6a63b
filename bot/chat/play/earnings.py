"""What a last screen says of a scored game's points, and of the player's place."""

from collections.abc import Sequence

from bot.chat.play import standings
from bot.chat.play.scoring import DAILY_FACTOR, DAY_LIMIT, GAMES_AT_A_RATE, rate_for
from bot.chat.play.session import Session
from bot.chat.visit import Visit
from bot.locales import Translator, escape
from bot.store import ranks
from bot.store.results import EVERYONE, Result, Table


async def sections(visit: Visit, session: Session, t: Translator, fresh: Sequence[Result]) -> list[str]:
    points = await _shared_points(visit, session, t) if session.shared else _own_points(session, t)
    found = ["\n".join([points, *await _rates(visit, session, t)])]
    mine = next((result for result in fresh if result.player == visit.player.id), None)
    if mine and (mine.points or mine.high_score):
        found.append(await _place(visit, t, mine, fresh))
    return found


def _own_points(session: Session, t: Translator) -> str:
    owner = session.record.owner
    points, hints = session.notes.points.get(owner, 0), session.notes.hints.get(owner, 0)
    text = t("points.points", points=points) if points else t("points.no_points")
    return f"{text} {t('points.hints_used', count=hints)}" if hints else text


async def _shared_points(visit: Visit, session: Session, t: Translator) -> str:
    earners = sorted(
        ((points, player) for player, points in session.notes.points.items() if points), reverse=True
    )
    lines = [f"{escape(await standings.name_of(visit, player, t))} +{points}" for points, player in earners]
    return "\n".join([t("points.points_each"), *lines]) if lines else t("points.no_points")


async def _rates(visit: Visit, session: Session, t: Translator) -> list[str]:
    """Why anyone earned more or less than the game is worth."""
    worth = session.game.points(session.state, session.notes.hints, session.record.owner)
    reasons = set()
    for player, points in session.notes.points.items():
        if points != worth.get(player, 0):
            rate = await rate_for(visit, session, player, worth.get(player, 0))
            if rate.points == points:  # else it was scored on another day, or by an older table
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
        lines = [t(key, rank=rank, name=visit.player.name), standings.rows(visit, around, t, not chat, gain)]
    else:
        key = "total" if mine.high_score is None else "record" if total > before else "best"
        lines = [
            t(f"points.{key}", score=total, name=visit.player.name, game=standings.board_name(mine.board, t))
        ]
    if ahead := [row for row in around if row.score > total]:
        lines.append(t("points.next_place", gap=ahead[-1].score - total, rank=ahead[-1].rank))
    return "\n".join(lines)
