"""Typed moves and presses on a board."""

from bot.chat import finding, frame, keys, own_puzzles, playing
from bot.chat.game_commands import send_review
from bot.chat.keys import Action
from bot.chat.replies import Button, Declined
from bot.chat.session import Session
from bot.chat.visit import Visit
from games.game import Refusal, Turn

_ON_PRESS = {Action.HINT: playing.hint, Action.UNDO: playing.undo, Action.GIVE_UP: playing.give_up}
_MAX_CHOICES = 8


async def on_text(visit: Visit) -> None:
    event = visit.event
    if not event.in_group or (event.quoted and event.quoted.from_bot):
        # A reply to the bot in a group may be mere comment, so text that is no move draws no answer.
        await _typed(visit, event.text, quiet=event.in_group)
    elif event.quoted is None:
        await _overheard(visit)


async def guess(visit: Visit) -> None:
    if visit.event.text.strip():
        await _typed(visit, visit.event.text, quiet=False)
        return
    await finding.current(visit)
    visit.say(visit.t("game.ask_move"), ask=True)


async def _overheard(visit: Visit) -> None:
    """Talk in a group can be a move on a shared board, and nothing else."""
    for session in await finding.open_here(visit):
        if session.shared:
            turn = await playing.interpret(visit, session, visit.event.text, overheard=True)
            if isinstance(turn, Turn):
                await playing.take_turn(visit, session, turn)
                return


async def _typed(visit: Visit, text: str, quiet: bool) -> None:
    quoted = await finding.quoted_game(visit)
    if quoted and quoted.over:
        if quiet:
            return
        raise finding.nothing_open(visit, "game.over")
    sessions = [quoted] if quoted else await finding.open_here(visit)
    turn = await playing.interpret(visit, sessions[0], text) if sessions else None
    if not isinstance(turn, Turn) and not quiet and own_puzzles.looks_like_one(text):
        await own_puzzles.start_any(visit, text)
    elif turn is not None:
        if not sessions[0].open_to(visit.player.id):
            raise await finding.not_theirs(visit, sessions[0])
        await playing.take_turn(visit, sessions[0], turn)
    elif not await _offer_to_others(visit, sessions[1:], text) and not quiet:
        if not sessions:
            raise finding.nothing_open(visit, "game.none_open" if visit.group else "chat.pointer")
        kind = sessions[0].game.kind
        show = Button(visit.t.plain("game.show"), keys.stem(sessions[0].record) + Action.SHOW)
        raise Declined(visit.t("game.no_move", game=visit.t(f"{kind}.name"), command=kind), [[show]])


async def _offer_to_others(visit: Visit, sessions: list[Session], text: str) -> bool:
    answers = [(session, await playing.interpret(visit, session, text)) for session in sessions]
    takers: list[tuple[Session, Turn | Refusal]] = [
        (s, turn) for s, turn in answers if isinstance(turn, Turn)
    ]
    if len(takers) > 1:
        buttons = [
            [Button(frame.label(session, visit.t), keys.stem(session.record) + Action.SHOW)]
            for session, _ in takers[:_MAX_CHOICES]
        ]
        raise Declined(visit.t("game.which"), buttons)
    takers = takers or [(session, turn) for session, turn in answers if turn is not None]
    if takers:
        await playing.take_turn(visit, *takers[0])
    return bool(takers)


async def on_key(visit: Visit) -> None:
    press, t = keys.parse(visit.event.text), visit.t
    session = await finding.stored_here(visit, press.game) if press else None
    if press is None or session is None or press.revision > session.record.revision:
        raise Declined(t("chat.old_button"))
    if press.action is Action.NOTHING:
        return
    if press.action is Action.REVIEW and session.over:
        await send_review(visit, session)
        return
    if not session.open_to(visit.player.id):
        raise await finding.not_theirs(visit, session)
    if session.over:
        raise Declined(t("game.over"))
    if press.action is Action.MOVE:
        turn = await playing.interpret(visit, session, press.entry)
        if turn is None:
            raise Declined(t("chat.old_button"))
        await playing.take_turn(visit, session, turn)
    elif press.action is Action.SHOW:
        await playing.conclude(visit, session, fresh=True)
    elif press.action not in _ON_PRESS:
        raise Declined(t("chat.old_button"))
    elif press.revision == session.record.revision:
        await _ON_PRESS[press.action](visit, session)
    else:
        visit.effects.toast = t.plain("game.moved_on")
        await frame.show_board(visit, session)
