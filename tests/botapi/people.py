"""The people and groups that a bot meets."""

import asyncio
import mimetypes
import time
from dataclasses import dataclass, field

from tests.botapi.chats import Chat
from tests.botapi.markup import command_entities

ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
RIGHTS = [
    "can_be_edited",
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
]


def chat_member(user, status):
    extra = {
        "creator": {"is_anonymous": False},
        "administrator": dict.fromkeys(RIGHTS, True) | {"is_anonymous": False},
        "kicked": {"until_date": 0},
    }
    return {"user": user, "status": status, **extra.get(status, {})}


def _announce_membership(chat, by, old, new):
    bot = chat.api.bot
    change = {"old_chat_member": chat_member(bot, old), "new_chat_member": chat_member(bot, new)}
    chat.api.updates.push(
        {"my_chat_member": {"chat": chat.json, "from": by, "date": int(time.time()), **change}}, chat.id
    )


def _written(text, field="text"):
    content = {field: text, "entities" if field == "text" else "caption_entities": command_entities(text)}
    return {key: value for key, value in content.items() if value}


@dataclass(eq=False)
class Press:
    id: str
    data: str
    answer: asyncio.Future = field(repr=False)
    expired: bool = False

    def expire(self):
        """Make it too late to answer."""
        self.expired = True


