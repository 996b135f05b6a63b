"""`/report`, by which a player names a missing word or a poor answer, and the operator's `/reports`."""

from dataclasses import replace

from bot.chat.events import is_anonymous
from bot.chat.handlers.define import readings, shown
from bot.chat.options import wrong_option
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.locales import without_markup
from bot.store import audit, word_reports
from bot.store.lists import publishing
from bot.store.results import EVERYONE
from bot.store.upkeep.retention import DAY
from bot.store.word_reports import Report
from games.words.shipped import shipped

DAILY_LIMIT = 10
PAGE = 8
_REMEDIES = {"guess": "accept", "answer": "block"}
_DONE = {"accept": "accepted", "block": "blocked", "dismiss": "dismissed", "undo": "undone"}


def _kind(language: str, word: str) -> str:
    """An answer can only be a poor one, and any other word only a missing guess."""
    return "answer" if word in shipped(language).answers(len(word)) else "guess"


async def report(visit: Visit) -> None:
    t, db, player = visit.t, visit.db, visit.player.id
    words = readings(visit, visit.words)
    if not words:
        raise Declined(t("dictionary.report.usage"))
    if is_anonymous(player):
        raise Declined(t("dictionary.report.anonymous"))
    language, word = next(iter(words.items()))
    kind, name = _kind(language, word), shown(language, word)
    if kind == "guess" and (
        shipped(language).accepts(word) or await word_reports.is_accepted(db, language, word)
    ):
        raise Declined(t("dictionary.report.accepted", word=name))
    earlier = await word_reports.of_player(db, player)
    if any((each.language, each.word) == (language, word) for each in earlier):
        raise Declined(t("dictionary.report.again", word=name))
    if sum(each.created > visit.now - DAY for each in earlier) >= DAILY_LIMIT:
        raise Declined(t("dictionary.report.limit", count=DAILY_LIMIT))
    word_reports.add(visit.changes, Report(language, word, player, visit.now))
    thanks = t(f"dictionary.report.{kind}", word=name)
    if visit.event.pressed:
        visit.effects.toast = without_markup(thanks)
    else:
        visit.say(thanks)


async def reports(visit: Visit) -> None:
    """`/reports [accept|block|dismiss|undo LANGUAGE WORD]`, and `/admin reports`."""
    t, event = visit.t, visit.event
    if not visit.is_operator:
        raise Declined(t("admin.operators_only"))
    if visit.group:
        raise Declined(t("dictionary.reports.private_only"))
    if event.command != "reports" or not visit.words:
        await _show(visit, [], [])
        return
    verb, *arguments = visit.words
    words = readings(visit, arguments)
    if verb not in _DONE or not words:
        raise wrong_option(visit, event.text, f"/reports [{'|'.join(_DONE)} LANGUAGE WORD]")
    language, word = next(iter(words.items()))
    if verb == "block" and _kind(language, word) != "answer":
        raise Declined(t("dictionary.reports.no_answer", word=shown(language, word)))
    if event.kind != "job":
        _decide(visit, verb, language, word)
        # The list shows the change only once it is committed. A job runs after that.
        visit.effects.jobs.append(replace(event, kind="job", quoted=None, file=None))
        return
    undo = [[Button(t.plain("dictionary.reports.undo"), f"/reports undo {language} {word}")]]
    done = t(f"dictionary.reports.{_DONE[verb]}", word=shown(language, word))
    await _show(visit, [done], undo if verb in _REMEDIES.values() else [])


def _decide(visit: Visit, verb: str, language: str, word: str) -> None:
    changes = visit.changes
    if verb == "accept":
        word_reports.accept(changes, language, word)
    elif verb == "block":
        publishing.block(changes, EVERYONE, language, [word])
    elif verb == "undo":
        word_reports.refuse_again(changes, language, word)
        publishing.unblock(changes, EVERYONE, language, [word])
    word_reports.settle(changes, language, word, verb != "undo")
    audit.record(changes, audit.Deed(visit.player.id, EVERYONE, verb, f"{language}: {word}", visit.now))


async def _show(visit: Visit, notices: list[str], last_rows: Buttons) -> None:
    t = visit.t
    tallies, total = await word_reports.waiting(visit.db, PAGE)
    lines = [t("dictionary.reports.title", count=total) if total else t("dictionary.reports.none")]
    buttons = []
    for language, word, count in tallies:
        kind, name = _kind(language, word), shown(language, word)
        lines.append(t(f"dictionary.reports.{kind}", word=name, language=language, count=count))
        buttons.append(
            [
                Button(t.plain(f"dictionary.reports.{verb}", word=name), f"/reports {verb} {language} {word}")
                for verb in (_REMEDIES[kind], "dismiss")
            ]
        )
    visit.show("\n\n".join([*notices, "\n".join(lines)]), [*buttons, *last_rows])
