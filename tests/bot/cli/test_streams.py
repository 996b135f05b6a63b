"""The real command, with its standard streams in a bad way."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PUZZLEBOT = str(Path(sys.executable).with_name("puzzlebot"))
CANNOT_WRITE = "puzzlebot: cannot write to standard output: "
CANNOT_READ = "puzzlebot: cannot read standard input: it is closed\n"

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a shell and /dev/full")


@pytest.fixture
def shell(tmp_path, empty_database):
    shutil.copy(empty_database, tmp_path / "play.db")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLEBOT_")}

    def run(line, stdout=subprocess.DEVNULL):
        command = ["sh", "-c", f'"$0" {line}', PUZZLEBOT]
        done = subprocess.run(command, cwd=tmp_path, env=environment, stdout=stdout, stderr=subprocess.PIPE)
        return done.returncode, done.stderr.decode()

    return run


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("solve queens 8 >/dev/full", 1, f"{CANNOT_WRITE}No space left on device\n"),
        ("--help >&-", 1, f"{CANNOT_WRITE}it is closed\n"),
        ("solve queens 8 >/dev/full 2>&1", 1, ""),
        ("solve queens 8 <&- 2>&-", 0, ""),
        ("nonsense 2>/dev/full", 2, ""),
        ("sudoku solve - <&-", 1, CANNOT_READ),
        ("play --database play.db <&-", 1, CANNOT_READ),
    ],
)
def test_a_broken_stream_gets_one_line_at_most(shell, line, status, errors):
    assert shell(line) == (status, errors)


def test_a_pipe_that_nobody_reads_is_met_in_silence(shell):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert shell("solve queens 8 --all", stdout=pipe) == (1, "")


@pytest.mark.parametrize(
    "interruption",
    [
        "raise KeyboardInterrupt",
        "raise ImportError from KeyboardInterrupt()",
        "type('Litter', (), {'__del__': lambda _: signal.raise_signal(signal.SIGINT)})()",
    ],
    ids=["plain", "wrapped", "in-a-finalizer"],
)
def test_ctrl_c_during_the_first_imports_is_met_in_silence(interruption):
    program = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def on_event(event, arguments):
    if event == "import" and arguments[0] == "typer":
        {interruption}
sys.addaudithook(on_event)
from bot.cli.main import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "--version"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
