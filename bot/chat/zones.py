"""Time zones as people name them: by IANA name, offset, abbreviation, country or city."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.locales import LANGUAGES
from games.files.location import DATA
from games.words.alphabet import unaccented

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-5][0-9]))?")
_SIGNS = re.compile("[.'’]")
_FILLER = re.compile("^the | (?:standard )?time(?: ?zone)?$")

# The largest place of a name is taken without a question if it has this many times the people of the next.
_CITY_LEAD = 2
_REGION_LEAD = 10


def _by_word(table: dict[str, str]) -> dict[str, list[str]]:
    return {word: zones.split() for words, zones in table.items() for word in words.split()}


# People write EST all year round, so each stands for a zone with summer time, where there is one.
# The first zone is taken, and any others are offered.
_ABBREVIATIONS = _by_word(
    {
        "et edt eastern": "America/New_York",
        "est": "America/New_York America/Panama",
        "ct cdt central": "America/Chicago",
        "mt mst mountain": "America/Denver America/Phoenix",
        "mdt": "America/Denver",
        "pt pdt pacific": "America/Los_Angeles",
        "pst": "America/Los_Angeles Asia/Manila",
        "akt akst akdt": "America/Anchorage",
        "hst": "Pacific/Honolulu",
        "adt atlantic": "America/Halifax",
        "nst ndt": "America/St_Johns",
        "brt": "America/Sao_Paulo",
        "art": "America/Argentina/Buenos_Aires",
        "clt clst": "America/Santiago",
        "cot": "America/Bogota",
        "pet": "America/Lima",
        "vet": "America/Caracas",
        "gmt": "GMT Europe/London",
        "bst": "Europe/London Asia/Dhaka",
        "wet west": "Europe/Lisbon",
        "cet cest mez mesz": "Europe/Berlin",
        "eet eest": "Europe/Athens Africa/Cairo",
        "msk мск": "Europe/Moscow",
        "trt": "Europe/Istanbul",
        "idt": "Asia/Jerusalem",
        "wat": "Africa/Lagos",
        "cat": "Africa/Maputo",
        "eat": "Africa/Nairobi",
        "sast": "Africa/Johannesburg",
        "irst": "Asia/Tehran",
        "gst": "Asia/Dubai",
        "pkt": "Asia/Karachi",
        "npt": "Asia/Kathmandu",
        "ict": "Asia/Bangkok",
        "wib": "Asia/Jakarta",
        "wita": "Asia/Makassar",
        "wit": "Asia/Jayapura",
        "myt": "Asia/Kuala_Lumpur",
        "sgt": "Asia/Singapore",
        "hkt": "Asia/Hong_Kong",
        "pht phst": "Asia/Manila",
        "kst": "Asia/Seoul",
        "jst": "Asia/Tokyo",
        "awst": "Australia/Perth",
        "acst": "Australia/Adelaide Australia/Darwin",
        "acdt": "Australia/Adelaide",
        "aet aest": "Australia/Sydney Australia/Brisbane",
        "aedt": "Australia/Sydney",
        "nzt nzst nzdt": "Pacific/Auckland",
    }
)
# Each of these is in daily use for several zones, so the player is asked.
_AMBIGUOUS = _by_word(
    {
        "ist": "Asia/Kolkata Asia/Jerusalem Europe/Dublin",
        "cst": "America/Chicago America/Mexico_City Asia/Shanghai America/Havana",
        "ast": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    }
)
# Everyday names of countries that Unicode's lists lack.
_COUNTRIES = {
    "US": "us, usa, america, united states of america, сша, eeuu, eua",
    "GB": "uk, britain, great britain, england, scotland, wales, northern ireland, англия",
    "AE": "uae, emirates, оаэ",
    "NL": "holland",
    "CZ": "czech republic",
    "TR": "turkey",
    "KR": "korea",
    "MM": "myanmar, burma",
    "CI": "ivory coast",
    "BA": "bosnia",
    "PS": "palestine",
    "CD": "congo, drc",
    "RU": "рф",
}


@cache
def _names() -> dict[str, str]:
    zones = sorted(name for name in available_timezones() if not name.startswith(("Etc/", "localtime")))
    names = {key.lower(): name for name in zones for key in (name.rpartition("/")[2], name)}
    return {**names, "utc": "UTC"}


@cache
def _russian_names() -> dict[str, str]:
    zones = sorted({name for name in _names().values() if "/" in name}, reverse=True)
    return {
        get_timezone_location(name, "ru", return_city=True).lower().replace(" ", "_"): name for name in zones
    }


def zone_name(typed: str) -> str | None:
    """The name to store for `Europe/Moscow`, `new york`, `PST` or `UTC+5:30`."""
    text = typed.strip().lower().replace("−", "-")
    if match := _OFFSET.fullmatch(text.replace(" ", "")):
        hours, minutes = int(match[2]), int(match[3] or 0)
        within = hours * 60 + minutes <= (14 if match[1] == "+" else 12) * 60
        return f"UTC{match[1]}{hours:02}:{minutes:02}" if within else None
    if text in _ABBREVIATIONS:
        return _ABBREVIATIONS[text][0]
    return (_names() if text.isascii() else _russian_names()).get(text.replace(" ", "_"))


@lru_cache(maxsize=1000)
def zone_named(name: str) -> tzinfo | None:
    if match := _OFFSET.fullmatch(name.lower()):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(offset if match[1] == "+" else -offset)
    return ZoneInfo(name) if name in _names().values() else None


def is_exact(typed: str) -> bool:
    """Whether this is an IANA name or an offset, which no place can share."""
    return bool(re.search("[/0-9]|^utc$", typed.lower()) and zone_name(typed))


class Place(NamedTuple):
    zone: str
    country: str
    population: int = 0
    city: str = ""  # where it was found by a city's name


class Found(NamedTuple):
    places: list[Place]  # the likeliest first
    sure: bool = True  # whether the first may be taken without a question


def places_named(typed: str) -> Found:
    """What an abbreviation, a country, a zone's long name or a city may mean. The first call is slow."""
    whole = " ".join(_plain(typed).split())
    name = _FILLER.sub("", whole)
    if zones := _ABBREVIATIONS.get(name) or _AMBIGUOUS.get(name):
        return Found([_place_of(zone) for zone in zones], name in _ABBREVIATIONS)
    region = _by_clock(_regions().get(whole) or _regions().get(name, []))
    # A country of several zones is choice enough, without the town of Usa.
    cities = [] if len(region) > 1 else list(_cities_named(name))
    own = zone_name(typed) or zone_name(name)
    if own and not region:
        # The city that a zone is named after comes first, and others' nicknames for it are noise.
        namesakes = [city for city in cities if _plain(city.city) == name]
        return Found(_distinct([_place_of(own), *namesakes]))
    places = _distinct(sorted([*region, *cities], key=lambda place: (place.zone != own, -place.population)))
    lead = _REGION_LEAD if len(region) > 1 else _CITY_LEAD
    return Found(places, len(places) < 2 or places[0].population > lead * places[1].population)


