"""Commands that act on the current game."""

from bot.chat import finding, frame, playing
from bot.chat.choices import number, wrong_option
from bot.chat.replies import Declined
from bot.chat.session import Session
from bot.chat.visit import Visit
from bot.store import games
from bot.views.registry import VIEWS


async def _named_or_current(visit: Visit) -> Session:
    words = visit.words
    if not words:
        return await finding.current(visit)
    if len(words) > 1 or words[0] not in VIEWS:
        usage = f"/{visit.event.command} [{'|'.join(VIEWS)}]"
        raise wrong_option(visit, words[-1], usage)
    return await finding.current(visit, lambda game: game.kind == words[0])


async def hint(visit: Visit) -> None:
    await playing.hint(visit, await _named_or_current(visit))


async def board(visit: Visit) -> None:
    await playing.conclude(visit, await _named_or_current(visit))


async def give_up(visit: Visit) -> None:
    await playing.give_up(visit, await _named_or_current(visit))


async def undo(visit: Visit) -> None:
    words = visit.words
    count = number(words[0]) if words else 1
    if not count or len(words) > 1:
        raise wrong_option(visit, words[-1], "/undo [N]")
    await playing.undo(visit, await finding.current(visit), count)


async def games_own(visit: Visit) -> None:
    """A command that some game lists in `commands`."""
    name = visit.event.command
    session = await finding.current(visit, lambda game: name in game.commands, f"commands.{name}.no_game")
    turn = await playing.interpret(visit, session, f"/{name}")
    if turn is None:
        raise Declined(visit.t(f"commands.{name}.no_game"))
    await playing.take_turn(visit, session, turn)


async def export(visit: Visit) -> None:
    session = await finding.current(visit, lambda game: game.reads_puzzles, "commands.export.no_game")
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
    await send_review(visit, session)


async def send_review(visit: Visit, session: Session) -> None:
    words = await playing.lexicon_of(visit, session)
    data = await visit.services.workers.run(session.game.review, session.state, words)
    if data is None:
        raise Declined(visit.t("commands.review.no_game"))
    scene = await frame.scene_of(visit, session)
    text = f"{scene.t('game.review_title')}\n\n{session.view.review(scene, data)}"
    visit.say(text, merge=f"review:{session.record.id}")
