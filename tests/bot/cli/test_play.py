"""The chat in the terminal, with its lines piped in."""

import os
import pty
import shutil
import subprocess

import pytest

from tests.botapi.process import PUZZLEBOT
from tests.forks import Fork


@pytest.fixture
def play(tmp_path, empty_database):
    database = shutil.copy(empty_database, tmp_path / "play.db")

    def run(*lines, arguments=("play",)):
        """Gives what each line was answered with."""
        typed, shown = tmp_path / "typed", tmp_path / "shown"
        typed.write_text("\n".join(lines), encoding="utf-8")
        shown.unlink(missing_ok=True)
        status = Fork(arguments, tmp_path, {"PUZZLEBOT_DATABASE": str(database)}, shown, typed).wait()
        output = shown.read_text(encoding="utf-8")
        assert status == 0, output
        return [answer.partition("\n")[2] for answer in f"\n{output}".split("\n> ")[1:]]

    return run


def test_buttons_are_pressed_by_number_or_label_and_a_game_outlives_the_process(play):
    menu, board, *_ = play("/start", "#4", "aahed", arguments=())
    assert "[#4 🟩 Wordle]" in menu and "Wordle · 5 letters" in board
    again, last = play("/board", "#give up")
    assert " AAHED" in again and "The word was" in last


def test_a_file_is_sent_with_its_caption_and_its_list_is_played(play, tmp_path):
    (tmp_path / "my words.txt").write_text("otter\n")
    report, _, won, exported = play(
        "<'my words.txt' /words load zoo en", "/wordle list=zoo", "otter", "/words export zoo"
    )
    assert "1 word" in report and "🟩🟩🟩🟩🟩 OTTER" in won
    assert "--- zoo.txt ---\notter\n---" in exported


def test_a_slip_is_named_and_the_chat_goes_on(play):
    button, file, long, menu = play("#99", "<missing.txt", "a" * 4097, "/start")
    assert "99" in button and "missing.txt" in file and "4096" in long.replace(",", "")
    assert "word games and puzzles" in menu


def test_a_live_snake_pauses_when_the_input_ends(play):
    *_, last = play("/snake live", "u")
    assert "Paused" in last


def test_piped_lines_may_come_from_windows(play):
    assert "КНИГА" in play("\ufeff/wordle ru\r", "книга\r")[1]


def test_a_console_is_read_in_its_own_encoding(tmp_path, empty_database):
    keyboard, console = pty.openpty()
    os.write(keyboard, "/wordle ru\nкнига\n\x04".encode("cp866"))
    command = [PUZZLEBOT[0], "play", "--database", shutil.copy(empty_database, tmp_path / "play.db")]
    environment = {"PYTHONIOENCODING": "cp866"}
    done = subprocess.run(
        command, stdin=console, capture_output=True, cwd=tmp_path, env=environment, timeout=60
    )
    os.close(keyboard)
    os.close(console)
    assert done.returncode == 0 and " КНИГА" in done.stdout.decode()
