"""A view of the handlers in a running bot, which can also stop them just short of their commit."""

import asyncio
from contextlib import contextmanager
from functools import partial
from random import Random

from bot.chat.commands import ROUTES
from bot.chat.replies import Declined
from bot.chat.services import Services


class Watch:
    """Give it to `BotProcess` as `prepare`. It also seeds the bot's dice."""

    def __init__(self, folder, seed=1):
        self._log, self._hold, self._seed = folder / "routes.log", folder / "hold", seed
        self._log.touch()

    def routes(self, outcome):
        """One for each time that a handler was "done", "declined" or "held"."""
        lines = self._log.read_text().splitlines()
        return [line.removeprefix(f"{outcome} ") for line in lines if line.startswith(outcome)]

    @contextmanager
    def holding(self, prefix=""):
        """Routes that start so do their work, and then wait for a kill."""
        self._log.write_text("")
        self._hold.write_text(prefix)
        yield
        self._hold.unlink()

    def __call__(self):
        dice = Random(self._seed)
        Services.rng = lambda _: Random(dice.getrandbits(128))
        ROUTES.update({route: partial(self._run, route, handler) for route, handler in ROUTES.items()})

    async def _run(self, route, handler, visit):
        try:
            await handler(visit)
        except Declined:
            await self._note("declined", route)
            raise
        await self._note("done", route)

    async def _note(self, outcome, route):
        held = self._hold.exists() and route.startswith(self._hold.read_text())
        with self._log.open("a") as log:
            print("held" if held else outcome, route, file=log)
        if held:
            await asyncio.Event().wait()
