"""Writes the dump of the latest schema: `python -m tests.dumps.make`.

A released schema's dump stands for the databases that are out there, so it is never made again.
"""

import asyncio
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.chat.replies import Reply
from bot.store import inbox, outbox, tables
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.engine import revisions
from bot.views.registry import VIEWS
from tests.conversation import NOON, OPERATOR, World

FOLDER = Path(__file__).parent
CLUB = -100
ANIMALS = "word,clue\notter,swims on its back\nzebra,has stripes\ncamel,has a hump\nllama,spits\n"
# Any other game is opened with a hint, which makes a move.
OPENINGS = {
    "wordle": ["/wordle hard", "fuzzy"],
    "hangman": ["/hangman", "e", "/hint"],
    "guessme": ["/guessme 5", "no"],
    "sudoku": ["/sudoku easy", "/hint", "/hint", "/hint", "/hint"],  # it stops in the middle of a hint
    "snake": ["/snake", "ur"],
    "hunt": ["/hunt", "/hint", "zzzz"],
}


async def say_all(person, *lines):
    for line in lines:
        screen = await person.say(line)
    return screen


async def play(world):
    ann, boris, cleo = world.person("Ann"), world.person("Борис", "ru"), world.person("Cleo")
    operator = world.person("Olga", id=OPERATOR)
    await ann.win()
    for kind in VIEWS:
        await say_all(ann, *OPENINGS.get(kind, [f"/{kind}", "/hint"]))
    await say_all(boris, "/daily", "книга", "/daily sudoku", "/snake live", "u")

    await ann.within(CLUB).say("/hangman group")
    await boris.within(CLUB).say("/guess e")
    await say_all(cleo.within(CLUB, topic=7), "/wordle group", "/guess fuzzy")

    await cleo.follow((await ann.say("/challenge plumb")).button("Copy").copy)
    await cleo.press("Wordle")
    await cleo.say("crane")

    await operator.send_file(ANIMALS.encode(), "/words load animals en", "animals.csv")
    await say_all(cleo, "/hangman list=animals", "/hint")
    await operator.say("/admin ban 404")

    await ann.within(CLUB).say("/settings card 09:00")
    await say_all(ann.within(CLUB), "/hunt", "/guess zzzz")
    await say_all(operator, "/class 7b", "/class 7b add animals")
    await cleo.follow(re.search(r"https://\S+", await operator.say("/class 7b"))[0])
    await say_all(cleo, "/study animals", "oter")


async def leave_work_waiting(db):
    changes = Changes()
    outbox.post(changes, 1, Reply(1, "<b>Unsent</b>", [[("Menu", "/start", "", "")]]).encode(), NOON)
    await db.commit(changes)
    await inbox.accept(db, [inbox.Arrival(1, 1, '{"update_id":1}', NOON)])


async def write(path):
    async with Database.open(path) as db:
        await db.commit(Changes(steps=[tables.secrets.update().values(value="00" * 32)]))
    async with Database.open(path) as db:
        await play(World(db))
        await leave_work_waiting(db)


def main():
    target = FOLDER / f"{revisions.latest()}.sql"
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(write(path := f"{folder}/dump.db"))
        with closing(sqlite3.connect(path)) as file:
            target.write_text("".join(f"{line}\n" for line in file.iterdump()), encoding="utf-8")
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
