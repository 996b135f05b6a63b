"""A player's own record."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.chat.handlers.menu import back
from bot.chat.play import days, slots
from bot.chat.play.standings import board_name
from bot.chat.play.today import Today
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import results
from bot.store.results import Result
from bot.views.registry import BOARDS, DAILIES

_BAR_WIDTH = 14


async def stats(visit: Visit) -> None:
    t = visit.t
    # A challenge or an own puzzle can be set to oneself, so it says nothing of the player.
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
    if not game.high_score:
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
