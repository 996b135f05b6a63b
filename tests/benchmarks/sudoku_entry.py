"""Taps for each digit of a sudoku, counted on the keys of the real chat.

python -m tests.benchmarks.sudoku_entry [--puzzles N] [--level LEVEL] [--candidates off]
"""

import argparse
import asyncio
from statistics import mean
from tempfile import TemporaryDirectory

from bot.store.database import Database
from games.sudoku.grid import box_of, candidates, cell_name
from games.sudoku.logic import LEVELS, explain, next_digit
from games.sudoku.logic.position import Position
from games.sudoku.logic.single import find_singles
from games.sudoku.position import from_line
from tests.conversation import World


def in_hint_order(puzzle):
    return [placed for step in explain(puzzle) for placed in step.place]


def digit_by_digit(puzzle):
    """As a person goes round the digits: all the singles of one, then on to the next that has any."""
    grid, position, order, digit = list(puzzle), Position(candidates(puzzle)), [], 1
    while not all(grid):
        singles = [found.step for found in find_singles(position)]
        nearest = min(singles, key=lambda step: (step.digits[0] - digit) % 9, default=None)
        for step in [nearest] if nearest else next_digit(tuple(grid), position.masks)[:-1]:
            position = position.after(step)
            for cell, digit in step.place:
                grid[cell] = digit
                order.append((cell, digit))
    return order


def digit_first(cell, digit, before):
    return [f"{digit} "] * (not before or before[1] != digit) + [cell_name(cell)]


def cell_first(cell, digit, before):
    box = box_of(cell)
    opening = ["‹"] * bool(before) + [f"Box {box + 1}"]
    return opening * (not before or box_of(before[0]) != box) + [cell_name(cell), f"{digit} "]


WAYS = {
    "digit by digit": (digit_by_digit, digit_first),
    "in the order of the hints": (in_hint_order, digit_first),
    "cell first, box by box": (lambda p: sorted(in_hint_order(p), key=lambda c: box_of(c[0])), cell_first),
}


async def taps_a_digit(player, level, way):
    """Deals a puzzle and solves it. Every tap must find its key on the screen before it."""
    await player.say(f"/sudoku {level}")
    order_of, labels_of = WAYS[way]
    order, taps = order_of(from_line((await player.setup())["puzzle"])), 0
    for before, (cell, digit) in zip([None, *order], order, strict=False):
        for label in labels_of(cell, digit, before):
            await player.press(label)
            taps += 1
    assert "Solved" in player.last
    return taps / len(order)


async def main(options):
    with TemporaryDirectory() as folder:
        async with Database.open(f"{folder}/taps.db") as db:
            player = World(db).person("Ann")
            await player.say(f"/settings candidates {options.candidates}")
            for way in WAYS:
                rates = [await taps_a_digit(player, options.level, way) for _ in range(options.puzzles)]
                print(f"{way}: {mean(rates):.2f} taps a digit, and {max(rates):.2f} at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=20)
    parser.add_argument("--level", choices=LEVELS, default="medium")
    parser.add_argument("--candidates", choices=("on", "off"), default="on")
    asyncio.run(main(parser.parse_args()))
