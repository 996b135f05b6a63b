"""Teaching the games: `/help` with each game's rules and options, and the lessons of `/learn`."""

from dataclasses import replace
from typing import Any

from bot.chat.events import is_anonymous
from bot.chat.handlers.menu import MORE, back, ticked
from bot.chat.options import GAMES, GameRequest, WrongOption, game_words, read_game_request
from bot.chat.play import sources
from bot.chat.play.frame import private_link
from bot.chat.replies import Button, Buttons
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.locales.vocabulary import Vocabulary
from bot.store import people
from bot.views.registry import COURSE, FAVOURITES, OTHERS, VIEWS
from bot.views.view import COMMAND, MAX_ROW, rows
from games.game import AnyGame
from games.words.languages import record
from games.words.shipped import LANGUAGES

_SEEDS = 10**6
_PICK_LANGUAGE = "languages"
# With every game's options, so that a game's name is told from what follows it: "tour du cavalier 5".
_WORDS = Vocabulary(
    {
        **GAMES,
        **{
            option: [key for kind in VIEWS for key in game_words(kind).labels.get(option, ())]
            for each in VIEWS
            for option in game_words(each).labels
        },
        _PICK_LANGUAGE: [],
    },
    LANGUAGES,
)


async def help_(visit: Visit) -> None:
    words = await sources.words_with_name(visit) if "list=" in visit.event.text.lower() else visit.words
    if words in ([], [MORE]):
        _index(visit, more=bool(words))
        return
    first = _WORDS.read(words, visit.languages)[0]
    if first.option not in VIEWS:
        raise WrongOption(visit, first.typed, "/help")
    view, options = VIEWS[first.option], words[len(first.typed.split()) :]
    picking = view.game.uses_words and options[-1:] == [_PICK_LANGUAGE]
    choice = read_game_request(visit, view.game, options[:-1] if picking else options)
    if choice.word_list:  # a name may not fit in a button's data
        found = await sources.find_list(visit, choice.word_list)
        choice = replace(choice, word_list=sources.reference(found.id))
    if picking:
        _languages(visit, view.game, choice)
    else:
        _card(visit, view.game, choice if options else GameRequest(level=view.menu_level or None))


def _index(visit: Visit, more: bool = False) -> None:
    t, kinds = visit.t, OTHERS if more else FAVOURITES
    buttons = [Button(t.plain(f"{kind}.name"), f"/help {kind}") for kind in kinds]
    if more:
        sections = ["\n".join(f"/{kind} — {t(f'{kind}.summary')}" for kind in kinds)]
        buttons.append(Button(t.plain("menu.back"), "/help"))
    else:
        sections = [t("help.commands"), t("help.group" if visit.group else "help.private")]
        buttons += [Button(t.plain("menu.more"), f"/help {MORE}"), Button(t.plain("about.button"), "/about")]
    visit.show("\n\n".join([t("help.games"), *sections]), rows([*buttons, back(visit)], 2))


def _languages(visit: Visit, game: AnyGame, choice: GameRequest) -> None:
    chosen = choice.language or visit.word_language
    buttons = [
        Button(
            ticked(record(code).name, code == chosen), f"/help {game.kind} {replace(choice, language=code)}"
        )
        for code in LANGUAGES
    ]
    visit.show(visit.t("settings.pick_words"), rows(buttons, 3))


def _card(visit: Visit, game: AnyGame, choice: GameRequest) -> None:
    t = visit.t
    title, typed = f"<b>{t(f'{game.kind}.name')}</b>", t("help.usage", usage=choice.command(game.kind))
    play = Button(t.plain("help.play"), choice.command(game.kind))
    if visit.group and not (choice.shared or game.always_shared):
        play = Button(t.plain("game.in_private"), url=private_link(visit, game.kind, choice))
    buttons = [*_options(visit, game, choice), [play], [Button(t.plain("menu.help"), "/help"), back(visit)]]
    # To fit a phone, the card explains levels once one is chosen, and shared boards only in a group.
    parts = ["rules", *["level_rules"] * bool(choice.level), *["group_rules"] * bool(visit.group)]
    rules = [t(key, hint_cost=_hint_cost(game, t)) for part in parts if t.has(key := f"{game.kind}.{part}")]
    visit.show("\n\n".join([title, *rules, typed]), buttons)


def _hint_cost(game: AnyGame, t: Translator) -> str:
    """The part of the points that one hint costs, in words where the language has them."""
    key = f"help.share.{game.hint_allowance}"
    return t.plain(key) if t.has(key) else f"1/{game.hint_allowance}"


def _options(visit: Visit, game: AnyGame, choice: GameRequest) -> Buttons:
    def toggle(label: str, name: str, value: Any) -> Button:
        chosen = getattr(choice, name) == value
        after = replace(choice, **{name: getattr(GameRequest(), name) if chosen else value})
        return Button(ticked(label, chosen), f"/help {game.kind} {after}".strip())

    t = visit.t
    # A game with more sizes than fit a row asks for the size itself.
    sizes = game.sizes if len(game.sizes) <= MAX_ROW else ()
    levels = [level for level in game.levels if not (visit.group and level in game.private_levels)]
    language = Button(
        t.plain("settings.words", language=record(choice.language or visit.word_language).name),
        " ".join(filter(None, ["/help", game.kind, str(choice), _PICK_LANGUAGE])),
    )
    found = [
        [toggle(str(size), "size", size) for size in sizes],
        [toggle(t.plain(f"{game.kind}.level.{level}"), "level", level) for level in levels],
        [language] if game.uses_words and not choice.word_list else [],
        [toggle(t.plain("help.together"), "shared", True)] if game.shareable and visit.group else [],
    ]
    return [row for row in found if row]


async def learn(visit: Visit) -> None:
    player, request = visit.player.id, visit.event.text.strip()
    passed, seed = await people.lessons_passed(visit.db, player), visit.services.rng().randrange(_SEEDS)
    lesson = await visit.compute(COURSE.lesson, request, passed, seed, visit.t.language)
    if lesson is None:
        raise WrongOption(visit, request, COMMAND)
    if lesson.passed and not is_anonymous(player):
        people.pass_lesson(visit.changes, player, lesson.passed)
    buttons = [[Button(key.label, key.command, style=key.style) for key in row] for row in lesson.board.keys]
    visit.show(lesson.board.text, buttons)
