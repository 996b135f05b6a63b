"""A limit on a search, counted in nodes so that results repeat."""

from enum import Enum
from typing import Final


class Unknown(Enum):
    """The answer of a search that ran out of nodes."""

    UNKNOWN = "unknown"


UNKNOWN: Final = Unknown.UNKNOWN


class OutOfNodes(Exception):
    """Unwinds a search. Solvers catch it and answer `UNKNOWN`."""


class Budget:
    __slots__ = ("left",)

    def __init__(self, nodes: int) -> None:
        self.left = nodes

    def spend(self, nodes: int = 1) -> None:
        if self.left < nodes:
            raise OutOfNodes
        self.left -= nodes
