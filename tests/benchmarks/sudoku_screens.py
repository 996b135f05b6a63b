"""How tall sudoku's screens are on a phone, in the likeness of `phone.py`.

python -m tests.benchmarks.sudoku_screens [--puzzles N] [--level LEVEL] [--language CODE] [--picture FILE.png]
"""

import argparse
import asyncio
import re
from collections import defaultdict
from statistics import median

from games.sudoku.logic import LEVELS
from tests.benchmarks.phone import measure, new_player


def lies_as_the_grid(screen):
    """Whether the cells' keys are in reading order, with each column of the grid in a column of its own."""
    keys = [
        (key.label, slot)
        for row in screen.reply.buttons
        for slot, key in enumerate(row)
        if re.fullmatch(r"r\dc\d", key.label)
    ]
    slots = sorted({(name[3], slot) for name, slot in keys})
    return keys == sorted(keys) and all(slot == index for index, (_, slot) in enumerate(slots))


async def screens(player, level):
    """Of one puzzle that hints solve, with every page of each. Each digit is chosen every tenth move."""
    yield "first board", await player.say(f"/sudoku {level}")
    yield "candidates", await player.say("candidates")
    for move in range((await player.setup())["puzzle"].count(".")):
        if move % 10 == 0:
            yield "box", await player.say("box 5")
            for digit in range(1, 10):
                yield "digit chosen", await player.say(f"digit {digit}")
            yield "board", await player.press("▦")
        yield "hint: where", await player.say("/hint")
        yield "hint: why", (first := await player.say("/hint"))
        pages = [int(label[2:]) for label in first.labels if label.startswith("1/")]
        for page in range(2, max(pages, default=1) + 1):
            yield "hint: why", await player.say(f"page {page}")
        yield "hint: done", await player.say("/hint")


async def main(options):
    async with new_player(options.language) as player:
        shown = [each for _ in range(options.puzzles) async for each in screens(player, options.level)]
    by_kind, cut_off = defaultdict(list), set()
    for (kind, screen), drawn in zip(shown, measure([screen for _, screen in shown]), strict=True):
        by_kind[kind].append((drawn.height, screen))
        cut_off.update(drawn.cut_off)
    for kind, found in sorted(by_kind.items()):
        heights = [height for height, _ in found]
        print(f"{kind}: {len(found)} screens, median {median(heights):.0f} px, tallest {max(heights)} px")
    pads = [screen for _, screen in by_kind["digit chosen"] if re.search(r"r\dc\d", " ".join(screen.labels))]
    print(f"Pads that lie exactly as the grid does: {sum(map(lies_as_the_grid, pads))} of {len(pads)}")
    print("Cut off:", ", ".join(sorted(cut_off)) or "nothing")
    if options.picture:
        measure([max(found)[1] for found in by_kind.values()], options.picture)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=8)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--language", default="en")
    parser.add_argument("--picture", help="shows the tallest screen of each kind")
    asyncio.run(main(parser.parse_args()))
