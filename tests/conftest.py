import gc
import io
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from tests import postgres
from tests.conversation import World

# The commit of each release, by its schema.
RELEASES = {
    "0001": "4c966845bda4341ba64d060621e001885dc943b2",
    "0002": "12b3292fb05e10dfd833a36dfb8bba3655f0fbe7",
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Scanning the collected tests for garbage again and again would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("PUZZLEBOT_REFERENCE_DATA")
    if not folder:
        pytest.skip("PUZZLEBOT_REFERENCE_DATA does not name the folder of public benchmark data")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


async def _migrated(location):
    async with Database.open(str(location)):
        return location


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A SQLite file that is migrated once, and copied for each test."""
    return postgres.run_apart(_migrated(tmp_path_factory.mktemp("template") / "empty.db"))


@pytest.fixture(scope="session")
def empty_postgres():
    if not postgres.SERVER:
        pytest.skip("needs PostgreSQL: run under .ci/with-postgres, or set PUZZLEBOT_TEST_POSTGRES")
    with postgres.scratch_database() as location:
        yield postgres.run_apart(_migrated(location))


@pytest.fixture(scope="session")
def postgres_only(empty_postgres):
    """Skips the test unless `database_location` is on PostgreSQL."""


@pytest.fixture(scope="session")
def sqlite_only():
    """Skips the test unless `database_location` is a SQLite file."""
    if postgres.SERVER:
        pytest.skip("needs SQLite, and PUZZLEBOT_TEST_POSTGRES is set")


def _fresh_database(request, folder):
    if postgres.SERVER:
        with postgres.scratch_database(request.getfixturevalue("empty_postgres")) as location:
            yield location
    else:
        yield str(shutil.copy(request.getfixturevalue("empty_database"), folder / "puzzlebot.db"))


@pytest.fixture
def database_location(request, tmp_path):
    """A fresh database: on the server that PUZZLEBOT_TEST_POSTGRES names, or else a SQLite file."""
    yield from _fresh_database(request, tmp_path)


@pytest.fixture(scope="module")
def module_database(request, tmp_path_factory):
    """The same for tests that share one running bot."""
    yield from _fresh_database(request, tmp_path_factory.mktemp("module"))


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


@pytest.fixture(scope="session", params=RELEASES)
def released_schema(request):
    return request.param


@pytest.fixture(scope="session")
def release(released_schema, tmp_path_factory):
    """A folder with the source of each release."""
    folders = ("bot", "games", "data", "migrations")
    archive = subprocess.run(
        ["git", "archive", RELEASES[released_schema], *folders],
        cwd=Path(__file__).parents[1],
        capture_output=True,
    )
    if archive.returncode:
        pytest.skip("needs a clone that has the released commit")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
    return folder
