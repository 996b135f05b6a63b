"""Jobs that pile up, or that a process dies with."""

import asyncio

import pytest

from bot.chat.visit import MAX_JOBS
from bot.store import inbox
from bot.store.ids import SHARDS
from bot.telegram.pipeline import RESUMPTIONS, Pipeline
from tests.botapi import until
from tests.end_to_end.rig import eventually


@pytest.fixture
def runs():
    return []


@pytest.fixture
def routes(runs):
    async def never_ends(visit):
        runs.append(visit.player.id)
        await asyncio.Event().wait()

    return {"job:words": never_ends}


async def test_one_account_has_few_places_however_many_groups_it_makes(rig, runs):
    greedy, teacher = rig.api.user(), rig.api.user()
    groups = [rig.api.group(admins=[greedy], privacy=False) for _ in range(MAX_JOBS + 5)]
    for group in groups:
        greedy.within(group).send("/words load a en\notter")
    await until(lambda: sum("waiting already" in sent for group in groups for sent in group.from_bot) == 5)
    teacher.within(rig.api.group(admins=[teacher], privacy=False)).send("/words load a en\notter")
    await until(lambda: teacher.id in runs)
    assert runs.count(greedy.id) == MAX_JOBS


async def test_a_job_that_processes_keep_dying_with_is_given_up(rig, runs):
    ann = rig.api.user()
    ann.send("/words load a en\notter")
    await until(lambda: runs)
    [job] = await inbox.waiting(rig.db, range(SHARDS))

    async def take_over():
        successors.append(Pipeline(rig.host.runtime))
        await successors[-1].recover(range(SHARDS))

    successors = []
    await take_over()
    await until(lambda: len(runs) == 2)
    await successors[0].close(0)
    await eventually(lambda: inbox.times_resumed(rig.db, job.id), 0)  # an orderly stop does not count
    for count in range(RESUMPTIONS):
        await take_over()  # and the one before never says a word again, as if it were killed
        await until(lambda count=count: len(runs) == 3 + count)
    await take_over()
    assert "given it up" in await ann.next_message()
    assert len(runs) == 2 + RESUMPTIONS
    for successor in successors:
        await successor.close(0)
