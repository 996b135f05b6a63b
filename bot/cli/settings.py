"""Settings, from flags, the environment and `.env`, in that order.

A misspelt setting is refused and not skipped, since a skipped PUZZLEBOT_ALLOWED opens a private bot
to everyone.
"""

import io
import os
import re
from collections.abc import Collection
from datetime import UTC, tzinfo
from difflib import get_close_matches
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, ValidationInfo, field_validator

from bot.chat.zones import zone_name, zone_named
from bot.cli.console import BAD_USAGE, fail
from bot.store.engine.connections import database_url, sqlite_path
from bot.store.errors import StoreError
from games.files.text import UNMARKED, WINDOWS, Decoded, decode

_TOKEN = re.compile(r"[0-9]{1,20}:[A-Za-z0-9_-]{1,200}")
_ID = re.compile(r"-?[0-9]{1,16}")
_SECRET = re.compile(r"[A-Za-z0-9_-]{1,256}")
_ADDRESS = re.compile(
    r"(?:\[([0-9A-Fa-f:.]{2,45})\]|((?:[A-Za-z0-9_-]{1,63}\.){0,9}[A-Za-z0-9_-]{1,63})):([0-9]{1,5})"
)

Address = tuple[str, int]

PREFIX = "PUZZLEBOT_"
MAX_BYTES = 2**20


def _is_url(text: str, schemes: tuple[str, ...]) -> bool:
    try:
        address = urlsplit(text)
        return address.scheme in schemes and bool(address.hostname) and address.port != 0 and " " not in text
    except ValueError:
        return False


