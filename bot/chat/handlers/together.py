"""Starting what a group plays together: a shared board, and one whose word a member sets in private.

`/wordle group mine` gives a link. Following it makes the member's next text the word, and a job then posts
the board in the group.
"""

import json
import re
from typing import NamedTuple

from bot.chat.events import Event
from bot.chat.options import GameRequest, group_id
from bot.chat.play import finding, frame, starting
from bot.chat.play.playing import refuse
from bot.chat.play.session import Terms, encode_setup
from bot.chat.play.slots import Mode
from bot.chat.replies import Button, Declined, Reply
from bot.chat.services import PlatformError
from bot.chat.visit import Visit
from bot.locales import translator
from bot.store import games, people
from bot.store.people import Group
from bot.views.parts import spelt
from bot.views.registry import CHALLENGES, VIEWS
from bot.views.view import AnyView
from games.game import Options, Refusal
from games.words.languages import record
from games.words.meanings import mask
from games.words.shipped import LANGUAGES, offensive, shipped

JOB = "set_word"
CANCEL = "cancel"  # in place of the link's fields
MAX_CLUE = 200  # characters

_WAITS_FOR_WORD = 900  # seconds
_BEFORE_CLUE = re.compile(r"\s*(?:\n|\s[-–—]|[-–—]\s|[–—:=,])\s*")


class Setting(NamedTuple):
    """The board that a member is setting a word for. Stored as JSON, so a new field needs a default."""

    kind: str
    chat: int
    topic: int
    level: str
    language: str
    since: float


async def start_command(view: AnyView, visit: Visit) -> None:
    """The command of a game that a group can share."""
    game, t = view.game, visit.t
    request = await starting.typed_request(visit, game)
    if not request.mine:
        if game.always_shared:
            await _tell_of_privacy_mode(visit)
        await starting.start(visit, view, request)
    elif not visit.group:
        raise Declined(t("start.group_only"))
    elif not await starting.resume(visit, game.kind, Mode.FREE, visit.group.id):
        name = visit.player.name or t.plain("top.anonymous")
        visit.say(t("together.offer", name=name), [[frame.set_word_button(visit, t, game.kind, request)]])


async def _tell_of_privacy_mode(visit: Visit) -> None:
    """Tell an administrator, once for a group, how members can answer without replying."""
    group = visit.group
    try:
        if group is None or group.told_of_privacy or not await visit.administers(group.id):
            return
        if not await visit.services.platform.hears_talk(group.id):
            visit.say(visit.t("together.hear_talk"))
    except PlatformError:  # a tip must not keep the game from starting
        return
    people.change_group(visit.changes, group.id, told_of_privacy=True)


async def follow_link(visit: Visit, fields: list[str]) -> None:
    t = visit.t
    match fields:
        case [kind, chat, topic, level, language] if (
            kind in CHALLENGES
            and level in ("", *VIEWS[kind].game.levels)
            and language in LANGUAGES
            and re.fullmatch(r"-?[0-9]{1,16}", topic)
        ):
            setting = Setting(kind, group_id(chat) or 0, int(topic), level, language, visit.now)
        case _:
            _remember(visit, None)
            visit.show(t("together.cancelled"))
            return
    group = await _group_of(visit, setting)
    _remember(visit, setting)
    question = t("together.ask", group=group.title, game=t(f"{kind}.name"), language=record(language).name)
    others = [
        Button(t.plain(f"{other}.name"), f"/start {frame.SET_LINK}_{other}_{chat}_{topic}__{language}")
        for other in CHALLENGES
        if other != kind
    ]
    visit.show(question, [[*others, Button(t.plain("together.cancel"), f"/start {frame.SET_LINK}_{CANCEL}")]])


def _remember(visit: Visit, setting: Setting | None) -> None:
    visit.player = visit.player._replace(setting=json.dumps(setting) if setting else None)
    people.change_player(visit.changes, visit.player.id, setting=visit.player.setting)


