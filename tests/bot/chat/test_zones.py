import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat import zones
from bot.chat.zones import places_named, zone_name, zone_named


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("EST", "America/New_York"),
        ("E.T.", "America/New_York"),
        ("Eastern Daylight Time", "America/New_York"),
        ("pacific time", "America/Los_Angeles"),
        ("PT", "America/Los_Angeles"),
        ("CDT", "America/Chicago"),
        ("HKT", "Asia/Hong_Kong"),
        ("МСК", "Europe/Moscow"),
        ("India", "Asia/Kolkata"),
        ("UK time", "Europe/London"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("Türkiye", "Europe/Istanbul"),
        ("Польша", "Europe/Warsaw"),
        ("Malta", "Europe/Malta"),
        ("Samoa", "Pacific/Apia"),
        ("Granada", "Europe/Madrid"),
        ("Cancun", "America/Cancun"),
        ("Rome", "Europe/Rome"),
        ("NYC", "America/New_York"),
        ("Ufa", "Asia/Yekaterinburg"),
    ],
)
def test_a_name_with_one_likely_meaning(typed, zone):
    places, sure = places_named(typed)
    assert sure and places[0].zone == zone


@pytest.mark.parametrize("typed", ["LAX", "AMT", "time", "", "\t", "Europe"])
def test_an_airports_code_is_no_place(typed):
    assert places_named(typed).places == []


def test_every_abbreviation_in_use_leads_to_a_zone_that_uses_it():
    def letters(zone):
        return {datetime(2026, month, 15, tzinfo=ZoneInfo(zone)).tzname() for month in (1, 7)}

    in_use = {name for zone in zones._people_by_zone() if zone_named(zone) for name in letters(zone)}
    for name in filter(re.compile("[A-Z]+").fullmatch, in_use):
        assert name in letters(places_named(name).places[0].zone), name


def test_the_tables_name_real_zones():
    assert all(
        zone_named(zone) for found in (zones._ABBREVIATIONS | zones._AMBIGUOUS).values() for zone in found
    )


def test_a_setting_takes_an_abbreviation_unless_it_needs_a_question():
    assert (zone_name("EST"), zone_name("IST")) == ("America/New_York", None)


async def test_letters_with_several_meanings_are_asked_about(chat):
    question = await chat.say("/settings timezone IST")
    assert "more than one time zone" in question
    assert question.labels[0] == "17:30 Kolkata, India" and question.button("Dublin")
    assert "Time zone: UTC" in await chat.say("/settings")


async def test_a_country_of_several_zones_offers_each(chat):
    assert (await chat.say("/settings timezone USA")).button("Honolulu")
    assert "Time zone: America/Chicago" in await chat.press("Chicago")


async def test_a_less_likely_zone_is_one_tap_away(chat):
    assert "Time zone: America/Denver" in await chat.say("/settings timezone MST")
    assert "Time zone: America/Phoenix" in await chat.press("Phoenix")
