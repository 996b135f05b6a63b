"""Which moves are allowed, and which grids are fit to play."""

from games.game import Data, Move, Player, Refusal
from games.sudoku.grid import Grid, cell_name
from games.sudoku.notation import Order
from games.sudoku.position import UNIT_KINDS, Position, first_clash, rival
from games.sudoku.solver import Verdict, solve
from games.sudoku.state import CLEAR_NOTES, ERASE, NOTE, PLACE, STRIKE, TAKE_BACK, State, bit, flat


def checked(state: State, order: Order, by: Player) -> Move | Refusal:
    """A legal move need not be right: only a hint says so."""
    cell, held = order.cell, state.grid[order.cell]
    about = {"cell": cell_name(cell), "digit": held}
    if state.givens[cell]:
        return Refusal("given", about)
    if order.action == ERASE:
        if not held and not state.notes[cell]:
            return Refusal("empty", about)
        return Move(TAKE_BACK if held else CLEAR_NOTES, numbers=(cell, held), by=by)
    if held:
        return Refusal("filled", about)
    for digit in order.digits:
        if order.action != NOTE and (refusal := _against(state, order.action, cell, digit)):
            return refusal
    return Move(order.action, numbers=flat((cell, digit) for digit in order.digits), by=by)


def _against(state: State, action: str, cell: int, digit: int) -> Refusal | None:
    about = {"cell": cell_name(cell), "digit": digit}
    if found := rival(state.grid, cell, digit):
        return Refusal("taken", {**about, **_unit(found[0]), "other": cell_name(found[1])})
    if action == PLACE:
        return None
    is_candidate = state.candidates[cell] & bit(digit)
    if action == STRIKE:
        return None if is_candidate else Refusal("struck_already", about)
    if state.ruled_out[cell] & bit(digit):
        return Refusal("ruled_out", about)
    return Refusal("not_struck", about) if is_candidate else None


def _unit(unit: int) -> Data:
    return {"unit": UNIT_KINDS[unit // 9], "number": unit % 9 + 1}


def only_solution(position: Position) -> Grid | Refusal:
    """The solution of the givens. The player's digits may be wrong, so long as they do not clash."""
    grid = position.grid
    if clash := first_clash(grid):
        unit, cell, other = clash
        cells = {"cell": cell_name(cell), "other": cell_name(other)}
        return Refusal("clash", {**_unit(unit), **cells, "digit": grid[cell]})
    result = solve(position.givens)
    if result.verdict is Verdict.ONE:
        return result.solutions[0]
    if result.verdict is Verdict.MANY:
        one, another = result.solutions
        cell = next(cell for cell in range(81) if one[cell] != another[cell])
        first, second = sorted((one[cell], another[cell]))
        return Refusal("many_solutions", {"cell": cell_name(cell), "first": first, "second": second})
    return Refusal("no_solution" if result.verdict is Verdict.NONE else "unknown")
