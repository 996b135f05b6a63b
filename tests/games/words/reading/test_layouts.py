import json
import pickle
from pathlib import Path

import pytest

from games.words.reading import Skipped
from tests.games.words.reading.helpers import choices, headwords, load, refused, words, words_in

EXPECTED = json.loads((Path(__file__).parents[3] / "cases/wordlists/expected.json").read_bytes())
ANIMALS = {"otter", "camel", "tiger", "eagle"}
REFUSALS = {"empty.txt": "empty", "picture.txt": "unsupported", "two-word-columns.csv": "ambiguous_column"}


@pytest.mark.parametrize("name", EXPECTED)
def test_cases(cases, name):
    source, case = (cases / "wordlists" / name).read_bytes(), EXPECTED[name]
    if case["words"] is None:
        assert refused(source, language=case["language"]).reason == REFUSALS[name]
        return
    assert headwords(source, language=case["language"]) == set(case["words"])
    assert words(source, language=case["language"]) == {word for word in case["words"] if " " not in word}
    if case["language"] == "nb":
        assert choices(source, "language", encoding="latin-1") == ["nb", "da"]
    else:
        assert load(source) == load(source, language=case["language"])


@pytest.mark.parametrize(
    "name", ["hangman/dictionary", "hangman/ogden200", "wordle/answers", "wordle/guesses"]
)
def test_assessment_lists_keep_every_entry(reference_data, name):
    source = (reference_data / f"{name}.txt").read_bytes()
    assert words(source) == set(source.decode().split())


@pytest.mark.parametrize(
    ("name", "language", "count", "skipped"),
    [
        ("english-words-10.json", "en", 3940, {}),
        ("ru_RU.dic", "ru", 4857, {"count": 1}),
        ("ru_top_words.csv", "ru", 4912, {"header": 1, "script": 4, "signs": 5}),
        ("russian_nouns.txt", "ru", 5020, {"signs": 45}),
    ],
)
def test_public_lists(reference_data, name, language, count, skipped):
    file = load((reference_data / "wordlists" / name).read_bytes())
    assert (file.alphabet.language, file.count, file.skipped_counts) == (language, count, skipped)


