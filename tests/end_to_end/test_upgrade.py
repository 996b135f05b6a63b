"""Each released bot is killed in mid-play, and this one carries on with its database."""

import csv
import os
import re
import signal
import sys
import time

import pytest
from sqlalchemy import select, text

from bot.chat import keys
from bot.chat.play.session import Session
from bot.locales import LANGUAGES, translator
from bot.store import games, outbox, tables
from bot.store.changes import Changes
from bot.store.database import Database
from bot.store.engine.backup import read_snapshot
from bot.store.engine.connections import database_url
from bot.store.engine.upgrade import backup_path
from bot.store.upkeep.health import examine
from tests import postgres
from tests.bot.store.samples import contents
from tests.botapi import BotProcess, until
from tests.dumps.make import ANIMALS, OPENINGS
from tests.dumps.solving import next_move, open_sessions
from tests.end_to_end.rig import Rig, Walker, assert_clean, eventually, zone_at_noon
from tests.games.sudoku.samples import PUZZLE_LINE

KINDS = ("wordle", "hangman", "guessme", "sudoku", "snake", "queens", "magic", "tour", "knight")
SCREENS = ("/start", "/settings", "/help", "/stats", "/top", "/lists", "/words", "/challenge")

# Its dice are seeded, its clock starts two days back, and each SIGUSR1 brings the next day.
RELEASE = """
import random, secrets, signal, sys, time
random.SystemRandom = lambda: random.Random(1)
real, behind = time.time, [86400, 86400]
time.time = lambda: real() - sum(behind)
signal.signal(signal.SIGUSR1, lambda *_: behind.pop())
sys.path.insert(0, sys.argv.pop(1))
from bot.cli.main import main
main()
"""


@pytest.fixture
def location(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))  # for the backup before the upgrade
    if postgres.SERVER:
        with postgres.scratch_database() as server:
            yield server
    else:
        yield str(tmp_path / "old.db")


async def test_everything_that_the_release_left_carries_on(api, released_schema, release, location, tmp_path):
    story = STORIES[released_schema](api, location)
    settings = {"pacing": "off", "database": location, "admins": story.olga.id, "timezone": zone_at_noon()}
    command = (sys.executable, "-c", RELEASE, release, "run")
    async with BotProcess(api, tmp_path, command=command, **settings) as old:
        await story.earn_scores_and_streaks(next_day=lambda: os.kill(old.pid, signal.SIGUSR1))
        await story.leave_games_lists_and_links()
        await story.leave_work_waiting()
        await old.kill()
    left = await contents(location)
    story.walker.step()  # this one is still with Telegram
    api.faults.clear()

    async with BotProcess(api, tmp_path, **settings) as bot, Database.open(location) as db:
        rig = Rig(api, bot, db)
        assert await contents(backup_path(db.url, released_schema)) == left
        await story.check_the_waiting_work(rig)
        assert (await contents(location))["totals"] == left["totals"]
        await story.check_scores_and_streaks()
        await story.check_lists_and_links()
        await story.finish_every_game(rig)
        await story.press_every_old_button(rig)
        assert "totals equal a recount" in await examine(location, time.time())
        assert "ERROR" not in bot.output
        assert_clean(bot)


def figures(screen):
    return re.findall(r"\d+", screen.text)


def start_of(text):
    """The message that a tap on the link in this text sends."""
    return "/start " + re.search(r"\?start=([\w-]+)", text)[1]


def ranking(screen):
    return re.findall(r"(\d+)\. (\w+) — (\d+)", screen.text)


