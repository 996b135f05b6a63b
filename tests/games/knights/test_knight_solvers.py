from random import Random

import pytest

from games.budget import UNKNOWN, Budget
from games.knights.jumps import jumps, shortest_path
from games.knights.tours import complete_tour, tour
from games.squares import read_square
from tests.games.checkers import is_jump, is_route, is_tour


def plainly_completes(path, size):
    if len(path) == size * size:
        return True
    return any(plainly_completes([*path, s], size) for s in jumps(size)[path[-1]] if s not in path)


def test_the_table_of_jumps():
    assert [set(near) for near in jumps(6)] == [{b for b in range(36) if is_jump(a, b, 6)} for a in range(36)]


@pytest.mark.parametrize("size", range(5, 11))
def test_a_tour_from_every_square_but_the_rarer_colour(size):
    for start in range(size * size):
        if size % 2 and start % 2:
            assert tour(size, start, nodes=0) is None
        else:
            route = tour(size, start)
            assert route[0] == start
            assert is_tour(route, size)


@pytest.mark.parametrize("size", range(11, 27))
def test_a_tour_of_each_large_board(size):
    assert is_tour(tour(size, 2 * size + 2), size)


def test_small_boards_have_no_tour():
    assert tour(1, 0) == (0,)
    assert all(tour(size, start, nodes=100) is None for size in (2, 3, 4) for start in range(size * size))


def test_a_search_past_its_budget_says_so():
    assert tour(8, 0, nodes=3) is UNKNOWN


@pytest.mark.parametrize(("size", "least"), [(5, 6), (6, 15)])
def test_pruning_agrees_with_trying_every_jump(size, least):
    rng, answers = Random(size), []
    for _ in range(150):
        path = list(tour(size, rng.choice((0, 2, 2 * size + 2)))[: rng.randrange(least, size * size)])
        for _ in range(rng.randrange(7)):
            if onward := [square for square in jumps(size)[path[-1]] if square not in path]:
                path.append(rng.choice(onward))
        route = complete_tour(size, path, Budget(10_000))
        assert (route is not None) == plainly_completes(path, size)
        assert route is None or (is_tour(route, size) and list(route[: len(path)]) == path)
        answers.append(route is None)
    assert 15 < sum(answers) < 135


@pytest.mark.parametrize("path", [(), (0, 1), (0, 10, 0), (64,)])
def test_a_path_that_no_knight_made_is_an_error(path):
    with pytest.raises(ValueError, match="square"):
        complete_tour(8, path, Budget(10))


@pytest.mark.parametrize(("start", "target", "count"), [("d4", "f6", 4), ("a1", "h8", 6), ("a1", "a1", 0)])
def test_the_known_distances(start, target, count):
    ends = read_square(start, 8), read_square(target, 8)
    route = shortest_path(8, *ends)
    assert (route[0], route[-1], len(route) - 1) == (*ends, count)
    assert is_route(route, 8)


def test_a_path_goes_around_blocked_squares():
    assert shortest_path(8, 0, 20) == (0, 10, 20)
    assert len(shortest_path(8, 0, 20, {10})) == 5
    assert shortest_path(8, 0, 20, {10, 17}) is None
    assert shortest_path(8, 0, 10, {10}) is None
    assert shortest_path(3, 0, 4) is None
