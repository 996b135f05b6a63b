"""The Bot API client: python-telegram-bot's `Bot` over aiohttp, with its proxy and its certificates.

The library's default HTTP back end spends most of a move's processor time on its connection pool.
"""

import json
import re
import ssl
import time
import warnings
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import Any, cast
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
from pydantic_core import to_json
from telegram import Bot, User
from telegram.error import (
    BadRequest,
    ChatMigrated,
    EndPointNotFound,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBDeprecationWarning, PTBUserWarning
from yarl import URL

READ_TIMEOUT = 20.0
UPLOAD_TIMEOUT = 120.0
MAX_CONNECTIONS = 256
MAX_RESPONSE_BYTES = 21 * 2**20  # a little over the largest file that Telegram hands out

_JSON = {"Content-Type": "application/json"}
_REFUSALS = {400: BadRequest, 401: InvalidToken, 403: Forbidden, 404: InvalidToken}
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_SUCCESS = re.compile(rb'\{"ok": ?true, ?"result":')


TELEGRAM_URL = "https://api.telegram.org"
# A call by `do_api_request` reports a revoked token as a missing method.
TOKEN_ERRORS = (InvalidToken, EndPointNotFound)


PATIENCE = 10.0


class WrongProxy(ValueError):
    """A proxy setting that cannot be used. The message is for the operator, and holds no password."""


def authorities() -> ssl.SSLContext:
    """The certificates to trust: the system's, and certifi's for a Python that finds none, as on macOS."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(url: str) -> URL | None:
    """The proxy that the environment names for this URL. It is read once, since aiohttp would read it on a
    thread for every request.
    """
    address, proxies = urlsplit(url), getproxies()
    host = address.hostname or ""
    try:
        local = ip_address(host).is_loopback
    except ValueError:
        local = host == "localhost"
    kind = address.scheme if address.scheme in proxies else "all"
    if local or kind not in proxies or proxy_bypass(host):
        return None
    name, given = f"{kind.upper()}_PROXY", proxies[kind].strip()
    if given.lower().startswith("socks") and "://" in given:
        raise WrongProxy(f"{name} names a SOCKS proxy, which is not supported. Name an HTTP proxy.")
    try:
        proxy = URL(given if "://" in given else f"http://{given}")
        if proxy.scheme in ("http", "https") and proxy.host and proxy.path_qs == "/" and not proxy.fragment:
            return proxy
    except ValueError:
        pass
    raise WrongProxy(
        f"{name} must be a URL such as http://USER:PASSWORD@proxy.example:3128, "
        "with any / # ? or @ in the password percent-encoded."
    )


class NotBotApi(NetworkError):
    """An answer that is not the Bot API's, such as a web page.

    A proxy sends one during an outage, so a serving bot tries again.
    """

    def __init__(self, status: int) -> None:
        super().__init__(f"the URL does not answer like a Bot API server (HTTP {status})")
        self.status = status


def _is_answer(status: int, content: bytes) -> bool:
    """Whether this is an answer of the Bot API. python-telegram-bot (PTB) goes by the status alone, and takes
    any 404 for a wrong token.
    """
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
        self._date = ("", 0.0)  # the last answer's Date header, and when it came

    def server_time(self) -> float | None:
        """The present time by the server's clock, if its answers tell."""
        header, received = self._date
        try:
            return parsedate_to_datetime(header).timestamp() + time.monotonic() - received
        except ValueError:
            return None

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
        """In place of PTB's own parser, which logs a traceback and the whole payload."""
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
        """Make a call with plain JSON parameters, leaving out those that are None.

        PTB's conversions would take a twentieth of a move's time.
        """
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
        self._date = (response.headers.get("Date", ""), time.monotonic())
        return status, payload


class CannotServe(Exception):
    """A reason to stop, in one line for the operator."""


class WrongSetting(CannotServe):
    """A wrong setting, which no restart will cure."""


class WrongApiUrl(WrongSetting):
    def __init__(self, status: int) -> None:
        super().__init__(
            f"PUZZLEBOT_API_URL does not answer like a Bot API server (HTTP {status}). "
            "Give the server's root, without /bot."
        )


class TokenRejected(WrongSetting):
    def __init__(self) -> None:
        super().__init__("Telegram rejected PUZZLEBOT_TOKEN. Copy it again from @BotFather.")


class _BotElsewhere(Bot):
    """A bot on a server that the operator named.

    Its first call, `getMe`, shows whether that is a Bot API server.
    """

    __slots__ = ()

    async def get_me(self, **options: Any) -> User:
        try:
            return await super().get_me(**options)
        except NotBotApi as error:
            if error.status >= 500 or error.status in (408, 429):  # a proxy, whose server may come back
                raise
            raise WrongApiUrl(error.status) from None
        except InvalidToken as error:
            if error.message.startswith("Not Found"):  # a wrong path; a wrong token is "Unauthorized"
                raise WrongApiUrl(404) from None
            raise
        except (AttributeError, KeyError, TypeError):  # the result is not a user
            raise WrongApiUrl(200) from None


def make_bot(token: str, api_url: str | None) -> Bot:
    warnings.filterwarnings("ignore", "Please use 'Bot.", PTBUserWarning)
    warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)
    root = (api_url or TELEGRAM_URL).rstrip("/")
    try:
        request = AiohttpRequest(root, token)
    except WrongProxy as error:
        raise WrongSetting(str(error)) from None
    kind = Bot if root == TELEGRAM_URL else _BotElsewhere
    return kind(token, f"{root}/bot", f"{root}/file/bot", request=request, get_updates_request=request)


async def call(bot: Bot, method: str, parameters: dict[str, Any]) -> Any:
    return await cast(AiohttpRequest, bot.request).call(f"{bot.base_url}/{method}", parameters)


async def username_of(token: str, api_url: str | None) -> str:
    bot = make_bot(token, api_url)
    await bot.request.initialize()
    try:
        return (await bot.get_me(read_timeout=PATIENCE)).username or ""
    except TOKEN_ERRORS:
        raise TokenRejected from None  # the error's own text holds the token
    except TelegramError as error:
        cause = " ".join(error.message.replace(token.partition(":")[2], "…").split())[:200]
        raise CannotServe(f"the Bot API did not answer: {cause}") from None
    finally:
        await bot.request.shutdown()
