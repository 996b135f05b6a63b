"""What the chat layer may ask of Telegram."""

import asyncio
import logging
from pathlib import Path

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from bot.chat.events import Attachment
from bot.chat.services import PlatformError, Role
from bot.telegram.client import TELEGRAM_URL, NotBotApi, call

log = logging.getLogger(__name__)

_IN_CHARGE = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


class TelegramPlatform:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._own_server = not bot.base_url.startswith(f"{TELEGRAM_URL}/")

    def link(self, payload: str) -> str:
        return f"https://t.me/{self._bot.username}?start={payload}"

    async def role(self, chat: int, player: int) -> Role:
        try:
            administrators = await call(self._bot, "getChatAdministrators", {"chat_id": chat})
        except (BadRequest, Forbidden, ChatMigrated):
            return "stranger"
        except TelegramError as error:
            raise PlatformError(error.message) from None
        if any(member["user"]["id"] == player for member in administrators):
            return "admin"
        try:  # Telegram promises an answer to this only where the bot is an administrator
            member = await call(self._bot, "getChatMember", {"chat_id": chat, "user_id": player})
        except (BadRequest, Forbidden, ChatMigrated):
            return "stranger"
        except TelegramError as error:
            raise PlatformError(error.message) from None
        if member["status"] in _IN_CHARGE:  # the list may leave out an anonymous administrator
            return "admin"
        return "member" if member["status"] == ChatMember.MEMBER or member.get("is_member") else "stranger"

    async def hears_talk(self, chat: int) -> bool:
        """Privacy mode does not apply to a bot that is an administrator."""
        if self._bot.can_read_all_group_messages:
            return True
        try:
            own = await call(self._bot, "getChatMember", {"chat_id": chat, "user_id": self._bot.id})
        except TelegramError as error:
            raise PlatformError(error.message) from None
        return bool(own["status"] == ChatMember.ADMINISTRATOR)

    async def download(self, file: Attachment, limit: int) -> bytes:
        try:
            found = await call(self._bot, "getFile", {"file_id": file.file_id})
            content = await self._fetch(found.get("file_path", ""), limit)
            if len(content) < min(found.get("file_size") or 0, limit):
                raise PlatformError("the download was cut short")
        except (TelegramError, PlatformError) as error:
            cause = str(error).replace(self._bot.token.partition(":")[2], "…")
            log.warning("An uploaded file cannot be fetched: %s", cause)
            raise PlatformError(cause) from None
        return content[: limit + 1]

    async def _fetch(self, place: str, limit: int) -> bytes:
        if self._own_server and Path(place).is_absolute():
            return await asyncio.to_thread(_read, Path(place), limit)
        try:
            return await self._bot.request.retrieve(f"{self._bot.base_file_url}/{place}")
        except (InvalidToken, NotBotApi) as error:  # PTB takes any 404 for a wrong token
            if self._own_server and getattr(error, "status", 404) == 404:
                raise PlatformError(
                    "the Bot API server hands out no files; start it with --local, on the bot's machine"
                ) from None
            raise


def _read(path: Path, limit: int) -> bytes:
    """A server that runs with --local names a file on its own disk."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise PlatformError(
            f"{path}: {error.strerror}; let the bot read the Bot API server's folder, at the same path"
        ) from None