async def _group_of(visit: Visit, setting: Setting) -> Group:
    """The group, if the player is in it and it has no such board open."""
    group = await people.group(visit.db, setting.chat)
    if group and group.moved_to:
        group = await people.group(visit.db, group.moved_to)
    if group is None or not await visit.belongs_to(group.id):
        raise Declined(visit.t("together.not_a_member"))
    if await _is_open(visit, group.id, setting):
        raise Declined(visit.t("together.board_open", game=visit.t(f"{setting.kind}.name")))
    return group


async def _is_open(visit: Visit, chat: int, setting: Setting) -> bool:
    records = await games.open_games(visit.db, chat)
    return any((each.kind, each.topic) == (setting.kind, setting.topic) for each in records)


async def take_word(visit: Visit) -> bool:
    """Whether this private text was awaited as a group's word. It is not once the player has played on."""
    if not visit.player.setting or await finding.quoted_game(visit):
        return False
    setting = Setting(*json.loads(visit.player.setting))
    played_on = any(each.record.touched > setting.since for each in await finding.open_here(visit))
    if played_on or not 0 <= visit.now - setting.since <= _WAITS_FOR_WORD:
        return False
    word, clue = _word_and_clue(visit, setting.language)
    view, words = VIEWS[setting.kind], shipped(setting.language)
    options = Options(level=setting.level or None, shared=True, secret=word, clue=clue, clue_shown=bool(clue))
    setup = view.game.deal(options, visit.services.rng(), words)
    if isinstance(setup, Refusal):
        raise refuse(visit, view, setup)
    group = await _group_of(visit, setting)
    _remember(visit, None)
    text = json.dumps([setting, word, encode_setup(setting.kind, setup)])
    visit.effects.jobs.append(
        Event("job", group.id, visit.event.sender, setting.topic, command=JOB, text=text)
    )
    return True


def _word_and_clue(visit: Visit, language: str) -> tuple[str, str]:
    t, words, text = visit.t, shipped(language), visit.event.text.strip()
    typed, clue = [*_BEFORE_CLUE.split(text, maxsplit=1), ""][:2]
    # Two words may be meant as a phrase. A longer text can only be a word and its clue.
    if not clue and len(text.split()) > 2:
        typed, clue = text.split(maxsplit=1)
    word, clue = words.alphabet.clean(typed), " ".join(clue.split())
    if not word or " " in word:
        raise Declined(t("together.one_word"))
    if len(clue) > MAX_CLUE:
        raise Declined(t("together.long_clue", limit=MAX_CLUE, count=len(clue)))
    said = {word, *map(words.alphabet.fold, re.findall(r"[^\W\d_]+", clue))}
    if not said.isdisjoint(offensive(language)):
        raise Declined(t("together.offensive"))
    if not words.accepts(word):
        raise Declined(
            t("together.unknown", word=words.alphabet.upper(typed[:30]), language=record(language).name)
        )
    return word, mask(clue, language, word)


async def post_board(visit: Visit) -> None:
    """The job in the group's chat. The setter hears how it went in private."""
    stored, word, setup = json.loads(visit.event.text)
    setting, player, group = Setting(*stored), visit.player, visit.group
    if group is None:
        return
    t = translator(player.language or player.spoken)
    allowed = starting.is_on(visit, setting.kind) and group.topic in (None, setting.topic)
    if not allowed or await _is_open(visit, group.id, setting):
        text = t("together.not_sent", group=group.title, game=t(f"{setting.kind}.name"))
    else:
        request = GameRequest(level=setting.level or None, shared=True, language=setting.language)
        terms = Terms(
            again=request.command(setting.kind),
            language=setting.language,
            secret=word,
            everywhere=False,
            unscored="set",
            screen_language=visit.t.language,
        )
        await starting.begin(visit, setting.kind, setup, terms, owner=group.id, setter=player.id)
        text = t("together.sent", group=group.title, word=spelt(shipped(setting.language).alphabet, word))
    visit.effects.replies.append(Reply(player.id, text))
