"""Word lists from files as people save them."""

from games.game import Refusal
from games.words.alphabet import ENGLISH, RUSSIAN
from games.words.lexicon import shelve
from games.words.reading.result import FIRST_WORDS, MAX_BYTES, MAX_WORDS, SKIPPED_SAMPLE, Skipped, WordFile

__all__ = ["MAX_BYTES", "MAX_WORDS", "Skipped", "WordFile", "read_words"]


def read_words(
    source: bytes | str,
    *,
    language: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
) -> WordFile | Refusal:
    """The words of an English or Russian file that has one word a line."""
    if len(source) > MAX_BYTES:
        return Refusal("too_large", {"limit": MAX_BYTES // 2**20})
    try:
        text = source if isinstance(source, str) else source.decode(encoding or "utf-8-sig")
    except (LookupError, UnicodeError):
        return Refusal("binary")
    russian = language == "ru" or (language is None and not set(text).isdisjoint(RUSSIAN.letters))
    alphabet = RUSSIAN if russian else ENGLISH
    lines = [alphabet.fold(line.strip()) for line in text.splitlines()]
    words = [line for line in lines if line and not alphabet.strangers(line)]
    skipped = [Skipped(n, line, "signs") for n, line in enumerate(lines, 1) if alphabet.strangers(line)]
    if not words:
        return Refusal("empty")
    count = len(set(words))
    used = None if isinstance(source, str) else encoding or "utf-8"
    first, sample = tuple(words[:FIRST_WORDS]), tuple(skipped[:SKIPPED_SAMPLE])
    counts = {"signs": len(skipped)} if skipped else {}
    return WordFile(alphabet, shelve(words), count, {}, used, None, first, len(words) - count, sample, counts)
