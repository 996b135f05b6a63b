"""Choosing a setting, a language, a time zone or a time of day: the same for a player and for a group."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.handlers.menu import ticked
from bot.chat.options import WrongOption
from bot.chat.play import days
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.chat.zones import Found, Place, is_exact, places_named, zone_name
from bot.locales import LANGUAGES
from bot.locales.vocabulary import Vocabulary, squeezed
from bot.views.parts import city_name, sentence
from bot.views.view import rows
from games.words.languages import record
from games.words.shipped import LANGUAGES as WORDS

AUTOMATIC = "auto"
OFF = "off"
ON_OFF = {"on": True, OFF: False}

_ON, _OFF = ["typed.on"], ["settings.off", "settings.never", "typed.off"]
_SETTINGS = Vocabulary(
    {
        "language": ["typed.language"],
        "words": ["settings.words"],
        "timezone": ["settings.timezone"],
        **{
            name: [f"settings.{name}", f"typed.{name}"]
            for name in ("remind", "contrast", "candidates", "hidden", "topic")
        },
        **{name: [f"settings.{name}"] for name in ("recap", "tidy", "listens")},
        "games": ["group.games"],
        "card": ["league.button.card"],
        "league": ["group.league", "typed.league"],
        AUTOMATIC: ["settings.automatic"],
    },
    LANGUAGES,
)
_STATES = Vocabulary({"on": _ON, OFF: _OFF})
_CODES = Vocabulary({AUTOMATIC: ["settings.automatic"]}, list(dict.fromkeys([*LANGUAGES, *WORDS])))
_VALUES = {
    "language": _CODES,
    "words": _CODES,
    "topic": Vocabulary({"here": ["typed.here", *_ON], "any": ["typed.any", *_OFF]}),
}

_MAX_PLACE = 60
_LETTERS = 3  # a name this short is an abbreviation, such as IST or USA
_OFFERED_PLACES = 11  # as many as Russia has times
# Named zones follow summer time, which a bare offset would not.
_ZONES = (
    "Pacific/Honolulu America/Anchorage America/Los_Angeles America/Denver America/Chicago America/New_York "
    "America/Halifax America/Sao_Paulo Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Asia/Dubai "
    "Asia/Yekaterinburg Asia/Kolkata Asia/Omsk Asia/Bangkok Asia/Shanghai Asia/Tokyo Asia/Vladivostok "
    "Australia/Sydney Pacific/Auckland"
)


def setting_words(visit: Visit) -> list[str]:
    """The words of `/settings`, with the setting's name and its value in English."""
    names, rest = _SETTINGS.leading(visit.words, visit.languages)
    if not names:
        return rest
    name, value = names[0], " ".join(rest)
    if name == "timezone":
        own = (visit.t.plain("settings.automatic"), visit.t.plain("settings.default_zone"))
        return [name, AUTOMATIC] if squeezed(value) in map(squeezed, own) else [name, *rest]
    if name == "topic" and value in ON_OFF:  # its key looks like any other switch
        return [name, "here" if ON_OFF[value] else "any"]
    if rest and names != ["games"] and not any(map(str.isdigit, value)):
        rest = _VALUES.get(name, _STATES).meaning(value, visit.languages).split()
    # Some languages have one word for the games and for their daily card.
    if "card" in names and (" ".join(rest) in ON_OFF or days.time_of_day(value)):
        name = "card"
    return [name, *rest]


def wrong_setting(visit: Visit, words: list[str], settings: Sequence[str]) -> WrongOption:
    """Where the first word is one of the `settings`, the fault is in its value, and the keys offer values."""
    name, *value = words
    if not (value and name in settings):
        return WrongOption(visit, " ".join(visit.words), "/settings")
    return WrongOption(
        visit, " ".join(value), f"/settings {name}" if _VALUES.get(name) is _CODES else "/settings"
    )


def to_settings(visit: Visit) -> Button:
    return Button(visit.t.plain("menu.settings"), "/settings")


def switch(visit: Visit, name: str, on: bool) -> Button:
    label = f"{'✅' if on else '▫️'} {visit.t.plain(f'settings.{name}')}"
    return Button(label, f"/settings {name} {OFF if on else 'on'}")


def language_name(visit: Visit, code: str | None) -> str:
    return record(code).name if code else visit.t.plain("settings.automatic")


