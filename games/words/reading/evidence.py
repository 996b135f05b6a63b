"""Whether some entries are in a language, going by their articles, their letters and the shipped words."""

from collections.abc import Sequence

from games.words import shipped
from games.words.alphabet import fold, headword
from games.words.languages import record
from games.words.reading import grammar
from games.words.reading.entries import share
from games.words.reading.letters import main_script, own_script, presumed

CLEAR = 0.6  # the lean that settles a question
FAINT = 0.35  # a lean that words shared between languages can give


def spread(texts: Sequence[str], most: int = 60) -> Sequence[str]:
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
            if against >= 0.8:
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
    if len(texts) < 4 or script != own_script(language):
        return None
    doubted = [text for text in texts if _vote(text, language) <= 0]
    least = 0.4 if language in shipped.LANGUAGES else 0.85  # with no list, shared words count against it
    if len(doubted) < least * len(texts) or not (usual := presumed(script)):
        return None
    codes = rivals(script, language) if usual == language else [usual]
    return next(
        (code for code in codes if known_share(doubted, code) * len(doubted) >= least * len(texts)), None
    )
