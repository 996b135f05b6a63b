"""The manual's marked screens are the bot's own, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *sorted((ROOT / "data").glob("*.md"))]
PUZZLE = "...1..29..5...7......4...73..32..94..9.....5..67..18..97...3......7...2..86..2..."
MEANINGS = {"dog": "der Hund", "cat": "die Katze", "potato": "die Kartoffel", "bridge": "die Brücke"}


def in_manual(name):
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    [screen] = re.findall(rf"<!-- screen: {name} -->\n```text\n(.+?)```", manual, re.S)
    return screen


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.+)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def drawn(screen):
    rows = screen.reply.buttons
    return "\n".join([screen, *(" ".join(f"[{button.label}]" for button in row) for row in rows), ""])


async def menu(chat):
    return drawn(await chat.say("/start"))


async def wordle(chat):
    await chat.start_wordle(answer="mania")
    await chat.say("crane")
    await chat.say("india")
    return drawn(await chat.say("mania"))


async def sudoku(chat):
    await chat.say(f"/sudoku {PUZZLE}")
    await chat.say("/hint")
    return drawn(await chat.say("/hint"))


async def card(chat):
    world = chat.world
    for name, guesses in (("Boris", ["fuzzy"]), ("Cleo", []), ("Dan", ["/giveup"])):
        player = world.person(name)
        await player.follow((await player.within(-1).say("/daily")).button("Daily Wordle").url)
        for guess in ["pizza", "mummy", *guesses, (await player.setup())["secret"]]:
            await player.say(guess)
    world.now += 600
    return drawn(await chat.within(-1).say("/daily"))


async def league(chat):
    await card(chat)
    return drawn(await chat.within(-1).say("/top"))


async def study(chat):
    """Ann's class gets a list. Boris answers four words and Cleo two, and both misspell the potato."""
    lines = "\n".join(f"{word} - {meaning}" for meaning, word in MEANINGS.items())
    await chat.send_file(lines.encode(), name="week-1.txt")
    await chat.press("Make it a word list")
    await chat.say("/class 7b")
    link = re.search(r"https://\S+", await chat.say("/class 7b add week-1"))[0]
    typed = MEANINGS | {"potato": "die Kartofel"}
    for name, answers in (("Boris", 4), ("Cleo", 2)):
        pupil = chat.world.person(name)
        await pupil.follow(link)
        screen = await pupil.say("/study")
        for _ in range(answers):
            screen = await pupil.say(typed[screen.splitlines()[-1]])
    return drawn(screen)


async def report(chat):
    await study(chat)
    return drawn(await chat.say("/class 7b report"))


@pytest.mark.parametrize("play", [menu, wordle, sudoku, card, league, study, report])
async def test_a_screen_in_the_manual_is_whole_lines_of_a_real_one(chat, play):
    assert f"\n{in_manual(play.__name__)}" in f"\n{await play(chat)}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
