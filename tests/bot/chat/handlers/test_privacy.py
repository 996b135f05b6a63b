import pytest
from sqlalchemy import BigInteger, select

from bot.store.changes import Changes
from bot.store.tables import metadata
from bot.store.upkeep.retention import erase_player

ID = 987654321
# Every other column of ids is taken to hold players', so a new one fails here until it is erased or listed.
NEVER_A_PLAYER = """
    game message topic arrival size version word_version previous word_list default_list moved_to
    inbox.id outbox.id chat_groups.id games.id word_versions.id word_lists.id audit.id drafts.id cards.id
    members.chat results.chat totals.chat word_versions.chat word_lists.chat blocked_words.chat audit.chat
"""
# These go with their row's owner, or within days: docs/privacy.md says so.
GONE_OTHERWISE = "games.chat inbox.chat outbox.chat"
PLAYERS_COLUMNS = [
    column
    for table in metadata.tables.values()
    for column in table.columns
    if isinstance(column.type, BigInteger)
    and {column.name, str(column)}.isdisjoint(f"{NEVER_A_PLAYER} {GONE_OTHERWISE}".split())
]


def some_row(table):
    return {column.key: column.type.python_type(1) for column in table.columns}


@pytest.mark.parametrize("column", PLAYERS_COLUMNS, ids=str)
async def test_every_column_that_can_hold_a_players_id_is_erased(db, column):
    table = column.table
    parents = [key.column.table for key in table.foreign_keys]
    rows = [*((parent, some_row(parent)) for parent in parents), (table, some_row(table) | {column.key: ID})]
    await db.commit(Changes(steps=[each.insert().values(row) for each, row in rows]))
    erase_player(changes := Changes(), ID)
    await db.commit(changes)
    assert not await db.fetch(select(column).where(column == ID))


async def everything_stored(db):
    return repr([await db.fetch(select(table)) for table in metadata.tables.values()])


async def test_forgetme_leaves_neither_id_nor_name(world, db):
    ann, bob = world.person("Annabelle", id=ID), world.person("Bob").within(-5)
    await ann.win()
    await ann.say("/daily")
    await ann.say("/challenge otter")
    await bob.start_wordle("terse", "group")
    await ann.within(-5).say("steer")
    await ann.within(-5).say("/hint")
    assert "keyed hash" in await ann.say("/forgetme")
    assert "Annabelle" in await everything_stored(db)
    assert "erased" in await ann.press("Erase")
    stored = await everything_stored(db)
    assert "Annabelle" not in stored and str(ID) not in stored
    assert "STEER · Anonymous" in await bob.say("terse")


async def test_an_old_confirmation_asks_again(world, chat):
    confirmation = await chat.say("/forgetme")
    world.now += 3600
    await chat.win()
    assert "keyed hash" in await chat.press("Erase", on=confirmation)
    assert "Ann — 45" in await chat.say("/top")
