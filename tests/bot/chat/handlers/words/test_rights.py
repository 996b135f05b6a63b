from dataclasses import replace

import pytest

from bot.chat.play.sources import reference
from bot.chat.serving import handle
from bot.store.lists import wordlists
from tests.word_lists import ANIMALS, CLUB, load, stored

VERBS = ["", "list", "show zoo", "export zoo", "remove zoo", "add zoo tiger", "block zoo otter"]
VERBS += ["unblock otter", "blocked", "default zoo", "report zoo", "log", "load zoo"]


async def test_anyone_else_is_refused_before_any_download(world, operator, in_class, chat, pupil, db):
    for manager in (operator, in_class):
        await load(manager, "zoo", ["otter"])
    world.configure(own_lists=False)
    attempts = [
        (pupil, ""),
        (chat, "for=me"),
        (chat, ""),
        (chat, "for=0"),
        (chat, f"for={CLUB}"),
        (pupil, "for=0"),
    ]
    for person, option in attempts:
        for verb in ["load zoo"] if option == "for=me" else VERBS:
            answer = await person.send_file(ANIMALS, f"/words {verb} {option}")
            assert any(word in answer for word in ("Only", "managed by", "someone else's")), (verb, option)
    for found in await wordlists.every(db):
        for verb in ("show", "export", "remove", "report", "default"):
            answer = await chat.press(data=f"/words {verb} {reference(found.id)}", on=chat.last)
            assert "Only" in answer.toast and not answer.replies
    assert world.platform.downloads == 0
    assert await stored(db, "zoo") == await stored(db, "zoo", CLUB) == ["otter"]


async def test_a_groups_administrator_cannot_touch_other_lists(operator, teacher, in_class, db):
    await load(operator, "zoo", ["otter"])
    assert "no list of its own" in await in_class.say("/words export zoo")
    assert "operator" in await teacher.say("/words remove zoo for=0")
    assert "administrators" in await teacher.say("/words load zoo for=-200\ntiger")
    assert "in private" in await load(operator.within(CLUB), "zoo", ["tiger"])
    assert await stored(db, "zoo") == ["otter"] and await stored(db, "zoo", CLUB) is None


async def test_in_private_the_group_is_picked_by_button_and_hears_nothing(world, teacher, in_class, db):
    await teacher.within(-200, role="admin").say("/words")
    await teacher.within(-300).say("/start")
    question = await teacher.send_file(ANIMALS, "/words load zoo")
    assert question.labels == ["Club 100", "Club 200", "Only me", "Cancel"] and world.platform.downloads == 0
    answer = await teacher.press("Club 200")
    assert "members of Club 200" in answer and {reply.chat for reply in answer.replies} == {teacher.id}
    assert await stored(db, "zoo", -200) and not await stored(db, "zoo", CLUB)
    assert "Added" in await teacher.say("/words add zoo tiger")  # only one of her groups has it
    await teacher.say("/words")
    assert "not one of the choices" in await teacher.say("/words use -300")
    assert "zoo: 4 words" in await teacher.say("/words use club 200")


async def test_an_operator_who_administers_no_group_loads_for_everyone_at_once(operator):
    await operator.within(CLUB).say("/start")
    assert "Anyone can play" in await load(operator, "zoo", ["otter"])


async def test_an_operator_who_administers_a_group_is_asked_who_a_list_is_for(operator, db):
    await operator.within(CLUB, role="admin").say("/words")
    question = await load(operator, "zoo", ["otter"])
    assert question == "Who is this list for?" and question.labels == [
        "Everyone",
        "Club 100",
        "Only me",
        "Cancel",
    ]
    assert await wordlists.every(db) == []
    assert "Anyone can play" in await operator.press("Everyone")
    assert "members of Club 100" in await load(operator, "zoo for=group", ["tiger"])
    assert (await stored(db, "zoo"), await stored(db, "zoo", CLUB)) == (["otter"], ["tiger"])
    assert "Whose" in await operator.say("/words add zoo whale")
    await operator.press("Club 100")
    assert (await stored(db, "zoo"), await stored(db, "zoo", CLUB)) == (["otter"], ["tiger", "whale"])


@pytest.mark.parametrize("scope", [0, CLUB])
async def test_an_operators_commands_find_the_list_where_it_is(operator, db, scope):
    await operator.within(CLUB, role="admin").say("/words")
    await load(operator, f"zoo for={scope}", ["otter"])
    for command, answer in [
        ("show zoo", "1 word in English"),
        ("add zoo tiger", "Added to zoo"),
        ("block Zoo tiger", "Blocked in zoo"),
        ("unblock zoo tiger", "Unblocked in zoo"),
        ("export zoo", "zoo: 2 words"),
        ("remove zoo", "Removed"),
    ]:
        assert answer in await operator.say(f"/words {command}")


