"""The rest of a tour as a circuit, in which every square takes exactly two jumps.

One extra square, the finish, is joined to the knight and may be joined to any square of the right
colour; that closes the route into a circuit. Jumps are then taken or dropped anywhere on the board,
not only at the knight, so a corner that has been spoilt shows at once, not forty jumps later.

For each square, `free` is a bit mask of its undecided jumps and `need` is how many it has yet to
take. Taken jumps form chains, and `far_end` pairs the two ends of each.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from games.bitsets import members
from games.knights.jumps import Route, colour, jumps


@dataclass(slots=True)
class Circuit:
    free: list[int]
    need: list[int]
    far_end: list[int]
    taken: list[tuple[int, int]]
    missing: int  # jumps
    head: int  # the end of the chain that starts at the knight

    @classmethod
    def after(cls, size: int, path: Sequence[int]) -> "Circuit | None":
        """What follows from an unfinished path, or None if it plainly has no tour."""
        knight, finish = path[-1], size * size
        left = set(range(finish)).difference(path)
        if sum(colour(square, size) == colour(knight, size) for square in left) != len(left) // 2:
            return None
        last_colour = (colour(knight, size) + len(left)) % 2
        free, need, far_end = [0] * (finish + 1), [0] * (finish + 1), list(range(finish + 1))
        for square in left:
            need[square] = 2
            onward = [other for other in jumps(size)[square] if other in left or other == knight]
            for other in [*onward, finish] if colour(square, size) == last_colour else onward:
                free[square] |= 1 << other
                free[other] |= 1 << square
        need[knight] = need[finish] = 1
        far_end[knight], far_end[finish] = finish, knight
        circuit = cls(free, need, far_end, [], len(left) + 1, knight)
        return circuit if circuit._settle([*left, knight, finish]) else None

    def decided(self, one: int, other: int, take: bool) -> "Circuit | None":
        """A copy with a jump taken or dropped, and all that follows; None at a contradiction."""
        copy = Circuit(self.free[:], self.need[:], self.far_end[:], self.taken[:], self.missing, self.head)
        changed = copy._take(one, other) if take else copy._drop(one, other)
        return copy if copy._settle(changed) else None

    def route(self, knight: int) -> Route:
        """The squares after the knight's, once no jump is missing."""
        joined = [0] * len(self.free)
        for one, other in self.taken:  # XOR of two neighbours: knowing one gives the other
            joined[one] ^= other
            joined[other] ^= one
        route, before, here = [], knight, joined[knight]
        while here != len(joined) - 1:
            route.append(here)
            before, here = here, joined[here] ^ before
        return tuple(route)

    def _drop(self, one: int, other: int) -> list[int]:
        self.free[one] &= ~(1 << other)
        self.free[other] &= ~(1 << one)
        return [one, other]

    def _take(self, one: int, other: int) -> list[int]:
        self.taken.append((one, other))
        self.missing -= 1
        changed = self._drop(one, other)
        for square in (one, other):
            self.need[square] -= 1
            if not self.need[square]:
                for spare in members(self.free[square]):
                    changed += self._drop(square, spare)
        first, last = self.far_end[one], self.far_end[other]
        self.far_end[first], self.far_end[last] = last, first
        if self.head in (one, other):
            self.head = last if self.head == one else first
        if self.missing > 1:  # joining a chain's own ends would close the circuit too soon
            changed += self._drop(first, last)
        return changed

    def _settle(self, changed: list[int]) -> bool:
        """Take the jumps of each square that has none to spare."""
        while changed:
            square = changed.pop()
            choices = self.free[square].bit_count()
            if choices < self.need[square]:
                return False
            if choices and choices == self.need[square]:
                changed += self._take(square, self.free[square].bit_length() - 1)
        return True
