"""Cutting a line of reasoning down to what its conclusion rests on."""

from collections.abc import Sequence
from typing import Protocol, TypeVar


class Inference(Protocol):
    """Once all the marks in `needs` are false, so are those in `kills`."""

    @property
    def kills(self) -> int: ...

    @property
    def needs(self) -> int: ...


T = TypeVar("T", bound=Inference)


def credit(inferences: Sequence[T], marks: int) -> list[tuple[T, int]]:
    """Each inference with those of `marks` that it was the first to kill."""
    credited = []
    for inference in inferences:
        first = marks & inference.kills
        marks ^= first
        credited.append((inference, first))
    return credited


def prune(credited: Sequence[tuple[T, int]], needs: int) -> tuple[list[tuple[T, int]], int]:
    """Walk back from a conclusion that `needs` some marks to be false.

    Returns the inferences that matter, each with the marks that it is there to kill, and the marks
    that must have been false from the start. An inference that is kept answers for all that it can
    kill, which often spares an earlier one.
    """
    kept = []
    for inference, first in reversed(credited):
        if first & needs:
            wanted = inference.kills & needs
            kept.append((inference, wanted))
            needs = needs ^ wanted | inference.needs
    return kept[::-1], needs
