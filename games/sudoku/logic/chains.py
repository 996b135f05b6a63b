"""Alternating inference chains.

A strong link joins the last two options of a rule: if one is false, the other is true. That makes
its rivals false, and one of those starts the next strong link. So either the first mark of a chain
is true or the last is, and whatever is a rival of both is false.

All chains grow together. `reach[k][mark]` is the set of marks that are false, within k + 1 strong
links, once `mark` is false; a chain is traced only when it is known to remove something.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from games.bitsets import bits, members
from games.sudoku.logic.position import RIVALS, RULE_MARKS, Finding, Position, candidate_of, unit_of
from games.sudoku.logic.step import Link, Step

_Links = dict[int, dict[int, int]]  # from a mark, to its partner, to the rule that joins them
_Reach = dict[int, int]


def chains(position: Position) -> Iterator[Finding]:
    """For each mark that any chain removes, a shortest chain that does."""
    links = _strong_links(position)
    linked = bits(links)
    reach = [{mark: reduce(or_, (RIVALS[each] for each in links[mark])) for mark in links}]
    onward = {mark: list(members(false & linked & ~(1 << mark))) for mark, false in reach[0].items()}
    remaining = position.marks
    while True:
        for start, false in reach[-1].items():
            while targets := false & RIVALS[start] & remaining:
                finding = _finding(_trace(start, targets, links, onward, reach))
                remaining &= ~finding.kills
                yield finding
        last = reach[-1]
        reach.append({mark: reduce(or_, map(last.__getitem__, onward[mark]), last[mark]) for mark in links})
        if reach[-1] == last:
            return


def _strong_links(position: Position) -> _Links:
    links: _Links = {}
    for rule, marks in enumerate(RULE_MARKS):
        if (options := marks & position.marks).bit_count() == 2:
            a, b = members(options)
            links.setdefault(a, {}).setdefault(b, rule)
            links.setdefault(b, {}).setdefault(a, rule)
    return links


def _trace(
    start: int, targets: int, links: _Links, onward: dict[int, list[int]], reach: list[_Reach]
) -> list[tuple[int, int, int]]:
    """The strong links (false mark, true mark, rule) that lead from `start` to a rival of a target."""
    path, false = [], start
    for nearer in reversed(reach[:-1]):
        following = next(mark for mark in onward[false] if nearer[mark] & targets)
        true = next(mark for mark in links[false] if RIVALS[mark] >> following & 1)
        path.append((false, true, links[false][true]))
        false = following
    true = next(mark for mark in links[false] if RIVALS[mark] & targets)
    return [*path, (false, true, links[false][true])]


def _finding(path: list[tuple[int, int, int]]) -> Finding:
    chain = tuple(
        Link(*candidate_of(false), *candidate_of(true), unit_of(rule)) for false, true, rule in path
    )
    cells = tuple(dict.fromkeys(cell for link in chain for cell in (link.cell, link.then_cell)))
    digits = tuple(dict.fromkeys(digit for link in chain for digit in (link.digit, link.then_digit)))
    if len(digits) == 1:
        technique = "x_chain"
    else:
        technique = "xy_chain" if all(link.unit is None for link in chain) else "chain"
    needs = reduce(or_, (RULE_MARKS[rule] ^ 1 << false ^ 1 << true for false, true, rule in path))
    kills = RIVALS[path[0][0]] & RIVALS[path[-1][1]]
    return Finding(Step(technique, cells=cells, digits=digits, chain=chain), kills, needs)
