import shutil
from functools import cache

import pytest

from bot.store import database
from tests import postgres
from tests.conversation import OPERATOR
from tests.word_lists import CLUB

ENGINES = {name: cache(getattr(database, name)) for name in ("FileReader", "FileEngine")}

if not postgres.SERVER:

    @pytest.fixture
    def database_location(empty_database, monkeypatch):
        """A fresh file at one path, so that its engines keep the statements that they have compiled."""
        for name, kept in ENGINES.items():
            monkeypatch.setattr(database, name, kept)
        path = empty_database.with_name("lists.db")
        for stale in path.parent.glob("lists.db*"):
            stale.unlink()
        return str(shutil.copy(empty_database, path))


@pytest.fixture
def operator(world):
    return world.person("Olga", id=OPERATOR)


@pytest.fixture
def teacher(world):
    """In private."""
    return world.person("Tess")


@pytest.fixture
async def in_class(teacher):
    """The teacher in her group, where she has used the bot."""
    person = teacher.within(CLUB, role="admin")
    await person.say("/words")
    return person


@pytest.fixture
def pupil(chat):
    return chat.within(CLUB)
