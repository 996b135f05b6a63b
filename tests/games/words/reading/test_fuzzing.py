"""Any file, of any form, gives a sound list or a refusal that can be shown."""

import json
import re
from html import escape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.locales import LANGUAGES, translator
from bot.views import word_report
from games.game import Refusal
from games.words.alphabet import SIGNS
from games.words.reading import read_words
from tests.games.words.reading.helpers import document, run, table, words_in, workbook

PIECES = [
    *"\n\n\n\n\r\t,,;|  \"'#/:-=*![]{}().1²\0\xa0\u0301\ufeff\ud800<&ßİς",
    *["otter", "Camel", "word", "clue", "кот", "kůň", " - ", "sep=", "1. ", "/SM", "Total", "---"],
    *["der Hund", "French", "Name:", " / ", ", ", "<b>", "</b>", "[sound:a]", "#N/A", "猫（ねこ）"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
CELLS = st.sampled_from([*PIECES, "", "", *["otter", "der Hund", "word", "words", "clue", "7"] * 4])
ROWS = st.lists(st.lists(CELLS, max_size=5), max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | CELLS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(CELLS, inner, max_size=4),
    max_leaves=12,
).map(json.dumps)


def joined(delimiters, ends=("\n",), tops=("",)):
    def text(rows, delimiter, end, top):
        return top + end.join(map(delimiter.join, rows))

    return st.builds(text, ROWS, *map(st.sampled_from, (delimiters, ends, tops)))


def for_xml(text):
    return re.sub("[\0\ud800]", "", text)


def damaged(sources):
    def spoil(source, at, junk):
        at %= len(source)
        return source[:at] + junk + source[at + len(junk) :]

    return st.builds(spoil, sources, st.integers(0, 10**5), st.binary(max_size=4))


PARAGRAPHS = st.builds(
    lambda form, first, second: form.format(*(run(escape(for_xml(text))) for text in (first, second))),
    st.sampled_from(
        [
            *(f"<p>{{}}{between}{{}}</p>" for between in ("", run(" - "), "<r><tab/></r>", "<r><br/></r>")),
            "<p><pPr><numPr/></pPr>{}</p>",
            "<p><ins>{}</ins><del>{}</del></p>",
            "<sdt><sdtContent><p>{}</p></sdtContent></sdt>",
            "<p>{}<r><pict><txbxContent><p>{}</p></txbxContent></pict></r></p>",
        ]
    ),
    CELLS,
    CELLS,
)
BLOCKS = st.recursive(
    PARAGRAPHS, lambda inner: st.lists(st.lists(inner, max_size=3), max_size=4).map(table), max_leaves=10
)
DOCUMENTS = st.lists(BLOCKS, max_size=5).map("".join).map(document)
SHEETS = ROWS.map(lambda rows: [[*map(for_xml, row)] for row in rows])
SAVED = sorted(Path(__file__).parents[3].glob("cases/vocabulary/*.[xo][ld]s*"))

# Each with what a quick run divides its examples by. A workbook takes a process.
FORMS = {
    "text": (TEXTS | st.text(max_size=40), 2),
    "tables and cards": (joined([*",;\t ", " - "], ("\n", "\n\n", ";")), 2),
    "anki": (joined("\t;", tops=("#separator:tab\n#tags column:2\n", "#html:true\n#columns:")), 4),
    "cloze": (
        joined("\t", ("\n", "\nA {{c1::cat::pet}} and {{c2::", "}}\n"), ("#html:true\n", "{{c1::a}} ")),
        4,
    ),
    "cards": (joined("\t", (";", "\n\n", "\nmore\n\n")), 4),
    "alternate lines": (joined("\n"), 4),
    "markdown": (joined("|", ("\n", "\n\n- "), ("# Top\n|word|clue|\n|-|-|\n", "a|b\n-|-\n")), 4),
    "hunspell": (joined("/", tops=("3\notter/SM\n",)), 6),
    "json": (st.lists(VALUES, min_size=1, max_size=2).map("\n".join), 3),
    "bytes": (
        st.binary(max_size=60)
        | st.builds(str.encode, TEXTS, st.sampled_from(["utf-8", "utf-16", "cp1251"]), st.just("ignore")),
        3,
    ),
    "docx": (DOCUMENTS | DOCUMENTS | damaged(DOCUMENTS), 3),
    "xlsx": (st.builds(workbook, One=SHEETS, Two=SHEETS), 30),
    "damaged xlsx, xls and ods": (damaged(st.sampled_from(SAVED).map(Path.read_bytes)), 30),
}
OPTIONS = st.fixed_dictionaries(
    {"for_play": st.booleans()},
    optional={
        "language": st.sampled_from(["en", "ru", "de", "cs", "tr", "hi", "?"]),
        "column": st.sampled_from([None, None, "1", "2", "*", "word", "One!", "!"]),
        "clue": st.sampled_from([None, None, "1", "2", "3", "none", "clue"]),
        "encoding": st.sampled_from([None, "utf-8", "utf-16", "cp1251", "utf-7"]),
        "sender": st.sampled_from(["pl", "he", "pt-br", "?"]),
    },
)


def check(source, options, t):
    result = read_words(source, **options)
    if isinstance(result, Refusal):
        assert json.loads(json.dumps(result.details)) == result.details
        text = word_report.refusal(result, t)
    else:
        kept, alphabet = words_in(result), result.alphabet
        assert len(kept) == result.count > 0
        assert options["for_play"] or {*result.first, *result.clues} <= kept
        signs = set(SIGNS if options["for_play"] else "")
        assert all(alphabet.fold(word) == word and signs >= set(alphabet.strangers(word)) for word in kept)
        "".join([*result.clues.values(), *result.pages.values()]).encode()
        text = word_report.report(result, t)
    assert len(text.encode().decode()) < 3000
    assert "<" not in re.sub(r"</?(b|code|blockquote|blockquote expandable)>", "", text)


@pytest.mark.parametrize("form", FORMS)
def test_anything_gives_a_sound_list_or_a_refusal_that_can_be_shown(form):
    sources, dearer = FORMS[form]
    usual = settings().max_examples
    examples = given(sources, OPTIONS, st.sampled_from(LANGUAGES).map(translator))
    settings(max_examples=usual if usual >= 1000 else usual // dearer + 1)(examples(check))()
