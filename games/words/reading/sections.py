"""The headings of sections, such as `Verbs` and `Week 3`, among the entries of a list."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.words.reading import grammar, headings
from games.words.reading.entries import SAMPLE, share

_NUMBERED = re.compile(r"\s\d{1,3}[a-z]?(?:$|[.:\s])")

Item = tuple[int, str, str]  # a line's number, its entry and its clue


class Sections:
    """A heading is capitalised and has no clue, and differs from the entries in more than that."""

    def __init__(self, head: Sequence[Item]) -> None:
        gaps = [later[0] - earlier[0] > 1 for earlier, later in pairwise(head)]
        self.spaced = share(gaps) >= 0.5
        self.clued = share(clue for _, _, clue in head) > 0.5
        entries = [text for _, text, clue in head if clue or not self.clued]
        self.lower = share(text[:1].islower() for text in entries) > 0.6
        self.shouted = share(map(str.isupper, entries)) > 0.5
        # One capitalised word may be a name. Several that stand alone, or open their groups, are headings.
        alone = [text[:1].isupper() for _, text, clue in head if not clue]
        self.all_alone = self.clued and self.lower and len(alone) > 1 and all(alone)
        opening = [item[1][:1].isupper() for item, gap in zip(head, [True, *gaps], strict=False) if gap]
        self.grouped = not self.spaced and len(opening) > 1 and share(opening) > 0.6
        self.likely = self.clued or self.grouped
        self.top = head[0][0] if head else 0
        self.last = head[-1][0] if 0 < len(head) < SAMPLE // 2 else 0
        self.previous = self.top - 1

    def is_heading(self, number: int, text: str, clue: str) -> bool:
        """Ask for every line that is not blank, in order."""
        apart = (number > self.previous + 1 and not self.spaced) or number == self.top
        self.previous = number
        if not text[:1].isupper():
            return False
        if self.clued and not clue and text.endswith(".") and len(text.split()) > 2:
            return True  # an example, or an instruction
        shouts = text.isupper() and not self.shouted
        if (number == self.last and not (apart and " " in text)) or (
            (clue or not (self.lower or shouts)) and grammar.parse(text)[0]
        ):
            return False
        if _NUMBERED.search(text):  # what follows `Week 3` is the section's name, and no clue
            return apart or not (clue and self.clued)
        if clue:
            return False
        if self.clued:
            opens = apart and (self.lower or self.grouped)
            return opens or self.all_alone or shouts or headings.is_section(text)
        return apart and self.grouped and (self.lower or headings.is_section(text))
