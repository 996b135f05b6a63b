"""The text of each setting, from the environment and `.env`.

A slip is refused and not skipped, since a skipped PUZZLEBOT_ALLOWED opens a private bot to everyone.
"""

import io
import math
import os
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from bot.cli.console import BAD_USAGE, fail
from games.files.text import UNMARKED, Decoded, decode

PREFIX = "PUZZLEBOT_"
MAX_BYTES = 2**20


def read_settings(fields: Collection[str]) -> dict[str, str]:
    """By field. The environment wins over the file, unless its value is empty."""
    names = {PREFIX + field.upper(): field for field in fields}
    given: dict[str, str] = {}
    for name, value in [*_read_file().items(), *os.environ.items()]:
        if value or name.upper() not in given:
            given[name.upper()] = value
    for name in sorted(given.keys() - names.keys()):
        meant = _meant_by(name, [field.upper() for field in fields])
        # Under another prefix it may be another program's, so it matters only if ours is missing.
        if meant and (name.startswith(PREFIX) or meant not in given):
            fail(f"{ascii(name[:60])[1:-1]} is not a setting; did you mean {meant}?", BAD_USAGE)
    return {field: given[name] for name, field in names.items() if name in given}


def _meant_by(name: str, endings: list[str]) -> str | None:
    head, ending = name[: len(PREFIX)], name[len(PREFIX) - 1 :].lstrip("_")
    if not get_close_matches(head, [PREFIX], cutoff=0.8) or ending.startswith("TEST_"):
        return None
    near = ["ALLOWED"] if ending.startswith("ALLOW") else get_close_matches(ending, endings, cutoff=0.75)
    return PREFIX + near[0] if near else None


def _read_file() -> dict[str, str]:
    sound = []
    content, encoding = _text_of(Path(".env"))
    for entry in parse_stream(io.StringIO(content.replace("\ufeff", ""), newline=None)):
        if problem := _problem_with(entry, encoding):
            text = entry.original.string
            blank_lines = text[: -len(text.lstrip())].count("\n")
            # The line itself is not shown, as it may hold the token.
            fail(f".env, line {entry.original.line + blank_lines}: {problem}", BAD_USAGE)
        if entry.value:  # an empty line from the example must not undo one that was added above it
            sound.append(entry.original.string)
    return {name: value or "" for name, value in dotenv_values(stream=io.StringIO("".join(sound))).items()}


def _problem_with(entry: Binding, encoding: str) -> str | None:
    """Lines that are meant for other programs are their own affair."""
    if PREFIX not in (entry.original.string if entry.error else entry.key or "").upper():
        return None
    if entry.key is None or entry.value is None or not entry.key[0].isalpha():
        return "write it as PUZZLEBOT_NAME=value, and close any quotes"
    if not encoding.startswith("utf") and not entry.value.isascii():
        return "it is not UTF-8; save the file as UTF-8"
    return None


def _text_of(path: Path) -> Decoded:
    try:
        if not path.exists() or path.is_dir():  # a folder of this name is a virtual environment
            return Decoded("", "utf-8")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        fail(f"cannot read {path}: {error.strerror}", BAD_USAGE)
    if len(content) > MAX_BYTES:
        fail(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MB", BAD_USAGE)
    decoded = decode(content, (*UNMARKED, "cp1252"), mess=math.inf)
    if not decoded or "\0" in decoded.text or (b"=" in content and "=" not in decoded.text):
        fail(f"{path} is not text, or mixes encodings; save it as UTF-8", BAD_USAGE)
    return decoded
