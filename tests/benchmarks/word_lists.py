"""Loading big word lists, by command line and through the real bot, while another player keeps moving.

    python -m tests.benchmarks.word_lists [WORDS...]

Times are on the clock, from the command or the message to its answer. Memory is the peak of the
command's process, or of the sum over the bot and its workers. Needs Linux.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random

from games.words.reading import MAX_WORDS
from tests.botapi import BotApi, BotProcess
from tests.botapi.process import PUZZLEBOT

SIZES = (50_000, 500_000)
OPERATOR = 7
PATIENCE = 300
MAX_WITH_CLUES = 700_000  # words; more would not fit in a file


def made_up_words(count):
    """Distinct words of 6 to 9 letters, in no order."""
    syllables = [consonant + vowel for consonant in "bcdfghjklmnpqrstvwxz" for vowel in "aeiou"]
    rng, words = Random(0), {}
    while len(words) < count:
        words["".join(rng.choices(syllables, k=rng.randint(3, 4))) + rng.choice(("", "n"))] = None
    return list(words)


def files(count):
    words = made_up_words(count)
    yield "plain", "\n".join(words).encode()
    if count <= MAX_WITH_CLUES:
        yield "clues", "\n".join(["word,clue", *(f"{word},not a {word}" for word in words)]).encode()


def megabytes(pids, field):
    total = 0
    for pid in pids:
        with suppress(OSError, IndexError):  # it has ended
            total += int(Path(f"/proc/{pid}/status").read_text().split(field)[1].split()[0])
    return total / 2**10


async def watch(work, player, memory):
    """Seconds that the work takes, the peak memory, and the seconds of each move made meanwhile."""
    start, task = time.perf_counter(), asyncio.ensure_future(work)
    peak, waits = 0, []

    async def play():
        for square in cycle(("a1", "/undo")):
            if task.done():
                return
            sent = time.perf_counter()
            await player.say(square)
            waits.append(time.perf_counter() - sent)
            await asyncio.sleep(0.05)

    playing = asyncio.create_task(play())
    while not task.done():
        peak = max(peak, memory())
        await asyncio.wait([task], timeout=0.03)
    seconds = time.perf_counter() - start
    await asyncio.gather(task, playing)
    return seconds, peak, waits


async def by_command(bot, player, content, count):
    path = bot.folder / "list.txt"
    path.write_bytes(content)
    arguments = ("words", "load", path, "--name", "big", "--database", bot.database)
    process = await asyncio.create_subprocess_exec(PUZZLEBOT[0], *arguments, stdout=subprocess.PIPE)

    async def finish():
        assert f"{count} words".encode() in (await process.communicate())[0]

    return await watch(finish(), player, lambda: megabytes([process.pid], "VmHWM:"))


async def in_chat(bot, player, operator, send, answer):
    async def work():
        operator.chat.unread.clear()
        send()
        while answer not in (message := await operator.next_message()):
            assert "Working on" in message, message

    return await watch(work(), player, lambda: megabytes(bot.tree(), "VmRSS:"))


async def measure(count, form, content):
    def show(step, figures):
        seconds, peak, waits = figures
        slowest = max(waits, default=0) * 1000
        print(
            f"{count:9} {form:6}{step:14}{seconds:8.2f}{peak:9.0f}{len(waits):7}{slowest:12.0f}", flush=True
        )

    with tempfile.TemporaryDirectory() as folder:
        async with (
            BotApi(patience=PATIENCE) as api,
            BotProcess(api, folder, admins=OPERATOR, pacing="off") as bot,
        ):
            operator, player = api.user("Olga", id=OPERATOR), api.user("Ann")
            await player.say("/queens")
            show("command line", await by_command(bot, player, content, count))
            room = count < MAX_WORDS
            steps = {
                "chat": (lambda: operator.send_file("big", content, caption="/words load big"), "Replaced"),
                "first game": (lambda: operator.send("/hangman list=big"), "list big"),
                "add": (lambda: operator.send("/words add big otter"), "otter" if room else "at most"),
                "export": (lambda: operator.send("/words export big"), f"{count + room} words"),
            }
            for step, (send, answer) in steps.items():
                show(step, await in_chat(bot, player, operator, send, answer))


async def main(sizes):
    print(f"{'words':>9} {'file':6}{'step':14}{'seconds':>8}{'peak MB':>9}{'moves':>7}{'slowest ms':>12}")
    for count in sizes:
        for form, content in files(count):
            await measure(count, form, content)


if __name__ == "__main__":
    asyncio.run(main([int(size) for size in sys.argv[1:]] or SIZES))
