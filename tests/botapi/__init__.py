"""A strict Bot API server on loopback, with people to talk to the bot.

    async with BotApi() as api, BotProcess(api, tmp_path, admins="7") as bot:
        ann = api.user("Ann", language="ru", id=7)
        board = await ann.say("/hangman")             # send, and await the bot's answer
        assert "Виселица" in board                    # also .text, .html, .labels, .document
        toast = await ann.press("А")                  # on the newest message with it, or on=board
        board = await ann.next_edit()                 # also next_message(), next(), silence()

        club = api.group("Club", admins=[ann], forum=True)
        member = ann.within(club, topic=club.topic("Games"))
        board = await member.say(f"/wordle@{api.username}")
        await member.say("crane", reply_to=board)
        board.age(hours=49)                           # too old to delete
        club.close_topic()                            # General; also leave(), upgrade(), set_status()

        api.faults.add("sendMessage", chat=ann, status=429, retry_after=1, times=2)
        ann.send("/board")                            # `send...`, `edit` and `tap` do not wait
        await bot.restart(kill=True)
        await ann.next_message()
        assert not api.refused and not api.unanswered

A `Message` never changes: an edit makes another, and `.current` is the latest. So pressing a button
on an old one presses an outdated button. `say` and `press` first skip whatever is still unread.
`message.links` lists what Telegram would turn into a live link or command.
Where Telegram would silently mangle a message (bold in `pre`, an empty button), this server refuses it.
"""

from tests.botapi.chats import Button, File, Message, Toast
from tests.botapi.faults import Flood
from tests.botapi.people import Group, Person, User
from tests.botapi.process import BotProcess, free_port
from tests.botapi.server import BotApi, until

__all__ = [
    "BotApi",
    "BotProcess",
    "Button",
    "File",
    "Flood",
    "Group",
    "Message",
    "Person",
    "Toast",
    "User",
    "free_port",
    "until",
]
