"""`/words report`: who did a list, and what was hard."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from bot.chat.events import NEW_MESSAGE
from bot.chat.handlers.menu import ticked
from bot.chat.handlers.words import private
from bot.chat.handlers.words.editor import Editor
from bot.chat.handlers.words.private import MAX_TEXT, Item
from bot.chat.handlers.words.requests import Request
from bot.chat.play import practice
from bot.chat.play.sources import reference
from bot.chat.replies import Button
from bot.chat.visit import Visit
from bot.locales import Translator
from bot.store import people
from bot.store.lists import progress, wordlists
from bot.store.lists.progress import Member, Word
from bot.store.lists.wordlists import WordList
from bot.store.results import PERIODS
from bot.views.parts import short_date
from games.words.contents import as_cell
from games.words.lexicon import Lexicon
from games.words.reading.entries import shorten

MAX_SHEET_WORDS = 200
MAX_SHEET_CELLS = 20_000

_DAYS = {"today": 1, "week": 7, "month": 30}
_SHOWN_MEMBERS = 40
_SHOWN_WORDS = 10


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    group: str
    period: str
    zone: tzinfo | None
    total: int  # how many words the list has to practise
    members: Sequence[Member]
    words: Sequence[Word]  # the words that were played, in any version of the list
    columns: Sequence[str]  # the sheet's words
    tries: Mapping[tuple[int, str], int | None]
    headwords: Mapping[str, str]


async def gather(
    editor: Editor, found: WordList, words: Lexicon, now: datetime, period: str = "all"
) -> Report:
    db, since = editor.db, 0.0
    if period in _DAYS:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        since = (midnight if period == "today" else now - timedelta(_DAYS[period])).timestamp()
    exercise = practice.whole(words, await wordlists.blocked(db, found.chat, found.name))
    dropped = [word for word in await progress.dropped(db, found.id) if word not in exercise.pool]
    scope = progress.Scope(found, since, dropped)
    played = await progress.words(db, scope)
    current = [each.word for each in played if each.word in exercise]
    members = await progress.members(db, scope, current)
    room = min(MAX_SHEET_WORDS, MAX_SHEET_CELLS // (len(members) or 1))
    columns = (
        [word for word in exercise.pool if word in exercise] if exercise.total <= room else current[:room]
    )
    played = played[: progress.MAX_ROWS]
    headwords = await wordlists.headwords(db, found.version, {*columns, *(each.word for each in played)})
    columns.sort()
    tries, group = await progress.tries(db, scope, columns), await people.group(db, found.chat)
    title = group.title if group else ""
    return Report(
        found.name, title, period, now.tzinfo, exercise.total, members, played, columns, tries, headwords
    )


def items(report: Report, t: Translator) -> list[Item]:
    """The summary and its files, or nothing for a list that has no class yet."""
    if not report.members:
        return []
    members = [(m.name, m.games, m.solved, m.hints, m.points) for m in report.members]
    words = [each._replace(word=report.headwords[each.word]) for each in report.words]
    sheet = [_sheet_row(report, member) for member in report.members]
    tables: Iterable[tuple[str, Iterable[Sequence[object]], list[str]]] = (
        ("members", members, []),
        ("words", words, []),
        ("sheet", sheet, [report.headwords[word] for word in report.columns]),
    )
    found = [Item(_summary(report, words, t))]
    for kind, rows, more in tables:
        header = [*t.plain(f"words.report.{kind}_header").split(","), *more]
        table = _table(header, rows, t.plain("words.csv_delimiter"))
        found.append(Item(t(f"words.report.{kind}_file"), (f"{report.name}-{kind}.csv", table)))
    return found


def _sheet_row(report: Report, member: Member) -> list[object]:
    seen = f"{datetime.fromtimestamp(member.seen, report.zone):%Y-%m-%d %H:%M}"
    cells = (report.tries.get((member.id, word), "") for word in report.columns)
    figures = (member.covered, report.total, member.at_once, member.hints)
    return [member.name, *figures, seen, *("✗" if cell is None else cell for cell in cells)]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str) -> str:
    file = io.StringIO()
    file.write("\ufeff")  # Excel needs the mark to see UTF-8
    csv.writer(file, delimiter=delimiter).writerow(map(as_cell, header))
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue()


def _summary(report: Report, words: Sequence[Word], t: Translator) -> str:
    key = "words.report.title" if report.group else "words.report.own_title"
    title = t(key, name=report.name, group=report.group)
    done = sum(0 < member.covered == report.total for member in report.members)
    head = [
        f"{title} · {t(f'words.report.period.{report.period}')}",
        t("words.report.done", done=done, count=len(report.members)),
        "",
    ]
    missed = [
        t("words.report.word", word=shorten(word), games=games, missed=count)
        for word, games, count in words[:_SHOWN_WORDS]
        if count
    ]
    tail = ["", t("words.report.missed" if missed else "words.report.none_missed"), *missed] if words else []
    lines = [_member_line(report, member, t) for member in report.members[:_SHOWN_MEMBERS]]
    while sum(map(len, (*head, *lines, *tail))) > MAX_TEXT:
        lines.pop()
    if more := len(report.members) - len(lines):
        lines.append(t("words.report.more", count=more))
    return "\n".join([*head, *lines, *tail])


def _member_line(report: Report, member: Member, t: Translator) -> str:
    seen = short_date(datetime.fromtimestamp(member.seen, report.zone).date(), t)
    name = member.name or t.plain("top.anonymous")
    if not member.games:
        return t(
            "words.report.began" if report.period == "all" else "words.report.away", name=name, seen=seen
        )
    mark = "✅" if 0 < member.covered == report.total else "▫️"
    figures = {"covered": member.covered, "first": member.at_once, "hints": member.hints}
    return f"{mark} {t('words.report.member', name=name, seen=seen, total=report.total, **figures)}"


async def items_for(visit: Visit, editor: Editor, found: WordList, period: str = "all") -> list[Item]:
    words = await visit.services.library.lexicon(found.language, found.version)
    return items(await gather(editor, found, words, visit.local_time(), period), visit.t)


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
        link = Button(t.plain("words.button.link"), f"/words link {reference(found.id)}")
        visit.say(t("words.report.empty", name=found.name), [[link]])
