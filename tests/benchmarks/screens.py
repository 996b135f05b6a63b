"""How many keys the main screens have and how tall they are, in the likeness of `phone.py`.

python -m tests.benchmarks.screens [--language CODE]... [--picture FILE.png]
"""

import argparse
import asyncio
from collections import defaultdict

from bot.locales import LANGUAGES
from tests.benchmarks.phone import measure, new_player

GROUP = -1
DAY = 86400


async def lists_and_settings(player):
    yield "menu", await player.say("/start")
    yield "more", await player.say("/start more")
    yield "levels", await player.say("/start levels_sudoku")
    yield "today", await player.say("/today")
    yield "settings", await player.say("/settings")
    yield "languages", await player.say("/settings language")
    yield "help", await player.say("/help")
    yield "help", await player.say("/help more")
    yield "a game's rules", await player.say("/help wordle")
    yield "lessons", await player.say("/learn")
    yield "leaderboard", await player.say("/top daily")
    yield "leaderboard's games", await player.say("/top games")
    yield "leaderboard's games", await player.say("/top games more")
    yield "about", await player.say("/about")


async def last_screens(player):
    await player.say("/wordle")
    yield "last screen", await player.say((await player.setup())["secret"])
    for _ in range(2):  # the second day's offers a reminder
        player.world.now += DAY
        yield "daily's last screen", (last := await player.play_daily())
    yield "rest of a last screen", await player.press(data=last.buttons[-2].data)
    for game in ("hangman", "sudoku", "queens regions", "hunt", "quiz"):
        await player.say(f"/{game}")
        yield "last screen", await player.say("/giveup")
    await player.say("/daily sudoku")
    yield "menu", await player.say("/start")


async def in_a_group(player):
    admin = player.within(GROUP, role="admin")
    yield "group's menu", await admin.say("/start")
    yield "own games", await player.say(f"/start group_{GROUP}")
    yield "own games", await player.say(f"/start more_{GROUP}")
    await admin.say("/settings recap 21:00")
    await admin.say("/settings card 09:00")
    yield "group's settings", await admin.say("/settings")
    yield "group's settings", await admin.say("/settings league")
    yield "group's league", await admin.say("/top")
    for game in ("wordle", "hangman"):
        board = await admin.say(f"/{game} group")
        yield "shared last screen", await admin.say((await admin.setup())["secret"], reply_to=board)


async def of_a_teacher(player):
    yield "teacher", await player.say("/words load animals en\notter - swims\ncamel - spits\nbadger - digs")
    for command in ("/lists", "/lists animals", "/words", "/class 7b", "/class 7b add animals", "/class"):
        yield "teacher", await player.say(command)


async def screens(player):
    """Each main screen with its name."""
    tours = (lists_and_settings, last_screens, of_a_teacher, in_a_group)
    return [each for tour in tours async for each in tour(player)]


async def main(options):
    most = defaultdict(lambda: (0, 0))
    for language in options.language or LANGUAGES:
        async with new_player(language) as player:
            found = await screens(player)
        drawn = measure([screen for _, screen in found], options.picture)
        for (name, screen), (height, cut_off) in zip(found, drawn, strict=True):
            most[name] = max(most[name][0], len(screen.buttons)), max(most[name][1], height)
            for label in cut_off:
                print(f"cut off in {language}, {name}: {label}")
    for name, (keys, height) in most.items():
        print(f"{name}: {keys} keys, {height} px")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append")
    parser.add_argument("--picture")
    asyncio.run(main(parser.parse_args()))
