"""A report as its reader gets it: one screen, and files for a spreadsheet."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import NamedTuple

from bot.chat.handlers.words.private import MAX_TEXT, Item
from bot.locales import Translator
from bot.store.lists.progress import Member, Word
from bot.views.parts import short_date
from games.study import Entry
from games.words.contents import as_cell
from games.words.reading.entries import shorten

_SHOWN_PUPILS = 40
_SHOWN_WORDS = 10
_SHOWN_HARD_WORDS = 6
_SHOWN_ANSWER = 24  # characters


class Student(NamedTuple):
    name: str
    known: int
    learning: int
    new: int
    studied: float | None  # their last answer
    solved: int  # words in games, where the report has no part of its own for those
    hints: int  # taken in those games


class HardWord(NamedTuple):
    entry: Entry
    list_name: str
    pupils: int  # who got it wrong, or did not know it
    times: int
    answers: Sequence[tuple[str, int]]  # the commonest wrong ones, each with how many pupils gave it


@dataclass(frozen=True, slots=True)
class Study:
    total: int  # words that can be studied
    students: Sequence[Student]
    hardest: Sequence[HardWord]


@dataclass(frozen=True, slots=True)
class Games:
    total: int  # words that can be practised
    members: Sequence[Member]
    words: Sequence[Word]  # the words that were played, in any version of the list
    current: Collection[str]  # those of them that it still has
    columns: Sequence[str]  # the sheet's words
    tries: Mapping[tuple[int, str], int | str]
    headwords: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Report:
    name: str
    group: str
    period: str  # empty for a class, whose report has none
    since: float  # a pupil who last studied before this is marked as away
    zone: tzinfo | None
    study: Study
    games: Games | None = None


class _Part(NamedTuple):
    """Of the screen. Pupils' lines give way when it is too long."""

    head: str
    pupils: list[str]
    size: int  # how many pupils there are, shown or not
    tail: list[str]


def items(report: Report, t: Translator) -> list[Item]:
    """The summary and its files, or nothing for a list that has no class yet.

    Studying and games have a part each, and one that nobody has used is left out.
    """
    if not report.study.students:
        return []
    games, parts, files = report.games, [], []
    studied = any(each.studied for each in report.study.students)
    played = games is not None and any(each.games or each.dealt for each in games.members)
    if studied or not played:
        parts.append(_study_part(report, t))
        files += _study_files(report, t)
    if games and played:
        parts.append(_games_part(report, games, t, only_players=studied))
    if games and (played or not studied):
        files += _games_files(report, games, t)
    return [Item(_screen(report, parts, t)), *files]


def _screen(report: Report, parts: Sequence[_Part], t: Translator) -> str:
    title: str = t(
        f"words.report.{'title' if report.group else 'own_title'}", name=report.name, group=report.group
    )
    title += f" · {t(f'words.report.period.{report.period}')}" if report.period else ""
    while sum(len(line) for part in parts for line in (*part.pupils, *part.tail)) > MAX_TEXT:
        longest = max(parts, key=lambda part: len(part.pupils))
        (longest.pupils or max((part.tail for part in parts), key=len)).pop()
    sections = []
    for head, pupils, count, tail in parts:
        more = [t("words.report.more", count=count - len(pupils))] if count > len(pupils) else []
        sections += [head, "\n".join([*pupils, *more]), "\n".join(tail)]
    return f"{title}\n" + "\n\n".join(filter(None, sections))


def _date(report: Report, moment: float, t: Translator) -> str:
    return short_date(datetime.fromtimestamp(moment, report.zone).date(), t)


def _time(report: Report, moment: float | None) -> str:
    return f"{datetime.fromtimestamp(moment, report.zone):%Y-%m-%d %H:%M}" if moment else ""


def _study_part(report: Report, t: Translator) -> _Part:
    study = report.study
    done = sum(0 < each.known == study.total for each in study.students)
    head = t("study.report.head", done=done, count=len(study.students), total=study.total)
    lines = [_student_line(report, each, t) for each in study.students[:_SHOWN_PUPILS]]
    tail: list[str] = [t("study.report.hardest")] if study.hardest else []
    for word in study.hardest[:_SHOWN_HARD_WORDS]:
        line = t("study.report.word", word=shorten(word.entry.spelling), count=word.pupils)
        answers = _answers([(shorten(text, _SHOWN_ANSWER), count) for text, count in word.answers])
        tail.append(f"{line}\n{t('study.report.answers', answers=answers)}" if answers else line)
    return _Part(head, lines, len(study.students), tail)


