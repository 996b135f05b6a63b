"""The server's own strictness, seen through stock python-telegram-bot."""

import asyncio
import sys
from pathlib import Path

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LocalServer
from telegram import Bot, BotCommandScopeAllGroupChats, InlineKeyboardButton, InlineKeyboardMarkup, error
from telegram.request import HTTPXRequest

from tests.botapi import BotApi, BotProcess, Flood, until
from tests.botapi.errors import ApiError
from tests.botapi.markup import inline_keyboard, parse
from tests.botapi.updates import SECRET_HEADER, is_loopback

ECHO = (sys.executable, str(Path(__file__).parents[1] / "benchmarks" / "echo_bot.py"))
KEYS = InlineKeyboardMarkup([[InlineKeyboardButton("💡 Hint", callback_data="hint")]])


@pytest.fixture
async def api():
    async with BotApi() as api:
        yield api


@pytest.fixture
async def bot(api):
    request = HTTPXRequest(httpx_kwargs={"trust_env": False, "verify": False})  # plain HTTP: skip the CA file
    urls = {"base_url": f"{api.url}/bot", "base_file_url": f"{api.url}/file/bot"}
    async with Bot(api.token, request=request, get_updates_request=request, **urls) as bot:
        yield bot


@pytest.fixture
def ann(api):
    ann = api.user("Ann")
    ann.send("/start")
    return ann


async def texts(bot, **params):
    return [update.message.text for update in await bot.get_updates(**params)]


def test_entities_count_utf16_units():
    assert parse(" 🟩<b>a&lt;&#x27;</b> &nbsp; & ", "HTML") == (
        "🟩a<' &nbsp; &",
        [{"type": "bold", "offset": 2, "length": 3}],
    )
    assert len(parse("&amp;" * 4096, "HTML")[0]) == 4096


@pytest.mark.parametrize(
    "html",
    [
        "a<br>b",
        "1 < 2",
        "<b>a",
        "a</b>",
        "<b><i>a</b></i>",
        "<pre><b>a</b></pre>",
        "a" * 4097,
        "<b>a</b>" * 101,
    ],
    ids=lambda html: html[:20],
)
def test_bad_html_is_refused(html):
    with pytest.raises(ApiError):
        parse(html, "HTML")


def test_keyboard_limits():
    key = {"text": "a", "callback_data": "я" * 32}
    assert inline_keyboard({"inline_keyboard": [[key] * 8] * 12 + [[key] * 4]})
    bad_keys = [key | {"text": ""}, key | {"callback_data": "я" * 33}, {"text": "a"}]
    for rows in [[[key] * 9], [[key]] * 101, *([[bad]] for bad in bad_keys)]:
        with pytest.raises(ApiError):
            inline_keyboard({"inline_keyboard": rows})


async def test_updates_stay_until_an_offset_confirms_them(api, bot, ann):
    ann.send("two")
    assert await texts(bot, limit=1) == ["/start"]
    assert await texts(bot) == ["/start", "two"]
    assert await texts(bot, offset=api.updates.last["update_id"], allowed_updates=["message"]) == ["two"]
    ann.edit(ann.send("three"), "four")
    assert await texts(bot, offset=-1) == ["three"]


async def test_the_earlier_of_two_pollers_gets_a_conflict(api, bot):
    first = asyncio.create_task(bot.get_updates(timeout=5))
    await until(lambda: api.calls[-1].params.get("timeout"))
    await bot.get_updates()
    with pytest.raises(error.Conflict):
        await first


async def test_a_press_is_answered_once_and_edits_the_board(api, bot, ann):
    sent = await bot.send_message(ann.id, "<b>one</b>", parse_mode="HTML", reply_markup=KEYS)
    board = await ann.next_message()
    press = ann.tap("Hint")
    query = (await bot.get_updates())[-1].callback_query
    assert (query.data, query.message.reply_markup, api.unanswered) == ("hint", KEYS, [press])
    await query.answer("Look")
    await sent.edit_text("two")
    assert "Look" in await press.answer
    assert (board.html, (await ann.next_edit()).text, board.current.labels) == ("<b>one</b>", "two", [])
    with pytest.raises(error.BadRequest, match="too old"):
        await query.answer()
    assert [call.method for call in api.refused] == ["answerCallbackQuery"]


