"""Why a word is not taken as a guess, with its letters ready to be shown."""

from collections.abc import Sequence

from games.game import Refusal
from games.wordle.rules import Row, hard_mode_fault, strict_mode_fault
from games.words.alphabet import Alphabet
from games.words.lexicon import Lexicon
from games.words.shipped import base_form, spelling


def alphabet_fault(word: str, alphabet: Alphabet) -> Refusal | None:
    strangers = alphabet.strangers(word)
    if not strangers:
        return None
    reason = "alphabet" if len(strangers) == len(set(word)) else "letter"
    return Refusal(reason, {"letter": alphabet.upper(strangers[0]), "span": alphabet.span})


def dictionary_fault(word: str, alphabet: Alphabet, words: Lexicon) -> Refusal | None:
    if words.accepts(word):
        return None
    language = alphabet.language
    details = {"word": alphabet.written(word), "language": language, "typed": word}
    if base := base_form(language, word):
        return Refusal("inflected", {**details, "base": alphabet.upper(spelling(language, base))})
    return Refusal("unknown", details)


def level_fault(word: str, alphabet: Alphabet, rows: Sequence[Row], level: str) -> Refusal | None:
    rule = {"hard": hard_mode_fault, "strict": strict_mode_fault}.get(level)
    fault = rule(word, rows) if rule else None
    if fault is None:
        return None
    shown = {"letter": alphabet.upper, "guess": alphabet.written}
    return Refusal(
        fault.reason,
        {key: shown[key](value) if key in shown else value for key, value in fault.details.items()},
    )
