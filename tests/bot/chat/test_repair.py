"""A clock that was wrong, and rebuilding totals and timers."""

import pytest
from sqlalchemy import delete, select

from bot.chat.repair import rebuild_timers
from bot.store import tables
from bot.store.changes import Changes
from bot.store.errors import StoreError
from bot.store.upkeep import health, repair, retention
from bot.store.upkeep.retention import DAY
from bot.telegram.clock import ClockWatch
from tests.conversation import NOON


@pytest.fixture
async def ann(world):
    """She has played the daily, and has a reminder, and a group with timed messages and timed games."""
    ann = world.person("Ann")
    await ann.play_daily()
    await ann.say("/settings remind 18:00")
    boss = ann.within(-1, role="admin")
    for command in ("/settings recap 21:00", "/settings card 08:00", "/hunt", "/quiz"):
        await boss.say(command)
    return ann


async def timers_of(db):
    """To the minute."""
    return {(timer.chat, timer.name): round(timer.due / 60) for timer in await repair.all_timers(db)}


async def watch(world, told):
    clock = ClockWatch(world.services, told)
    await clock.start()
    await clock.look()
    return clock


async def test_repair_brings_back_totals_and_timers(world, ann, db, database_location):
    before, totals = await timers_of(db), set(await db.fetch(select(tables.totals)))
    lost = delete(tables.timers).where(~tables.timers.c.name.startswith("week"))
    await db.commit(Changes(steps=[lost, delete(tables.totals).where(tables.totals.c.period != "all")]))
    with pytest.raises(StoreError, match="puzzlebot repair"):
        await health.examine(database_location, world.now)
    assert await repair.rebuild_totals(db, world.now) == 1
    assert await rebuild_timers(db, world.services.policy.timezone, world.now) == 6
    assert (await timers_of(db), set(await db.fetch(select(tables.totals)))) == (before, totals)
    assert await rebuild_timers(db, world.services.policy.timezone, world.now) == 0


async def test_putting_the_clock_right_is_enough_even_after_a_purge(world, ann, db, database_location):
    daily = {key: due for key, due in (await timers_of(db)).items() if ":" not in key[1]}
    await watch(world, lambda: world.now)
    world.now += 40 * DAY
    clock = await watch(world, lambda: world.now)  # the Bot API server shares the wrong clock
    await retention.purge(db, clock.certain_time())
    await world.wait(1)
    await ann.say("/magic")
    await ann.within(-1).say("/quiz")
    world.now = NOON + 60
    await watch(world, lambda: world.now)
    assert "totals equal a recount" in await health.examine(database_location, world.now)
    assert daily.items() <= (await timers_of(db)).items()
    assert not (await ann.say("/daily")).reply.game
    assert max(game.touched for game in await db.fetch(select(tables.games))) <= world.now
    assert [screen for _, screen in await world.wait(60) if screen.reply.chat == -1]  # the quiz goes on


@pytest.mark.parametrize(("told", "trusted"), [(NOON, False), (None, False), (NOON + 90 * DAY, True)])
async def test_a_leap_forward_is_believed_if_telegram_agrees(world, told, trusted):
    await watch(world, lambda: None)
    world.now += 90 * DAY
    clock = await watch(world, lambda: told)
    assert clock.certain_time() == (world.now if trusted else NOON)
    assert bool(clock.spared_until()) != trusted


async def test_a_clock_that_is_behind_rewrites_no_history(world, ann, db):
    await watch(world, lambda: NOON)
    games = await db.fetch(select(tables.games))
    world.now -= 400 * DAY
    await watch(world, lambda: NOON)
    assert await db.fetch(select(tables.games)) == games
