import asyncio
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from tests.conversation import World

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("PUZZLEBOT_REFERENCE_DATA")
    if not folder:
        pytest.skip("PUZZLEBOT_REFERENCE_DATA does not name the folder of public benchmark data")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, and copied for each test."""

    async def migrate(path):
        async with Database.open(str(path)):
            return path

    return asyncio.run(migrate(tmp_path_factory.mktemp("template") / "empty.db"))


@pytest.fixture
def database_location(empty_database, tmp_path):
    return str(shutil.copy(empty_database, tmp_path / "puzzlebot.db"))


@pytest.fixture
async def db(database_location):
    async with Database.open(database_location) as database:
        yield database


@pytest.fixture
def world(db):
    return World(db)


@pytest.fixture
def chat(world):
    """Ann, in private."""
    return world.person("Ann")
