"""The parameters of a call, however they were encoded."""

import functools
import json
import os
import re
from pathlib import Path

from aiohttp import web

from tests.botapi.errors import mistake


class Params(dict):
    """A form gives every value as text and JSON gives it typed, so each is read by its kind."""

    def text(self, name):
        return str(self.get(name, ""))

    def integer(self, name, default=None):
        if name not in self:
            if default is None:
                raise mistake(f"{name} is empty")
            return default
        if not re.fullmatch(r"-?[0-9]{1,18}", str(self[name])):
            raise mistake(f"{name} must be an integer")
        return int(self[name])

    def flag(self, name):
        return self.text(name).lower() in ("true", "yes", "1")

    def structure(self, name, kind=dict):
        value = self.get(name, kind())
        try:
            value = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            value = None
        if not isinstance(value, kind):
            raise mistake(f"can't parse {name} JSON object")
        return value


async def read_params(request):
    try:
        if request.content_type == "application/json":
            body = json.loads(await request.read() or b"{}")
        else:
            body = {name: _upload(value) for name, value in (await request.post()).items()}
    except ValueError:
        raise mistake("can't parse the request's body") from None
    if not isinstance(body, dict):
        raise mistake("the request's body must be an object")
    return Params({**request.query, **body})


def _upload(value):
    """An uploaded file becomes a pair of its name and content."""
    if not isinstance(value, web.FileField):
        return value
    with value.file:
        return value.filename, value.file.read()


@functools.cache
def _specification(folder):
    methods = json.loads(Path(folder, "telegram", "api.json").read_bytes())["methods"]
    return {name: {field["name"] for field in method.get("fields", [])} for name, method in methods.items()}


def check_names(method, params):
    """Telegram ignores a misspelt parameter; with its specification at hand, we refuse one."""
    if folder := os.environ.get("PUZZLEBOT_REFERENCE_DATA"):
        attached = {name for name in params if f"attach://{name}" == params.get("document")}
        if unknown := params.keys() - _specification(folder)[method] - attached:
            raise mistake(f"{method} has no parameter {', '.join(sorted(unknown))}")
