"""`/study`: a meaning is shown, and the player types the word. It happens in the private chat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from pydantic import TypeAdapter

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers import own_puzzles
from bot.chat.play import studying
from bot.chat.play.sources import find_list, is_watched, plain_name, reference, visible_lists
from bot.chat.play.studying import Workload
from bot.chat.replies import Button, Declined
from bot.chat.visit import Handler, Visit
from bot.store import games, outbox, people
from bot.store.ids import new_id
from bot.store.lists import classes, study, wordlists
from bot.store.lists.study import OpenRound, WordKey
from bot.store.lists.wordlists import WordList
from bot.views import study as view
from bot.views.parts import short_date
from bot.views.registry import VIEWS
from bot.views.view import rows
from games.study import MAX_ANSWER, ROUND, Grade, Memory, Question, Round, choose, judge, remember
from games.words.reading.entries import shorten

LINK = "study"

# What keys carry. No list's name begins with a sign.
_PASS, _STOP, _AHEAD = "?", ".", ">"
_STORED_ANSWER = 60  # characters
_SHORTEST_PUZZLE = 81  # characters
_MOST_SYNONYMS = 20  # in one list, that an answer is compared with

_ROUND = TypeAdapter(Round)


async def command(visit: Visit) -> None:
    t, text = visit.t, visit.event.text.strip()
    sign = text[:1] if visit.event.pressed and text.startswith((_PASS, _STOP, _AHEAD)) else ""
    name = text.removeprefix(sign).removeprefix("list=").strip('"')
    if visit.group:
        found = await find_list(visit, plain_name(name)) if name and not sign else None
        url = visit.services.platform.link(f"{LINK}_{found.id:x}" if found else LINK)
        visit.say(t("study.in_private"), [[Button(t.plain("study.button.start"), url=url)]])
        return
    stored = await study.open_round(visit.db, visit.player.id)
    if sign in (_PASS, _STOP):
        await _on_key(visit, stored, sign, name)
        return
    found = await find_list(visit, plain_name(name)) if name else None
    if found and found.group and await visit.belongs_to(found.group):
        people.join(visit.changes, found.group, visit.player.id)  # so that its words fall due for them
    if stored and (found is None or found.id == stored.word_list):
        current = await _without_gone(visit, _ROUND.validate_json(stored.body))
        if current.queue:
            await _ask(visit, stored, current, await _who_sees(visit, current))
            return
    await _begin(visit, found, ahead=sign == _AHEAD)


async def _on_key(visit: Visit, stored: OpenRound | None, sign: str, mark: str) -> None:
    current = _ROUND.validate_json(stored.body) if stored else None
    if not (stored and current) or mark != _mark(stored, current):
        raise Declined(visit.t("study.answered"))
    if sign == _STOP:
        await _finish(visit, stored, current, [], {})
    else:
        await _take(visit, stored, current, "")


def _mark(stored: OpenRound, current: Round) -> str:
    """Names the question on a key, so that a double tap or an old key passes over no other."""
    return f"{stored.id:x}:{current.turn}"


async def _begin(visit: Visit, found: WordList | None, ahead: bool) -> None:
    load = await Workload.of(visit, [found] if found else await studying.own_lists(visit))
    if not load.total:
        raise Declined(_why_nothing(visit, found, load), [[Button(visit.t.plain("menu.lists"), "/lists")]])
    rng, words = visit.services.rng(), list(load.due)
    for course in load.courses:
        if len(words) < 2 * ROUND:
            every = ((course.word_list.id, key) for key in course.entries)
            new = [word for word in every if word not in load.memories]
            words += rng.sample(new, min(len(new), 2 * ROUND))
    if ahead and not words:  # those that were not asked today come first
        words = sorted(load.soonest, key=lambda word: load.memories[word].reviewed == load.day)
    if not words:
        _rest(visit, found, load, [])
        return
    entries = {course.word_list.id: course.entries for course in load.courses}
    asked = ((list_id, entries[list_id][key]) for list_id, key in choose(words))
    current = Round(tuple(Question(list_id, x.key, x.spelling, x.meaning) for list_id, x in asked))
    opening = await _who_sees(visit, current)
    if not load.memories:
        opening.insert(0, visit.t("study.how"))
    if found and (unclued := load.courses[0].deck.unclued):
        opening.append(visit.t("study.left_out", count=unclued))
    await _ask(visit, OpenRound(visit.player.id, new_id(), found and found.id, "", 0), current, opening)


def _why_nothing(visit: Visit, found: WordList | None, load: Workload) -> str:
    if found and found.word_count > studying.MAX_WORDS:
        return visit.t("study.too_long", name=found.name, limit=studying.MAX_WORDS)
    if load.courses:
        return visit.t("study.no_meanings", name=load.courses[0].word_list.name)
    return visit.t("study.no_lists")


async def _lists_in(visit: Visit, current: Round) -> list[WordList]:
    """The round's lists that the player can still use."""
    wanted, visible = {each.word_list for each in current.queue}, await visible_lists(visit)
    found = [each for each in visible if each.id in wanted]
    for list_id in wanted - {each.id for each in found}:  # of a group in which they have never written
        with suppress(Declined):
            found.append(await find_list(visit, reference(list_id)))
    return found


