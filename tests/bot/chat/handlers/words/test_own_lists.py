import pytest
from sqlalchemy import func, select

from bot.chat.play.sources import reference
from bot.store import tables
from bot.store.lists import quotas, wordlists
from tests.word_lists import CLUB, deal, load, made_up, stored


async def link_to(owner, name):
    return (await owner.say(f"/words link {name}")).button("Copy").copy


async def test_only_its_owner_and_those_with_the_link_see_a_list(world, chat, operator, db):
    assert "Only you" in await load(chat, "zoo", ["otter", "camel"])
    assert await stored(db, "zoo", chat.id) == ["camel", "otter"]
    [found], other = await wordlists.every(db), world.person("Otto")
    name = reference(found.id)
    for person in (other, operator, chat.within(CLUB)):
        for command in (f"/lists {name}", f"/hangman list={name}", f"/words export {name}", "/practice zoo"):
            answer = await person.say(command)
            assert not answer.reply.game and not answer.reply.document and "2 words" not in answer
    assert "Whoever made this list" in await other.follow(await link_to(chat, "zoo"))
    assert await deal(other, "/hangman list=zoo") in ("otter", "camel")
    assert "gone" in await other.say(f"/words remove {name}")
    assert "can't use" in await other.say(f"/words export zoo for={chat.id}")


async def test_the_menu_leads_to_ones_lists(chat):
    await chat.say("/start")
    assert "Send me a file" in await chat.press(data="/lists")
    await load(chat, "zoo", ["otter"])
    assert "zoo" in (await chat.say("/lists")).labels
    assert "1 of 40 lists" in await chat.press("My lists")


async def test_an_own_list_earns_nothing_and_blocks_no_shipped_word(chat, db):
    await chat.within(CLUB).say("/start")
    await load(chat, "many en", made_up(100))
    secret = await deal(chat, f"/hangman list=many for={CLUB}")
    assert "earn no points" in await chat.say(secret)
    assert not await db.fetch(select(tables.totals))
    for words in ("crane", "en crane", "crane slate"):
        assert "Blocked" not in await chat.say(f"/words block {words}")
    assert "Blocked in many" in await chat.say(f"/words block many {secret}")


async def test_the_quota_is_the_players_own(world, chat, monkeypatch):
    monkeypatch.setattr(quotas, "OWN_LISTS", 1)
    await load(chat, "zoo", ["otter"])
    assert "at most 1 lists of your own" in await load(chat, "farm", ["horse"])
    assert "Replaced" in await load(chat, "zoo", ["camel"])
    assert "Loaded" in await load(world.person("Otto"), "farm", ["horse"])


async def test_a_teacher_is_asked_only_where_there_is_a_choice(world, teacher, in_class, db):
    assert (await load(teacher, "zoo", ["otter"])).labels == ["Club 100", "Only me", "Cancel"]
    await teacher.press("Club 100")
    assert "Replaced" in await load(teacher, "zoo", ["camel"])
    await teacher.send_file(b"whale", name="zoo.txt")
    assert "Who is this list for?" in await teacher.press("Make it")
    assert "Only you" in await load(teacher, "farm for=me", ["horse"])
    world.configure(own_lists=False)
    assert "members of Club 100" in await load(teacher, "sea", ["whale"])
    assert "Removed" in await teacher.say("/words remove farm")


@pytest.mark.parametrize("typed", ["Unit 3", "Unit 3 de", '"Unit 3" German'])
async def test_a_name_may_have_spaces(chat, db, typed):
    await load(chat, typed, ["der Hund - dog"])
    assert await stored(db, "unit-3", chat.id) == ["hund"]
    assert "Added to unit-3: katze" in await chat.say("/words add Unit 3 die Katze")
    assert "2 words" in await chat.say("/lists unit 3")
    assert await deal(chat, "/hangman list=Unit 3") in ("hund", "katze")
    assert (await chat.say("/practice Unit 3")).reply.game
    assert "dog" in await chat.say("/study Unit 3")
    assert "Removed" in await chat.say("/words remove Unit 3")


async def test_forgetme_erases_own_lists(world, chat, db):
    await load(chat, "zoo", ["otter - swims"])
    await load(chat, "zoo", ["camel - spits"])
    pupil = world.person("Otto")
    await pupil.follow(await link_to(chat, "zoo"))
    board = await pupil.say("/hangman list=zoo")
    await chat.say("/forgetme confirm")
    for name in ("word_lists", "word_versions", "word_chunks", "clues", "pupils", "audit", "drafts"):
        assert await db.fetch(select(func.count()).select_from(getattr(tables, name))) == [(0,)], name
    assert "camel" not in (await pupil.say("e", reply_to=board)).lower()
