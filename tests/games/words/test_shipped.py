import pickle
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from data.builder.labels import Labels, entries, wildcards
from data.builder.lists import Harvest, render
from games.words import shipped as module
from games.words.alphabet import ENGLISH, RUSSIAN
from games.words.lexicon import shelve
from games.words.shipped import LANGUAGES, offensive, shipped

ROOT = Path(__file__).parents[3]
DATA = ROOT / "data"

each_language = pytest.mark.parametrize("language", LANGUAGES)


def answers_of(language):
    return {word for shelf in shipped(language).answer_shelves.values() for word in shelf}


def test_the_loader_agrees_with_reading_line_by_line():
    language, lexicon = "ru", shipped("ru")
    lines = (DATA / language / "words.txt").read_text(encoding="utf-8").splitlines()
    digits = dict(line.split() for line in lines if line)
    assert lexicon.word_shelves == shelve(digits)
    assert lexicon.answer_shelves == shelve((DATA / language / "answers.txt").read_text("utf-8").split())
    for length, shelf in lexicon.word_shelves.items():
        assert lexicon.frequencies[length] == "".join(digits[word] for word in shelf)
    assert set(digits.values()) <= set("01234567")


@each_language
def test_every_length_has_enough_words_and_every_answer_is_one(language):
    lexicon = shipped(language)
    assert set(range(2, 17)) <= set(lexicon.word_shelves) <= set(range(2, 21))
    assert list(lexicon.answer_shelves) == list(range(4, 13))
    assert all(len(lexicon.answers(length)) >= 250 for length in range(4, 9))
    assert len(lexicon.answers(5)) >= 450
    assert set(lexicon.answers(5)) <= set(lexicon.words(5))
    assert all(lexicon.accepts(shelf[-1]) for shelf in lexicon.answer_shelves.values())
    assert all(set(shelf.text) <= set(lexicon.alphabet.letters) for shelf in lexicon.word_shelves.values())


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "mania terse steer elder error abide speed cynic candy crane which forest number"),
        ("ru", "осень порог сырок отвод актер майка утюг ежик"),
        ("de", "apfel küche strasse laufen"),
        ("fr", "ecole coeur chien manger"),
        ("es", "arbol sueño comer"),
        ("pt", "maca coracao livro"),
        ("pl", "żółty chleb pisać"),
        ("nl", "ijzer fiets lopen"),
    ],
)
def test_common_base_forms_are_answers(language, words):
    assert set(words.split()) <= answers_of(language)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "books cecum india asked wrote women going colour harry moron lynch"),
        ("ru", "микст белый пойти брюки дурак рыжий"),
        ("de", "häuser gingst genua neger"),
        ("fr", "chevaux irons tommy negre"),
        ("es", "casas comimos pedro polla"),
        ("pt", "livros comemos silva merda"),
        ("pl", "kotami pisała honda pedał"),
        ("nl", "katten liepen henry neger"),
    ],
)
def test_inflected_rare_and_rude_words_are_only_guesses(language, words):
    assert all(shipped(language).accepts(word) for word in words.split())
    assert not set(words.split()) & answers_of(language)


def test_frequencies_put_common_words_first():
    assert [shipped("en").frequency(word) for word in ("the", "about", "crane", "xxxxx")] == [7, 6, 4, 0]
    assert (
        shipped("ru").frequency("время") > shipped("ru").frequency("актер") > shipped("ru").frequency("микст")
    )


@pytest.mark.parametrize(
    ("language", "rude", "harmless"),
    [
        ("en", "bitch whores faggot bullshit", "class cocktail mishit injunction therapist spice"),
        ("ru", "шлюха говно хохол блядь", "рубль хлеб обсерватория спорный жидкость сукно"),
    ],
)
def test_offensive_words_are_known_and_their_lookalikes_are_not(language, rude, harmless):
    assert set(rude.split()) <= offensive(language)
    assert all(shipped(language).accepts(word) for word in [*offensive(language), *harmless.split()])
    assert not offensive(language) & {*harmless.split(), *answers_of(language)}


