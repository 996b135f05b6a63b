"""The last resort: assume a candidate, and follow singles until some rule has no option left.

Where singles run dry, the proof makes a second assumption inside the first, refutes that, and goes
on. Every proof is pruned backwards from its clash, so only the lines that matter remain.
"""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from games.bitsets import members
from games.budget import Budget
from games.sudoku.logic.position import (
    OPTIONS,
    RIVALS,
    RULE_MARKS,
    RULES_OF,
    Finding,
    Position,
    candidate_of,
    unit_of,
)
from games.sudoku.logic.propagation import FIELD, MARK_AT, Board, follow_singles, rules_in
from games.sudoku.logic.pruning import credit, prune
from games.sudoku.logic.step import Clash, Forced, Proof, Step

_PATIENCE = 6000  # assumptions spent on comparing nested proofs, once there is one


class _Line(NamedTuple):
    """A mark that `rule` forces or, with `lines`, one that is refuted by leaving `rule` empty."""

    mark: int
    rule: int
    kills: int
    needs: int
    length: int = 1
    lines: tuple["_Line", ...] | None = None


@cache
def _forced(bit: int) -> _Line:
    mark, rule = MARK_AT[bit], bit // FIELD
    return _Line(mark, rule, RIVALS[mark], RULE_MARKS[rule] ^ 1 << mark)


def _conclude(mark: int, marks: int, lines: Sequence[_Line], empty: int) -> _Line:
    """The shortest refutation of `mark` that the lines give, by any of the rules left empty."""
    credited = credit(lines, marks & ~RIVALS[mark])
    refutations = []
    for rule in rules_in(empty):
        kept, needs = prune(credited, RULE_MARKS[rule])
        used = tuple(line for line, _ in kept)
        length = 2 + sum(line.length for line in used)
        refutations.append(_Line(mark, rule, 1 << mark, needs & ~RIVALS[mark], length, used))
    return min(refutations, key=lambda refutation: refutation.length)


def _left(marks: int, lines: Iterable[_Line]) -> int:
    """The marks that the lines leave undecided."""
    for line in lines:
        marks &= ~(line.kills | 1 << line.mark)
    return marks


def _is_current(line: _Line, marks: int) -> bool:
    """Whether a proof speaks only of marks that are still there."""
    return bool(marks >> line.mark & 1) and all(_is_current(inner, marks) for inner in line.lines or ())


def _is_paired(mark: int, marks: int) -> bool:
    """Whether removing a mark leaves a single."""
    return any((RULE_MARKS[rule] & marks).bit_count() == 2 for rule in RULES_OF[mark])


class Refuter:
    """Looks for refutations, within a budget of assumptions tried."""

    def __init__(self, budget: int) -> None:
        self._budget = Budget(budget)

    def findings(self, position: Position, max_depth: int) -> list[Finding]:
        """Refutations that hold as few assumptions at once as any can."""
        board, marks = Board.of_position(position), position.marks
        found = self._plain(board, marks)
        for depth in range(2, max_depth + 1):
            found = found or self._nested(board, marks, depth, _PATIENCE)
        return [_finding(line) for line in found]

    def _try(self, board: Board) -> tuple[Board, list[int], int]:
        self._budget.spend()
        return follow_singles(board)

    def _plain(self, board: Board, marks: int) -> list[_Line]:
        """A refutation of every mark that singles alone refute."""
        found = []
        harmless: set[int] = set()
        for mark in members(marks):
            if mark in harmless:
                continue
            _, trail, empty = self._try(board.assuming(mark))
            if empty:
                found.append(_conclude(mark, marks, [_forced(bit) for bit in trail], empty))
            else:
                # What follows from a harmless assumption is harmless too.
                harmless.update(MARK_AT[bit] for bit in trail)
        return found

    def _nested(self, board: Board, marks: int, depth: int, patience: int) -> list[_Line]:
        """Refutations of the most promising marks: one if any has one, and more while patience lasts."""

        def promise(mark: int) -> tuple[bool, int]:
            return not _is_paired(mark, marks), self._try(board.assuming(mark))[0].undecided.bit_count()

        found: list[_Line] = []
        harmless: set[int] = set()
        enough = self._budget.left - patience
        for mark in sorted(members(marks), key=promise):
            if mark not in harmless and (refutation := self._refute(board, marks, mark, depth, harmless)):
                found.append(refutation)
            if found and self._budget.left <= enough:
                break
        return found

    def _refute(self, board: Board, marks: int, mark: int, depth: int, harmless: set[int]) -> _Line | None:
        """Failing a refutation, all that followed from the mark joins `harmless`."""
        board, trail, empty = self._try(board.assuming(mark))
        lines = [_forced(bit) for bit in trail]
        left = _left(marks & ~RIVALS[mark] ^ 1 << mark, lines)
        while not empty:
            lemmas = self._plain(board, left)
            if not lemmas and depth > 2:
                lemmas = self._nested(board, left, depth - 1, patience=0)
            if not lemmas:
                harmless.update(line.mark for line in lines if line.lines is None)
                return None
            for lemma in sorted(lemmas, key=partial(self._price, board)):
                if not _is_current(lemma, left):
                    continue
                board, trail, empty = self._try(board.without(lemma.mark))
                added = [lemma, *map(_forced, trail)]
                lines += added
                left = _left(left, added)
                if empty or trail:
                    break  # with more digits in place, the other lemmas have shorter proofs
        return _conclude(mark, marks, lines, empty)

    def _price(self, board: Board, lemma: _Line) -> float:
        """Lines to read for each candidate that a lemma clears. About half its singles survive pruning."""
        after, trail, empty = self._try(board.without(lemma.mark))
        cleared = board.undecided.bit_count() - (0 if empty else after.undecided.bit_count())
        return (lemma.length + len(trail) / 2) / cleared


def _proof(refutation: _Line) -> Proof:
    lines = tuple(
        Forced(*candidate_of(line.mark), unit_of(line.rule)) if line.lines is None else _proof(line)
        for line in refutation.lines or ()
    )
    cell, digit = candidate_of(OPTIONS[refutation.rule][0])
    unit = unit_of(refutation.rule)
    clash = Clash(cell, None, None) if unit is None else Clash(None, digit, unit)
    return Proof(*candidate_of(refutation.mark), lines, clash)


def _finding(refutation: _Line) -> Finding:
    proof = _proof(refutation)
    cells = [proof.cell, *(line.cell for line in proof.lines)]
    if proof.clash.cell is not None:
        cells.append(proof.clash.cell)
    step = Step("contradiction", cells=tuple(dict.fromkeys(cells)), digits=(proof.digit,), proof=proof)
    return Finding(step, refutation.kills, refutation.needs)