async def test_errors_of_circumstance_are_not_held_against_the_bot(api, bot, ann):
    sent = await bot.send_message(ann.id, "one")
    with pytest.raises(error.BadRequest, match="not modified"):
        await sent.edit_text("one")
    (await ann.next_message()).delete()
    with pytest.raises(error.BadRequest, match="to edit not found"):
        await sent.edit_text("two")
    kicked, basic = api.group(), api.group(basic=True)
    ann.block()
    kicked.kick_bot()
    for chat, why in [(ann, "blocked"), (kicked, "kicked"), (api.user("Bob"), "initiate")]:
        with pytest.raises(error.Forbidden, match=why):
            await bot.send_message(chat.id, "hello")
    upgraded = basic.upgrade()
    with pytest.raises(error.ChatMigrated, match=str(upgraded.id)):
        await bot.send_message(basic.id, "hello")
    assert (await bot.get_updates())[-1].message.migrate_from_chat_id == basic.id
    assert not api.refused


async def test_privacy_mode_hides_talk(api, bot):
    member = api.user().within(api.group())
    for text in ["talk", "/early", "/other@other_bot", f"/mine@{api.username}"]:
        member.send(text)
    await bot.send_message(member.chat.id, "board")
    member.send("/late")
    reply = member.send("reply", reply_to=await member.next())
    assert await texts(bot) == [f"/mine@{api.username}", "/late", "reply"]
    with pytest.raises(error.BadRequest, match="thread not found"):
        await bot.send_message(member.chat.id, "board", message_thread_id=reply.json["message_thread_id"])


async def test_a_forum_and_its_members(api, bot, ann):
    club = api.group(admins=[ann], forum=True, privacy=False)
    topic = club.topic("Games")
    ann.within(club, topic=topic, anonymous=True).send_sticker()
    message = (await bot.get_updates())[-1].message
    await message.reply_text("hello")
    assert (message.sender_chat.id, (await club.next()).topic) == (club.id, topic)
    assert (await bot.get_chat(club.id)).is_forum
    assert ann.id in [admin.user.id for admin in await bot.get_chat_administrators(club.id)]
    assert (await bot.get_chat_member(club.id, api.user("Bob").id)).status == "left"
    await bot.leave_chat(club.id)
    assert (await bot.get_updates())[-1].my_chat_member.new_chat_member.status == "left"


async def test_one_old_message_fails_a_whole_deletion(bot, ann):
    numbers = [(await bot.send_message(ann.id, text)).id for text in ("old", "new")]
    (await ann.next_message()).age(hours=49)
    with pytest.raises(error.BadRequest, match="can't be deleted"):
        await bot.delete_messages(ann.id, numbers)
    assert len(ann.chat.from_bot) == 2
    await bot.delete_messages(ann.id, numbers[1:])
    assert [message.text for message in ann.chat.from_bot] == ["old"]


async def test_a_closed_general_topic(api, bot):
    club = api.group(forum=True)
    club.close_topic()
    with pytest.raises(error.BadRequest, match=r"(?i)topic_closed"):
        await bot.send_message(club.id, "hello")
    await bot.send_message(club.id, "hello", message_thread_id=club.topic("Games"))


async def test_what_the_bot_is_not_told_of_members(api, bot):
    club, ann, bob = api.group(), api.user("Ann"), api.user("Bob")
    club.set_status(ann, "administrator", anonymous=True)
    assert ann.id not in [admin.user.id for admin in await bot.get_chat_administrators(club.id)]
    assert (await bot.get_chat_member(club.id, ann.id)).is_anonymous
    assert not await bot.get_updates(allowed_updates=["message", "chat_member"])
    club.leave(bob, announced=False)
    assert not await bot.get_updates()
    club.set_bot_status("administrator")
    club.leave(ann, announced=False)
    assert [update.chat_member.new_chat_member.status for update in await bot.get_updates()] == ["left"]


async def test_a_new_supergroup_seems_to_add_the_bot(api, bot):
    upgraded = api.group(basic=True).upgrade()
    assert (await bot.get_updates())[0].my_chat_member.chat.id == upgraded.id


