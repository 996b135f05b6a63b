"""The queue of updates, and the two ways that they reach a bot."""

import asyncio
import ipaddress
import itertools
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp

from tests.botapi.errors import ApiError

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
KINDS = {"message", "edited_message", "callback_query", "my_chat_member"}
RETRY_SECONDS = 0.05
PUSH_SECONDS = 10
FUTURE = 10  # Telegram ignores an offset that is further than this beyond its last update


def is_loopback(url):
    try:
        parts = urlsplit(url)
        local = parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return local and parts.scheme in ("http", "https") and "@" not in parts.netloc


class Updates:
    def __init__(self):
        self.next_id = 700_000_001  # set it lower to play a bot that was idle for a week
        self.pending = {}  # not yet confirmed, oldest first: id -> (chat id, update)
        self.last = None
        self.allowed = []
        self.webhook = None
        self.targets = ()
        self._poller = None

    def push(self, content, chat_id=0):
        """Queue an update with any content, however malformed."""
        if self.allowed and content.keys() & KINDS - set(self.allowed):
            return None
        self.next_id += 1
        return self.repeat({"update_id": self.next_id - 1, **content}, chat_id)

    def repeat(self, update, chat_id=0):
        """Deliver an update under the id that it has, as when a confirmation was lost."""
        self.last = update
        self.pending[update["update_id"]] = (chat_id, update)
        if self.webhook:
            self.webhook.wake(chat_id)
        self.end_poll()
        return update

    def end_poll(self, conflict=None):
        if self._poller and not self._poller.done():
            self._poller.set_result(conflict)

    async def poll(self, offset, limit, seconds):
        if self.webhook:
            raise ApiError(
                409,
                "can't use getUpdates method while webhook is active; use deleteWebhook to delete it first",
            )
        self.end_poll(
            "terminated by other getUpdates request; make sure that only one bot instance is running"
        )
        self._confirm(offset)
        if not self.pending and seconds > 0:
            poller = self._poller = asyncio.get_running_loop().create_future()
            await asyncio.wait([poller], timeout=seconds)
            if poller.done() and poller.result():
                raise ApiError(409, poller.result())
        return [update for _, update in itertools.islice(self.pending.values(), limit)]

    def _confirm(self, offset):
        if offset < 0:
            confirmed = list(self.pending)[:offset]
        elif offset <= self.next_id + FUTURE:
            confirmed = list(itertools.takewhile(lambda number: number < offset, self.pending))
        else:
            confirmed = []
        for number in confirmed:
            del self.pending[number]

    async def set_webhook(self, url, secret=None, connections=40):
        """Replace the webhook; an empty URL removes it."""
        old, self.webhook = self.webhook, Webhook(self, url, secret, connections) if url else None
        if self.webhook:
            self.end_poll("terminated by setWebhook request")
            for chat_id, _ in self.pending.values():
                self.webhook.wake(chat_id)
        if old:
            await old.close()


class Webhook:
    """Pushes each chat's updates in order, and the chats in parallel."""

    def __init__(self, updates, url, secret, connections):
        self.url = url
        self.secret = secret
        self.connections = connections
        self.failures = 0
        self._updates = updates
        self._turn = itertools.count()
        self._senders = {}
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={SECRET_HEADER: secret} if secret else {},
            timeout=aiohttp.ClientTimeout(sock_read=PUSH_SECONDS),
        )

    def wake(self, chat_id):
        if chat_id not in self._senders or self._senders[chat_id].done():
            self._senders[chat_id] = asyncio.create_task(self._drain(chat_id))

    async def _drain(self, chat_id):
        pending = self._updates.pending
        while waiting := [update for chat, update in pending.values() if chat == chat_id]:
            for update in waiting:
                while not await self._post(update):
                    self.failures += 1
                    await asyncio.sleep(RETRY_SECONDS)
                pending.pop(update["update_id"], None)

    async def _post(self, update):
        targets = self._updates.targets or [self.url]
        url = targets[next(self._turn) % len(targets)]
        if is_loopback(url):
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self._session.post(url, json=update, allow_redirects=False) as response:
                    await response.read()
                    return 200 <= response.status < 300
        return False

    async def close(self):
        for sender in self._senders.values():
            sender.cancel()
        await asyncio.gather(*self._senders.values(), return_exceptions=True)
        await self._session.close()