class Settings(BaseModel):
    """The operator's settings. Each value arrives as text, and is checked and converted here."""

    model_config = ConfigDict(str_strip_whitespace=True)

    token: SecretStr | None = None
    database: str = Field(default_factory=lambda: str(user_data_path("puzzlebot") / "puzzlebot.db"))
    admins: frozenset[int] = frozenset()
    allowed: frozenset[int] = frozenset()
    timezone: str = "UTC"
    api_url: str | None = None
    pacing: Literal["on", "off"] = "on"
    own_lists: Literal["on", "off"] = "on"
    send_rate: float = 30
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    listen: Address = ("127.0.0.1", 8080)
    metrics_listen: Address | None = None

    @field_validator("admins", "allowed", mode="before")
    @classmethod
    def _read_ids(cls, value: str) -> frozenset[int]:
        words = re.findall(r"[^\s,;]+", value)
        if wrong := next((word for word in words if not _ID.fullmatch(word)), None):
            raise ValueError(f"{wrong[:30]!r} is not a Telegram id; send /whoami to the bot to learn one")
        return frozenset(map(int, words))

    @field_validator("allowed")
    @classmethod
    def _need_an_id(cls, value: frozenset[int]) -> frozenset[int]:
        if not value:
            raise ValueError("it holds no id; list who may play, or remove the setting to let everyone")
        return value

    @field_validator("database")
    @classmethod
    def _read_database(cls, value: str) -> str:
        try:
            if path := sqlite_path(database_url(value)):
                path.resolve()  # fails on a loop of links, or a name that the system cannot spell
        except (StoreError, RuntimeError) as error:
            raise ValueError(str(error)) from None
        return value

    @field_validator("timezone")
    @classmethod
    def _read_zone(cls, value: str) -> str:
        if name := "UTC" if value.upper() in ("UTC", "ETC/UTC") else zone_name(value):
            return name
        raise ValueError(f"{value[:40]!r} is not a time zone; use a name such as Europe/Berlin")

    @field_validator("api_url")
    @classmethod
    def _read_url(cls, value: str) -> str:
        if not _is_url(value, ("http", "https")):
            raise ValueError("it must be a URL such as http://127.0.0.1:8081")
        return value

    @field_validator("webhook_url")
    @classmethod
    def _read_webhook(cls, value: str, info: ValidationInfo) -> str:
        # Only a Bot API server of one's own delivers over plain HTTP.
        schemes = ("http", "https") if info.data.get("api_url") else ("https",)
        if not _is_url(value, schemes):
            raise ValueError("it must be a public HTTPS URL such as https://bot.example.com/telegram")
        own_server = urlsplit(info.data.get("api_url") or "").hostname not in (None, "api.telegram.org")
        if not own_server and (port := urlsplit(value).port) not in (None, 443, 80, 88, 8443):
            raise ValueError(f"Telegram does not call port {port}; use 443, 80, 88 or 8443")
        return value

    @field_validator("webhook_secret", mode="before")
    @classmethod
    def _read_secret(cls, value: str) -> str:
        if not _SECRET.fullmatch(value := value.strip()):
            raise ValueError("it must be 1 to 256 of the characters A-Z, a-z, 0-9, _ and -")
        return value

    @field_validator("listen", "metrics_listen", mode="before")
    @classmethod
    def _read_address(cls, value: str) -> Address:
        match = _ADDRESS.fullmatch(value.strip())
        if not match or not 0 < int(match[3]) < 2**16:
            raise ValueError(f"{value[:40]!r} is not a host and a port, such as 127.0.0.1:8080")
        return match[1] or match[2], int(match[3])

    @field_validator("metrics_listen")
    @classmethod
    def _keep_metrics_apart(cls, value: Address, info: ValidationInfo) -> Address:
        if info.data.get("webhook_url") and value == info.data.get("listen"):
            raise ValueError(f"it must differ from {PREFIX}LISTEN, which is public")
        return value

    @field_validator("send_rate", mode="before")
    @classmethod
    def _read_rate(cls, value: str) -> str:
        text = value.strip()
        if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", text) or not 1 <= float(text) <= 100_000:
            raise ValueError(f"{text[:40]!r} is not a number of messages a second, from 1 to 100000")
        return text

    @field_validator("pacing", "own_lists", mode="before")
    @classmethod
    def _ignore_case(cls, value: str) -> str:
        return value.strip().lower()

    @property
    def zone(self) -> tzinfo:
        return zone_named(self.timezone) or UTC

    def checked_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            fail(f"{PREFIX}TOKEN is not set. Get a token from @BotFather, and put it in .env.", BAD_USAGE)
        if not _TOKEN.fullmatch(token):
            fail(
                f"{PREFIX}TOKEN is malformed. It looks like 123456:ABC-def, as @BotFather gave it.", BAD_USAGE
            )
        return token


def load_settings(**flags: str | None) -> Settings:
    """Flags that are None are not given. A wrong setting ends the command with one line."""
    flags = {name: value for name, value in flags.items() if value is not None}
    # An empty value means the default.
    texts = {name: text for name, text in read_settings(Settings.model_fields).items() if text}
    try:
        return Settings.model_validate(texts | flags)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0])
        source = f"--{field.replace('_', '-')}" if field in flags else PREFIX + field.upper()
        fail(f"{source}: {first['msg'].removeprefix('Value error, ')}", BAD_USAGE)


def read_settings(fields: Collection[str]) -> dict[str, str]:
    """The text of each setting that is given, by field.

    The environment wins over `.env`, unless its value is empty.
    """
    names = {PREFIX + field.upper(): field for field in fields}
    given: dict[str, str] = {}
    for name, value in [*_read_file().items(), *os.environ.items()]:
        if value or name.upper() not in given:
            given[name.upper()] = value
    for name in sorted(given.keys() - names.keys()):
        meant = _meant_by(name, [field.upper() for field in fields])
        # A name without our prefix may be another program's, so it counts as a slip only if our setting is
        # missing.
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
    """What is wrong with a line of `.env`, if anything. Lines for other programs are not judged."""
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
    decoded = decode(content, (*UNMARKED, *WINDOWS, "cp1252"))
    if not decoded or "\0" in decoded.text or (b"=" in content and "=" not in decoded.text):
        fail(f"{path} is not text, or mixes encodings; save it as UTF-8", BAD_USAGE)
    return decoded
