"""What surrounds every game's board: the title, and the same controls in the same places."""

import asyncio
from collections.abc import Sequence
from datetime import date
from typing import Any

from bot.chat import keys
from bot.chat.events import NEW_MESSAGE
from bot.chat.keys import Action
from bot.chat.options import GameRequest, read_game_request
from bot.chat.play import ending, practice, scoring, slots
from bot.chat.play.scoring import unscored_reason
from bot.chat.play.session import Session
from bot.chat.play.slots import Mode
from bot.chat.play.standings import name_of
from bot.chat.replies import BOARD, Button
from bot.chat.visit import Visit
from bot.locales import Translator, escape, translator
from bot.store.results import Result
from bot.views.parts import percentage, short_date
from bot.views.view import Board, Key, Scene, rows

PLAY_LINK = "play"
SET_LINK = "set"
# Characters of the Hint key's label that fit a third of a phone's row, besides the cost.
_ROOM_BESIDE_UNDO = 8
# Seconds for which a replaced board stays. In privacy mode, a reply to a deleted one would not reach the bot.
_TIME_TO_FINISH_A_REPLY = 20


def private_link(visit: Visit, kind: str, choice: GameRequest) -> str:
    """A link that starts such a game in private, and credits this group."""
    words = choice.language or choice.word_list.removeprefix("#")
    fields = (PLAY_LINK, kind, str(visit.event.chat), str(choice.size or ""), choice.level or "", words)
    return visit.services.platform.link("_".join(fields))


def set_word_button(visit: Visit, t: Translator, kind: str, request: GameRequest) -> Button:
    """Opens the private chat, where a member types the word for such a board in this group."""
    event, language = visit.event, request.language or visit.word_language
    fields = (SET_LINK, kind, str(event.chat), str(event.topic), request.level or "", language)
    return Button(t.plain("together.set_a_word"), url=visit.services.platform.link("_".join(fields)))


async def scene_of(visit: Visit, session: Session) -> Scene[Any]:
    notes, group, t = session.notes, visit.group, visit.t
    names = {}
    if session.shared:
        t = translator((group and group.language) or session.terms.screen_language)
        movers = session.movers
        names = dict(
            zip(movers, await asyncio.gather(*(name_of(visit, who, t) for who in movers)), strict=True)
        )
    hint = None if session.over else notes.hint
    return Scene(
        session.state,
        t,
        session.over,
        notes.cursor,
        hint,
        notes.stage,
        visit.player.contrast,
        bool(group),
        names,
        visit.player.candidates,
        session.seconds(visit.now) if session.over else None,
        not visit.services.policy.colours,
        notes.burst,
    )


def button_of(key: Key, stem: str = "") -> Button:
    action = Action.MOVE + key.entry if key.entry else Action.NOTHING
    return Button(key.label, NEW_MESSAGE + key.command if key.command else stem + action, style=key.style)


def label(session: Session, t: Translator) -> str:
    """The game's name and mode as plain text, for a button."""
    return " · ".join([t.plain(f"{session.game.kind}.name"), *_mode_details(session, t)])


def _mode_details(session: Session, t: Translator) -> list[str]:
    if session.daily:
        return [t.plain("daily.title", date=short_date(session.daily.day, t))]
    if session.mode is Mode.GROUP_DAY:
        return [short_date(date.fromisoformat(slots.name_in(session.record.slot)), t)]
    if session.mode is Mode.CHALLENGE:
        return [t.plain("challenge.title")]
    return [t.plain("game.shared")] if session.shared else []


async def _title(visit: Visit, session: Session, t: Translator) -> str:
    parts = [f"<b>{t(f'{session.game.kind}.name')}</b>", *_mode_details(session, t)]
    parts += session.view.details(session.state, t)
    if session.terms.list_name:
        parts.append(t("lists.title", name=session.terms.list_name))
    parts += practice.detail(session, t)
    if session.view.tall and (percent := _first_cost(session)):
        parts.append(t("game.hint_cost_short", percent=percent))
    if visit.group and not session.shared:
        parts.append(f"<b>{escape(await name_of(visit, session.record.owner, t))}</b>")
    return " · ".join(parts)


def _footnotes(visit: Visit, session: Session, t: Translator) -> list[str]:
    notes = []
    is_new = session.record.revision == 1 and session.mode is not Mode.PRACTICE
    if is_new and session.game.scored and (reason := unscored_reason(session)):
        notes.append(t(f"game.unscored.{reason}"))
    if not session.view.tall and (percent := _first_cost(session)):
        notes.append(t("game.hint_cost", percent=percent))
    if session.terms.watched and session.game.scored:
        notes.append(t("lists.watched"))
    if visit.group:
        notes.append(t("game.reply_to_shared" if session.shared else "game.reply_to_own"))
    return [f"<i>{note}</i>" for note in notes]


