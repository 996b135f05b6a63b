"""aiohttp as python-telegram-bot's HTTP back end. The default one spends most of a move's CPU on its pool."""

import json
import re
from typing import Any

import aiohttp
from pydantic_core import to_json
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TimedOut,
)
from telegram.request import BaseRequest, RequestData

from bot.telegram.route import authorities, proxy_for

READ_TIMEOUT = 20.0
UPLOAD_TIMEOUT = 120.0
MAX_CONNECTIONS = 256
MAX_RESPONSE_BYTES = 21 * 2**20  # a little over the largest file that Telegram hands out

_JSON = {"Content-Type": "application/json"}
_REFUSALS = {400: BadRequest, 401: InvalidToken, 403: Forbidden, 404: InvalidToken}
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_SUCCESS = re.compile(rb'\{"ok": ?true, ?"result":')


class NotBotApi(NetworkError):
    """A web page, say. A proxy sends one during an outage, so a bot that is serving tries again."""

    def __init__(self, status: int) -> None:
        super().__init__(f"the URL does not answer like a Bot API server (HTTP {status})")
        self.status = status


def _is_answer(status: int, content: bytes) -> bool:
    """Checked here, since PTB goes by the status alone and takes any 404 for a wrong token."""
    succeeded = 200 <= status < 300
    if succeeded and _SUCCESS.match(content):  # the usual answer is not parsed twice
        return True
    try:
        answer = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return (
        isinstance(answer, dict) and answer.get("ok") is succeeded and (not succeeded or "result" in answer)
    )


def _json_body(parameters: dict[str, Any]) -> dict[str, Any]:
    return {"data": to_json(parameters), "headers": _JSON}


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    if not data.contains_files:
        return _json_body(data.parameters)
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return {"data": form}


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str, token: str) -> None:
        self._proxy = proxy_for(api_url)
        self._secure = api_url.lower().startswith("https:") or bool(
            self._proxy and self._proxy.scheme == "https"
        )
        self._secret = token.partition(":")[2]
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            connector = aiohttp.TCPConnector(
                limit=MAX_CONNECTIONS, ssl=authorities() if self._secure else True
            )
            self._session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """PTB's own logs a traceback and the whole payload."""
        try:
            answer: dict[str, Any] = json.loads(payload.decode(errors="replace"))
        except (ValueError, RecursionError):
            raise NetworkError("the answer is broken JSON") from None
        return answer

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, int | float) else READ_TIMEOUT
        if method == "GET" or (request_data and request_data.contains_files):
            seconds = UPLOAD_TIMEOUT
        return await self._exchange(method, url, seconds, _body(request_data))

    async def call(self, url: str, parameters: dict[str, Any]) -> Any:
        """For plain JSON, where None means left out. PTB's conversions would cost a twentieth of a move."""
        body = _json_body({name: value for name, value in parameters.items() if value is not None})
        status, payload = await self._exchange("POST", url, READ_TIMEOUT, body)
        answer = self.parse_json_payload(payload)
        if answer["ok"]:
            return answer["result"]
        details = answer.get("parameters") or {}
        if supergroup := details.get("migrate_to_chat_id"):
            raise ChatMigrated(supergroup)
        if seconds := details.get("retry_after"):
            raise RetryAfter(seconds)
        raise _REFUSALS.get(status, NetworkError)(answer.get("description") or f"HTTP {status}")

    async def _exchange(
        self, method: str, url: str, seconds: float, body: dict[str, Any]
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("the connection pool is closed")
        timeout = aiohttp.ClientTimeout(total=seconds)
        try:
            async with self._session.request(
                method, url, proxy=self._proxy, timeout=timeout, **body
            ) as response:
                content = bytearray()
                while len(content) <= MAX_RESPONSE_BYTES and (chunk := await response.content.readany()):
                    content += chunk
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            # Some of these quote the URL, which holds the token, or the proxy's, which holds its password.
            cause = _CREDENTIALS.sub("", f"{type(error).__name__}: {error}")
            raise NetworkError(cause.replace(self._secret, "…")) from None
        status, payload = response.status, bytes(content)
        is_download = method == "GET" and status == 200
        if not is_download and not _is_answer(status, payload):
            raise NotBotApi(status)
        return status, payload
