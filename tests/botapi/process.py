"""The real `puzzlebot run`, as a process that a test can stop, kill and restart."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.botapi.server import HOST, until
from tests.botapi.updates import is_loopback
from tests.forks import Fork

PUZZLEBOT = (str(Path(sys.executable).with_name("puzzlebot")), "run")
_USUAL = None if "PYTEST_VERSION" in os.environ else PUZZLEBOT  # a benchmark measures the real command
PATIENCE = 60  # seconds, for a machine that is busy with other tests


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class BotProcess:
    """Settings are named without their prefix (`pacing="off"`), and None leaves one unset.

    `async with` starts it and cleans up. To watch a start that fails, pass `ready=False`
    and await `exited()`. Processes that are given one folder share a database. Under pytest
    it is a `Fork`, unless a `command` is given.
    """

    def __init__(self, api, folder, *, command=_USUAL, prepare=None, ready=True, **settings):
        self.api = api
        self.folder = Path(folder)
        self.database = self.folder / "puzzlebot.db"
        self.settings = {"token": api.token, "api_url": api.url, "database": self.database} | settings
        self._command, self._prepare = command, prepare
        self._wait_on_entry = ready
        self._process = self._log = None
        self._swept = True

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def output(self):
        """Standard output and error, of every run so far."""
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log else ""

    async def __aenter__(self):
        try:
            await self.start(ready=self._wait_on_entry)
        except BaseException:
            self._sweep()
            raise
        return self

    async def __aexit__(self, kind, error, traceback):
        self._sweep()
        if error:
            error.add_note(f"The bot's output ended with:\n{self.output[-4000:]}")

    def _environment(self):
        assert is_loopback(self.settings["api_url"] or ""), "a test's bot talks to loopback only"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith("PUZZLEBOT_") and not name.upper().endswith("_PROXY")
        }
        own = {f"PUZZLEBOT_{name.upper()}": str(v) for name, v in self.settings.items() if v is not None}
        return inherited | own | {"PYTHONUNBUFFERED": "1"}

    async def start(self, *, ready=True):
        assert not self.running, "the bot is running already"
        polls = self.api.counts["getUpdates"]
        self._spawn()
        if ready:
            await until(lambda: not self.running or self._is_serving(polls), PATIENCE)
            assert self.running, f"the bot exited with {self._process.returncode}:\n{self.output}"

    def _spawn(self):
        self._sweep()
        self.folder.mkdir(parents=True, exist_ok=True)
        if not self._log:
            descriptor, name = tempfile.mkstemp(".log", "bot-", self.folder)
            os.close(descriptor)
            self._log = Path(name)
        self._process, self._swept = self._launch(self._environment()), False

    def _launch(self, environment):
        if not self._command:
            return Fork(["run"], self.folder, environment, self._log, prepare=self._prepare)
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self._command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _is_serving(self, polls):
        if not self.settings.get("webhook_url"):
            return self.api.counts["getUpdates"] > polls
        port = int(self.settings["listen"].rpartition(":")[2])
        with socket.socket() as probe:
            return self.api.updates.webhook and probe.connect_ex((HOST, port)) == 0

    async def exited(self, within=PATIENCE):
        """Wait for the exit status."""
        await until(lambda: not self.running, within)
        self._sweep()
        return self._process.returncode

    async def stop(self):
        """Send SIGTERM, and give the exit status."""
        self._process.terminate()
        return await self.exited()

    async def kill(self):
        """`kill -9`, of the bot and its workers."""
        self._sweep()
        await asyncio.sleep(0.02)  # lets the server take in the calls that were already sent

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.stop())
        await self.start()

    def _sweep(self):
        if not self._swept:
            self._swept = True
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()

    def tree(self):
        """The ids of the bot and its workers. Needs Linux, like the two measures below."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getpgid(int(entry.name)) == self.pid:
                    found.append(int(entry.name))
        return found

    def _read_all(self, name):
        for pid in self.tree():
            with suppress(OSError):
                yield Path(f"/proc/{pid}/{name}").read_text()

    def cpu_seconds(self):
        # Fields 14 to 17: user and system time, then the same for children that have ended.
        times = (stat.rpartition(")")[2].split()[11:15] for stat in self._read_all("stat"))
        return sum(int(ticks) for four in times for ticks in four) / os.sysconf("SC_CLK_TCK")

    def peak_bytes(self):
        """The sum of each process's peak resident size, so shared pages count more than once."""
        lines = (line for status in self._read_all("status") for line in status.splitlines())
        return sum(int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM:"))
