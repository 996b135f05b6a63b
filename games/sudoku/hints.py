"""Hints and /solve. The solution is used only to find the player's mistakes."""

from dataclasses import replace

from games.game import Hint, Move, Player, Refusal
from games.sudoku.grid import cell_name
from games.sudoku.logic import next_digit, singles
from games.sudoku.position import to_line
from games.sudoku.state import ERASE, HINT, PLACE, RESTORE, SOLVE, TAKE_BACK, WARN, State, bit, flat, pairs

ALLOWANCE = 12  # hints that cost all of a puzzle's points


def mend(state: State) -> Move | None:
    """The move that takes back the first mistake: a wrong digit, or else a right one struck out."""
    solution = state.solution
    for cell, digit in enumerate(state.grid):
        if digit not in (0, solution[cell]):
            return Move(ERASE, numbers=(cell, digit))
    for cell, digit in enumerate(solution):
        if not state.grid[cell] and state.struck[cell] & bit(digit):
            return Move(RESTORE, numbers=(cell, digit))
    return None


def next_hint(state: State) -> Hint | Refusal:
    """A mistake takes two presses (where, and mend it) and a deduction three (where, why, do it).

    Only the first is paid for. What a deduction rules out stays out, so the next one starts from there.
    """
    if move := mend(state):
        cell, digit = move.numbers
        made = replace(move, action=TAKE_BACK) if move.action == ERASE else move
        return Hint({"mend": move.action, "cell": cell, "digit": digit}, stages=2, moves=(made,), charged=1)
    steps = next_digit(state.grid, state.candidates)
    if not steps:
        return Refusal("no_step")
    changes = [*steps[-1].place, *(candidate for step in steps for candidate in step.remove)]
    # With the grid, since a hint also tells that the digits written so far are right.
    tells = [f"{to_line(state.grid)} {changes[0]}"]
    data = {"steps": [step.to_data() for step in steps], "tells": tells}
    return Hint(data, stages=3, moves=(Move(HINT, numbers=flat(changes)),), charged=1)


def with_removals(move: Move, hint: Hint | None) -> Move:
    """A player who has read why, and places the digit themselves, keeps what the hint ruled out."""
    for hinted in hint.moves if hint else ():
        if (move.action, hinted.action) == (PLACE, HINT) and hinted.numbers[:2] == move.numbers:
            return replace(hinted, by=move.by)
    return move


def before_hint(state: State) -> State:
    """The digits and candidates from which the hint that has just been carried out reasoned."""
    if not state.last or state.last.action != HINT:
        return state
    (placed, _), *removed = pairs(state.last.numbers)
    grid, ruled_out = list(state.grid), list(state.ruled_out)
    grid[placed] = 0
    for cell, digit in removed:
        ruled_out[cell] &= ~bit(digit)
    return replace(state, grid=tuple(grid), ruled_out=tuple(ruled_out))


def fill_singles(state: State, by: Player) -> Move | Refusal:
    """Each digit costs a hint. So does learning of a mistake, or /solve would check guesses for free."""
    if mistake := mend(state):
        warning = Move(WARN, mistake.action, mistake.numbers, by, hints=1)
        if warning == state.last:
            return Refusal("mend_first", {"cell": cell_name(mistake.numbers[0])})
        return warning
    placed = [candidate for step in singles(state.grid, state.candidates) for candidate in step.place]
    if not placed:
        return Refusal("no_singles")
    return Move(SOLVE, numbers=flat(placed), by=by, hints=min(len(placed), ALLOWANCE))
