"""Checks that are derived from the schema, so that a new table fails here until it is handled or listed."""

import pytest
from sqlalchemy import BigInteger, Double, select

from bot.store.changes import Changes
from bot.store.tables import metadata
from bot.store.upkeep import retention, supergroups
from tests.conversation import NOON

PLAYER, GROUP, SUPERGROUP = 987654321, -5, -1000000000005
NO_CHAT_OR_PLAYER = """
    game message topic timed_topic arrival size version word_version previous word_list default_list
    class_id word inbox.id outbox.id games.id word_versions.id word_lists.id audit.id drafts.id cards.id
    classes.id study_rounds.id
"""
NEVER_A_PLAYER = """
    moved_to chat_groups.id members.chat results.chat totals.chat audit.chat absences.chat champions.chat
    season_starts.chat
"""
NEVER_A_GROUP = "player teacher sender actor players.id moved_to"
# These rows go with their owner, or within days: docs/privacy.md says so.
GONE_OTHERWISE = "games.chat inbox.chat outbox.chat"
# The old group stays, to lead its links on. A shared board's owner moves with its chat.
MOVED_OTHERWISE = "chat_groups.id games.owner inbox.chat outbox.chat"
KEPT_FOR_GOOD = """
    players chat_groups members absences champions season_starts timers results pupils class_lists
    class_members
"""


def ids_but(*exceptions):
    listed = " ".join((NO_CHAT_OR_PLAYER, *exceptions)).split()
    columns = (column for table in metadata.tables.values() for column in table.columns)
    return [c for c in columns if isinstance(c.type, BigInteger) and {c.name, str(c)}.isdisjoint(listed)]


async def put_row(db, table, **values):
    def row(each):
        return {column.key: column.type.python_type(1) for column in each.columns}

    parents = [key.column.table for key in table.foreign_keys]
    steps = [
        *(parent.insert().values(row(parent)) for parent in parents),
        table.insert().values(row(table) | values),
    ]
    await db.commit(Changes(steps=steps))


@pytest.mark.parametrize("column", ids_but(NEVER_A_PLAYER, GONE_OTHERWISE), ids=str)
async def test_forgetme_clears_every_column_that_can_hold_a_player(db, column):
    await put_row(db, column.table, **{column.key: PLAYER})
    retention.erase_player(changes := Changes(), PLAYER)
    await db.commit(changes)
    assert not await db.fetch(select(column).where(column == PLAYER))


@pytest.mark.parametrize("column", ids_but(NEVER_A_GROUP, MOVED_OTHERWISE), ids=str)
async def test_every_column_that_can_hold_a_group_follows_it_to_its_supergroup(db, column):
    await put_row(db, column.table, **{column.key: GROUP})
    supergroups.move_group(changes := Changes(), GROUP, SUPERGROUP, frozenset())
    await db.commit(changes)
    # Message ids start anew in a supergroup.
    assert await db.fetch(select(column)) == ([] if column.table.name == "shown" else [(SUPERGROUP,)])


@pytest.mark.parametrize(
    "table",
    [
        table
        for table in metadata.tables.values()
        if any(isinstance(column.type, Double) for column in table.columns)
        and table.name not in KEPT_FOR_GOOD.split()
    ],
    ids=str,
)
async def test_every_other_row_with_a_time_expires(db, table):
    await put_row(db, table)
    await retention.purge(db, NOON)
    assert not await db.fetch(select(table))
