"""Languages: their codes and names, and which of them a list is in.

The evidence is the entries' articles, their letters, and the shipped words.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from string import ascii_lowercase

from babel import Locale
from babel.core import get_global

from games.words import shipped
from games.words.alphabet import alphabet_for, fold, headword, unaccented, unmarked
from games.words.languages import RECORDS, record
from games.words.reading import grammar
from games.words.reading.entries import Unreadable, offer, sample, shorten
from games.words.reading.letters import main_script, own_script, presumed, script_of, scripts
from games.words.reading.sampling import HALF, NEARLY_ALL, share

_ALIASES = {alias: code for code, own in RECORDS.items() for alias in own.aliases.split()}
_NAMING = ("en", "ru", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "uk", "sv", "tr")
LANGUAGE_SAMPLE = 4000
_STRAYS = 0.02  # the part of a list that may be loanwords and typing errors

CLEAR = 0.6  # the lean that settles a question
FAINT = 0.35  # a lean that words shared between languages can give

_VOTERS = 60  # entries that are looked up to judge a column
_MOST_OFFERED = 6  # languages in a question

# Shares of the words that have only a language's letters.
_FAIR_FIT, _GOOD_FIT, _CLOSE_FIT = 0.8, 0.85, 0.95
_RIVAL_MARGIN = 0.1  # of the words with telling letters
_SHOWS_EVERY_LETTER = 200  # words

# Shares of the entries that are in a language's shipped list, or have an article.
_MUCH_DOUBTED, _MOSTLY_KNOWN, _SURELY_KNOWN = 0.4, 0.8, 0.85
_SOME_ARTICLES = 0.25
_FEWEST_TO_DOUBT, _ENOUGH_KNOWN = 4, 6  # entries


def language_code(given: str) -> str:
    """The code for `en-US`, `pt_BR`, `RUS`, `no` or `Czech`."""
    name = re.split(r"[-_.@]", given.strip().lower(), maxsplit=1)[0]
    if len(name) > 3:
        name = _names().get(unaccented(name)) or _unicode_names("en").get(name, name)
    code = _ALIASES.get(name) or str(get_global("language_aliases").get(name, name)).split("_")[0]
    if (code not in RECORDS and code not in Locale("en").languages) or code in ("und", "mul", "zxx"):
        raise Unreadable("unknown_language", language=shorten(given))
    return code


@cache
def _unicode_names(locale: str) -> dict[str, str]:
    return {unaccented(name): _ALIASES.get(code, code) for code, name in Locale(locale).languages.items()}


@cache
def _names() -> dict[str, str]:
    """Each language's name in itself, and in the common school languages."""
    names: dict[str, str] = {}
    for code in reversed(_NAMING):
        names |= _unicode_names(code)
    for own in RECORDS.values():
        names |= dict.fromkeys(map(unaccented, (own.name, *own.names.split())), own.code)
    return names


def language_named(text: str) -> str | None:
    """The code, if the text is the name or code of a language whose letters are known."""
    code = text if text in RECORDS or len(text) < 3 else _names().get(unaccented(text))
    return code if code in RECORDS else None


def detect_language(texts: Sequence[str], headed: str | None = None) -> str:
    """The heading's language if the letters fit it, else the one that articles, words or letters point to.

    English stands in where there is no word at all.
    """
    texts = spread(texts, LANGUAGE_SAMPLE)
    heads = (part for text in texts for part in re.split("[-'’ʼ ]", unmarked(grammar.head(text))))
    words = [word for word in heads if word and all(map(script_of, word))]
    counts = scripts(map(grammar.head, texts)).most_common() or scripts(words).most_common()
    if not counts:
        return "en"
    if headed and _fit(words, headed) >= _FAIR_FIT:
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
    if article_share(texts, grammar.ANY) >= _SOME_ARTICLES:
        shares = {code: article_share(texts, code) for code, own in RECORDS.items() if own.articles}
        best = [
            code
            for code, part in shares.items()
            if part == max(shares.values()) and _fit(words, code) > _GOOD_FIT
        ]
        if len(best) == 1 and known_share(words, best[0]) < _MOSTLY_KNOWN:  # `il lit` has no Italian article
            sure = [code for code in rivals(script, best[0]) if known_share(words, code) > NEARLY_ALL]
            best = [code for code in sure if shares.get(code) and code != usual] or best
        if len(best) == 1 and best[0] != usual and known_share(words, usual or "") < _MOSTLY_KNOWN:
            return best[0]
    told = _known(texts, words, script)
    tied = len(best) > 1 and usual not in best and shares[best[0]] >= HALF
    if tied and usual and told in (None, usual) and _fit(words, usual) == 1:
        # Several languages have `la`, and English, which these letters suggest, would keep it in the word.
        raise offer("ambiguous_language", [(code, _telling(words, code)) for code in best])
    return told


def _known(texts: Sequence[str], words: Sequence[str], script: str) -> str | None:
    usual = presumed(script)
    if not usual or not 3 < len(texts) < LANGUAGE_SAMPLE // 2:
        return None
    if (known := known_share(texts, usual)) > HALF:
        return usual if known >= _MOSTLY_KNOWN and len(texts) >= _ENOUGH_KNOWN and script == "LATIN" else None
    found = [code for code in rivals(script, usual) if known_share(texts, code) >= _SURELY_KNOWN]
    return found[0] if len(found) == 1 and _fit(words, found[0]) > _CLOSE_FIT else None


