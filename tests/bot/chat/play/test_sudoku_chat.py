from dataclasses import replace

import pytest

from bot.chat.play.session import Session
from bot.chat.serving import handle
from bot.store import games
from tests.benchmarks.sudoku_entry import taps_a_digit

TWO_SOLUTIONS = "54.12.38668.35.214312468795864935172753214968291876543425691837138742659976583421"


@pytest.fixture
def puzzle(cases):
    return (cases / "sudoku" / "dots.txt").read_text().strip()


async def exported(player):
    return (await player.say("/export")).reply.document[1]


async def test_every_form_of_a_puzzle_loads_as_a_file_and_pasted(world, cases, puzzle):
    expected = await world.person("Ann").say(f"/sudoku {puzzle}")
    assert "earns no points" in expected
    for file in sorted((cases / "sudoku").iterdir()):
        assert await world.person("Ann").send_file(file.read_bytes()) == expected, file.name
        pasted = file.read_bytes().decode("utf-8-sig")
        assert await world.person("Ann").say(f"/sudoku {pasted}") == expected, file.name
        assert await world.person("Ann").say(pasted) == expected, file.name


async def test_a_bad_move_applies_none_of_its_message(chat, puzzle):
    board = await chat.say(f"/sudoku {puzzle}")
    assert "6 is already in row 2, at r2c1" in await chat.say("r1c1=5 r2c3=6")
    assert (await chat.say("/board")).splitlines()[:14] == board.splitlines()[:14]


async def test_a_hint_points_at_a_wrong_digit_first(chat, puzzle):
    await chat.say(f"/sudoku {puzzle}")
    await chat.say("r1c1=9")
    assert "r1c1" in await chat.say("/hint")


async def test_a_bad_puzzle_gets_its_own_message(chat, puzzle):
    assert "more than one solution" in await chat.say(f"/sudoku {TWO_SOLUTIONS}")
    assert "80" in await chat.say(f"/sudoku {puzzle[:-1]}")
    assert "Words to learn?" in await chat.send_file(b"badger\ncamel\n")
    assert "1 MB" in await chat.send_file(b"." * (2**20 + 1), "/sudoku")


async def test_an_exported_position_loads_again(world, chat, puzzle):
    await chat.say(f"/sudoku {puzzle}")
    await chat.say("r1c1=5")
    position = await exported(chat)
    bob = world.person("Bob")
    await bob.send_file(position.encode(), "/sudoku")
    assert await exported(bob) == position


async def test_solve_is_one_step_to_undo_and_undo_refunds_nothing(chat):
    await chat.say("/sudoku medium")
    start = await exported(chat)
    await chat.say("/solve")
    assert await exported(chat) != start
    await chat.say("/undo")
    assert await exported(chat) == start
    assert "Hints used" in await chat.say("/giveup")


async def test_a_puzzle_that_solve_finished_earns_nothing(chat):
    await chat.say("/sudoku easy")
    assert "No points" in await chat.say("/solve")


async def test_a_hint_seen_before_an_undo_is_free_afterwards(chat):
    await chat.say("/sudoku easy")
    for command in ["/hint"] * 3 + ["/undo"] + ["/hint"] * 3:
        await chat.say(command)
    assert "Hints used: 1" in await chat.say("/giveup")


@pytest.mark.parametrize(("move", "used"), [("r1c3~4", 1), ("r6c7-9", 1), ("r5c7=9", 2), ("r5c7=2", 2)])
async def test_a_hint_that_a_mark_closed_is_not_paid_for_again(chat, move, used):
    await chat.say(
        "/sudoku 18.6.9.3...921.8..2......199187243567..156..85.6..3.718..5.1..7..1.6.5..65...218."
    )
    await chat.say("/hint")
    assert "Strike out 9 from r6c7" in await chat.say("/hint")
    assert "Strike out" not in await chat.say(move)
    await chat.say("/hint")
    record = await games.get(chat.world.db, chat.last.reply.game)
    assert Session(record).notes.hints == {chat.id: used}


async def test_a_mistake_is_paid_for_once(chat, puzzle):
    for text in (f"/sudoku {puzzle}", "r1c1=9", "/hint", "r5c3~3"):
        await chat.say(text)
    assert "r1c1" in await chat.say("/hint")
    record = await games.get(chat.world.db, chat.last.reply.game)
    assert Session(record).notes.hints == {chat.id: 1}


async def test_a_copy_of_an_open_game_is_no_way_to_free_hints(chat):
    board = await chat.say("/sudoku easy")
    position = await exported(chat)
    assert (await chat.say(f"/sudoku {position}")).reply.game == board.reply.game
    assert "another chat" in await chat.within(-5).say(f"/sudoku {position}")


async def test_a_copy_of_the_daily_is_refused_until_ones_try_is_over(world, chat):
    bob = world.person("Bob")
    await bob.say("/daily sudoku")
    position = await exported(bob)
    assert "daily sudoku" in await chat.say(f"/sudoku {position}")
    await chat.say("/daily sudoku")
    await chat.say("/giveup")
    assert "earns no points" in await chat.say(f"/sudoku {position}")


async def test_pasting_does_not_tell_whether_a_trial_digit_is_right(chat):
    await chat.say("/sudoku easy")
    givens = (await chat.setup())["puzzle"]
    answers = {await chat.say(f"/sudoku {givens.replace('.', digit, 1)}") for digit in "123456789"}
    assert len(answers) == 1


async def test_a_disguised_copy_is_still_a_copy(chat):
    board = await chat.say("/sudoku easy")
    relabelled = (await chat.setup())["puzzle"].translate(str.maketrans("123456789", "234567891"))
    assert (await chat.say(f"/sudoku {relabelled}")).reply.game == board.reply.game


async def test_a_file_in_a_group_is_downloaded_outside_the_groups_lane(world, chat, puzzle):
    member = chat.within(-5)
    file = member.attach(puzzle.encode())
    effects = await handle(world.services, replace(member.base, kind="command", command="sudoku", file=file))
    assert len(effects.jobs) == 1 and world.platform.downloads == 0
    assert "Sudoku" in await member.say("/sudoku", file=file)


@pytest.mark.parametrize(("way", "most"), [("digit by digit", 1.5), ("in the order of the hints", 2.3)])
async def test_a_medium_puzzle_takes_few_taps(chat, way, most):
    assert await taps_a_digit(chat, "medium", way) <= most


async def test_undo_keeps_the_chosen_digit_and_its_keys(chat, puzzle):
    await chat.say(f"/sudoku {puzzle}")
    chosen = await chat.say("digit 3")
    await chat.press("r5c3")
    assert (await chat.press("Undo")).labels == chosen.labels


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ("b4 r5c3 r5c3-4 r5c3+4 r5c3=3", "7 5 3˙"),
        ("r5c3=3 r5c3 r5c3=0 home", "cells to go"),
        ("d0", "Tap a digit"),
        ("d0 d7 p2 home confirm /solve", "Solved"),
    ],
)
async def test_the_keys_of_the_first_release_still_work(chat, puzzle, entries, shown):
    board = await chat.say(f"/sudoku {puzzle}")
    for entry in entries.split():
        screen = await chat.press(data=board.button("← Box 4").data.removesuffix("b4") + entry)
        assert not screen.toast
    assert shown in screen
