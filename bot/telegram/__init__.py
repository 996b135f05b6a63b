"""Telegram: intake, handlers and delivery."""

import sys

# httpx, which python-telegram-bot imports, loads its own command line if it can: 7 MB that nothing here uses.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