def _fitting(words: Sequence[str], script: str) -> list[str]:
    default = presumed(script)
    plain = _fit(words, default) if default else 0
    if default and plain >= 1 - _STRAYS:
        return [default]
    fits = {code: _fit(words, code) for code, own in RECORDS.items() if main_script([own.letters]) == script}
    best = max(fits.values(), default=0)
    if best < HALF:  # Chinese, unless it has kana
        return [] if script != "CJK" else ["ja" if re.search("[ぁ-ヶ]", "".join(words)) else "zh"]
    # A rival drops out when it misses a fair part of the words that have telling letters.
    codes = [code for code, fit in fits.items() if best - fit <= _RIVAL_MARGIN * (1 - plain)][:_MOST_OFFERED]
    if len(words) >= _SHOWS_EVERY_LETTER:  # so the letters that are missing tell too
        unused = {
            code: len(set(record(code).letters) - set("".join(words).lower()) - set(ascii_lowercase))
            for code in codes
        }
        codes = [code for code in codes if unused[code] == min(unused.values())]
    loanwords = plain > NEARLY_ALL or round((1 - plain) * len(words)) == 1 < len(words)
    if default and default not in codes and (loanwords or (best < NEARLY_ALL and plain >= HALF)):
        return [default, *codes]
    return codes if best >= _FAIR_FIT or len(codes) > 1 else []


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


def spread(texts: Sequence[str], most: int = _VOTERS) -> Sequence[str]:
    return texts[:: len(texts) // most + 1]


def is_known(text: str, language: str) -> bool:
    """Whether every word of the entry's headword is in the language's shipped list."""
    if language not in shipped.LANGUAGES:
        return False
    lexicon = shipped.shipped(language)
    words = lexicon.alphabet.fold(grammar.head(text)).replace("-", " ").split()
    return all(len(word) < 3 or lexicon.accepts(word) for word in words) and any(
        len(word) > 2 for word in words
    )


def known_share(texts: Sequence[str], language: str) -> float:
    return share(is_known(text, language) and not _strangers(text, language) for text in spread(texts))


def article_share(texts: Sequence[str], language: str) -> float:
    return share(grammar.parse(text, language)[0] for text in spread(texts))


def _strangers(text: str, language: str) -> bool:
    letters = record(language).letters
    word = fold(headword(grammar.head(text), language), language)
    return bool(letters) and any(char.isalpha() and char not in f"{letters}ʼ" for char in word)


def rivals(script: str, language: str) -> list[str]:
    """The other shipped languages of this script."""
    return [code for code in shipped.LANGUAGES if code != language and own_script(code) == script]


def lean(texts: Sequence[str], language: str) -> float:
    """From 1, if every entry speaks for the language, to -1, if every one speaks against it."""
    texts = spread(texts)
    script = main_script(texts)
    if not script or (script == "HANGUL" == own_script(language)):
        return float(bool(script))
    if own_script(language) not in ("", script):
        return -1
    votes = [_vote(text, language) for text in texts]
    silent = [text for text, vote in zip(texts, votes, strict=True) if not vote]
    against = 0.0
    if 2 * len(silent) > len(texts):  # only now are other languages' words worth loading
        for code in rivals(script, language):
            against = max(against, known_share(silent, code))
            if against >= _MOSTLY_KNOWN:
                break
    return (sum(votes) - (against * len(silent) if against >= CLEAR else 0)) / len(texts)


def _vote(text: str, language: str) -> float:
    if _strangers(text, language):
        return 0 if is_known(text, language) else -1
    if grammar.parse(text, language)[0]:
        return _article_vote(text, language)
    if grammar.parse(text)[0] and not is_known(text.replace(" ", "-"), language):
        return -1
    if language not in shipped.LANGUAGES:
        return own_script(language) == "LATIN" and not grammar.head(text).isascii()
    usual = presumed(own_script(language))
    if usual and usual != language and known_share([text], usual):
        return FAINT if is_known(text, language) else -1
    return is_known(text, language)


def _article_vote(text: str, language: str) -> float:
    """Languages share articles: `a house` is not Portuguese, nor `la maison` Spanish."""
    sharing = [code for code in rivals(own_script(language), language) if grammar.parse(text, code)[0]]
    if not sharing or is_known(text, language) or not any(is_known(text, code) for code in sharing):
        return 1
    return -1 if language in shipped.LANGUAGES else FAINT / 2


def other_language(texts: Sequence[str], language: str) -> str | None:
    """The shipped language that much of a list is in, if that is not the one that was named."""
    script = main_script(texts)
    texts = [
        text for text in spread(texts) if main_script([text]) == script and not any(map(str.isdigit, text))
    ]
    if len(texts) < _FEWEST_TO_DOUBT or script != own_script(language):
        return None
    doubted = [text for text in texts if _vote(text, language) <= 0]
    # A language with no shipped list needs more evidence, since words that it shares count against it.
    least = _MUCH_DOUBTED if language in shipped.LANGUAGES else _SURELY_KNOWN
    if len(doubted) < least * len(texts) or not (usual := presumed(script)):
        return None
    codes = rivals(script, language) if usual == language else [usual]
    return next(
        (code for code in codes if known_share(doubted, code) * len(doubted) >= least * len(texts)), None
    )
