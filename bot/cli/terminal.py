"""The same chat in the terminal, on the same database."""

import asyncio
import io
import os
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len

from bot.chat import keys
from bot.chat.events import Attachment, Event, Kind, Sender, as_press, split_command, tidy_name
from bot.chat.replies import Button, Reply
from bot.chat.services import PlatformError, Role, Services
from bot.chat.serving import handle
from bot.cli.console import fail
from bot.cli.streams import cause_of
from bot.locales import translator, without_markup
from bot.store.errors import Conflict

PLAYER = 2**52 + 1  # beyond Telegram's ids
MAX_LINE = 4096  # as in Telegram
_ATTEMPTS = 3
_NARROWEST_GRID = 3


class TerminalPlatform:
    def link(self, payload: str) -> str:
        return f"/start {payload}"

    async def role(self, chat: int, player: int) -> Role:
        return "stranger"

    async def hears_talk(self, chat: int) -> bool:
        return True

    async def download(self, file: Attachment, limit: int) -> bytes:
        def read() -> bytes:
            with Path(file.file_id).open("rb") as source:
                return source.read(limit + 1)

        try:
            return await asyncio.to_thread(read)
        except OSError as error:
            raise PlatformError(str(error)) from None


class Terminal:
    """A line is a message. `#3` or `#label` presses a button, and `<FILE CAPTION` sends a file."""

    def __init__(self, services: Services, name: str, language: str) -> None:
        self._services = services
        self._base = Event("text", PLAYER, Sender(PLAYER, tidy_name(name) or "?", language))
        self._t = translator(language)
        self._buttons: list[Button] = []
        self._ticking: Reply | None = None
        # Games' deadlines; they are not stored, or a bot on this database would fire them too.
        self._timers: dict[str, float] = {}

    async def chat(self) -> None:
        interactive = sys.stdin.isatty()
        lines = _read_lines()
        if interactive:
            print(self._t.plain("terminal.intro"), end="\n\n")
            await self.take("/start")
        while True:
            if interactive:
                print("> ", end="", flush=True)
            line = await self._next_line(lines)
            if not isinstance(line, str):
                break
            if line.strip():
                if not interactive:
                    print(f"> {line.strip()}")
                await self.take(line.strip())
                sys.stdout.flush()  # a program at the other end of a pipe may be waiting for it
        await self._tell("pause")
        if line:
            fail(f"cannot read standard input: {cause_of(line)}")

    async def _next_line(self, lines: asyncio.Queue[str | OSError | None]) -> str | OSError | None:
        while True:
            timer = min(self._timers, key=self._timers.__getitem__, default=None)
            wait = self._timers[timer] - self._services.clock() if timer else None
            try:
                return await asyncio.wait_for(lines.get(), self._ticking.tick if self._ticking else wait)
            except TimeoutError:
                if timer and not self._ticking:
                    await self._run(
                        replace(self._base, kind="due", command=timer, sent=self._timers.pop(timer))
                    )
                else:
                    await self._tell("tick")

    async def _tell(self, kind: Kind) -> None:
        board, self._ticking = self._ticking, None
        if board:
            await self._run(replace(self._base, kind=kind, subject=board.game or 0))

    async def take(self, line: str) -> None:
        if len(line) > MAX_LINE:
            print(self._t.plain("terminal.too_long", count=MAX_LINE), end="\n\n")
        elif event := self._press(line[1:].strip()) if line.startswith("#") else self._message(line):
            await self._run(event)

    def _message(self, line: str) -> Event | None:
        event = self._base
        if line.startswith("<"):
            name, slash, caption = line[1:].partition(" /")
            path = Path(os.path.expanduser(name.strip().strip("'\"")))  # noqa: PTH111 (never raises)
            if not os.path.isfile(path):  # noqa: PTH113 (never raises)
                print(self._t.plain("terminal.no_file", name=name.strip()), end="\n\n")
                return None
            event = replace(event, kind="file", file=Attachment(str(path), path.name, path.stat().st_size))
            line = slash.strip() + caption
        if parts := split_command(line):
            return replace(event, kind="command", command=parts[0], text=parts[2])
        return replace(event, text=line)

    def _press(self, name: str) -> Event | None:
        numbered = {str(number): button for number, button in enumerate(self._buttons, 1)}
        exact = [button for button in self._buttons if button.label.lower() == name.lower()]
        near = exact or [button for button in self._buttons if name and name.lower() in button.label.lower()]
        button = numbered.get(name) or (near[0] if near else None)
        if button is None:
            print(self._t.plain("terminal.no_button", name=name), end="\n\n")
        elif button.data:
            return as_press(self._base, button.data)
        else:
            print(button.copy or button.url, end="\n\n")
        return None

    async def _run(self, event: Event) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            effects = await handle(self._services, event)
            try:
                await self._services.db.commit(effects.changes)
                break
            except Conflict:  # another terminal moved first
                if attempt == _ATTEMPTS:
                    raise
        if effects.toast:
            print(f"({effects.toast})", end="\n\n")
        for reply in effects.replies:
            self._show(reply)
        if self._ticking and any(reply.game != self._ticking.game for reply in effects.replies):
            await self._tell("pause")  # its board has scrolled away
        for job in effects.jobs:
            await self._run(job)

    def _number(self, button: Button) -> str:
        if (press := keys.parse(button.data)) and press.action is keys.Action.NOTHING:
            return f"[{button.label}]"
        self._buttons.append(button)
        return f"[#{len(self._buttons)} {button.label}]"

    def _show(self, reply: Reply) -> None:
        if reply.leave:
            return
        if reply.timer:
            self._timers.setdefault(reply.timer[0], self._services.clock() + reply.timer[1])
        print(without_markup(reply.text))
        if reply.document:
            print(f"--- {reply.document[0]} ---\n{reply.document[1].rstrip()}\n---")
        if reply.buttons:
            self._buttons = []
        for width, block in groupby(reply.buttons, len):
            rows = [list(map(self._number, row)) for row in block]
            # A keyboard may be the board, so its columns line up.
            is_grid = width >= _NARROWEST_GRID and len(rows) > 1
            cell = max(cell_len(key) for row in rows for key in row) if is_grid else 0
            for row in rows:
                print(" ".join(key + " " * (cell - cell_len(key)) for key in row).rstrip())
        print(flush=True)
        if reply.tick or (self._ticking and self._ticking.game == reply.game):
            self._ticking = reply if reply.tick else None


def _read_lines() -> asyncio.Queue[str | OSError | None]:
    """Standard input is read on a thread, so that a live game can move while the player thinks."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | OSError | None] = asyncio.Queue()
    # Unbuffered, since a buffer's lock held by this thread would abort the interpreter at exit.
    raw = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    # Python knows a console's encoding. For a pipe or a file it would guess the system's code page.
    is_known = raw.isatty() or os.environ.get("PYTHONIOENCODING")
    source = io.TextIOWrapper(raw, sys.stdin.encoding if is_known else "utf-8", "replace", newline="\n")

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            try:
                for line in source:
                    loop.call_soon_threadsafe(lines.put_nowait, line.removeprefix("\ufeff"))
            except OSError as error:
                loop.call_soon_threadsafe(lines.put_nowait, error)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines
