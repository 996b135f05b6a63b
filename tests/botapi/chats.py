"""What Telegram remembers: chats, their messages and files."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.botapi.errors import ApiError
from tests.botapi.markup import automatic_links


@dataclass(frozen=True, slots=True)
class File:
    id: str
    name: str
    content: bytes = field(repr=False)
    size: int  # as Telegram states it, so that a test of a limit needs no huge content

    def json(self):
        return {"file_id": self.id, "file_unique_id": f"u{self.id}", "file_size": self.size}


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None
    url: str | None
    style: str | None = None


@dataclass(frozen=True, slots=True)
class Toast:
    text: str  # empty where the press was answered in silence
    alert: bool = False
    url: str | None = None

    def __contains__(self, part):
        return part in self.text


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Message:
    """One version of a message."""

    chat: "Chat"
    json: dict
    html: str = ""  # as the bot sent it
    markup: dict | None = None  # the bot's `reply_markup`, of any kind

    @property
    def id(self):
        return self.json["message_id"]

    @property
    def text(self):
        return self.json.get("text") or self.json.get("caption", "")

    @property
    def from_bot(self):
        return self.json["from"]["id"] == self.chat.api.bot["id"]

    @property
    def topic(self):
        if direct := self.json.get("direct_messages_topic"):
            return direct["topic_id"]
        return self.json["message_thread_id"] if self.json.get("is_topic_message") else None

    @property
    def links(self):
        return automatic_links(self.html)

    @property
    def thread(self):
        """The first message of the chain of replies, such as the post that this is a comment on."""
        return self.json.get("message_thread_id")

    @property
    def reply_to(self):
        return self.chat.messages.get(self.json.get("reply_to_message", {}).get("message_id"))

    @property
    def document(self):
        return self.chat.api.files.get(self.json.get("document", {}).get("file_id"))

    @property
    def rows(self):
        rows = self.json.get("reply_markup", {}).get("inline_keyboard", [])
        return [
            [Button(key["text"], key.get("callback_data"), key.get("url"), key.get("style")) for key in row]
            for row in rows
        ]

    @property
    def buttons(self):
        return [button for row in self.rows for button in row]

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def current(self):
        """The latest version, or None once deleted."""
        return self.chat.messages.get(self.id)

    def button(self, label):
        """The button with exactly this label, else the only one whose label contains it."""
        found = [button for button in self.buttons if button.label == label][:1]
        found = found or [button for button in self.buttons if label in button.label]
        assert len(found) == 1, f"{len(found)} buttons match {label!r} in {self!r}"
        return found[0]

    def delete(self):
        del self.chat.messages[self.id]

    def age(self, *, hours):
        """Make it that much older."""
        self.current.json["date"] -= hours * 3600

    def __contains__(self, part):
        return part in self.text

    def __repr__(self):
        return f"<message {self.id}: {self.text!r} {self.labels or ''}>"


class Chat:
    def __init__(self, api, json):
        self.api = api
        self.json = json
        self.id = json["id"]
        self.messages = {}  # the latest version of each, by id
        self.last_id = 0
        self.topics = set()
        self.closed_topics = set()  # 0 is General
        self.barred = None  # why the bot may not write here
        self.upgraded_to = None
        self.bot_posted_last = False  # of all the bots in the chat
        self.unread = []  # ("message" | "edit" | "keyboard", Message)
        self._arrival = asyncio.Event()
        api.chats[self.id] = self

    @property
    def from_bot(self):
        """The bot's messages as they stand now, oldest first."""
        return [message for message in self.messages.values() if message.from_bot]

    def check_access(self):
        if self.upgraded_to:
            raise ApiError(
                400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.upgraded_to.id
            )
        if self.barred:
            raise ApiError(403, self.barred)

    def post(self, sender, content, *, reply_to=None, topic=None, html="", markup=None):
        self.last_id += 1
        json = {"message_id": self.last_id, "from": sender, "chat": self.json, "date": int(time.time())}
        json |= content | self._thread(reply_to, topic)
        message = self.messages[self.last_id] = Message(self, json, html, markup)
        return message

    def _thread(self, reply_to, topic):
        fields = {}
        if self.json.get("is_direct_messages"):
            fields = {"direct_messages_topic": {"topic_id": topic}}
        elif topic := topic or (reply_to and reply_to.topic):
            fields = {"message_thread_id": topic, "is_topic_message": True}
            # A message in a topic that answers nothing is given as a reply to the topic's first.
            reply_to = reply_to or self.messages.get(topic)
        elif reply_to and self.json["type"] == "supergroup":
            fields = {"message_thread_id": reply_to.json.get("message_thread_id", reply_to.id)}
        if reply_to:
            quoted = (reply_to.current or reply_to).json
            fields["reply_to_message"] = {key: quoted[key] for key in quoted if key != "reply_to_message"}
        return fields

    def revise(self, message, changes, *, html="", markup=None):
        """Store a new version. An empty value removes its field."""
        json = message.json | changes | {"edit_date": int(time.time())}
        json = {key: value for key, value in json.items() if value}
        revised = self.messages[message.id] = Message(self, json, html, markup)
        return revised

    def lets_bot_read(self, message):
        return not self.barred

    def announce(self, kind, message):
        self.unread.append((kind, message))
        self._arrival.set()

    async def next(self, kinds=("message", "edit"), *, within=None):
        """The bot's oldest unread message or edit, waiting at most `within` seconds for one."""
        try:
            async with asyncio.timeout(within or self.api.patience):
                while not (found := [event for event in self.unread if event[0] in kinds]):
                    self._arrival.clear()
                    await self._arrival.wait()
        except TimeoutError:
            raise AssertionError(
                f"no {' or '.join(kinds)} came in chat {self.id}; "
                f"unread: {self.unread}; last errors: {self.api.errors[-3:]}"
            ) from None
        self.unread.remove(found[0])
        return found[0][1]

    async def silence(self, seconds=0.3):
        """Fail if anything is unread by then."""
        await asyncio.sleep(seconds)
        assert not self.unread, f"the bot was not silent: {self.unread}"
