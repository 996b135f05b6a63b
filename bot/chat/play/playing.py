"""What can be done to an open game: a move, undo, giving up, a tick."""

from collections.abc import Iterable
from dataclasses import replace

from bot.chat.play import accepted, cards, days, frame, slots
from bot.chat.play.scoring import score
from bot.chat.play.session import IDLE_SECONDS, MAX_MOVES, Session, encode_terms
from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.views.view import AnyView
from games.game import Entry, Move, Refusal, Turn
from games.words.lexicon import Lexicon


def refuse(visit: Visit, view: AnyView, refusal: Refusal) -> Declined:
    return Declined(view.refusal(refusal, visit.t))


async def lexicon_of(visit: Visit, session: Session) -> Lexicon:
    return await visit.services.library.lexicon(session.terms.language, session.record.word_version)


async def interpret(
    visit: Visit, session: Session, text: str, overheard: bool = False, pressed: bool = False
) -> Turn | Refusal | None:
    hint, stage = session.open_hint
    read = hint if hint and stage == hint.stages - 1 else None
    idle = session.idle(visit.now)
    entry = Entry(text, visit.player.id, pressed, session.notes.cursor, overheard, idle, read)
    words = await accepted.widened(visit.db, await lexicon_of(visit, session), text)
    return session.game.interpret(session.state, entry, words)


async def let_game_respond(visit: Visit, session: Session) -> None:
    game, words = session.game, await lexicon_of(visit, session)
    while game.responds and session.outcome is None:
        rng = visit.services.rng()
        move = await visit.compute_if(game.slow_response, game.respond, session.state, rng, words)
        if move is None:
            return
        session.apply(move)


async def make(visit: Visit, session: Session, moves: Iterable[Move]) -> None:
    for move in moves:
        if session.outcome is not None:
            return
        if session.length >= MAX_MOVES:
            raise Declined(visit.t("game.too_long", count=MAX_MOVES))
        session.apply(move)
        if session.shared:
            session.notes.moved = visit.now
        await let_game_respond(visit, session)


def check_quota(visit: Visit, session: Session) -> None:
    erased = session.notes.erased
    if erased and not session.idle(visit.now) and visit.db.hashed(visit.player.id) in erased:
        raise Declined(visit.t("game.quota_spent"))


async def take_turn(visit: Visit, session: Session, turn: Turn | Refusal) -> None:
    if isinstance(turn, Refusal):
        row = [frame.button_of(key) for key in session.view.refusal_keys(turn, visit.t)]
        raise Declined(session.view.refusal(turn, visit.t), [row] if row else (), game=session.record.id)
    check_quota(visit, session)
    await make(visit, session, turn.moves)
    session.notes.cursor = turn.cursor
    still_ticking = session.record.ticking and session.game.tick(session.state) and not session.outcome
    if still_ticking and visit.event.pressed:
        session.save(visit.changes, visit.now)  # the next tick shows it, within the chat's pace
    else:
        await conclude(visit, session)


async def undo(visit: Visit, session: Session, count: int = 1) -> None:
    if not session.game.undoable:
        raise Declined(visit.t("game.no_undo"))
    if not session.undo(count):
        raise Declined(visit.t("game.nothing_to_undo"))
    await conclude(visit, session)


async def check_may_end(visit: Visit, session: Session) -> None:
    if session.shared and not session.idle(visit.now) and not await visit.administers(session.record.chat):
        raise Declined(visit.t("game.not_yours_to_end", minutes=IDLE_SECONDS // 60))


async def give_up(visit: Visit, session: Session) -> None:
    await check_may_end(visit, session)
    session.over = True
    await conclude(visit, session)


async def tick(visit: Visit, session: Session) -> None:
    if due := session.game.tick(session.state):
        session.over = session.length >= MAX_MOVES
        await make(visit, session, [] if session.over else [due[1]])
        await conclude(visit, session)


async def pause(visit: Visit, session: Session, show: bool = True) -> None:
    if session.record.ticking and (move := session.game.pause(session.state)):
        session.apply(move)
        session.save(visit.changes, session.record.touched)
        if show:
            await frame.show_board(visit, session)


async def conclude(visit: Visit, session: Session, notice: str = "", fresh: bool = False) -> None:
    """Save the game, score it if it has just ended, and show its board."""
    event = visit.event
    # Neither talk that happened to be a move nor a tick makes this the player's current game.
    if session.shared and (event.kind != "text" or event.quoted):
        session.notes.visits[visit.player.id] = visit.now
    session.over = session.over or session.outcome is not None
    if (daily := slots.daily_of(session.record.slot)) and daily.day < days.today(visit) - days.DAY:
        _make_past(session)
    results = await score(visit, session) if session.over else []
    session.save(
        visit.changes, session.record.touched if event.kind == "tick" and not session.over else visit.now
    )
    await frame.show_board(visit, session, results, notice, fresh)
    if results:
        await cards.announce(visit, session)


def _make_past(session: Session) -> None:
    """By now anyone can look its answer up, so it must not mend a streak. The stored slot stays."""
    session.terms = replace(session.terms, unscored="past")
    record = session.record
    session.record = record._replace(slot=slots.PAST + record.slot, terms=encode_terms(session.terms))
