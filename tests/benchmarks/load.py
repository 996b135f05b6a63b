"""The real `puzzlebot run` under load, beside a stock echo bot, on a loopback server. Needs Linux.

Each player waits for a reply before moving again. Each part starts a bot on an empty database:
a SQLite file, or one on the server that PUZZLEBOT_TEST_POSTGRES names.
"""

import argparse
import asyncio
import gc
import itertools
import random
import re
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median, quantiles

from games.hunt import words_of
from games.words.meanings import masked
from games.words.shipped import LANGUAGES, shipped
from tests.botapi import BotApi, BotProcess
from tests.botapi.process import PUZZLEBOT
from tests.postgres import SERVER, scratch_database

BOTS = {"echo": (sys.executable, str(Path(__file__).with_name("echo_bot.py"))), "puzzlebot": PUZZLEBOT}
GUESSES = 6
WON = "🟩" * 5
HINT_STAGES = 3


class Player:
    """Plays Wordle with random valid guesses, and checks that each reply shows the guess."""

    def __init__(self, api):
        self.user = api.user(f"Player {len(api.users)}")
        self._random = random.Random(self.user.id)
        self._guesses = []

    async def move(self):
        if not self._guesses:
            self._guesses = self._random.sample(shipped("en").words(5), GUESSES)
            await self.user.say("/wordle")
            return
        guess = self._guesses.pop()
        board = await self.user.say(guess)
        assert guess in board.text.lower(), f"{guess!r} was answered with {board}"
        if WON in board:
            self._guesses.clear()

    async def moves(self, count):
        for _ in range(count):
            await self.move()


class Hunter(Player):
    """Finds a hunt's everyday words, one to a message. The echo bot, which deals none, gets other words."""

    async def move(self):
        if self._guesses:
            await self.user.say(self._guesses.pop())
            return
        required, others = "r", "achimn"
        if shown := re.search(r"^(.*)\[(\w)\](.*)$", (await self.user.say("/hunt")).text.lower(), re.M):
            required, others = shown[2], (shown[1] + shown[3]).replace(" ", "")
        self._guesses = words_of(required + others, shipped("en").answer_shelves.values())


class Quizzer(Player):
    """Answers each clue rightly."""

    async def move(self):
        lines = self.user.chat.from_bot[-1].text.splitlines() if self.user.chat.from_bot else None
        answers = [answer for line in lines or () if (answer := answers_by_clue().get(line.lower()))]
        await self.user.say("/quiz" if lines is None else answers[-1] if answers else "otter")


@cache
def answers_by_clue():
    return {masked("en", word).lower(): word for size in range(4, 9) for word in shipped("en").answers(size)}


@dataclass
class Rate:
    updates: int
    seconds: float
    bot_cpu: float
    server_cpu: float

    @property
    def per_second(self):
        return self.updates / self.seconds

    @property
    def cost(self):
        return self.bot_cpu / self.updates

    def __str__(self):
        return (
            f"{self.per_second:,.0f} updates/s, bot CPU {self.cost * 1000:.2f} ms each "
            f"({self.updates:,} updates; server busy {self.server_cpu / self.seconds:.0%})"
        )


async def timed(bot, plays):
    """Run the coroutines together, and count the updates that they send."""
    gc.collect()
    first, bot_cpu = bot.api.updates.next_id, bot.cpu_seconds()
    server_cpu, start = time.process_time(), time.perf_counter()
    await asyncio.gather(*plays)
    seconds, server_cpu = time.perf_counter() - start, time.process_time() - server_cpu
    return Rate(bot.api.updates.next_id - first, seconds, bot.cpu_seconds() - bot_cpu, server_cpu)


async def play(bot, players, moves):
    return await timed(bot, (player.moves(moves) for player in players))


def crowd(bot, count):
    return [Player(bot.api) for _ in range(count)]


def report(name, what, figure):
    print(f"{name:<10} {what:<34} {figure}", flush=True)


def new_database(folder, name="puzzlebot.db"):
    return scratch_database() if SERVER else nullcontext(Path(folder, name))


@asynccontextmanager
async def serving(name, options):
    with tempfile.TemporaryDirectory(dir=options.folder) as folder, new_database(folder) as database:
        async with (
            BotApi(patience=120, record=False) as api,
            BotProcess(api, folder, command=BOTS[name], database=database, pacing="off") as bot,
        ):
            yield bot
            assert not api.refused, api.refused[:3]


async def speed(options):
    await race(options, [Player], {"guesses only": GUESSES - 1, "whole games": (GUESSES + 1) * options.games})


async def mix(options):
    answers_by_clue()
    await race(options, [Player, Hunter, Quizzer], {"Wordle, hunts and quizzes": GUESSES - 1})


async def race(options, kinds, moves):
    """The bots take turns, round after round, since the machine's speed drifts."""
    rates = defaultdict(list)
    for name in options.bots * options.rounds:
        async with serving(name, options) as bot:
            players = [kind(bot.api) for kind in itertools.islice(itertools.cycle(kinds), options.players)]
            await play(bot, players, 1)
            for what, count in moves.items():
                rate = await play(bot, players, count)
                rates[name, what].append(rate.per_second)
                report(name, what, rate)
            report(name, "peak memory", memory(bot))
    if set(options.bots) != set(BOTS):
        return
    for what in moves:
        ours, theirs = rates["puzzlebot", what], rates["echo", what]
        ratios = sorted(a / b for a, b in zip(ours, theirs, strict=True))
        report("median", what, f"{median(ours):,.0f} against {median(theirs):,.0f} updates/s")
        report("ratio", what, f"{median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")


def memory(bot):
    return f"{bot.peak_bytes() / 1e6:.0f} MB, summed over {len(bot.tree())} process(es)"


async def reply_times(players, options):
    """Moves are sent on schedule whatever the bot does, and timed from when they were due."""

    async def move(player, previous, due):
        if previous:
            await previous
        await player.move()
        return time.perf_counter() - due

    start, moves, latest = time.perf_counter(), [], {}
    for number, player in zip(range(options.rate * options.seconds), itertools.cycle(players)):
        due = start + number / options.rate
        await asyncio.sleep(due - time.perf_counter())
        latest[player] = asyncio.create_task(move(player, latest.get(player), due))
        moves.append(latest[player])
    times = [seconds * 1000 for seconds in await asyncio.gather(*moves)]
    cuts = quantiles(times, n=100, method="inclusive")
    return f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms, worst {max(times):.1f} ms ({len(times)} replies)"


async def ask_for_hints(user, opening, stop):
    """Ask without a pause until told to stop, and give the number of hints."""
    hints = 0
    while not stop.is_set():
        for text in [*opening, *["/hint"] * HINT_STAGES, "/giveup"]:
            user.chat.unread.clear()
            user.send(text)
            await user.next()
        hints += HINT_STAGES
    return hints


async def latency(options):
    for name in options.bots:
        async with serving(name, options) as bot:
            # Players are at every stage of a game, so the replies include first and last screens.
            players = crowd(bot, min(options.players, options.rate * 2))
            await asyncio.gather(*(player.moves(1 + n % (GUESSES + 1)) for n, player in enumerate(players)))
            report(name, f"reply time at {options.rate}/s", await reply_times(players, options))
            if name == "puzzlebot":
                await latency_beside_hints(bot, players, options)


async def latency_beside_hints(bot, players, options):
    # A guess with few letters leaves the solver the most words to weigh.
    openings = itertools.islice(itertools.cycle([["/sudoku expert"], ["/wordle", "fuzzy"]]), options.hinters)
    stop = asyncio.Event()
    askers = asyncio.gather(*(ask_for_hints(bot.api.user(), opening, stop) for opening in openings))
    times = await reply_times(players, options)
    stop.set()
    report("puzzlebot", f"  while {options.hinters} ask for {sum(await askers)} hints", times)
    report("puzzlebot", "  peak memory", memory(bot))


async def languages(options):
    """A player in each language at once, through every game that gives the workers a word list."""

    async def play_all(user, code):
        for length in range(4, 9):
            guess = shipped(code).answers(length)[0]
            for text in (f"/wordle {length}", guess, *["/hint"] * HINT_STAGES, "/giveup", "/review"):
                await user.say(text)
        for text in (
            "/hangman",
            "/hint",
            "/hint",
            "/guessme 7",
            "/sudoku master",
            "/hint",
            f"/define {guess}",
        ):
            await user.say(text)

    async with serving("puzzlebot", options) as bot:
        await asyncio.gather(*(play_all(bot.api.user(language=code), code) for code in LANGUAGES))
        report("puzzlebot", "peak memory with every language", memory(bot))


async def press_letters(user, count):
    board, tried = user.chat.from_bot[-1], set()
    choose = random.Random(user.id).choice
    for _ in range(count):
        while not (letters := [key for key in board.labels if is_letter(key) and key not in tried]):
            board, tried = await user.say("/hangman"), set()
            assert any(map(is_letter, board.labels)), f"no letters on {board}"
        letter = choose(letters)
        tried.add(letter)
        await user.press(letter, on=board)
        board = await user.next()


def is_letter(label):
    return len(label) == 1 and label.isalpha()


async def presses(options):
    async with serving("puzzlebot", options) as bot:
        users = [player.user for player in crowd(bot, options.players)]
        await asyncio.gather(*(user.say("/hangman") for user in users))
        rate = await timed(bot, (press_letters(user, options.presses) for user in users))
        report(
            "puzzlebot", "hangman", f"{len(users) * options.presses / rate.seconds:,.0f} presses/s; {rate}"
        )


async def first_reply(bot):
    await bot.stop()
    player = Player(bot.api)
    start = time.perf_counter()
    await bot.start(ready=False)
    await player.move()
    return time.perf_counter() - start


async def startup(options):
    for name in options.bots:
        async with serving(name, options) as bot:
            again = await first_reply(bot)
            with new_database(bot.folder, "new.db") as bot.settings["database"]:
                new = await first_reply(bot)
                await bot.stop()
            report(
                name, "start to first reply", f"{new:.2f} s with a new database, {again:.2f} s with an old"
            )


async def scale(options):
    """The same players play a game among themselves, and again once many more have played."""
    async with serving("puzzlebot", options) as bot:
        players = crowd(bot, options.players)
        await play(bot, players, GUESSES + 1)
        small = await play(bot, players, GUESSES + 1)
        report("puzzlebot", f"{len(bot.api.users):,} players stored", small)
        for _ in range(options.growth - 1):
            others = crowd(bot, options.players)
            await play(bot, others, 2 * (GUESSES + 1))
            for player in others:
                player.user.chat.messages.clear()
        large = await play(bot, players, GUESSES + 1)
        report("puzzlebot", f"{len(bot.api.users):,} players stored", large)
        report("ratio", "CPU of a move, large to small", f"{large.cost / small.cost:.2f}")
        report("ratio", "time of a move, large to small", f"{small.per_second / large.per_second:.2f}")
        report("puzzlebot", "peak memory", memory(bot))


PARTS = {part.__name__: part for part in (speed, mix, latency, presses, languages, startup, scale)}
NO_PEER = {"languages", "presses", "scale"}


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="what to measure")
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS), help="whom to measure")
    parser.add_argument(
        "--folder", default="/var/tmp", help="for databases; /tmp may be in memory, with free syncs"
    )
    for flag, default, meaning in [
        ("--players", 1000, "who play at once"),
        ("--rounds", 5, "speed, mix: turns for each bot"),
        ("--games", 1, "speed: timed games for each player"),
        ("--rate", 50, "latency: updates a second"),
        ("--seconds", 20, "latency: length of each run"),
        ("--hinters", 4, "latency: players who ask for hints"),
        ("--presses", 6, "presses: for each player"),
        ("--growth", 10, "scale: times the stored games and players"),
    ]:
        parser.add_argument(flag, type=positive, default=default, help=meaning)
    options = parser.parse_args()
    options.folder = Path(options.folder).resolve()
    gc.disable()  # a pause of the server's would be charged to the bot; `timed` collects between runs
    for part in options.parts:
        if "puzzlebot" in options.bots or part not in NO_PEER:
            asyncio.run(PARTS[part](options))


if __name__ == "__main__":
    main()
