"""The text of a round of study: its questions, verdicts and summary."""

import html

from bot.locales import Html, Translator
from bot.locales.inert import defused
from games.study import Grade, Question, Round, Verdict, differences
from games.words.reading.entries import shorten

_SHOWN_ANSWER = 60  # characters


def question(current: Round, list_name: str, t: Translator) -> str:
    """The meaning comes last, next to where the answer is typed."""
    asked = current.queue[0]
    if asked.misses:
        lines = [t("study.again", name=list_name)]
    else:
        lines = [t("study.question", name=list_name, number=current.done + 1, size=current.size)]
    if asked.besides:
        lines.append(t("study.besides", word=asked.besides))
    return "\n".join([*lines, t("study.meaning", meaning=asked.meaning)])


def right(verdict: Verdict, given: Question, asked: Question, t: Translator) -> str:
    line = t("study.no_article" if verdict.grade is Grade.NO_ARTICLE else "study.right", word=given.spelling)
    if given.is_for(asked):
        return line
    return f"{line}\n{t('study.other_is', word=asked.spelling) if asked.besides else t('study.other_later')}"


def wrong(verdict: Verdict, typed: str, asked: Question, language: str, t: Translator) -> str:
    if not verdict.nearly:
        return t("study.wrong" if typed else "study.passed", word=asked.spelling)
    # Links are defused before the text is cut up, since a piece alone may not look like one.
    pieces = (
        (html.escape(text, quote=False), bad)
        for text, bad in differences(typed, defused(verdict.form), language)
    )
    marked = Html("".join(f"<u>{text}</u>" if bad else text for text, bad in pieces))
    return t(f"study.nearly.{verdict.grade.name.lower()}", typed=shorten(typed, _SHOWN_ANSWER), word=marked)


def summary(done: Round, t: Translator) -> list[str]:
    if not done.done:
        return []
    lines: list[str] = [t("study.summary", right=done.right, count=done.done)]
    for each in done.missed:
        lines.append(t("practice.word_and_clue", word=shorten(each.spelling), clue=shorten(each.meaning)))
    return ["\n".join(lines)]
