import re
from random import Random

import pytest

from bot.locales import translator
from bot.views.knights import KnightView, TourView
from games.budget import Budget
from games.knights.advice import tour_hint
from games.knights.jumps import jumps, shortest_path
from games.knights.tours import complete_tour, tour
from games.knights.walk import KnightSetup
from games.squares import square_names
from tests.games.checkers import is_route, is_tour
from tests.games.table import Table

TOUR = KnightSetup(6, tour(6, 0))
PATH = KnightSetup(8, shortest_path(8, 0, 63, {17}), (17,))  # a1 to h8 in six, with b3 blocked


@pytest.mark.parametrize("size", range(5, 9))
def test_deals_can_be_solved(size):
    for seed in range(20):
        assert is_tour(Table(TourView(), size=size, seed=seed).setup.solution, size)
        setup = Table(KnightView(), size=size, seed=seed).setup
        assert is_route(setup.solution, size)
        assert not set(setup.solution) & set(setup.blocked)
        assert len(setup.solution) > 4


def test_only_legal_jumps_are_offered():
    table = Table(TourView(), TOUR)
    assert set(table.entries()) == {"b3", "c2"}
    table.press("b3")
    assert set(table.entries()) == {"a5", "c5", "d4", "d2", "c1"}
    assert Table(KnightView(), PATH).entries() == ["c2"]


def test_a_refusal_names_its_cause_and_makes_no_jump():
    touring, racing = Table(TourView(), TOUR), Table(KnightView(), PATH)
    assert "can't jump from b3 to b4" in touring.say("b3 b4")
    assert "already been on a1" in touring.say("b3 a1")
    assert "b3 is blocked" in racing.say("b3")
    assert "up to 100 moves" in racing.say("c2 a1 " * 51)
    assert touring.moves == racing.moves == []


def test_a_double_tap_is_one_jump():
    table = Table(TourView(), TOUR)
    assert table.press("b3") == table.press("b3") == ""
    assert len(table.moves) == 1


@pytest.mark.parametrize("joint", [" ", "-", " → ", ", ", "", "\n", " N", " К"])
def test_a_whole_tour_in_one_message(joint):
    table = Table(TourView(), TOUR)
    table.say(joint.join(square_names(TOUR.solution, 6)))
    assert table.outcome.won
    assert (table.points(), table.points(hints=2)) == (12, 8)


@pytest.mark.parametrize("size", range(5, 9))
def test_a_dead_end_is_no_loss_and_the_hint_goes_back_just_far_enough(size):
    for seed in range(8):
        table, rng = Table(TourView(), size=size, seed=seed), Random(seed)
        while entries := table.entries():
            table.press(rng.choice(entries))
        assert table.outcome is None
        assert "nowhere to jump. Undo" in table.board().text
        back = int(re.search(r"/undo (\d+)", table.hint())[1])
        path = table.state.path
        assert complete_tour(size, path[: len(path) - back + 1], Budget(10_000)) is None
        table.undo(back)
        assert "/undo" not in table.hint()


def test_wandering_meets_every_reason():
    reasons = set()
    for seed in range(8):
        table, rng = Table(TourView(), TOUR), Random(seed)
        while entries := table.entries():
            table.press(rng.choice(entries))
            reasons.add(tour_hint(table.state).data["reason"])
    assert reasons == {"only", "fewest", "avoid", "stuck", "cut_off", "two_ends", "exhausted"}


def test_a_hint_past_its_budget_says_that_it_could_not_tell():
    table = Table(TourView(), TOUR)
    table.say(({"b3", "c2"} - set(square_names(TOUR.solution[:2], 6))).pop())
    assert "couldn't tell" in table.view.refusal(tour_hint(table.state, nodes=0), translator("en"))


@pytest.mark.parametrize(("detours", "points"), [(0, 6), (1, 4), (2, 2), (3, 0), (9, 0)])
def test_a_path_is_scored_against_the_shortest(detours, points):
    table = Table(KnightView(), PATH)
    table.say("c2 a1 " * detours + " ".join(square_names(PATH.solution, 8)))
    assert table.points() == points
    assert ("no path is shorter" if detours == 0 else f"{2 * detours} more than") in table.board().text


def test_a_hint_leads_on_from_a_detour_and_says_how_to_undo_it():
    table = Table(KnightView(), PATH)
    table.say("c2 a1")
    assert "/undo 2" in table.hint()
    table.undo(2)
    assert table.state.path == (0, 10)
    assert "It is 4 jumps from the target" in table.hint()


def test_a_path_has_a_limit():
    table = Table(KnightView(), PATH)
    table.say("c2 a1 " * 49 + "c2")
    assert "worn out" in table.say("a1")
    assert "worn out. Undo" in table.board().text
    assert "Take back 98 moves" in table.hint()


@pytest.mark.parametrize("size", [6, 7, 8])
def test_a_scored_tour_starts_after_a_given_opening(size):
    table = Table(TourView(), size=size)
    assert (table.state.path, table.moves) == (table.setup.solution[: size + 1], [])
    assert f"I made the first {size} jumps" in table.board().text
    table.say(" ".join(square_names(table.setup.solution[size + 1 :], size)))
    assert table.outcome.won
    assert is_tour(table.state.path, size)


def test_a_learnt_closed_tour_does_not_fit_the_opening():
    learnt = next(route for start in range(36) if (route := tour(6, start))[-1] in jumps(6)[start])
    for seed in range(20):
        table = Table(TourView(), size=6, seed=seed)
        for way in learnt, learnt[::-1]:
            here = way.index(table.state.knight)
            assert "already been" in table.say(" ".join(square_names((way[here:] + way[:here])[:30], 6)))
