"""Forgetting a group that the bot has left."""

from sqlalchemy import delete

from bot.store.changes import Changes
from bot.store.tables import members


def forget_members(changes: Changes, chat: int) -> None:
    """Games, lists and scores stay, in case the bot is invited back."""
    changes.run(delete(members).where(members.c.chat == chat))
