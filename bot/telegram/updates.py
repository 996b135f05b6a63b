"""From Telegram's updates to the chat layer's events."""

import json
from dataclasses import replace
from typing import Any

from telegram import Bot, Chat, ChatMember, Message, Update, User

from bot.chat import keys
from bot.chat.events import (
    Attachment,
    Event,
    Quoted,
    Sender,
    anonymous_id,
    as_press,
    split_command,
    tidy_name,
)
from bot.store.ids import LARGEST
from bot.store.inbox import Entry

# Edits are left out on purpose: an edited message is no move.
ALLOWED_UPDATES = ["message", "callback_query", "my_chat_member"]

_SERVICE_FIELDS = ("pinned_message", "message_auto_delete_timer_changed", "write_access_allowed")
_UNUSED_FIELDS = ("reply_markup", "entities", "caption_entities", "link_preview_options")

Raw = dict[str, Any]


def _dig(raw: Any, *path: str) -> Any:
    for name in path:
        raw = raw.get(name) if isinstance(raw, dict) else None
    return raw


def _is_id(value: Any) -> bool:
    return type(value) is int and abs(value) <= LARGEST


def entry_of(raw: Any, now: float) -> Entry | None:
    """What to store of an update. It trusts nothing of the shape, since the update may be unreadable."""
    if not _is_id(update_id := _dig(raw, "update_id")) or update_id < 0:
        return None
    body = raw.get("message") or _dig(raw, "callback_query", "message") or raw.get("my_chat_member")
    chat = _dig(body, "chat", "id")
    return Entry(update_id, chat if _is_id(chat) else 0, json.dumps(raw, separators=(",", ":")), now)


def press_id(raw: Raw) -> str | None:
    found = _dig(raw, "callback_query", "id")
    return found if isinstance(found, str) else None


def fallback_event(raw: Raw, chat: int) -> Event:
    """Enough of an unreadable update to apologise for it."""
    language = _dig(raw.get("message") or raw.get("callback_query"), "from", "language_code")
    sender = Sender(0, language=language if isinstance(language, str) else "")
    return Event("other" if "message" in raw and chat else "left", chat, sender, pressed=bool(press_id(raw)))


def event_of(raw: Raw, bot: Bot) -> Event | None:
    """None for an update that means nothing to the bot."""
    quoted_data = _game_button(_dig(raw, "message", "reply_to_message", "reply_markup", "inline_keyboard"))
    for message in (raw.get("message"), _dig(raw, "callback_query", "message")):
        _strip(message)
    update = Update.de_json({name: raw[name] for name in ("update_id", *ALLOWED_UPDATES) if name in raw}, bot)
    if (press := update.callback_query) and press.message:
        place = _place(press.message.chat, press.message, _person(press.from_user))
        return as_press(replace(place, message=press.message.message_id), _text(press.data))
    if update.message:
        return _message_event(update.message, bot, quoted_data)
    if (change := update.my_chat_member) and change.chat.type in (Chat.GROUP, Chat.SUPERGROUP):
        outside = (ChatMember.LEFT, ChatMember.BANNED)
        if change.old_chat_member.status in outside and change.new_chat_member.status not in outside:
            return replace(_place(change.chat, None, _person(change.from_user)), kind="added")
    return None


def _strip(message: Any) -> None:
    """Parsing the keyboard that comes back with a press would cost more than the move."""
    if isinstance(message, dict):
        for name in _UNUSED_FIELDS:
            message.pop(name, None)
        _strip(message.get("reply_to_message"))


def _game_button(keyboard: Any) -> str:
    buttons = (button.get("callback_data", "") for row in keyboard or () for button in row)
    # A menu has buttons that lead to games, and is no board.
    found = ((data, keys.parse(data)) for data in buttons)
    return next((data for data, press in found if press and press.action is not keys.Action.SHOW), "")


def _text(text: str | None) -> str:
    """JSON can carry halves of a character and NUL, which databases refuse."""
    return (text or "").encode(errors="replace").decode().replace("\0", "")


def _person(user: User) -> Sender:
    return Sender(user.id, tidy_name(user.full_name) or "?", user.language_code or "")


def _place(chat: Chat, message: object, sender: Sender) -> Event:
    # Ordinary replies carry a thread id too.
    topic = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
    return Event("other", chat.id, sender, topic or 0, tidy_name(chat.title or ""))


def _attachment(message: Message) -> Attachment | None:
    document = message.document
    if document is None or message.animation:
        return None
    return Attachment(document.file_id, _text(document.file_name), document.file_size or 0)


def _quoted(message: Message, bot: Bot, data: str) -> Quoted | None:
    other = message.reply_to_message
    # Every message in a topic replies to the one that opened it.
    if other is None or other.forum_topic_created:
        return None
    from_bot = other.from_user is not None and other.from_user.id == bot.id
    author = other.from_user.id if other.from_user and not from_bot and not other.sender_chat else 0
    return Quoted(other.message_id, from_bot, data if from_bot else "", _attachment(other), author)


def _message_event(message: Message, bot: Bot, quoted_data: str) -> Event | None:
    chat = message.chat
    if message.sender_chat:
        sender = Sender(anonymous_id(chat.id), as_group=message.sender_chat.id == chat.id)
    elif message.from_user:
        sender = _person(message.from_user)
    else:
        sender = Sender(anonymous_id(chat.id))
    place = _place(chat, message, sender)
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old, new = message.migrate_from_chat_id or chat.id, message.migrate_to_chat_id or chat.id
        return replace(place, kind="moved", subject=old, target=new)
    if message.left_chat_member:
        return replace(place, kind="left", subject=message.left_chat_member.id)
    if message.is_automatic_forward or any(getattr(message, name) for name in _SERVICE_FIELDS):
        return None
    text, file = _text(message.text or message.caption), _attachment(message)
    event = replace(place, message=message.message_id, quoted=_quoted(message, bot, quoted_data), file=file)
    if parts := split_command(text.lstrip()):
        command, addressee, rest = parts
        if addressee and addressee.lower() != bot.username.lower():
            return None
        return replace(event, kind="command", command=command, text=rest)
    if message.text:
        return replace(event, kind="text", text=text)
    return replace(event, kind="file") if file else event
