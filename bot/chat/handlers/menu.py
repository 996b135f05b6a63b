"""The menu, from which everything can be reached by taps."""

from bot.chat import keys
from bot.chat.keys import Action
from bot.chat.options import GameRequest
from bot.chat.play import ending, finding, frame, starting, studying
from bot.chat.play.session import Session
from bot.chat.play.sources import visible_lists
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.store import people
from bot.views.parts import sentence, short_date
from bot.views.registry import CHALLENGES, FAVOURITES, OTHERS, VIEWS
from bot.views.view import AnyView, icon_and_name, rows

LINK = "group"
MORE = "more"
CARD_TIME = "09:00"
_LEFT_AFTER = 6 * 3600  # seconds; a game untouched for longer yields the first key to what is new today


def back(visit: Visit) -> Button:
    return Button(visit.t.plain("menu.menu"), "/start")


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


async def menu(visit: Visit) -> None:
    visit.show(*await (group_menu if visit.group else _private_menu)(visit))


async def _private_menu(visit: Visit) -> tuple[str, Buttons]:
    t, today = visit.t, await Today.of(visit)
    buttons = [
        Button(t.plain("menu.daily"), "/today"),
        *_screens(visit, "top"),
        *_favourites(visit),
        *_screens(visit, "lists", "settings"),
        *ending.add_to_group(visit),
    ]
    lines: list[str] = [t("menu.private", name=visit.player.name)]
    if today.history:  # for a newcomer, these lines would only repeat the buttons
        lines += ["", t("menu.dailies"), *today.lines()]
    first = [[key._replace(style="primary")] for key in await _up_next(visit, today)]
    return "\n".join(lines), [*first, *rows(buttons, 2)]


async def _up_next(visit: Visit, today: Today) -> list[Button]:
    """The one thing that the player most likely came for, if there is any."""
    sessions = await finding.open_here(visit)
    if sessions and visit.now - sessions[0].record.touched < _LEFT_AFTER:
        return [_resume(visit, sessions[0], today)]
    _, study = await studying.due_notice(visit)
    return (
        study or today.buttons(only_open=True)[:1] or [_resume(visit, each, today) for each in sessions[:1]]
    )


def _resume(visit: Visit, session: Session, today: Today) -> Button:
    daily, t = session.daily, visit.t
    # A daily's full label is too long for a key, so it gets its name or its date.
    if daily is None:
        game = frame.label(session, t)
    elif daily.day == today.day:
        game = t.plain(f"daily.button.{daily.kind}")
    else:
        game = f"{icon_and_name(daily.kind, t)[0]} {short_date(daily.day, t)}"
    return Button(t.plain("menu.resume", game=game), keys.stem(session.record) + Action.SHOW)


def more(visit: Visit, credit: int = 0) -> None:
    """The games and screens that the menu has no room for. With `credit`, they count for that group."""
    t = visit.t
    buttons = [_game(visit, VIEWS[kind], credit) for kind in OTHERS]
    for kind, view in VIEWS.items():
        if view.menu_level:
            buttons += [
                Button(t.plain(f"{kind}.{level}_name"), GameRequest(level=level, credit=credit).command(kind))
                for level in view.game.levels
                if level != view.menu_level
            ]
    for kind, view in VIEWS.items():
        if view.remembers_level:
            label = t.plain("menu.levels", game=t.plain(f"{kind}.name"))
            buttons.append(Button(label, ending.levels_command(kind, credit)))
    if credit:
        buttons.append(Button(t.plain("menu.back"), f"/start {LINK}_{credit}"))
    else:
        buttons += [*_screens(visit, "learn", "challenge", "stats", "help"), back(visit)]
    visit.show(t("menu.more_title"), rows(buttons, 2))


def levels(visit: Visit, view: AnyView, credit: int = 0) -> None:
    t, kind = visit.t, view.game.kind
    last = starting.last_levels(visit).get(kind, view.game.levels[0])
    buttons = [
        Button(
            f"▶️ {sentence(t.plain(f'{kind}.level.{level}'), t)}",
            GameRequest(level=level, credit=credit).command(kind),
            style="primary" if level == last else "",
        )
        for level in view.game.levels
    ]
    text = t("menu.pick_level", game=t.plain(f"{kind}.name"))
    visit.show(text, [*rows(buttons, 2), [*_screens(visit, "learn"), back(visit)]])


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
    screens = _screens(visit, "top", "help", "settings", *["lists"] * bool(await visible_lists(visit)))
    buttons = [
        *rows([Button(t.plain("menu.daily"), "/daily"), *together], 2),
        *rows([own, *screens], 2),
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
    buttons = [*_favourites(visit, credit), back(visit)]
    visit.show(visit.t("league.own_games", group=group.title), rows(buttons, 2))


def _screens(visit: Visit, *names: str) -> list[Button]:
    return [Button(visit.t.plain(f"menu.{name}"), f"/{name}") for name in names]


def _favourites(visit: Visit, credit: int = 0) -> list[Button]:
    rest = Button(visit.t.plain("menu.more"), f"/start {MORE}_{credit}" if credit else f"/start {MORE}")
    return [*(_game(visit, VIEWS[kind], credit) for kind in FAVOURITES), rest]


def _game(visit: Visit, view: AnyView, credit: int = 0) -> Button:
    kind, request = view.game.kind, GameRequest(level=view.menu_level or None, credit=credit)
    return Button(visit.t.plain(f"{kind}.name"), request.command(kind))
