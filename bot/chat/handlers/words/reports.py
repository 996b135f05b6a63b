"""Gathering a report on a list or a class, and `/words report`. `report_pages` words it."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers.menu import ticked
from bot.chat.handlers.words import private, screens
from bot.chat.handlers.words.editor import Editor
from bot.chat.handlers.words.private import Item
from bot.chat.handlers.words.report_pages import Games, HardWord, Report, Student, Study
from bot.chat.handlers.words.report_pages import items as items
from bot.chat.handlers.words.requests import Request
from bot.chat.lexicons import Library
from bot.chat.play import practice, studying
from bot.chat.play.sources import reference
from bot.chat.play.studying import Course
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.store import people
from bot.store.database import Database
from bot.store.lists import classes, progress, study, wordlists
from bot.store.lists.classes import Class, Pupils
from bot.store.lists.wordlists import WordList
from bot.store.results import PERIODS
from games.words.lexicon import Lexicon

MAX_SHEET_WORDS = 200
MAX_SHEET_CELLS = 20_000
MAX_HARD_WORDS = 100

_DAYS = {"today": 1, "week": 7, "month": 30}
_ANSWERS_A_WORD = 3
_LONG_AWAY = timedelta(days=7)  # a class's report marks a pupil who has not studied for this long


async def gather(
    editor: Editor,
    found: WordList,
    words: Lexicon,
    now: datetime,
    period: str = "all",
    course: Course | None = None,
) -> Report:
    db, since = editor.db, 0.0
    if period in _DAYS:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        since = (midnight if period == "today" else now - timedelta(_DAYS[period])).timestamp()
    games = await _games(db, found, words, since)
    course = course or await studying.course_of(db, Library(db), found)
    names = {member.id: member.name for member in games.members}
    learnt = await _study(db, [course], progress.class_of(found), names, since, {}, {})
    group = await people.group(db, found.group) if found.group else None
    return Report(found.name, group.title if group else "", period, since, now.tzinfo, learnt, games)


async def _games(db: Database, found: WordList, words: Lexicon, since: float) -> Games:
    exercise = practice.whole(words, await wordlists.blocked(db, found.chat, found.name))
    dropped = [word for word in await progress.dropped(db, found.id) if word not in exercise.pool]
    scope = progress.Scope(found, since, dropped)
    played = await progress.words(db, scope)
    current = await asyncio.to_thread(lambda: [each.word for each in played if each.word in exercise])
    members = await progress.members(db, scope, current)
    room = min(MAX_SHEET_WORDS, MAX_SHEET_CELLS // (len(members) or 1))
    columns = (
        [word for word in exercise.pool if word in exercise] if exercise.total <= room else current[:room]
    )
    played = played[: progress.MAX_ROWS]
    headwords = await wordlists.headwords(db, found.version, {*columns, *(each.word for each in played)})
    columns.sort()
    tries = await progress.tries(db, scope, columns)
    return Games(exercise.total, members, played, frozenset(current), columns, tries, headwords)


async def _study(
    db: Database,
    courses: Sequence[Course],
    who: Pupils,
    names: Mapping[int, str],
    since: float,
    solved: Mapping[int, int],
    hints: Mapping[int, int],
) -> Study:
    begun, known, studied = Counter[int](), Counter[int](), dict[int, float]()
    for course in courses:
        for each in await study.standings(db, course.word_list.id, who, course.entries):
            begun[each.player] += each.begun
            known[each.player] += each.known
            studied[each.player] = max(each.studied, studied.get(each.player, 0))
    total = sum(len(course.entries) for course in courses)
    students = [
        Student(
            name,
            known[id],
            begun[id] - known[id],
            total - begun[id],
            studied.get(id),
            solved.get(id, 0),
            hints.get(id, 0),
        )
        for id, name in names.items()
    ]
    students.sort(key=lambda each: (-each.known, -each.learning, each.name))
    return Study(total, students, await _hardest(db, courses, who, since))


async def _hardest(db: Database, courses: Sequence[Course], who: Pupils, since: float) -> list[HardWord]:
    """The words that the most pupils got wrong, among those that their lists still have."""
    missed = [
        (each, course)
        for course in courses
        for each in await study.missed(db, course.word_list.id, who, since)
        if each.word in course.entries
    ]
    missed.sort(key=lambda pair: (-pair[0].pupils, -pair[0].times, pair[1].entries[pair[0].word].spelling))
    del missed[MAX_HARD_WORDS:]
    answers = {}
    for course in courses:
        if keys := [each.word for each, its_course in missed if its_course is course]:
            list_id = course.word_list.id
            answers[list_id] = await study.commonest_answers(db, list_id, who, since, keys, _ANSWERS_A_WORD)
    return [
        HardWord(
            course.entries[each.word],
            course.word_list.name,
            each.pupils,
            each.times,
            answers[course.word_list.id].get(each.word, []),
        )
        for each, course in missed
    ]


async def items_for(visit: Visit, editor: Editor, found: WordList, period: str = "all") -> list[Item]:
    library, now = visit.services.library, visit.local_time()
    words, [course] = (
        await library.lexicon(found.language, found.version),
        await studying.courses(visit, [found]),
    )
    work = partial(gather, editor, found, words, now, period, course)
    report = await library.tally([found.id], ("list", found.version, period, now.tzinfo), work)
    return await asyncio.to_thread(items, report, visit.t)


async def items_for_class(visit: Visit, one: Class, lists: Sequence[WordList]) -> list[Item]:
    db, library, courses = visit.db, visit.services.library, await studying.courses(visit, lists)
    who = classes.pupils_of(one.id)

    async def work() -> Study:
        solved, hints = Counter[int](), Counter[int]()
        for found in lists:
            _, solvers = await practice.solvers(db, library, found, who)
            solved.update({each.id: each.covered for each in solvers})
            hints.update({each.id: each.hints for each in solvers})
        return await _study(db, courses, who, await classes.names(db, one.id), 0, solved, hints)

    learnt = await library.tally([each.id for each in lists], ("class", one.id, *lists), work)
    name, group = (lists[0].name, one.name) if len(lists) == 1 else (one.name, "")
    since = visit.now - _LONG_AWAY.total_seconds()
    return await asyncio.to_thread(
        items, Report(name, group, "", since, visit.local_time().tzinfo, learnt), visit.t
    )


async def report(visit: Visit, editor: Editor, request: Request) -> None:
    t, found, period = visit.t, await editor.own(request.name), request.option or "all"
    command = f"/words report {reference(found.id)}"
    private.check_reachable(visit, f"{command} {period}")
    if parts := await items_for(visit, editor, found, period):
        periods = [
            Button(ticked(t.plain(f"top.button.{each}"), each == period), f"{NEW_MESSAGE}{command} {each}")
            for each in PERIODS
        ]
        parts[0] = parts[0]._replace(buttons=[periods])
        private.send(visit, editor.chat, f"/words report {found.name} {request.option}".strip(), *parts)
    else:
        visit.say(t("words.report.empty", name=found.name), [[screens.to_class(visit, found.id)]])
