"""The menu, from which everything can be reached by taps."""

from bot.chat import keys
from bot.chat.events import NEW_MESSAGE
from bot.chat.keys import Action
from bot.chat.options import GameRequest
from bot.chat.play import finding, frame, starting
from bot.chat.play.sources import visible_lists
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.views.registry import VIEWS
from bot.views.view import AnyView, icon_and_name, rows

_OPEN_GAMES_LISTED = 2


def back(visit: Visit) -> Button:
    return Button(visit.t.plain("menu.menu"), "/start")


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


async def menu(visit: Visit) -> None:
    visit.show(*await (group_menu if visit.group else _private_menu)(visit))


async def _private_menu(visit: Visit) -> tuple[str, Buttons]:
    t, today = visit.t, await Today.of(visit)
    resume = [
        Button(t.plain("menu.resume", game=frame.label(session, t)), keys.stem(session.record) + Action.SHOW)
        for session in (await finding.open_here(visit))[:_OPEN_GAMES_LISTED]
    ]
    buttons = [
        *rows([*today.buttons(only_open=True), Button(t.plain("menu.today"), "/today")], 2),
        *rows(resume, 1),
        *_games(visit),
        *await _screens(visit, "", "challenge", "help", "top", "stats", "settings"),
    ]
    lines: list[str] = [t("menu.private", name=visit.player.name)]
    if today.history:  # for a newcomer, these lines would only repeat the buttons
        lines += [t("menu.dailies"), *today.lines()]
    return "\n".join(lines), buttons


async def group_menu(visit: Visit) -> tuple[str, Buttons]:
    """It is for all the members, so it holds nobody's open games, and stays when pressed."""
    t = visit.t
    together = [
        Button(f"👥 {icon_and_name(kind, t)[1]}", GameRequest(shared=True).command(kind))
        for kind, view in VIEWS.items()
        if view.game.shareable and starting.is_on(visit, kind)
    ]
    return t("menu.group"), [
        [Button(t.plain("menu.daily"), "/daily")],
        *rows(together, 2),
        *_games(visit),
        *await _screens(visit, NEW_MESSAGE, "help", "top", "stats", "settings"),
    ]


async def _screens(visit: Visit, prefix: str, *names: str) -> Buttons:
    names += ("lists",) if not visit.group or await visible_lists(visit) else ()
    return rows([Button(visit.t.plain(f"menu.{name}"), f"{prefix}/{name}") for name in names], 2)


def _games(visit: Visit) -> Buttons:
    """A game with levels to climb comes last, with the lessons beside it and its levels below."""
    views = [view for kind, view in VIEWS.items() if starting.is_on(visit, kind)]
    levelled = [view for view in views if view.remembers_level and not visit.group]
    found = rows([_game(visit, view) for view in views if view not in levelled], 2)
    for view in levelled:
        found += [[_game(visit, view), Button(visit.t.plain("menu.learn"), "/learn")], _levels(visit, view)]
    return found


def _game(visit: Visit, view: AnyView) -> Button:
    kind = view.game.kind
    return Button(visit.t.plain(f"{kind}.name"), GameRequest(level=view.menu_level or None).command(kind))


def _levels(visit: Visit, view: AnyView) -> list[Button]:
    kind, levels = view.game.kind, view.game.levels
    last = starting.last_levels(visit).get(kind, levels[0])
    return [
        Button(ticked(visit.t.plain(f"{kind}.level.{level}"), level == last), f"/{kind} {level}")
        for level in levels
    ]
