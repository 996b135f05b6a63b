from sqlalchemy import select

from bot.store.tables import metadata

ID = 987654321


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
    assert "scrambled form of your id" in await ann.say("/forgetme")
    assert "Annabelle" in await everything_stored(db)
    assert "erased" in await ann.press("Erase")
    stored = await everything_stored(db)
    assert "Annabelle" not in stored and str(ID) not in stored
    assert "STEER · Anonymous" in await bob.say("terse")


async def test_an_old_confirmation_asks_again(world, chat):
    confirmation = await chat.say("/forgetme")
    world.now += 3600
    await chat.win()
    assert "scrambled form of your id" in await chat.press("Erase", on=confirmation)
    assert "Ann — 45" in await chat.say("/top")
