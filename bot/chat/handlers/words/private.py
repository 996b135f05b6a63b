"""What only a manager may read, such as the log of changes. It is sent to their private chat."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from bot.chat.events import NEW_MESSAGE, is_anonymous
from bot.chat.handlers.words.editor import Editor, blocked_lines
from bot.chat.handlers.words.requests import Request
from bot.chat.replies import Button, Buttons, Declined, Reply
from bot.chat.visit import Visit
from bot.store import people

LINK = "words"
MAX_TEXT = 3500

LOG_LENGTH = 20

_ACTIONS = "load replace add drop undo remove block unblock default no_default export link no_link"


class Item(NamedTuple):
    text: str
    document: Sequence[str] = ()
    buttons: Buttons = ()


def link_button(visit: Visit) -> Button:
    """A key, shown in a group, that opens the group's lists in the private chat."""
    url = visit.services.platform.link(f"{LINK}_{visit.event.chat}")
    return Button(visit.t.plain("words.button.private"), url=url)


def check_reachable(visit: Visit, command: str) -> None:
    """Refuse an anonymous administrator, who has no private chat.

    The refusal has a button, since a press carries their real id.
    """
    if is_anonymous(visit.player.id):
        send = Button(visit.t.plain("words.button.send_me"), NEW_MESSAGE + command)
        raise Declined(visit.t("words.anonymous"), [[send]])


def deliver(visit: Visit, subject: str, items: Sequence[Item]) -> None:
    for index, item in enumerate(items):
        # Asking again replaces what is still unsent, so that large files cannot pile up.
        mark = f"{subject}:{index}"
        visit.effects.replies.append(
            Reply(visit.player.id, item.text, item.buttons, merge=mark, document=item.document)
        )


def send(visit: Visit, scope: int, command: str, *items: Item) -> None:
    """Send the items to the manager's private chat.

    A bot cannot write to someone who never wrote to it, so a group is also told the `command` that asks for
    them there.
    """
    deliver(visit, f"{command}:{scope}", items)
    if visit.group:
        command += " for=group" if visit.is_operator else ""
        visit.say(visit.t("words.sent_in_private", command=command), [[link_button(visit)]])


async def log_lines(editor: Editor, zone: tzinfo | None, limit: int) -> list[str]:
    """HTML, newest first."""
    db, t, lines = editor.db, editor.t, list[str]()
    for deed in await people.latest_audit(db, editor.chat, _ACTIONS.split(), limit):
        if deed.actor is None or is_anonymous(deed.actor):
            who = t.plain("words.log.nobody" if deed.actor is None else "words.log.anonymous")
        else:
            profile = await people.profile(db, deed.actor)
            who = f"{profile.name if profile else '?'} ({deed.actor})"
        when = f"{datetime.fromtimestamp(deed.created, zone):%Y-%m-%d %H:%M}"
        what = t(f"words.action.{deed.action}")
        lines.append(t("words.log.line", when=when, who=who, what=what, detail=deed.detail).strip())
    return lines


async def send_log(visit: Visit, editor: Editor, _request: Request) -> None:
    t = visit.t
    check_reachable(visit, "/words log")
    lines = await log_lines(editor, visit.local_time().tzinfo, LOG_LENGTH)
    if not lines:
        visit.say(t("words.log.empty"))
        return
    while sum(map(len, lines)) > MAX_TEXT:
        lines.pop()
    send(visit, editor.chat, "/words log", Item("\n".join([t("words.log.title"), *lines])))


async def send_blocked(visit: Visit, editor: Editor, _request: Request) -> None:
    t = visit.t
    check_reachable(visit, "/words blocked")
    text = "\n".join(await blocked_lines(editor))
    if not text:
        visit.say(t("words.blocked.empty"))
    elif len(text) <= MAX_TEXT:
        send(visit, editor.chat, "/words blocked", Item(t("words.blocked.text", lines=text)))
    else:
        send(visit, editor.chat, "/words blocked", Item(t("words.blocked.file"), ("blocked.txt", text)))
