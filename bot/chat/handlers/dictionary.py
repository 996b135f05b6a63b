"""The shipped words: `/define`, a player's `/report` of a missing or poor one, and the operator's review."""

from dataclasses import replace

from bot.chat.events import is_anonymous
from bot.chat.options import LANGUAGE_WORDS, WrongOption
from bot.chat.play.playing import WORD_SIZES
from bot.chat.replies import Button, Buttons, Declined
from bot.chat.visit import Visit
from bot.locales import escape, without_markup
from bot.store import people, word_reports
from bot.store.lists import publishing
from bot.store.results import EVERYONE
from bot.store.upkeep.retention import DAY
from bot.store.word_reports import Report
from bot.views.parts import spelt
from bot.views.view import rows
from games.words.alphabet import fold
from games.words.languages import record
from games.words.meanings import Definition, definition, homographs
from games.words.shipped import ALPHABETS, LANGUAGES, shipped

DAILY_LIMIT = 10
PAGE = 8
_REMEDIES = {"guess": "accept", "answer": "block"}
_DONE = {"accept": "accepted", "block": "blocked", "dismiss": "dismissed", "undo": "undone"}


def readings(visit: Visit, arguments: list[str]) -> dict[str, str]:
    """For `[LANGUAGE] WORD`: the word's letters in each language that can spell it, the likeliest first."""
    languages = sorted(LANGUAGES, key=lambda code: code != visit.word_language)
    if len(arguments) == 2 and arguments[0] in LANGUAGES:
        languages, arguments = arguments[:1], arguments[1:]
    if len(arguments) != 1:
        return {}
    typed = arguments[0]
    # A language that has the word's accents comes before one that would drop them.
    languages.sort(
        key=lambda code: any(c.isalpha() and c not in record(code).letters for c in fold(typed, code))
    )
    words = {code: ALPHABETS[code].clean(typed) for code in languages}
    return {
        code: word
        for code, word in words.items()
        if len(word) in WORD_SIZES and not ALPHABETS[code].strangers(word)
    }


def _with_code(visit: Visit) -> list[str]:
    """`[LANGUAGE] WORD`, with the language as its code. The word itself may well name a language."""
    *before, word = visit.event.text.split() or [""]  # only a language can say what I is in lower case
    code = LANGUAGE_WORDS.meaning(" ".join(before), visit.languages)
    return [code, word] if code in LANGUAGES else visit.event.text.split()


def shown(language: str, word: str) -> str:
    return spelt(ALPHABETS[language], word)


async def define(visit: Visit) -> None:
    t, arguments = visit.t, _with_code(visit)
    words = readings(visit, arguments)
    if len(arguments) != 1 and not (len(arguments) == 2 and arguments[0] in LANGUAGES):
        raise Declined(t("dictionary.usage"))
    typed = arguments[-1]
    found = {code: known for code, word in words.items() if (known := definition(code, word, typed)).lines}
    if not found:
        for code, word in words.items():
            if shipped(code).accepts(word):
                raise Declined(
                    t("dictionary.no_meaning", word=_capitals(code, definition(code, word, typed)))
                )
        alphabet = ALPHABETS[next(iter(words), visit.word_language)]
        raise Declined(t("dictionary.unknown", word=alphabet.upper(typed[: WORD_SIZES.stop])))
    language, *others = found
    known, word = found[language], words[language]
    heading = f"📖 <b>{escape(_capitals(language, known))}</b> · {record(language).name}"
    numbered = len(known.lines) > 1
    lines = [f"{number}. " * numbered + escape(line) for number, line in enumerate(known.lines, 1)]
    alike = [
        Button(each, f"/define {language} {each}")
        for each in homographs(language, word)
        if (other := definition(language, word, each)).lines and other != known
    ]
    abroad = [Button(record(code).name, f"/define {code} {found[code].headword}") for code in others]
    visit.say("\n".join([heading, *lines]), [*rows(alike, 3), *rows(abroad, 3)])


def _capitals(language: str, known: Definition) -> str:
    alphabet = ALPHABETS[language]
    return alphabet.revealed(alphabet.fold(known.headword), known.headword)


def _kind(language: str, word: str) -> str:
    """What a report of this word means: "answer" if it is a poor answer, or "guess" if it is missing as a
    guess.
    """
    return "answer" if word in shipped(language).answers(len(word)) else "guess"


async def report(visit: Visit) -> None:
    t, db, player = visit.t, visit.db, visit.player.id
    words = readings(visit, _with_code(visit))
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
    words = readings(visit, arguments[:-1] + event.text.split()[1:][-1:])
    if verb not in _DONE or not words:
        raise WrongOption(visit, event.text, "/reports")
    language, word = next(iter(words.items()))
    if verb == "block" and _kind(language, word) != "answer":
        raise Declined(t("dictionary.reports.no_answer", word=shown(language, word)))
    if event.kind != "job":
        _decide(visit, verb, language, word)
        # The list of reports changes only with this commit. So a job, which runs after it, shows the list.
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
    people.add_to_audit(
        changes, people.AuditEntry(visit.player.id, EVERYONE, verb, f"{language}: {word}", visit.now)
    )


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
