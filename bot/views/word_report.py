"""What the person who loads a word list is told about the file."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.locales import Html, Translator, escape
from games.game import Refusal
from games.wordle.game import SIZES as WORDLE_LENGTHS
from games.words.contents import MAX_CLUE, page_of, words_on
from games.words.languages import record
from games.words.lexicon import Shelf, words_and_phrases
from games.words.reading import Skipped, WordFile
from games.words.reading.entries import EVERY, FRAMING, NONE, shorten, varied
from games.words.reading.limits import MAX_LENGTH, MAX_PHRASE

MAX_TEXT = 2900  # the caller puts its own lines around a report
_SHOWN_WORDS = 8
_SHOWN_LINES = 12
_SHOWN_ENTRIES = 3
_SHOWN_CLUE = 60  # characters
_LONGEST_DETAIL = 600


def report(file: WordFile, t: Translator) -> Html:
    """What the file became. The details are folded away, and so are skipped lines if none was a word."""
    head = "\n".join(_outcome(file, t))
    details = "\n".join([*_details(file, t), *(_not_for_wordle(file, t) if file.alphabet.playable else ())])
    skipped = ""
    if total := sum(file.skipped_counts.values()):
        reasons = ", ".join(f"{_reason(name, t)}: {count}" for name, count in file.skipped_counts.items())
        items = [_skipped_line(item, t) for item in varied(file.skipped, _SHOWN_LINES)]
        title, room = t("reading.skipped", count=total, reasons=reasons), MAX_TEXT - len(head + details)
        skipped = "\n" + _listing([title], items, total, t, _remedies(file.skipped_counts, t), room)
    if file.lost or "title" in file.skipped_counts:
        return Html(f"{head}\n<blockquote expandable>{details}</blockquote>{skipped}")
    return Html(f"{head}\n<blockquote expandable>{details}{skipped}</blockquote>")


def warning(file: WordFile, t: Translator) -> Html:
    """Empty unless a third or more of the entries were skipped."""
    return (
        t("reading.lossy", count=file.lost, total=file.entries) if 3 * file.lost >= file.entries else Html("")
    )


def refusal(refusal: Refusal, t: Translator) -> Html:
    details = dict(refusal.details)
    choices, skipped = details.pop("choices", []), details.pop("skipped", [])
    if "format" in details:
        details["format"] = t(f"reading.format.{details['format']}")
    items = [_skipped_line(Skipped(**item), t) for item in skipped[:_SHOWN_LINES]]
    for choice in choices:
        value, label = choice["value"], choice_label(refusal, choice["value"], t)
        name = "" if label == value else f" ({escape(label)})"
        items.append(f"• <code>{escape(value)}</code>{name}: {escape(choice['sample'])}")
    if "doubted" in details:
        language = language_name(details["language"], t)
        sentence = t("reading.doubted_column", column=details["doubted"], language=language)
    else:
        sentence = t(f"reading.refusal.{refusal.reason}", **details)
    remedies = _remedies([item["reason"] for item in skipped], t)
    return _listing([sentence], items, details.get("total", len(items)), t, remedies)


def choice_label(refusal: Refusal, value: str, t: Translator) -> str:
    """What to call one of a refusal's choices, as on a button. Plain text."""
    if refusal.reason == "ambiguous_language":
        return language_name(value, t)
    if refusal.reason == "ambiguous_clue":
        return t.plain("reading.as_words" if value == NONE else "reading.as_cards")
    return t.plain("reading.every") if value.rpartition("!")[2] == EVERY else value


def _outcome(file: WordFile, t: Translator) -> Iterator[str]:
    yield t("reading.summary", count=file.count, language=language_name(file.alphabet.language, t))
    if file.clued:
        for word in sorted(file.sample, key=lambda word: not word.clue)[:_SHOWN_ENTRIES]:
            yield f"{escape(shorten(word.spelling))} → {escape(shorten(word.clue, _SHOWN_CLUE) or '—')}"
    else:
        yield t("reading.first", words=_words(file.first, file.count))
        if len(file.columns) > 1:
            yield t("reading.no_clues")
    if file.merged:
        yield t("reading.merged", count=file.merged)
    if file.looks_like:
        yield t("reading.looks_like", language=language_name(file.looks_like, t), code=file.looks_like)
    if file.telling:
        yield t("reading.check_letters", words=_words(file.telling, 0))
    if not file.alphabet.playable:
        yield t("reading.unplayable")


