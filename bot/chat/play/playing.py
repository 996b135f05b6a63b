"""What can be done to an open game: a move, undo, giving up, a tick."""

from collections.abc import Iterable
from dataclasses import replace

from bot.chat.play import cards, days, frame, slots
from bot.chat.play.scoring import score
from bot.chat.play.session import IDLE_SECONDS, MAX_MOVES, Session, encode_terms
from bot.chat.play.slots import Mode
from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.store import timers, word_reports
from bot.store.database import Database
from bot.views.view import AnyView
from games.game import Entry, Move, Refusal, Turn
from games.words.lexicon import Lexicon
from games.words.shipped import LANGUAGES

END_OF_DAY = "end"  # names the timer that ends a group's board for the day
_MOST_LOOKED_UP = 20  # words of one message
WORD_SIZES = range(2, 21)  # letters, as in the shipped lists; a longer word would not fit in a button's data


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
    entry = Entry(
        text, visit.player.id, pressed, session.notes.cursor, overheard, idle, read, visit.t.language
    )
    words = await _with_accepted(visit.db, await lexicon_of(visit, session), text)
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
    if session.notes.setter and session.notes.setter == visit.player.id:
        raise Declined(visit.t("together.you_set_it"))
    erased = session.notes.erased
    if erased and not session.idle(visit.now) and visit.db.hashed(visit.player.id) in erased:
        raise Declined(visit.t("game.quota_spent"))


async def take_turn(visit: Visit, session: Session, turn: Turn | Refusal) -> None:
    if isinstance(turn, Refusal):
        row = [frame.button_of(key) for key in session.view.refusal_keys(turn, visit.t)]
        raise Declined(session.view.refusal(turn, visit.t), [row] if row else (), game=session.record.id)
    check_quota(visit, session)
    if turn.silent and not turn.moves:
        return
    if session.shared and session.game.one_message:
        notes = session.notes
        notes.burst = notes.burst + 1 if visit.now - notes.moved < cards.SCROLLED_AWAY else 1
    await make(visit, session, turn.moves)
    session.notes.cursor = turn.cursor
    still_ticking = session.record.ticking and session.game.tick(session.state) and not session.outcome
    # A ticking game's next tick shows the move, which keeps within the chat's pace.
    if (still_ticking and visit.event.pressed) or (turn.silent and not session.outcome):
        session.save(visit.changes, visit.now)
    else:
        await conclude(visit, session)


async def undo(visit: Visit, session: Session, count: int = 1) -> None:
    if not session.game.undoable:
        raise Declined(visit.t("game.no_undo"))
    if not session.undo(count):
        raise Declined(visit.t("game.nothing_to_undo"))
    await conclude(visit, session)


async def check_may_end(visit: Visit, session: Session) -> None:
    """The day's board is quiet for hours at a time, so being idle does not let anyone end it."""
    for_the_day = session.mode is Mode.GROUP_DAY
    if (
        not session.shared
        or visit.player.id == session.notes.setter
        or (session.idle(visit.now) and not for_the_day)
    ):
        return
    if not await visit.administers(session.record.chat):
        key = "together.ends_at_midnight" if for_the_day else "game.not_yours_to_end"
        raise Declined(visit.t(key, minutes=IDLE_SECONDS // 60))


async def give_up(visit: Visit, session: Session) -> None:
    await check_may_end(visit, session)
    session.over = True
    await conclude(visit, session)


async def tick(visit: Visit, session: Session) -> None:
    if due := session.game.tick(session.state):
        session.over = session.length >= MAX_MOVES
        await make(visit, session, [] if session.over else [due[1]])
        await conclude(visit, session)


async def meet_deadline(visit: Visit, session: Session) -> None:
    """One of the game's timers has fired: its day is over, or the move of its deadline is due."""
    event, due, timer = visit.event, session.game.deadline(session.state), session.timer
    if event.command == timers.deadline_name(session.record.id, END_OF_DAY):
        session.over = True
        await conclude(visit, session)
    elif due and timer and event.command == timer[0]:
        # Time in which the bot was down does not count, so the step is shown again and starts anew.
        was_down = event.sent < visit.services.started
        session.over = session.length >= MAX_MOVES
        await make(visit, session, [] if was_down or session.over else [due.move])
        await conclude(visit, session, fresh=was_down)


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
    if session.shared and event.kind != "due" and (event.kind != "text" or event.quoted):
        session.notes.visits[visit.player.id] = visit.now
    session.over = session.over or session.outcome is not None
    if session.mode is Mode.DAILY and session.daily and session.daily.day < days.today(visit) - days.DAY:
        _make_past(session)
    results = await score(visit, session) if session.over else []
    same_round = session.game.one_message and session.notes.round == session.game.round(session.state)
    in_place = same_round and not fresh and _is_in_sight(visit, session)
    if session.game.one_message and not in_place:
        session.notes.posted, session.notes.round, fresh = visit.now, session.game.round(session.state), True
    by_itself = event.kind in ("tick", "due") and not session.over
    session.save(visit.changes, session.record.touched if by_itself else visit.now)
    replacing = same_round and session.shared
    await frame.show_board(visit, session, results, notice, fresh, in_place=in_place, replacing=replacing)
    if results:
        await cards.announce(visit, session)


def _is_in_sight(visit: Visit, session: Session) -> bool:
    """Whether an edit of the board will do. Someone who types under an old board would not see one."""
    if visit.event.kind in ("key", "due"):
        return True
    return session.shared and visit.now - session.notes.posted < cards.SCROLLED_AWAY


def _make_past(session: Session) -> None:
    """Turn a daily that was left open for days into a past one, which earns nothing.

    By now anyone can look its answer up, so it must not mend a streak. The slot changes only in memory and in
    the result.
    """
    session.terms = replace(session.terms, unscored="past")
    record = session.record
    session.mode = Mode.PAST
    session.record = record._replace(
        slot=slots.slot_for(Mode.PAST, record.slot), terms=encode_terms(session.terms)
    )


async def _with_accepted(db: Database, words: Lexicon, text: str) -> Lexicon:
    """The lexicon, with any words of this text that the operator has added to its dictionary."""
    alphabet = words.alphabet
    if alphabet.language not in LANGUAGES:
        return words
    typed = {alphabet.clean(word) for word in text.replace(",", " ").split()[:_MOST_LOOKED_UP]}
    accepted = [
        word
        for word in typed
        if len(word) in WORD_SIZES
        and not (alphabet.strangers(word) or words.accepts(word))
        and await word_reports.is_accepted(db, alphabet.language, word)
    ]
    return replace(words, dictionary=Lexicon.of(accepted, alphabet)) if accepted else words
