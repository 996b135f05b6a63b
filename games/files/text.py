"""Bytes to text."""

from collections.abc import Iterable
from typing import NamedTuple

UNMARKED = ("utf-16-le", "utf-16-be")  # UTF-16 with no byte order mark
WINDOWS = (*(f"cp{page}" for page in range(1250, 1259)), "cp932", "cp949")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes, others: Iterable[str] = WINDOWS, mess: float = 0.2) -> Decoded | None:
    """The likeliest reading in Unicode or the others, the last of which is the default. `mess` is ignored."""
    from chardet import detect  # slow to import, and typed text needs none of it

    offered = [*_UNICODE, *others]
    found = detect(
        content,
        include_encodings=offered,
        no_match_encoding=offered[-1],
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    encoding = (found["encoding"] or "ascii").replace("ascii", "utf-8")  # none if it has control codes
    try:
        return Decoded(content.decode(encoding), encoding.removesuffix("-sig"))
    except UnicodeError:
        return None
