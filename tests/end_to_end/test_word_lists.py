import asyncio

from tests.botapi import until
from tests.botapi.process import PUZZLEBOT


async def test_a_teacher_loads_in_secret_through_failures_and_gets_a_report(api, bot, database_location):
    tess, ann = api.user("Tess"), api.user("Ann")
    club = api.group("Club <7>", admins=[tess], privacy=False)
    teacher, pupil = tess.within(club), ann.within(club)
    await teacher.say("/words")

    pupil.send_file("mine.txt", b"otter", caption="/words load zoo")
    assert "Only the group's administrators" in await pupil.next_message()
    assert not api.counts["getFile"]

    async def send(content, encoding="utf-8"):
        tess.send_file("zoo.csv", content.encode(encoding), caption="/words load zoo cs")

    await send("slovo;translation\nželva;turtle\n", "cp1250")
    await tess.next_message()
    await tess.press("Club <7>")
    assert "Loaded zoo" in await tess.next_message()

    api.faults.add("download", status=500)
    await send("kočka\n")
    assert "couldn't download" in await tess.next_message()
    await pupil.say("/hangman list=zoo")

    stalled = api.faults.add("download", delay=5)
    await send("medvěd\n")
    await until(lambda: stalled.hits)
    assert "turtle" in await pupil.say("/hint")
    await bot.restart(kill=True)
    await until(lambda: any("Replaced zoo" in message for message in tess.chat.from_bot))
    pupil.send("/guess želva")
    await until(lambda: any("ŽELVA" in message for message in club.from_bot))

    command = ("words", "add", "zoo", "ovce", "--group", str(club.id), "--database", database_location)
    process = await asyncio.create_subprocess_exec(PUZZLEBOT[0], *command, cwd=bot.folder)
    assert await process.wait() == 0
    assert "zoo: 2 words" in await tess.say("/words")

    assert "in private" in await teacher.say("/words report zoo")
    assert "Ann: 0 of 2 words, 0 at the first try, 1 hint" in await tess.next_message()
    assert b'"Ann",1,1,1,0' in (await tess.next_message()).document.content
    assert not api.refused and not api.unanswered


async def test_a_player_makes_a_list_of_a_bare_file_and_corrects_it_across_a_crash(api, bot):
    ann = api.user("Ann")
    table = "word;meaning\ncandle;świeca\nturtle;żółw\nspoon;łyżka <b>\nbook;książka\ngoose;gęś\n"
    ann.send_file("Unit 3.csv", table.encode("cp1250"))
    assert "unit-3" in await ann.next_message()
    ann.tap("Make it a word list")
    await until(lambda: any("candle → świeca" in message for message in ann.chat.from_bot))

    stalled = api.faults.add("download", delay=5)
    ann.tap("Swap sides")
    await until(lambda: stalled.hits)
    await bot.restart(kill=True)
    await until(lambda: any("in Polish.\nświeca → candle" in message for message in ann.chat.from_bot))
    assert len(ann.chat.from_bot) == 1
