"""The calls that show a player something: a reply, or the toast that answers a button press."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from telegram import Bot, InputFile
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError

from bot.chat.replies import Button, Reply
from bot.locales.inert import exact_in_code
from bot.telegram.client import call
from bot.telegram.tasks import Tasks, retry

log = logging.getLogger(__name__)

MAX_DELETED = 100  # messages in one call
_REMEMBERED_MESSAGES = 20_000
_NO_PREVIEW = {"is_disabled": True}

PATIENCE = 3.0  # seconds; after that the button stops spinning, though its work goes on
_ATTEMPTS = 3
_MAX_PENDING = 5000
_LONG = 60  # characters; a toast fades too soon for more, so it becomes a dialog


def _button(button: Button) -> dict[str, Any]:
    key = {"text": button.label, "style": button.style} if button.style else {"text": button.label}
    if button.url:
        return key | {"url": button.url}
    return key | ({"copy_text": {"text": button.copy}} if button.copy else {"callback_data": button.data})


def _markup(reply: Reply) -> dict[str, Any] | None:
    if reply.ask:
        return {"force_reply": True, "selective": True}
    rows = [[_button(button) for button in row] for row in reply.buttons if row]
    return {"inline_keyboard": rows} if rows else None


def fallback(reply: Reply, error: BadRequest) -> Reply | None:
    """The reply in a form that may get through, after what it pointed at has gone."""
    reason = error.message.lower()
    if reply.edit and ("message to edit not found" in reason or "can't be edited" in reason):
        return reply._replace(edit=None, refresh=False)
    if reply.topic > 0 and ("thread not found" in reason or "topic_deleted" in reason):
        return reply._replace(topic=0, quote=None)
    if reply.topic > 0 and reply.expires and "topic_closed" in reason:  # nobody waits there for a timed one
        return reply._replace(topic=0)
    if reply.quote and "to be replied not found" in reason:
        return reply._replace(quote=None)
    return None


class ReplySender:
    """Turns one reply into a Bot API call."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # A hash of what each recent message shows, by its chat and id.
        self._contents: LRUCache[tuple[int, int], int] = LRUCache(_REMEMBERED_MESSAGES)

    async def send(self, reply: Reply) -> int:
        """Gives the id of the message that shows it."""
        if reply.leave:
            await call(self._bot, "leaveChat", {"chat_id": reply.chat})
            return 0
        reply = reply._replace(text=exact_in_code(reply.text))
        content = hash((reply.text, *(button for row in reply.buttons for button in row)))
        if reply.edit and self._contents.get((reply.chat, reply.edit)) == content:
            return reply.edit  # Telegram refuses an edit that changes nothing
        if reply.edit:
            self._contents.pop((reply.chat, reply.edit), None)  # a call that fails may still take effect
        message = await (self._edit(reply, reply.edit) if reply.edit else self._post(reply))
        self._contents[reply.chat, message] = content
        return message

    async def delete(self, chat: int, messages: list[int]) -> None:
        await call(self._bot, "deleteMessages", {"chat_id": chat, "message_ids": messages})
        for message in messages:
            self._contents.pop((chat, message), None)

    async def _edit(self, reply: Reply, message: int) -> int:
        parameters = {"message_id": message, "text": reply.text, "link_preview_options": _NO_PREVIEW}
        try:
            await self._call("editMessageText", reply, parameters)
        except BadRequest as error:
            if "not modified" not in error.message.lower():
                raise
        return message

    async def _post(self, reply: Reply) -> int:
        parameters: dict[str, Any] = {"disable_notification": True} if reply.silent else {}
        if reply.topic:
            parameters["message_thread_id" if reply.topic > 0 else "direct_messages_topic_id"] = abs(
                reply.topic
            )
        if reply.quote:
            parameters["reply_parameters"] = {"message_id": reply.quote, "allow_sending_without_reply": True}
        if reply.document:
            name, text = reply.document
            parameters |= {"document": InputFile(text.encode(), name), "caption": reply.text}
        else:
            parameters |= {"text": reply.text, "link_preview_options": _NO_PREVIEW}
        sent = await self._call("sendDocument" if reply.document else "sendMessage", reply, parameters)
        return int(sent["message_id"])

    async def _call(self, method: str, reply: Reply, parameters: dict[str, Any]) -> Any:
        common = {"chat_id": reply.chat, "parse_mode": "HTML", "reply_markup": _markup(reply)}
        if reply.document:
            return await self._bot.do_api_request(method, common | parameters)
        return await call(self._bot, method, common | parameters)


@dataclass(slots=True)
class Toast:
    text: str = ""
    answered: bool = False


class Toasts:
    """Answers to button presses. They are not stored or paced, since a late one is worthless."""

    def __init__(self, bot: Bot, at_once: int = _MAX_PENDING) -> None:
        self._bot = bot
        self._calls = asyncio.Semaphore(at_once)
        self._tasks = Tasks()

    @contextmanager
    def expecting(self, press: str | None) -> Iterator[Toast]:
        """Answer the press once: with the toast's text at the end, or blank if that takes too long."""
        toast = Toast()
        if press is None:
            yield toast
            return

        def answer() -> None:
            if not toast.answered:
                toast.answered = True
                self.answer(press, toast.text)

        timer = asyncio.get_running_loop().call_later(PATIENCE, answer)
        try:
            yield toast
            answer()
        finally:
            timer.cancel()

    def answer(self, press: str | None, text: str) -> None:
        if press is not None and len(self._tasks) < _MAX_PENDING:
            self._tasks.spawn(self._send(press, text))

    async def _send(self, press: str, text: str) -> None:
        parameters = {
            "callback_query_id": press,
            "text": text or None,
            "show_alert": len(text) > _LONG or None,
        }

        async def attempt() -> None:
            async with self._calls:
                await call(self._bot, "answerCallbackQuery", parameters)

        def give_up_if_hopeless(error: Exception, earlier: int) -> None:
            if isinstance(error, BadRequest) or earlier + 1 == _ATTEMPTS:  # BadRequest is a NetworkError too
                raise error

        try:
            await retry(attempt, (NetworkError, RetryAfter), give_up_if_hopeless)
        except TelegramError as error:
            log.debug("A press went unanswered: %s", error)

    async def close(self, grace: float) -> None:
        await self._tasks.close(grace)
