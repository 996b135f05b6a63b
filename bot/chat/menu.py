"""The menu, and each game's rules and options: everything can be reached by taps."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat import finding, frame, keys
from bot.chat.choices import Choice, number, read_choice, usage, wrong_option
from bot.chat.events import NEW_MESSAGE
from bot.chat.keys import Action
from bot.chat.replies import Button
from bot.chat.sources import find_list, reference, visible_lists
from bot.chat.visit import Visit
from bot.views.registry import DAILIES, VIEWS
from bot.views.view import MAX_ROW, rows
from games.game import AnyGame
from games.words.shipped import LANGUAGES

_OPEN_GAMES_LISTED = 6
_LISTS_A_PAGE = 20


def back(visit: Visit) -> Button:
    return Button(visit.t.plain("menu.menu"), "/start")


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


async def menu(visit: Visit) -> None:
    t = visit.t
    # A group's menu is for all its members, so it holds nobody's open games.
    sessions = [] if visit.group else (await finding.open_here(visit))[:_OPEN_GAMES_LISTED]
    resume = [
        [
            Button(
                t.plain("menu.resume", game=frame.label(session, t)), keys.stem(session.record) + Action.SHOW
            )
        ]
        for session in sessions
    ]
    aside = NEW_MESSAGE if visit.group else ""
    more = [
        Button(t.plain("menu.help"), f"{aside}/help"),
        Button(t.plain("menu.top"), f"{aside}/top"),
        Button(t.plain("menu.stats"), f"{aside}/stats"),
        Button(t.plain("menu.settings"), f"{aside}/settings"),
    ]
    if not visit.group:
        more.append(Button(t.plain("menu.challenge"), "/challenge"))
    if await visible_lists(visit):
        more.append(Button(t.plain("menu.lists"), f"{aside}/lists"))
    together = [
        Button(f"👥 {t.plain(f'{kind}.name').partition(' ')[2]}", Choice(shared=True).command(kind))
        for kind, view in VIEWS.items()
        if view.game.shareable and visit.group
    ]
    buttons = [
        *resume,
        *rows(together, 2),
        *rows([Button(t.plain(f"{kind}.name"), f"/{kind}") for kind in VIEWS], 2),
        [Button(t.plain(f"daily.button.{kind}"), f"/daily {kind}") for kind in DAILIES],
        *rows(more, 2),
    ]
    visit.show(t("menu.group") if visit.group else t("menu.private", name=visit.player.name), buttons)


async def help_(visit: Visit) -> None:
    t, words = visit.t, visit.words
    if not words:
        games = "\n".join(f"/{kind} — {t(f'{kind}.summary')}" for kind in VIEWS)
        cards = rows([Button(t.plain(f"{kind}.name"), f"/help {kind}") for kind in VIEWS], 2)
        text = [
            t("help.games"),
            games,
            t("help.commands"),
            t("help.group" if visit.group else "help.private"),
        ]
        visit.show("\n\n".join(text), [*cards, [back(visit)]])
        return
    view = VIEWS.get(words[0].removeprefix("/"))
    if view is None:
        raise wrong_option(visit, words[0], f"/help [{'|'.join(VIEWS)}]")
    game, choice = view.game, read_choice(visit, view.game, words[1:])
    text = [
        f"<b>{t(f'{game.kind}.name')}</b>",
        t(f"{game.kind}.rules"),
        t("help.usage", usage=usage(visit, game)),
    ]
    buttons = [
        [Button(ticked(label, chosen), f"/help {game.kind} {other}".strip()) for label, chosen, other in row]
        for row in _options(visit, game, choice)
        if row
    ]
    play = Button(t.plain("help.play"), choice.command(game.kind))
    visit.show("\n\n".join(text), [*buttons, [play], [Button(t.plain("menu.help"), "/help"), back(visit)]])


def _options(visit: Visit, game: AnyGame, choice: Choice) -> Iterator[list[tuple[str, bool, Choice]]]:
    """Rows of options: a label, whether it is chosen, and the choice after a tap. A second tap clears it."""
    t = visit.t
    if len(game.sizes) <= MAX_ROW:
        yield [(str(n), on := choice.size == n, replace(choice, size=None if on else n)) for n in game.sizes]
    yield [
        (
            t.plain(f"{game.kind}.level.{name}"),
            on := choice.level == name,
            replace(choice, level=None if on else name),
        )
        for name in game.levels
        if not (visit.group and name in game.private_levels)
    ]
    if game.uses_words and not choice.word_list:
        yield [
            (
                t.plain(f"help.words.{code}"),
                on := choice.language == code,
                replace(choice, language="" if on else code),
            )
            for code in LANGUAGES
        ]
    if game.shareable and visit.group:
        yield [(t.plain("help.together"), choice.shared, replace(choice, shared=not choice.shared))]


async def lists(visit: Visit) -> None:
    """The loaded word lists, a page at a time; with a name, the games that can be played on that one."""
    t, option = visit.t, (visit.words or ["page=1"])[0]
    if not option.startswith("page="):
        found = await find_list(visit, option)
        choice = Choice(word_list=reference(found.id))
        word_games = [view.game for view in VIEWS.values() if view.game.uses_words]
        buttons = [[Button(t.plain(f"{game.kind}.name"), choice.command(game.kind))] for game in word_games]
        for row, game in zip(buttons, word_games, strict=True):
            if game.shareable and visit.group:
                row.append(Button(t.plain("help.together"), replace(choice, shared=True).command(game.kind)))
        text = t("lists.card", name=found.name, count=found.word_count)
        visit.show(text, [*buttons, [Button(t.plain("menu.lists"), "/lists"), back(visit)]])
        return
    pages = rows(await visible_lists(visit), _LISTS_A_PAGE)
    if not pages:
        visit.show(t("lists.none"), [[back(visit)]])
        return
    page = min(number(option.removeprefix("page=")) or 1, len(pages))
    names = rows([Button(found.name, f"/lists {reference(found.id)}") for found in pages[page - 1]], 2)
    turn = [Button("▶", f"/lists page={page % len(pages) + 1}")] if len(pages) > 1 else []
    visit.show(t("lists.pick"), [*names, [*turn, back(visit)]])
