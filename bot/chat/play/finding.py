"""Which game a message is meant for."""

from collections.abc import Callable

from bot.chat import keys
from bot.chat.events import NEW_MESSAGE
from bot.chat.play.session import Session
from bot.chat.play.slots import Mode
from bot.chat.play.standings import name_of
from bot.chat.replies import Button, Declined
from bot.chat.visit import Visit
from bot.store import games, outbox


async def stored_here(visit: Visit, game: int) -> Session | None:
    record = await games.get(visit.db, game)
    return Session(record) if record and record.chat == visit.event.chat else None


async def quoted_game(visit: Visit) -> Session | None:
    """The game whose board, or any copy of it, the message replies to."""
    quoted = visit.event.quoted
    if quoted is None or not quoted.from_bot:
        return None
    press = keys.parse(quoted.data)
    game = press.game if press else await outbox.game_shown_in(visit.db, visit.event.chat, quoted.message)
    return await stored_here(visit, game) if game else None


async def open_here(visit: Visit) -> list[Session]:
    """The open games that the player can move in here, their own and shared ones.

    The one that they touched last comes first. A group's board for the day is always open, so it yields to
    any game that began after they last used it.
    """
    event, player = visit.event, visit.player.id
    records = await games.open_games(visit.db, player)
    if event.in_group:
        records += await games.open_games(visit.db, event.chat)
    sessions = [
        Session(record) for record in records if (record.chat, record.topic) == (event.chat, event.topic)
    ]
    sessions.sort(key=lambda s: (s.touched_by(player), s.record.touched, s.record.id), reverse=True)
    if sessions and (first := sessions[0]).mode is Mode.GROUP_DAY:
        used = max(first.touched_by(player), first.terms.started)
        sessions.sort(key=lambda s: s is first or s.terms.started <= used)
    return sessions


async def not_theirs(visit: Visit, session: Session) -> Declined:
    name = await name_of(visit, session.record.owner, visit.t)
    return Declined(visit.t("game.not_yours", name=name, command=session.game.kind))


def nothing_open(visit: Visit, key: str = "game.none_open") -> Declined:
    return Declined(visit.t(key), [[Button(visit.t.plain("menu.menu"), f"{NEW_MESSAGE}/start")]])


async def current(
    visit: Visit, fits: Callable[[Session], bool] = lambda _: True, none: str = "game.none_open"
) -> Session:
    """The open game that a command acts on."""
    session = await quoted_game(visit)
    if session and fits(session):
        if not session.open_to(visit.player.id):
            raise await not_theirs(visit, session)
        if session.over:
            raise nothing_open(visit, "game.over")
        return session
    for session in await open_here(visit):
        if fits(session):
            return session
    raise nothing_open(visit, none)
