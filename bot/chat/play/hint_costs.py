"""Which presses of Hint are paid for. Undoing a move or closing a hint never makes one cost twice."""

import zlib

from bot.chat.play.session import Session
from games.game import Hint, Player


def _facts(hint: Hint) -> list[int]:
    """Keys of `Notes.paid` that know a hint again at another position, as after a pencil mark."""
    facts = hint.data.get("tells", [f"{move.action} {move.numbers}" for move in hint.moves])
    return [~zlib.crc32(fact.encode()) for fact in facts]  # no position is negative


def is_charged(session: Session, hint: Hint | None, stage: int) -> bool:
    """Whether opening this stage costs a hint. One that is yet to be found is taken to."""
    paid = session.notes.paid
    if stage <= paid.get(session.position, 0):
        return False
    if hint is None or hint.charged is None:
        return hint is None or stage <= hint.stages
    return stage <= hint.charged and stage > min((paid.get(fact, 0) for fact in _facts(hint)), default=0)


def pay(session: Session, player: Player, hint: Hint, stage: int) -> None:
    paid, keys = session.notes.paid, [session.position]
    if is_charged(session, hint, stage):
        session.charge(player, 1)
        keys += [] if hint.charged is None else _facts(hint)
    paid.update({key: max(stage, paid.get(key, 0)) for key in keys})
