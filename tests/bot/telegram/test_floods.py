"""With pacing on, what a flood leaves behind."""

import pytest
from sqlalchemy import func, select

from bot.chat.gate import BURST
from bot.store import tables
from bot.store.errors import Unavailable
from bot.store.ids import SHARDS
from bot.telegram import delivery, hosts
from bot.telegram.cluster import SharingHost
from bot.telegram.lanes import BacklogThrottle, Lanes
from bot.telegram.rate_limits import GlobalRateLimiter, Rank, SlidingWindow
from tests.botapi import until
from tests.end_to_end.rig import eventually, fail_commit


@pytest.fixture
def paced():
    return True


@pytest.fixture(autouse=True)
def still_clock(rig):
    """No token comes back during a test."""
    now = rig.host.runtime.services.clock()
    rig.host.runtime.services.clock = lambda: now


async def count(rig, table, *conditions):
    return (await rig.db.fetch(select(func.count()).select_from(table).where(*conditions)))[0][0]


async def test_the_excess_is_never_stored_and_repeated_answers_do_not_pile_up(rig):
    ann = rig.api.user()
    for _ in range(1200):
        ann.send("/whoami")
    assert "Your id" in await rig.api.user().say("/whoami")
    assert await count(rig, tables.inbox, tables.inbox.c.chat == ann.id) == BURST + 1
    await eventually(lambda: count(rig, tables.inbox, tables.inbox.c.state == 0), 0)
    await until(lambda: sum(pipeline.delivery.waiting for pipeline in rig.host.pipelines) <= 21)
    assert await count(rig, tables.outbox, tables.outbox.c.body.contains("too fast")) == 1


async def test_a_batch_that_telegram_must_send_again_counts_once(rig):
    [walker] = await rig.walkers(1)
    fail_commit(rig.db, lambda changes: changes.steps and not changes.rows, Unavailable("it is full"))
    for _ in range(BURST - 1):
        walker.step()
    await eventually(lambda: rig.steps(walker.person), walker.sent)


async def test_talk_in_a_group_does_not_use_up_a_members_moves(rig):
    ann = rig.api.user().within(rig.api.group(privacy=False))
    for _ in range(BURST + 10):
        ann.send("hello")
    assert "Your id" in await ann.say("/whoami")


async def test_stuck_chats_cannot_stop_the_intake(sqlite_only, rig, monkeypatch):
    monkeypatch.setattr(hosts, "MAX_WAITING", 4 * BURST)
    monkeypatch.setattr(Lanes, "_run", lambda *_: until(lambda: False, 600))
    ann = rig.api.user()
    for _ in range(5 * BURST):
        ann.send_content({"text": "/help", "date": 1})  # old news is not held to the rate
    await until(lambda: not rig.api.updates.pending)
    assert rig.host.waiting == 2 * BURST


def spy_on(monkeypatch, owner, method):
    calls, real = [], getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *arguments: calls.append(arguments) or real(*arguments))
    return calls


async def test_a_deep_backlog_yields_and_ordinary_play_does_not(rig, monkeypatch):
    turns = spy_on(monkeypatch, BacklogThrottle, "turn")
    ann = rig.api.user()
    await ann.say("/whoami")
    assert not turns
    for _ in range(BURST // 2):
        ann.send("/whoami")
    await until(lambda: turns)


async def test_a_slow_call_is_reported_to_the_overall_limit(rig, monkeypatch):
    answers = spy_on(monkeypatch, SlidingWindow, "answered")
    rig.api.faults.add("sendMessage", delay=0.2)
    await rig.api.user().say("/whoami")
    await until(lambda: answers)
    [(_, start, end)] = answers
    assert end - start >= 0.2


async def test_a_reply_raises_the_rank_of_its_waiting_chat(rig, monkeypatch):
    hurried, ann = spy_on(monkeypatch, GlobalRateLimiter, "hurry"), rig.api.user()
    await ann.say("/whoami")
    assert [arguments[1:] for arguments in hurried] == [(ann.id, Rank.REPLY)]


async def test_a_chats_updates_wait_while_it_has_too_many_unsent_replies(sqlite_only, rig, monkeypatch):
    monkeypatch.setattr(delivery, "MAX_UNSENT", 2)
    rig.api.faults.add("sendMessage", status=429, retry_after=600, times=None)
    ann, [pipeline] = rig.api.user(), rig.host.pipelines
    for _ in range(6):
        ann.send("/whoami")
    await until(lambda: ann.id in pipeline.delivery._queues and pipeline.delivery._queues[ann.id].shrunk)
    assert pipeline.lanes.waiting >= 3


async def test_a_process_takes_the_share_of_the_rate_that_its_shards_have(rig, monkeypatch):
    shares, host = spy_on(monkeypatch, GlobalRateLimiter, "share"), SharingHost(rig.host.runtime)
    host._held = dict.fromkeys(range(SHARDS // 4))
    host._share_rate()
    assert 0.25 in [fraction for _, fraction in shares]
