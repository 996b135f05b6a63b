"""Puzzles that players paste or send as a file."""

from datetime import timedelta

from bot.chat import slots, starting
from bot.chat.choices import number, read_choice, wrong_option
from bot.chat.events import Attachment
from bot.chat.finding import nothing_open
from bot.chat.playing import conclude, refuse
from bot.chat.replies import Button, Declined
from bot.chat.session import Session, Terms, encode_setup
from bot.chat.visit import Visit
from bot.locales import Html
from bot.store import dailies, games, results
from bot.views.registry import VIEWS
from bot.views.view import AnyView
from games.game import Refusal

MAX_FILE_BYTES = 2**20
_FEWEST_GIVENS = 17
_MOST_MARKS_IN_OPTIONS = 20
_FEWEST_MARKS_IN_A_GRID = 50


def _marks(text: str) -> int:
    """Digits, and whatever may stand for a blank or a border."""
    return sum(not char.isalpha() and not char.isspace() for char in text)


def looks_like_one(text: str) -> bool:
    marks, letters = _marks(text), sum(map(str.isalpha, text))
    return (
        marks >= max(_FEWEST_MARKS_IN_A_GRID, 2 * letters) and sum(map(str.isdigit, text)) >= _FEWEST_GIVENS
    )


async def start_or_read(view: AnyView, visit: Visit) -> None:
    """The command of a game that takes own puzzles: options, a pasted grid, or a file and its line."""
    event = visit.event
    if file := event.file or (event.quoted.file if event.quoted and not event.text else None):
        position = number(event.text.strip() or "1")
        if not position:
            raise wrong_option(visit, event.text.strip(), f"/{view.game.kind} [N]")
        await _start(visit, view, await _download(visit, file), position)
    elif _marks(event.text) > _MOST_MARKS_IN_OPTIONS:
        await _start(visit, view, event.text)
    else:
        await starting.start(visit, view, read_choice(visit, view.game, visit.words))


async def start_any(visit: Visit, source: bytes | str) -> None:
    await _start(visit, next(view for view in VIEWS.values() if view.game.reads_puzzles), source)


async def on_file(visit: Visit) -> None:
    """A file with no command: in private, it can only be meant as a puzzle."""
    file = visit.event.file
    if visit.group or file is None:
        return
    if file.size > MAX_FILE_BYTES:
        raise nothing_open(visit, "own.file_pointer")
    try:
        await start_any(visit, await _download(visit, file))
    except _Unreadable as error:
        raise Declined(Html(f"{error.text}\n\n{visit.t('own.file_pointer')}")) from None


class _Unreadable(Declined):
    pass


async def _download(visit: Visit, file: Attachment) -> bytes:
    if file.size <= MAX_FILE_BYTES:
        content = await visit.services.platform.download(file, MAX_FILE_BYTES)
        if len(content) <= MAX_FILE_BYTES:
            return content
    raise Declined(visit.t("own.too_big", megabytes=MAX_FILE_BYTES // 2**20))


async def _start(visit: Visit, view: AnyView, source: bytes | str, position: int = 1) -> None:
    game = view.game
    setup = await visit.services.workers.run(game.read, source, position)
    if isinstance(setup, Refusal):
        raise _Unreadable(refuse(visit, view, setup).text)
    identity = await starting.identity_of(visit, game, setup)
    if await _show_original(visit, identity):
        return
    await _refuse_daily(visit, identity)
    # Each puzzle has a slot of its own, so that pasting a second one loses neither.
    slot = slots.for_own(identity)
    if not await starting.resume(visit, game.kind, slot, visit.player.id):
        terms = Terms(unscored="own", identity=identity)
        await starting.begin(visit, game.kind, encode_setup(game.kind, setup), terms, slot=slot)


async def _show_original(visit: Visit, identity: str) -> bool:
    """Hints on a copy of a scored game would be free, so the copy leads back to that game."""
    for record in await games.open_games(visit.db, visit.player.id):
        session = Session(record)
        if session.terms.identity == identity and not session.terms.unscored:
            if (record.chat, record.topic) != (visit.event.chat, visit.event.topic):
                raise Declined(visit.t("own.copy_elsewhere"))
            await conclude(visit, session, notice="own.copy", fresh=True)
            return True
    return False


async def _refuse_daily(visit: Visit, identity: str) -> None:
    # Somewhere it is still the day before yesterday, and the player may set that time zone.
    daily = await dailies.with_identity(visit.db, identity, visit.server_date() - timedelta(days=2))
    if daily is None:
        return
    finished = any(row.slot == daily.slot for row in await results.dailies_of(visit.db, [visit.player.id]))
    if visit.group or not finished:
        slot = slots.daily_of(daily.slot)
        buttons = (
            [[Button(visit.t.plain(f"daily.button.{slot.kind}"), f"/daily {slot.kind}")]] if slot else []
        )
        raise Declined(visit.t("own.is_daily"), buttons)
