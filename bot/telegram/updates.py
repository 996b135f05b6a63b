"""From Telegram's updates to the chat layer's events.

Only the fields that the bot reads are parsed. python-telegram-bot's own classes build every field, which
takes a fifth of a move's processor time, and a fault in a field that we never read would lose the move.
"""

import json
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from telegram import Bot
from telegram.constants import ChatMemberStatus, ChatType

from bot.chat import keys
from bot.chat.events import (
    Attachment,
    Event,
    Kind,
    Pace,
    Quoted,
    Sender,
    anonymous_id,
    as_press,
    split_command,
    tidy_name,
)
from bot.locales.inert import STAND_IN
from bot.store.ids import LARGEST
from bot.store.inbox import Arrival

Id = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


# Edits are left out on purpose: an edited message is no move.
ALLOWED_UPDATES = ["message", "callback_query", "my_chat_member"]

# What a person sends. Any other message is a note by Telegram, such as a pin, of which new kinds appear.
_CONTENT = frozenset(
    "text rich_message document animation audio photo live_photo paid_media sticker story video video_note "  # noqa: SIM905
    "voice checklist contact dice game poll venue location".split()
)
_GROUP_NEWS = frozenset(
    {"migrate_to_chat_id", "migrate_from_chat_id", "left_chat_member", "new_chat_members"}
)
_HEEDED = _CONTENT | _GROUP_NEWS
_TOO_FAST = "puzzlebot_too_fast"  # marks a stored update that is answered only with a warning
_LONGEST_MOVE = 64  # characters; a longer text may be a puzzle
_OUTSIDE = (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)

Raw = dict[str, Any]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, hide_input_in_errors=True)  # users' text stays out of the log


class User(_Shape):
    id: Id
    is_bot: bool = False
    first_name: str
    last_name: str = ""
    language_code: str = ""


class Chat(_Shape):
    id: Id
    type: str
    title: str = ""


class Document(_Shape):
    file_id: str
    file_name: str = ""
    file_size: int = 0


class DirectTopic(_Shape):
    topic_id: Id


class Located(_Shape):
    """A message's id and place, which is all that is needed of the one under a pressed button."""

    message_id: Id
    date: int
    chat: Chat
    message_thread_id: Id = 0
    is_topic_message: bool = False
    direct_messages_topic: DirectTopic | None = None


class Content(Located):
    user: User | None = Field(None, alias="from")
    sender_chat: Chat | None = None
    document: Document | None = None
    animation: Any = None  # a GIF comes with a document too, and is no file to read


class InlineButton(_Shape):
    callback_data: str = ""


class Keyboard(_Shape):
    inline_keyboard: list[list[InlineButton]]


class Replied(Content):
    reply_markup: Keyboard | None = None
    forum_topic_created: Any = None


class Message(Content):
    text: str = ""
    caption: str = ""
    reply_to_message: Replied | None = None
    migrate_to_chat_id: Id = 0
    migrate_from_chat_id: Id = 0
    left_chat_member: User | None = None
    new_chat_members: list[User] = []
    is_automatic_forward: bool = False
    forward_origin: Any = None


class CallbackQuery(_Shape):
    user: User = Field(alias="from")
    message: Located | None = None
    data: str = ""


class Membership(_Shape):
    status: str


class MembershipChange(_Shape):
    chat: Chat
    user: User = Field(alias="from")
    old_chat_member: Membership
    new_chat_member: Membership


class Update(_Shape):
    message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: MembershipChange | None = None


def _dig(raw: Any, *path: str) -> Any:
    for name in path:
        raw = raw.get(name) if isinstance(raw, dict) else None
    return raw


def _is_id(value: Any) -> bool:
    return type(value) is int and abs(value) <= LARGEST


def id_of(raw: Raw) -> int | None:
    number: int = raw.get("update_id", -1)
    return number if _is_id(number) and number >= 0 else None


def entry_of(raw: Raw, now: float, pace: Pace) -> Arrival:
    """What to store of an update. Past its id it trusts nothing, since the update may be unreadable."""
    body = raw.get("message") or _dig(raw, "callback_query", "message") or raw.get("my_chat_member")
    chat = _dig(body, "chat", "id")
    payload = json.dumps(raw | {_TOO_FAST: True} if pace is Pace.WARN else raw, separators=(",", ":"))
    return Arrival(raw["update_id"], chat if _is_id(chat) else 0, payload, now)


def press_id(raw: Raw) -> str | None:
    found = _dig(raw, "callback_query", "id")
    return found if isinstance(found, str) else None


