"""A file or a paste that came with no command, and the key that makes it a list."""

import re
import unicodedata
from itertools import count

from bot.chat.handlers.words import questions, rights
from bot.chat.handlers.words.editor import MAX_NAME, RESERVED_NAMES
from bot.chat.handlers.words.requests import Request, check_file
from bot.chat.play.sources import plain_name, visible_lists
from bot.chat.visit import Visit
from games.words.shipped import LANGUAGES

# Two letters together, or a Chinese character: no square or sudoku move has either.
_WORD = re.compile(r"[^\W\d_]{2}|[\u4e00-\u9fff]")
_TITLE = re.compile(r"[^\W\d_]+ \d+[a-z]?:?")  # `Unit 4`, `Lektion 2b:`


def is_paste(visit: Visit) -> bool:
    """Whether this is a private message of several lines, most of which have words."""
    lines = [line for line in visit.event.text.splitlines() if line.strip()]
    wordy = sum(_WORD.search(line) is not None for line in lines)
    return visit.event.kind == "text" and not visit.group and wordy > 1 and 2 * wordy > len(lines)


async def offer(visit: Visit, before: str = "") -> bool:
    """Offer to make a list of the event's file or text, if the sender may load one."""
    if not (rights.may_own(visit) or await rights.administered(visit)):
        return False
    t, file = visit.t, visit.event.file
    check_file(visit, file)
    taken = {each.name for each in await visible_lists(visit)}
    name = _named_after(file.name if file else _title(visit.event.text))
    if not name or (not file and name in taken):
        stem = t.plain("words.offer.name")
        name = next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)
    request = Request("load", name, file=file, text="" if file else visit.event.text, offered=True)
    if questions.is_whole(visit, request):
        own = any(each.personal and each.name == name for each in await visible_lists(visit))
        text = before + t("words.offer.again" if own else "words.offer.new", name=name)
        label = t.plain("words.button.replace" if own else "words.button.make")
        questions.ask(visit, text, request, "option", {"whole": label}, cancel=False)
    return True


def _title(paste: str) -> str:
    first = paste.strip().splitlines()[0].strip()
    return first if _TITLE.fullmatch(first) else ""


def _named_after(title: str) -> str:
    """`Unit 3 (final).xlsx` gives `unit-3-final`."""
    stem = re.sub(r"\.\w{1,5}$", "", title)
    kept = "".join(char if char == "_" or unicodedata.category(char)[0] in "LMN" else " " for char in stem)
    name = re.sub(r"^[\W_]+", "", plain_name(kept))[:MAX_NAME].rstrip("-")
    return f"{name}-1" if name in (*RESERVED_NAMES, *LANGUAGES) else name
