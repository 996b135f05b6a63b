"""The answers that an entry lists: `el coche / el carro`, `alto/a`, `(sich) freuen`, `der Hund, -e`."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from games.words.alphabet import unaccented
from games.words.reading.grammar import LONGEST, is_article, is_form, is_note, is_single, parse
from games.words.shipped import base_form

MAX_FORMS = 32

_BRACKETS = re.compile(r"[(（\[【{]([^()（）\[\]【】{}]*)[)）\]】}]|(?<=\s)/[^/\s][^/]*/(?!\w)")
_BOTH_GENDERS = re.compile(r"(?<=\w\w)[·*:_](?=[^\W\d_]{1,5}\b)")  # `ami·e`, `Lehrer*in`
_TWO_ARTICLES = re.compile(r"^(un)\(([ea])\)")
_OBJECTS = re.compile(r"\b(?:sb|sth|qn|qc|qch)\.?/(?:sb|sth|qn|qc|qch)\b\.?")
_WORD = r"[^\W\d_]+"
_NEXT_PART = rf"(?:\s*[,;/–—]\s*|\s-\s)({_WORD})(?:/{_WORD})??"
_THREE_PARTS = re.compile(rf"((?:to )?({_WORD})){_NEXT_PART}{_NEXT_PART}")
# Endings of the other gender or the plural, each with the endings that it takes the place of.
_ENDINGS = {
    "a": "o e ão y",
    "as": "os o es",
    "os": "o",
    "i": "o e",
    "ã": "ão",
    "ora": "or",
    "esa": "és ês",
    "ona": "ón",
    "ana": "án ano",
    "ina": "ín ino",
    "triz": "tor",
    "trice": "teur tore",
    "rice": "eur ore",
    "euse": "eux eur",
    "se": "x r",
    "ce": "x",
    "ve": "f",
    "ive": "if",
    "ère": "er",
    "ète": "et",
    "enne": "en",
    "ienne": "ien",
    "elle": "el eau",
    "ая": "ый ий ой",
    "яя": "ий",
    "ое": "ый ий ой",
    "ее": "ий",
    "η": "ος",
    "ή": "ός",
    "ο": "ος",
    "ό": "ός",
    **{f"{consonant}a": f"{consonant}o {consonant}" for consonant in "cdnrstv"},  # `nuevo/va`
    **dict.fromkeys(["e", "s", "es", "ne", "le", "te", "he", "sse", "in", "innen"], ""),
}
_SHORTEST_STEM = 3  # letters; in `she/he` and `un/a` the second part is a word
# In these languages, what follows a noun's comma is its plural, and a verb's its past.
_INFLECTED_AFTER_COMMA = frozenset({"de", "nl", "sv", "da", "nb", "nn"})


class Form(NamedTuple):
    articles: tuple[str, ...]  # those that are right before it; empty where the list gives none
    word: str

    def __str__(self) -> str:
        article = self.articles[0] if self.articles else ""
        return article + self.word if article.endswith("'") else f"{article} {self.word}".lstrip()


def split_article(text: str, language: str) -> Form:
    before = parse(text, language)[0]
    if not (before and text.startswith(before)):
        return Form((), text)
    articles = re.split(r"\s?[/,]\s?", re.sub("[’ʼ`´]", "'", before))
    return Form(tuple(articles), text[len(before) :].strip())


def forms_of(spelling: str, language: str) -> list[Form]:
    """Every right answer, the first of them the main one and the last the entry as it stands."""
    text = " ".join(unicodedata.normalize("NFC", spelling[:LONGEST]).split())
    if language == "en" and (verb := _irregular_verb(text)):
        return [split_article(verb, language), split_article(text, language)]
    article, head, tail = parse(text, language)
    plain = head if not tail and text.replace("/", "") == head else text  # `an/rufen`
    plain = _TWO_ARTICLES.sub(r"\1/\1\2", _OBJECTS.sub(r"(\g<0>)", plain))
    found = [form for each in _readings(plain, language) for form in _listed(each, language)]
    if _BRACKETS.search(text):  # `猫(ねこ)` gives its reading
        found.append(Form(found[0].articles if found else (), head))
    found = [form for form in dict.fromkeys(found) if any(map(str.isalnum, form.word))]
    return [*found[:MAX_FORMS], split_article(text, language) if article else Form((), text)]


def _irregular_verb(text: str) -> str:
    """`go` of `go, went, gone`, whose other parts are no alternatives as those of `big, large, huge` are."""
    found = _THREE_PARTS.fullmatch(text.lower())
    if not found:
        return ""
    verb, past, participle = found[2], found[3], found[4]
    is_verb = participle in (verb, past) or verb in (base_form("en", past), base_form("en", participle))
    # `spoke` and `broken` are words of their own too, so the shipped forms do not list them.
    is_strong = participle.endswith("en") and verb[0] == past[0] == participle[0]
    return text[: found.end(1)] if is_verb or is_strong else ""


def _readings(text: str, language: str) -> list[str]:
    """The entry without its brackets, and with what they hold where that can be part of the answer."""

    def kept(found: re.Match[str]) -> str:
        inside, joined = found[1] or "", text[: found.start()][-1:].isalpha()
        if joined and text[found.end() :][:1].isalpha():  # `colo(u)r`
            return inside
        is_ending = joined or (inside.startswith("-") and language not in _INFLECTED_AFTER_COMMA)
        if is_ending and inside.lstrip("-") in _ENDINGS:
            return f"/{inside}"
        return "" if not inside or (is_note(inside) and not is_article(inside, language)) else inside

    bare = " ".join(_BRACKETS.sub("", text).split())
    after = re.fullmatch(rf"({_WORD})(?:, | \()({_WORD})\)?", text)  # `Hund, der`
    if after and len(after[2]) > 1 and is_article(after[2], language):
        return [f"{after[2]} {after[1]}"]
    full = " ".join(_BRACKETS.sub(kept, text).replace(" /-", "/-").split())
    if split_article(full, language).word == bare:  # `(der) Hund`
        return [full]
    return list(dict.fromkeys([bare, full]))


def _listed(text: str, language: str) -> Iterator[Form]:
    text = _BOTH_GENDERS.sub("/", text)
    articles: tuple[str, ...] = ()
    before = ""
    for part in _alternatives(text, language):
        if before and _is_ending(part, before):
            yield Form(articles[1:], _inflected(before, part))
            continue
        articles, rest = split_article(part, language)
        # Without a slash in it, the parser can take off the labels: `chat m.`
        words = _choices(rest) if "/" in rest else [rest if "," in rest else parse(part, language)[1], rest]
        before = words[0]
        if "/" not in rest:
            yield from (Form(articles, word) for word in words)
        elif len(articles) == len(words):  # `el/la profesor/a`
            yield from (Form((article,), word) for article, word in zip(articles, words, strict=True))
        else:  # the article is the first word's: the list does not say which the others take
            yield from (Form(() if index else articles, word) for index, word in enumerate(words))


def _alternatives(text: str, language: str) -> list[str]:
    """The entry cut between whole alternatives, without the notes on its grammar."""
    parts: list[str] = []
    for piece in re.split(r"\s*[;；、／]\s*|\s+/\s*|/\s+", text):
        sides = piece.split("/")
        whole = all(" " in side or split_article(side, language).articles for side in sides)
        for each in sides if whole else [piece]:
            if parts and is_article(parts[-1], language) and split_article(each, language).articles:
                parts[-1] += f"/{each}"  # `el / la estudiante`
            elif each and not (parts and is_note(each) and not _is_ending(each, parts[-1])):
                parts.append(each)
    return [each for part in parts for each in _between_commas(part, language)]


def _between_commas(text: str, language: str) -> list[str]:
    """A comma may part alternatives, come before a note, or belong to a phrase."""
    articles, rest = split_article(text, language)
    first, *others = re.split(r"\s*[,，،]\s*|\s[-–—]\s|\s(?=\+)", rest)
    forms = [split_article(other, language) for other in others]
    if not all(is_note(other) or is_single(form.word) for other, form in zip(others, forms, strict=True)):
        return [text]
    kept = [text[: len(text) - len(rest)] + first]
    for other, form in zip(others, forms, strict=True):
        if language in _INFLECTED_AFTER_COMMA:
            is_feminine = other.lstrip("-") == "in" or form.word == f"{first}in"
            if is_feminine or (articles and form.articles and not is_form(form.word, first)):
                kept.append(other)
        elif _is_ending(other, first) or not is_note(other):
            kept.append(other)
    return kept


def _choices(text: str) -> list[str]:
    """`tener frío/calor` and `estar cansado/a` are two answers each."""
    options = []
    for token in text.split():
        first, *others = token.split("/")
        options.append([first, *(_inflected(first, x) if _is_ending(x, first) else x for x in others if x)])
    return [" ".join(words) for words in islice(product(*options), MAX_FORMS)]


def _is_ending(text: str, word: str) -> bool:
    return text.startswith("-") or (text in _ENDINGS and len(word) >= _SHORTEST_STEM and word != "she")


def _inflected(word: str, ending: str) -> str:
    ending = ending.lstrip("-")
    for old in sorted(_ENDINGS.get(ending, "").split(), key=len, reverse=True):
        if word.endswith(old):
            return word.removesuffix(old) + ending
    if ending in ("a", "as", "es") and word[-1:] in "ns":  # `alemán/a` loses its accent
        return word[:-2] + unaccented(word[-2:]) + ending
    return word + ending