async def _who_sees(visit: Visit, current: Round) -> list[str]:
    """Said before the first answer on a list, and not at every round."""
    known = await classes.of_player(visit.db, visit.player.id)
    begun = {list_id for list_id, pupil in known.items() if pupil.studied}
    watched = [await is_watched(visit, x) for x in await _lists_in(visit, current) if x.id not in begun]
    return [visit.t("study.seen")] if any(watched) else []


async def _without_gone(visit: Visit, current: Round) -> Round:
    """The round as its lists are now, since a teacher may edit them at any time."""
    found = await studying.courses(visit, await _lists_in(visit, current))
    entries = {course.word_list.id: course.entries for course in found}
    queue = tuple(
        replace(each, spelling=entry.spelling, meaning=entry.meaning)
        for each in current.queue
        if (entry := entries.get(each.word_list, {}).get(each.key))
    )
    return replace(current, queue=queue, turn=current.turn + (queue[:1] != current.queue[:1]))


async def _ask(visit: Visit, stored: OpenRound, current: Round, before: Sequence[str]) -> None:
    t, mark = visit.t, _mark(stored, current)
    study.save_round(
        visit.changes, stored._replace(body=_ROUND.dump_json(current).decode(), touched=visit.now)
    )
    found = await wordlists.get(visit.db, current.queue[0].word_list)
    keys = [
        Button(t.plain(f"study.button.{name}"), f"{NEW_MESSAGE}/study {sign}{mark}")
        for name, sign in (("pass", _PASS), ("stop", _STOP))
    ]
    question = view.question(current, found.name if found else "", t)
    visit.say("\n\n".join([*before, question]), [keys], game=stored.id)


async def _addressed_round(visit: Visit) -> OpenRound | None:
    """The open round, if the player replied to it, or touched it later than any open game."""
    stored = None if visit.group else await study.open_round(visit.db, visit.player.id)
    if stored is None:
        return None
    quoted, chat = visit.event.quoted, visit.event.chat
    if quoted and (shown := await outbox.game_shown_in(visit.db, chat, quoted.message)):
        return stored if shown == stored.id else None
    others = await games.open_games(visit.db, visit.player.id)
    return None if any(each.chat == chat and each.touched > stored.touched for each in others) else stored


async def take_answer(visit: Visit, text: str) -> bool:
    """Whether the typed text was for a round of study. Several lines are a paste, and never an answer."""
    text = text.strip()
    stored = await _addressed_round(visit) if text and "\n" not in text else None
    if stored is None:
        return False
    if len(text) >= _SHORTEST_PUZZLE and await own_puzzles.start_pasted(visit, text):
        return True
    if len(text) > MAX_ANSWER:
        raise Declined(visit.t("study.long_answer", limit=MAX_ANSWER))
    await _take(visit, stored, _ROUND.validate_json(stored.body), text)
    return True


def in_place_of(games_command: Handler) -> Handler:
    """During a round, a bare /hint, /undo, /board or /giveup must not act on an older game."""

    async def run(visit: Visit) -> None:
        stored = None if visit.words else await _addressed_round(visit)
        if stored is None:
            await games_command(visit)
        elif visit.event.command == "giveup":
            await _take(visit, stored, _ROUND.validate_json(stored.body), "")
        else:
            note = [] if visit.event.command == "board" else [visit.t("study.no_help")]
            await _ask(visit, stored, _ROUND.validate_json(stored.body), note)

    return run