@pytest.mark.parametrize(
    "text",
    [
        "otter\rcamel\rtiger\reagle\r",
        "otter\r\r\ncamel\u2028tiger\veagle\x1a",
        "Otter\n\nCamel\n\nTiger\n\nEagle",
        "otter\n\ncamel\ntiger\neagle",
        "\u200botter\xa0\n\tca\xadmel\n\ufefftiger\n“eagle”",
        "• otter\n• camel\n•\ttiger\n•eagle",
        "-otter\n-camel\n-tiger\n-eagle",
        "- [ ] otter\n* camel\n– tiger\n+ eagle",
        "Animals\n1) otter;\n2) camel;\n3) tiger;\n4) eagle.",
        "1.\totter\n2.\tcamel\n3.\ttiger\n4.\teagle",
        "1 otter\n2 camel\n3 tiger\n4 eagle",
        "1 - otter\n2 - camel\n3 - tiger\n4 - eagle",
        "a) otter\nb) camel\nc) tiger\nd) eagle",
        "1. otter 2. camel 3. tiger 4. eagle",
        "Animals:\notter\ncamel\nMore:\ntiger\neagle",
        "Animals\n\notter\ncamel\ntiger\neagle",
        "Animals\n=======\notter\ncamel\ntiger\neagle",
        "Animals - week 3\notter\ncamel\ntiger\neagle",
        "Animals, week 3\notter\ncamel\ntiger\neagle",
        "[Animals]\notter # wet\ncamel\n// big\ntiger\neagle",
        "Word\notter\ncamel\ntiger\neagle",
        "word\ncamel\neagle\notter\ntiger",
        '"Word"\n"otter"\n"camel"\n"tiger"\n"eagle"',
        "otter,\ncamel,\ntiger,\neagle",
        "otter;;\ncamel;;\n;;\ntiger;;\neagle;;",
        "otter\ncamel, tiger\neagle",
        "otter,camel,tiger,eagle",
        "otter\tcamel\ttiger\teagle",
        "otter; camel; sea lion; tiger; eagle.",
        "otter, camel, tiger,\neagle",
        "Animals: otter, camel, tiger, eagle",
        "Animals\notter, camel, tiger, eagle",
        "Animals for week 3\n\notter, camel, tiger, eagle",
        "otter camel tiger eagle",
        "otter camel tiger\neagle",
        "Animals for week 3\notter camel tiger eagle",
        "otter 90\ncamel 80\nsea lion 75\ntiger 70\neagle 60",
        "word count\notter 90\ncamel 80\ntiger 70\neagle 60",
        "   90 otter\n   80 camel\n    7 tiger\n    6 eagle",
        "4\notter/12,13\ncamel/7,8 po:noun\ntiger\tpo:noun\neagle",
        "4\notter\ncamel\nand/or\ntiger\neagle",
        "sep=;\nword;n\notter;1,5\ncamel;2\ntiger;3\neagle;4",
        "otter,90\ncamel,80\ntiger,70\neagle,60",
        "Animals,\notter,90\ncamel,80\ntiger,70\neagle,60\nTotal,300",
        "otter,90\ncamel,80\nTotal,170\ntiger,70\neagle,60\nTotal,130",
        "beast,seen\notter,90\ncamel,80\ntiger,70\neagle,60",
        "Class,Blue\nTeacher,Smith\n\nword,count\notter,9\ncamel,8\ntiger,7\neagle,6",
        "Vocabulary,,\n,,\n,Word,Kind\n,otter,river\n,camel,desert\n,Word,Kind\n,tiger,jungle\n,eagle,sky",
        "#,Word\n1,otter\n2,camel\n3,tiger\n4,eagle",
        "otter,noun\ncamel,noun\ntiger,noun\neagle,noun",
        "English word,Part of speech\notter,noun\ncamel,verb\ntiger,adverb\neagle,noun",
        'word,note\notter,"never closed\ncamel,x\ntiger,"nor this\neagle,y',
        "| Word | Seen |\n|---|---|\n| otter | 1 |\n| camel | 2 |\n| tiger | 3 |\n| eagle | 4 |",
        '["otter", "camel", null, 7, true, "sea lion", "tiger", "eagle"]',
        '{"name": "Zoo", "tags": ["easy"], "words": ["otter", "camel", "tiger", "eagle"]}',
        '{"data": {"items": [{"id": 1, "w": "otter"}, {"w": "camel"}, {"w": "tiger"}, {"w": "eagle"}]}}',
        '```json\n["otter", "camel", "tiger", "eagle"]\n```',
        '// exported\n["otter", "camel", // dry\n"tiger", "eagle", "a//b",\n]',
        '{"otter": ["a wet beast"], "camel": ["a dry one"], "tiger": [], "eagle": ["a bird", "two under"]}',
        "otter,n/a\ncamel,80\ntiger,70\neagle,60",
        "word,clue,n\notter,wet,1\ncamel,dry,2\ntiger,,3\neagle,,4\nTotal,,10",
        '{"otter": 4, "camel": 3, "tiger": 2, "eagle": 1}',
        '{"1": "otter", "2": "camel", "3": "tiger", "4": "eagle"}',
        '[["word", "n"], ["otter", 1], ["camel", 2], ["tiger", 3], ["eagle", 4]]',
        '["otter"]\n["camel"]\nnull\n["tiger"]\n["eagle"]',
        '{"word": "otter"}\n{"word": "camel"}\n{"word": "tiger"}\n{"word": "eagle"}\n',
        '[{"topic": "wet", "words": ["otter"]}, {"topic": "dry", "words": ["camel", "tiger", "eagle"]}]',
    ],
)
def test_every_layout_gives_the_same_words(text):
    assert words(text.encode()) == ANIMALS


@pytest.mark.parametrize(
    "text",
    [
        "otter - swims, dives\ncamel - has humps",
        "1. otter — swims, dives\n2. camel—has humps",
        "word: clue\notter: swims, dives\ncamel: has humps",
        "otter [ˈɒtə] = swims, dives\ncamel = has humps",
        "otter (swims, dives)\ncamel (has humps)",
        "otter\tswims, dives\ncamel\thas humps",
        'Hint,Animal\n"swims,\r\ndives",otter\nhas humps,camel',
        'word, definition\notter, "swims, dives"\ncamel, has humps',
        "Слово;Перевод;Подсказка\notter;выдра;swims, dives\ncamel;верблюд;has humps",
        '{"otter": "swims, dives", "camel": "has humps"}',
        '{"otter": {"clue": "swims, dives"}, "camel": {"clue": "has humps"}}',
        '{"words": ["otter", "camel"], "hints": ["swims, dives", "has humps"]}',
        '[{"word": "otter", "clue": "swims, dives"}, {"clue": "has humps", "word": "camel"}]',
    ],
)
def test_clues(text):
    file = load(text)
    assert (file.count, file.clues) == (2, {"otter": "swims, dives", "camel": "has humps"})


