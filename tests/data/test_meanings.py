from pathlib import Path

import pytest

from data.builder.hunspell import Hunspell
from data.builder.labels import Labels, wildcards
from data.builder.senses import LONGEST, chosen_senses, shorten
from data.builder.wikitext import plain
from games.words import shipped as module
from games.words.alphabet import ENGLISH
from games.words.meanings import clue, definition, mask, masked, meanings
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
    ("language", "word"), [("en", "zzzzz"), ("en", ""), ("es", "zarzuela"), ("../en", "crane")]
)
def test_no_meaning(language, word):
    assert (meanings(language, word), masked(language, word)) == ((), "")


@pytest.mark.parametrize(
    ("language", "word", "text", "hidden"),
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
def test_a_clue_hides_the_word_and_its_relatives(language, word, text, hidden):
    assert mask(text, language, word) == hidden


def test_a_hint_is_the_clue_or_else_the_first_sense_masked():
    assert masked("en", "sleep") == clue("en", "sleep") != ""
    assert masked("en", "baking") == mask(meanings("en", "baking")[0], "en", "baking") != ""
    assert masked("es", "gatos") == clue("es", "gato")


@pytest.mark.parametrize(
    ("sense", "hint"),
    [
        ("be zorpy", ""),
        ("in a zorpy manner", ""),
        ("the act of zorping", ""),
        ("zorpiness", ""),
        ("a tool for zorping cloth", "a tool for … cloth"),
        ("odd", "odd"),
    ],
)
def test_a_sense_that_masking_empties_is_no_hint(tmp_path, monkeypatch, sense, hint):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "meanings.txt").write_text(f"zorpy\t{sense}\n")
    monkeypatch.setattr(module, "_DATA", tmp_path)
    assert masked("en", "zorpy") == hint


FORMS = """
de Kinder Kind, Häuser Haus, ging gehen, gegessen essen, schönes schön, größer groß, angefangen anfangen
fr maisons maison, chevaux cheval, yeux œil, sont être, mangeons manger, côtés côté
pl koty kot, psa pies, ludzie człowiek, książkami książka, czytał czytać
nl huizen huis, kinderen kind, katten kat, brieven brief, boekje boek, werkte werken, liep lopen, mooie mooi
es gatos gato, gatito gato, comimos comer, tengo tener, pasó pasar, bonitas bonito
es amigazo amigo, súbelo subir
pt gatos gato, gatinho gato, corações coração, comemos comer, fez fazer, bonitas bonito
"""


@pytest.mark.parametrize("line", FORMS.strip().splitlines(), ids=lambda line: line[:2])
def test_an_inflected_form_leads_to_its_base(line):
    language, fold = line[:2], shipped(line[:2]).alphabet.fold
    bases = dict(pair.split() for pair in line[3:].split(", "))
    found = {form: definition(language, fold(form), form) for form in bases}
    assert {form: each.headword for form, each in found.items() if each.lines} == bases


@pytest.mark.parametrize(
    ("language", "written", "headword"),
    [
        ("fr", "côté", "côté"),
        ("fr", "co\u0302te\u0301", "côté"),
        ("fr", "CÔTE", "côte"),
        ("fr", "péché", "péché"),
        ("fr", "pêche", "pêche"),
        ("fr", "ecole", "école"),
        ("de", "Maße", "Maß"),
        ("de", "Masse", "Masse"),
        ("de", "essen", "essen"),
        ("de", "Essen", "Essen"),
        ("de", "tisch", "Tisch"),
        ("es", "publico", "público"),
        ("es", "publicó", "publicar"),
        ("ru", "нёбо", "нёбо"),
    ],
)
def test_words_that_are_played_alike_keep_their_own_meanings(language, written, headword):
    found = definition(language, shipped(language).alphabet.fold(written), written)
    assert found.headword == headword and found.lines


@pytest.mark.parametrize(
    "line",
    [
        "es gatito abuelita cosita cafecito poquito perritos chatear tuit dedito subelo hablarlo corner",
        "pt gatinho cafezinho blog deletar perrengue jogaco garotona activo",
        "nl duits spaans zweeds duitser italiaan belg appen",
        "fr kiffer wesh tuto",
        "ru тапок пельмени сапоги",
    ],
    ids=lambda line: line[:2],
)
def test_everyday_words_are_guesses(line):
    language, *words = line.split()
    assert [word for word in words if not shipped(language).accepts(word)] == []


def test_scraps_are_no_guesses_and_obscenities_are_marked():
    assert not any(map(shipped("ru").accepts, ["подп", "совр", "геогр", "англо"]))
    assert {"отсос", "отсоси", "соси"} <= offensive("ru")
    assert "негры" in offensive("ru") or not shipped("ru").accepts("негры")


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
