from pathlib import Path

import pytest

from data.builder.hunspell import Hunspell
from data.builder.labels import Labels, wildcards
from data.builder.senses import LONGEST, chosen_senses, shorten
from data.builder.wikitext import plain
from games.words import shipped as module
from games.words.alphabet import ENGLISH
from games.words.meanings import mask, masked, meanings
from games.words.shipped import base_form, look_up, offensive, shipped, spelling

DATA = Path(__file__).parents[2] / "data"
SHARES = {"en": 0.99, "ru": 0.8, "de": 0.95, "fr": 0.95, "pl": 0.9, "nl": 0.65}


@pytest.mark.parametrize("language", SHARES)
def test_answers_have_meanings_and_offensive_words_have_none(language):
    lines = (DATA / language / "meanings.txt").read_text(encoding="utf-8").splitlines()
    table = {word: senses for word, *senses in (line.split("\t") for line in lines)}
    answers = (DATA / language / "answers.txt").read_text(encoding="utf-8").split()
    assert list(table) == sorted(table)
    assert sum(word in table for word in answers) >= SHARES[language] * len(answers)
    assert not offensive(language) & table.keys()
    assert all(len(senses) <= 3 and max(map(len, senses)) <= LONGEST for senses in table.values())


@pytest.mark.parametrize(
    ("language", "word", "part"),
    [
        ("en", "begin", "first step"),
        ("en", "crane", "bird"),
        ("en", "tiger", "feline"),
        ("en", "went", "move"),
        ("ru", "ежик", "млекопитающее"),
        ("ru", "книги", "листов"),
        ("de", "tisch", "Möbelstück"),
        ("fr", "stade", "sport"),
        ("pl", "rower", "pojazd"),
        ("nl", "gezin", "huishouden"),
    ],
)
def test_the_everyday_sense_comes_first(language, word, part):
    assert part in meanings(language, word)[0]


@pytest.mark.parametrize(
    ("language", "word"), [("en", "zzzzz"), ("en", ""), ("es", "nieve"), ("../en", "crane")]
)
def test_no_meaning(language, word):
    assert (meanings(language, word), masked(language, word)) == ((), "")


@pytest.mark.parametrize(
    ("language", "word", "text", "clue"),
    [
        ("en", "baker", "Someone who bakes; a bakery's owner", "Someone who …; a …'s owner"),
        ("en", "curvy", "having curves", "having …"),
        ("en", "unpaid", "not paid", "not …"),
        ("en", "theme", "the subject of a talk", "the subject of a talk"),
        ("ru", "ежик", "маленький ёж", "маленький …"),
        ("ru", "обыск", "когда обыскивают дом", "когда … дом"),
        ("de", "glücklich", "voller Glück", "voller …"),
        ("de", "stärke", "Eigenschaft, stark zu sein", "Eigenschaft, … zu sein"),
        ("fr", "eleve", "Celui qui est élevé", "Celui qui est …"),
    ],
)
def test_a_clue_hides_the_word_and_its_relatives(language, word, text, clue):
    assert mask(text, language, word) == clue


def test_a_clue_is_the_first_sense_masked():
    assert masked("en", "baker") == "someone who … commercially"


@pytest.mark.parametrize("written", ["de Straße", "de laufen", "fr cœur", "es árbol", "pt maçã", "ru ёжик"])
def test_words_are_revealed_as_they_are_written(written):
    language, word = written.split()
    assert spelling(language, shipped(language).alphabet.fold(word)) == word


def test_an_inflected_russian_noun_is_refused_and_has_a_base():
    assert not shipped("ru").accepts("книги")
    assert [base_form("ru", word) for word in ("книги", "ежиков", "книга", "кнегв")] == [
        "книга",
        "ежик",
        "",
        "",
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_line_of_a_table_is_found_and_nothing_else(tmp_path, monkeypatch, ending):
    rows = {"a": ("one",), "ab": ("two", "three"), "b": ("x" * 9000,), "я": ("last",)}
    (tmp_path / "en").mkdir()
    text = "".join("\t".join([word, *fields]) + ending for word, fields in rows.items())
    (tmp_path / "en" / "table.txt").write_bytes(text.encode())
    monkeypatch.setattr(module, "_DATA", tmp_path)
    assert {word: look_up("en", "table.txt", word) for word in rows} == rows
    assert not any(look_up("en", "table.txt", word) for word in ("", "aa", "a\tone", "яя", "\ud800"))


def choose(*choices):
    labels = Labels(ENGLISH, unfit=wildcards(["vulgar"]), senses={"bat": list(choices)})
    senses = ["(vulgar) a rude thing", "a club", "a flying mammal", "to blink", "to hit"]
    return chosen_senses("bat", senses, labels)


def test_labels_choose_and_drop_senses():
    assert choose() == ["a club", "a flying mammal", "to blink"]
    assert choose("mammal", "-blink") == ["a flying mammal", "a club", "to hit"]
    assert choose("rude", "-") == ["a rude thing"]
    assert choose("-") == []
    with pytest.raises(ValueError, match="No sense of bat has 'bird'"):
        choose("bird")


def test_senses_lose_their_markup_and_are_cut_between_clauses():
    assert shorten(plain("{{зоол.|ru}} [[колючий|колю́чее]] животное [1] {{пример|Ёж}}")) == "колючее животное"
    assert shorten("the first clause of this; " + "word " * 30) == "the first clause of this"
    assert shorten("iets (ver)kopen (voor geld); ruilen") == "iets kopen; ruilen"
    assert shorten("Junge bekommenDuden, Seite 4") == "Junge bekommen"
    assert shorten("word " * 30).endswith("word…")


def test_hunspell_affixes_are_expanded(tmp_path):
    (tmp_path / "hunspell").mkdir()
    rules = "NEEDAFFIX !\nPFX R Y 1\nPFX R 0 re .\nSFX A Y 1\nSFX A r do/S ar\nSFX S Y 1\nSFX S 0 s o\n"
    (tmp_path / "hunspell" / "xx.aff").write_text(rules)
    (tmp_path / "hunspell" / "xx.dic").write_text("3\namar/AR\nlibro/S!\nPedro/S\n")
    words = "amar amado amados reamar reamado reamados libros"
    assert set(Hunspell(tmp_path, "xx").words()) == set(words.split())
