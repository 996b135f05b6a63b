"""Answers from something that is not a Bot API server."""

import asyncio
import os
from base64 import b64encode

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import NetworkError

from bot.telegram.client import (
    CannotServe,
    TokenRejected,
    WrongApiUrl,
    WrongSetting,
    authorities,
    call,
    make_bot,
    username_of,
)
from bot.telegram.server import insist

TOKEN = "1:hunter2"
PAGE = f"<html>Nothing at /bot{TOKEN}</html>"
ME = '{"result": {"id": 1, "is_bot": true, "first_name": "B", "username": "b_bot"}, "ok": true}'


@pytest.fixture
def answers():
    return []


@pytest.fixture
async def root(answers, caplog):
    async def answer(request):
        status, text = answers.pop(0)
        return web.Response(status=status, text=text)

    application = web.Application()
    application.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(application, host="127.0.0.1") as server:
        yield str(server.make_url("/"))
    assert not any(record.exc_info for record in caplog.get_records("call"))


@pytest.fixture
async def bot(root):
    bot = make_bot(TOKEN, root)
    await bot.request.initialize()
    yield bot
    await bot.request.shutdown()


@pytest.mark.parametrize(
    ("status", "text"),
    [
        *((status, PAGE) for status in (200, 401, 404)),
        *((200, text) for text in ("", "[]", '{"ok": true}', '{"ok": true, "result": 5}')),
        (404, '{"detail": "Not Found"}'),
        (404, '{"ok": false, "error_code": 404, "description": "Not Found"}'),
    ],
)
async def test_a_wrong_url_is_not_blamed_on_the_token(answers, root, bot, status, text):
    answers += [(status, text)] * 2
    message = rf"^PUZZLEBOT_API_URL does not answer like a Bot API server \(HTTP {status}\)"
    with pytest.raises(WrongApiUrl, match=message):
        await username_of(TOKEN, root)
    with pytest.raises(WrongApiUrl, match=message):
        await insist(bot.initialize)


async def test_a_wrong_token_is_not_blamed_on_the_url(answers, root):
    answers.append((401, '{"ok": false, "error_code": 401, "description": "Unauthorized"}'))
    with pytest.raises(TokenRejected):
        await username_of(TOKEN, root)


async def test_a_start_waits_for_a_server_behind_a_proxy(answers, root, bot):
    answers += [(502, PAGE), (502, PAGE), (200, ME)]
    with pytest.raises(CannotServe, match="HTTP 502"):
        await username_of(TOKEN, root)
    await insist(bot.initialize)
    assert bot.username == "b_bot"


@pytest.mark.parametrize("status", [200, 400, 403, 404, 502])
async def test_a_page_while_serving_is_an_outage(answers, bot, status):
    answers.append((status, PAGE))
    with pytest.raises(NetworkError, match=rf"Bot API server \(HTTP {status}\)$") as raised:
        await call(bot, "sendMessage", {"chat_id": 1, "text": "hello"})
    assert "hunter2" not in str(raised.value)


async def test_an_answer_that_is_cut_short_is_an_outage(answers, bot):
    answers.append((200, '{"ok":true,"result":[{"upd'))
    with pytest.raises(NetworkError, match="broken JSON"):
        await call(bot, "getUpdates", {})


async def test_a_file_may_be_a_page_but_an_error_page_is_no_file(answers, root, bot):
    answers += [(200, PAGE), (502, PAGE)]
    assert await bot.request.retrieve(root) == PAGE.encode()
    with pytest.raises(NetworkError, match="HTTP 502"):
        await bot.request.retrieve(root)


@pytest.fixture
def proxy(monkeypatch):
    def set_proxy(**variables):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_proxy


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "ALL_PROXY"])
@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ("socks5h://ann:hunter2@127.0.0.1:1080", "SOCKS"),
        ("http://ann:hunter2/x@127.0.0.1:3128", "percent-encoded"),
        ("http://ann:12#hunter2@127.0.0.1:3128", "percent-encoded"),
    ],
)
def test_a_proxy_that_cannot_work_is_named_without_its_password(proxy, name, value, advice):
    proxy(**{name: value})
    with pytest.raises(WrongSetting, match=f"{name} .*{advice}") as raised:
        make_bot(TOKEN, "https://api.invalid")
    assert "hunter2" not in str(raised.value)


async def test_a_proxy_gets_its_password_and_its_refusal_does_not_show_it(proxy):
    heard = []

    async def refuse(reader, writer):
        heard.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as server:
        proxy(HTTPS_PROXY=f"ann:hunter2%40@127.0.0.1:{server.sockets[0].getsockname()[1]}")
        with pytest.raises(CannotServe, match="407") as raised:
            await username_of(TOKEN, "https://api.invalid")  # only the proxy hears this name
    assert b64encode(b"ann:hunter2@") in heard[0] and "hunter2" not in str(raised.value)


def test_there_are_authorities_to_trust_where_the_system_has_none(monkeypatch, tmp_path):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    assert authorities().cert_store_stats()["x509_ca"] > 50
