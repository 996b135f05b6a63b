import pytest

from bot.chat.zones import zone_name
from bot.store import people
from bot.store.changes import Changes


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("europe/moscow", "Europe/Moscow"),
        ("New York", "America/New_York"),
        ("Москва", "Europe/Moscow"),
        ("UTC+5:45", "UTC+05:45"),
        ("gmt −3", "UTC-03:00"),
        ("utc", "UTC"),
        ("UTC+15", None),
        ("../../etc/passwd", None),
    ],
)
def test_time_zones_as_people_type_them(typed, name):
    assert zone_name(typed) == name


async def test_a_time_zone_can_be_set_by_taps(chat):
    await chat.say("/settings")
    await chat.press("Time zone")
    assert "Asia/Tokyo, where it is 21:00" in await chat.press("21:00 Tokyo")


async def test_a_chosen_language_wins_over_telegrams_until_it_is_automatic_again(chat):
    await chat.say("/settings")
    await chat.press("🌐 English")
    assert "Настройки" in await chat.press("Русский")
    assert "Здравствуйте" in await chat.say("/start")
    assert "Settings" in await chat.say("/settings language auto")


async def test_an_unknown_language_falls_back_on_english(world):
    assert "Hello" in await world.person("Jan", "cs").say("/start")


async def test_whoami_gives_the_ids_that_settings_need(chat):
    assert f"id is {chat.id}." in await chat.say("/whoami")
    assert "id is -5." in await chat.within(-5).say("/whoami")


@pytest.mark.parametrize(
    ("city", "zone"),
    [
        ("Barcelona", "Europe/Madrid"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Mumbai", "Asia/Kolkata"),
        ("Казань", "Europe/Moscow"),
        ("munchen", "Europe/Berlin"),
        ("St. Petersburg", "Europe/Moscow"),
    ],
)
async def test_a_city_names_its_zone(chat, city, zone):
    assert f"Time zone: {zone}" in await chat.say(f"/settings timezone {city}")


async def test_cities_that_share_a_name_are_asked_about(chat):
    assert "more than one Valencia" in await chat.say("/settings timezone Valencia")
    assert "Europe/Madrid" in await chat.press("Valencia, Spain")
    assert (await chat.say("/settings timezone Barcelona")).button("Barcelona, Venezuela")
    assert "don't know" in await chat.say("/settings timezone Nowhereville")


async def test_a_learner_keeps_their_screens_and_plays_other_words(chat):
    await chat.say("/settings")
    await chat.press("🌐 English")
    await chat.press("Words")
    await chat.press("Русский")
    assert "6 guesses" in await chat.say("/wordle")
    assert (await chat.setup())["alphabet"]["language"] == "ru"


async def test_the_menu_remembers_the_last_level(chat):
    await chat.say("/start")
    for label in ("More", "Sudoku levels", "Medium"):
        await chat.press(label)
    await chat.say("/giveup")
    assert (await chat.press("Another level")).button("Medium").style == "primary"
    await chat.say("/start")
    assert "medium" in await chat.press("🔢 Sudoku")


async def test_a_language_that_is_added_later_changes_nothing_until_the_player_chooses(world, db):
    hans, changes = world.person("Hans", "de"), Changes()
    people.meet_player(changes, people.Profile(hans.id, "Hans", "en", offered="en ru"))
    await db.commit(changes)
    assert "Settings" in await hans.say("/settings")
    await hans.say("/wordle")
    assert (await hans.setup())["alphabet"]["language"] == "en"
    assert "Einstellungen" in await hans.say("/settings language auto")
    assert "Einstellungen" in await hans.say("/settings")
