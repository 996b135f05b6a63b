"""The bot: front ends, the chat layer, views and storage."""

from bot import moved  # noqa: F401 - importing it makes the old paths work
