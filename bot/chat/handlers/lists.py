"""Loaded word lists as a player meets them: `/lists` with their links and standings, and `/practice`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.events import NEW_MESSAGE, is_anonymous
from bot.chat.handlers.menu import back
from bot.chat.options import GameRequest, WrongOption, in_english, number
from bot.chat.play import practice, slots, standings, starting
from bot.chat.play.practice import AGAIN, ALL
from bot.chat.play.session import Terms, encode_setup
from bot.chat.play.slots import Mode
from bot.chat.play.sources import (
    Source,
    check_playable,
    find_list,
    is_watched,
    reference,
    visible_lists,
    with_entry,
    words_with_name,
)
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.locales.vocabulary import Vocabulary
from bot.store import people
from bot.store.lists import classes, progress, wordlists
from bot.store.lists.wordlists import WordList
from bot.store.ranks import Standing
from bot.store.results import EVERYONE
from bot.views.registry import PRACTICE, VIEWS
from bot.views.view import rows
from games.game import Options
from games.practice import Round

LINK = "class"
LISTS_A_PAGE = 20

_STANDINGS_SHOWN = 30
_STANDINGS_OFFERED = 4
_WISHES = Vocabulary({wish: [f"practice.button.{wish}"] for wish in (AGAIN, ALL)})


async def lists(visit: Visit) -> None:
    option, *rest = await words_with_name(visit) or ["page=1"]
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
    may_load = not visit.group and visit.services.policy.own_lists
    if not found:
        visit.show(
            visit.t("lists.none_own" if may_load else "lists.none"),
            [*_learning(visit, "class"), [back(visit)]],
        )
        return
    pages, namesakes = rows(found, LISTS_A_PAGE), Counter(each.name for each in found)
    shown, names = min(asked, len(pages)), []
    for each in pages[shown - 1]:
        group = await _group_title(visit, each) if namesakes[each.name] > 1 else ""
        names.append(Button(f"{each.name} · {group}" if group else each.name, f"/lists {reference(each.id)}"))
    turn = [Button("▶", f"/lists page={shown % len(pages) + 1}")] if len(pages) > 1 else []
    own = [Button(visit.t.plain("words.button.mine"), "/words for=me")] if may_load else []
    visit.show(
        visit.t("lists.pick"),
        [*rows(names, 2), *_learning(visit, "study", "class"), [*turn, *own, back(visit)]],
    )


def _learning(visit: Visit, *commands: str) -> list[list[Button]]:
    labels = {"study": "study.button.start", "class": "class.button.all"}
    return [] if visit.group else [[Button(visit.t.plain(labels[name]), f"/{name}") for name in commands]]


async def _group_title(visit: Visit, found: WordList) -> str:
    group = await people.group(visit.db, found.group) if found.group else None
    return group.title if group else ""


def _practice_button(visit: Visit, found: WordList) -> Button:
    return Button(visit.t.plain("practice.button.start"), f"/practice {reference(found.id)}", style="primary")


async def _card(visit: Visit, found: WordList, watched: bool) -> None:
    t, choice = visit.t, GameRequest(word_list=reference(found.id))
    sections: list[str] = [t("lists.card", name=found.name, count=found.word_count)]
    if not visit.group and (first := (await practice.of_player(visit, found)).first).solved:
        sections.append(practice.meter(first, t))
    if watched:
        who = "group" if found.group else "owner" if found.personal else "operator"
        sections.append(t(f"lists.seen_by_{who}", group=await _group_title(visit, found)))
        sections[-1] += f" {t('study.seen_too')}"
    study = Button(
        t.plain("study.button.start"), f"{NEW_MESSAGE}/study {reference(found.id)}", style="primary"
    )
    buttons: list[Sequence[Button]] = [[study, _practice_button(visit, found)._replace(style="")]]
    alone = []
    for game in (view.game for view in VIEWS.values() if view.game.uses_words):
        row = [Button(t.plain(f"{game.kind}.name"), choice.command(game.kind))]
        if game.shareable and visit.group and not game.always_shared:
            row.append(Button(t.plain("help.together"), replace(choice, shared=True).command(game.kind)))
            buttons.append(row)
        else:
            alone += row
    buttons += rows(alone, 2)
    buttons += [[practice.standings_button(found, t)]] if watched else []
    visit.show("\n\n".join(sections), [*buttons, [Button(t.plain("menu.lists"), "/lists"), back(visit)]])


async def standings_rows(visit: Visit) -> list[Sequence[Button]]:
    """Keys for `/top` that lead to the standings of the player's newest lists.

    A small list earns no points, so it shows on no leaderboard.
    """
    found = sorted(await visible_lists(visit), key=lambda each: each.id, reverse=True)
    joined = [] if visit.group else await classes.joined_by(visit.db, visit.player.id)
    own = [each for each in found if each.group or each.id in joined][:_STANDINGS_OFFERED]
    return rows(
        [practice.standings_button(each, visit.t)._replace(label=f"📚 {each.name}") for each in own], 2
    )


async def show_standings(visit: Visit, name: str) -> None:
    t, db, found = visit.t, visit.db, await find_list(visit, name)
    if found.chat == EVERYONE and (visit.group or not (visit.is_operator or await is_watched(visit, found))):
        raise Declined(t("lists.class_only"))
    library = visit.services.library
    work = partial(practice.solvers, db, library, found, progress.class_of(found))
    total, members = await library.tally([found.id], ("top", found.id, found.version), work)
    # A link may be public, so those who hide their name from strangers are hidden here too.
    public = not found.group or bool(found.link) or await classes.has_class(db, found.id)
    lines, ranks = [], dict[int, int]()
    for place, member in enumerate(members, 1):
        rank = ranks.setdefault(member.covered, place)
        if place <= _STANDINGS_SHOWN or member.id == visit.player.id:
            standing = Standing(rank, member.id, member.name, member.hidden, member.covered)
            lines.append(standings.row(visit, standing, t, everyone=public))
    heading = t("lists.standings", name=found.name, total=total)
    to_list = Button(f"« {found.name}", f"/lists {reference(found.id)}")
    visit.show(
        "\n".join([heading, "", *(lines or [t("lists.no_standings")])]),
        [[to_list, _practice_button(visit, found)]],
    )


async def practise(visit: Visit) -> None:
    t, words = visit.t, await words_with_name(visit)
    if not words and len(await visible_lists(visit)) != 1:
        await page(visit, 1)
        return
    found = (
        await find_list(visit, words[0].removeprefix("list=")) if words else (await visible_lists(visit))[0]
    )
    wishes = in_english(visit, _WISHES, words[1:])
    if wishes not in ([], [AGAIN], [ALL]):
        raise WrongOption(visit, " ".join(words[1:]), f"/lists {reference(found.id)}")
    check_playable(visit, found, await visit.services.library.lexicon(found.language, found.version))
    if is_anonymous(visit.player.id):  # a button press carries their real id, so offer one
        start = Button(t.plain("practice.button.start"), f"{NEW_MESSAGE}/practice {reference(found.id)}")
        raise Declined(t("practice.anonymous"), [[start]])
    if not await starting.resume(
        visit, PRACTICE, slots.slot_for(Mode.PRACTICE, f"{found.id:x}"), visit.player.id
    ):
        await _go_on(visit, found, "".join(wishes))


async def _go_on(visit: Visit, found: WordList, wish: str) -> None:
    player, so_far = visit.player.id, await practice.of_player(visit, found)
    current = so_far.current
    if not current.total:
        raise Declined(visit.t("practice.nothing", name=found.name))
    if current.finished and not wish:
        sections, buttons = await practice.summary(visit, found, current, so_far.hard)
        visit.say("\n\n".join([visit.t("practice.title", name=found.name), *sections]), buttons)
        return
    classes.attend(visit.changes, found.id, player, visit.now)
    if current.finished:
        chosen = so_far.hard if wish == AGAIN else []
        current = Round(chosen or current.pool, current.blocked)
        classes.set_round(visit.changes, found.id, player, visit.now, chosen)
    elif so_far.repeat and current is so_far.first:
        classes.set_round(visit.changes, found.id, player, None, ())
    await _deal(visit, found, current)


async def _deal(visit: Visit, found: WordList, current: Round) -> None:
    player, secret = visit.player.id, current.next_word(visit.services.rng())
    options = await with_entry(visit, found.version, Options(secret=secret, clue_shown=True))
    setup, _ = await starting.deal(visit, VIEWS[PRACTICE], options, Source(found.language, found), player)
    terms = Terms(
        language=found.language,
        word_list=found.id,
        list_name=found.name,
        secret=secret,
        unscored="exercise",
        watched=await is_watched(visit, found),
        progress=(len(current.solved), current.total),
    )
    slot = slots.slot_for(Mode.PRACTICE, f"{found.id:x}")
    await starting.begin(
        visit, PRACTICE, encode_setup(PRACTICE, setup), terms, slot=slot, version=found.version
    )
