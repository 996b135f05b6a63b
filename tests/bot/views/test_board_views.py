"""What holds for snake and the four chessboard puzzles alike."""

import re
import subprocess
import sys
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.knights import KnightView, TourView
from bot.views.magic import MagicView
from bot.views.queens import QueensView
from bot.views.snake import SnakeView
from bot.views.view import MAX_BOARD_TEXT, MAX_ENTRY_BYTES, MAX_KEYS, MAX_ROW, MAX_WIDTH
from games.squares import square_names
from tests.games.table import Table

PUZZLES = [QueensView(), MagicView(), TourView(), KnightView()]
VIEWS = [SnakeView(), *PUZZLES]
every_size = pytest.mark.parametrize(
    ("view", "size"),
    [pytest.param(view, size, id=f"{view.game.kind}{size}") for view in PUZZLES for size in view.game.sizes],
)
every_view = pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.game.kind)


@cache
def smallest(view):
    return Table(view, size=view.game.sizes and view.game.sizes[0]).setup


def check_screens(table):
    for board in (table.board(), table.board("ru"), table.board("ru", group=True, contrast=True)):
        assert len(board.text) <= MAX_BOARD_TEXT
        for block in re.findall(r"<pre>(.*?)</pre>", board.text, re.DOTALL):
            assert max(map(len, block.splitlines())) <= MAX_WIDTH
        assert bool(board.keys) == (table.outcome is None)
        assert all(len(row) <= MAX_ROW for row in board.keys)
        keys = [key for row in board.keys for key in row]
        assert len(keys) <= MAX_KEYS
        assert all(key.label.strip() and len(key.entry.encode()) <= MAX_ENTRY_BYTES for key in keys)
    assert not re.search(r"[A-Za-z]{2}", re.sub(r"<[^>]*>|/undo|xc4", "", table.board("ru").text))


@every_size
def test_hints_lead_from_random_play_to_the_solution(view, size):
    table, rng = Table(view, size=size, seed=size), Random(size)
    for _ in range(12):
        if entries := table.entries():
            assert table.press(rng.choice(entries)) is not None
            check_screens(table)
    for _ in range(size * size + 1):
        if not table.outcome:
            table.hint()
            check_screens(table)
            if back := table.shown.data.get("back"):
                table.undo(back)
    assert table.outcome.won
    assert table.replay() == table.state


@every_size
def test_giving_up_reveals_a_solution_and_earns_nothing(view, size):
    table = Table(view, size=size)
    revealed = table.board(given_up=True)
    assert (table.points(), revealed.keys) == (0, ())
    if view.game.kind == "tour":  # hints may lead along another tour
        table.say(" ".join(square_names(table.setup.solution[table.setup.given :], size)))
    while not table.outcome:
        table.hint()
    assert "<pre>" in revealed.text
    assert revealed.text.split("</pre>")[0] == table.board().text.split("</pre>")[0]
    assert (table.points() == 0) == table.game.practice(table.state)


@pytest.mark.parametrize("view", PUZZLES, ids=lambda view: view.game.kind)
def test_an_open_board_is_drawn_once_and_says_how_its_squares_are_named(view):
    table = Table(view, size=5)
    assert "<pre>" not in table.board().text and "a1 is bottom left, e5 top right" in table.board().text
    assert len(table.board().keys) >= 5


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_magic_squares_unused_numbers_do_not_pass_for_a_bank_card(language):
    assert not re.search(r"\d[ -]\d", Table(MagicView(), size=5).board(language).text)


@pytest.mark.parametrize("view", PUZZLES, ids=lambda view: view.game.kind)
def test_each_hint_costs_the_share_that_its_button_shows(view):
    table, allowance = Table(view, size=view.game.sizes[-1]), view.game.hint_allowance
    while not table.outcome:
        table.hint()
    worth = table.points()
    assert [table.points(hints) for hints in range(allowance + 1)] == [
        worth * left // allowance for left in range(allowance, -1, -1)
    ]


def test_sizes_that_can_be_learnt_by_heart_are_practice():
    practice = {
        view.game.kind: [size for size in view.game.sizes if view.game.practice(Table(view, size=size).state)]
        for view in PUZZLES
    }
    assert practice == {"queens": [4, 5, 6], "magic": [3], "tour": [5], "knight": []}


@pytest.mark.parametrize("level", [None, "live"])
def test_snake_screens(level):
    table, rng = Table(SnakeView(), level=level), Random(1)
    while not table.outcome:
        table.press(rng.choice(table.entries()))
        check_screens(table)
        if due := table.game.tick(table.state):
            table.make(due[1])
    assert "💥" in table.board().text


@every_view
@pytest.mark.parametrize("text", ["", "hello", "crane", "b2b sales", "r5c3=7", "53 7", "в 5 часов", "<b>"])
def test_talk_and_other_games_moves_are_left_alone(view, text):
    assert Table(view, size=view.game.sizes and view.game.sizes[0]).say(text) is None


@given(st.lists(st.text("abcdeвuлr0123459=- ,²٣➡", max_size=6), max_size=8), st.booleans())
def test_any_entries_leave_a_board_that_can_be_drawn(texts, pressed):
    for view in VIEWS:
        table = Table(view, smallest(view))
        for text in texts:
            table.say(text, pressed=pressed)
        check_screens(table)


def test_importing_them_does_not_import_numpy():
    modules = ", ".join(["sys", "bot.cli.solve", *(type(view).__module__ for view in VIEWS)])
    subprocess.run([sys.executable, "-c", f"import {modules}; sys.exit('numpy' in sys.modules)"], check=True)
