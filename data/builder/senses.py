"""From a dictionary's senses of a word to the few short lines that ship."""

import re
from collections.abc import Sequence

from data.builder.labels import Labels

MOST_SENSES = 3
LONGEST = 120
_SHORTEST_CUT = 45  # a line cut at an earlier comma says too little

_BRACKETED = r"(?:\([^()]*\)|\[[^\[\]]*\])"
_ASIDE = re.compile(
    rf"\s*{_BRACKETED}(?!\w)|{_BRACKETED}"
)  # one that begins a word leaves the space before it
_WORD = re.compile(r"[^\W\d_]+")
_MARKUP = re.compile(r"[\\{}<>|=\[\]()_*#^]|''")
_LAST_ABBREVIATION = re.compile(r"\b(т\. ?[пд]|др|etc|usw|it[pd]|enz)$")
_FOOTNOTE = re.compile(r"(?<=[a-zß-ÿ]{3})(?!Wiki)[A-ZÀ-Þ][a-zß-ÿ].*")  # extracts glue it to the last word
# A full stop after a short word may end an abbreviation.
_SENTENCE_END = re.compile(r"(?<=\w{5})\. (?=[A-ZÀ-ÞА-Я])|\. —")


def chosen_senses(word: str, senses: Sequence[str], labels: Labels) -> list[str]:
    """Those that the labels name come first. `-` there ends the list, and `-words` drops a sense."""
    named: list[str] = []
    rest = list(senses)
    for choice in labels.senses.get(word, ()):
        phrase = choice.removeprefix("-").strip()
        found = [sense for sense in senses if phrase in sense or phrase in shorten(sense)]
        if phrase and not found:
            raise ValueError(f"No sense of {word} has {phrase!r}. It has: {' | '.join(senses)}")
        if choice.startswith("-"):
            rest = [sense for sense in rest if sense not in found]
        else:
            named.append(found[0])
    lines: dict[str, None] = {}
    for sense in (*named, *rest):
        line = shorten(sense)
        if len(lines) < MOST_SENSES and line and (sense in named or _is_fit(word, sense, line, labels)):
            lines[line] = None
    return list(lines)


def shorten(sense: str) -> str:
    """One line without asides, cut between clauses where it can be. Empty if markup is left in it."""
    while _ASIDE.search(sense):
        sense = _ASIDE.sub("", sense)
    line = re.sub(r" (?=[,.])|(?<=,) ?,", "", " ".join(_FOOTNOTE.sub("", sense).split()))
    line = _SENTENCE_END.split(line)[0].strip(" .,;:—–-")
    line = _LAST_ABBREVIATION.sub(r"\g<0>.", line)
    if len(line) > LONGEST:
        head = line[: LONGEST - 1]
        if head.rfind(";") >= _SHORTEST_CUT // 3:
            line = head.rpartition(";")[0].rstrip()
        else:
            line = head.rpartition(", " if head.rfind(", ") >= _SHORTEST_CUT else " ")[0].rstrip(" ,;:") + "…"
    return "" if _MARKUP.search(line) else line


def _is_fit(word: str, sense: str, line: str, labels: Labels) -> bool:
    fold = labels.alphabet.fold
    words = {fold(each) for each in _WORD.findall(sense)} - {word}
    says_more = any(len(each) > 2 and fold(each) != word for each in _WORD.findall(line))
    return says_more and not any(labels.unfit.fullmatch(each) or labels.offends(each) for each in words)