class Story:
    """Ann has a record, Cleo's games will be finished, Hans's buttons will be pressed, and Olga has lists."""

    screens = SCREENS
    hans_plays = "en"  # his language has words of its own now, but he keeps those that he played

    def __init__(self, api, location):
        self.api, self.location = api, location
        self.ann, self.boris, self.cleo, self.olga = map(api.user, ("Ann", "Boris", "Cleo", "Olga"))
        self.hans = api.user("Hans", language="de")
        self.club = api.group(admins=[self.boris], privacy=False)
        self.in_club = self.boris.within(self.club)

    async def stored(self, query):
        """Without migrating it."""
        return await read_snapshot(database_url(self.location), lambda db: db.scalar(text(query)))

    async def secret_of(self, person):
        setup = await self.stored(f"SELECT setup FROM games WHERE owner = {person.id} ORDER BY touched DESC")
        return re.search(r'"secret": ?"(\w+)"', setup)[1]

    async def win(self, person, command):
        board = await person.say(command)
        return await person.say(await self.secret_of(person), reply_to=board)

    async def records(self):
        tops = [await self.ann.say(f"/top {words}") for words in ("all", "today", "wordle all")]
        tops.append(await self.in_club.say("/top all"))
        return figures(await self.ann.say("/stats")), [ranking(top) for top in tops]

    async def earn_scores_and_streaks(self, next_day):
        for _ in range(2):
            await self.win(self.ann, "/daily")
            next_day()
        await self.win(self.ann, "/hangman")
        await self.win(self.in_club, "/wordle")
        await self.ann.say("/daily")

    async def check_scores_and_streaks(self):
        assert await self.records() == self.record
        assert "Streak: 3 days" in await self.win(self.ann, "/daily")

    async def leave_games_lists_and_links(self):
        olga, cleo = self.olga, self.cleo
        assert "3 words" in await olga.say("/words load de fr\nécole\nélève\nforêt")  # now a language's code
        self.in_club.send_file("animals.csv", ANIMALS.encode(), caption="/words load animals en")
        await until(lambda: "4 words" in self.club.from_bot[-1])
        for line in ("/words default animals", "/words block animals zebra camel llama", "/hangman group"):
            await self.in_club.say(line)
        await self.in_club.say("/guess t")
        await olga.say("/wordle list=de")

        self.link = "/start " + re.search(r"challenge_\w+", (await olga.say("/challenge plumb")).text)[0]
        await cleo.say(self.link)
        await cleo.press("Wordle")
        await cleo.next()
        for line in ("crane", "/daily sudoku", PUZZLE_LINE):
            await cleo.say(line)
        for kind in KINDS:
            for line in OPENINGS.get(kind, [f"/{kind}", "/hint"]):
                await cleo.say(line)
        await self.hans.say(self.link)
        await self.win(self.hans, "/wordle list=de")
        for line in (*self.screens, *(f"/{kind}" for kind in KINDS)):
            await self.hans.say(line)
        self.old_screens = self.hans.chat.from_bot
        self.record = await self.records()
        assert all(self.record[1])

    async def check_lists_and_links(self):
        olga, jan = self.olga, self.api.user("Jan")
        assert (await olga.say("/words export de")).document.content.decode().split() == [
            "forêt",
            "école",
            "élève",
        ]
        assert "_ _ _ _ _" in await olga.say("/hangman list=de")
        board = await jan.within(self.club).say("/wordle")  # the group's default, with one word unblocked
        assert "swims on its back" in await jan.within(self.club).say("otter", reply_to=board)
        assert "Olga" in await jan.say(self.link)
        await jan.press("Wordle")
        await jan.next()
        assert "🟩🟩🟩🟩🟩 PLUMB" in await jan.say("plumb")
        await until(lambda: "Jan" in olga.chat.from_bot[-1])

    async def leave_work_waiting(self):
        api, self.reader, self.runner = self.api, self.api.user(), self.api.user()
        self.walker = await Walker(api.user()).start()
        await self.runner.say("/snake live")
        await self.runner.say("u")
        for method in ("sendMessage", "editMessageText"):
            api.faults.add(method, status=429, retry_after=600, times=None)
        for _ in range(40):
            self.walker.step()
        slow = api.faults.add("download", delay=600, times=None)
        self.olga.send_file("late.txt", b"badger\nweasel\n", caption="/words load late en")
        self.reader.send_file("puzzle.txt", PUZZLE_LINE.encode())
        self.reader.send("/whoami")
        await until(lambda: slow.hits == 2 and not api.updates.pending)
        assert await self.stored("SELECT count(*) FROM inbox WHERE state = 0") >= 3
        self.newcomer = api.user()
        self.newcomer.send("/hangman")
        await eventually(
            lambda: self.stored(f"SELECT count(*) FROM outbox WHERE chat = {self.newcomer.id}"), 1
        )

    async def check_the_waiting_work(self, rig):
        await rig.assert_exact(self.walker)
        [unsent] = self.newcomer.chat.from_bot
        await self.newcomer.press("E", on=unsent)
        assert (await self.newcomer.next_edit()).id == unsent.id
        board, answer = self.reader.chat.from_bot
        assert "Sudoku" in board and str(self.reader.id) in answer
        assert sum("late" in message and "2 words" in message for message in self.olga.chat.from_bot) == 1
        await until(lambda: "Paused" in self.runner.chat.from_bot[-1])

    async def finish_every_game(self, rig):
        """By replies to the release's boards."""
        movers = {self.cleo.id: self.cleo, self.olga.id: self.olga, self.club.id: self.in_club}
        sessions = [session for session in await open_sessions(rig.db) if session.record.owner in movers]
        assert {session.game.kind for session in sessions if session.length} == set(KINDS)
        for session in sessions:
            record, person = session.record, movers[session.record.owner]
            board = person.chat.messages[await outbox.last_message_of(rig.db, record.chat, record.id)]
            while not session.over:
                person.send(next_move(session), reply_to=board)
                await rig.quiet()
                before, session = session, Session(await games.get(rig.db, record.id))
                assert session.length > before.length, person.chat.from_bot[-1]
            scored = await rig.db.fetch(select(tables.results).where(tables.results.c.game == record.id))
            assert session.outcome.won or session.game.high_score, record
            assert bool(scored) == session.game.scored

    async def press_every_old_button(self, rig):
        hans, outdated = self.hans, {translator(code).plain("chat.old_button") for code in LANGUAGES}
        hans.send("/daily")
        await rig.quiet()
        languages = {Session(game).terms.language for game in await games.open_games(rig.db, hans.id)}
        assert languages - {""} == {self.hans_plays}
        for screen in self.old_screens:
            for data in filter(None, (button.data for button in screen.buttons)):
                toast = await hans.press(on=screen, data=data)
                assert toast.text not in outdated, data
                if not keys.parse(data) and "/report" not in data:  # any other menu toast is a refusal
                    assert not toast.text, data


