"""The Bot API's methods. Each takes the server and the call's parameters."""

import re
import time
from urllib.parse import urlsplit

from tests.botapi import markup
from tests.botapi.chats import Toast
from tests.botapi.errors import ApiError, mistake
from tests.botapi.params import Params
from tests.botapi.people import Group, chat_member
from tests.botapi.updates import is_loopback

MAX_TOAST = 200
MAX_DOWNLOAD = 20 * 2**20
MAX_COMMANDS = 100
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120
DELETABLE_SECONDS = 48 * 3600
WIDE_SCOPES = {"default", "all_private_chats", "all_group_chats", "all_chat_administrators"}
CHAT_SCOPES = {"chat", "chat_administrators", "chat_member"}
CHAT_ACTIONS = re.compile(
    r"typing|choose_sticker|find_location|upload_(photo|document)|(record|upload)_(video|voice|video_note)"
)
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup "
    "are exactly the same as a current content and reply markup of the message"
)
STALE_QUERY = "query is too old and response timeout expired or query ID is invalid"

METHODS = {}


def method(function):
    first, *rest = function.__name__.split("_")
    METHODS[first + "".join(map(str.title, rest))] = function
    return function


@method
async def get_me(api, params):
    return api.bot | {"can_join_groups": True, "supports_inline_queries": False}


@method
async def get_updates(api, params):
    _allow_updates(api, params)
    limit = min(max(params.integer("limit", 100), 1), 100)
    seconds = params.integer("timeout", 0) if api.holds_polls else 0
    return await api.updates.poll(params.integer("offset", 0), limit, seconds)


def _allow_updates(api, params):
    if "allowed_updates" in params:
        api.updates.allowed = params.structure("allowed_updates", list)