async def test_the_link_to_the_private_chat_carries_the_group(operator, in_class, chat, pupil):
    link = (await in_class.say("/words")).button("private").url
    assert "Only the group's administrators" in await chat.follow(link)
    operator.within(CLUB, role="admin")  # who has never written there
    assert "Word lists of Club 100" in await operator.follow(link)
    assert "Who is this list for?" in await load(operator, "secret", ["otter"])


async def test_rights_are_checked_again_at_the_press_and_in_the_job(world, teacher, in_class, db):
    await teacher.send_file(ANIMALS, "/words load zoo")
    event = replace(
        in_class.base, kind="command", command="words", text="load zoo", file=teacher.attach(ANIMALS)
    )
    [job] = (await handle(world.services, event)).jobs
    teacher.within(CLUB, role="member")
    assert "Only the group's administrators" in await teacher.press("Club 100")
    assert "Only the group's administrators" in await world.happen(job)
    assert world.platform.downloads == 0 and await stored(db, "zoo", CLUB) is None


async def test_removal_by_button_is_confirmed_once_by_the_one_who_asked(world, in_class, db):
    await load(in_class, "zoo", ["otter"])
    await in_class.press("Manage")
    question = await in_class.press("Remove")
    assert "has been used" in await world.person("Max").within(CLUB, role="admin").press("Yes", on=question)
    assert "Removed" in await in_class.press("Yes", on=question)
    await load(in_class, "zoo", ["tiger"])
    assert "has been used" in await in_class.press("Yes", on=question)
    await in_class.press("Manage")
    question = await in_class.press("Remove")
    await load(in_class, "zoo", ["whale"])
    assert "has changed" in await in_class.press("Yes", on=question)
    assert await stored(db, "zoo", CLUB) == ["whale"]


async def test_what_would_show_the_words_goes_to_the_manager_in_private(teacher, in_class):
    await load(in_class, "zoo", ["otter"])
    await in_class.say("/words block zoo otter")
    for command in ["export zoo", "blocked", "log"]:
        *private, public = (await in_class.say(f"/words {command}")).replies
        assert [reply.chat for reply in private] == [teacher.id] and "otter" in str(private[0])
        assert public.chat == CLUB and "otter" not in str(public)
        assert f"/words {command}" in public.text and public.buttons[0][0].url


async def test_an_anonymous_administrator_manages_and_taps_to_be_known(teacher, in_class, pupil):
    masked = in_class.anonymously()
    question = await masked.send_file(b"first,second\nbadger,amber\ncamel,black\n", "/words load two")
    for label in ("Cancel", "first"):
        assert "Only" in await pupil.press(label, on=question)
    assert "Loaded" in await in_class.press("first", on=question)
    offer = await masked.say("/words export two")
    assert "Only" in await pupil.press("Send it", on=offer)
    assert (await in_class.press("Send it", on=offer)).replies[0].chat == teacher.id


async def test_the_log_says_who_changed_what(world, teacher, in_class, operator):
    await load(operator, "other", ["otter"])
    await load(in_class, "zoo", ["otter"])
    await in_class.anonymously().say("/words add zoo tiger")
    await world.person("Max", id=77).within(CLUB, role="admin").say("/words remove zoo")
    assert (await teacher.say("/words log")).splitlines()[1:] == [
        "2027-03-10 12:00 · Max (77) · removed zoo",
        "2027-03-10 12:00 · anonymous administrator · added to zoo: tiger",
        f"2027-03-10 12:00 · Tess ({teacher.id}) · loaded zoo (1)",
    ]


async def test_every_button_of_the_screens_works_in_russian(world):
    admin = world.person("Вера", "ru").within(CLUB, role="admin")
    await load(admin, "я" * 32, ["выдра"])
    for screen in (await admin.press("Настроить"), await admin.say("/words")):
        for button in screen.buttons:
            if button.data:
                answer = await admin.press(data=button.data, on=screen)
                assert answer.replies and not answer.toast, button


async def test_many_lists_are_paged(operator):
    for number in range(21):
        await load(operator, f"n{number:02}", ["otter"])
    assert "n20" not in await operator.say("/words list")
    assert "n20" in await operator.press("▶")
