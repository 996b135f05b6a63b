import asyncio

import pytest

from bot.store import results
from games.wordle.game import Wordle
from tests.conversation import World


async def test_a_word_outside_the_dictionary_costs_no_guess(chat):
    await chat.start_wordle(answer="terse")
    assert "not in my dictionary" in await chat.say("xxxxx")
    board = await chat.say("steer")
    assert "🟨🟨🟨🟨🟨 STEER" in board
    assert "5 guesses left" in board


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("crane", "already in row 1"), ("cranes", "6 letters"), ("осень", "Switch your keyboard")],
)
async def test_a_refused_guess_is_told_why(chat, typed, reason):
    await chat.start_wordle(answer="terse")
    await chat.say("crane")
    assert reason in await chat.say(typed)
    assert "5 guesses left" in await chat.say("/board")


async def test_the_last_screen_has_the_word_the_points_the_place_and_another_game(chat, db):
    await chat.start_wordle(answer="mania")
    assert "⬛🟨⬛🟩🟩 INDIA" in await chat.say("/guess india")
    last = await chat.say("mania")
    assert "MANIA" in last and "40 points" in last and "👉 1. Ann — 40" in last
    assert [(row.board, row.points, row.measure) for row in await results.of_player(db, chat.id)] == [
        ("wordle", 40, 2)
    ]
    again = await chat.press("Play again")
    assert "6 guesses" in again and again.reply.edit is None


async def test_a_russian_telegram_gets_russian_screens_and_words(world):
    olga = world.person("Ольга", "ru-RU")
    await olga.start_wordle(answer="осень")
    board = await olga.say("порог")
    assert "⬛🟨⬛⬛⬛ ПОРОГ" in board
    assert not any("a" <= char <= "z" for char in board + "".join(board.labels))


async def test_options_come_in_any_order_and_case(chat):
    board = await chat.say("/Wordle HARD ru 6")
    assert "6 letters" in board and "hard" in board
    await chat.say("/giveup")
    assert "6 letters · hard" in await chat.press("Play again")
    assert (await chat.setup())["alphabet"]["language"] == "ru"


@pytest.mark.parametrize("options", ["3", "9", "5 6", "en ru", "fast", "²", "9" * 5000, "list="])
async def test_a_wrong_option_is_named_and_gets_the_games_keys(chat, options):
    screen = await chat.say(f"/wordle {options}")
    assert f"“{options.split()[-1][:30]}”" in screen.replace("\u2060", "")  # digits are kept from linking
    assert {"4", "8", "hard", "strict", "▶️ Play"} <= set(screen.labels)


async def test_high_contrast_changes_the_colours(chat):
    await chat.say("/settings")
    await chat.press("High contrast")
    await chat.start_wordle(answer="mania")
    assert "⬛🟦⬛🟧🟧 INDIA" in await chat.say("india")


async def test_hints_cost_points_and_reading_them_again_is_free(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("steer")
    assert "fit" in await chat.say("/hint")
    assert "fit" in await chat.say("/board")
    last = await chat.say("terse")
    assert "26 points" in last and "Hints used: 1" in last


async def test_a_hint_past_the_last_step_is_free(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("steer")
    for _ in range(5):
        board = await chat.say("/hint")
    assert "Reading it again is free" in board
    assert "Hints used: 3" in await chat.say("terse")


async def test_a_review_follows_a_finished_game(chat):
    assert "no finished Wordle" in await chat.say("/review")
    await chat.start_wordle(answer="terse")
    await chat.say("/giveup")
    assert "nothing to review" in await chat.say("/review")


async def test_a_secret_does_not_come_again(chat):
    secrets = set()
    for _ in range(60):
        await chat.say("/wordle 8 ru")
        secrets.add((await chat.setup())["secret"])
        await chat.say("/giveup")
    assert len(secrets) == 60


@pytest.mark.parametrize(
    ("command", "level"),
    [("/wordle Сложный", "hard"), ("/wordle строгий", "strict"), ("/hangman легкий", "easy")],
)
async def test_a_level_can_be_typed_in_russian(chat, command, level):
    assert level in (await chat.say(command)).splitlines()[0]


async def test_six_reviews_at_once_find_one_opener_and_a_restart_keeps_it(world, db, monkeypatch):
    searches = []
    monkeypatch.setattr(Wordle, "opener", lambda *_: searches.append(1) or "house")
    players = [world.person(name) for name in "ABCDEF"]
    for player in players:
        await player.win("terse")
    reviews = await asyncio.gather(*(player.say("/review") for player in players))
    reviews.append(await World(db).person("A").say("/review"))
    assert len(searches) == 1
    assert all("same word\n⬛⬛⬛🟩🟩 HOUSE" in review for review in reviews)


async def test_a_review_names_words_with_their_accents(chat):
    await chat.start_wordle("ecole", "fr")
    for guess in ("icone", "ecole"):
        await chat.say(guess)
    assert "ÉCOLE" in await chat.say("/review")
