"""A language is a record, a data folder and a locale folder. Here a copy of the source gets a made-up one."""

import re
import shutil
import subprocess
import sys
from itertools import product, takewhile
from pathlib import Path

ROOT = Path(__file__).parent.parent
RECORD = 'Language("qx", "Quuxish", "aeikmpstuþ", keyboard="þmpstk aeiu"),'
WORDS = sorted(f"þ{a}{b}{c}m" for a, b, c in product("aeiu", "kmpst", "aeiu"))


def test_a_made_up_language_plays_everything(tmp_path, empty_database):
    for folder in ("bot", "games", "migrations", "data/en"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    records = tmp_path / "games/words/languages.py"
    source = records.read_text(encoding="utf-8")
    records.write_text(source.replace("\n)\n\nRECORDS", f"\n{RECORD}\n)\n\nRECORDS"), encoding="utf-8")
    files = {
        "data/qx/words.txt": "".join(f"{word} 4\n" for word in WORDS),
        "data/qx/answers.txt": "".join(f"{word}\n" for word in WORDS),
        "data/qx/offensive.txt": "",
        "bot/locales/qx/wordle.toml": 'name = "🟩 Wurþle"',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    database = shutil.copy(empty_database, tmp_path / "bot.db")

    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "play", "--language", "qx"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--database", database], cwd=tmp_path, **pipes) as chat:

        def play(*lines):
            print(*lines, "#????", sep="\n", file=chat.stdin, flush=True)
            return "".join(takewhile(lambda line: line != "> #????\n", chat.stdout))

        screens = play("/wordle", "þakam", "/giveup", "/hangman", "#Þ", "/giveup", "/daily", "þupum")
        assert "Wurþle · 5 letters" in screens and "ÞAKAM" in screens and "Þ _ _ _ _" in screens
        assert "Wurþle · daily" in screens and "ÞUPUM" in screens
        link = re.search(r"/start challenge_\w+", play("/challenge þisem"))[0]
        assert "🟩🟩🟩🟩🟩 ÞISEM" in play(link, "#Wurþle", "þisem")
        chat.communicate()
    assert chat.returncode == 0
