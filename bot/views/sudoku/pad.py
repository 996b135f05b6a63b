"""Keys for some of the grid's cells, laid out like a small map: each is about where its cell is."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.views.parts import FILLER
from bot.views.view import MAX_ROW, Key

Keys = list[Sequence[Key]]

_HEIGHT = 5
_WIDTH = 6  # as the rows of digits; a pad grows wider before it grows taller
PAD_ROOM = _HEIGHT * MAX_ROW  # keys, before it grows taller


def cell_pad(keys: Mapping[int, Key]) -> Keys:
    """Where a key goes depends only on which cells have one."""
    height = max(_HEIGHT, ceil(len(keys) / MAX_ROW))
    width = max(_WIDTH, ceil(len(keys) / height))
    cells = sorted(keys)
    lines = _spread([cell // 9 for cell in cells], height, width)
    pad: Keys = []
    for line in range(height):
        here = [cell for cell, at in zip(cells, lines, strict=True) if at == line]
        if 2 * len(keys) <= height * width:  # a full pad is no map, and is easier to search in reading order
            here.sort(key=lambda cell: cell % 9)
        slots = dict(zip(_spread([cell % 9 for cell in here], width, 1), here, strict=True))
        pad.append([keys[slots[slot]] if slot in slots else FILLER for slot in range(width)])
    return pad


def _spread(ninths: Sequence[int], bins: int, room: int) -> list[int]:
    """A bin for each of some coordinates: the nearest that keeps their order and leaves room for all."""
    seats: list[int] = []
    for index, ninth in enumerate(ninths):
        wanted = (2 * ninth + 1) * bins // 18 * room
        seats.append(min(max(wanted, seats[-1] + 1 if seats else 0), bins * room - len(ninths) + index))
    return [seat // room for seat in seats]