@method
async def set_webhook(api, params):
    url, secret = params.text("url"), params.text("secret_token")
    if url and not is_loopback(url) and not (api.updates.targets and url.startswith("https://")):
        raise mistake("bad webhook: give a loopback URL, or an HTTPS one after `balance`")
    if url and not is_loopback(url) and urlsplit(url).port not in (None, 80, 88, 443, 8443):
        raise mistake("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
        raise mistake("secret token contains unallowed characters")
    _allow_updates(api, params)
    if params.flag("drop_pending_updates"):
        api.updates.pending.clear()
    await api.updates.set_webhook(url, secret, min(max(params.integer("max_connections", 40), 1), 100))
    return True


@method
async def delete_webhook(api, params):
    await api.updates.set_webhook("")
    if params.flag("drop_pending_updates"):
        api.updates.pending.clear()
    return True


@method
async def get_webhook_info(api, params):
    webhook = api.updates.webhook
    info = {"url": "", "has_custom_certificate": False, "pending_update_count": len(api.updates.pending)}
    return info | {"url": webhook.url, "max_connections": webhook.connections} if webhook else info


@method
async def set_my_commands(api, params):
    scope, language = params.structure("scope") or {"type": "default"}, _language(params)
    if scope.get("type") not in WIDE_SCOPES | CHAT_SCOPES:
        raise mistake("can't parse BotCommandScope: Unsupported type specified")
    place = scope["type"] if scope["type"] in WIDE_SCOPES else _chat(api, Params(scope)).id
    commands = params.structure("commands", list)
    if len(commands) > MAX_COMMANDS:
        raise mistake("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not isinstance(command, dict) or not re.fullmatch(r"[a-z0-9_]{1,32}", command.get("command", "")):
            raise mistake("BOT_COMMAND_INVALID")
        if not 1 <= len(command.get("description", "").strip()) <= 256:
            raise mistake("BOT_COMMAND_DESCRIPTION_INVALID")
    api.commands[place, language] = {command["command"]: command["description"] for command in commands}
    return True


@method
async def set_my_description(api, params):
    if len(params.text("description")) > MAX_DESCRIPTION:
        raise mistake("BOT_DESC_INVALID")
    api.descriptions[_language(params)] = params.text("description")
    return True


@method
async def set_my_short_description(api, params):
    if len(params.text("short_description")) > MAX_SHORT_DESCRIPTION:
        raise mistake("BOT_SHARETEXT_INVALID")
    api.short_descriptions[_language(params)] = params.text("short_description")
    return True


@method
async def get_my_description(api, params):
    return {"description": api.descriptions.get(_language(params), "")}


@method
async def get_my_short_description(api, params):
    return {"short_description": api.short_descriptions.get(_language(params), "")}


def _language(params):
    if not re.fullmatch(r"([a-z]{2})?", params.text("language_code")):
        raise mistake("invalid language code specified")
    return params.text("language_code")


def _chat(api, params, *, writing=False):
    chat = api.chats.get(params.integer("chat_id"))
    if not chat:
        raise ApiError(400, "chat not found")
    if writing or isinstance(chat, Group):
        chat.check_access()
    return chat


def _topic(chat, params):
    if chat.json.get("is_direct_messages"):
        return params.integer("direct_messages_topic_id")
    topic = params.integer("message_thread_id", 0)
    if topic and topic not in chat.topics:
        raise ApiError(400, "message thread not found", blame=not chat.json.get("is_forum"))
    return topic


def _message(chat, number, purpose):
    if number not in chat.messages:
        raise ApiError(400, f"message to {purpose} not found", blame=not 0 < number <= chat.last_id)
    return chat.messages[number]


def _replied(chat, params):
    reply = Params(params.structure("reply_parameters"))
    if not reply:
        return None
    if reply.flag("allow_sending_without_reply"):
        return chat.messages.get(reply.integer("message_id"))
    return _message(chat, reply.integer("message_id"), "be replied")


def _text(params):
    text, entities = markup.parse(params.text("text"), params.text("parse_mode"))
    if not text:
        raise mistake("message text is empty")
    return {"text": text, "entities": entities}


def _keyboard(reply_markup, *, editing=False):
    rows = markup.inline_keyboard(reply_markup, editing=editing)
    return {"reply_markup": {"inline_keyboard": rows} if rows else None}


def _send(api, params, content, html):
    chat = _chat(api, params, writing=True)
    reply_markup = params.structure("reply_markup")
    content = {key: value for key, value in (content | _keyboard(reply_markup)).items() if value}
    topic, reply_to = _topic(chat, params), _replied(chat, params)
    if (topic or (reply_to and reply_to.topic) or 0) in chat.closed_topics:
        raise ApiError(400, "TOPIC_CLOSED")
    if api.flood:
        api.flood.spend(chat.id)
    message = chat.post(api.bot, content, reply_to=reply_to, topic=topic, html=html, markup=reply_markup)
    chat.bot_posted_last = True
    chat.announce("message", message)
    return message.json


@method
async def send_message(api, params):
    return _send(api, params, _text(params), params.text("text"))


@method
async def send_document(api, params):
    caption, entities = markup.parse(params.text("caption"), params.text("parse_mode"), markup.MAX_CAPTION)
    given = params.get("document")
    if isinstance(given, str) and given.startswith("attach://"):
        given = params.get(given.removeprefix("attach://"))
    file = api.store_file(*given) if isinstance(given, tuple) else api.files.get(str(given))
    if not file:
        raise mistake("there is no document in the request")
    if not file.size:
        raise mistake("file must be non-empty")
    document = file.json() | {"file_name": file.name}
    content = {"document": document, "caption": caption, "caption_entities": entities}
    return _send(api, params, content, params.text("caption"))


def _edit(api, params, kind, changes):
    chat = _chat(api, params, writing=True)
    reply_markup = params.structure("reply_markup")
    changes |= _keyboard(reply_markup, editing=True)
    old = _message(chat, params.integer("message_id"), "edit")
    if not old.from_bot or (old.markup and "inline_keyboard" not in old.markup):
        raise mistake("message can't be edited")
    if "text" in changes and "text" not in old.json:
        raise mistake("there is no text in the message to edit")
    if all((value or None) == old.json.get(key) for key, value in changes.items()):
        raise ApiError(400, NOT_MODIFIED)
    if api.flood:
        api.flood.spend(chat.id)
    message = chat.revise(old, changes, html=params.text("text") or old.html, markup=reply_markup)
    chat.announce(kind, message)
    return message.json


@method
async def edit_message_text(api, params):
    return _edit(api, params, "edit", _text(params))


@method
async def edit_message_reply_markup(api, params):
    return _edit(api, params, "keyboard", {})


def _delete(chat, messages):
    """All of them, or none."""
    in_charge = not isinstance(chat, Group) or chat.bot_is_administrator
    for message in messages:
        if not (message.from_bot or in_charge) or message.json["date"] < time.time() - DELETABLE_SECONDS:
            raise ApiError(400, "message can't be deleted")
    for message in messages:
        message.delete()
    return True


@method
async def delete_message(api, params):
    chat = _chat(api, params, writing=True)
    return _delete(chat, [_message(chat, params.integer("message_id"), "delete")])


@method
async def delete_messages(api, params):
    chat, numbers = _chat(api, params, writing=True), params.structure("message_ids", list)
    if not 1 <= len(numbers) <= 100:
        raise mistake("message identifiers are not specified, or too many")
    still_there = chat.messages.keys() & set(numbers)
    return _delete(chat, [chat.messages[number] for number in still_there])


@method
async def send_chat_action(api, params):
    _topic(_chat(api, params, writing=True), params)
    if not CHAT_ACTIONS.fullmatch(params.text("action")):
        raise mistake("wrong parameter action in request")
    return True


@method
async def answer_callback_query(api, params):
    number = params.text("callback_query_id")
    press = api.presses.get(number)
    if not press or press.expired:
        raise ApiError(400, STALE_QUERY, blame=not press)
    if len(params.text("text")) > MAX_TOAST:
        raise mistake("MESSAGE_TOO_LONG")
    url = markup.check_url(params.text("url")) if params.get("url") else None
    del api.presses[number]
    press.answer.set_result(Toast(params.text("text"), params.flag("show_alert"), url))
    return True


@method
async def get_file(api, params):
    file = api.files.get(params.text("file_id"))
    if not file:
        raise mistake("invalid file_id")
    if file.size > MAX_DOWNLOAD:
        raise ApiError(400, "file is too big")
    if api.local_folder:
        path = api.local_folder / api.token / "documents" / file.id
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.content)
        return file.json() | {"file_path": str(path)}
    return file.json() | {"file_path": f"documents/{file.id}"}


@method
async def get_chat(api, params):
    gifts = [
        "unlimited_gifts",
        "limited_gifts",
        "unique_gifts",
        "premium_subscription",
        "gifts_from_channels",
    ]
    required = {"accent_color_id": 0, "max_reaction_count": 11}
    return _chat(api, params).json | required | {"accepted_gift_types": dict.fromkeys(gifts, False)}


@method
async def get_chat_member(api, params):
    chat, number = _chat(api, params), params.integer("user_id")
    if getattr(chat, "hides_members", False) and not chat.bot_is_administrator:
        raise ApiError(400, "CHAT_ADMIN_REQUIRED")
    if isinstance(chat, Group) and number in chat.members:
        return chat.members[number]
    if number not in api.users:
        raise ApiError(400, "member not found")
    return chat_member(api.users[number].profile, "member" if number == chat.id else "left")


@method
async def get_chat_administrators(api, params):
    chat = _chat(api, params)
    if not isinstance(chat, Group):
        raise mistake("there are no administrators in the private chat")
    in_charge = [each for each in chat.members.values() if each["status"] in ("creator", "administrator")]
    return [member for member in in_charge if not member["is_anonymous"]]


@method
async def leave_chat(api, params):
    chat = _chat(api, params)
    if not isinstance(chat, Group):
        raise ApiError(400, "chat member status can't be changed in private chats")
    chat.set_bot_status("left", by=api.bot)
    return True
