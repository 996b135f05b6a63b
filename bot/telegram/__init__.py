"""Telegram: intake, handlers and delivery."""
