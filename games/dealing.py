"""Drawing a secret that has not come before."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from games.game import AnyGame, Options, Refusal
from games.words.lexicon import Lexicon, Pool, Shelf

_QUICK_TRIES = 30


@dataclass(frozen=True, slots=True)
class Draw:
    secret: str
    dealt: list[str]  # what to remember for the next draw, oldest first
    pool_size: int


def draw(
    game: AnyGame,
    options: Options,
    words: Lexicon,
    dealt: Sequence[str],
    blocked: Collection[str],
    rng: Random,
) -> Draw | Refusal | None:
    """A uniform draw from the words not yet dealt; None for a game without a secret word."""
    pool = game.pool(options, words)
    if pool is None or isinstance(pool, Refusal):
        return pool
    searchable = pool if isinstance(pool, Shelf | Pool) or not blocked else set(pool)
    size = len(pool) - sum(word in searchable for word in blocked)
    if size == 0:
        return Refusal("all_blocked")
    return Draw(*draw_from(pool, dealt, blocked, rng), size)


def draw_from(
    pool: Sequence[str], dealt: Sequence[str], blocked: Collection[str], rng: Random
) -> tuple[str, list[str]]:
    """A word, and what then counts as dealt. The pool must have a word that is not blocked."""
    unwanted = {*dealt, *blocked}
    # Rejection is uniform too, and saves a pass over the pool until it is nearly used up.
    for _ in range(_QUICK_TRIES):
        if (secret := rng.choice(pool)) not in unwanted:
            return secret, [*dealt, secret]
    if fresh := [word for word in pool if word not in unwanted]:
        secret = rng.choice(fresh)
        return secret, [*dealt, secret]
    allowed = {word for word in pool if word not in blocked}
    last = next(word for word in reversed(dealt) if word in allowed)
    secret = rng.choice(sorted(allowed - {last}) or [last])
    return secret, [*(word for word in dealt if word not in allowed), secret]


def draw_several(
    pool: Sequence[str], dealt: Sequence[str], blocked: Collection[str], rng: Random, most: int
) -> list[str]:
    """Up to `most` different words: fresh ones at random, then those that were dealt longest ago."""
    unwanted = {*dealt, *blocked}
    sample = (pool[index] for index in rng.sample(range(len(pool)), min(len(pool), most + len(unwanted))))
    drawn = [word for word in sample if word not in unwanted]
    if len(drawn) < most:
        allowed = {word for word in pool if word not in blocked}
        drawn += [word for word in dealt if word in allowed]
    return drawn[:most]
