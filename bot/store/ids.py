"""Row ids made without asking the database, so that a button can name a game before it is stored."""

import secrets
import time

SHARDS = 16
LARGEST = 2**63 - 1

_TAG_BITS = 10
_process_tag = secrets.randbits(_TAG_BITS)
_last = 0


def new_id() -> int:
    """Microseconds and a tag for this process: ids grow, and processes do not collide."""
    global _last
    _last = max(_last + 1, time.time_ns() // 1000)
    return _last << _TAG_BITS | _process_tag


def parse_id(text: str) -> int | None:
    """An id that was written in hexadecimal, or None for any other text."""
    if not (0 < len(text) <= 16 and set(text) <= set("0123456789abcdef")):
        return None
    number = int(text, 16)
    return number if number <= LARGEST else None


def shard_of(chat: int) -> int:
    """The shard of the chats that this one is in. One process serves each shard."""
    return chat % SHARDS
