"""What one small server bears: files that ask for all its memory, ordinary play, and one greedy account.

    python -m tests.benchmarks.small_server [files] [largest] [play] [account]

Memory is the highest sum of the resident sizes of the bot and its children, read every 10 ms. Needs Linux.
"""

import asyncio
import io
import json
import sqlite3
import sys
import tempfile
import time
import zipfile
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import docx
import openpyxl

from games.words.reading import MAX_WORDS
from games.words.shipped import LANGUAGES, shipped
from tests.benchmarks.word_lists import OPERATOR, made_up_words, megabytes
from tests.botapi import BotApi, BotProcess, until

SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ODS = """<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><office:body><office:spreadsheet>
<table:table table:name="a"><table:table-row table:number-rows-repeated="1000000"><table:table-cell
table:number-columns-repeated="20" office:value-type="string" office:string-value="otter"/></table:table-row>
</table:table></office:spreadsheet></office:body></office:document-content>"""


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def stray_cells(sheets, cell="M1000000"):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet["A1"], sheet[cell] = "otter", "badger"
    book.save(file)
    return file.getvalue()


def empty_paragraphs():
    docx.Document().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    text = parts["word/document.xml"].replace(b"<w:body>", b"<w:body>" + b"<w:p/>" * 3_000_000)
    return zipped(parts | {"word/document.xml": text})


def greedy_files():
    table = "|" + "a|" * 60 + "\n|" + "-|" * 60 + "\n" + "|b\n" * 1000 + "\n"
    spreadsheet = "application/vnd.oasis.opendocument.spreadsheet"
    return {
        "stray cell.xlsx": stray_cells(1),
        "40 stray cells.xlsx": stray_cells(40),
        "wide tables.md": (table * 75).encode(),
        "empty paragraphs.docx": empty_paragraphs(),
        "repeated rows.ods": zipped(
            {"mimetype": spreadsheet, "META-INF/manifest.xml": "<a/>", "content.xml": ODS}
        ),
    }


def processes(bot):
    """Between its fork and its exec, a child has its parent's memory and command line, and is left out."""
    for pid in bot.tree():
        with suppress(OSError):
            if pid == bot.pid or b"confined" in Path(f"/proc/{pid}/cmdline").read_bytes():
                yield pid


@asynccontextmanager
async def server(**settings):
    """The bot, and a function that gives its peak memory since the last call."""
    peak = 0

    async def watch():
        nonlocal peak
        while True:
            peak = max(peak, megabytes(processes(bot), "VmRSS:"))
            await asyncio.sleep(0.01)

    def take_peak():
        nonlocal peak
        found, peak = peak, 0
        return f"{found:.0f} MB"

    with tempfile.TemporaryDirectory() as folder:
        async with BotApi(patience=200) as api, BotProcess(api, folder, pacing="off", **settings) as bot:
            await asyncio.sleep(6)  # the menus are registered and a worker started
            watching = asyncio.create_task(watch())
            yield bot, take_peak
            watching.cancel()


async def timed(work):
    start = time.perf_counter()
    answer = await work
    return f"{time.perf_counter() - start:.1f} s", answer


async def answer_to_file(person, name, content, caption):
    person.chat.unread.clear()
    person.send_file(name, content, caption=caption)
    while "Working on" in (message := await person.next_message()):
        pass
    return message


def in_new_group(api, user):
    return user.within(api.group(admins=[user], privacy=False))


async def files():
    greedy = greedy_files()
    async with server() as (bot, peak):
        for name, content in greedy.items():
            for caption in ("/words load big en", "/sudoku"):
                sender = in_new_group(bot.api, bot.api.user())
                (seconds, answer), (waited, _) = await asyncio.gather(
                    timed(answer_to_file(sender, name, content, caption)), timed(bot.api.user().say(SUDOKU))
                )
                print(f"{name:22}{caption[:7]:8}{seconds}, {peak()}, a paste {waited}: {answer.text[:40]}")
        senders = [(in_new_group(bot.api, bot.api.user()), *file) for file in [*greedy.items()] * 2]
        seconds, _ = await timed(
            asyncio.gather(*(answer_to_file(*each, "/words load a en") for each in senders))
        )
        print(f"all of them twice, at once: {seconds}, {peak()}")


