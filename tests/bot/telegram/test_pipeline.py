"""Faults that must strike at one exact step, and so are injected inside the process."""

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.chat.events import Event, Sender
from bot.chat.replies import Reply
from bot.store import games, inbox, outbox
from bot.store.changes import Changes
from bot.store.errors import StoreError, Unavailable
from bot.telegram import hosts
from bot.telegram.client import CannotServe
from bot.telegram.http import SECRET_HEADER, Webhook, derived_secret, listening, web_application
from bot.telegram.lanes import Lanes
from bot.telegram.tasks import Backoff
from tests.botapi import BotApi, until
from tests.end_to_end.rig import Walker, eventually, fail_commit

STAGES = {
    "intake": lambda changes: changes.steps and not changes.rows,
    "handling": lambda changes: changes.settles,
    "delivery": lambda changes: changes.rows and not changes.settles,
}


@pytest.mark.parametrize("took_effect", [False, True])
@pytest.mark.parametrize("stage", STAGES)
async def test_a_commit_that_fails_loses_and_repeats_nothing(rig, stage, took_effect):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    struck = fail_commit(rig.db, STAGES[stage], Unavailable("the connection broke"), took_effect)
    for _ in range(3):
        walker.step()
    await rig.assert_exact(walker)
    shown = [message.buttons[0].data for message in walker.person.chat.from_bot]
    assert struck and len(shown) == len(set(shown))


@pytest.mark.parametrize("took_effect", [False, True])
async def test_a_last_reply_is_sent_once_after_a_commit_in_doubt(rig, took_effect):
    fail_commit(rig.db, STAGES["handling"], Unavailable("the connection broke"), took_effect)
    ann = rig.api.user()
    assert str(ann.id) in await ann.say("/whoami")
    await rig.quiet()
    assert len(ann.chat.from_bot) == 1


async def test_a_tick_in_doubt_moves_the_snake_once(rig, monkeypatch):
    monkeypatch.setattr("games.snake.game.TICK_SECONDS", 600)
    ann = rig.api.user()
    board = await ann.say("/snake live")
    await ann.press("➡️")
    await ann.next_edit()
    [game] = await games.open_games(rig.db, ann.id)
    fail_commit(rig.db, lambda changes: changes.revisions, Unavailable("it broke"), took_effect=True)
    [pipeline] = [pipeline for pipeline in rig.host.pipelines if pipeline.delivery._ticker._running]
    pipeline.lanes.add(Event("tick", ann.id, Sender(ann.id), message=board.id, subject=game.id))
    await ann.next_edit()
    await ann.say("/whoami")
    assert [action for action, *_ in await rig.moves(ann)].count("tick") == 1


async def test_an_update_whose_apology_cannot_be_stored_blocks_nothing(rig):
    [walker] = await rig.walkers(1)
    fail_commit(rig.db, STAGES["handling"], StoreError("refused"), times=3)
    walker.person.send("/help")
    walker.step()
    await rig.assert_exact(walker)


async def test_damaged_stored_work_blocks_nothing(rig):
    [walker] = await rig.walkers(1)
    await rig.quiet()
    await rig.host.close(1)
    changes, chat = Changes(), walker.person.id
    inbox.add_job(changes, chat, "damaged", 0)
    for body in ("damaged", "[]", '{"unknown":1}', Reply(chat, "whole").encode()):
        outbox.post(changes, chat, body, 0)
    await rig.db.commit(changes)
    rig.host = type(rig.host)(rig.host.runtime)
    await rig.host.start()
    assert "whole" in await walker.person.next_message()
    await rig.quiet()


async def test_updates_stay_with_telegram_while_the_queues_are_full(rig, monkeypatch):
    [walker] = await rig.walkers(1)
    with monkeypatch.context() as patch:
        patch.setattr(hosts, "MAX_WAITING", 0)
        walker.step()  # answers the poll that is open
        await eventually(lambda: rig.steps(walker.person), "u")
        walker.step()
        async with TestClient(TestServer(Webhook(rig.host, "secret").application())) as client:
            response = await client.post("/", json=rig.api.updates.last, headers={SECRET_HEADER: "secret"})
        assert response.status == 503
        checks = []
        patch.setattr(type(rig.host), "full", property(lambda _: checks.append(1) or True))
        await until(lambda: len(checks) >= 2)
        assert await rig.steps(walker.person) == "u"
    await rig.assert_exact(walker)


async def test_work_that_raises_does_not_strand_its_lane():
    done = []

    async def process(event):
        done.append(1 / event.subject)

    lanes = Lanes(process)
    for subject in (1, 0, 2):
        lanes.add(Event("tick", 7, Sender(7), subject=subject))
    await until(lambda: not lanes.waiting)
    assert done == [1, 0.5]


async def test_a_port_that_is_taken_is_named(db):
    async with BotApi() as api:
        with pytest.raises(CannotServe, match=f"127.0.0.1:{api.port}: Address already in use"):
            async with listening(web_application(db), ("127.0.0.1", api.port)):
                pass


def test_the_derived_secret_is_one_that_telegram_takes_and_hides_the_token():
    secret = derived_secret("1:abcxyz")
    assert secret == derived_secret("1:abcxyz") != derived_secret("1:abcxyw")
    assert secret.isalnum() and len(secret) <= 256 and "abcxyz" not in secret


async def test_moves_queued_in_a_group_survive_its_upgrade(rig):
    club = rig.api.group(basic=True)
    walker = await Walker(rig.api.user().within(club)).start()
    for _ in range(8):
        walker.step()
    club.upgrade()
    await rig.quiet()
    assert await rig.steps(walker.person) == walker.sent


async def test_a_reply_that_always_fails_does_not_block_its_chat(rig, monkeypatch):
    monkeypatch.setattr("bot.telegram.delivery.Backoff", lambda: Backoff(0.001, 0.01))
    ann = rig.api.user()
    await ann.say("/snake")
    rig.api.faults.add("editMessageText", chat=ann, status=500, times=None)
    await ann.press("⬆️")
    for _ in range(2):
        assert "Your id" in await ann.say("/whoami")
    rig.api.faults.clear()
    assert "Snake" in await ann.next_edit()


async def test_a_long_outage_drops_no_reply(rig, monkeypatch):
    monkeypatch.setattr("bot.telegram.delivery.Backoff", lambda: Backoff(0.001, 0.01))
    for failures in (20, 21):
        ann = rig.api.user()
        rig.api.faults.add("sendMessage", chat=ann, status=502, times=failures)
        for command in ("/whoami", "/help", "/top"):
            ann.send(command)
        await rig.quiet()
        assert len(ann.chat.from_bot) == 3
