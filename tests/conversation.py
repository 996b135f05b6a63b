"""The chat layer with a real database, and people to talk to it. The test owns the clock and the dice."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from random import Random
from unittest.mock import patch

from bot.chat.events import Attachment, Event, Quoted, Sender, anonymous_id, as_press, split_command
from bot.chat.services import PlatformError, Policy, Services
from bot.chat.serving import handle
from bot.locales import without_markup
from bot.store import games, outbox, timers
from bot.store.changes import Changes
from bot.store.ids import SHARDS
from games.dealing import Draw

OPERATOR = 1000
NOON = datetime(2027, 3, 10, 12, tzinfo=UTC).timestamp()


class InlineWorkers:
    async def run(self, function, *arguments, deadline=None):
        return function(*arguments)

    async def read(self, function, *arguments, size):
        return function(*arguments)


class FakePlatform:
    def __init__(self):
        self.roles = {}
        self.files = {}
        self.downloads = 0
        self.hears = True

    def link(self, payload):
        assert len(payload) <= 64
        return f"https://t.me/puzzle_bot?start={payload}"

    async def role(self, chat, player):
        return self.roles.get((chat, player), "stranger")

    async def hears_talk(self, chat):
        return self.hears

    async def download(self, file, limit):
        self.downloads += 1
        if file.file_id not in self.files:
            raise PlatformError("the download failed")
        return self.files[file.file_id][: limit + 1]


class Screen(str):
    """What came back, as plain text: the toast, then the replies. Empty for silence."""

    def __new__(cls, toast, replies, message):
        screen = super().__new__(
            cls, "\n".join(filter(None, [toast, *(without_markup(r.text) for r in replies)]))
        )
        screen.toast, screen.replies, screen.message = toast, replies, message
        screen.reply = replies[-1] if replies else None
        screen.buttons = [button for row in screen.reply.buttons for button in row] if replies else []
        screen.labels = [button.label for button in screen.buttons]
        return screen

    def button(self, label):
        found = [b for b in self.buttons if b.label == label] or [b for b in self.buttons if label in b.label]
        assert found, f"no {label!r} among {self.labels}"
        return found[0]


class World:
    def __init__(self, db):
        self.db = db
        self.now = NOON
        self.platform = FakePlatform()
        policy = Policy(admins=frozenset({OPERATOR}), rate_limit=False)
        self.services = Services(db, self.platform, InlineWorkers(), policy, lambda: self.now, Random(7))
        self.messages = count(1)
        self._ids = count(1)

    def configure(self, **policy):
        self.services.policy = replace(self.services.policy, **policy)

    def at(self, moment):
        self.now = datetime.fromisoformat(moment).timestamp()

    def person(self, name, language="en", id=None):
        id = id or next(self._ids)
        return Person(self, Event("text", id, Sender(id, name, language)))

    async def wait(self, seconds):
        """Let time pass, and give the timed messages that came due, each with its time."""
        end, sent = self.now + seconds, []
        while found := await timers.due(self.db, range(SHARDS), end, 1):
            [timer], changes = found, Changes()
            timers.spend(changes, timer)
            await self.db.commit(changes)
            self.now, sender = max(self.now, timer.due), Sender(max(timer.chat, 0))
            event = Event("due", timer.chat, sender, command=timer.name, text=timer.note, sent=timer.due)
            if screen := await self.happen(event):
                sent.append((datetime.fromtimestamp(self.now, UTC), screen))
        self.now = end
        return sent

    async def happen(self, event):
        """Handle and commit an event, then its jobs."""
        self.now += 0.001
        effects = await handle(self.services, event)
        message = None
        for reply in effects.replies:
            newest = await outbox.last_message_of(self.db, reply.chat, reply.game) if reply.refresh else None
            message = newest or reply.edit or next(self.messages)
            if reply.timer:
                timers.start(effects.changes, reply.chat, reply.timer[0], self.now + reply.timer[1])
            if reply.game:
                outbox.record_shown(effects.changes, reply.chat, message, reply.game)
        await self.db.commit(effects.changes)
        replies = list(effects.replies)
        for job in effects.jobs:
            later = await self.happen(job)
            replies, message = replies + later.replies, later.message
        return Screen(effects.toast, replies, message)


class Person:
    def __init__(self, world, base):
        self.world, self.base, self.id = world, base, base.sender.id
        self.last = None

    def within(self, group, topic=0, role="member"):
        self.world.platform.roles[group, self.id] = role
        return Person(self.world, replace(self.base, chat=group, topic=topic, title=f"Club {-group}"))

    def anonymously(self):
        sender = Sender(anonymous_id(self.base.chat), as_group=True)
        return Person(self.world, replace(self.base, sender=sender))

    async def do(self, **fields):
        return await self._see(replace(self.base, **fields))

    async def _see(self, event):
        screen = await self.world.happen(event)
        if screen.buttons:
            self.last = screen
        return screen

    async def say(self, text, reply_to=None, file=None):
        quoted = Quoted(reply_to.message, True) if isinstance(reply_to, Screen) else reply_to
        fields = {"message": next(self.world.messages), "quoted": quoted, "file": file}
        if parts := split_command(text):
            return await self.do(kind="command", command=parts[0], text=parts[2], **fields)
        return await self.do(kind="file" if file else "text", text=text, **fields)

    def attach(self, content, name="file.txt"):
        file = Attachment(f"file{next(self.world.messages)}", name, len(content))
        self.world.platform.files[file.file_id] = content
        return file

    async def send_file(self, content, caption="", name="file.txt"):
        return await self.say(caption, file=self.attach(content, name))

    async def press(self, label=None, on=None, data=None):
        on = on or self.last
        data = data or on.button(label).data
        assert len(data.encode()) <= 64
        return await self._see(as_press(replace(self.base, message=on.message), data))

    async def follow(self, url):
        return await self.say(f"/start {url.partition('?start=')[2]}")

    async def start(self, command, answer):
        with patch("bot.chat.play.starting.draw", return_value=Draw(answer, [], 1000)):
            return await self.say(command)

    async def start_wordle(self, answer, options=""):
        return await self.start(f"/wordle {options}", answer)

    async def win(self, answer="crane"):
        board = await self.start_wordle(answer)
        return await self.say(answer, reply_to=board)

    async def play_daily(self, win=True, command="/daily"):
        await self.say(command)
        return await self.say((await self.setup())["secret"] if win else "/giveup")

    async def setup(self, board=None):
        """The stored setup of the game on a board, for tests that must know the answer."""
        record = await games.get(self.world.db, (board or self.last).reply.game)
        return json.loads(record.setup)
