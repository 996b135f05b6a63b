import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
