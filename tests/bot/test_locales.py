import re
from string import Formatter

import pytest

from bot.chat.commands import COMMANDS
from bot.locales import LANGUAGES, Html, translator, without_markup
from bot.views.view import MAX_BOARD_TEXT

TAGS = ("b", "i", "u", "s", "code", "pre")
EN, RU = translator("en"), translator("ru")
# What is typed, or has no Russian name.
TYPED = re.compile(
    r"<code>.*?</code>|"
    r"/(?:words|admin) [a-z]+|\w+\.txt|/[a-z]+|\{[^}]*\}|[a-z]+=\S*|\b[a-z]\d\w*|\br\d?c\d?\b|\.[a-z]+\b"
)
NAMES = {
    "Telegram",
    "English",
    "Anki",
    "Excel",
    "Word",
    "Unicode",
    "Ctrl",
    "Open",
    "Document",
    "Numbers",
    "Pages",
    "txt",
    "utf",
}


def fields(sentence):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(sentence) if name]


def skeleton(sentence):
    """What a translation keeps: its fields, its tags and the commands that it names."""
    commands = set(re.findall(r"(?<![\w<}])/([a-z]+)", sentence)) & set(COMMANDS)
    return set(dict(fields(sentence))), set(re.findall(r"</?\w+>", sentence)), commands


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_the_sentences_fields_tags_and_commands_of_english(language):
    own = translator(language).sentences
    assert own.keys() == EN.sentences.keys()
    assert [key for key, english in EN.sentences.items() if skeleton(english) != skeleton(own[key])] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_has_all_its_plural_forms_and_sound_markup(language):
    t = translator(language)
    for key, sentence in t.sentences.items():
        forms = {spec.count("|") + 1 for _, spec in fields(sentence) if "|" in spec}
        assert forms <= {len(t.plural_forms)}, key
        assert all(sentence.count(f"<{tag}>") == sentence.count(f"</{tag}>") for tag in TAGS), key
        assert 0 < len(sentence) <= MAX_BOARD_TEXT, key


def test_a_missing_sentence_is_said_in_english_with_its_plurals(monkeypatch):
    monkeypatch.delitem(RU.sentences, "stats.points")
    assert RU("stats.points", points=21) == "21 points"


def test_no_english_leaks_into_russian():
    leaks = {
        key: words
        for key, sentence in RU.sentences.items()
        if not key.endswith("usage")
        and (words := set(re.findall(r"[A-Za-z][a-z]{2,}", without_markup(TYPED.sub("", sentence)))) - NAMES)
    }
    assert not leaks


@pytest.mark.parametrize(
    ("points", "text"), [(0, "0 очков"), (1, "1 очко"), (3, "3 очка"), (11, "11 очков"), (21, "21 очко")]
)
def test_russian_plurals(points, text):
    assert RU("stats.points", points=points) == text


def test_fields_are_escaped_unless_they_are_markup():
    assert EN("stats.heading", name="<i>{x}") == "<b>📊 &lt;i&gt;{x}</b>"
    assert EN("stats.heading", name=Html("<i>x</i>")) == "<b>📊 <i>x</i></b>"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_command_has_a_summary_that_telegram_takes(language):
    for command in COMMANDS.values():
        if command.in_private_menu or command.in_group_menu:
            assert 1 <= len(command.summary(translator(language))) <= 256
