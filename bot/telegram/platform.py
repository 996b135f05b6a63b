"""What the chat layer may ask of Telegram."""

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.chat.events import Attachment
from bot.chat.services import PlatformError, Role
from bot.telegram.api import call


class TelegramPlatform:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def link(self, payload: str) -> str:
        return f"https://t.me/{self._bot.username}?start={payload}"

    async def role(self, chat: int, player: int) -> Role:
        try:
            member = await call(self._bot, "getChatMember", {"chat_id": chat, "user_id": player})
        except (BadRequest, Forbidden, ChatMigrated):
            return "stranger"
        except TelegramError as error:
            raise PlatformError(error.message) from None
        if member["status"] in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
            return "admin"
        return "member" if member["status"] == ChatMember.MEMBER or member.get("is_member") else "stranger"

    async def download(self, file: Attachment, limit: int) -> bytes:
        try:
            found = await call(self._bot, "getFile", {"file_id": file.file_id})
            content = await self._bot.request.retrieve(f"{self._bot.base_file_url}/{found['file_path']}")
        except TelegramError as error:
            raise PlatformError(error.message) from None
        if len(content) < min(found.get("file_size") or 0, limit):
            raise PlatformError("the download was cut short")
        return content[: limit + 1]
