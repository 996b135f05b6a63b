import shutil
from functools import cache

import pytest

from bot.store import database
from tests import postgres

ENGINES = {name: cache(getattr(database, name)) for name in ("FileReader", "FileEngine")}

if not postgres.SERVER:

    @pytest.fixture
    def database_location(empty_database, monkeypatch):
        """A fresh file at one path, so that its engines keep the statements that they have compiled."""
        for name, kept in ENGINES.items():
            monkeypatch.setattr(database, name, kept)
        path = empty_database.with_name("chat.db")
        for stale in path.parent.glob("chat.db*"):
            stale.unlink()
        return str(shutil.copy(empty_database, path))
