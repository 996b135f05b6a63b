from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.sudoku.grid import candidates, digits
from games.sudoku.position import first_clash, from_line
from games.sudoku.solver import Verdict, is_forced, solve
from tests.games.sudoku.samples import NO_SOLUTION_LINE, PUZZLE, SOLUTION, TWO_SOLUTIONS_LINE, shuffled


def plain_solutions(grid):
    """The plain twin: try each digit in the cell that has the fewest."""
    masks = candidates(grid)
    blanks = [cell for cell in range(81) if not grid[cell]]
    if not blanks:
        yield grid
        return
    cell = min(blanks, key=lambda cell: masks[cell].bit_count())
    for digit in digits(masks[cell]):
        yield from plain_solutions((*grid[:cell], digit, *grid[cell + 1 :]))


def completes(puzzle, grid):
    return all(grid) and not first_clash(grid) and all(a in (0, b) for a, b in zip(puzzle, grid, strict=True))


@pytest.mark.parametrize(
    ("grid", "verdict", "count"),
    [
        (PUZZLE, Verdict.ONE, 1),
        (SOLUTION, Verdict.ONE, 1),
        (from_line(TWO_SOLUTIONS_LINE), Verdict.MANY, 2),
        ((0,) * 81, Verdict.MANY, 2),
        (from_line(NO_SOLUTION_LINE), Verdict.NONE, 0),
        ((5, 5, *[0] * 79), Verdict.NONE, 0),
        ((4, *SOLUTION[1:]), Verdict.NONE, 0),
    ],
)
def test_verdicts(grid, verdict, count):
    result = solve(grid)
    assert (result.verdict, len(set(result.solutions))) == (verdict, count)
    assert all(completes(grid, solution) for solution in result.solutions)


def test_past_the_budget_the_answer_is_unknown():
    assert solve((0,) * 81, budget=5).verdict is Verdict.UNKNOWN
    assert solve(from_line(TWO_SOLUTIONS_LINE), budget=2).verdict is Verdict.UNKNOWN
    assert not is_forced(PUZZLE, 0, SOLUTION[0], budget=0)


@given(st.integers(0, 10**6), st.integers(28, 45), st.booleans())
def test_it_agrees_with_a_plain_search(seed, givens, spoil):
    rng = Random(seed)
    kept = rng.sample(range(81), givens)
    grid = [digit if cell in kept else 0 for cell, digit in enumerate(shuffled(SOLUTION, rng))]
    if spoil:
        cell = grid.index(0)
        grid[cell] = rng.choice(digits(candidates(grid)[cell]))
    grid = tuple(grid)
    result = solve(grid)
    assert len(set(result.solutions)) == len(list(islice(plain_solutions(grid), 2)))
    assert all(completes(grid, solution) for solution in result.solutions)


def test_a_digit_is_forced_only_where_the_solutions_agree():
    grid = from_line(TWO_SOLUTIONS_LINE)
    assert not is_forced(grid, 2, SOLUTION[2])
    assert is_forced((0, *grid[1:]), 0, SOLUTION[0])


def test_puzzles_that_stall_simple_solvers_take_few_nodes(reference_data):
    lines, rng = (reference_data / "sudoku" / "pathological.txt").read_text().split(), Random(0)
    for line, verdict in zip(lines, (Verdict.NONE, Verdict.MANY), strict=True):
        assert {solve(shuffled(from_line(line), rng), budget=1000).verdict for _ in range(20)} == {verdict}


def test_hard_puzzles_have_one_solution(reference_data):
    for grid in map(from_line, (reference_data / "sudoku" / "top95.txt").read_text().split()):
        result = solve(grid)
        assert result.verdict is Verdict.ONE
        assert completes(grid, result.solutions[0])
