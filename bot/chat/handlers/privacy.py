"""Erasing a player's data at their request."""

from dataclasses import replace

from bot.chat.events import anonymous_id
from bot.chat.options import fresh_stamp, stamped
from bot.chat.play.session import Session, encode_move
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import games
from bot.store.upkeep import erasure

_CONFIRM = "confirm"


async def forget_me(visit: Visit) -> None:
    t, words = visit.t, visit.words
    if visit.group:
        raise Declined(t("forget.private_only"))
    if words[:1] != [_CONFIRM] or (visit.event.pressed and not fresh_stamp(visit)):
        erase = Button(t.plain("forget.erase"), stamped(visit, f"/forgetme {_CONFIRM}"))
        visit.show(t("forget.confirm"), [[erase], [Button(t.plain("forget.keep"), "/settings")]])
        return
    for record in await games.shared_with(visit.db, visit.player.id):
        session = Session(record)
        if visit.player.id in session.movers or visit.player.id in session.notes.hints:
            # Otherwise erasing would renew their quota on the board.
            session.notes.erased.append(visit.db.hashed(visit.player.id))
        _take_name_off(session, visit.player.id)
        session.save(visit.changes, record.touched)
    erasure.erase_player(visit.changes, visit.player.id)
    visit.show(t("forget.done"))


def _take_name_off(session: Session, player: int) -> None:
    """A shared board is the others' game too, so it keeps the moves and loses who made them."""
    moves = [replace(move, by=anonymous_id()) if move.by == player else move for move in session.moves]
    session.log = "".join(map(encode_move, moves))
    for by_player in (session.notes.hints, session.notes.visits, session.notes.points):
        by_player.pop(player, None)
