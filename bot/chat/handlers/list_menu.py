"""`/lists`: the loaded word lists that a player can play with, their links and their standings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.handlers.menu import back
from bot.chat.options import Choice, number
from bot.chat.play import rounds, standings
from bot.chat.play.sources import find_list, is_watched, reference, visible_lists
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import people
from bot.store.lists import classes, progress, wordlists
from bot.store.lists.wordlists import WordList
from bot.store.ranks import Standing
from bot.store.results import EVERYONE
from bot.views.registry import VIEWS
from bot.views.view import rows

LINK = "class"
LISTS_A_PAGE = 20

_STANDINGS_SHOWN = 30
_STANDINGS_OFFERED = 4


async def lists(visit: Visit) -> None:
    option, *rest = visit.words or ["page=1"]
    if option.startswith("page="):
        await page(visit, number(option.removeprefix("page=")) or 1)
    elif rest == ["top"]:
        await show_standings(visit, option)
    else:
        found = await find_list(visit, option)
        await _card(visit, found, await is_watched(visit, found))


async def follow_link(visit: Visit, token: str) -> None:
    found = await wordlists.linked(visit.db, token)
    if found is None:
        raise Declined(visit.t("lists.link_gone"), [[back(visit)]])
    classes.attend(visit.changes, found.id, visit.player.id, visit.now, by_link=True)
    await _card(visit, found, watched=True)


async def page(visit: Visit, asked: int) -> None:
    found = await visible_lists(visit)
    if not found:
        visit.show(visit.t("lists.none"), [[back(visit)]])
        return
    pages, namesakes = rows(found, LISTS_A_PAGE), Counter(each.name for each in found)
    shown, names = min(asked, len(pages)), []
    for each in pages[shown - 1]:
        group = await _group_title(visit, each) if namesakes[each.name] > 1 else ""
        names.append(Button(f"{each.name} · {group}" if group else each.name, f"/lists {reference(each.id)}"))
    turn = [Button("▶", f"/lists page={shown % len(pages) + 1}")] if len(pages) > 1 else []
    visit.show(visit.t("lists.pick"), [*rows(names, 2), [*turn, back(visit)]])


async def _group_title(visit: Visit, found: WordList) -> str:
    group = await people.group(visit.db, found.chat) if found.chat != EVERYONE else None
    return group.title if group else ""


def _practise(visit: Visit, found: WordList) -> Button:
    return Button(visit.t.plain("practice.button.start"), f"/practice {reference(found.id)}", style="primary")


async def _card(visit: Visit, found: WordList, watched: bool) -> None:
    t, choice = visit.t, Choice(word_list=reference(found.id))
    sections: list[str] = [t("lists.card", name=found.name, count=found.word_count)]
    if not visit.group and (first := (await rounds.of_player(visit, found)).first).solved:
        sections.append(rounds.meter(first, t))
    if watched:
        key = "lists.seen_by_operator" if found.chat == EVERYONE else "lists.seen_by_group"
        sections.append(t(key, group=await _group_title(visit, found)))
    buttons = [[_practise(visit, found), *([rounds.standings_button(found, t)] if watched else [])]]
    for game in (view.game for view in VIEWS.values() if view.game.uses_words):
        row = [Button(t.plain(f"{game.kind}.name"), choice.command(game.kind))]
        if game.shareable and visit.group:
            row.append(Button(t.plain("help.together"), replace(choice, shared=True).command(game.kind)))
        buttons.append(row)
    visit.show("\n\n".join(sections), [*buttons, [Button(t.plain("menu.lists"), "/lists"), back(visit)]])


async def standings_rows(visit: Visit) -> list[Sequence[Button]]:
    """For the leaderboard, on which a small list earns nothing: the way to the newest lists' own."""
    found = sorted(await visible_lists(visit), key=lambda each: each.id, reverse=True)
    joined = [] if visit.group else await classes.joined_by(visit.db, visit.player.id)
    own = [each for each in found if each.chat != EVERYONE or each.id in joined][:_STANDINGS_OFFERED]
    return rows([rounds.standings_button(each, visit.t)._replace(label=f"📚 {each.name}") for each in own], 2)


async def show_standings(visit: Visit, name: str) -> None:
    t, db, found = visit.t, visit.db, await find_list(visit, name)
    if found.chat == EVERYONE and (visit.group or not (visit.is_operator or await is_watched(visit, found))):
        raise Declined(t("lists.class_only"))
    words = await visit.services.library.lexicon(found.language, found.version)
    exercise = rounds.whole(words, await wordlists.blocked(db, found.chat, found.name))
    scope = progress.Scope(found)
    current = [each.word for each in await progress.words(db, scope) if each.word in exercise]
    members = [member for member in await progress.members(db, scope, current) if member.covered]
    lines, ranks = [], dict[int, int]()
    for place, member in enumerate(members, 1):
        rank = ranks.setdefault(member.covered, place)
        if place <= _STANDINGS_SHOWN or member.id == visit.player.id:
            standing = Standing(rank, member.id, member.name, member.hidden, member.covered)
            # A link may be public, so those who hide their name from strangers are hidden here too.
            lines.append(
                standings.row(visit, standing, t, everyone=found.chat == EVERYONE or bool(found.link))
            )
    heading = t("lists.standings", name=found.name, total=exercise.total)
    to_list = Button(f"« {found.name}", f"/lists {reference(found.id)}")
    visit.show(
        "\n".join([heading, "", *(lines or [t("lists.no_standings")])]), [[to_list, _practise(visit, found)]]
    )