def test_a_clue_keeps_its_emoji_and_loses_its_control_codes():
    assert load("otter - \x1b[32mwet\x1b[0m 👨\u200d🔧\0").clues == {"otter": "wet 👨\u200d🔧"}


def test_a_header_alone_is_no_list():
    assert refused("word,clue,count").reason == "no_words"


def test_a_long_clue_is_cut_and_counted():
    file = load("word,clue\notter," + "wet " * 100 + "\ncamel,dry")
    assert (len(file.clues["otter"]), file.shortened_clues, file.clue_column) == (200, 1, "clue")


@pytest.mark.parametrize(
    "text",
    [
        "word\notter\ncamel\ntiger",
        "word\nworld\nworm\nwrist",
        "Paris\notter\ncamel",
        "Word\nOtter\nCamel",
        "WORD\nOTTER\nCAMEL",
        "word,90\notter,80",
        '["Word", "camel", "eagle", "otter"]',
        "word\n",
    ],
)
def test_a_first_word_is_kept_without_evidence_against_it(text):
    assert load(text).skipped == ()


def test_a_row_of_heading_words_among_the_data_is_data():
    assert words("cat,кот\nword,слово\ndog,пёс", language="en") == {"cat", "word", "dog"}


def test_what_is_skipped_is_reported_with_its_line():
    lines = ["Zoo", "", "otter", "Otter", "sea lion", "r2d2", "x-ray", "кот", "a" * 65, "# end", "a", "camel"]
    file = load("\n".join(lines), language="en")
    assert (file.first, file.duplicates) == (("otter", "a", "camel"), 1)
    assert file.skipped[0] == Skipped(1, "Zoo", "title")
    reasons = {5: "phrase", 6: "digits", 7: "signs", 8: "script", 9: "too_long", 10: "comment"}
    assert {item.line: item.reason for item in file.skipped[1:]} == reasons
    assert pickle.loads(pickle.dumps(file)) == file


def test_the_sample_of_skipped_lines_is_bounded_and_has_every_reason():
    file = load("otter\n" + "x-ray\n" * 900 + "r2d2")
    assert (len(file.skipped), file.skipped[-1].line) == (50, 902)
    assert file.skipped_counts == {"signs": 900, "digits": 1}


@pytest.mark.parametrize("text", ["kick the bucket\nbreak a leg\nonce in a blue moon", "sea lion"])
def test_phrases_are_not_split_unless_asked(text):
    assert refused(text).reason == "no_words"
    assert words(text, column="*") == set(text.split())


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Beast,Shade\notter,amber\ncamel,black", ["Beast", "Shade", "*"]),
        ("word,word\notter,amber\ncamel,black", ["1", "2", "*"]),
        ("otter,amber\ncamel,black", ["1", "2", "*"]),
        ("otter amber\ncamel black", ["1", "2", "*"]),
        ('{"beasts": ["otter", "camel"], "shades": ["amber", "black"]}', ["beasts", "shades", "*"]),
    ],
)
def test_each_choice_of_column_can_be_passed_back(text, offered):
    assert choices(text, "column") == offered
    beasts, shades = {"otter", "camel"}, {"amber", "black"}
    assert [words(text, column=value) for value in offered] == [beasts, shades, beasts | shades]


def test_naming_a_column_makes_its_row_the_header():
    assert words("beast,shade\notter,amber\ncamel,black", column="SHADE") == {"amber", "black"}
    assert words("beast\notter\ncamel", column="beast") == {"otter", "camel"}


def test_the_language_picks_among_columns():
    file = load("English,Russian\ncat,кот\ndog,пёс", language="ru")
    assert (words_in(file), file.column) == ({"кот", "пес"}, "Russian")


@pytest.mark.parametrize("column", ["0", "3", "9" * 5000, "²", "colour"])
def test_a_column_that_is_not_there(column):
    refusal = refused("word,n\notter,1", column=column)
    assert (refusal.reason, refusal.details["choices"][0]["value"]) == ("unknown_column", "word")
    assert refused("otter\ncamel", column=column).reason == "no_columns"
