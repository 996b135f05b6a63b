"""Where a player stands with the day's puzzles and their streaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.chat.play import days, slots
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import results
from bot.store.league import Placing
from bot.store.results import Result
from bot.views.parts import stopwatch
from bot.views.registry import DAILIES
from bot.views.view import icon_and_name

DAYS_FOR_A_FREEZE = 7
MAX_FREEZES = 2


class Streak(NamedTuple):
    current: int = 0
    best: int = 0
    freezes: int = 0
    frozen: int = 0  # days just missed, each of which spent a freeze

    def after_missing(self, days: int) -> "Streak":
        if days <= 0 or not self.current:
            return self._replace(frozen=0)
        if days > self.freezes:
            return Streak(best=self.best)
        return self._replace(freezes=self.freezes - days, frozen=days)

    def after_playing(self, won: bool) -> "Streak":
        run = self.current + 1 if won else 0
        freezes = min(MAX_FREEZES, self.freezes + (won and run % DAYS_FOR_A_FREEZE == 0))
        return Streak(run, max(run, self.best), freezes, self.frozen if won else 0)


def daily_streak(results: Iterable[Result], kind: str, today: date) -> Streak:
    """A day is won if its puzzle was won in any language. Today breaks no streak until it is lost."""
    won: dict[date, bool] = {}
    for result in results:
        if (slot := slots.daily_of(result.slot)) and slot.kind == kind:
            won[slot.day] = won.get(slot.day, False) or result.won
    streak, last = Streak(), date.min
    for day in sorted(won):
        streak, last = streak.after_missing((day - last).days - 1).after_playing(won[day]), day
    return streak.after_missing((today - last).days - 1) if last < today else streak


def mark(result: Result | Placing) -> str:
    """How a daily went, with nothing that gives it away."""
    if not result.won:
        return "✗"
    return str(result.measure or (stopwatch(result.seconds) if result.seconds else "✓")) + "💡" * bool(
        result.hints
    )


def best_of_each(played: Sequence[Result]) -> dict[str, Result]:
    """The best result of each kind of daily.

    One player may have played a day's puzzle in several languages.
    """
    ordered = sorted(played, key=lambda result: (result.points, result.won))
    found = {slot.kind: result for result in ordered if (slot := slots.daily_of(result.slot))}
    return {kind: found[kind] for kind in DAILIES if kind in found}


def marks(played: Sequence[Result], t: Translator) -> str:
    return " ".join(icon_and_name(kind, t)[0] + mark(result) for kind, result in best_of_each(played).items())


@dataclass(frozen=True)
class Today:
    day: date
    history: Sequence[Result]
    t: Translator

    @classmethod
    async def of(cls, visit: Visit, fresh: Sequence[Result] = ()) -> "Today":
        stored = await results.dailies_of(visit.db, [visit.player.id])
        return cls(days.today(visit), [*stored, *fresh], visit.t)

    @property
    def done(self) -> dict[str, Result]:
        return best_of_each([result for result in self.history if result.day == self.day.isoformat()])

    def streak(self, kind: str) -> Streak:
        return daily_streak(self.history, kind, self.day)

    def streak_line(self, kind: str) -> str:
        streak = self.streak(kind)
        line = self.t("daily.streak", current=streak.current, best=streak.best) + _freezes(streak)
        return f"{line}\n{self.t('daily.frozen', count=streak.frozen)}" if streak.frozen else line

    def lines(self) -> list[str]:
        t, done, lines = self.t, self.done, []
        for kind in DAILIES:
            result, streak = done.get(kind), self.streak(kind)
            state = "▫️" if result is None else "✅" if result.won else "❌"
            run = f" · 🔥 {streak.current}{_freezes(streak)}" if streak.current else ""
            lines.append(f"{state} {icon_and_name(kind, t)[1]}{run}")
        return lines

    def buttons(self, only_open: bool = False) -> list[Button]:
        kinds = [kind for kind in DAILIES if not (only_open and kind in self.done)]
        return [Button(self.t.plain(f"daily.button.{kind}"), f"/daily {kind}") for kind in kinds]


def _freezes(streak: Streak) -> str:
    return " " + "🧊" * streak.freezes if streak.freezes else ""