async def test_being_found(api, bot, ann):
    await bot.set_my_description("x" * 512, "de")
    assert api.descriptions == {"de": "x" * 512}
    with pytest.raises(error.BadRequest):
        await bot.set_my_short_description("x" * 121)
    api.group().add_bot_by_link(ann, "play")
    assert (await bot.get_updates())[-1].message.text == f"/start@{api.username} play"


async def test_files_go_both_ways(bot, ann):
    await bot.send_document(ann.id, b"word\n", filename="list.txt")
    assert (await ann.next_message()).document.content == b"word\n"
    file = await bot.get_file(ann.send_file("a.txt", b"mine").document.id)
    assert await file.download_as_bytearray() == b"mine"
    with pytest.raises(error.BadRequest, match="too big"):
        await bot.get_file(ann.send_file("b.txt", b"", size=21 * 2**20).document.id)


async def test_commands_are_checked(api, bot):
    await bot.set_my_commands([("top", "Лучшие")], BotCommandScopeAllGroupChats(), "ru")
    assert api.commands == {("all_group_chats", "ru"): {"top": "Лучшие"}}
    with pytest.raises(error.BadRequest):
        await bot.set_my_commands([("Top", "Best")])


async def test_json_bodies_wrong_tokens_and_unknown_methods(api, ann):
    async with aiohttp.ClientSession(api.url) as session:
        for path, status in [(f"{api.token}/sendMessage", 200), ("1:a/getMe", 401), (f"{api.token}/no", 404)]:
            async with session.post(f"/bot{path}", json={"chat_id": ann.id, "text": "hi"}) as response:
                assert response.status == status


async def test_a_misspelt_parameter_is_refused(reference_data, bot, ann):
    with pytest.raises(error.BadRequest, match="parsemode"):
        await bot.send_message(ann.id, "hello", api_kwargs={"parsemode": "HTML"})


@pytest.mark.filterwarnings("ignore:.*retry_after")
async def test_flood_limits(api, bot, ann):
    api.flood = Flood(per_second=0.01, burst=1)
    await bot.send_message(ann.id, "one")
    with pytest.raises(error.RetryAfter):
        await bot.send_message(ann.id, "two")


async def test_faults_and_an_outage(api, bot, ann):
    for text, how in [("a", {"status": 502}), ("b", {"drop": "before"}), ("c", {"drop": "after"})]:
        api.faults.add("sendMessage", chat=ann, **how)
        with pytest.raises(error.NetworkError):
            await bot.send_message(ann.id, text)
    await api.down()
    with pytest.raises(error.NetworkError):
        await bot.send_message(ann.id, "d")
    await api.up()
    await bot.send_message(ann.id, "e")
    assert [message.text for message in ann.chat.from_bot] == ["c", "e"]


async def test_a_webhook_is_retried_on_the_next_target(api, bot, ann):
    seen = []

    async def receive(request):
        seen.append((request.path, request.headers[SECRET_HEADER], (await request.json())["message"]["text"]))
        return web.Response(status=int(request.match_info["status"]))

    app = web.Application()
    app.router.add_post("/{status}", receive)
    async with LocalServer(app) as server:
        api.balance(str(server.make_url("/500")), str(server.make_url("/200")))
        await bot.set_webhook(str(server.make_url("/404")), secret_token="key")
        await until(lambda: not api.updates.pending)
        with pytest.raises(error.Conflict):
            await bot.get_updates()
        await bot.delete_webhook()
    assert seen == [("/500", "key", "/start"), ("/200", "key", "/start")]


def test_what_counts_as_loopback():
    assert is_loopback("http://127.0.0.1:8080/hook")
    assert not any(map(is_loopback, ["", "http://127.0.0.1.invalid/", "http://127.0.0.1@host.invalid/"]))


async def test_a_process_is_killed_restarted_and_stopped(api, ann, tmp_path):
    async with BotProcess(api, tmp_path, command=ECHO) as process:
        assert "/start" in await ann.next_message()
        await until(lambda: not api.updates.pending)
        await process.restart(kill=True)
        assert "again" in await ann.say("again")
        assert await process.stop() == 0
    assert not api.refused
