"""aiohttp as python-telegram-bot's HTTP back end. The default one spends most of a move's CPU on its pool."""

import json
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

READ_TIMEOUT = 20.0
UPLOAD_TIMEOUT = 120.0
MAX_CONNECTIONS = 256
MAX_RESPONSE_BYTES = 21 * 2**20  # a little over the largest file that Telegram hands out

_JSON = {"Content-Type": "application/json"}


def _proxy_for(url: str) -> str | None:
    """Read once: aiohttp would look at the environment, on a thread, for every request."""
    address = urlsplit(url)
    host = address.hostname or ""
    try:
        local = ip_address(host).is_loopback
    except ValueError:
        local = host == "localhost"
    return None if local or proxy_bypass(host) else getproxies().get(address.scheme)


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    if not data.contains_files:
        return {"data": json.dumps(data.parameters).encode(), "headers": _JSON}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=media_type)
    return {"data": form}


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str, token: str) -> None:
        self._proxy = _proxy_for(api_url)
        self._secret = token.partition(":")[2]
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS), cookie_jar=aiohttp.DummyCookieJar()
            )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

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
        if self._session is None:
            raise NetworkError("the connection pool is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else READ_TIMEOUT
        if method == "GET" or (request_data and request_data.contains_files):
            seconds = UPLOAD_TIMEOUT
        timeout = aiohttp.ClientTimeout(total=seconds)
        try:
            async with self._session.request(
                method, url, proxy=self._proxy, timeout=timeout, **_body(request_data)
            ) as response:
                content = bytearray()
                while len(content) <= MAX_RESPONSE_BYTES and (chunk := await response.content.readany()):
                    content += chunk
                return response.status, bytes(content)
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            # Some of these quote the URL, which holds the token.
            raise NetworkError(f"{type(error).__name__}: {error}".replace(self._secret, "…")) from None
