"""Options in the words of the screens, through the commands, for every language that has a folder."""

import re

import pytest

from bot.locales import LANGUAGES, translator, vocabulary
from bot.locales.vocabulary import Vocabulary, squeezed
from bot.store import people
from bot.store.results import PERIODS
from bot.views.registry import BOARDS, DAILIES, VIEWS
from games.words.alphabet import unaccented
from games.words.languages import record
from games.words.shipped import LANGUAGES as WORDS

every_language = pytest.mark.parametrize("code", LANGUAGES)


def label(code, key):
    """As someone types it who sees it on a key: without its icon and its value."""
    return re.sub(r"^\W+|\W*\{.*", "", translator(code).sentences[key])


def forms(code, key):
    return translator(code).plain(f"typed.{key}").split(", ")


def shouted(text):
    return unaccented(text).upper()


def commands(screen):
    return [button.data for button in screen.buttons]


async def plays(person, options):
    """The command behind Play on a game's card, which must be no refusal."""
    card = await person.say(f"/help {options}")
    assert card.reply.text.startswith("<b>"), card
    return next(data for data in commands(card) if not data.startswith("/help"))


@every_language
async def test_games_levels_and_languages(world, code):
    person, names = world.person("Ann", code), translator(code).locale.languages
    for kind, view in VIEWS.items():
        name = label(code, f"{kind}.name")
        assert (await plays(person, name)).split()[0] == f"/{kind}"
        for level in view.game.levels:
            typed = shouted(f"{name} {label(code, f'{kind}.level.{level}')}")
            assert await plays(person, typed) == f"/{kind} {level}"
    for words in WORDS:
        for name in (names[words], shouted(record(words).name)):
            assert await plays(person, f"wordle {name} 6") == f"/wordle 6 {words}"


@every_language
async def test_leaderboards_and_periods(world, code):
    person = world.person("Ann", code)
    keys = {board: f"{board}.name" for board in BOARDS if board in VIEWS}
    keys |= {
        "overall": "top.board.overall",
        "daily": "top.board.daily",
        "snake_live": "snake.ranking.snake_live",
    }
    for board, key in keys.items():
        screen = await person.say(f"/top {label(code, key)} {label(code, 'top.button.week')}")
        assert screen == await person.say(f"/top {board} week")
    for period in (*PERIODS, "yesterday"):
        wanted = await person.say(f"/top {period}")
        for key in (f"top.period.{period}", f"top.button.{period}"):
            assert await person.say(f"/top {shouted(label(code, key))}") == wanted
    member = person.within(-5)
    for option, key in (
        ("global", "top.button.everyone"),
        ("medals", "league.button.medals"),
        ("champions", "league.button.champions"),
    ):
        assert await member.say(f"/top {label(code, key)}") == await member.say(f"/top {option}")


@every_language
async def test_dailies(world, code):
    member = world.person("Ann", code).within(-5)
    for kind in DAILIES:
        wanted = await member.say(f"/daily {kind} yesterday")
        for key in (f"{kind}.name", f"daily.button.{kind}"):
            screen = await member.say(f"/daily {label(code, key)} {label(code, 'top.button.yesterday')}")
            assert (screen, screen.buttons) == (wanted, wanted.buttons)


@every_language
async def test_a_players_settings(world, db, code):
    person = world.person("Ann", code)

    async def after(name, value):
        await person.say(f"/settings {name} {value}")
        return await people.profile(db, person.id)

    for switch in ("contrast", "candidates", "hidden"):
        for name in (label(code, f"settings.{switch}"), *forms(code, switch)):
            assert getattr(await after(name, forms(code, "on")[0]), switch)
            assert not getattr(await after(name, label(code, "settings.off")), switch)
    remind, zone = label(code, "settings.remind"), label(code, "settings.timezone")
    assert (await after(remind, "0745")).remind == "07:45"
    assert not (await after(remind, label(code, "settings.never"))).remind
    assert (await after(zone, "Europe/Lisbon")).timezone == "Europe/Lisbon"
    assert (await after(zone, label(code, "settings.default_zone"))).timezone is None
    assert (await after(label(code, "settings.words"), "Deutsch")).words == "de"
    assert (await after(forms(code, "language")[0], "polish")).language == "pl"
    assert (await after("", label(code, "settings.automatic"))).language is None


@every_language
async def test_a_groups_settings(world, db, code):
    admin = world.person("Ann", code).within(-5, topic=7, role="admin")

    async def after(key, value):
        await admin.say(f"/settings {label(code, key)} {value}")
        return await people.group(db, -5)

    on, off = forms(code, "on")[0], label(code, "settings.off")
    assert (await after("league.button.card", "8:15")).card == "08:15"
    assert not (await after("league.button.card", off)).card
    assert (await after("settings.recap", "21h")).recap == "21:00"
    assert (await after("settings.tidy", on)).tidy
    assert (await after("settings.listens", off)).listens is False
    assert (await after("settings.topic", on)).topic == 7
    magic, tour = label(code, "magic.name"), label(code, "tour.name")
    assert (await after("group.games", f"{magic}, {tour}")).games == "magic tour"
    assert (await after("group.games", f"-{magic}")).games == "tour"
    assert (await after("group.games", forms(code, "all_games")[0])).games is None


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("/help судоку", "/help sudoku"),
        ("/help tour du cavalier", "/help tour"),
        ("/top woche", "/top week"),
        ("/top questa settimana", "/top week"),
        ("/top settimana", "/top week"),
        ("/top змейка на скорость", "/top snake live"),
        ("/top snake direct", "/top snake live"),
        ("/help wordle немецкий", "/help wordle de"),
        ("/help sudoku latwy", "/help sudoku easy"),
        ("/help wordle сложный", "/help wordle hard"),
        ("/help QUİZ", "/help quiz"),
        ("/about Français", "/about fr"),
        ("/define german haus", "/define de haus"),
        ("/define german", "/define en german"),
        ("/today Archiv Damen", "/today past queens"),
        ("/learn facil", "/learn easy"),
    ],
)
async def test_other_languages_words_work_too(chat, typed, english):
    screen, wanted = await chat.say(typed), await chat.say(english)
    assert screen.splitlines()[0] == wanted.splitlines()[0] and "can't use" not in screen
    assert commands(screen) == commands(wanted) or typed.startswith("/define")


