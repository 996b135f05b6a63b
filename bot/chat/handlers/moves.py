"""What a player does in a game: typed moves, presses on its board, and commands such as /hint."""

from bot.chat import keys
from bot.chat.handlers import own_puzzles, study, together
from bot.chat.handlers.menu import back
from bot.chat.handlers.words import offers
from bot.chat.keys import Action, Press
from bot.chat.options import (
    DAILY_LABELS,
    GAMES,
    GROUP_LABELS,
    WrongOption,
    in_english,
    number,
    with_example,
)
from bot.chat.play import advice, finding, frame, playing
from bot.chat.play.session import Session
from bot.chat.play.slots import Mode
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.locales.vocabulary import Vocabulary
from bot.store import games
from bot.store.results import DAILY
from bot.views.registry import VIEWS
from bot.views.view import MAX_ENTRY_BYTES
from games.game import Refusal, Turn

_MAX_CHOICES = 8
_GAME_WORDS = Vocabulary({**GAMES, DAILY: DAILY_LABELS, "group": GROUP_LABELS})

_STILL_TYPING = 30  # seconds
_MUCH_TO_LOSE = 8  # moves


async def on_text(visit: Visit) -> None:
    event = visit.event
    if not event.in_group:
        if not await together.take_word(visit):
            await _addressed(visit, event.text)
    elif session := await finding.quoted_game(visit):
        # A reply to a board may be mere comment, so text that is no move draws no answer.
        turn = None if session.over else await playing.interpret(visit, session, event.text)
        if turn and not (isinstance(turn, Refusal) and session.notes.setter == visit.player.id):
            await _take(visit, session, turn)
    elif event.quoted is None:
        await _overheard(visit)


async def guess(visit: Visit) -> None:
    if visit.event.text.strip():
        await _addressed(visit, visit.event.text)
        return
    session = await finding.current(visit)
    visit.say(visit.t("game.ask_move"), ask=True, game=session.record.id if visit.group else None)


async def _overheard(visit: Visit) -> None:
    """Talk can be a move on a shared board. Where a wrong move costs, that is the group's choice."""
    listens = visit.group is not None and visit.group.listens is not False
    for session in await _likeliest_first(visit, visit.event.text):
        if (
            session.shared
            and (listens or session.game.free_guesses)
            and session.notes.setter != visit.player.id
        ):
            turn = await playing.interpret(visit, session, visit.event.text, overheard=True)
            if isinstance(turn, Turn):
                await playing.take_turn(visit, session, turn)
                return


async def _likeliest_first(visit: Visit, text: str) -> list[Session]:
    """The open games here, in the order in which they are offered a text that replies to none of them.

    The hunt and the quiz take any word as a miss, so one must not swallow a word that is right in the other.
    A right answer in a race comes before any game.
    """
    sessions = await finding.open_here(visit)
    for session in sessions[1:]:
        if not (session.shared and session.game.free_guesses and await _fits(visit, session, text)):
            continue
        if session.timer or (sessions[0].game.free_guesses and not await _fits(visit, sessions[0], text)):
            return [session, *(other for other in sessions if other is not session)]
    return sessions


async def _fits(visit: Visit, session: Session, text: str) -> bool:
    turn = await playing.interpret(visit, session, text, overheard=True)
    return isinstance(turn, Turn) and not turn.silent


async def _take(visit: Visit, session: Session, turn: Turn | Refusal) -> None:
    if not session.open_to(visit.player.id):
        raise await finding.not_theirs(visit, session)
    await playing.take_turn(visit, session, turn)


