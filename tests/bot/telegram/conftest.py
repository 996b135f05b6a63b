import asyncio

import pytest

from bot.chat.commands import ROUTES
from bot.chat.services import Policy, Services
from bot.telegram.client import make_bot
from bot.telegram.cluster import SharingHost
from bot.telegram.handlers import make_application
from bot.telegram.hosts import SoleHost
from bot.telegram.metrics import Metrics
from bot.telegram.pipeline import Runtime
from bot.telegram.platform import TelegramPlatform
from bot.telegram.polling import poll
from tests import postgres
from tests.botapi import BotApi
from tests.conversation import InlineWorkers
from tests.end_to_end.rig import Rig


@pytest.fixture
def paced():
    return False


@pytest.fixture
def routes():
    """A test module's own handlers."""
    return {}


@pytest.fixture
async def rig(db, paced, routes, monkeypatch):
    """The bot in the test's own process."""
    monkeypatch.setattr("bot.telegram.hosts.LOOK_EVERY", 0.02)
    for route, handler in routes.items():
        monkeypatch.setitem(ROUTES, route, handler)
    async with BotApi() as api, make_bot(api.token, api.url) as bot:
        services = Services(db, TelegramPlatform(bot), InlineWorkers(), Policy(rate_limit=paced))
        application = make_application(bot, services)
        await application.initialize()
        rig = Rig(api, None, db)
        rig.host = (SharingHost if postgres.SERVER else SoleHost)(
            Runtime(application, services, Metrics(), paced)
        )
        await rig.host.start()
        polling = asyncio.create_task(poll(bot, rig.host))
        yield rig
        polling.cancel()
        await rig.host.close(0)
