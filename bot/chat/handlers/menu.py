"""The menu, from which everything can be reached by taps."""

from bot.chat import keys
from bot.chat.keys import Action
from bot.chat.options import GameRequest
from bot.chat.play import ending, finding, frame, starting
from bot.chat.play.sources import visible_lists
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.store import people
from bot.views.registry import CHALLENGES, VIEWS
from bot.views.view import AnyView, icon_and_name, rows

LINK = "group"
CARD_TIME = "09:00"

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
        *rows(
            [
                *await _screens(visit, "challenge", "help", "top", "stats", "settings"),
                *ending.add_to_group(visit),
            ],
            2,
        ),
    ]
    lines: list[str] = [t("menu.private", name=visit.player.name)]
    if today.history:  # for a newcomer, these lines would only repeat the buttons
        lines += [t("menu.dailies"), *today.lines()]
    return "\n".join(lines), buttons


async def group_menu(visit: Visit, welcome: bool = False) -> tuple[str, Buttons]:
    """What is played together. Own games are in private, since a group gets few messages a minute."""
    t, group = visit.t, visit.group
    together = [
        Button(
            f"👥 {icon_and_name(kind, t)[1]}", GameRequest(shared=not view.game.always_shared).command(kind)
        )
        for kind, view in VIEWS.items()
        if (view.game.shareable or view.game.always_shared) and starting.is_on(visit, kind)
    ]
    settable = [kind for kind in CHALLENGES if starting.is_on(visit, kind)]
    together += [frame.set_word_button(visit, t, kind, GameRequest()) for kind in settable[:1]]
    own = Button(
        t.plain("league.button.own_games"), url=visit.services.platform.link(f"{LINK}_{visit.event.chat}")
    )
    buttons = [
        *rows([Button(t.plain("menu.daily"), "/daily"), *together], 2),
        *rows([own, *await _screens(visit, "top", "help", "settings")], 2),
    ]
    sections = [t("league.welcome" if welcome else "menu.group")]
    if group and group.card is None:  # until an administrator has chosen
        offer = Button(t.plain("league.button.card_on"), f"/settings card {CARD_TIME}")
        buttons = [[offer], *buttons] if welcome else [*buttons, [offer]]
        sections += [t("league.offer")] * welcome
    return "\n\n".join(sections), buttons


async def own_games(visit: Visit, chat: int) -> None:
    """For a member who came from a group's menu: games in private that count for the group."""
    credit = await starting.credited_group(visit, chat)
    if not (group := credit and await people.group(visit.db, credit)):
        await menu(visit)
        return
    keys = [_game(visit, view, credit) for view in VIEWS.values()]
    visit.show(visit.t("league.own_games", group=group.title), rows([*keys, back(visit)], 2))


async def _screens(visit: Visit, *names: str) -> list[Button]:
    names += ("lists",) if not visit.group or await visible_lists(visit) else ()
    return [Button(visit.t.plain(f"menu.{name}"), f"/{name}") for name in names]


def _games(visit: Visit) -> Buttons:
    """A game with levels to climb comes last, with the lessons beside it and its levels below."""
    views = list(VIEWS.values())
    levelled = [view for view in views if view.remembers_level]
    found = rows([_game(visit, view) for view in views if view not in levelled], 2)
    for view in levelled:
        found += [[_game(visit, view), Button(visit.t.plain("menu.learn"), "/learn")], _levels(visit, view)]
    return found


def _game(visit: Visit, view: AnyView, credit: int = 0) -> Button:
    kind, request = view.game.kind, GameRequest(level=view.menu_level or None, credit=credit)
    return Button(visit.t.plain(f"{kind}.name"), request.command(kind))


def _levels(visit: Visit, view: AnyView) -> list[Button]:
    kind, levels = view.game.kind, view.game.levels
    last = starting.last_levels(visit).get(kind, levels[0])
    return [
        Button(ticked(visit.t.plain(f"{kind}.level.{level}"), level == last), f"/{kind} {level}")
        for level in levels
    ]
