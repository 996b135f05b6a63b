from random import Random
from zoneinfo import ZoneInfo

from bot.chat.play.session import Session
from bot.store import games
from games.snake.rules import step
from tests.games.snake.players import blind, seeing


async def crowd(world, size):
    players = [world.person(f"P{number}") for number in range(size)]
    for player in players:
        await player.win()
    return players


async def test_equal_scores_share_a_rank(world, chat):
    first, _, _ = await crowd(world, 3)
    await first.win()
    await chat.start_wordle("terse")
    await chat.say("steer")
    await chat.say("terse")
    ranks = [line.split(".")[0] for line in (await chat.say("/top")).splitlines()[2:]]
    assert ranks == ["1", "2", "2", "👉 4"]


async def test_the_callers_row_is_marked_outside_the_top_ten_and_pages_turn(world, chat):
    await crowd(world, 12)
    await chat.start_wordle("terse")
    await chat.say("steer")
    assert "👉 13. Ann — 40" in await chat.say("terse")
    top = await chat.say("/leaderboard")
    assert top.endswith("⋯\n👉 13. Ann — 40") and top.count("— 45") == 10
    second = await chat.press("▶")
    assert second.count("— 45") == 2 and "⋯" not in second and second.reply.edit == top.message


async def test_periods_turn_in_the_bots_time_zone(world, chat):
    world.configure(timezone=ZoneInfo("Asia/Tokyo"))
    world.at("2027-03-28T23:30+09:00")  # a Sunday
    await chat.win()
    world.at("2027-03-29T00:30+09:00")
    await chat.win()
    for period, score in (("today", 45), ("week", 45), ("month", 90), ("all", 90)):
        assert f"Ann — {score}" in await chat.say(f"/top {period} WORDLE")


async def test_buttons_switch_the_game(chat):
    await chat.win()
    await chat.say("/top")
    await chat.press("Choose a game")
    assert "Nobody" in await chat.press("Sudoku")


async def test_the_last_screen_stays_when_its_leaderboard_button_is_pressed(chat):
    await chat.win()
    assert (await chat.press("Leaderboard")).reply.edit is None


async def play_snake(person, way, until):
    screen = await person.say("/snake")
    while "Play again" not in "".join(screen.labels):
        snake = Session(await games.get(person.world.db, screen.reply.game)).state
        score, route = snake.score, ""
        while snake.score == score < until and len(route) < 40:
            route += way(snake, Random(0))
            snake = step(snake, route[-1])
        screen = await person.say(route or "/giveup")
    return screen


async def test_snake_ranks_by_prompt_fruit_and_its_two_modes_rank_apart(world, chat):
    assert "Some cherries took too long" in await play_snake(world.person("Cy"), blind, until=5)
    assert "👉 1. Ann — 4 🥇 (new best)" in await play_snake(chat, seeing, until=4)
    assert "your best is still 4" in await play_snake(chat, seeing, until=1)
    assert "1. Ann" in await chat.say("/top snake")
    assert "Nobody" in await chat.say("/top snake live")


async def test_a_loss_shows_no_standings_and_is_on_no_leaderboard(world, chat):
    await crowd(world, 1)
    await chat.start_wordle("terse")
    assert (await chat.say("/giveup")).endswith("No points this time.")
    assert "Ann" not in await chat.say("/top")


async def test_a_place_is_shown_when_it_changes_and_the_next_one_always(world, chat):
    [rival] = await crowd(world, 1)
    await rival.win()
    await rival.win()
    first, second, third = [await chat.win() for _ in range(3)]
    assert "Wordle: you're number 2 among all players" in first and first.endswith(
        "You need 90 more to be number 1."
    )
    assert second.endswith("Ann, your total in 🟩 Wordle is 90.\nYou need 45 more to be number 1.")
    assert "you're number 1" in third and "You need" not in third


async def test_a_name_is_shown_as_typed(world):
    player = world.person("<b>_x*&")
    assert "1. <b>_x*& — 45" in await player.win()
    assert "&lt;b&gt;_x*&amp;" in (await player.say("/top")).reply.text


async def test_a_hidden_name_is_hidden_on_the_global_board_only(world, chat):
    await chat.within(-5).win()
    await chat.say("/settings hidden on")
    bob = world.person("Bob")
    assert "Anonymous — 45" in await bob.win()
    assert "Ann" not in await bob.say("/top")
    assert "Ann" in await bob.within(-5).say("/top")


async def test_stats_show_wins_runs_and_the_guess_distribution(chat):
    await chat.win()
    await chat.win()
    await chat.start_wordle("terse")
    await chat.say("/giveup")
    stats = await chat.say("/stats")
    assert "3 games · 2 wins · 90 points" in stats
    assert "Wins in a row: 0, best 2" in stats and "Best game: 1 guess" in stats
    assert "1 ██████████████ 2\n2 ▏ 0" in stats
