import json
from dataclasses import replace

import pytest

from games.sudoku.grid import candidates, digits
from games.sudoku.logic import Proof, Step, explain, next_digit, stock
from tests.games.sudoku.logic import naive
from tests.games.sudoku.logic.positions import DEEPEST, DEEPEST_STRUCK

GRID, MASKS = stock.positions("contradiction")[0]
STRUCK = {(9 * int(row) + int(column) - 10, int(digit)) for row, column, digit in DEEPEST_STRUCK.split()}


@pytest.fixture(scope="module")
def deepest():
    masks = candidates(naive.parse(DEEPEST))
    for cell, digit in STRUCK:
        masks[cell] ^= 1 << digit - 1
    return list(next_digit(naive.parse(DEEPEST), masks))


def test_a_proof_holds_and_has_no_line_to_spare():
    proof = next_digit(GRID, MASKS)[0].proof
    marks = {
        (cell, digit) for cell, digit in naive.possible(GRID) if GRID[cell] or digit in digits(MASKS[cell])
    }
    assert naive.proof_holds(proof, marks)
    assert proof.lines
    for index in range(len(proof.lines)):
        shorter = replace(proof, lines=proof.lines[:index] + proof.lines[index + 1 :])
        assert not naive.proof_holds(shorter, marks)


def test_nested_proofs_hold_line_by_line(deepest):
    assert {step.proof.depth for step in deepest if step.proof} == {1, 2, 3}
    grid = naive.parse(DEEPEST)
    assert naive.replay(grid, deepest, naive.possible(grid) - STRUCK).count(0) == grid.count(0) - 1


def test_nested_proofs_survive_json(deepest):
    assert [Step.from_data(json.loads(json.dumps(step.to_data()))) for step in deepest] == deepest


def test_a_proof_counts_the_statements_of_its_inner_proofs():
    inner = next_digit(GRID, MASKS)[0].proof
    outer = Proof(0, 1, (inner, inner), inner.clash)
    assert (outer.depth, outer.length) == (2, 2 + 2 * (2 + len(inner.lines)))


def test_past_the_budget_there_is_no_answer():
    assert next_digit(GRID, MASKS, budget=3) is None
    assert not any(step.proof for step in explain(GRID, budget=3))
