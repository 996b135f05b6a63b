"""A short script for each thing that the bot does: every command, file form, event and timed message.

A step is a line to send or a function of the errand. The last is the act, and the rest lead up to it.
"""

import json
import re
import time
from dataclasses import dataclass
from inspect import iscoroutine
from pathlib import Path

from bot.chat.commands import COMMANDS
from bot.store import tables
from bot.store.changes import Changes
from bot.store.timers import set_for
from tests.botapi import Person
from tests.end_to_end.rig import Rig, zone_at_noon
from tests.games.sudoku.samples import PUZZLE_LINE

CASES = Path(__file__).parents[1] / "cases"
OPERATORS = range(1, 41)
SETTINGS = {"admins": ",".join(map(str, OPERATORS)), "timezone": zone_at_noon()}


def _options(case):
    return case["language"] + (f" column={case['column']}" if case.get("column") else "")


def _one_of_each_form(files):
    """Each file is read in a new process, which takes most of a second."""
    return list({Path(file[0]).suffix: file for file in files}.values())


LISTS = _one_of_each_form(
    [
        *(
            (name, (CASES / folder / name).read_bytes(), _options(case))
            for folder in ("wordlists", "vocabulary")
            for name, case in json.loads((CASES / folder / "expected.json").read_bytes()).items()
            if case.get("words") and case.get("language")
        ),
        ("table.md", b"| word | clue |\n|---|---|\n| otter | swims |\n| camel | has a hump |\n", "en"),
        ("lines.jsonl", b'{"word": "otter"}\n{"word": "camel"}\n', "en"),
    ]
)
PUZZLES = _one_of_each_form(
    (file.name, file.read_bytes()) for file in sorted(CASES.glob("sudoku*/*")) if file.name != "expected.json"
)


@dataclass
class Errand:
    rig: Rig
    person: Person
    steps: tuple
    friend: Person | None = None

    async def take(self, back=0):
        """The step that is this far before the act, if it has one."""
        if back >= len(self.steps):
            return
        if isinstance(step := self.steps[-1 - back], str):
            self.person.send(self.addressed(step))
        elif iscoroutine(result := step(self)):
            await result

    def addressed(self, line):
        return re.sub(
            r"^/\w+", rf"\g<0>@{self.rig.api.username}", line.replace("NAME", f"list{self.person.id}")
        )

    @property
    def in_private(self):
        return self.rig.api.users[self.person.id]


def upload(name, content, caption=""):
    return lambda errand: errand.person.send_file(name, content, caption=errand.addressed(caption))


def tap(label):
    return lambda errand: errand.person.tap(label)


def privately(line):
    return lambda errand: errand.in_private.send(line)


def a_friend_plays(errand):
    token = re.search(r"challenge_(\w+)", errand.person.chat.from_bot[-1].text)[1]
    errand.friend = errand.rig.api.user("Friend")
    errand.friend.tap(on=errand.friend.send(f"/start challenge_{token}"), data=f"/challenge {token} wordle")


async def its_time_comes(errand):
    timers = tables.timers
    due = timers.update().where(timers.c.chat == errand.person.chat.id).values(due=time.time())
    await errand.rig.db.commit(Changes(steps=[due]))


def follows_the_link(errand):
    errand.in_private.send("/start " + errand.person.chat.from_bot[-1].buttons[0].url.partition("=")[2])


async def its_clue_is_timed(errand):
    """Holds the clue's timer back, since the other errands are still leading up."""
    timers = tables.timers
    mine = timers.c.chat == errand.person.chat.id
    await errand.rig.db.commit(Changes(steps=[timers.update().where(mine).values(due=time.time() + 3600)]))


def timer_fires(name):
    async def fire(errand):
        changes = Changes()
        set_for(changes, errand.person.chat.id, name, time.time(), "en")
        await errand.rig.db.commit(changes)

    return fire


def a_member_returns(errand):
    errand.person.send_content({"new_chat_members": [errand.person.profile]})


def a_member_leaves(errand):
    errand.person.send_content({"left_chat_member": errand.person.profile})


def the_bot_is_removed(errand):
    errand.person.chat.kick_bot()