class Person:
    """Somebody in one place: a private chat, a group or a topic."""

    def __init__(self, profile, chat, topic=None, anonymous=False):
        self.api = chat.api
        self.profile = profile  # Telegram's User object; change it to rename them
        self.id = profile["id"]
        self.chat = chat
        self.topic = topic
        self.anonymous = anonymous

    async def say(self, text, *, reply_to=None, within=None):
        """Send a text and await the answer: a new message, or in a group also an edit."""
        self.chat.unread.clear()
        self.send(text, reply_to=reply_to)
        return await (self.next_message if self.chat.id > 0 else self.next)(within=within)

    def send(self, text, *, reply_to=None):
        return self.send_content(_written(text), reply_to=reply_to)

    def forward(self, text):
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Someone"}
        return self.send_content(_written(text) | {"forward_origin": origin})

    def send_file(self, name, content, *, caption="", reply_to=None, size=None):
        document = self.api.store_file(name, content, size).json() | {"file_name": name}
        document["mime_type"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return self.send_content({"document": document, **_written(caption, "caption")}, reply_to=reply_to)

    def send_photo(self, *, caption="", reply_to=None):
        photo = self.api.store_file("photo.jpg", b"photo").json() | {"width": 90, "height": 90}
        return self.send_content({"photo": [photo], **_written(caption, "caption")}, reply_to=reply_to)

    def send_sticker(self, *, reply_to=None):
        shape = {"type": "regular", "width": 512, "height": 512, "is_animated": False, "is_video": False}
        sticker = self.api.store_file("sticker.webp", b"sticker").json() | shape
        return self.send_content({"sticker": sticker}, reply_to=reply_to)

    def send_content(self, content, *, reply_to=None):
        """Send a message with any fields."""
        sender = dict(self.profile)
        if self.anonymous:
            sender, content = ANONYMOUS, content | {"sender_chat": self.chat.json}
        return self._deliver("message", self.chat.post(sender, content, reply_to=reply_to, topic=self.topic))

    def edit(self, message, text):
        return self._deliver("edited_message", self.chat.revise(message, {"entities": []} | _written(text)))

    def _deliver(self, kind, message):
        if self.chat.lets_bot_read(message):
            self.api.updates.push({kind: message.json}, self.chat.id)
        return message

    async def press(self, label=None, *, on=None, data=None, within=None):
        """Press a button and await the toast. Any edit is then there for `next_edit`."""
        self.chat.unread.clear()
        press = self.tap(label, on=on, data=data)
        await asyncio.wait([press.answer], timeout=within or self.api.patience)
        assert press.answer.done(), f"{press} was not answered; last errors: {self.api.errors[-3:]}"
        return press.answer.result()

    def tap(self, label=None, *, on=None, data=None):
        """Press a button without waiting. `data` in place of a label forges one."""
        on = on or self._newest_with(label or "")
        if data is None:
            data = on.button(label).data
            assert data, f"{label!r} is not a button that calls the bot"
        press = Press(str(self.api.new_id()), data, asyncio.get_running_loop().create_future())
        self.api.presses[press.id] = press
        inaccessible = {"message_id": on.id, "chat": on.chat.json, "date": 0}
        query = {"id": press.id, "from": dict(self.profile), "chat_instance": str(on.chat.id), "data": data}
        query["message"] = on.current.json if on.current else inaccessible
        self.api.updates.push({"callback_query": query}, on.chat.id)
        return press

    def _newest_with(self, label):
        for message in reversed(self.chat.messages.values()):
            if message.topic == self.topic and any(label in other for other in message.labels):
                return message
        raise AssertionError(f"no button {label!r} in {self.chat.from_bot[-3:]}")

    async def next(self, *, within=None):
        return await self.chat.next(within=within)

    async def next_message(self, *, within=None):
        return await self.chat.next(("message",), within=within)

    async def next_edit(self, *, within=None):
        return await self.chat.next(("edit", "keyboard"), within=within)

    async def silence(self, seconds=0.3):
        await self.chat.silence(seconds)


class User(Person):
    """Somebody in their private chat with the bot, which opens when they first write."""

    def __init__(self, api, profile):
        names = {key: profile[key] for key in ("id", "first_name", "last_name", "username") if key in profile}
        super().__init__(profile, Chat(api, names | {"type": "private"}))
        self.chat.barred = "bot can't initiate conversation with a user"

    def send_content(self, content, *, reply_to=None):
        self.chat.barred = None
        return super().send_content(content, reply_to=reply_to)

    def within(self, group, *, topic=None, anonymous=False):
        """The same person as a member of a group, which they join if need be."""
        group.members.setdefault(self.id, chat_member(self.profile, "member"))
        return Person(self.profile, group, topic, anonymous)

    def block(self):
        self.chat.barred = "bot was blocked by the user"
        _announce_membership(self.chat, self.profile, "member", "kicked")

    def unblock(self):
        self.chat.barred = None
        _announce_membership(self.chat, self.profile, "kicked", "member")

    def deactivate(self):
        self.chat.barred = "user is deactivated"


class Group(Chat):
    def __init__(self, api, title, *, privacy, forum, basic):
        number = api.new_id()
        json = {"id": -number if basic else -(10**12) - number, "title": title}
        json |= {"type": "group" if basic else "supergroup"} | ({"is_forum": True} if forum else {})
        super().__init__(api, json)
        self.privacy = privacy
        self.hides_members = False  # then only an administrator may ask about one
        self.founder = {"id": api.new_id(), "is_bot": False, "first_name": "Founder"}
        self.members = {self.founder["id"]: chat_member(self.founder, "creator")}
        self.members[api.bot["id"]] = chat_member(api.bot, "member")

    @property
    def bot_is_administrator(self):
        return self.members[self.api.bot["id"]]["status"] == "administrator"

    def set_status(self, user, status, *, anonymous=False):
        """Make a user an "administrator", a "member", "left" or "kicked".

        An anonymous administrator is left out of the list of administrators.
        """
        old = self.members.get(user.id) or chat_member(user.profile, "left")
        new = chat_member(user.profile, status) | ({"is_anonymous": True} if anonymous else {})
        self.members[user.id] = new
        if self.bot_is_administrator and "chat_member" in self.api.updates.allowed:
            change = {"chat": self.json, "from": self.founder, "date": int(time.time())}
            change |= {"old_chat_member": old, "new_chat_member": new}
            self.api.updates.push({"chat_member": change}, self.id)

    def leave(self, user, *, announced=True):
        """In a larger group, Telegram may send no message about it."""
        self.set_status(user, "left")
        if announced:
            self._service({"left_chat_member": user.profile})

    def set_bot_status(self, status, *, by=None):
        bot, kind = self.api.bot, self.json["type"]
        old = self.members[bot["id"]]["status"]
        self.members[bot["id"]] = chat_member(bot, status)
        self.barred = {
            "kicked": f"bot was kicked from the {kind} chat",
            "left": f"bot is not a member of the {kind} chat",
        }.get(status)
        _announce_membership(self, by or self.founder, old, status)

    def add_bot(self):
        """Tell the bot that it was just added. Without this, it has been a member all along."""
        self.members[self.api.bot["id"]] = chat_member(self.api.bot, "left")
        self.set_bot_status("member")
        self._service({"new_chat_members": [self.api.bot]})

    def add_bot_by_link(self, user, payload=""):
        """The user picks this group after opening a `?startgroup=` link."""
        self.add_bot()
        user.within(self).send(f"/start@{self.api.username} {payload}".strip())

    def kick_bot(self):
        self.set_bot_status("kicked")

    def another_bot_posts(self):
        self.bot_posted_last = False

    def channel_post(self, text):
        """A post of the linked channel. Its comments are replies to it."""
        telegram = {"id": 777000, "is_bot": False, "first_name": "Telegram"}
        channel = {"id": self.id - 1, "type": "channel", "title": "Channel"}
        return self.post(telegram, {"text": text, "sender_chat": channel, "is_automatic_forward": True})

    def topic(self, name):
        """Open a topic and give its id."""
        assert self.json.get("is_forum"), "only a forum has topics"
        topic = self.last_id + 1
        self.topics.add(topic)
        self._service({"forum_topic_created": {"name": name, "icon_color": 7322096}}, topic)
        return topic

    def close_topic(self, topic=0):
        """Nothing more can be sent there. 0 is General."""
        assert self.json.get("is_forum"), "only a forum has topics"
        self.closed_topics.add(topic)

    def delete_topic(self, topic):
        self.topics.remove(topic)
        self.messages = {key: message for key, message in self.messages.items() if message.topic != topic}

    def upgrade(self, *, added_first=True):
        """The supergroup that this basic group becomes. Its message ids start again.

        The bot is also told that it was added there, before the news of the move or after it.
        """
        assert self.json["type"] == "group", "only a basic group can be upgraded"
        new = self.upgraded_to = Group(
            self.api, self.json["title"], privacy=self.privacy, forum=False, basic=False
        )
        new.founder, new.members = self.founder, dict(self.members)
        added = (new, self.founder, "left", self.members[self.api.bot["id"]]["status"])
        if added_first:
            _announce_membership(*added)
        self._service({"migrate_to_chat_id": new.id})
        new._service({"migrate_from_chat_id": self.id})
        if not added_first:
            _announce_membership(*added)
        return new

    def _service(self, content, topic=None):
        self.api.updates.push({"message": self.post(self.founder, content, topic=topic).json}, self.id)

    def lets_bot_read(self, message):
        assert not self.upgraded_to, "this group was upgraded: talk in the new one"
        if self.barred:
            return False
        if not self.privacy or self.bot_is_administrator:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        commands = command_entities(message.text)
        if not commands or commands[0]["offset"]:
            return False
        addressee = message.text[: commands[0]["length"]].partition("@")[2]
        return addressee.lower() == self.api.username.lower() if addressee else self.bot_posted_last
