"""Bytes to text."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

UNMARKED = ("utf_16_le", "utf_16_be")  # UTF-16 with no byte order mark


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes, others: Iterable[str], mess: float = 0.2) -> Decoded | None:
    """The likeliest reading in Unicode or one of the other encodings, if any looks like text.

    Name few: each is a chance to misread a short file. `mess` is how unlike prose the text may be.
    """
    from charset_normalizer import from_bytes  # slow to import, and typed text needs none of it

    # With ASCII among them, the library stops at UTF-8 that looks like text, and tries no other.
    offered = ["ascii", "utf_8", "utf_16", "utf_32", *others]
    # Counting letters tells KOI8 from cp1251. Elsewhere it misleads, as a list has too few. 2 turns it off.
    counting = 0.1 if any(name.startswith("koi8") for name in offered) else 2
    readings = from_bytes(content, cp_isolation=offered, threshold=math.inf, language_threshold=counting)
    # It ranks by likeness to prose, so emoji or phonetic signs would put sound UTF-8 below gibberish.
    best = next(filter(_is_certain, readings), None) or next((r for r in readings if r.chaos < mess), None)
    if best is None:
        return None
    return Decoded(str(best), best.encoding.replace("_", "-").replace("ascii", "utf-8"))


def _is_certain(reading: "CharsetMatch") -> bool:
    # Unmarked UTF-16 is often sound UTF-8 too, but with NULs between its letters.
    return reading.bom or (reading.encoding in ("ascii", "utf_8") and "\0" not in str(reading).rstrip("\0"))
