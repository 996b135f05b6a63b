import pytest

from bot.locales import translator
from bot.views.registry import VIEWS
from games.words.languages import record
from games.words.shipped import LANGUAGES
from tests.benchmarks.screens import screens

MOST_KEYS = {
    "menu": 13,
    "settings": 10,
    "group's settings": 10,
    "last screen": 6,
    "daily's last screen": 6,
    "shared last screen": 6,
    "rest of a last screen": 6,
}


async def test_screens_keep_to_their_limits_and_only_the_picker_lists_the_languages(chat):
    found = await screens(chat)
    assert set(MOST_KEYS) <= {name for name, _ in found}
    for name, screen in found:
        assert 0 < len(screen.buttons) <= MOST_KEYS.get(name, 13) or name == "languages", name
        named = [code for code in LANGUAGES if any(record(code).name in label for label in screen.labels)]
        assert len(named) <= 1 or name == "languages", name


async def test_the_menu_and_more_lead_to_every_game_and_screen(chat):
    menu = await chat.say("/start")
    buttons = [*menu.buttons, *(await chat.press("More")).buttons]
    commands = {button.data.split()[0][1:] for button in buttons if button.data}
    assert commands >= {*VIEWS, "today", "top", "lists", "settings", "learn", "challenge", "stats", "help"}
    assert "startgroup" in menu.button("Add to a group").url


async def test_the_menu_leads_with_the_open_game_or_else_the_next_daily(chat):
    assert (await chat.say("/start")).labels[0] == "📅 Daily Wordle"
    await chat.play_daily()
    assert (await chat.say("/start")).labels[0] == "📅 Daily sudoku"
    await chat.say("/hangman")
    assert (await chat.say("/start")).labels[0] == "▶️ Continue: 🪢 Hangman"


async def test_more_brings_what_a_dailys_last_screen_has_no_room_for(chat):
    last = await chat.play_daily()
    assert last.labels == [
        "📅 Daily sudoku",
        "📤 Share",
        "➕ Add to a group",
        "🔍 Review",
        "⋯ More",
        "🏠 Menu",
    ]
    rest = await chat.press("More")
    assert rest.reply.edit is None
    assert {"🔄 Play again", "📋 Copy result", "🚩 Report word", "🏆 Leaderboard"} <= set(rest.labels)


async def test_a_finished_sudoku_offers_another_level(chat):
    await chat.say("/sudoku")
    await chat.say("/giveup")
    await chat.press("Another level")
    assert "Sudoku · medium" in await chat.press("Medium")


@pytest.mark.parametrize("levels", [("classic", "regions"), ("regions", "classic")])
async def test_both_kinds_of_queens_can_be_open_at_once(chat, levels):
    first, second = [(await chat.say(f"/queens {level}")).reply.game for level in levels]
    assert first != second
    assert [(await chat.say(f"/queens {level}")).reply.game for level in levels] == [first, second]
    await chat.say(f"/queens {levels[0]}")
    await chat.say("/giveup")
    assert (await chat.say("/queens")).reply.game == second
    assert (await chat.say(f"/queens {levels[0]}")).reply.game not in (first, second)


async def test_a_games_card_picks_its_language_on_a_screen_of_its_own(chat):
    await chat.say("/help wordle hard")
    await chat.press("Words: English")
    assert (await chat.press("Deutsch")).button("Play").data == "/wordle hard de"


async def test_only_the_first_board_says_what_a_hint_costs(chat):
    assert "A hint costs 33% of this game's points." in await chat.start_wordle("crane")
    assert "A hint costs" not in await chat.say("slate")
    assert "Sudoku · easy · 💡 −8% points" in await chat.say("/sudoku")


async def test_freezes_are_explained_once_there_is_a_streak(chat):
    assert "🧊" not in await chat.say("/today")
    await chat.play_daily()
    assert "🧊" in await chat.say("/today")


async def test_a_game_left_yesterday_yields_to_todays_daily_and_then_shows_its_date(world, chat):
    await chat.say("/daily sudoku")
    world.now += 86400
    assert (await chat.say("/start")).labels[0] == "📅 Daily Wordle"
    for kind in ("wordle", "sudoku", "queens"):
        await chat.play_daily(win=False, command=f"/daily {kind}")
    assert (await chat.say("/start")).labels[0] == "▶️ Continue: 🔢 10 March"


async def test_wordles_card_explains_levels_once_chosen_and_shared_boards_in_a_group(chat):
    card = await chat.say("/help wordle")
    assert "In strict mode" not in card and "shared board" not in card
    assert "In strict mode" in await chat.press("strict")
    assert "shared board" in await chat.within(-1).say("/help wordle")


async def test_a_record_tells_of_wins_in_a_row_only_after_a_win(chat):
    await chat.play_daily(win=False)
    assert "in a row" not in await chat.say("/stats")
    await chat.win()
    assert "in a row" in await chat.say("/stats")


async def test_the_summary_of_queens_names_what_the_bare_command_deals(chat):
    assert "classic" in await chat.say("/queens") and "classic" in translator("en").plain("queens.summary")


@pytest.mark.parametrize(("guesses", "offered"), [([], False), (["slate"], True)])
async def test_a_review_is_offered_only_after_a_guess(chat, guesses, offered):
    await chat.start_wordle("crane")
    for text in ["/hint", *guesses]:
        await chat.say(text)
    assert ("🔍 Review" in (await chat.say("/giveup")).labels) == offered