async def _addressed(visit: Visit, text: str) -> None:
    pasted = offers.is_paste(visit)
    if not pasted and await study.take_answer(visit, text):
        return
    quoted, t = await finding.quoted_game(visit), visit.t
    if visit.group and (not quoted or quoted.over) and await _is_late_answer(visit):
        return
    if quoted and quoted.over:
        raise finding.nothing_open(visit, "game.over")
    sessions = [quoted] if quoted else await _likeliest_first(visit, text)
    turn = await playing.interpret(visit, sessions[0], text) if sessions else None
    if isinstance(turn, Turn):
        await _take(visit, sessions[0], turn)
        return
    if await own_puzzles.start_pasted(visit, text):
        return
    answers = [(session, await playing.interpret(visit, session, text)) for session in sessions[1:]]
    takers = [(session, answer) for session, answer in answers if isinstance(answer, Turn)]
    if pasted and not takers and await offers.offer(visit):
        return
    if not sessions:
        raise finding.nothing_open(visit, "game.none_open" if visit.group else "chat.pointer")
    choices = [[_offer(visit, session, text)] for session, _ in takers[:_MAX_CHOICES]]
    if turn and choices:  # the text may be a slip in the current game, so ask before giving it to another
        raise Declined(f"{sessions[0].view.refusal(turn, t)}\n\n{t('game.meant_another')}", choices)
    if len(choices) > 1:
        raise Declined(t("game.which"), choices)
    for session, answer in [(sessions[0], turn), *takers, *answers]:
        if answer:
            await _take(visit, session, answer)
            return
    kind = sessions[0].game.kind
    show = Button(t.plain("game.show"), keys.stem(sessions[0].record) + Action.SHOW)
    raise Declined(t("game.no_move", game=t(f"{kind}.name"), command=kind), [[show]])


async def _is_late_answer(visit: Visit) -> bool:
    """Whether a race has only just ended here. Everyone who was still typing would draw a refusal."""
    chat, kinds = visit.event.chat, [kind for kind, view in VIEWS.items() if view.game.free_guesses]
    if await finding.open_here(visit):
        return False
    record = await games.last_ended(visit.db, [chat], chat, kinds)
    return record is not None and visit.now - (record.ended or 0) < _STILL_TYPING


def _offer(visit: Visit, session: Session, text: str) -> Button:
    """A button that makes the move in this game, or at least opens it if the move does not fit."""
    action = Action.TYPED + text if len(text.encode()) <= MAX_ENTRY_BYTES else Action.SHOW
    return Button(frame.label(session, visit.t), keys.stem(session.record) + action)


async def on_key(visit: Visit) -> None:
    press, t = keys.parse(visit.event.text), visit.t
    session = await finding.stored_here(visit, press.game) if press else None
    if press is None or session is None or press.revision > session.record.revision:
        raise Declined(t("chat.old_button"))
    if press.action is Action.NOTHING:
        return
    if press.action in (Action.REVIEW, Action.MORE):
        if not session.over:
            raise Declined(t("chat.old_button"))
        await (advice.send_review if press.action is Action.REVIEW else frame.show_more)(visit, session)
        return
    if not session.open_to(visit.player.id):
        raise await finding.not_theirs(visit, session)
    if session.over:
        raise Declined(t("game.over"))
    if press.action is Action.MOVE:
        await _move(visit, session, press)
    elif press.action is Action.SHOW:
        await playing.conclude(visit, session, fresh=True)
    elif press.action is Action.KEEP_ON:
        await frame.show_board(visit, session)
    elif press.action is Action.GIVE_UP and _would_hurt(session):
        await playing.check_may_end(visit, session)
        await playing.pause(visit, session, show=False)
        await frame.show_board(visit, session, confirming=True)
    # A busy shared board is often a few moves behind. A double tap is safe there: each member has one hint.
    elif press.revision == session.record.revision or (session.shared and session.game.one_message):
        await _act_once(visit, session, press)
    else:
        visit.effects.toast = t.plain("game.moved_on")
        await frame.show_board(visit, session)


def _would_hurt(session: Session) -> bool:
    """Whether Give up should ask first.

    It lies next to other keys, and a slip must not end a long game or a daily.
    """
    return session.length >= _MUCH_TO_LOSE or session.record.ticking or session.mode is Mode.DAILY


