"""The webhook's listener, and going back to polling."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from bot.telegram.http import MAX_BODY, SECRET_HEADER
from tests.botapi import until
from tests.botapi.process import PUZZLEBOT
from tests.end_to_end.rig import (
    Rig,
    assert_clean,
    http,
    local_address,
    metric,
    postgres_away,
    walking,
    webhook_settings,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

SECRET = "a-secret_1"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def rig(tmp_path_factory, module_database):
    """The installed command itself, where most tests have a fork."""
    settings = {"webhook_secret": SECRET, "metrics_listen": local_address(), **webhook_settings()}
    async with Rig.running(
        tmp_path_factory.mktemp("bot"), module_database, command=PUZZLEBOT, **settings
    ) as rig:
        yield rig
        assert_clean(rig.bot)


async def post(rig, secret=SECRET, headers=None, **body):
    headers = ({SECRET_HEADER: secret} if secret else {}) | (headers or {})
    status, _ = await http("POST", rig.bot.settings["listen"], "/telegram", headers=headers, **body)
    return status


def withheld_step(rig, walker):
    """An update that the server has made and will not deliver."""
    walker.step()
    return rig.api.updates.pending.pop(rig.api.updates.last["update_id"])[1]


async def test_only_a_request_with_the_secret_is_taken_and_only_once(rig):
    assert (rig.api.updates.webhook.url, rig.api.updates.webhook.secret) == (
        rig.bot.settings["webhook_url"],
        SECRET,
    )
    [walker] = await rig.walkers(1)
    update = withheld_step(rig, walker)
    for secret in (None, SECRET[:-1], SECRET + "1", SECRET.upper(), "пароль"):
        assert await post(rig, secret, json=update) == 403
    await rig.quiet()
    assert await rig.steps(walker.person) == ""
    assert await asyncio.gather(*(post(rig, json=update) for _ in range(5))) == [200] * 5
    await rig.assert_exact(walker)


async def test_a_body_that_is_too_large_or_no_update_is_refused(rig):
    async def chunks():
        for _ in range(3):
            yield b" " * (MAX_BODY // 2)

    assert await post(rig, data=b" " * (MAX_BODY + 1)) == 413
    assert await post(rig, data=chunks()) == 413
    for body in (b"", b"{", b"\xff", b"[]", b"{}", b"[" * 100_000, b"1" * 10_000):
        assert await post(rig, data=body) == 400
    assert await post(rig, data=b"not packed", headers={"Content-Encoding": "gzip"}) == 400
    assert await post(rig, json={"update_id": 5, "message": "unreadable"}) == 200
    await rig.quiet()


async def test_health_is_public_and_metrics_are_not(rig):
    await rig.api.user().say("/help")
    public = rig.bot.settings["listen"]
    assert await http("GET", public, "/healthz") == (200, "ok\n")
    assert (await http("GET", public, "/metrics"))[0] == 405
    assert await metric(rig.bot, 'updates_total{outcome="received"}') >= 1


async def test_a_locked_database_is_answered_503(sqlite_only, rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    update = withheld_step(rig, walker)
    with closing(sqlite3.connect(rig.location)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await post(rig, json=update) == 503
    assert await post(rig, json=update) == 200
    await rig.assert_exact(walker)


async def test_postgresql_being_away_is_answered_503(postgres_only, rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    async with postgres_away(rig.location):
        assert await post(rig, json=withheld_step(rig, walker)) == 503
        assert (await http("GET", rig.bot.settings["listen"], "/healthz"))[0] == 503
    await rig.db.reader.dispose()
    rig.api.updates.repeat(rig.api.updates.last, walker.person.id)
    await rig.assert_exact(walker)


async def test_a_kill_and_going_back_to_polling_lose_nothing(tmp_path, database_location):
    async with Rig.running(tmp_path, database_location, **webhook_settings()) as rig:
        walkers = await rig.walkers(10)
        assert rig.api.updates.webhook.secret
        async with walking(walkers, pause=0.005):
            await asyncio.sleep(0.3)
            await rig.bot.kill()
            await until(lambda: rig.api.updates.webhook.failures)
        rig.bot.settings["webhook_url"] = None
        await rig.bot.start()
        assert not rig.api.updates.webhook
        await rig.assert_exact(*walkers)
        assert_clean(rig.bot)
