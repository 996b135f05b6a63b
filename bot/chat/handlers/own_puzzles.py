"""Puzzles that players paste or send as a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat.events import Attachment
from bot.chat.handlers.words import offers
from bot.chat.options import number, read_game_request, with_example
from bot.chat.play import slots, starting
from bot.chat.play.playing import refuse
from bot.chat.play.session import Terms, decode_setup, encode_setup
from bot.chat.play.slots import Mode
from bot.chat.replies import Declined
from bot.chat.visit import Visit
from bot.chat.workers import SMALL_BYTES
from bot.store import inbox
from bot.views.registry import VIEWS
from bot.views.view import AnyView
from games.game import AnyGame, Refusal

MAX_FILE_BYTES = 2**20
_MAX_WAITING_FILES = 10


def _readers() -> list[tuple[AnyView, AnyGame]]:
    return [(view, view.game) for view in VIEWS.values() if view.game.reads_puzzles]


async def start_pasted(visit: Visit, text: str) -> bool:
    """Start the puzzle, if some game takes the text for one."""
    for view, game in _readers():
        if game.is_puzzle(text, expected=False):
            await _start(visit, view, text)
            return True
    return False


async def start_or_read(view: AnyView, visit: Visit) -> None:
    """The command of a game that takes own puzzles: options, a pasted grid, or a file and its line."""
    event = visit.event
    if file := event.file or (event.quoted.file if event.quoted and not event.text else None):
        position = number(event.text.strip() or "1")
        if not position:
            raise with_example(visit, event.text.strip(), f"/{view.game.kind} 2")
        if visit.group and event.kind != "job":
            await _put_off(visit, file)
        else:
            await _start(visit, view, await _download(visit, file), position)
    elif view.game.is_puzzle(event.text, expected=True):
        await _start(visit, view, event.text)
    else:
        await starting.start(visit, view, read_game_request(visit, view.game, visit.words))


async def _put_off(visit: Visit, file: Attachment) -> None:
    """Read a group's file in a job, so that a slow download does not hold up the other members' moves."""
    waiting = await inbox.jobs_by_chat(visit.db, visit.event.command)
    if waiting[visit.event.chat] >= _MAX_WAITING_FILES:
        raise Declined(visit.t("own.busy"))
    await visit.put_off(replace(visit.event, kind="job", file=file, quoted=None))


async def on_file(visit: Visit) -> None:
    """A file with no command, in private: a puzzle, or else perhaps a word list."""
    file, fault = visit.event.file, ""
    if visit.group or file is None:
        return None
    if file.size <= MAX_FILE_BYTES:
        content = await _download(visit, file)
        for view, game in _readers():
            try:
                return await _start(visit, view, content)
            except _Unreadable as error:
                fault = fault if game.found_none(error.refusal) else error.text
    if not await offers.offer(visit, fault and f"{fault}\n\n"):
        raise Declined(fault or visit.t("own.no_puzzle"))
    return None


class _Unreadable(Declined):
    def __init__(self, text: str, refusal: Refusal) -> None:
        super().__init__(text)
        self.refusal = refusal


async def _download(visit: Visit, file: Attachment) -> bytes:
    if file.size <= MAX_FILE_BYTES:
        content = await visit.services.platform.download(file, MAX_FILE_BYTES)
        if len(content) <= MAX_FILE_BYTES:
            return content
    raise Declined(visit.t("own.too_big", megabytes=MAX_FILE_BYTES // 2**20))


async def _work(visit: Visit, source: bytes | str, function: Callable[..., Any], *arguments: Any) -> Any:
    if isinstance(source, str):  # a message is too short to do harm
        return await visit.compute(function, *arguments)
    async with visit.services.turns.take(visit.account, len(source) > SMALL_BYTES):
        return await visit.read(function, *arguments, size=len(source))


async def _start(visit: Visit, view: AnyView, source: bytes | str, position: int = 1) -> None:
    game, run = view.game, partial(_work, visit, source)
    originals = await starting.originals(visit, game.kind)
    setups = [decode_setup(game.kind, original.setup) for original in originals]
    # Look for a copy of a scored puzzle before solving this one. "No solution" would tell the player, for
    # free, that a digit they tried is wrong.
    if setups and (index := await run(game.copied, source, position, setups)) is not None:
        await starting.lead_back(visit, game.kind, originals[index])
        return
    setup = await run(game.read, source, position)
    if isinstance(setup, Refusal):
        raise _Unreadable(refuse(visit, view, setup).text, setup)
    identity = await starting.identity_of(visit, game, setup)
    if disguised := [original for original in originals if original.identity == identity]:
        await starting.lead_back(visit, game.kind, disguised[0])
        return
    # Each puzzle has a slot of its own, so that pasting a second one loses neither.
    slot = slots.slot_for(Mode.OWN, identity)
    if not await starting.resume(visit, game.kind, slot, visit.player.id):
        terms = Terms(unscored="own", identity=identity)
        await starting.begin(visit, game.kind, encode_setup(game.kind, setup), terms, slot=slot)
