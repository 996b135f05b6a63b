"""What the chat layer is given by the front end that runs it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from functools import partial
from random import Random, SystemRandom
from typing import Literal, Protocol
from weakref import WeakValueDictionary

from bot.chat.events import Attachment
from bot.chat.gate import Gate, Turns
from bot.chat.lexicons import Library
from bot.chat.workers import Workers
from bot.store import people
from bot.store.database import Database

Role = Literal["admin", "member", "stranger"]


class PlatformError(Exception):
    """The platform could not be asked. The message holds no secret."""


class Platform(Protocol):
    def link(self, payload: str) -> str:
        """A link that opens a private chat with `/start payload`."""

    async def role(self, chat: int, player: int) -> Role:
        """What the player is in that group at this moment."""

    async def hears_talk(self, chat: int) -> bool:
        """Whether the bot gets the group's plain messages, and not only commands and replies."""

    async def download(self, file: Attachment, limit: int) -> bytes:
        """The content, cut short after `limit` + 1 bytes."""


@dataclass(frozen=True)
class Policy:
    admins: frozenset[int] = frozenset()
    allowed: frozenset[int] = frozenset()  # empty for everyone
    timezone: tzinfo = UTC
    rate_limit: bool = True
    colours: bool = True  # False in the terminal
    own_lists: bool = True  # whether any player may load lists of their own


@dataclass
class Services:
    db: Database
    platform: Platform
    workers: Workers
    policy: Policy = field(default_factory=Policy)
    clock: Callable[[], float] = time.time
    entropy: Random = field(default_factory=SystemRandom)

    def __post_init__(self) -> None:
        self.library = Library(self.db)
        self.gate = Gate(partial(people.banned_hashes, self.db), self.db.hashed)
        self.turns = Turns()
        self.dealing_daily = asyncio.Lock()
        self.computing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.started = self.clock()

    def rng(self) -> Random:
        """A new random source, which can be pickled for a worker process."""
        return Random(self.entropy.getrandbits(128))
