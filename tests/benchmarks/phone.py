"""Screens of `tests/conversation.py` in a likeness of a Telegram chat 360 px wide.

python -m tests.benchmarks.phone [--language CODE] [--picture FILE.png] STEP...

A step is a message, or `tap:LABEL`. In code, call `measure(screens, picture)`.
It needs `chromium` on PATH, and the fonts Roboto and Noto Color Emoji for widths like a phone's.
"""

import argparse
import asyncio
import html
import json
import os
import re
import subprocess
from contextlib import asynccontextmanager
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.store.database import Database
from tests.conversation import World

WIDTH = 360
ACROSS = 5  # screens in a row of the picture
STYLE = """
body { display: grid; grid-template-columns: repeat(5, 360px); align-items: start;
  margin: 0; background: #8fb08a }
section { width: 320px; margin: 8px 20px; font: 16px/21px Roboto, 'Noto Color Emoji', sans-serif }
article { background: white; border-radius: 14px; padding: 7px 11px; white-space: pre-wrap }
pre { font: 14px/17px monospace; margin: 3px 0; padding: 3px 6px; background: #eef3f8; overflow: hidden }
nav { display: flex; gap: 3px; margin-top: 4px }
nav span { flex: 1; overflow: hidden; white-space: nowrap; text-align: center; font-size: 14px;
  line-height: 40px; color: white; background: #0004; border-radius: 7px }
.primary { background: #38d } .success { background: #3a5 } .danger { background: #d55 }
"""
MEASURE = """
document.title = JSON.stringify([...document.querySelectorAll('section')].map(each => [
  each.offsetHeight,
  [...each.querySelectorAll('nav span, pre')]
    .filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText),
]))
"""
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
)


class Drawn(NamedTuple):
    height: int  # px, of the message and its keys
    cut_off: list[str]  # the labels and monospace blocks that are too wide


def _section(reply):
    def key(button):
        return f"<span class='{button.style}'>{html.escape(button.label)}</span>"

    rows = "".join(f"<nav>{''.join(map(key, row))}</nav>" for row in reply.buttons)
    text = reply.text.replace("</pre>\n", "</pre>")
    return f"<section><article>{text}</article>{rows}</section>"


def _chromium(page, *flags):
    flags += ("--no-sandbox",) * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        "chromium",
        "--headless",
        *QUIET.split(),
        f"--user-data-dir={page.parent}",
        *flags,
        page.as_uri(),
    ]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def measure(screens, picture=None):
    """A `Drawn` for the last reply of each screen. The picture shows them all."""
    with TemporaryDirectory() as folder:
        page = Path(folder, "screens.html")
        body = "".join(_section(screen.reply) for screen in screens)
        page.write_text(
            f"<meta charset=utf-8><style>{STYLE}</style>{body}<script>{MEASURE}</script>", "utf-8"
        )
        title = re.search(r"<title>(.*?)</title>", _chromium(page, "--dump-dom"), re.DOTALL)[1]
        found = [Drawn(*each) for each in json.loads(html.unescape(title))]
        if picture:
            # The window's own frame takes some of its height.
            height = ceil(len(found) / ACROSS) * (max(each.height for each in found) + 16) + 100
            _chromium(page, f"--window-size={ACROSS * WIDTH},{height}", f"--screenshot={picture}")
    return found


@asynccontextmanager
async def new_player(language="en"):
    with TemporaryDirectory() as folder:
        async with Database.open(f"{folder}/screens.db") as db:
            yield World(db).person("Ann", language)


async def main(options):
    shown = []
    async with new_player(options.language) as player:
        for step in options.steps:
            screen = await (player.press(step[4:]) if step.startswith("tap:") else player.say(step))
            shown += [(step, screen)] * bool(screen.reply)
    for (step, _), drawn in zip(
        shown, measure([screen for _, screen in shown], options.picture), strict=True
    ):
        print(f"{step}: {drawn.height} px", *(f"cut off: {label}" for label in drawn.cut_off), sep="; ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--picture")
    asyncio.run(main(parser.parse_args()))