async def _take(visit: Visit, stored: OpenRound, current: Round, typed: str) -> None:
    """Mark an answer, and go on. An empty one is "I don't know"."""
    t, asked, player = visit.t, current.queue[0], visit.player.id
    found = next((each for each in await _lists_in(visit, current) if each.id == asked.word_list), None)
    if found is None:
        await _go_on(visit, stored, current, t("practice.removed"), {})
        return
    given, verdict = asked, judge(typed, asked.spelling, found.language)
    [course] = await studying.courses(visit, [found])
    if verdict.right and course.deck.is_other_word(typed, asked.key):
        verdict = verdict._replace(grade=Grade.WRONG)
    if asked.besides and not verdict.right and judge(typed, asked.besides, found.language).right:
        # It is no wrong answer, but taking it again would leave the other word unlearnt for ever.
        typed, verdict = "", verdict._replace(grade=Grade.WRONG)
    if typed and not verdict.right and (other := await _synonym(visit, found, asked, typed)):
        given, verdict = other, judge(typed, other.spelling, found.language)
    if not verdict.right and typed and await _has_played_since(visit, stored):
        # The question is out of sight by now, so this is more likely talk than a wrong answer.
        await _ask(visit, stored, current, [t("study.still_open")])
        return
    word = (given.word_list, given.key)
    old = await study.memory(visit.db, player, word)
    memory = remember(old, verdict.right, studying.day_of(visit))
    study.save_memory(visit.changes, player, word, old, memory, visit.now)
    if verdict.right:
        after = current.after_right(given)
        said = view.right(verdict, given, asked, t)
    else:
        after, said = current.after_miss(), view.wrong(verdict, typed, asked, found.language, t)
        if await is_watched(visit, found):
            written = shorten(typed, _STORED_ANSWER)
            study.save_wrong_answer(visit.changes, player, word, written, visit.now, found.language)
    await _go_on(visit, stored, after, said, {word: memory})


async def _has_played_since(visit: Visit, stored: OpenRound) -> bool:
    record = await games.last_ended(visit.db, [visit.player.id], visit.event.chat, list(VIEWS))
    return bool(record and record.touched > stored.touched and not visit.event.quoted)


async def _synonym(visit: Visit, found: WordList, asked: Question, typed: str) -> Question | None:
    """The word that was typed, if one of the player's lists gives it the meaning that was shown."""
    others = [each for each in await studying.own_lists(visit) if each.language == found.language]
    for course in await studying.courses(visit, list(dict.fromkeys([found, *others]))):
        for entry in islice(course.deck.meaning(asked.meaning), _MOST_SYNONYMS):
            fits = judge(typed, entry.spelling, found.language).right
            if fits and not course.deck.is_other_word(typed, entry.key):
                return Question(course.word_list.id, entry.key, entry.spelling, entry.meaning)
    return None


async def _go_on(
    visit: Visit, stored: OpenRound, current: Round, said: str, fresh: Mapping[WordKey, Memory]
) -> None:
    current = await _without_gone(visit, current)
    if current.queue:
        await _ask(visit, stored, current, [said])
    else:
        await _finish(visit, stored, current, [said], fresh)


async def _finish(
    visit: Visit, stored: OpenRound, current: Round, said: Sequence[str], fresh: Mapping[WordKey, Memory]
) -> None:
    study.close_round(visit.changes, visit.player.id)
    found = await wordlists.get(visit.db, stored.word_list) if stored.word_list else None
    load = await Workload.of(visit, [found] if found else await studying.own_lists(visit), fresh)
    _rest(visit, found, load, [*said, *view.summary(current, visit.t)])


def _rest(visit: Visit, found: WordList | None, load: Workload, before: Sequence[str]) -> None:
    """The screen between rounds: where the player stands, and what comes next."""
    t, scope, keys = visit.t, reference(found.id) if found else "", []
    counts = t("study.counts", known=load.known, learning=load.learning, new=load.new)
    lines = [t("study.standing", counts=counts)] if load.total else []
    if load.due or load.new:
        lines += [t("study.due", count=len(load.due))] if load.due else []
        keys.append(Button(t.plain("study.button.more"), f"{NEW_MESSAGE}/study {scope}", style="primary"))
    elif load.total:
        day = load.memories[load.soonest[0]].due
        when = t.plain("study.tomorrow") if day == load.day + 1 else short_date(date.fromordinal(day), t)
        lines.append(t("study.rest", when=when))
        if not visit.player.remind:
            keys.append(Button(t.plain("study.button.remind"), f"{NEW_MESSAGE}/settings remind"))
        keys.append(Button(t.plain("study.button.ahead"), f"{NEW_MESSAGE}/study {_AHEAD}{scope}"))
    keys.append(Button(t.plain("menu.menu"), f"{NEW_MESSAGE}/start"))
    visit.say("\n\n".join(filter(None, [*before, "\n".join(lines)])) or t("study.no_lists"), rows(keys, 2))
