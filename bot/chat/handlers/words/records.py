"""What managers read in private besides reports: who changed what, and the blocked words."""

from datetime import datetime, tzinfo

from bot.chat.events import is_anonymous
from bot.chat.handlers.words import private
from bot.chat.handlers.words.blocks import blocked_lines
from bot.chat.handlers.words.editor import Editor
from bot.chat.handlers.words.private import MAX_TEXT, Item
from bot.chat.handlers.words.requests import Request
from bot.chat.visit import Visit
from bot.store import audit, people

LOG_LENGTH = 20

_ACTIONS = "load replace add drop undo remove block unblock default no_default export link no_link"


async def log_lines(editor: Editor, zone: tzinfo | None, limit: int) -> list[str]:
    """HTML, newest first."""
    db, t, lines = editor.db, editor.t, list[str]()
    for deed in await audit.latest(db, editor.chat, _ACTIONS.split(), limit):
        if deed.actor is None or is_anonymous(deed.actor):
            who = t.plain("words.log.nobody" if deed.actor is None else "words.log.anonymous")
        else:
            profile = await people.profile(db, deed.actor)
            who = f"{profile.name if profile else '?'} ({deed.actor})"
        when = f"{datetime.fromtimestamp(deed.created, zone):%Y-%m-%d %H:%M}"
        what = t(f"words.action.{deed.action}")
        lines.append(t("words.log.line", when=when, who=who, what=what, detail=deed.detail).strip())
    return lines


async def log(visit: Visit, editor: Editor, _request: Request) -> None:
    t = visit.t
    private.check_reachable(visit, "/words log")
    lines = await log_lines(editor, visit.local_time().tzinfo, LOG_LENGTH)
    if not lines:
        visit.say(t("words.log.empty"))
        return
    while sum(map(len, lines)) > MAX_TEXT:
        lines.pop()
    private.send(visit, editor.chat, "/words log", Item("\n".join([t("words.log.title"), *lines])))


async def blocked(visit: Visit, editor: Editor, _request: Request) -> None:
    t = visit.t
    private.check_reachable(visit, "/words blocked")
    text = "\n".join(await blocked_lines(editor))
    if not text:
        visit.say(t("words.blocked.empty"))
    elif len(text) <= MAX_TEXT:
        private.send(visit, editor.chat, "/words blocked", Item(t("words.blocked.text", lines=text)))
    else:
        private.send(
            visit, editor.chat, "/words blocked", Item(t("words.blocked.file"), ("blocked.txt", text))
        )