@each_language
def test_the_lists_were_rebuilt_after_the_labels_changed(language):
    labels = Labels.read(DATA / "labels" / language, language)
    answers = answers_of(language)
    assert labels.allow <= answers
    assert not labels.deny & answers
    assert not offensive(language) & answers
    assert all(map(shipped(language).accepts, labels.accept))
    assert not any(map(shipped(language).accepts, labels.reject))
    sample = shipped(language).words(4)
    assert set(filter(labels.offends, sample)) <= offensive(language)  # which has their forms too


def test_a_language_with_no_list():
    with pytest.raises(ValueError, match="'la': choose from en, ru"):
        shipped("la")
    assert offensive("la") == frozenset()


def test_the_key_follows_the_words_and_not_the_line_endings(tmp_path, monkeypatch):
    original = shipped("ru")
    assert original is shipped("ru")
    assert original.key.startswith("shipped:ru:")
    shutil.copytree(DATA / "ru", tmp_path / "ru")
    monkeypatch.setattr(module, "_DATA", tmp_path)
    for path in (tmp_path / "ru").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    windows = shipped.__wrapped__("ru")
    assert (windows.key, windows.word_shelves) == (original.key, original.word_shelves)
    (tmp_path / "ru" / "answers.txt").write_text("осень\n", encoding="utf-8")
    assert shipped.__wrapped__("ru").key != original.key


def test_the_lists_are_found_where_a_wheel_puts_them(tmp_path):
    shutil.copytree(ROOT / "games", tmp_path / "games")
    shutil.copytree(DATA / "en", tmp_path / "games" / "data" / "en")
    script = "from games.words.shipped import shipped; print(shipped('en').key)"
    command = [sys.executable, "-S", "-c", script]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == shipped("en").key


def build(allow=(), deny=()):
    zipf = {
        "the": 7.7,
        "qat": 1.2,
        "café": 3.0,
        "darn": 3.4,
        "darnel": 0.0,
        "harry": 4.6,
        "lynx": 3,
        "word": 5.3,
    }
    harvest = Harvest(ENGLISH, zipf, familiar={"the"}, candidates={"café", "darn", "harry", "word"})
    rude = {"offensive": wildcards(["darn*"]), "innocent": wildcards(["darnel"])}
    return render(harvest, Labels(ENGLISH, frozenset(allow), frozenset(deny), **rude))


def test_the_builder_applies_the_labels():
    assert build(allow=["lynx"], deny=["harry"]) == {
        "words.txt": "the 7\n\ndarn 3\nlynx 3\nword 5\n\nharry 5\n\ndarnel 0\n",
        "answers.txt": "lynx\nword\n",
        "offensive.txt": "darn\n",
    }


def test_the_builder_refuses_labels_that_cannot_hold():
    with pytest.raises(ValueError, match="in no dictionary: lynks"):
        build(allow=["lynks"])
    with pytest.raises(ValueError, match="Both allowed and denied: lynx"):
        build(allow=["lynx"], deny=["lynx"])


def test_labels_are_folded_and_a_mistyped_one_is_named(tmp_path):
    path = tmp_path / "deny.txt"
    path.write_bytes("\ufeff# note\r\nЁжик  кот* # why\r\n".encode())
    assert entries(path, RUSSIAN) == ["ежик", "кот*"]
    path.write_text("кот, пес", encoding="utf-8")
    with pytest.raises(ValueError, match="'кот,' has ','"):
        entries(path, RUSSIAN)
    path.write_text("кот", encoding="cp1251")
    with pytest.raises(ValueError, match="save the file as UTF-8"):
        entries(path, RUSSIAN)


@pytest.mark.parametrize(
    ("language", "everyday", "misspelt"),
    [
        ("en", "wifi covid matcha sudoku upvotes", "finaly feild recieve thats wierd asdfg"),
        ("ru", "спрей латте токен вайфай", "вобще агенство сдесь помошь ывапр"),
    ],
)
def test_everyday_words_are_accepted_and_misspellings_are_not(language, everyday, misspelt):
    assert all(map(shipped(language).accepts, everyday.split()))
    assert not any(map(shipped(language).accepts, misspelt.split()))


def test_a_shipped_lexicon_travels_by_name_unless_it_was_changed():
    words = shipped("pl")
    assert len(sent := pickle.dumps(words)) < 200
    assert pickle.loads(sent).word_shelves == words.word_shelves
    assert pickle.loads(pickle.dumps(replace(words, lenient=True))).lenient
