import re
from string import Formatter

import pytest

from bot.chat.commands import COMMANDS
from bot.locales import LANGUAGES, Html, translator, without_markup

EN, RU = translator("en"), translator("ru")
# What is typed, or has no Russian name.
TYPED = re.compile(
    r"<code>.*?</code>|"
    r"/(?:words|admin) [a-z]+|\w+\.txt|/[a-z]+|\{[^}]*\}|[a-z]+=\S*|\b[a-z]\d\w*|\br\d?c\d?\b|\.[a-z]+\b"
)
NAMES = {
    "Telegram",
    "English",
    "Excel",
    "Word",
    "Unicode",
    "Ctrl",
    "Open",
    "Document",
    "Numbers",
    "Pages",
    "utf",
}


def fields(sentence):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(sentence) if name]


def test_both_languages_have_the_same_sentences_and_fields():
    assert EN.sentences.keys() == RU.sentences.keys()
    for key, english in EN.sentences.items():
        assert dict(fields(english)).keys() == dict(fields(RU.sentences[key])).keys(), key


@pytest.mark.parametrize(("t", "forms"), [(EN, 2), (RU, 3)])
def test_every_plural_has_all_its_forms(t, forms):
    for key, sentence in t.sentences.items():
        assert all(spec.count("|") + 1 == forms for _, spec in fields(sentence) if "|" in spec), key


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
