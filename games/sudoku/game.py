"""Sudoku as a game: a puzzle of ours or the player's own, with pencil marks and hints that teach."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from games.game import Entry, Game, Hint, Move, Options, Outcome, Player, Refusal, Turn, after_hints
from games.sudoku import likeness
from games.sudoku.cursor import Cursor
from games.sudoku.generator import generate
from games.sudoku.grid import cell_name
from games.sudoku.hints import ALLOWANCE, fill_singles, next_hint, with_removals
from games.sudoku.identity import fingerprint
from games.sudoku.logic import LEVELS, grade
from games.sudoku.notation import CELL, DIGIT, KEY, PRESSED_ONLY, Look, Order, parse
from games.sudoku.position import Position, from_line, to_line, to_text
from games.sudoku.reading import MAX_LINES, read_puzzles
from games.sudoku.rules import checked, only_solution
from games.sudoku.state import Setup, State, after, flat, members_of, opening
from games.words.lexicon import Lexicon

POINTS = {"easy": 30, "medium": 50, "hard": 70, "expert": 120, "master": 190}
BEYOND = "extreme"  # the level of a player's puzzle that needs a contradiction
SOLVE_ENTRY = "/solve"
COPIED_SHARE = 0.75  # of the givens; an unrelated grid has about a ninth of them at most


class Sudoku(Game[Setup, State]):
    kind = "sudoku"
    setup_type = Setup
    levels = LEVELS
    daily = Options(level="medium")
    reads_puzzles = True
    undoable = True
    slow_deal = True
    commands = ("solve",)
    hint_allowance = ALLOWANCE
    is_puzzle = staticmethod(likeness.is_puzzle)
    found_none = staticmethod(likeness.found_none)

    def deal(self, options: Options, rng: Random, words: Lexicon) -> Setup | Refusal:
        level = options.level or LEVELS[0]
        if not (made := generate(level, rng)):
            return Refusal("not_generated")
        puzzle, solution = made
        return Setup(to_line(puzzle), to_line(solution), level)

    def read(self, source: bytes | str, number: int = 1) -> Setup | Refusal:
        # One more than is wanted shows whether the file has several.
        found = list(islice(read_puzzles(source), min(max(number, 0), MAX_LINES) + 1))
        if not 1 <= number <= len(found):
            return Refusal("no_such_puzzle", {"count": sum(1 for _ in read_puzzles(source))})
        puzzle = found[number - 1]
        return puzzle if isinstance(puzzle, Refusal) else _own(puzzle, number if len(found) > 1 else 0)

    def copied(self, source: bytes | str, number: int, setups: Sequence[Setup]) -> int | None:
        puzzle = next(islice(read_puzzles(source), min(max(number, 1), MAX_LINES) - 1, None), None)
        if puzzle is None or isinstance(puzzle, Refusal):
            return None
        for index, setup in enumerate(setups):
            givens = [(cell, digit) for cell, digit in enumerate(from_line(setup.puzzle)) if digit]
            if sum(puzzle.grid[cell] == digit for cell, digit in givens) >= COPIED_SHARE * len(givens):
                return index
        return None

    def identity(self, setup: Setup) -> str:
        return fingerprint(from_line(setup.solution))

    def start(self, setup: Setup) -> State:
        return opening(setup)

    def interpret(self, state: State, entry: Entry, words: Lexicon) -> Turn | Refusal | None:
        if entry.text == SOLVE_ENTRY:
            move = fill_singles(state, entry.by)
            return move if isinstance(move, Refusal) else Turn((move,))
        asked = parse(entry.text)
        if isinstance(asked, Look):
            return _looking(state, asked, entry)
        return _playing(state, asked, entry) if isinstance(asked, tuple) else asked

    def apply(self, state: State, move: Move) -> State:
        return after(state, move)

    def cursor_after_undo(self, cursor: str) -> str:
        return str(replace(Cursor.read(cursor), page=0))

    def outcome(self, state: State) -> Outcome | None:
        # No move makes a clash, so a full grid is the solution.
        return Outcome(won=True) if all(state.grid) else None

    def hint(self, state: State, words: Lexicon) -> Hint | Refusal:
        return next_hint(state)

    def points(self, state: State, hints: Mapping[Player, int], owner: Player) -> Mapping[Player, int]:
        if not self.outcome(state):
            return {}
        return {
            owner: after_hints(POINTS.get(state.setup.level, 0), sum(hints.values()), self.hint_allowance)
        }

    def export(self, state: State) -> str:
        return to_text(state.position)


def _own(position: Position, number: int) -> Setup | Refusal:
    solution = only_solution(position)
    if isinstance(solution, Refusal):
        return solution
    if all(position.givens):
        return Refusal("complete")
    if all(position.grid):  # the export of a finished game is played afresh
        position = Position(position.givens)
    return Setup(
        to_line(position.givens),
        to_line(solution),
        grade(position.givens, LEVELS[-1]) or BEYOND,
        entered=to_line(position.entered) if any(position.entered) else "",
        struck=flat(members_of(position.struck)),
        number=number,
        notes=flat(members_of(position.notes)),
    )


def _playing(state: State, orders: Sequence[Order], entry: Entry) -> Turn | Refusal:
    moves: list[Move] = []
    for order in orders:
        move = checked(state, order, entry.by)
        if isinstance(move, Refusal):
            several = {"at": cell_name(order.cell)} if len(orders) > 1 else {}
            return Refusal(move.reason, {**move.details, **several})
        if not moves:
            move = with_removals(move, entry.hint)
        moves.append(move)
        state = after(state, move)
    return Turn(tuple(moves), str(Cursor.read(entry.cursor).after(orders[-1])))


def _looking(state: State, look: Look, entry: Entry) -> Turn | Refusal | None:
    cursor = Cursor.read(entry.cursor)
    if look.view in PRESSED_ONLY and not entry.pressed:
        return None
    if look.view == KEY:
        if cursor.look.view == CELL:
            return _playing(state, [Order(cursor.pen, cursor.look.number, (look.number,))], entry)
        look = Look(DIGIT, look.number)
    if look.view == CELL and (given := state.givens[look.number]):
        return Refusal("given", {"cell": cell_name(look.number), "digit": given})
    return Turn(cursor=str(cursor.looking(look, state.grid)))
