"""A game in progress, and the moves that change it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import and_, or_, xor

from games.game import Move
from games.sudoku.grid import PEERS, Grid, candidates, digits
from games.sudoku.position import NOTHING, Position, from_line

# The numbers of a move are pairs of a cell and a digit.
PLACE = "place"
ERASE = "erase"  # as an order; as a stored move it leaves the pencil marks rubbed out
TAKE_BACK = "take_back"  # erases a digit, and brings back the pencil marks that it rubbed out
CLEAR_NOTES = "clear_notes"  # rubs out all of a cell's pencil marks
STRIKE = "strike"
RESTORE = "restore"
NOTE = "note"  # writes a pencil mark, or rubs it out if it is there
HINT = "hint"  # places the first pair, and rules out the others
SOLVE = "solve"  # places every pair
WARN = "warn"  # /solve met a mistake, which is the pair; it changes nothing

Candidate = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Setup:
    puzzle: str  # 81 signs, with "." for a blank
    solution: str
    level: str
    entered: str = ""  # the player's digits in a position that was loaded, written like `puzzle`
    struck: tuple[int, ...] = ()  # and its struck candidates, as pairs
    number: int = 0  # which puzzle of a file with several
    notes: tuple[int, ...] = ()  # the pencil marks of a position that was loaded, as pairs


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    givens: Grid
    grid: Grid
    struck: tuple[int, ...] = NOTHING  # masks, by the player, who may be wrong
    ruled_out: tuple[int, ...] = NOTHING  # masks, by hints, for good
    last: Move | None = None
    notes: tuple[int, ...] = NOTHING  # masks of the player's own pencil marks, which hints ignore
    rubbed: tuple[int, ...] = NOTHING  # masks of the pencil marks that digits on the grid rubbed out

    @property
    def solution(self) -> Grid:
        return from_line(self.setup.solution)

    @property
    def candidates(self) -> list[int]:
        masks = zip(candidates(self.grid), self.struck, self.ruled_out, strict=True)
        return [legal & ~(struck | ruled_out) for legal, struck, ruled_out in masks]

    @property
    def restorable(self) -> list[int]:
        """The candidates that are missing only because the player struck them."""
        masks = zip(candidates(self.grid), self.struck, self.ruled_out, strict=True)
        return [legal & struck & ~ruled_out for legal, struck, ruled_out in masks]

    @property
    def position(self) -> Position:
        entered = tuple(digit - given for digit, given in zip(self.grid, self.givens, strict=True))
        gone = (struck | ruled_out for struck, ruled_out in zip(self.struck, self.ruled_out, strict=True))
        return Position(self.givens, entered, tuple(gone), self.notes)


def bit(digit: int) -> int:
    return 1 << digit - 1


def flat(candidates: Iterable[Candidate]) -> tuple[int, ...]:
    return tuple(number for candidate in candidates for number in candidate)


def pairs(numbers: tuple[int, ...]) -> Iterator[Candidate]:
    return zip(numbers[::2], numbers[1::2], strict=True)


def members_of(masks: Iterable[int]) -> Iterator[Candidate]:
    return ((cell, digit) for cell, mask in enumerate(masks) for digit in digits(mask))


def opening(setup: Setup) -> State:
    givens = from_line(setup.puzzle)
    grid = Position(givens, from_line(setup.entered)).grid if setup.entered else givens
    return State(
        setup, givens, grid, _adding(NOTHING, pairs(setup.struck)), notes=_adding(NOTHING, pairs(setup.notes))
    )


def after(state: State, move: Move) -> State:
    changes = list(pairs(move.numbers))
    state = replace(state, last=move)
    if move.action in (PLACE, SOLVE):
        return _writing(state, changes)
    if move.action in (ERASE, TAKE_BACK):
        return _erasing(state, [cell for cell, _ in changes], restoring=move.action == TAKE_BACK)
    if move.action == STRIKE:
        return replace(state, struck=_adding(state.struck, changes))
    if move.action == RESTORE:
        return replace(state, struck=_without(state.struck, _adding(NOTHING, changes)))
    if move.action == NOTE:
        flipped = _adding(NOTHING, changes)
        notes = tuple(map(xor, state.notes, flipped))
        return replace(state, notes=notes, rubbed=_without(state.rubbed, flipped))
    if move.action == CLEAR_NOTES:
        gone = _adding(NOTHING, ((cell, digit) for cell, _ in changes for digit in range(1, 10)))
        return replace(state, notes=_without(state.notes, gone), rubbed=_without(state.rubbed, gone))
    if move.action == HINT:
        return replace(_writing(state, changes[:1]), ruled_out=_adding(state.ruled_out, changes[1:]))
    return state


def _writing(state: State, changes: Iterable[Candidate]) -> State:
    """A digit rubs out its cell's pencil marks, and its own in the cells that see it."""
    grid, notes = list(state.grid), list(state.notes)
    for cell, digit in changes:
        grid[cell], notes[cell] = digit, 0
        for peer in PEERS[cell]:
            notes[peer] &= ~bit(digit)
    rubbed = tuple(map(or_, state.rubbed, _without(state.notes, notes)))
    return replace(state, grid=tuple(grid), notes=tuple(notes), rubbed=rubbed)


def _erasing(state: State, cells: Sequence[int], restoring: bool) -> State:
    """A mark that another digit still rules out waits until that one is erased too."""
    grid = tuple(0 if cell in cells else digit for cell, digit in enumerate(state.grid))
    freed = tuple(map(and_, state.rubbed, candidates(grid)))
    notes = tuple(map(or_, state.notes, freed)) if restoring else state.notes
    return replace(state, grid=grid, notes=notes, rubbed=_without(state.rubbed, freed))


def _without(masks: Sequence[int], gone: Sequence[int]) -> tuple[int, ...]:
    return tuple(mask & ~lost for mask, lost in zip(masks, gone, strict=True))


def _adding(masks: tuple[int, ...], changes: Iterable[Candidate]) -> tuple[int, ...]:
    added = list(masks)
    for cell, digit in changes:
        added[cell] |= bit(digit)
    return tuple(added)
