"""The bot: front ends, the chat layer, views and storage."""
