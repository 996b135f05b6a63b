"""The standard streams, which may be closed, full, or a pipe that nobody reads any more."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


class OutputFailed(Exception):
    """Standard output cannot be written.

    It is no OSError, since callers would blame that on a file or the database.
    """


def cause_of(error: OSError) -> str:
    return "it is closed" if error.errno == errno.EBADF else error.strerror or str(error)


class _Output(io.TextIOWrapper):
    """An output stream that writes to nowhere after its first failure, so that the flush at exit cannot fail
    again.
    """

    def __init__(self, stream: TextIO, essential: bool) -> None:
        # Boards need more than an ASCII or Windows code page.
        by_line = bool(stream.line_buffering) or getattr(stream, "write_through", False)
        super().__init__(stream.buffer, encoding="utf-8", errors="replace", line_buffering=by_line)
        self._original = stream  # kept, since garbage-collecting it would close the shared buffer
        self._essential = essential
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        self.failure = error
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, self.fileno())
        os.close(nowhere)
        if self._essential:
            raise OutputFailed


def _stand_in(flags: int, mode: str) -> TextIO:
    """A stream in place of a closed one.

    It takes the free file descriptor, which the database might otherwise get.
    """
    descriptor = os.open(os.devnull, flags)
    os.set_inheritable(descriptor, True)
    return io.TextIOWrapper(io.FileIO(descriptor, mode, closefd=False), encoding="utf-8")


@contextmanager
def guarded() -> Iterator[None]:
    """Output that cannot be written ends the command with status 1. Lost error messages do not."""
    # A closed stdin or stdout is opened in the wrong direction, so that only a command that uses it fails.
    sys.stdin = sys.stdin or _stand_in(os.O_WRONLY, "r")
    sys.stdout = output = _Output(sys.stdout or _stand_in(os.O_RDONLY, "w"), essential=True)
    sys.stderr = _Output(sys.stderr or _stand_in(os.O_WRONLY, "w"), essential=False)
    try:
        try:
            yield
        finally:
            output.flush()
    finally:
        if output.failure:
            # A closed pipe, as after `| head`, is not worth a message.
            if not isinstance(output.failure, BrokenPipeError):
                print(
                    f"puzzlebot: cannot write to standard output: {cause_of(output.failure)}", file=sys.stderr
                )
            sys.exit(1)