def it_becomes_a_supergroup(errand):
    errand.person = errand.in_private.within(errand.person.chat.upgrade())


UNANSWERED = (
    a_member_leaves,
    a_member_returns,
    the_bot_is_removed,
    it_becomes_a_supergroup,
    timer_fires("warning"),
    timer_fires("week:2025-01-06"),
)

_LOAD = "/words load NAME en\nthe otter - swims\nice cream - <cold> & sweet\nzebra\nT-shirt"
_PLAYERS = [
    ("/hangman", "e"),
    ("/queens", tap("💡")),
    ("/wordle", "/guess fuzzy"),
    ("/magic", "/hint"),
    ("/tour", "/hint", "/undo"),
    ("/knight", "/board"),
    ("/tour", "/giveup"),
    ("/sudoku easy", "/solve"),
    (PUZZLE_LINE, "/export"),
    ("/daily", "/giveup", "/friends"),
    ("/define crane",),
    ("/report qwxyz",),
    ("/challenge otter", a_friend_plays, lambda errand: errand.friend.send("otter")),
    ("/settings remind 9:00", its_time_comes),
    ("/snake live", "u"),
    ("/snake", "/forgetme confirm"),
    ("/nonsense",),
    (lambda errand: errand.person.send_sticker(),),
    *((upload(*puzzle),) for puzzle in PUZZLES),
]
_OPERATORS = [
    *((f"/admin {words}",) for words in ("status", "ban 404", "unban 405", "who 406", "reports")),
    ("/report zyxwq", "/reports accept en zyxwq"),
    *((_LOAD, f"/{command} NAME") for command in ("practice", "lists")),
    *((_LOAD, f"/words {verb} NAME") for verb in ("link", "report", "export", "remove")),
    *((_LOAD, f"/words {verb} NAME zebra") for verb in ("drop", "block")),
    (_LOAD, "/words add NAME camel"),
    (_LOAD, "/study NAME", "oter"),
    (_LOAD, "/class NAME", "/class NAME add NAME"),
    ("/words load NAME en\notter - swims\ncamel - spits", tap("Swap sides")),
    (upload("Unit 3.txt", b"otter - swims\ncamel - spits\n"), tap("Make it a word list")),
    (_LOAD, "/wordle list=NAME", "fuzzy", "/giveup", "/review"),
    (_LOAD, "/words add NAME camel", "/words undo NAME"),
]
_GROUP_ADMINS = [
    (lambda errand: errand.person.chat.add_bot(),),
    ("/settings tidy on", "/wordle group", "/board"),
    ("/hunt", "/guess zzzz"),
    ("/quiz", its_clue_is_timed, its_time_comes),
    ("/wordle group mine", follows_the_link, privately("otter - swims")),
    ("/daily", privately("/daily"), privately("/giveup")),
    ("/settings recap 23:00", privately("/daily"), privately("/giveup"), timer_fires("recap")),
    ("/settings card 23:00", timer_fires("card")),
    ("/help", timer_fires("welcome")),
    ("/help", a_member_leaves, "/top"),
    (upload(*PUZZLES[0], "/sudoku"),),
    *(("/hangman group", event) for event in UNANSWERED),
    *((upload(name, content, f"/words load NAME {options}"),) for name, content, options in LISTS),
]


async def lead_up(rig):
    """Bring each errand to just before its act. Each has a chat of its own, so they run side by side."""
    api, operators = rig.api, iter(OPERATORS)
    acts = {steps[-1].split()[0] for steps in _PLAYERS + _OPERATORS if isinstance(steps[-1], str)}
    plain = [(f"/{name}",) for name in COMMANDS if f"/{name}" not in acts]
    errands = [Errand(rig, api.user(), steps) for steps in plain + _PLAYERS]
    errands += [Errand(rig, api.user("Olga", id=next(operators)), steps) for steps in _OPERATORS]
    for steps in _GROUP_ADMINS:
        user = api.user("Tess")
        errands.append(Errand(rig, user.within(api.group(admins=[user], privacy=False, basic=True)), steps))
    for back in range(max(len(errand.steps) for errand in errands) - 1, 0, -1):
        for errand in errands:
            await errand.take(back)
        await rig.quiet()
    return errands
