"""Whether a typed answer is right, nearly right or wrong."""

import re
import unicodedata
from difflib import SequenceMatcher
from enum import IntEnum
from typing import NamedTuple

from games.study._forms import Form, forms_of, split_article
from games.words.alphabet import headword, lower_case, plain_signs, unaccented

MAX_ANSWER = 256  # characters

# What people type where their keyboard lacks the letter.
_SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "œ": "oe", "æ": "ae"}
_SPELL_OUT = str.maketrans(_SPELT_OUT)
_SHORTEST_SLIP = 3  # letters; one letter off a shorter word is another word
_LOOSE_SIGN = re.compile(r"(?<!\w)['-]|['-](?![\w ])|-(?= )")


class Grade(IntEnum):
    """The best comes first."""

    RIGHT = 0
    NO_ARTICLE = 1  # right too
    ARTICLE = 2
    ACCENT = 3
    SLIP = 4
    WRONG = 5


class Verdict(NamedTuple):
    grade: Grade
    form: str  # the listed answer that is nearest to the typed one

    @property
    def right(self) -> bool:
        return self.grade <= Grade.NO_ARTICLE

    @property
    def nearly(self) -> bool:
        return Grade.NO_ARTICLE < self.grade < Grade.WRONG


def judge(typed: str, spelling: str, language: str) -> Verdict:
    """Compare an answer with an entry as its list writes it."""
    text = " ".join(unicodedata.normalize("NFKC", plain_signs(typed[:MAX_ANSWER])).split())
    if language == "el" and text.isupper():  # Greek capitals have no accents
        spelling = unaccented(spelling) if unaccented(text) == text.lower() else spelling
    forms = forms_of(spelling, language)
    verdict = _nearest(text, forms, language)
    parts = [part for part in re.split(r"[/,;]", text) if part.strip()]
    if not verdict.right and len(parts) > 1 and all(_nearest(x, forms, language).right for x in parts):
        return Verdict(Grade.RIGHT, spelling)  # several alternatives, in any order
    return verdict


def _nearest(text: str, forms: list[Form], language: str) -> Verdict:
    whole = comparable(text, language)
    articles, word = split_article(whole, language)
    # What looks like an article may be the word's own beginning, so both readings are tried.
    readings = {("", whole), (" ".join(articles), word)}
    grade, index = min(
        (_grade(article, rest, form, language), index)
        for index, form in enumerate(forms)
        for article, rest in readings
    )
    return Verdict(grade, str(forms[index]))


def comparable(text: str, language: str) -> str:
    """Without case, stress marks or punctuation, but with its accents."""
    folded = headword(unicodedata.normalize("NFKC", plain_signs(text)), language).replace("ς", "σ")
    kept = (
        " " if unicodedata.category(char)[0] in "PS" and char not in "'-" else char
        for char in folded.replace("|", "")
        if unicodedata.category(char) not in ("Cf", "Cc", "Cs") and char != "\ufe0f"
    )
    return " ".join(_LOOSE_SIGN.sub(" ", "".join(kept)).split()).replace("' ", "'")


def _grade(article: str, typed: str, form: Form, language: str) -> Grade:
    word = comparable(form.word, language)
    listed = [comparable(f"{each} x", language)[:-1].strip() for each in form.articles]
    if not (typed and word):
        return Grade.WRONG
    if _is_spelt(typed, word) or any(_is_spelt(typed, comparable(str(form), language)) for _ in listed[:1]):
        if not article:
            return Grade.NO_ARTICLE if listed and _is_spelt(typed, word) else Grade.RIGHT
        # A German list may shorten der, die and das to their last letters.
        short = [each for each in listed if len(each) == 1 and language == "de"]
        fits = not listed or set(article.split()) <= set(listed) or article in listed or article[-1] in short
        return Grade.RIGHT if fits else Grade.ARTICLE
    bare = unaccented(typed)
    if bare == unaccented(word) or typed.translate(_SPELL_OUT) == word.translate(_SPELL_OUT):
        return Grade.ACCENT
    spellings = (unaccented(word), unaccented(word.translate(_SPELL_OUT)))
    if any(len(each) >= _SHORTEST_SLIP and _is_one_slip(bare, each) for each in spellings):
        return Grade.SLIP
    # An article that is misspelt, or that the language's record does not know.
    return Grade.ARTICLE if listed and not article and typed.partition(" ")[2] == word else Grade.WRONG


def _is_spelt(typed: str, word: str) -> bool:
    rest = typed
    for char in word:
        spelling = char if rest.startswith(char) else _SPELT_OUT.get(char, char)
        if not rest.startswith(spelling):
            return False
        rest = rest[len(spelling) :]
    return not rest


def _is_one_slip(typed: str, word: str) -> bool:
    """One letter too many, too few or wrong, or two neighbours swapped."""
    start = next((index for index, char in enumerate(typed) if word[index : index + 1] != char), len(typed))
    one, other = typed[start:], word[start:]
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def differences(typed: str, form: str, language: str = "") -> list[tuple[str, bool]]:
    """The right answer in pieces, each with whether the typed one goes wrong there."""
    texts = map(plain_signs, (typed.strip(), form))
    given, wanted = ([lower_case(char, language)[0] for char in text] for text in texts)
    wrong = [False] * len(form)
    for kind, _, _, start, end in SequenceMatcher(None, given, wanted, autojunk=False).get_opcodes():
        if kind == "delete":
            # The letter that was typed too many has no place here, so its neighbour is marked.
            start, end = max(0, start - 1), max(1, start)
        is_article_left_out = kind == "insert" and start == 0 and form[end - 1] in " '’"
        if kind != "equal" and not is_article_left_out:
            wrong[start:end] = [True] * (end - start)
    pieces: list[tuple[str, bool]] = []
    for char, marked in zip(form, wrong, strict=True):
        if pieces and (pieces[-1][1] == marked or unicodedata.category(char)[0] == "M"):
            pieces[-1] = (pieces[-1][0] + char, pieces[-1][1])
        else:
            pieces.append((char, marked))
    return pieces