def _answers(answers: Iterable[tuple[str, int]]) -> str:
    return "; ".join(f"{text} ×{count}" if count > 1 else text for text, count in answers)


def _student_line(report: Report, student: Student, t: Translator) -> str:
    name = student.name or t.plain("top.anonymous")
    solved = f" · {t('study.report.solved', count=student.solved)}" if student.solved else ""
    solved += f", {t('study.report.hints', count=student.hints)}" if student.hints else ""
    if student.studied is None:
        return f"⏳ {t('study.report.never', name=name, new=student.new)}{solved}"
    mark = (
        "💤" if student.studied < report.since else "✅" if 0 < student.known == report.study.total else "▫️"
    )
    counts = t("study.counts", known=student.known, learning=student.learning, new=student.new)
    seen = _date(report, student.studied, t)
    return f"{mark} {t('study.report.pupil', name=name, counts=counts, seen=seen)}{solved}"


def _games_part(report: Report, games: Games, t: Translator, only_players: bool) -> _Part:
    done = sum(0 < member.covered == games.total for member in games.members)
    members = [each for each in games.members if each.games or each.dealt or not only_players]
    current = [each for each in games.words if each.word in games.current]
    missed = [
        t("words.report.word", word=shorten(games.headwords[word]), games=played, missed=count)
        for word, played, count in current[:_SHOWN_WORDS]
        if count
    ]
    return _Part(
        f"🎯 {t('words.report.done', done=done, count=len(games.members))}",
        [_member_line(report, games, member, t) for member in members[:_SHOWN_PUPILS]],
        len(members),
        [t("words.report.missed" if missed else "words.report.none_missed"), *missed] if current else [],
    )


def _member_line(report: Report, games: Games, member: Member, t: Translator) -> str:
    seen, name = _date(report, member.seen, t), member.name or t.plain("top.anonymous")
    if not member.games:
        return t(f"words.report.{'away' if report.since else 'began'}", name=name, seen=seen)
    mark = "✅" if 0 < member.covered == games.total else "▫️"
    figures = {"covered": member.covered, "first": member.at_once, "hints": member.hints}
    return f"{mark} {t('words.report.member', name=name, seen=seen, total=games.total, **figures)}"


def _study_files(report: Report, t: Translator) -> list[Item]:
    pupils = [(x.name, x.known, x.learning, x.new, _time(report, x.studied)) for x in report.study.students]
    hardest = [
        (x.entry.spelling, x.entry.meaning, x.list_name, x.pupils, x.times, _answers(x.answers))
        for x in report.study.hardest
    ]
    files = [_file(report, "study.report", "progress", pupils, t)]
    return [*files, _file(report, "study.report", "hardest", hardest, t)] if hardest else files


def _games_files(report: Report, games: Games, t: Translator) -> list[Item]:
    members = [(x.name, x.games, x.solved, x.hints, x.points) for x in games.members]
    words = [each._replace(word=games.headwords[each.word]) for each in games.words]
    sheet = []
    for x in games.members:
        cells = (games.tries.get((x.id, word), "") for word in games.columns)
        sheet.append((x.name, x.covered, games.total, x.at_once, x.hints, _time(report, x.seen), *cells))
    return [
        _file(report, "words.report", "members", members, t),
        _file(report, "words.report", "words", words, t),
        _file(report, "words.report", "sheet", sheet, t, [games.headwords[word] for word in games.columns]),
    ]


def _file(
    report: Report,
    keys: str,
    kind: str,
    rows: Iterable[Sequence[object]],
    t: Translator,
    more: Sequence[str] = (),
) -> Item:
    file, delimiter = io.StringIO(), t.plain("words.csv_delimiter")
    file.write("\ufeff")  # Excel needs the mark to see UTF-8
    header = [*t.plain(f"{keys}.{kind}_header").split(","), *more]
    csv.writer(file, delimiter=delimiter).writerow(map(as_cell, header))
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    name = report.name if report.games else re.sub(r"\W+", "-", f"{report.group} {report.name}".strip())
    return Item(t(f"{keys}.{kind}_file"), (f"{name}-{kind}.csv", file.getvalue()))
