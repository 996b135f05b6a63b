"""An entry as a dictionary writes it.

    entry = {article} headword [alternatives] {note}

`der Hund, -e`, `l'école (f)`, `to run`, `sich freuen`, `rojo/a`, `bank² n.` Brackets may stand anywhere.
Before a file's language is known, ANY stands for it, and has every language's articles.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from games.words.alphabet import unaccented
from games.words.languages import RECORDS, record, values
from games.words.reading.sampling import SHORT_TEXT

ANY = ""
LONGEST = 256  # characters of an entry; normalising a longer run of combining marks is quadratic

LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u17d3\u200c])"  # with the marks from Hebrew to Khmer
_SINGLE = re.compile(rf"[^\W\d_]{LETTER}*+(?:[-‐‑'’]{LETTER}++)*+")
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]|\[[^\[\]]*\]|\{[^{}]*\}|【[^【】]*】|(?<=\s)/[^/\s][^/]*/")
# Gender, number, part of speech and object. These need no full stop, and the others do.
_LABELS = (
    "m f n mf nm nf pl mpl fpl npl sg v vt vi adj adv phr BrE AmE sb sth smb smth qn qc qch qqn qqch etw "
    "sm sf qlcu qlco ż dk ndk impf pf м ж ср мн нсв св"
)
_DOTTED = (
    "masc fem neut sing prep conj pron det art num int interj excl exclam inv irr irreg reg tr intr refl aux "
    "s c u p r perf imperf sust agg avv akk dat gen jdn jdm ugs сущ гл глаг прил нар нареч мест сов несов ед"
)
_FULL = (
    "noun verb adjective adverb preposition masculine feminine neuter plural singular nur only uncountable"
)
SPELT_OUT = frozenset(_FULL.split())
_LABEL = "|".join(_LABELS.split())
_SENSE = r"(?:(?<=[^\W\d_]{3})[1-3]|[¹²³⁴⁵])"
_ENDING = r"""(?:[-–—~][\u0308¨"]?|[¨"\u0308][-–]?)[^\W\d_]{0,8}"""  # of a plural or a feminine: -en, -̈er
_GOVERNS = r"(?:(?:[вкос]|на|за) )?(?:кого|кому|кем|ком|что|чего|чему|чем|чём|куда|где)\?"  # a Russian case
_STEM_CHANGE = r"[eiou](?::|-?>|→)(?:ie|ue|i)"  # of a Spanish verb
_NOTES = re.compile(
    rf"{_SENSE}?(?:\s(?:(?:modal|phr)\s)?(?:{_LABEL}|{'|'.join(_DOTTED.split())})\.(?:.*)"
    rf"|(?:\s(?:{_LABEL}|{_ENDING}|{_GOVERNS}|{_STEM_CHANGE}))*)$"
)
# Further forms: after a comma, slash or dash, the Arabic sign of a plural, or both genders (`ami·e`).
_TAIL = re.compile(
    r"\s*(?:[,;，、،]|(?<!/)/(?!/)|\s\+|\s[-–—]\s|\sج[.:\s]|(?<=\w\w)[·.*:_](?:[lnt]?e|in|innen|[a-z]{,2}[cs]e)\b"
    r"|-[ηήαά]-[οό]$).*",
    re.DOTALL,
)
_OPENING = re.compile(r"^(?:[¿¡~～〜…]|-\w{1,3}\s(?=\w))+")  # `～さん`, and the case in `-e bakmak`
# A reading in brackets. Those of `静か（な）` and `勉強（する）` hold only grammar.
_KANA = r"[(（\[【](?!(?:[なをにの]|を?する)\W)([\u3041-\u30fc]+)(?:[,、/][^()（）]*)?[)）\]】]"
_KANA_READING = re.compile(rf"[おご]?[\u4e00-\u9fff].*?{_KANA}")
_FURIGANA = re.compile(rf" ?[\u4e00-\u9fff々]++{_KANA}")
BULLET = re.compile(
    r"(?:\(?\d{1,7}[.)]{1,2}(?!\d)|#?\d{1,7}(?:\s[-–—]|:)\s|#\d{1,7}\s|[^\W\d][.)]\s"
    r"|(?:[-*]\s)?\[[ xX]\]|[-*+–—>]\s|[•·◦▪■●○‣⁃►➤→✓✔☐\uf0b7])\s*"
)
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
# Bold, a terminal's colours, and emoji.
_DECOR = re.compile(r"\*\*|\x1b\[[\d;]*m|[\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff][\ufe0f\u200d]*")
ERROR = r"#(?:N/A|Н/Д|NV|N/D|N/B|[¡¿]?[A-ZА-Я/0]{3,8}[!?])"  # as spreadsheets show one
_FORMULA = re.compile(rf"=\w|{ERROR}$")
_QUOTED = re.compile(r"""=?["'«“„‘*_`]([^"]*)["'»”“’*_`]""")
_WORD = re.compile(rf"[^\W\d_]{LETTER}*+")


class _Rules(NamedTuple):
    before: re.Pattern[str]
    after: re.Pattern[str]
    joint: re.Pattern[str]
    small: frozenset[str]
    set_phrases: tuple[str, ...]


def _either(words: list[str]) -> str:
    return (
        "|".join(map(re.escape, sorted(set(words), key=len, reverse=True))).replace("'", "['’ʼ`´]") or "(?!)"
    )