async def test_the_games_own_commands_take_them(chat):
    await chat.say("/wordle deutsch schwer")
    assert (await chat.setup())["alphabet"]["language"] == "de"
    assert "easy" in await chat.say("/sudoku facil")
    assert "Wordle" in await chat.say("/board вордли")


def test_the_readers_language_decides_and_others_must_agree(monkeypatch):
    for code, key in (("de", "top.button.week"), ("fr", "top.button.month")):
        monkeypatch.setitem(translator(code).sentences, key, "Gift")
    periods = Vocabulary({period: [f"top.button.{period}"] for period in PERIODS})
    assert [periods.meaning("gift", [code]) for code in ("de", "fr", "ru")] == ["week", "month", "gift"]


def test_turkish_is_read_in_any_case():
    assert {squeezed(each) for each in ("Hatırlatıcı", "HATIRLATICI", "hatirlatici")} == {"hatirlatici"}
    assert squeezed("İngilizce") == squeezed("İNGİLİZCE".lower()) == "ingilizce"


def test_ones_own_words_load_no_other_language(monkeypatch):
    asked = []
    monkeypatch.setattr(vocabulary, "translator", lambda code: asked.append(code) or translator(code))
    words = Vocabulary({"hard": ["wordle.level.hard"]}, WORDS)
    words.read(["6", "hard", "de"], ["en"])
    assert asked == []
    assert [word.option for word in words.read(["schwer", "englisch"], ["de"])] == ["hard", "en"]
    assert sorted(asked) == ["de", "en"]


async def test_a_lists_name_and_a_challenges_word_are_no_options(chat):
    await chat.say("/words load leicht deutsch en\nbadger\notter")
    await chat.say("/words load schwer en\nweasel\nstoat")
    for name, words in (("leicht deutsch", ("badger", "otter")), ("schwer", ("weasel", "stoat"))):
        await chat.say(f"/hangman list={name}")
        assert (await chat.setup())["secret"] in words
        await chat.say("/giveup")
    assert "t.me" not in await chat.say("/challenge nail polish")
    assert "t.me" in await chat.say("/challenge katze deutsch")


@pytest.mark.parametrize(
    ("typed", "word", "key"),
    [
        ("/hangman zzz easy", "zzz", "/hangman easy"),
        ("/wordle en deutsch", "deutsch", "/wordle en"),
        ("/sudoku zzz", "zzz", "/help sudoku hard"),
        ("/help zzz", "zzz", "/help wordle"),
        ("/top sudoku zzz", "zzz", "/top sudoku week global page=1"),
        ("/daily zzz", "zzz", "/daily queens"),
        ("/today zzz", "zzz", "/today past"),
        ("/today past zzz", "zzz", "/today past sudoku"),
        ("/settings zzz", "zzz", "/settings timezone"),
        ("/settings language zzz", "zzz", "/settings language de"),
        ("/settings contrast zzz", "zzz", "/settings contrast on"),
        ("/settings remind zzz", "zzz", "/settings remind 19:00"),
        ("/about zzz", "zzz", "/about de"),
        ("/learn zzz", "zzz", "/learn easy"),
        ("/board zzz", "zzz", "/start"),
        ("/undo zzz", "zzz", "/start"),
    ],
)
async def test_a_wrong_option_is_named_and_gets_keys(chat, typed, word, key):
    screen = await chat.say(typed)
    assert f"“{word}”" in screen and not set("[|") & set(screen)
    assert key in commands(screen)


async def test_a_wrong_option_in_a_group_gets_keys_and_changes_nothing(chat, db):
    admin = chat.within(-5, role="admin")
    assert "/settings games -sudoku" in commands(await admin.say("/settings games sudoku zzz"))
    assert (await people.group(db, -5)).games is None
    assert "/settings recap" in commands(await admin.say("/settings zzz"))
    assert "/wordle group" in commands(await admin.say("/wordle zzz вместе"))


async def test_the_keys_keep_a_list_with_a_long_name(chat):
    name = "животные-нашего-леса-и-поля"
    await chat.say(f"/words load {name} en\nbadger\notter")
    screen = await chat.say(f"/hangman list={name} zzz")
    assert all(len(data.encode()) <= 64 for data in commands(screen))
    await chat.press("Play")
    assert (await chat.setup())["secret"] in ("badger", "otter")


@pytest.mark.parametrize(
    ("typed", "clock"),
    [("745", "07:45"), ("18h", "18:00"), ("18 h 30", "18:30"), ("18 Uhr", "18:00"), ("2460", None)],
)
async def test_a_time_needs_no_colon(chat, db, typed, clock):
    await chat.say(f"/settings remind {typed}")
    assert ((await people.profile(db, chat.id)).remind or None) == clock
