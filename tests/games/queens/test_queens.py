from itertools import permutations

import pytest

from bot.views.queens import QueensView
from games.budget import UNKNOWN
from games.queens.game import QueensSetup
from games.queens.reasoning import attacked, deduce
from games.queens.solver import all_placements, canonical, count_placements, one_placement
from games.squares import square_name
from tests.games.checkers import is_placement
from tests.games.table import Table

# d1 b2 e3 h4 f5 a6 c7 g8, with b2, h4 and a6 given
PUZZLE = QueensSetup((3, 9, 20, 31, 37, 40, 50, 62), (9, 31, 40))


def test_the_known_counts():
    counts = [count_placements(size) for size in range(1, 13)]
    assert counts == [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]


def test_the_92_are_12_up_to_symmetry():
    assert len({canonical(placement) for placement in all_placements(8)}) == 12


@pytest.mark.parametrize("size", range(1, 8))
def test_the_search_agrees_with_trying_every_permutation(size):
    every = (tuple(r * size + f for r, f in enumerate(files)) for files in permutations(range(size)))
    assert all_placements(size) == [squares for squares in every if is_placement(squares, size)]


def test_one_placement_of_every_size():
    assert one_placement(2) is one_placement(3) is None
    assert all(is_placement(one_placement(size), size) for size in (1, *range(4, 27)))


def test_a_search_past_its_budget_says_so():
    assert count_placements(26, nodes=1000) is UNKNOWN


@pytest.mark.parametrize("size", range(4, 9))
def test_a_deal_has_one_solution_and_few_givens(size):
    for seed in range(10):
        setup = Table(QueensView(), size=size, seed=seed).setup
        assert [p for p in all_placements(size) if set(setup.givens) <= set(p)] == [setup.solution]
        assert len(setup.givens) <= (size + 1) // 2


def test_every_reason_is_true():
    trials = 0
    for seed in range(20):
        queens = list(Table(QueensView(), seed=seed).setup.givens)
        while deduction := deduce(queens, 8):
            assert {deduction.square, *(rival.square for rival in deduction.rivals)} == set(
                deduction.line.safe
            )
            for rival in deduction.rivals:
                imagined, line = [*queens, rival.square, *rival.forced], rival.starved
                squares = {s for s in range(64) if divmod(s, 8)[line.kind == "column"] == line.index}
                assert squares <= attacked(imagined, 8) - set(imagined)
                trials += 1
            queens.append(deduction.square)
        assert is_placement(queens, 8)
    assert trials > 10


def test_a_hint_gives_its_reason():
    table = Table(QueensView(), PUZZLE)
    assert "On g1 it would force f3, leaving no safe square in row 5. So it goes on d1." in table.hint()
    assert "The only safe square in row 3 was e3" in table.hint()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("c3", "c3 is attacked by the queen on b2"),
        ("d1 g1", "g1 is attacked by the queen on d1"),
        ("-b2", "The queen on b2 came with the puzzle"),
        ("-d1", "no queen on d1"),
        ("d1 d1", "already have a queen on d1"),
        ("j4", "no j4 on this board"),
    ],
)
def test_a_refusal_names_its_cause_and_places_nothing(text, answer):
    table = Table(QueensView(), PUZZLE)
    assert answer in table.say(text)
    assert table.moves == []


def test_a_queen_can_be_taken_off():
    table = Table(QueensView(), PUZZLE)
    table.say("Qg1")
    assert "-g1" in table.entries()
    table.press("-g1")
    assert table.state == table.game.start(PUZZLE)


def test_a_dead_position_says_how_far_to_go_back():
    table = Table(QueensView(), PUZZLE)
    table.say("c7, g1 f3")
    assert "No safe square is left in column d. Undo" in table.board().text
    assert table.outcome is None
    assert "With a queen on g1, the others can't all be placed. Take back 2 moves" in table.hint()
    table.undo(2)
    assert "Take back" not in table.hint()


def test_solving_by_typing():
    table = Table(QueensView(), PUZZLE)
    table.say(" ".join(square_name(square, 8) for square in PUZZLE.solution if square not in PUZZLE.givens))
    assert table.outcome.won
    assert [table.points(hints) for hints in range(5)] == [3, 2, 1, 0, 0]
