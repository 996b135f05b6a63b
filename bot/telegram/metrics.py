"""What the bot counts. Nothing is kept unless the operator asks for metrics: see `http.Exporter`."""

from typing import Literal

Outcome = Literal["received", "handled", "failed", "dropped"]
Trouble = Literal["database", "telegram", "refused", "handler"]


class Metrics:
    def updates(self, outcome: Outcome, count: int = 1) -> None:
        pass

    def replied(self, asked: float) -> None:
        """A reply has reached Telegram, for an update that arrived at this time."""

    def error(self, kind: Trouble) -> None:
        pass
