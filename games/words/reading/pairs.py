"""The parts of one line: a word and its clue, or several entries."""

import re

from games.words.reading import grammar

# A dash that another follows is a plural with no ending: `das Fenster, - = window`.
DASH = re.compile(r"\s(?:--?|[–—=]|[-=]>|→)\s(?![-–—=]\s)|\t|(?<![.…])(?:\.{4,}+|…{2,}+)\s?(?=\w)")
# A hyphen with a space on one side, or between two scripts.
_TIGHT = r"(?<=[^\W\d_])-\s|(?<!,)\s-(?=[Ѐ-ӿ]{3}|[^\W\d_]{4})|(?<=[a-zß-ž\])])-(?=[Ѐ-ӿ])|(?<=[Ѐ-ӿ])-(?=[a-z])"
PAIR = re.compile(
    rf"{DASH.pattern}|{_TIGHT}|(?<!,\s)[–—]|[=:＝：]|\s\((?=[^()]*\)$)"
)  # once most lines are pairs
LISTED = re.compile(r"(?:[^,;|\t，、،(]++|\([^()]{,80}\)|\()++")
_CELL_END = re.compile(r',(?! )|[;|\t]|^"')
_OTHER = "\u0386-\u1cff\u3040-\ud7af"  # letters of scripts other than Latin
# Latin letters, perhaps with a transcription, and then those of another script; or the other way round.
_SCRIPTS = re.compile(
    rf"(?=.{{,300}}$)(?:(?=[^{_OTHER}]*[a-z])((?:\[[^\[\]]*+\]|[^{_OTHER}])++)(?<=\s)([^a-z]+)"
    rf"|(?=[^a-z]*[{_OTHER}])([^a-z]++)(?<=\s)([^{_OTHER}]+))",
    re.IGNORECASE,
)


def is_pair(text: str) -> bool:
    """A word, a dash or the like, and its clue, whatever commas the clue has."""
    found = PAIR.search(text)
    if not found or found[0] == "\t" or _CELL_END.search(text, 0, found.start()):
        return False
    if "," in text[: found.start()] and not (DASH.fullmatch(found[0]) or found[0] in ":="):
        return False
    return any(map(str.isalpha, text[: found.start()])) and bool(text[found.end() :].strip(" \t,;"))


def by_script(text: str) -> list[str]:
    """The two sides of `to run бегать`, or nothing."""
    found = _SCRIPTS.fullmatch(text)
    return [side.strip() for side in found.groups() if side] if found else []


def split_pair(text: str, separator: re.Pattern[str] = PAIR) -> tuple[str, str]:
    found = separator.search(text)
    if not found:
        return text, ""
    word, clue = text[: found.start()].strip(), text[found.end() :].strip()
    if not found[0].endswith("("):
        return word, clue
    return (text, "") if grammar.is_note(clue[:-1], word) else (word, clue[:-1])


def items_of(text: str, language: str = grammar.ANY) -> list[str]:
    """What commas divide, but a note stays with its word: `der Tisch, -e, die Lampe, -n` is two."""
    items: list[str] = []
    for found in LISTED.finditer(text):
        if items and _is_note_on(item := found[0].strip(), items[-1], language):
            items[-1] += f", {item}"
        else:
            items.append(found[0].strip())
    return items


def _is_note_on(item: str, entry: str, language: str) -> bool:
    """In a list of words, one that only resembles the one before it is a word too."""
    if len(entry) > grammar.LONGEST or (item.isalpha() and len(item) > 3):
        return False
    is_word = item.isalpha() and len(item) > 2
    return grammar.is_article(item, language) if is_word else grammar.is_note(item, entry)
