"""A crowd that presses, types and sends files at random."""

import asyncio

from bot.chat.commands import COMMANDS
from bot.locales import LANGUAGES
from bot.views.registry import VIEWS
from games.words.shipped import shipped
from tests.end_to_end import errands

OPTIONS = (
    "4 5 6 8 0 99 en ru de easy hard medium master strict regions live group week global daily yesterday "
    "2027-03-10 x_wing list=x list=# for=-1 page=2 <b> &"
)
PHRASES = [
    *(
        f"settings {words}"
        for words in ("remind 9:00", "recap 23:00", "tidy on", "words fr", "candidates off")
    ),
    *(f"words {verb} pets" for verb in ("link", "undo", "report", "show", "export")),
    *(f"{name} list=pets" for name in ("wordle", "hangman", "top")),
    "words load pets en\nthe otter - swims\nice cream - <cold> & sweet\nzebra\nT-shirt",
    "words drop pets zebra",
    "words add pets camel",
    "words block pets camel",
    "words unblock pets camel",
    "words default pets",
    "words link pets close",
    "words log",
    "words use 1",
    "settings timezone Tokyo",
    "settings topic here",
    "settings games all",
    "top reset",
    "admin status",
    "admin who 404",
    "report qwxyz",
    "reports accept en qwxyz",
    "daily",
    "giveup",
    "practice pets",
    "define crane",
    "challenge otter",
    "daily queens",
    "queens regions 6",
    "wordle group",
    "hangman group",
    "hint",
    "undo",
]
ODDITIES = [
    "<b>&",
    "🙂",
    "-a---",
    "no",
    "нет",
    "?",
    "²",
    "٣",
    "a" * 4096,
    "1" * 81,
    "\u202eabc",
    "İß",
    "r0c0=0",
    "/",
]


class Monkey:
    def __init__(self, api, rng, others):
        self.api, self.rng, self.others = api, rng, others
        users = [
            api.user("Ann", id=errands.OPERATORS[-1]),
            api.user("Ольга", language="ru"),
            api.user("<i>&" + "😀" * 60),
        ]
        users += [api.user("t.me/spam", language=code) for code in LANGUAGES[2:]]
        quiet, open_ = api.group(admins=users[:1]), api.group(privacy=False, forum=True)
        quiet.add_bot()
        topic = open_.topic("Games")
        self.people = [
            *users,
            *(user.within(quiet) for user in users[:4]),
            *(user.within(open_, topic=topic) for user in users[:2]),
            users[0].within(open_, anonymous=True),
        ]

    def somebody(self):
        return self.rng.choice(self.people if self.rng.random() < 0.7 else self.others)

    def command(self):
        rng = self.rng
        name = rng.choice([*VIEWS, *VIEWS, *COMMANDS, *PHRASES])
        name, _, fixed = name.partition(" ")
        options = rng.sample(OPTIONS.split(), rng.choice([0, 0, 0, 0, 1, 2]))
        return " ".join([f"/{name}@{self.api.username}", fixed, *options]).strip()

    def text(self):
        rng = self.rng
        words = shipped(rng.choice(LANGUAGES))
        return rng.choice(
            [
                rng.choice(words.words(5)),
                rng.choice(words.words(rng.randint(4, 8))),
                rng.choice(words.alphabet.letters),
                f"r{rng.randint(1, 9)}c{rng.randint(1, 9)}={rng.randint(0, 9)}",
                f"{rng.choice('abcdefgh')}{rng.randint(1, 8)}",
                f"{rng.choice('abcd')}{rng.randint(1, 4)} {rng.randint(0, 17)}",
                "".join(rng.choices("udlr", k=rng.randint(1, 5))),
                rng.choice(ODDITIES),
            ]
        )

    def send_file(self, person):
        """A list or a puzzle in any form: whole, cut short or damaged, under a caption that may not fit."""
        rng = self.rng
        name, content, *_ = rng.choice([*errands.LISTS, *errands.PUZZLES])
        cut = rng.randrange(len(content))
        content = rng.choice(
            [content, content, content[:cut], content[:cut] + rng.randbytes(9) + content[cut:]]
        )
        caption = rng.choice(["", "/sudoku{}", "/words{} load pets", "/words{} load pets en"])
        person.send_file(name, content, caption=caption.format(f"@{self.api.username}"))

    def mishap(self, person):
        """Each is undone at once, so that the boards can still be shown."""
        if person.chat.id < 0:
            person.send_content({"left_chat_member": person.profile})
            person.chat.add_bot()
        else:
            person.block()
            person.unblock()
        person.send_sticker()

    def message(self, person):
        """Usually the newest that has buttons, and sometimes an old one or someone else's."""
        found = [m for m in person.chat.messages.values() if m.topic == person.topic and m.buttons]
        return found and self.rng.choice(found[-1:] if self.rng.random() < 0.8 else found[-30:])

    async def step(self, person):
        rng, roll, message = self.rng, self.rng.random(), self.message(person)
        # Erasing a player changes boards without showing them, which would fail the last check.
        data = [b.data for b in message.buttons if b.data and "forgetme" not in b.data] if message else []
        if data and roll < 0.55:
            chosen = rng.choice(data)
            await person.press(on=message, data=chosen if roll > 0.02 else chosen[:-1] + rng.choice("0:x!я"))
        elif roll < 0.75:
            person.send(self.text(), reply_to=message if message and rng.random() < 0.6 else None)
        elif roll < 0.95:
            person.send(self.command())
        elif roll < 0.99:
            self.send_file(person)
        else:
            self.mishap(person)

    async def kill(self, bot):
        for _ in range(20):
            self.somebody().send(self.command())
        await asyncio.sleep(self.rng.uniform(0, 0.1))
        await bot.restart(kill=True)
