"""The entry point. It imports next to nothing, so that even an early Ctrl-C is met in silence."""

import os
import sys

INTERRUPTED = 130


def main() -> None:
    sys.unraisablehook = _on_unraisable
    try:
        from bot.cli.shortcut import solved
        from bot.cli.streams import guarded

        with guarded():
            if solved(sys.argv[1:]):
                return
            from bot.cli.app import app

            app()
    except BaseException as error:
        if _is_interrupt(error):
            sys.exit(INTERRUPTED)
        raise


def _is_interrupt(error: BaseException | None) -> bool:
    """Whether Ctrl-C caused this error. An import that is interrupted may raise an error of its own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def _on_unraisable(report: "sys.UnraisableHookArgs") -> None:
    """Exit on a Ctrl-C that lands in a finalizer. Python would only print it, and carry on."""
    if _is_interrupt(report.exc_value):
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(report)
