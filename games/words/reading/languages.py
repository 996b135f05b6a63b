"""Languages: their codes and names, and which of them a list is in."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from string import ascii_lowercase

from babel import Locale
from babel.core import get_global

from games.words.alphabet import alphabet_for, fold, headword, unmarked
from games.words.languages import RECORDS, record
from games.words.reading import evidence, grammar
from games.words.reading.entries import share
from games.words.reading.letters import main_script, presumed, script_of, scripts
from games.words.reading.result import Unreadable, offer, sample, shorten

_ALIASES = {alias: code for code, own in RECORDS.items() for alias in own.aliases.split()}
_NAMING = ("en", "ru", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "uk", "sv", "tr")
_SAMPLE = 4000
_STRAYS = 0.02  # the part of a list that may be loanwords and typing errors


def language_code(given: str) -> str:
    """The code for `en-US`, `pt_BR`, `RUS`, `no` or `Czech`."""
    name = re.split(r"[-_.@]", given.strip().lower(), maxsplit=1)[0]
    if len(name) > 3:
        name = _names().get(grammar.unaccented(name)) or _unicode_names("en").get(name, name)
    code = _ALIASES.get(name) or str(get_global("language_aliases").get(name, name)).split("_")[0]
    if (code not in RECORDS and code not in Locale("en").languages) or code in ("und", "mul", "zxx"):
        raise Unreadable("unknown_language", language=shorten(given))
    return code


@cache
def _unicode_names(locale: str) -> dict[str, str]:
    return {
        grammar.unaccented(name): _ALIASES.get(code, code) for code, name in Locale(locale).languages.items()
    }


@cache
def _names() -> dict[str, str]:
    """Each language's name in itself, and in the common school languages."""
    names: dict[str, str] = {}
    for code in reversed(_NAMING):
        names |= _unicode_names(code)
    for own in RECORDS.values():
        names |= dict.fromkeys(map(grammar.unaccented, (own.name, *own.names.split())), own.code)
    return names


def language_named(text: str) -> str | None:
    """The code, if the text is the name or code of a language whose letters are known."""
    code = text if text in RECORDS or len(text) < 3 else _names().get(grammar.unaccented(text))
    return code if code in RECORDS else None


def detect_language(texts: Sequence[str], headed: str | None = None) -> str:
    """The heading's language if the letters fit it, else the one that articles, words or letters point to.

    English stands in where there is no word at all.
    """
    texts = evidence.spread(texts, _SAMPLE)
    heads = (part for text in texts for part in re.split("[-'’ʼ ]", unmarked(grammar.head(text))))
    words = [word for word in heads if word and all(map(script_of, word))]
    counts = scripts(map(grammar.head, texts)).most_common() or scripts(words).most_common()
    if not counts:
        return "en"
    if headed and _fit(words, headed) >= 0.8:
        return headed
    if 2 * sum(count for _, count in counts[1:]) < counts[0][1] and (told := _told(texts, words)):
        return told
    choices = []
    for script, count in counts:
        if 2 * count > counts[0][1]:
            in_script = [word for word in words if script_of(word[0]) == script]
            choices += [(code, _telling(in_script, code)) for code in _fitting(in_script, script)]
    if not choices:
        raise Unreadable("language_needed", sample=sample(words))
    if len(choices) > 1:
        raise offer("ambiguous_language", choices)
    return choices[0][0]


def _told(texts: Sequence[str], words: Sequence[str]) -> str | None:
    """The one language that has the list's articles or, in a short list, its words."""
    script = main_script(words)
    usual = presumed(script)
    best: list[str] = []
    if evidence.article_share(texts, grammar.ANY) >= 0.25:
        shares = {code: evidence.article_share(texts, code) for code, own in RECORDS.items() if own.articles}
        best = [
            code for code, part in shares.items() if part == max(shares.values()) and _fit(words, code) > 0.85
        ]
        if len(best) == 1 and best[0] != usual and evidence.known_share(words, usual or "") < 0.8:
            return best[0]
    told = _known(texts, words, script)
    tied = len(best) > 1 and usual not in best and shares[best[0]] >= 0.5
    if tied and usual and told in (None, usual) and _fit(words, usual) == 1:
        # Several languages have `la`, and English, which these letters suggest, would keep it in the word.
        raise offer("ambiguous_language", [(code, _telling(words, code)) for code in best])
    return told


def _known(texts: Sequence[str], words: Sequence[str], script: str) -> str | None:
    usual = presumed(script)
    if not usual or not 3 < len(texts) < _SAMPLE // 2:
        return None
    if (known := evidence.known_share(texts, usual)) > 0.5:
        return usual if known >= 0.8 and len(texts) >= 6 and script == "LATIN" else None
    found = [code for code in evidence.rivals(script, usual) if evidence.known_share(texts, code) >= 0.85]
    return found[0] if len(found) == 1 and _fit(words, found[0]) > 0.95 else None


def _fitting(words: Sequence[str], script: str) -> list[str]:
    default = presumed(script)
    plain = _fit(words, default) if default else 0
    if default and plain >= 1 - _STRAYS:
        return [default]
    fits = {code: _fit(words, code) for code, own in RECORDS.items() if main_script([own.letters]) == script}
    best = max(fits.values(), default=0)
    if best < 0.5:
        return []
    # A rival drops out when it misses a fair part of the words that have telling letters.
    codes = [code for code, fit in fits.items() if best - fit <= 0.1 * (1 - plain)][:6]
    if len(words) >= 200:  # enough to show all of a language's letters, so those that are missing tell too
        unused = {
            code: len(set(record(code).letters) - set("".join(words).lower()) - set(ascii_lowercase))
            for code in codes
        }
        codes = [code for code in codes if unused[code] == min(unused.values())]
    loanwords = plain > 0.9 or round((1 - plain) * len(words)) == 1 < len(words)
    if default and default not in codes and (loanwords or (best < 0.9 and plain >= 0.5)):
        return [default, *codes]
    return codes if best >= 0.8 or len(codes) > 1 else []


def _spelt(words: Sequence[str], language: str) -> Iterator[bool]:
    """Whether each word has only the language's letters."""
    text = fold(headword("\n".join(words), language), language)
    if main_script(words[:1]) == "HANGUL":
        text = alphabet_for(language).played(text)
    return map(frozenset(record(language).letters).issuperset, text.split("\n"))


def _fit(words: Sequence[str], language: str) -> float:
    return share(_spelt(words, language))


def _telling(words: Sequence[str], language: str) -> str:
    """Words that the language would keep, those with accents first."""
    return sample(sorted(compress(words, _spelt(words, language)), key=str.isascii))
