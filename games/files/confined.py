"""Calls in a child process, with a cap on their memory.

A file of a few hundred bytes can make a parser ask for gigabytes, and a native one then ends its
process. So strangers' files are read in a child, whatever their format. Only Linux enforces the cap.
"""

import ctypes
import os
import pickle
import select
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeVar

T = TypeVar("T")

MB = 2**20
# Some parsers report a failed allocation as a damaged file, so coming this near the cap counts as passing it.
_NEAR = 8 * MB
_CHECK_EVERY = 0.2  # seconds, for a parent that is gone or a child at its cap
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's options for mallopt

_is_child = False


class TooMuchMemory(Exception):
    """The work would have passed its cap, and was stopped."""


class Died(Exception):
    """The child ended without an answer."""


def memory_of(pid: int, field: str = "VmRSS") -> int:
    """One of a process's sizes in bytes, or 0 where the system does not tell."""
    try:
        return int(Path(f"/proc/{pid}/status").read_bytes().split(f"{field}:".encode())[1].split()[0]) * 1024
    except (OSError, IndexError):
        return 0


def return_large_blocks() -> None:
    """From now on, give each freed block of a megabyte or more back to the system.

    Left alone, glibc keeps blocks as large as any it has seen, so each big file would leave less room
    for the next.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, MB)
        mallopt(_M_TRIM_THRESHOLD, 2 * MB)


@contextmanager
def capped(growth: int) -> Iterator[None]:
    """Let this process grow by so many bytes at most, or raise TooMuchMemory."""
    if not (size := memory_of(os.getpid(), "VmSize")):
        yield
        return
    import resource

    before, old_peak = resource.getrlimit(resource.RLIMIT_AS), memory_of(os.getpid(), "VmPeak")
    cap = min(limit for limit in (size + growth, *before) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_AS, (cap, before[1]))
    ran_out = False
    try:
        yield
    except MemoryError:
        ran_out = True
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
        if ran_out or memory_of(os.getpid(), "VmPeak") > max(old_peak, cap - _NEAR):
            raise TooMuchMemory from None


class Child:
    """A process that makes one call at a time. It ends with its parent, and starts no process of its own."""

    def __init__(self) -> None:
        environment = {
            "OPENBLAS_NUM_THREADS": "1",
            **os.environ,
            "MALLOC_ARENA_MAX": "1",  # a thread's own arena would be 64 MB that the cap does not see
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        }
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({os.getpid()})"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.pid = self._process.pid

    def call(
        self, function: Callable[..., T], arguments: tuple[Any, ...], growth: int = 0, effort: float = 0
    ) -> tuple[T, float]:
        """The result, and the processor time that it took.

        `growth` caps its memory. The child ends once it has used `effort` seconds of processor time.
        """
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            pickle.dump((function, arguments, growth, effort), requests)
            requests.flush()
            if growth:
                self._watch_memory(answers)
            result, error, seconds = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise (TooMuchMemory if growth else Died) from None
        if error:
            raise error
        return result, seconds

    def _watch_memory(self, answers: IO[bytes]) -> None:
        """Wait for an answer, and end a child at its cap. With no memory left, Python can loop for ever."""
        if sys.platform != "linux":
            return
        import resource

        ready = select.poll()
        ready.register(answers, select.POLLIN)
        while not ready.poll(_CHECK_EVERY * 1000):
            cap = resource.prlimit(self.pid, resource.RLIMIT_AS)[0]
            if cap != resource.RLIM_INFINITY and memory_of(self.pid, "VmSize") > cap - _NEAR:
                self.kill()

    def kill(self) -> None:
        """End it at once. Another thread may be in `call`."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:
            pass


def run_confined(function: Callable[..., T], *arguments: Any, growth: int, seconds: float) -> T:
    """Make one call in a child. Within a child it is made directly, under that child's own limits."""
    if _is_child:
        return function(*arguments)
    child = Child()
    deadline = threading.Timer(seconds, child.kill)
    try:
        deadline.start()
        return child.call(function, arguments, growth)[0]
    finally:
        deadline.cancel()
        child.close()


def preload(*modules: str) -> None:
    for name in modules:
        import_module(name)


def serve(parent: int) -> None:
    """The child's loop."""
    global _is_child
    _is_child = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops its children
    with suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.nice(10)  # the parent, which handles moves, gets the processor first
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    answers, nowhere = os.fdopen(os.dup(1), "wb"), os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # a parser's last words may quote the file
        os.dup2(nowhere, stream)
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        pickle.dump(_answer(requests), answers)
        answers.flush()


def _answer(requests: BinaryIO) -> tuple[Any, Any, float]:
    before = memory_of(os.getpid(), "VmSize")
    function, arguments, growth, effort = pickle.load(requests)
    if growth:  # the arguments count too
        growth = max(1, growth - max(0, memory_of(os.getpid(), "VmSize") - before))
    _end_after(effort)
    start = sum(os.times()[:2])
    try:
        with capped(growth) if growth else nullcontext():
            return function(*arguments), None, sum(os.times()[:2]) - start
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return None, error, 0.0
    finally:
        _end_after(0)


def _end_after(processor_seconds: float) -> None:
    """0 is never. The signal needs no handler, so it ends native code too."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, processor_seconds)


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        threading.Event().wait(_CHECK_EVERY)
    os._exit(1)
