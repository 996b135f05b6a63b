"""A player's settings, their id, and erasing their data."""

from dataclasses import replace

from bot.chat.events import anonymous_id, is_anonymous
from bot.chat.handlers import daily, group_settings, pickers
from bot.chat.handlers.menu import back
from bot.chat.handlers.pickers import AUTOMATIC, ON_OFF
from bot.chat.options import fresh_stamp, stamped
from bot.chat.play import days
from bot.chat.play.session import Session, encode_move
from bot.chat.replies import Button, Declined
from bot.chat.visit import OFFERED, Visit, spoken_language
from bot.locales import LANGUAGES, translator
from bot.store import games, people
from bot.store.upkeep import retention
from bot.views.view import rows
from games.words.shipped import LANGUAGES as WORDS

_SWITCHES = ("contrast", "candidates", "hidden")


_CONFIRM = "confirm"


async def settings(visit: Visit) -> None:
    t, player = visit.t, visit.player
    if visit.group:
        await group_settings.settings(visit, visit.group)
        return
    match pickers.setting_words(visit):
        case []:
            _show(visit)
        case ["language"]:
            label = t.plain("settings.words", language=pickers.language_name(visit, visit.word_language))
            pickers.offer_languages(visit, player.language, Button(label, "/settings words"))
        case ["words"]:
            buttons = pickers.language_buttons(visit, "words", WORDS, player.words or player.kept_words)
            visit.show(t("settings.pick_words"), [*buttons, [pickers.to_settings(visit)]])
        case ["timezone"]:
            pickers.offer_zones(visit)
        case ["remind"]:
            pickers.offer_times(visit, "remind", player.remind, player.timezone)
        case ["language", code] | [code] if code in (*LANGUAGES, AUTOMATIC):
            spoken = spoken_language(visit.event.sender.language or player.spoken)
            _change(visit, language=None if code == AUTOMATIC else code, spoken=spoken, offered=OFFERED)
        case ["words", code] if code in (*WORDS, AUTOMATIC):
            _change(visit, words=None if code == AUTOMATIC else code, kept_words=None)
        case [name, state] if name in _SWITCHES and state in ON_OFF:
            _change(visit, **{name: ON_OFF[state]})
        case ["timezone", *place]:
            zone, others = await pickers.read_zone(visit, " ".join(place))
            await days.change_zone(visit, zone)
            daily.schedule_reminder(visit)
            if others:
                pickers.offer_other_places(visit, zone, others)
            else:
                _show(visit)
        case ["remind", *typed]:
            daily.set_reminder(visit, clock := pickers.read_time(visit, "remind", " ".join(typed)))
            zone_line = t("settings.zone_is", **pickers.clock_in(visit, player.timezone))
            change = Button(t.plain("settings.change"), "/settings remind")
            text = f"{t('reminder.set', time=clock)}\n{zone_line}" if clock else t("reminder.ended")
            visit.show(text, [[change, back(visit)]])
        case words:
            raise pickers.wrong_setting(visit, words, ("language", "words", *_SWITCHES))


def _change(visit: Visit, **change: str | bool | None) -> None:
    people.change_player(visit.changes, visit.player.id, **change)
    visit.player = visit.player._replace(**change)  # type: ignore[arg-type]
    visit.t = translator(visit.player.language or visit.player.spoken)
    _show(visit)


def _show(visit: Visit) -> None:
    t, player = visit.t, visit.player
    lines: list[str] = [
        t("settings.title"),
        t("settings.zone_is", **pickers.clock_in(visit, player.timezone)),
    ]
    lines += [t("settings.zone_waits")] if days.today(visit) != visit.local_time().date() else []
    if visit.word_language != t.language:
        lines.append(t("settings.words", language=pickers.language_name(visit, visit.word_language)))
    buttons = [
        pickers.language_key(visit),
        Button(t.plain("settings.timezone"), "/settings timezone"),
        *(pickers.switch(visit, name, getattr(player, name)) for name in _SWITCHES),
        Button(t.plain("settings.forget"), "/forgetme"),
    ]
    remind = t.plain("settings.remind", time=player.remind or t.plain("settings.off"))
    last = [Button(t.plain("about.button"), "/about"), back(visit)]
    visit.show(
        "\n".join(lines), [buttons[:2], [Button(remind, "/settings remind")], *rows(buttons[2:], 2), last]
    )


async def who_am_i(visit: Visit) -> None:
    t, player = visit.t, visit.player
    lines = [t("settings.anonymous") if is_anonymous(player.id) else t("settings.your_id", id=str(player.id))]
    if visit.group:
        lines.append(t("settings.group_id", id=str(visit.group.id)))
    if visit.is_operator:
        lines.append(t("settings.operator"))
    visit.say("\n".join(lines))


async def forget_me(visit: Visit) -> None:
    t, words = visit.t, visit.words
    if visit.group:
        raise Declined(t("forget.private_only"))
    if words[:1] != [_CONFIRM] or (visit.event.pressed and not fresh_stamp(visit)):
        erase = Button(t.plain("forget.erase"), stamped(visit, f"/forgetme {_CONFIRM}"))
        visit.show(t("forget.confirm"), [[erase], [Button(t.plain("forget.keep"), "/settings")]])
        return
    for record in await games.shared_with(visit.db, visit.player.id):
        session = Session(record)
        if visit.player.id in session.movers or visit.player.id in (
            *session.notes.hints,
            session.notes.setter,
        ):
            # Keep a hash of the player on the board, or erasing would give them a new quota of guesses there.
            session.notes.erased.append(visit.db.hashed(visit.player.id))
        _take_name_off(session, visit.player.id)
        session.save(visit.changes, record.touched)
    retention.erase_player(visit.changes, visit.player.id)
    visit.show(t("forget.done"))


def _take_name_off(session: Session, player: int) -> None:
    """A shared board is the others' game too, so it keeps the moves and loses who made them."""
    moves = [replace(move, by=anonymous_id()) if move.by == player else move for move in session.moves]
    session.log = "".join(map(encode_move, moves))
    if session.notes.setter == player:
        session.notes.setter = anonymous_id()
    for by_player in (session.notes.hints, session.notes.visits, session.notes.points):
        by_player.pop(player, None)