def fallback_event(raw: Raw, chat: int) -> Event:
    """Enough of an unreadable update to apologise for it."""
    language = _dig(raw.get("message") or raw.get("callback_query"), "from", "language_code")
    sender = Sender(0, language=language if isinstance(language, str) else "")
    return Event("other", chat, sender, pressed=bool(press_id(raw)))


def event_of(raw: Raw, bot: Bot) -> Event | None:
    """None for an update that means nothing to the bot."""
    update, pace = Update.model_validate(raw), Pace.WARN if _TOO_FAST in raw else Pace.FINE
    if (press := update.callback_query) and press.message and not press.user.is_bot:
        return as_press(_event("other", press.message, _person(press.user), pace=pace), _text(press.data))
    if update.message and not _HEEDED.isdisjoint(raw["message"]):
        return _message_event(update.message, bot, pace)
    return _membership_event(update.my_chat_member) if update.my_chat_member else None


def _membership_event(change: MembershipChange) -> Event | None:
    was_in, is_in = (m.status not in _OUTSIDE for m in (change.old_chat_member, change.new_chat_member))
    in_group = change.chat.type in (ChatType.GROUP, ChatType.SUPERGROUP)
    blocked = change.chat.type == ChatType.PRIVATE and not is_in  # unblocking comes with a /start
    if was_in == is_in or not (in_group or blocked):
        return None
    kind: Kind = "added" if is_in else "removed"
    return Event(kind, change.chat.id, _person(change.user), title=tidy_name(change.chat.title))


def _text(text: str) -> str:
    """JSON can carry halves of a character and NUL, which databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _person(user: User) -> Sender:
    return Sender(user.id, tidy_name(f"{user.first_name} {user.last_name}") or STAND_IN, user.language_code)


def _sender(message: Content) -> Sender:
    if message.user and not message.sender_chat:
        return _person(message.user)
    as_group = message.sender_chat is not None and message.sender_chat.id == message.chat.id
    return Sender(anonymous_id(message.chat.id), as_group=as_group)


def _event(kind: Kind, message: Located, sender: Sender, **fields: Any) -> Event:
    topic, anchor = 0, None
    if message.direct_messages_topic:
        topic = -message.direct_messages_topic.topic_id
    elif message.is_topic_message:
        topic = message.message_thread_id
    elif message.message_thread_id:  # a post's comments, which look like any other chain of replies
        anchor = message.message_id
    title = tidy_name(message.chat.title)
    return Event(kind, message.chat.id, sender, topic, title, message.message_id, anchor=anchor, **fields)


def _attachment(message: Content) -> Attachment | None:
    document = message.document
    if document is None or message.animation:
        return None
    return Attachment(document.file_id, _text(document.file_name), document.file_size)


def _board_button(keyboard: Keyboard | None) -> str:
    buttons = (key.callback_data for row in keyboard.inline_keyboard for key in row) if keyboard else ()
    return next(filter(keys.is_on_a_board, buttons), "")


def _quoted(message: Message, bot: Bot) -> Quoted | None:
    other = message.reply_to_message
    # Every message in a topic replies to the one that opened it.
    if other is None or other.forum_topic_created:
        return None
    author = other.user.id if other.user and not other.sender_chat else 0
    if author == bot.id:
        return Quoted(other.message_id, True, _board_button(other.reply_markup), _attachment(other))
    return Quoted(other.message_id, False, file=_attachment(other), author=author)


def _message_event(message: Message, bot: Bot, pace: Pace) -> Event | None:
    chat, event = (
        message.chat.id,
        partial(_event, message=message, sender=_sender(message), sent=message.date, pace=pace),
    )
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        return event(
            "moved", subject=message.migrate_from_chat_id or chat, target=message.migrate_to_chat_id or chat
        )
    if message.left_chat_member:
        return event("left", subject=message.left_chat_member.id)
    if people := [str(user.id) for user in message.new_chat_members if not user.is_bot]:
        return event("joined", text=" ".join(people))
    if (
        message.new_chat_members
        or message.is_automatic_forward
        or (message.user and message.user.is_bot and not message.sender_chat)
    ):
        return None
    text, file, quoted = _text(message.text or message.caption), _attachment(message), _quoted(message, bot)
    parts = split_command(text.lstrip())
    if message.forward_origin and (parts or chat < 0 or len(text) <= _LONGEST_MOVE):
        # A forwarded message is not the sender's command or move. In private, a long one may still be a
        # puzzle.
        return event("file" if file else "other", file=file) if chat > 0 else None
    if parts:
        command, addressee, rest = parts
        if addressee and addressee.lower() != bot.username.lower():
            return None
        return event("command", command=command, text=rest, file=file, quoted=quoted)
    if message.text:
        return event("text", text=text, quoted=quoted)
    return event("file" if file else "other", file=file, quoted=quoted)
