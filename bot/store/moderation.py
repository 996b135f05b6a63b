"""What an operator did, and forgetting a group that the bot has left."""

from sqlalchemy import delete, insert

from bot.store.changes import Changes
from bot.store.ids import new_id
from bot.store.tables import audit, members


def note(changes: Changes, actor: int, action: str, now: float, chat: int = 0, detail: str = "") -> None:
    row = {"id": new_id(), "actor": actor, "chat": chat, "action": action, "detail": detail, "created": now}
    changes.run(insert(audit).values(row))


def forget_members(changes: Changes, chat: int) -> None:
    """Games, lists and scores stay, in case the bot is invited back."""
    changes.run(delete(members).where(members.c.chat == chat))