def _distinct(places: Iterable[Place]) -> list[Place]:
    """The first of each set of places that keep the same time."""
    by_clock: dict[object, Place] = {}
    for place in places:
        if zone_named(place.zone):
            by_clock.setdefault(_clock(place.zone), place)
    return list(by_clock.values())


def _plain(name: str) -> str:
    return _SIGNS.sub("", unaccented(name.casefold())).replace("-", " ").replace("&", "and")


def _place_of(zone: str, population: int = 0) -> Place:
    return Place(zone, get_global("zone_territories").get(zone, ""), population)


def _clock(zone: str) -> tuple[timedelta | None, ...]:
    """Equal for zones that keep the same time through the coming year."""
    now = datetime.now(UTC)
    return tuple((now + timedelta(weeks=week)).astimezone(zone_named(zone)).utcoffset() for week in range(53))


def _by_clock(zones: Iterable[str]) -> list[Place]:
    """A place for each time that these zones keep, with the people of all who keep it.

    Zones without a large city count only where none has one.
    """
    people = _people_by_zone()
    known = sorted(filter(zone_named, zones), key=lambda zone: (-people[zone], zone))
    alike = defaultdict(list)
    for zone in [zone for zone in known if people[zone]] or known:
        alike[_clock(zone)].append(zone)
    return [_place_of(same[0], sum(people[zone] for zone in same)) for same in alike.values()]


@cache
def _regions() -> dict[str, list[str]]:
    """The zones of each country, by its names in the bot's languages, and of `Eastern Time` and the like."""
    of_country = get_global("territory_zones")
    regions = {name: of_country[code] for code, names in _COUNTRIES.items() for name in names.split(", ")}
    for language in filter(localedata.exists, LANGUAGES):
        for code, name in Locale(language).territories.items():
            if code in of_country and code.isalpha():
                regions.setdefault(_plain(name), of_country[code])
    members = defaultdict(list)
    for zone, shared in get_global("meta_zones").items():
        members[shared].append(zone)
    for shared, names in Locale("en").meta_zones.items():
        for name in names.get("long", {}).values():
            regions.setdefault(_plain(name), members[shared])
    return {name: list(zones) for name, zones in regions.items()}


@cache
def _cities() -> list[tuple[Place, str]]:
    """Each city with all its names in one string, which takes little memory."""
    with (DATA / "cities.txt").open(encoding="utf-8") as lines:
        rows = (line.rstrip("\n").split("\t", 3) for line in lines)
        return [
            (Place(zone, country, int(people), names.partition("\t")[0]), _plain(f"\t{names}\t"))
            for country, zone, people, names in rows
        ]


def _cities_named(name: str) -> Iterator[Place]:
    wanted = f"\t{name}\t"
    return (city for city, names in _cities() if name and wanted in names)


@cache
def _people_by_zone() -> Counter[str]:
    people: Counter[str] = Counter()
    for city, _ in _cities():
        people[city.zone] += city.population
    return people
