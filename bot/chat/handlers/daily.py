"""The daily puzzles in private: `/daily`, `/today`, and the reminder for those who ask for one.

There is one puzzle of each kind for a date, the same for everyone, with one try each.
"""

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers import group_day
from bot.chat.handlers.menu import back, ticked
from bot.chat.options import (
    DAILY_GAMES,
    DAILY_WORDS,
    GameRequest,
    WrongOption,
    group_id,
    in_english,
    number,
)
from bot.chat.play import days, frame, slots, starting, studying
from bot.chat.play.days import DAY
from bot.chat.play.scoring import score
from bot.chat.play.session import Session, Terms, encode_setup
from bot.chat.play.slots import DailySlot, Mode
from bot.chat.play.sources import Source
from bot.chat.play.today import Today
from bot.chat.replies import Button, Buttons, Declined, Reply
from bot.chat.visit import Visit
from bot.locales.vocabulary import Vocabulary
from bot.store import dailies, games, people, results, timers
from bot.store.dailies import Daily
from bot.store.results import EVERYONE
from bot.views.parts import duration, short_date
from bot.views.registry import DAILIES, VIEWS
from bot.views.view import rows
from games.words.shipped import LANGUAGES

PAST_DAYS = 366

_PAST_OFFERED = 12  # days
_TODAY_WORDS = Vocabulary({"past": ["daily.past", "typed.past"], **DAILY_GAMES})

REMINDER = "remind"
MAX_UNANSWERED = 7
_SINCE_THE_LAST = 25 * 3600  # seconds since the last reminder at most, as on the day that summer time ends
_STILL_STUDYING = 14 * 86400  # seconds since the last answer; after that a list counts as put aside


async def daily(visit: Visit) -> None:
    kind, language, credit, day = "", "", 0, None
    for word, typed in DAILY_WORDS.read(visit.words, visit.languages):
        if word in DAILIES and not kind:
            kind = word
        elif word in LANGUAGES and not language:
            language = word
        elif word.startswith("for=") and (chat := group_id(word.removeprefix("for="))):
            credit = chat
        elif day or not (
            day := days.read_date(word, (days.group_today if visit.group else days.today)(visit))
        ):
            raise WrongOption(visit, typed, buttons=_choices(visit, language))
    kind = kind or next(iter(DAILIES))
    if not visit.group and (credit := await starting.credited_group(visit, credit)) and not day:
        await group_day.join(visit, credit)
    today, uses_words = (days.group_today if visit.group else days.today)(visit), VIEWS[kind].game.uses_words
    day, words = day or today, (language or visit.word_language) * uses_words
    if not today - PAST_DAYS * DAY <= day <= today:
        key = "daily.not_yet" if day > today else "daily.too_old"
        now = Button(visit.t.plain(f"daily.button.{kind}"), f"/daily {kind} {language}".strip())
        raise Declined(visit.t(key, date=short_date(day, visit.t), days=PAST_DAYS), [[now]])
    if not visit.group:
        await _play(visit, DailySlot(day, kind, words), credit)
    elif day < today or (language and uses_words):
        await group_day.offer(visit, kind, language * uses_words, day)
    else:
        await group_day.show_card(visit)


def _choices(visit: Visit, language: str = "") -> Buttons:
    t = visit.t
    buttons = [
        Button(t.plain(f"daily.button.{kind}"), f"/daily {kind} {language}".strip()) for kind in DAILIES
    ]
    past = [] if visit.group else [Button(t.plain("daily.past"), "/today past")]
    return rows([*buttons, *past, back(visit)], 2)


