from itertools import permutations
from random import Random

import pytest

from bot.views.magic import MagicView
from games.budget import UNKNOWN
from games.magic.construct import one_square
from games.magic.game import MagicSetup
from games.magic.solver import all_squares, count_squares, random_square
from tests.games.checkers import is_magic
from tests.games.table import Table

# From a1: 2 7 6, 9 5 1, 4 3 8, with a1 and b1 given
PUZZLE = MagicSetup(3, (2, 7, 6, 9, 5, 1, 4, 3, 8), (2, 7, 0, 0, 0, 0, 0, 0, 0))


@pytest.fixture(scope="module")
def order_4():
    return all_squares(4)


def test_the_known_counts(order_4):
    assert [count_squares(size) for size in (1, 2, 3)] == [1, 0, 8]
    assert len(set(order_4)) == 7040
    assert all(is_magic(grid, 4) for grid in order_4)


def test_the_search_agrees_with_trying_every_permutation():
    every = (grid for grid in permutations(range(1, 10)) if grid[0] + grid[1] + grid[2] == 15)
    assert all_squares(3) == [grid for grid in every if sum(grid[::3]) == 15 and is_magic(grid, 3)]


def test_one_square_of_every_order():
    assert one_square(2) is None
    assert all(is_magic(one_square(size), size) for size in (1, *range(3, 27)))


def test_a_search_past_its_budget_says_so():
    assert count_squares(5, nodes=1000) is UNKNOWN
    assert random_square(12, Random(0), nodes=1000) is UNKNOWN


def test_a_deal_has_one_solution(order_4):
    for seed in range(6):
        setup = Table(MagicView(), size=4, seed=seed).setup
        givens = [(square, number) for square, number in enumerate(setup.givens) if number]
        assert [grid for grid in order_4 if all(grid[s] == n for s, n in givens)] == [setup.solution]
        assert len(givens) <= 8


def test_deals_of_order_5_are_magic_and_differ():
    solutions = {Table(MagicView(), size=5, seed=seed).setup.solution for seed in range(5)}
    assert len(solutions) == 5
    assert all(is_magic(grid, 5) for grid in solutions)


@pytest.mark.parametrize("text", ["c1=6", "C1 6", "с1 = 6.", "c1:6", "c1-6"])
def test_a_move_as_people_type_it(text):
    table = Table(MagicView(), PUZZLE)
    table.say(text)
    assert table.state.grid[2] == 6
    assert [key.label for key in table.board().keys[2][2:]] == ["(6)", "15✓"]


def test_a_square_is_selected_and_then_filled_or_erased():
    table = Table(MagicView(), PUZZLE)
    assert table.say("6") is None
    table.press("c1")
    assert {"c1=6", "-c1"} <= set(table.entries())
    assert "c1=7" not in table.entries()
    table.say("6")
    assert (table.state.grid[2], table.cursor) == (6, "")
    table.press("-c1")
    assert table.state.grid == PUZZLE.givens


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("a1=3", "The 2 on a1 came with the puzzle"),
        ("b1", "The 7 on b1 came with the puzzle"),
        ("c1=7", "7 is already on b1"),
        ("c1=6 c2=6", "6 is already on c1"),
        ("c1=10", "takes 1 to 9"),
        ("c1=" + "9" * 5000, "a number from 1 to 9"),
        ("c1=six", "a number from 1 to 9"),
        ("d1=6", "no d1 on this board"),
    ],
    ids=lambda text: text[:12],
)
def test_a_refusal_names_its_cause_and_writes_nothing(text, answer):
    table = Table(MagicView(), PUZZLE)
    assert answer in table.say(text)
    assert table.moves == []


def test_a_hint_gives_its_reason():
    table = Table(MagicView(), PUZZLE)
    assert "in row 1 needed 6 more, and only one square was empty. So c1 is <b>6</b>." in table.hint()
    assert "They cross at" in table.hint()


def test_a_dead_position_says_how_far_to_go_back():
    table = Table(MagicView(), PUZZLE)
    table.say("b2=5 c1=8 b3=3 a2=9")
    assert "The sum in row 1 is 17, not 15. Undo" in table.board().text
    assert "With 8 on c1, the lines can't all add up. Take back 3 moves" in table.hint()
    table.say("c1=6")
    assert "Go back" not in table.hint()


def test_a_full_grid_with_wrong_sums_stays_open():
    table = Table(MagicView(), PUZZLE)
    table.say("c1=6 a2=9 b2=5 c2=1 a3=4 b3=8 c3=3")
    assert table.outcome is None
    assert "The sum in column b is 20" in table.board().text
    table.say("-c3 b3=3 c3=8")
    assert table.outcome.won