def _hint_cost(session: Session) -> int:
    """The percentage of the points that the next press of Hint costs."""
    (hint, stage), allowance = session.open_hint, session.game.hint_allowance
    spent = not session.shared and sum(session.notes.hints.values()) >= allowance
    if not allowance or spent or unscored_reason(session) or not scoring.is_charged(session, hint, stage + 1):
        return 0
    return 100 // allowance


def _first_cost(session: Session) -> int:
    """A game's first board says what the number on the Hint key means."""
    return _hint_cost(session) if session.record.revision == 1 and not session.over else 0


def _hint_label(session: Session, t: Translator) -> str:
    hint, stage = session.open_hint
    label = t.plain("game.more_hint" if hint and stage < hint.stages else "game.hint")
    if not (percent := _hint_cost(session)):
        return label
    if session.game.undoable and len(label) > _ROOM_BESIDE_UNDO:
        label = label.split()[0]
    return f"{label} −{percentage(percent, t)}"


def _last_keys(
    visit: Visit, session: Session, t: Translator, board: Board
) -> tuple[list[Button], list[Button]]:
    """The key for setting the group's next word, and the finished board's links, such as Meanings."""
    links = [button_of(key) for row in board.keys for key in row if key.command]
    if not (session.shared and session.game.challenges):
        return [], links
    request = read_game_request(visit, session.game, session.terms.again.split()[1:])
    return [set_word_button(visit, t, session.game.kind, request)], links


async def show_more(visit: Visit, session: Session) -> None:
    """The rest of a last screen's keys. They get a message of their own, so that the result stays whole."""
    scene = await scene_of(visit, session)
    _, links = _last_keys(visit, session, scene.t, session.view.board(scene))
    buttons = ending.extras(visit, session, scene, links)
    visit.say(scene.t("game.what_next", game=label(session, scene.t)), rows(buttons, 2))


def _controls(visit: Visit, session: Session, t: Translator, stem: str) -> list[list[Button]]:
    game, row = session.game, []
    if game.has_hints and not session.terms.unaided:
        row.append(Button(_hint_label(session, t), stem + Action.HINT))
    if game.undoable:
        row.append(Button(t.plain("game.undo"), stem + Action.UNDO))
    if session.mode is not Mode.GROUP_DAY:  # it ends by itself
        row.append(Button(t.plain("game.give_up"), stem + Action.GIVE_UP))
    # The group's hunt, its quiz and a member's word cannot be taken into private.
    if not visit.group or not session.terms.again or game.always_shared or session.notes.setter:
        return [row]
    link = private_link(visit, game.kind, read_game_request(visit, game, session.terms.again.split()[1:]))
    return [row, [Button(t.plain("game.in_private"), url=link)]]


async def show_board(
    visit: Visit,
    session: Session,
    results: Sequence[Result] = (),
    notice: str = "",
    fresh: bool = False,
    confirming: bool = False,
    in_place: bool = False,
    replacing: bool = False,
) -> None:
    """A press or a tick edits its own message, unless the board is to be `fresh`. Typing gets a new one.

    `in_place` edits the game's newest message whatever the event was. A new message that is `replacing`
    deletes the game's earlier ones.
    """
    scene = await scene_of(visit, session)
    t, event, stem = scene.t, visit.event, keys.stem(session.record)
    board = session.view.board(scene)
    sections = [f"{await _title(visit, session, t)}\n{board.text}"]
    if setter := session.notes.setter:
        sections.append(t("together.set_by", name=await name_of(visit, setter, t)))
    buttons = [[button_of(key, stem) for key in row] for row in board.keys]
    if session.over:
        set_word, links = _last_keys(visit, session, t, board)
        more, last = await ending.after_board(visit, session, scene, results, set_word, links)
        sections += more
        own = [
            row for row, drawn in zip(buttons, board.keys, strict=True) if not any(k.command for k in drawn)
        ]
        buttons = [*own, *map(list, last)]
    elif confirming:
        sections.append(t("game.really_give_up"))
        # "Keep playing" is where Give up was, so that a double tap is safe.
        yes = Button(t.plain("game.yes_give_up"), stem + Action.SURELY_GIVE_UP)
        buttons = [[yes, Button(t.plain("game.keep_on"), stem + Action.KEEP_ON)]]
    else:
        sections.append("\n".join(_footnotes(visit, session, t)))
        buttons += _controls(visit, session, t, stem)
    if notice:
        sections.insert(0, t(notice))
    due = session.game.tick(session.state) if session.record.ticking else None
    visit.say(
        "\n\n".join(filter(None, sections)),
        buttons,
        edit=event.message if event.kind in ("key", "tick", "pause") and not fresh else None,
        refresh=in_place,
        timer=session.timer or (),
        game=session.record.id,
        merge=f"{BOARD}{session.record.id}",
        tick=due[0] if due else None,
        tidy=replacing or bool(visit.group and visit.group.tidy),
        silent=bool(visit.group) and session.record.revision > 1,
        linger=_TIME_TO_FINISH_A_REPLY if session.shared and session.game.one_message else 0,
    )
