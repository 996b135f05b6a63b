"""Answers from something that is not a Bot API server."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from telegram.error import NetworkError

from bot.telegram.api import CannotServe, TokenRejected, WrongApiUrl, call, make_bot
from bot.telegram.check import username_of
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