async def _play(visit: Visit, daily: DailySlot, credit: int) -> None:
    db, player, past = visit.db, visit.player.id, daily.day < days.today(visit)
    if not past:
        await _close_stale(visit, daily)
    slot = slots.slot_for(Mode.PAST, daily) if past else str(daily)
    for begun in dict.fromkeys([str(daily), slot]):
        if await starting.resume(visit, daily.kind, begun, player, credit):
            return
    tries = await dailies.tries_of(db, player)
    tried = str(daily) in tries
    if (tried or past) and (record := await games.last_ended(db, [player], player, [daily.kind], slot)):
        await frame.show_board(visit, Session(record), notice="daily.already_played", fresh=True)
        return
    if tried and not past:
        raise Declined(visit.t("daily.try_spent"))
    puzzle = await dailies.get(db, str(daily)) or await _first_of_the_day(visit, daily)
    if not tried:  # a past daily uses up the try too, since it is still today's in some time zones
        dailies.spend_try(db, visit.changes, player, str(daily), visit.now)
    is_second = any(each.startswith(str(daily._replace(language=""))) for each in tries)
    options = DAILIES[daily.kind]
    terms = Terms(
        again=GameRequest(level=options.level, language=daily.language).command(daily.kind),
        language=daily.language,
        secret=puzzle.secret,
        credit=credit,
        unscored="past" if past else "second_daily" if is_second else "",
        identity=puzzle.identity,
    )
    await starting.begin(visit, daily.kind, puzzle.setup, terms, slot=slot)


async def _first_of_the_day(visit: Visit, slot: DailySlot) -> Daily:
    """Deal the date's puzzle and commit it at once. A crowd at midnight waits here, and then shares it."""
    async with visit.services.dealing_daily:
        if puzzle := await dailies.get(visit.db, str(slot)):
            return puzzle
        dealer = Visit(visit.services, visit.event, visit.player, None)
        puzzle = await _deal(dealer, slot)
        await visit.db.commit(dealer.changes)
        return puzzle


async def _deal(visit: Visit, slot: DailySlot) -> Daily:
    view = VIEWS[slot.kind]
    options = view.game.daily_on(slot.day)
    setup, drawn = await starting.deal(visit, view, options, Source(slot.language), EVERYONE)
    identity = await starting.identity_of(visit, view.game, setup)
    secret = drawn.secret if drawn else ""
    puzzle = Daily(str(slot), slot.day.isoformat(), encode_setup(slot.kind, setup), secret, identity)
    dailies.publish(visit.changes, puzzle)
    return puzzle


async def _close_stale(visit: Visit, today: DailySlot) -> None:
    """End the player's open dailies from before yesterday.

    One with a move is lost, and one with none is only missed.
    """
    for record in await games.open_games(visit.db, visit.player.id):
        slot = slots.daily_of(record.slot)
        if slot and slot.day < today.day - DAY:
            session = Session(record)
            session.over = True
            if session.log:
                await score(visit, session)
            session.save(visit.changes, visit.now)


async def show_today(visit: Visit) -> None:
    match in_english(visit, _TODAY_WORDS, visit.words):
        case _ if visit.group:
            await group_day.show_card(visit)
        case []:
            await _overview(visit)
        case ["past", *kind] if set(kind) <= set(DAILIES):
            await _past(visit, next(iter(kind or DAILIES)))
        case ["past", *words]:
            raise WrongOption(visit, next(word for word in words if word not in DAILIES), "/today past")
        case _:
            raise WrongOption(visit, " ".join(visit.words), buttons=_choices(visit))


async def _overview(visit: Visit) -> None:
    t, state = visit.t, await Today.of(visit)
    due, study = await studying.due_notice(visit)
    lines = [t("daily.today", date=short_date(state.day, t)), *state.lines(), *due, ""]
    lines += [t("daily.next", wait=duration(days.day_ends(visit) - visit.now, t))]
    if any(state.streak(kind).current for kind in DAILIES):  # without a streak there is nothing to save
        lines.append(t("daily.freezes"))
    remind = t.plain("settings.remind", time=visit.player.remind or t.plain("settings.off"))
    buttons = [*study, *state.buttons(), Button(t.plain("daily.past"), "/today past")]
    visit.show("\n".join(lines), [*rows(buttons, 2), [Button(remind, "/settings remind")], [back(visit)]])


