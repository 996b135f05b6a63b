import pytest

from tests.botapi import BotApi, BotProcess


@pytest.fixture
async def api():
    async with BotApi() as server:
        yield server


@pytest.fixture
async def bot(api, tmp_path, database_location):
    """The real `puzzlebot run`, with its pacing off."""
    async with BotProcess(api, tmp_path, pacing="off", database=database_location) as process:
        yield process
        assert "Traceback" not in process.output
        assert api.token.partition(":")[2] not in process.output