def language_buttons(visit: Visit, setting: str, codes: Sequence[str], chosen: str | None) -> Buttons:
    buttons = [
        Button(ticked(language_name(visit, code), code == chosen), f"/settings {setting} {code or AUTOMATIC}")
        for code in (*codes, None)
    ]
    return rows(buttons, 3)


def language_key(visit: Visit) -> Button:
    """It names the language in itself, under a globe, for someone who cannot read the screen."""
    return Button(f"🌐 {record(visit.t.language).name}", "/settings language")


def offer_languages(visit: Visit, chosen: str | None, *more: Button) -> None:
    buttons = language_buttons(visit, "language", LANGUAGES, chosen)
    visit.show(visit.t("settings.pick_language"), [*buttons, *rows(more, 1), [to_settings(visit)]])


def offer_other_places(visit: Visit, zone: str | None, places: Buttons) -> None:
    t = visit.t
    text = f"{t('settings.zone_is', **clock_in(visit, zone))}\n\n{t('settings.other_cities')}"
    visit.show(text, [*places, [to_settings(visit)]])


def clock_in(visit: Visit, zone: str | None) -> dict[str, str]:
    """The fields `zone` and `time` of a sentence."""
    found = days.zone_of(visit, zone)
    return {"zone": zone or str(found), "time": f"{datetime.fromtimestamp(visit.now, found):%H:%M}"}


def _zone_button(visit: Visit, zone: str, label: str) -> Button:
    return Button(f"{clock_in(visit, zone)['time']} {label}", f"/settings timezone {zone}")


def offer_zones(visit: Visit) -> None:
    t = visit.t
    zones = [_zone_button(visit, zone, city_name(zone, t)) for zone in _ZONES.split()]
    default = Button(t.plain("settings.default_zone"), f"/settings timezone {AUTOMATIC}")
    visit.show(t("settings.pick_zone"), rows([*zones, default, to_settings(visit)], 2))


async def read_zone(visit: Visit, typed: str) -> tuple[str | None, Buttons]:
    """The zone, and buttons for less likely ones of that name. Where none is likeliest, it asks."""
    t = visit.t
    if typed == AUTOMATIC or is_exact(typed):
        return zone_name(typed), []
    places, sure = await visit.compute(places_named, typed) if len(typed) <= _MAX_PLACE else Found([])
    if not places:
        raise Declined(t("settings.unknown_zone", zone=typed[:40]))
    if sure:
        return places[0].zone, _place_buttons(visit, places[1:])
    city, name = places[0].city, typed.replace("i\u0307", "i")  # Python lowers İ to two code points
    name = name.upper() if len(name) <= _LETTERS else sentence(name, t).title()
    question = t("settings.which_city", city=city) if city else t("settings.which_zone", zone=name)
    raise Declined(question, _place_buttons(visit, places))


def _place_buttons(visit: Visit, places: Sequence[Place]) -> Buttons:
    def label(place: Place) -> str:
        country = visit.t.locale.territories.get(place.country, "")
        return f"{place.city or city_name(place.zone, visit.t)}, {country}"

    return [[_zone_button(visit, place.zone, label(place))] for place in places[:_OFFERED_PLACES]]


def offer_times(visit: Visit, setting: str, chosen: str | None, zone: str | None) -> None:
    t, clocks = visit.t, [f"{hour:02}:00" for hour in range(7, 23)]
    times = [Button(ticked(clock, clock == chosen), f"/settings {setting} {clock}") for clock in clocks]
    last = [
        Button(ticked(t.plain("settings.never"), not chosen), f"/settings {setting} {OFF}"),
        Button(t.plain("settings.timezone"), "/settings timezone"),
    ]
    text = f"{t(f'settings.pick_{setting}')}\n\n{t('settings.zone_is', **clock_in(visit, zone))}"
    visit.show(text, [*rows(times, 4), last, [to_settings(visit)]])


def read_time(visit: Visit, setting: str, typed: str) -> str:
    """The typed time as HH:MM, or an empty string for `off`."""
    clock = "" if typed == OFF else days.time_of_day(typed)
    if clock is None:
        text = visit.t("settings.bad_time", time=typed[:30], setting=setting)
        raise WrongOption(visit, typed, f"/settings {setting}", text=text)
    return clock