async def _past(visit: Visit, chosen: str) -> None:
    t, now = visit.t, days.today(visit)
    kinds = [
        Button(ticked(t.plain(f"{kind}.name"), kind == chosen), f"/today past {kind}") for kind in DAILIES
    ]
    dates = [now - ago * days.DAY for ago in range(1, _PAST_OFFERED + 1)]
    finished = map(slots.dated, await results.slots_since(visit.db, visit.player.id, dates[-1]))
    done = {slot.day for slot in finished if slot and slot.kind == chosen}
    buttons = [Button(ticked(short_date(day, t), day in done), f"/daily {chosen} {day}") for day in dates]
    text = t("daily.pick_past", example=f"/daily {chosen} {now - 30 * days.DAY}")
    visit.show(text, [kinds, *rows(buttons, 3), [Button(t.plain("menu.today"), "/today"), back(visit)]])


def schedule_reminder(visit: Visit, unanswered: int = 0) -> None:
    if clock := visit.player.remind:
        due = days.next_time(clock, days.zone_of(visit, visit.player.timezone), visit.now)
        timers.set_for(visit.changes, visit.player.id, REMINDER, due, str(unanswered))


def set_reminder(visit: Visit, clock: str) -> None:
    """Set the time of day of the player's reminder. An empty `clock` turns it off."""
    visit.player = visit.player._replace(remind=clock)
    people.change_player(visit.changes, visit.player.id, remind=clock)
    if clock:
        schedule_reminder(visit)
    else:
        timers.cancel(visit.changes, visit.player.id, REMINDER)


async def remind(visit: Visit) -> None:
    event, t = visit.event, visit.t
    if not visit.player.remind:
        return
    today, expires = await Today.of(visit), event.sent + days.TOO_LATE
    tries = filter(None, map(slots.daily_of, await dailies.tries_of(visit.db, visit.player.id)))
    if today.done or any(slot.day == today.day for slot in tries):
        schedule_reminder(visit)
        await _remind_of_words(visit, expires)
        return
    answered = any(result.finished > event.sent - _SINCE_THE_LAST for result in today.history)
    studied = await studying.last_studied(visit)
    unanswered = 0 if answered or studied > event.sent - _SINCE_THE_LAST else number(event.text) or 0
    if visit.now > expires:
        schedule_reminder(visit, unanswered)
        return
    run = max(today.streak(kind).current for kind in DAILIES)
    text: str = t("reminder.with_streak", count=run) if run else t("reminder.plain")
    due, study = await studying.due_notice(visit)
    if not (run or due) and studying.day_of(visit, studied) == studying.day_of(visit):
        schedule_reminder(visit)  # they have done the day's words, and have no streak to lose
        return
    text, buttons = "\n".join([text, *due]), [*study, *today.buttons()]
    if unanswered + 1 < MAX_UNANSWERED:
        schedule_reminder(visit, unanswered + 1)
        buttons.append(_stop_button(visit))
    else:
        set_reminder(visit, "")
        text += f"\n\n{t('reminder.last')}"
    visit.effects.replies.append(Reply(event.chat, text, rows(buttons, 2), expires=expires))


async def _remind_of_words(visit: Visit, expires: float) -> None:
    """For a player who has begun a daily: only the words that are due, unless they have studied today."""
    studied = await studying.last_studied(visit)
    if visit.now > expires or studied < visit.now - _STILL_STUDYING:
        return
    due, study = await studying.due_notice(visit)
    if due and studying.day_of(visit, studied) != studying.day_of(visit):
        buttons = [[*study, _stop_button(visit)]]
        visit.effects.replies.append(Reply(visit.event.chat, "\n".join(due), buttons, expires=expires))


def _stop_button(visit: Visit) -> Button:
    return Button(visit.t.plain("reminder.stop"), f"{NEW_MESSAGE}/settings remind off")
