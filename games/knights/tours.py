"""Open knight's tours: Warnsdorff's rule chooses each jump, and backtracking mends its mistakes."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from games.bitsets import members
from games.budget import UNKNOWN, Budget, OutOfNodes, Unknown
from games.knights.circuit import Circuit
from games.knights.jumps import Route, jumps
from games.squares import check_board

NODES = 100_000
_TRIAL_NODES = 1_000  # for one jump of a random opening


def tour(size: int, start: int, nodes: int = NODES) -> Route | Unknown | None:
    return complete_tour(size, (start,), Budget(nodes))


def random_tour(size: int, start: int, opening: int, rng: Random) -> Route | Unknown | None:
    """A tour whose first `opening` jumps are each drawn from those found to leave a tour."""
    route = tour(size, start)
    if not isinstance(route, tuple):
        return route
    for made in range(1, min(opening + 1, len(route))):
        choices = [square for square in jumps(size)[route[made - 1]] if square not in route[:made]]
        rng.shuffle(choices)
        for square in choices[: choices.index(route[made])]:
            if isinstance(other := complete_tour(size, (*route[:made], square), Budget(_TRIAL_NODES)), tuple):
                route = other
                break
    return route


def complete_tour(size: int, path: Sequence[int], budget: Budget) -> Route | Unknown | None:
    """A whole tour that begins with `path`, or None if there is none."""
    check_board(size, *path)
    if not path or len(set(path)) < len(path) or any(b not in jumps(size)[a] for a, b in pairwise(path)):
        raise ValueError("a path is one or more different squares, each a jump from the one before")
    if len(path) == size * size:
        return tuple(path)
    try:
        circuit = Circuit.after(size, path)
        circuit = circuit and _with_restarts(circuit, size, budget)
    except OutOfNodes:
        return UNKNOWN
    return (*path, *circuit.route(path[-1])) if circuit else None


def _with_restarts(circuit: Circuit, size: int, budget: Budget) -> Circuit | None:
    """An early mistake is cheaper to abandon than to exhaust, so start again with ties broken anew."""
    # Ties first go to the square farthest from the centre, which leaves the roomy middle for the end.
    ties = outward = [
        -float((2 * r - size + 1) ** 2 + (2 * f - size + 1) ** 2) for r in range(size) for f in range(size)
    ]
    patience = 2 * size * size
    while (result := _search(circuit, ties, budget, patience)) is UNKNOWN:
        rng = Random(patience)
        ties = [distance * rng.uniform(0.5, 1) for distance in outward]
        patience += size * size
    return result


def _search(start: Circuit, ties: list[float], budget: Budget, patience: int) -> Circuit | Unknown | None:
    circuit: Circuit | None = start
    choices: list[tuple[Circuit, int]] = []
    for _ in range(patience):
        if circuit is None:
            if not choices:
                return None
            earlier, square = choices.pop()
            circuit = earlier.decided(earlier.head, square, take=False)
        elif circuit.missing:
            square = _warnsdorff(circuit, ties)
            choices.append((circuit, square))
            circuit = circuit.decided(circuit.head, square, take=True)
        else:
            return circuit
        budget.spend()
    return UNKNOWN


def _warnsdorff(circuit: Circuit, ties: list[float]) -> int:
    """The square next to the head with the fewest jumps to spare. The finish comes last."""
    finish = len(ties)
    board = (1 << finish) - 1
    return min(
        members(circuit.free[circuit.head] & board),
        key=lambda square: ((circuit.free[square] & board).bit_count() - circuit.need[square], ties[square]),
        default=finish,
    )
