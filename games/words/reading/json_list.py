"""JSON and JSON Lines: arrays of words, of rows or of objects, and maps from word to clue."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

from games.words.reading import headings
from games.words.reading.entries import Entries, Row, Unreadable, too_many_words
from games.words.reading.grammar import is_number, is_word
from games.words.reading.limits import MAX_COLUMNS, MAX_DEPTH, MAX_WORDS, SPARE
from games.words.reading.sampling import HALF, LONG_LINE, MOST, SAMPLE, share
from games.words.reading.sheets import Sheet, read_sheets

# `[Animals]` is a title, not JSON.
_START = re.compile(r"""(?:\[\s*+(?:["'\[{\]]|(?:-?[\d.]++|null|true|false)\s*+,)|\{\s*+["'}])""")
# Around a value: spaces, comments, and the fence of a block that was copied from a chat.
_SPACE = re.compile(r"(?:\s++|//.*+|```\w*+)*+")
# Strings, which stay, and the comments and trailing commas that people leave in JSON.
_LOOSE = re.compile(r'("(?:[^"\\]++|\\.?)*+"?)|//[^\n]*+|,(?=\s*+[\]}])', re.DOTALL)
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)

_FEW_KEYS = 4  # an object with fewer keys may only wrap the list
_FIRST_SENSES = 5


class _Rows(Sequence[Row]):
    """Items as rows, made as they are read, so that a large list is not held twice."""

    def __init__(self, items: Sequence[Any], keys: Sequence[str] = ()) -> None:
        self.items = items
        self.keys = keys

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        item = self.items[index]
        if isinstance(item, dict) and self.keys:
            return index + 1, [_text(item.get(key)) for key in self.keys]
        return index + 1, [*map(_text, item)] or [""] if isinstance(item, list | tuple) else [_text(item)]


def read_json(text: str, entries: Entries, language: str | None, column: str | None) -> bool:
    """Read the text if it is JSON, and say whether it was."""
    if not _START.match(text, _end_of_space(text, 0)):
        return False
    value = _parse(text)
    sheets = list(islice(_sheets("", value), MAX_COLUMNS + 1))
    if len(sheets) > MAX_COLUMNS:
        raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
    if column is None:
        sheets = [sheet for sheet in sheets if _holds_the_words(sheet)] or sheets
    read_sheets(sheets, entries, language, column)
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value[:SAMPLE]):
        entries.column = None
    return True


def _holds_the_words(sheet: Sheet) -> bool:
    return headings.spelt(sheet.name.rpartition(".")[2]) in ("words", "wordlist", "word list", "слова")


def _parse(text: str) -> Any:
    # Counted first, since a parser would build every one of them.
    if text.count("[") + text.count("{") > MAX_WORDS + SPARE or text.count(",") > 2 * MAX_WORDS:
        raise _too_deep() if re.search(r"(?:[\[{]\s*+){17}", text[:LONG_LINE]) else too_many_words()
    try:
        try:
            values = list(_values(text))
        except json.JSONDecodeError:
            values = list(_values(_LOOSE.sub(lambda found: found[1] or " ", text)))
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise Unreadable("bad_json", line=error.lineno, position=error.colno) from None
    level = [value for value in values if isinstance(value, list | dict)]
    for _ in range(MAX_DEPTH):
        children = (item.values() if isinstance(item, dict) else item for item in level)
        level = [child for group in children for child in group if isinstance(child, list | dict)]
    if level:
        raise _too_deep()
    return values[0] if len(values) == 1 else values


def _values(text: str) -> Iterator[Any]:
    position = 0
    while (position := _end_of_space(text, position)) < len(text):
        value, position = _DECODER.raw_decode(text, position)
        yield value


def _end_of_space(text: str, position: int) -> int:
    return found.end() if (found := _SPACE.match(text, position)) else position


def _too_deep() -> Unreadable:
    return Unreadable("too_deep", limit=MAX_DEPTH)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | dict):
        return "; ".join(filter(None, map(_text, value.values() if isinstance(value, dict) else value)))
    return "" if value is None else f"({json.dumps(value)})"  # so that `true` is no word


def _sheets(name: str, value: Any) -> Iterator[Sheet]:
    if len(value) > MAX_WORDS + SPARE:
        raise too_many_words()
    if isinstance(value, list):
        yield from _array_sheets(name, value)
        return
    inner = {key: item for key, item in value.items() if isinstance(item, list | dict) and item}
    if not inner or len(inner) > MAX_COLUMNS or _is_map_of_records(value) or _is_map_of_senses(value):
        yield _map_sheet(name, value)
    elif _are_columns(inner):
        yield Sheet(name, _Rows(list(zip_longest(*inner.values()))), list(inner))
    else:
        for key, item in inner.items():
            yield from _sheets(f"{name}.{key}" if name else key, item)


def _array_sheets(name: str, items: list[Any]) -> Iterator[Sheet]:
    head = items[:SAMPLE]
    if share(isinstance(item, dict) for item in head) > HALF:
        keys = list(dict.fromkeys(key for item in head if isinstance(item, dict) for key in item))
        groups = [key for key in keys if headings.word_rank(key) == 2 and isinstance(_first(head, key), list)]
        if groups:  # as in [{"topic": "animals", "words": [...]}, ...]
            lists = (item.get(groups[0]) for item in items if isinstance(item, dict))
            yield from _sheets(name, [word for words in lists if isinstance(words, list) for word in words])
        elif len(keys) > MAX_COLUMNS:
            raise Unreadable("too_many_columns", limit=MAX_COLUMNS)
        else:
            yield Sheet(name, _Rows(items, keys), keys)
    elif any(isinstance(item, list) for item in head):
        yield Sheet(name, _Rows(items))
    else:
        yield Sheet(name, _Rows(items), ())


def _first(items: Sequence[Any], key: str) -> Any:
    return next(item[key] for item in items if isinstance(item, dict) and key in item)


def _are_columns(lists: dict[str, Any]) -> bool:
    """As in {"words": [...], "clues": [...]}."""
    clued = any(headings.clue_rank(key) is not None for key in lists)
    arrays = all(isinstance(item, list) for item in lists.values())
    return clued and arrays and len({*map(len, lists.values())}) == 1


def _is_map_of_records(value: dict[str, Any]) -> bool:
    """As in {"cat": {"clue": "a pet"}, ...}."""
    records = list(islice(value.values(), SAMPLE))
    if len(value) < _FEW_KEYS and any(headings.word_rank(key) == 2 for key in value):
        return False
    return all(
        isinstance(item, dict) and any(headings.is_known(k) and isinstance(v, str) for k, v in item.items())
        for item in records
    )


def _is_map_of_senses(value: dict[str, Any]) -> bool:
    """As in {"cat": ["a small pet", "a jazz player"], ...}."""
    if not all(isinstance(item, list) and not headings.is_known(key) for key, item in value.items()):
        return False
    return (
        share(
            isinstance(sense, str) and " " in sense
            for item in value.values()
            for sense in item[:_FIRST_SENSES]
        )
        > MOST
    )


def _map_sheet(name: str, value: dict[str, Any]) -> Sheet:
    keys = list(islice(value, SAMPLE))
    if all(isinstance(item, dict) for item in value.values()):
        fields = list(dict.fromkeys(field for key in keys for field in value[key]))[: MAX_COLUMNS - 1]
        if not any(headings.word_rank(field) == 2 for field in fields):
            records, fields = [{**item, "word": key} for key, item in value.items()], ["word", *fields]
            return Sheet(name, _Rows(records, fields), fields)
        return Sheet(name, _Rows(list(value.values()), fields), fields)
    if share(map(is_word, keys)) < HALF:
        return Sheet(name, _Rows(list(value.items())), ("key", "value"))
    clued = (
        share(not isinstance(value[key], bool) and not is_number(_text(value[key])) for key in keys) > HALF
    )
    return Sheet(name, _Rows(list(value.items())), ("word", "clue" if clued else "value"))
