"""Telegram as it is: whom the bot heeds, where its answers land, and what it may ask."""

import asyncio

import pytest

from bot.chat.events import Attachment
from bot.chat.services import PlatformError
from bot.locales import Html, escape, translator
from tests.botapi.markup import automatic_links

LIVE = ["t.me/joinspam", "@someone", "/giveup", "#tagged", "пример.рф", "4111 1111 1111 1111"]
INVISIBLE = ["\u3164", "\u200b\u200d", "\u2800", "\ufe0f \u00ad"]
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@pytest.mark.parametrize("text", LIVE)
def test_users_text_is_inert_but_exact_in_code(text):
    assert automatic_links(text) and not automatic_links(escape(text))
    assert escape(text).replace("\u2060", "") == text
    assert Html(f"<code>{escape(text)}</code>") == f"<code>{text}</code>"
    assert automatic_links(translator("en")("game.not_yours", name=text, command="wordle")) == ["/wordle"]


@pytest.mark.parametrize("text", ["Ann", "J. R. R.", "and/or", "words.txt", "3.5", "🦊", "1,000", " ", ""])
def test_other_text_is_left_alone(text):
    assert escape(text) == text


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_stored_name_that_does_not_show_gets_a_stand_in(name):
    assert escape(name) == "?"


async def test_names_on_boards_show_and_stay_text_while_the_bots_own_link_is_live(rig):
    club = rig.api.group(privacy=False)
    for name in [*LIVE, INVISIBLE[0]]:
        board = await rig.api.user(name).within(club).say("/snake")
        assert not board.links and (name if name in LIVE else "?") in board.text.replace("\u2060", "")
    assert f"t.me/{rig.api.username}" in (await rig.api.user().say("/challenge crane")).links


async def test_bots_forwards_and_service_messages_are_no_requests(rig):
    [walker] = await rig.walkers(1)
    ann, robot, club = walker.person, rig.api.user("Robot"), rig.api.group(privacy=False)
    robot.profile["is_bot"] = True
    for sender in (robot, robot.within(club)):
        sender.send("/snake")
    ann.within(club).forward("/snake")
    for note in ("gift", "chat_background_set", "forum_topic_created", "a_kind_from_the_future"):
        ann.send_content({note: {}})
    await rig.quiet()
    assert (len(ann.chat.from_bot), robot.chat.from_bot, club.from_bot) == (1, [], [])
    for text in ("/giveup", "u"):
        ann.forward(text)
    walker.step()
    await rig.assert_exact(walker)
    ann.forward(PUZZLE)
    await rig.quiet()
    assert "Sudoku" in ann.chat.from_bot[-1]


async def test_answers_stay_under_a_channels_post(rig):
    club = rig.api.group(privacy=False)
    ann, post = rig.api.user().within(club), club.channel_post("News")
    board = await ann.say("/snake", reply_to=post)
    await ann.press(data="+/help", on=board)
    assert board.thread == (await ann.next_message()).thread == post.id


async def test_each_writer_to_a_channel_is_answered_in_their_own_topic(rig):
    chat = rig.api.direct_messages()
    for user in (rig.api.user(), rig.api.user()):
        writer = user.within(chat, topic=user.id)
        board = await writer.say("/snake")
        await writer.press(data="+/help", on=board)
        assert board.topic == (await writer.next_message()).topic == user.id
    assert not rig.api.errors


async def test_administrators_are_known_where_the_bot_may_not_ask_about_members(rig):
    ann, bob = rig.api.user(), rig.api.user()
    club, role = rig.api.group(admins=[ann]), rig.host.runtime.services.platform.role
    bob.within(club)
    assert await role(club.id, bob.id) == "member"
    club.hides_members = True
    assert [await role(club.id, user.id) for user in (ann, bob)] == ["admin", "stranger"]


async def test_a_self_hosted_server_needs_local_mode_and_the_log_says_so(rig, tmp_path, caplog, monkeypatch):
    api, download = rig.api, rig.host.runtime.services.platform.download
    file = Attachment(api.store_file("words.txt", b"crane").id)
    api.serves_files = False
    with pytest.raises(PlatformError):
        await download(file, 100)
    assert "--local" in caplog.text
    api.local_folder = tmp_path / "near"
    assert (await download(file, 100), await download(file, 2)) == (b"crane", b"cra")
    api.local_folder = tmp_path / "on another machine"
    monkeypatch.setattr("pathlib.Path.write_bytes", lambda *_: None)
    with pytest.raises(PlatformError):
        await download(file, 100)
    assert "at the same path" in caplog.text and api.token.partition(":")[2] not in caplog.text


async def test_polling_does_not_spin_where_an_empty_answer_comes_at_once(rig):
    rig.api.holds_polls = False
    await rig.api.user().say("/whoami")
    before, start = rig.api.counts["getUpdates"], asyncio.get_running_loop().time()
    await rig.api.user().say("/whoami")
    assert rig.api.counts["getUpdates"] - before <= 3 + 2 * (asyncio.get_running_loop().time() - start)
