"""The `puzzlebot` command, forked from a process that has done its imports, which are most of a start."""

import multiprocessing
import os
import secrets
import sys
import threading
import time
from multiprocessing import resource_tracker
from types import ModuleType

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["pytest", __name__, "bot.cli.main", "bot.cli.app", "bot.cli.settings", "bot.telegram.server"]
)


class Fork:
    """Like a `Popen` in a session of its own. `prepare` runs in it first, and must be picklable."""

    def __init__(self, arguments, folder, environment, log, stdin=os.devnull, prepare=None):
        self._process = _CONTEXT.Process(
            target=_run, args=(arguments, folder, environment, log, stdin, prepare)
        )
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        while self.poll() is None and os.getpgid(self.pid) != self.pid:
            time.sleep(0.001)

    def poll(self):
        return self._process.exitcode

    def wait(self):
        self._process.join()
        return self.poll()

    returncode = property(poll)


def _run(arguments, folder, environment, log, stdin, prepare):
    from bot.cli.main import main
    from bot.store import ids

    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.dup2(output, 1)
    os.dup2(output, 2)
    sys.stdin = open(stdin)  # noqa: SIM115, PTH123
    sys.argv = ["puzzlebot", *arguments]
    sys.modules["__main__"] = ModuleType("__main__")  # or each worker would import pytest
    resource_tracker._resource_tracker.__init__()  # one of its own, which a kill takes along
    ids._process_tag = secrets.randbits(ids._TAG_BITS)  # drawn at import
    if prepare:
        prepare()
    try:
        main()
    finally:
        # As an interpreter does. multiprocessing first closes the queue that tells a starting worker to stop.
        threading._shutdown()