def _details(file: WordFile, t: Translator) -> Iterator[str]:
    lengths = (t.plain("reading.length", length=n, count=len(shelf)) for n, shelf in file.shelves.items())
    yield t("reading.lengths", lengths=shorten(", ".join(lengths), _LONGEST_DETAIL))
    if file.encoding:
        yield t("reading.encoding", encoding=file.encoding)
    if file.column:
        yield t("reading.column", column=t("reading.every") if file.column == EVERY else file.column)
    if file.clued and file.clue_column:
        yield t("reading.clues", count=file.clued, column=shorten(file.clue_column))
    elif file.clued:
        yield t("reading.clues_beside", count=file.clued)
    if file.shortened_clues:
        yield t("reading.shortened", count=file.shortened_clues, limit=MAX_CLUE)
    if file.duplicates:
        yield t("reading.duplicates", count=file.duplicates)
    if "ㅎ" in file.alphabet.letters:
        yield t("reading.by_keys")
    if any(unicodedata.category(letter) in ("Mn", "Mc") for letter in file.alphabet.letters):
        yield t("reading.vowel_signs")


def _not_for_wordle(file: WordFile, t: Translator) -> Iterator[str]:
    singles, phrases = words_and_phrases(file.shelves)
    shelves = [shelf for length, shelf in singles.items() if length not in WORDLE_LENGTHS]
    if count := sum(map(len, shelves)):
        shortest, longest = WORDLE_LENGTHS[0], WORDLE_LENGTHS[-1]
        words = _words(_some(shelves, file), count)
        yield t("reading.not_for_wordle", shortest=shortest, longest=longest, count=count, words=words)
    if count := sum(map(len, phrases.values())):
        yield t("reading.phrases", count=count, words=_words(_some(list(phrases.values()), file), count))


def _some(shelves: Sequence[Shelf], file: WordFile) -> list[str]:
    """One word of each length in turn, so that the sample is not all of the shortest."""
    words = islice(
        (shelf[i] for i in range(_SHOWN_WORDS) for shelf in shelves if i < len(shelf)), _SHOWN_WORDS
    )
    return [words_on(file.pages.get(page_of(word), ""), word)[0].headword for word in words]


def _words(words: Sequence[str], total: int) -> str:
    return ", ".join(shorten(word, 30) for word in words) + ("…" if total > len(words) else "")


def language_name(code: str, t: Translator) -> str:
    return str(t.locale.languages.get(code, record(code).name))


def _reason(name: str, t: Translator) -> Html:
    return t(f"reading.reason.{name}")


def _remedies(reasons: Iterable[str], t: Translator) -> list[str]:
    """Advice for each reason for which words were skipped. Headers and comments need none."""
    told = [name for name in dict.fromkeys(reasons) if name == "title" or name not in FRAMING]
    return [f"💡 {t(f'reading.remedy.{name}', limit=MAX_LENGTH, words=MAX_PHRASE)}" for name in told]


def _skipped_line(item: Skipped, t: Translator) -> str:
    # In <code>, Telegram makes no link, mention or command of a user's text.
    text = Html(f"<code>{escape(item.text)}</code>")
    return t("reading.skipped_line", line=item.line, text=text, reason=_reason(item.reason, t))


def _listing(
    head: Sequence[str],
    items: Sequence[str],
    total: int,
    t: Translator,
    tail: Sequence[str],
    room: int = MAX_TEXT,
) -> Html:
    """The head, as many items as fit, how many of the total are left out, and the tail."""
    text, shown = "\n".join(head), 0
    for item in items:
        if len(text) + len(item) + sum(map(len, tail)) > room:
            break
        text, shown = f"{text}\n{item}", shown + 1
    more = [] if shown >= total else [t("reading.more", count=total - shown)]
    return Html("\n".join([text, *more, *tail]))