async def _move(visit: Visit, session: Session, press: Press) -> None:
    turn = await playing.interpret(visit, session, press.entry, pressed=press.action is Action.MOVE)
    if turn is None:
        raise Declined(visit.t("chat.old_button"))
    await playing.take_turn(visit, session, turn)


async def _act_once(visit: Visit, session: Session, press: Press) -> None:
    """Hint, Undo and Give up do something more when repeated.

    The caller lets them through only at the revision shown, so a double tap counts once.
    """
    if press.action is Action.TYPED:
        await _move(visit, session, press)
    elif press.action is Action.HINT:
        await advice.hint(visit, session)
    elif press.action is Action.UNDO:
        await playing.undo(visit, session)
    else:
        await playing.give_up(visit, session)


async def _open_game_keys(visit: Visit) -> list[list[Button]]:
    sessions = (await finding.open_here(visit))[:_MAX_CHOICES]
    shown = [[Button(frame.label(one, visit.t), keys.stem(one.record) + Action.SHOW)] for one in sessions]
    return [*shown, [back(visit)]]


async def _named_or_current(visit: Visit) -> Session:
    words = in_english(visit, _GAME_WORDS, visit.words)
    if not words:
        return await finding.current(visit)
    if wrong := [word for word in words if word not in _GAME_WORDS.options]:
        raise WrongOption(visit, wrong[0], buttons=await _open_game_keys(visit))

    def is_named(session: Session) -> bool:
        own = {session.game.kind, session.mode, "group" if session.shared else ""}
        return own.issuperset(words)

    return await finding.current(visit, is_named, "game.none_such")


async def hint(visit: Visit) -> None:
    await advice.hint(visit, await _named_or_current(visit))


async def board(visit: Visit) -> None:
    await playing.conclude(visit, await _named_or_current(visit), fresh=True)


async def give_up(visit: Visit) -> None:
    session = await _named_or_current(visit)
    words = in_english(visit, _GAME_WORDS, visit.words)
    if session.shared and not visit.event.quoted and "group" not in words:
        # A bare /giveup may mean the member's own game, so ask before ending the whole group's board.
        own = [other for other in await finding.open_here(visit) if not other.shared]
        if own := [other for other in own if words in ([], [other.game.kind])]:
            buttons = [
                [Button(frame.label(one, visit.t), keys.stem(one.record) + Action.SURELY_GIVE_UP)]
                for one in (own[0], session)
            ]
            raise Declined(visit.t("game.give_up_which"), buttons)
    await playing.give_up(visit, session)


async def undo(visit: Visit) -> None:
    words = visit.words
    count = number(words[0]) if words else 1
    if not count or len(words) > 1:
        raise with_example(visit, words[-1], "/undo 2", await _open_game_keys(visit))
    await playing.undo(visit, await finding.current(visit), count)


async def games_own(visit: Visit) -> None:
    """A command that some game lists in `commands`."""
    name = visit.event.command
    session = await finding.current(visit, lambda s: name in s.game.commands, f"commands.{name}.no_game")
    turn = await playing.interpret(visit, session, f"/{name}")
    if turn is None:
        raise Declined(visit.t(f"commands.{name}.no_game"))
    await playing.take_turn(visit, session, turn)


async def export(visit: Visit) -> None:
    session = await finding.current(visit, lambda s: s.game.reads_puzzles, "commands.export.no_game")
    kind = session.game.kind
    document = (f"{kind}.txt", session.game.export(session.state) or "")
    visit.say(visit.t("game.exported", command=kind), document=document)


async def review(visit: Visit) -> None:
    """Only games of this chat are looked at, so a review in a group cannot spoil a daily."""
    session = await finding.quoted_game(visit)
    if not (session and session.over and session.game.reviews):
        kinds = [kind for kind, view in VIEWS.items() if view.game.reviews]
        record = await games.last_ended(
            visit.db, {visit.player.id, visit.event.chat}, visit.event.chat, kinds
        )
        if record is None:
            raise Declined(visit.t("commands.review.no_game"))
        session = Session(record)
    await advice.send_review(visit, session)