async def largest():
    words = made_up_words(MAX_WORDS)
    cyrillic = str.maketrans("bcdfghjklmnpqrstvwxzaeiou", "бцдфгхжклмнпчрствшщзаеиоу")
    lists = {
        "2 million words": ("en", "\n".join(words).encode()),
        "the same in cp1251": ("ru", "\n".join(words).translate(cyrillic).encode("cp1251")),
        "1.4 million in JSON": ("en", json.dumps(words[:1_400_000]).encode()),
        "1.6 million in JSON": ("en", json.dumps(words[:1_600_000]).encode()),
        "850,000 with clues": (
            "en",
            "\n".join(["word,clue", *(f"{w},not a {w}" for w in words[:850_000])]).encode(),
        ),
    }
    async with server(admins=OPERATOR) as (bot, peak):
        operator = bot.api.user(id=OPERATOR)
        for name, (language, content) in lists.items():
            seconds, answer = await timed(
                answer_to_file(operator, "big", content, f"/words load big {language}")
            )
            print(f"{name:22}{seconds}, {peak()}: {answer.text[:40]!r}")
        seconds, answer = await timed(operator.say("/words export big"))
        print(f"{'an export':22}{seconds}, {peak()}: {answer.text[:40]!r}")


async def play():
    async def games_in(language):
        player = bot.api.user(language=language)
        guess = shipped(language).answers(5)[0]
        for text in ("/wordle", guess, "/hint", "/hint", "/hint", "/giveup", "/hangman", "/hint", "/daily"):
            await player.say(text)
        for game in ("sudoku", "queens", "knight", "magic"):
            await player.say(f"/{game}")
            await player.say("/hint")

    async with server() as (bot, peak):
        for language in LANGUAGES:
            await games_in(language)
        print(f"play with hints in {len(LANGUAGES)} languages, in turn: {peak()}")
        await asyncio.gather(*map(games_in, LANGUAGES))
        print(f"the same at once, with no pause between moves: {peak()}")


async def account():
    slow, large = stray_cells(250, "B1000000"), "\n".join(made_up_words(550_000)).encode()
    async with server() as (bot, peak):
        api = bot.api
        greedy, teacher = api.user("Greedy"), in_new_group(api, api.user("Teacher"))
        groups = [in_new_group(api, greedy) for _ in range(200)]
        for group in groups:
            group.send_file("slow.xlsx", slow, caption="/words load slow en")
        with suppress(AssertionError):
            await until(lambda: sum(bool(group.chat.from_bot) for group in groups) >= 190)
        refused = sum("waiting already" in message for group in groups for message in group.chat.from_bot)
        typed, _ = await timed(teacher.say("/words load zoo en\notter\ncamel\nbadger"))
        sent, _ = await timed(answer_to_file(teacher, "a.txt", b"otter\ncamel\nbadger", "/words load b en"))
        print(
            f"200 slow files: {refused} refused; a teacher's typed words {typed}, and file {sent}; {peak()}"
        )
    async with server() as (bot, peak):
        greedy = bot.api.user("Greedy")
        for count in range(20):
            answer = await answer_to_file(in_new_group(bot.api, greedy), "a.txt", large, "/words load a en")
            if "would pass" in answer:
                with closing(sqlite3.connect(bot.database)) as file:
                    [(size,)] = file.execute(
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                    )
                print(f"refused after {count} large lists, at {size / 2**20:.0f} MB on disk; {peak()}")
                return
        print("one account was never refused")


async def main(names):
    for scenario in (files, largest, play, account):
        if scenario.__name__ in names or not names:
            await scenario()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