@lru_cache(maxsize=64)
def _rules(language: str) -> _Rules:
    records = [record(language)] if language else list(RECORDS.values())
    reflexives = [word for own in records for word in values(own.reflexives)]
    small = [word for own in records for word in values(own.articles)] + reflexives
    whole = _either([word for word in small if not word.endswith("'")])
    elided = _either([word for word in small if word.endswith("'")])
    before = (
        rf"(?i)(?:(?:(?:{whole}|{elided})\s?[/,]\s?)*(?:(?:{whole})\s+|(?:{elided})\s*)(?=[^\W\d_])){{1,2}}"
    )
    after = rf"\s(?:{_either(reflexives)})$"
    prefixes = _either([word for own in records for word in values(own.prefixes)])
    joint = rf"\b({prefixes})[|/·•](?=\w{{3,}}n\b)"
    set_phrases = tuple(phrase for own in records for phrase in values(own.set_phrases))
    return _Rules(re.compile(before), re.compile(after), re.compile(joint), frozenset(small), set_phrases)


def parse(entry: str, language: str = ANY) -> tuple[str, str, str]:
    """What stands before the headword, the headword as it is spelt, and any alternatives after it."""
    if entry.isalpha():
        return "", entry, ""
    if reading := _KANA_READING.match(entry[:LONGEST]):
        if re.match(r" ?[\u3041-\u9fff]", entry[reading.end() :]):  # of a part only: `食[た]べる`
            return "", _BRACKETS.sub("", _FURIGANA.sub(r"\1", entry[:LONGEST])).strip(), ""
        return "", reading[1], ""
    rules = _rules(language)
    text = _OPENING.sub("", " ".join(_BRACKETS.sub("", entry[:LONGEST].replace("(ج)", "ج")).split()))
    if (plain := text.lower().replace("’", "'")).startswith(rules.set_phrases) and any(
        re.match(rf"{re.escape(phrase)}\b", plain) for phrase in rules.set_phrases
    ):
        return "", text.rstrip(".!?…"), ""
    article = found[0] if (found := rules.before.match(text)) else ""
    text = rules.joint.sub(r"\1", text[len(article) :])
    if language:
        text = re.sub(r"(?<=\w)\|(?=\w)", "", text)  # before an ending: `flick|a`
    words = text.split()
    if article and len(words) == 3 and words[1] in rules.small and is_form(words[2], words[0]):
        text = text.replace(" ", ", ", 1)  # `das Kind die Kinder`
    tail = found[0] if (found := _TAIL.search(text)) else ""
    text = _NOTES.sub("", text[: len(text) - len(tail)], count=1).rstrip(".!?…*。؟~～〜 ")
    if text[-2:-1] == " " and text[-1] in "12345" and (article or text.islower()):  # `Week 3` is no sense
        text = text[:-2]
    return article.strip(), rules.after.sub("", text), tail


def head(entry: str, language: str = ANY) -> str:
    return parse(entry, language)[1] or entry


def is_single(text: str) -> bool:
    """One word, perhaps with hyphens or apostrophes."""
    return text.isalpha() or _SINGLE.fullmatch(text) is not None


def is_entry(text: str, language: str = ANY) -> bool:
    """Whether the text is one word with its notes, and no phrase or list of words."""
    _, word, tail = parse(text, language)
    if not is_single(word):
        return False
    if not tail or tail.lstrip()[0] in "/+" or re.search(r", (?:ist|hat) \w+$", tail):
        return True
    return is_note(re.split("[,;]", tail[1:].strip(" ,;"))[0], word)


def is_article(text: str, language: str = ANY) -> bool:
    return all(part.strip() in _rules(language).small for part in text.lower().replace("’", "'").split("/"))


def is_note(text: str, word: str = "") -> bool:
    """Whether the text tells a word's grammar, or is another form of the word."""
    text = text[:LONGEST].strip(" ,*")
    if re.fullmatch(rf"{_ENDING}|\d|e?[ns]|e|er|\+.*", text) or is_article(text):
        return True
    labels = {*_LABELS.split(), *_DOTTED.split(), *SPELT_OUT, "р", "ч"}
    if labels.issuperset(tokens := re.findall(r"(?![abc][12])[^\W\d_]+", text.lower())) and tokens:
        return True
    if tokens[1:] and tokens[0] in ("pl", "мн", "fem", "f", "ist", "hat"):
        return True
    return is_form(head(text), head(word))


def is_form(other: str, word: str) -> bool:
    """As `Häuser` is of `Haus`, and `heureuse` of `heureux`."""
    first, second = unaccented(word), unaccented(other)
    return len(first) > 2 and is_single(other) and second.startswith(first[: max(3, len(first) - 2)])


def bare(text: str) -> str:
    """An entry without the spaces, invisible characters, number and quotes around it."""
    text = unbulleted(text.translate(_INVISIBLE).strip())
    text = _DECOR.sub("", text).strip() or text
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def unbulleted(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def is_word(text: str) -> bool:
    return text.isalpha() or _WORD.fullmatch(bare(text[:LONGEST])) is not None


def is_number(text: str) -> bool:
    """Also a date, a price or a percentage."""
    return any(map(str.isdigit, text[:SHORT_TEXT])) and not any(map(str.isalpha, text[:SHORT_TEXT]))


def is_comment(text: str) -> bool:
    return text.startswith(("#", "//")) and not BULLET.match(text) and not is_formula(text)


def is_formula(text: str) -> bool:
    return _FORMULA.match(text) is not None