class SecondStory(Story):
    """Also what the second release brought: Rita's reminder, a group's card and recap, and Tess's class."""

    screens = (*SCREENS, "/today", "/settings remind", "/settings timezone", "/learn", "/lists de")
    hans_plays = "de"

    def __init__(self, api, location):
        super().__init__(api, location)
        self.rita, self.tess, self.pia, self.gus = map(api.user, ("Rita", "Tess", "Pia", "Gus"))
        self.pub = api.group(admins=[self.gus], privacy=False)
        self.class_chat = api.group(admins=[self.tess], privacy=False)
        self.in_class = self.tess.within(self.class_chat)

    async def leave_games_lists_and_links(self):
        await self.rita.say("/settings remind 19:00")

        in_pub = self.gus.within(self.pub)
        await in_pub.say("/settings recap 23:00")
        self.card = await in_pub.say("/daily")
        self.card_link = start_of(next(key.url for key in self.card.buttons if "Wordle" in key.label))
        await self.win(self.gus, self.card_link)

        self.tess.send("/start")  # reports go to her private chat
        self.in_class.send_file("zoo.csv", ANIMALS.encode(), caption="/words load zoo en")
        await until(lambda: any("4 words" in message for message in self.class_chat.from_bot))
        self.class_link = start_of((await self.in_class.say("/words link zoo")).text)
        await self.pia.say(self.class_link)
        assert "1 of 4" in await self.win(self.pia, "/practice zoo")
        self.practice_board = await self.pia.say("/practice zoo")
        self.report = await self.report_on_members()
        assert self.report[0]["name"] == "Pia" and self.report[0]["solved"] == "1"
        await super().leave_games_lists_and_links()

    async def report_on_members(self):
        def files():
            sent = (message.document for message in self.tess.chat.from_bot if message.document)
            return [file for file in sent if file.name == "zoo-members.csv"]

        before = len(files())
        self.in_class.send("/words report zoo")
        await until(lambda: len(files()) > before)
        rows = csv.DictReader(files()[-1].content.decode("utf-8-sig").splitlines())
        return [{name: row[name] for name in ("name", "games", "solved", "hints")} for row in rows]

    async def check_the_waiting_work(self, rig):
        await super().check_the_waiting_work(rig)
        timers = tables.timers
        ours = timers.c.chat.in_([self.rita.id, self.pub.id])
        await rig.db.commit(Changes(steps=[timers.update().where(ours).values(due=time.time())]))
        await until(lambda: "puzzles are waiting" in self.rita.chat.from_bot[-1], 30)
        await until(lambda: any("standings" in text and "Gus" in text for text in self.pub.from_bot), 30)

    async def check_lists_and_links(self):
        await super().check_lists_and_links()
        assert await self.report_on_members() == self.report
        secret = await self.secret_of(self.pia)
        assert "2 of 4" in await self.pia.say(secret, reply_to=self.practice_board)
        assert "zoo" in await self.api.user("Paul").say(self.class_link)

        nina = self.api.user("Nina")
        self.pub.set_status(nina, "member")
        await self.win(nina, self.card_link)
        await until(lambda: "Nina" in self.pub.messages[self.card.id], 30)
        assert "Gus" in self.pub.messages[self.card.id]


STORIES = {"0001": Story, "0002": SecondStory}
