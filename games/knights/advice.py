"""Hints for the knight's puzzles, from wherever the player has got to."""

from functools import partial

from games.budget import UNKNOWN, Budget, Unknown
from games.game import Hint, Refusal
from games.knights.jumps import Route, distances, jumps
from games.knights.tours import complete_tour
from games.knights.walk import Walk, jump
from games.puzzle import could_not_tell, go_back, next_move
from games.squares import square_name, square_names

HINT_NODES = 20_000
_SHARES = 5  # one hard position may take only its share of a hint's nodes


class _Prover:
    """Answers several questions on one budget."""

    def __init__(self, walk: Walk, nodes: int) -> None:
        self.setup, self.left, self.share = walk.setup, nodes, nodes // _SHARES

    def has_tour(self, path: Route) -> bool | Unknown:
        if path == self.setup.solution[: len(path)]:
            return True
        allowed = min(self.left, self.share)
        budget = Budget(allowed)
        route = complete_tour(self.setup.size, path, budget)
        self.left -= allowed - budget.left
        return route if route is UNKNOWN else route is not None


def tour_hint(walk: Walk, nodes: int = HINT_NODES) -> Hint | Refusal:
    prover = _Prover(walk, nodes)
    verdicts: dict[int, bool | Unknown] = {}
    for square in sorted(_exits(walk, walk.knight), key=lambda square: len(_exits(walk, square))):
        verdicts[square] = prover.has_tour((*walk.path, square))
        if verdicts[square] is True:
            return _tour_jump(walk, square, [other for other in verdicts if verdicts[other] is False])
    if UNKNOWN in verdicts.values():
        return could_not_tell()
    back = next(back for back in range(1, len(walk.path)) if prover.has_tour(walk.path[:-back]) is True)
    reason, squares = plain_trouble(walk) or ("exhausted", [])
    return go_back(back, reason, squares=square_names(squares, walk.size))


def plain_trouble(walk: Walk) -> tuple[str, list[int]] | None:
    """Why an unfinished tour is dead, if a glance shows it, and the squares to look at."""
    near = _exits(walk, walk.knight)
    if not near:
        return "stuck", []
    reach = distances(walk.size, walk.knight, set(walk.path))
    left = [square for square in range(walk.size**2) if square not in walk.path]
    if cut_off := [square for square in left if square not in reach]:
        return "cut_off", cut_off[:1]
    ends = [square for square in left if len(_exits(walk, square)) + (square in near) == 1]
    return ("two_ends", ends[:2]) if len(ends) > 1 else None


def _exits(walk: Walk, square: int) -> list[int]:
    return [onward for onward in jumps(walk.size)[square] if onward not in walk.path]


def _tour_jump(walk: Walk, square: int, dead: list[int]) -> Hint:
    exits = len(_exits(walk, square))
    hint = partial(next_move, jump(square), square=square_name(square, walk.size), exits=exits)
    choices = _exits(walk, walk.knight)
    if len(choices) == 1:
        return hint("only")
    if dead:
        return hint("avoid", squares=square_names(dead, walk.size))
    return hint("fewest" if all(exits <= len(_exits(walk, other)) for other in choices) else "safe")


def path_hint(walk: Walk, limit: int) -> Hint:
    """A jump nearer the target, and how many undos would win back the jumps wasted so far."""
    size, shortest = walk.size, len(walk.setup.solution) - 1
    left = distances(size, walk.setup.solution[-1], walk.setup.blocked)
    back = sum(made + left[square] > shortest for made, square in enumerate(walk.path))
    if len(walk.path) - 1 + left[walk.knight] > limit:
        return go_back(back, "too_far", limit=limit)
    square = min(jumps(size)[walk.knight], key=lambda square: left.get(square, size * size))
    reason = "detour" if back else "nearer"
    return next_move(jump(square), reason, square=square_name(square, size), left=left[square], undo=back + 1)
