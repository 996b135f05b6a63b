"""A group's settings. Anyone may look, and its administrators may change them."""

from typing import Any

from bot.chat.handlers import group_timers, league, pickers
from bot.chat.handlers.menu import CARD_TIME, back
from bot.chat.handlers.pickers import AUTOMATIC, ON_OFF
from bot.chat.options import GAMES, WrongOption, fresh_stamp, stamped
from bot.chat.play import starting
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.locales import LANGUAGES, translator
from bot.locales.vocabulary import Vocabulary
from bot.store import people
from bot.store.people import Group
from bot.views.registry import VIEWS
from bot.views.view import icon_and_name, rows

_GAME_WORDS = Vocabulary({**GAMES, "all": ["top.board.overall", "typed.all_games"]})


async def check_rights(visit: Visit, group: Group) -> None:
    if not await visit.administers(group.id):
        raise Declined(visit.t("settings.admins_only"))


async def settings(visit: Visit, group: Group) -> None:
    words = pickers.setting_words(visit)
    if words and words[0] in ("remind", "words", "contrast", "candidates", "hidden"):
        raise Declined(visit.t("group.own_setting"))
    if words:
        await check_rights(visit, group)
    match words:
        case []:
            pass
        case ["language"]:
            return pickers.offer_languages(visit, group.language)
        case ["league"]:
            return _league(visit)
        case ["timezone"]:
            return pickers.offer_zones(visit)
        case ["recap"]:
            return pickers.offer_times(visit, "recap", group.recap, group.timezone)
        case ["card"]:
            return pickers.offer_times(visit, "card", group.card, group.timezone)
        case ["card", *typed]:
            return _set_card(visit, group, " ".join(typed))
        case ["games", *names]:
            return _games(visit, group, names)
        case ["language", code] | [code] if code in (*LANGUAGES, AUTOMATIC):
            group = _change(visit, group, language=None if code == AUTOMATIC else code)
            visit.t = translator(group.language or visit.player.language or visit.player.spoken)
        case ["timezone", *place]:
            zone, others = await pickers.read_zone(visit, " ".join(place))
            group = _change(
                visit, group, timezone=zone, timed_language=group.timed_language or visit.t.language
            )
            group_timers.schedule(visit.changes, group, visit.services.policy.timezone, visit.now)
            if others:
                return pickers.offer_other_places(visit, zone, others)
        case ["recap", *typed]:
            group = _change_time(
                visit, group, recap=pickers.read_time(visit, "recap", " ".join(typed)) or None
            )
        case ["topic", "here" | "any" as where]:
            group = _change(visit, group, topic=visit.event.topic if where == "here" else None)
        case ["tidy" | "listens" as name, state] if state in ON_OFF:
            group = _change(visit, group, **{name: ON_OFF[state]})
        case _:
            raise pickers.wrong_setting(visit, words, ("language", "topic", "tidy", "listens"))
    return _show(visit, group)


def _change(visit: Visit, group: Group, **change: Any) -> Group:
    people.change_group(visit.changes, group.id, **change)
    visit.group = group._replace(**change)
    return visit.group


def _change_time(visit: Visit, group: Group, **change: Any) -> Group:
    """Timed messages go to the topic where one was last turned on, in the language used there."""
    if change.get("card") or change.get("recap"):
        change |= {"timed_topic": visit.event.topic, "timed_language": visit.t.language}
    group = _change(visit, group, **change)
    group_timers.schedule(visit.changes, group, visit.services.policy.timezone, visit.now)
    return group


def _time_key(visit: Visit, label: str, setting: str, clock: str | None) -> Button:
    return Button(visit.t.plain(label, time=clock or visit.t.plain("settings.off")), f"/settings {setting}")


def _set_card(visit: Visit, group: Group, typed: str) -> None:
    t, clock = visit.t, pickers.read_time(visit, "card", CARD_TIME if typed == "on" else typed)
    group = _change_time(visit, group, card=clock, card_since=visit.now)
    zone = t("settings.zone_is", **pickers.clock_in(visit, group.timezone))
    buttons = [
        Button(t.plain("menu.daily"), "/daily"),
        Button(t.plain("settings.timezone"), "/settings timezone"),
        _time_key(visit, "league.button.card", "card", clock),
        back(visit),
    ]
    visit.show(
        f"{t('league.card_is_on', time=clock)}\n\n{zone}" if clock else t("league.card_is_off"),
        rows(buttons, 2),
    )


def _show(visit: Visit, group: Group) -> None:
    t, here = visit.t, group.topic == visit.event.topic
    lines: list[str] = [t("group.settings"), t("settings.zone_is", **pickers.clock_in(visit, group.timezone))]
    lines += [] if group.topic is None else [t("group.this_topic" if here else "group.other_topic")]
    lines += ["", t("group.settings_help")]
    buttons = [
        pickers.language_key(visit),
        Button(t.plain("settings.timezone"), "/settings timezone"),
        _time_key(visit, "league.button.card", "card", group.card),
        _time_key(visit, "settings.recap", "recap", group.recap),
        Button(t.plain("group.games"), "/settings games"),
        Button(t.plain("group.league"), "/settings league"),
    ]
    topic = pickers.switch(visit, "topic", here)._replace(data=f"/settings topic {'any' if here else 'here'}")
    wide = [
        pickers.switch(visit, "tidy", bool(group.tidy)),
        pickers.switch(visit, "listens", group.listens is not False),
    ]
    visit.show("\n".join(lines), [*rows(buttons, 2), *rows(wide, 1), [topic, back(visit)]])


def _league(visit: Visit) -> None:
    t = visit.t
    buttons = [
        Button(t.plain("league.button.members"), "/top drop"),
        Button(t.plain("group.new_season"), "/top reset"),
    ]
    visit.show(t("group.league_help"), [buttons, [pickers.to_settings(visit)]])


def _games(visit: Visit, group: Group, names: list[str]) -> None:
    """Switch games on and off.

    Typed names replace the whole set. A button has no room for the set, so it sends `+name` or `-name`.
    """
    t, read = visit.t, _GAME_WORDS.read(" ".join(names).replace(",", " ").split(), visit.languages)
    if wrong := [word.typed for word in read if word.option not in _GAME_WORDS.options]:
        raise WrongOption(visit, wrong[0], "/settings games")
    names = [word.typed for word in read]
    on = {kind for kind in VIEWS if starting.is_on(visit, kind) and all(name[0] in "+-" for name in names)}
    for option, name in read:
        kinds = set(VIEWS) if option == "all" else {option}
        on = on - kinds if name.startswith("-") else on | kinds
    if names:
        _change(visit, group, games=None if on == set(VIEWS) else " ".join(sorted(on)))
    buttons = [
        Button(
            f"{'✅' if kind in on else '▫️'} {icon_and_name(kind, t)[1]}",
            f"/settings games {'-' if kind in on else '+'}{kind}",
        )
        for kind in VIEWS
    ]
    visit.show(t("group.pick_games"), rows([*buttons, pickers.to_settings(visit)], 2))


async def new_season(visit: Visit) -> None:
    """`/top reset`."""
    t, group = visit.t, visit.group
    if group is None:
        raise Declined(t("group.reset_in_group"))
    await check_rights(visit, group)
    if fresh_stamp(visit) <= (group.season or 0):
        yes = Button(t.plain("group.yes_reset"), stamped(visit, "/top reset"))
        visit.show(t("group.really_reset"), [[yes], [Button(t.plain("group.keep_scores"), "/top")]])
        return
    await league.end_season(visit, group)
    visit.show(t("group.was_reset"))
