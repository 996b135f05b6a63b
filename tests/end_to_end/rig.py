"""A running bot with a window on its database, and players whose every move can be counted."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from itertools import cycle

import aiohttp
from sqlalchemy import select, text

from bot.store import people, tables, timers
from bot.store.changes import Changes
from bot.store.database import Database
from tests import postgres
from tests.botapi import BotApi, BotProcess, free_port

_UNFINISHED = text("SELECT (SELECT count(*) FROM inbox WHERE state = 0), (SELECT count(*) FROM outbox)")


async def eventually(probe, expected, within=30, pause=0.05):
    """Wait for an async function to give this value."""
    deadline = asyncio.get_running_loop().time() + within
    while (found := await probe()) != expected:
        assert asyncio.get_running_loop().time() < deadline, f"{found!r} is not {expected!r}"
        await asyncio.sleep(pause)
        pause = min(1.3 * pause, 0.1)


def zone_at_noon():
    """A time zone in which no day turns during a test."""
    return f"UTC{12 - time.gmtime().tm_hour:+}"


def local_address():
    return f"127.0.0.1:{free_port()}"


def webhook_settings():
    listen = local_address()
    return {"webhook_url": f"http://{listen}/telegram", "listen": listen}


async def http(method, address, path, **options):
    async with aiohttp.request(method, f"http://{address}{path}", **options) as response:
        return response.status, await response.text()


async def metric(bot, name):
    _, page = await http("GET", bot.settings["metrics_listen"], "/metrics")
    [line] = [line for line in page.splitlines() if line.startswith(f"puzzlebot_{name} ")]
    return float(line.rpartition(" ")[2])


def assert_clean(bot):
    assert "Traceback" not in bot.output, bot.output
    assert bot.api.token.partition(":")[2] not in bot.output
    assert not bot.api.refused, bot.api.refused


@asynccontextmanager
async def postgres_away(location):
    """Cut every connection to a test's database, and refuse new ones."""
    name = postgres.name_of(location)
    await postgres.administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await postgres.administer(
        f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    try:
        yield
    finally:
        await postgres.administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


class Walker:
    """Steers a snake round a square of four cells, where it cannot die.

    A step that is lost, repeated or out of order shows in the stored moves.
    """

    def __init__(self, person):
        self.person = person
        self.sent = ""
        self.board = None
        self._directions = cycle("urdl")

    async def start(self):
        self.board = await self.person.say(f"/snake@{self.person.api.username}")
        return self

    def step(self):
        self.sent += next(self._directions)
        return self.person.send(self.sent[-1], reply_to=self.board if self.person.chat.id < 0 else None)


class Rig:
    def __init__(self, api, bot, db):
        self.api, self.bot, self.db = api, bot, db

    @property
    def location(self):
        return self.bot.settings["database"]

    @classmethod
    @asynccontextmanager
    async def running(cls, folder, location, flood=None, **settings):
        settings = {"pacing": "off", "database": location} | settings
        async with (
            BotApi(flood=flood, patience=30) as api,
            BotProcess(api, folder, **settings) as bot,
            Database.open(location) as db,
        ):
            yield cls(api, bot, db)

    async def walkers(self, count):
        return await asyncio.gather(*(Walker(self.api.user()).start() for _ in range(count)))

    async def remind(self, users, start, seconds):
        """Give each a reminder, due evenly over these seconds."""
        changes = Changes()
        for number, user in enumerate(users):
            due, user.chat.barred = start + seconds * number / len(users), None
            clock = time.strftime("%H:%M", time.gmtime(due))
            people.meet_player(changes, people.Profile(user.id, "Ann", "en", remind=clock))
            timers.set_for(changes, user.id, "remind", due, "0")
        await self.db.commit(changes)

    async def assert_reminded(self, users, kills):
        """Each timer rang once. Only a message that was on its way at a kill may have come twice."""
        notes = select(tables.timers.c.note).distinct()  # they count the reminders that went unanswered
        await eventually(lambda: self.db.fetch(notes), [("1",)])
        await self.quiet()
        assert all(1 <= len(user.chat.from_bot) <= 1 + kills for user in users)

    async def moves(self, player):
        rows = await self.db.fetch(select(tables.games.c.moves).where(tables.games.c.owner == player.id))
        return [json.loads(line) for row in rows for line in row.moves.splitlines()]

    async def steps(self, player):
        return "".join(step for action, step, *_ in await self.moves(player) if action == "step")

    async def _unfinished(self):
        if self.api.updates.pending:
            return {"unconfirmed": len(self.api.updates.pending)}
        [(waiting, unsent)] = await self.db.fetch(_UNFINISHED)
        return {"waiting": waiting, "unsent": unsent}

    async def quiet(self):
        await eventually(self._unfinished, {"waiting": 0, "unsent": 0}, within=60, pause=0.005)

    async def assert_exact(self, *walkers):
        """Every step was applied once and in order, and the player has been shown the last one."""
        await self.quiet()
        for walker in walkers:
            assert await self.steps(walker.person) == walker.sent
            query = select(tables.games.c.revision).where(tables.games.c.owner == walker.person.id)
            [(revision,)] = await self.db.fetch(query)
            shown = [button.data or "" for board in walker.person.chat.from_bot for button in board.buttons]
            assert any(f":{revision:x}:" in data for data in shown)


@asynccontextmanager
async def walking(walkers, pause=0.03):
    """Keep them all moving meanwhile."""

    async def walk():
        for walker in cycle(walkers):
            walker.step()
            await asyncio.sleep(pause)

    task = asyncio.create_task(walk())
    try:
        yield
    finally:
        task.cancel()


def fail_commit(db, chosen, error, took_effect=False, times=1):
    """Make the next commits that are `chosen` raise. Gives the list that they are added to."""
    commit, struck = db.commit, []

    async def failing(changes):
        if len(struck) == times or not chosen(changes):
            return await commit(changes)
        struck.append(changes)
        if took_effect:
            await commit(changes)
        raise error

    db.commit = failing
    return struck
