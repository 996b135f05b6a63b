"""Turkish has its own capitals, and its own place for the percent sign."""

import pytest

from bot.locales import translator
from bot.views.parts import percentage, sentence
from games.snake.directions import read_directions
from games.words.reading.headings import is_header


@pytest.mark.parametrize(
    ("language", "text", "capitalised"),
    [("tr", "iki", "İki"), ("tr", "ılık", "Ilık"), ("tr", "r5c3 boş", "r5c3 boş"), ("en", "in", "In")],
)
def test_a_sentence_takes_the_capital_of_its_language(language, text, capitalised):
    assert sentence(text, translator(language)) == capitalised


@pytest.mark.parametrize(("language", "text"), [("tr", "%25"), ("en", "25%"), ("de", "25%")])
def test_the_percent_sign_stands_where_the_language_puts_it(language, text):
    assert percentage(25, translator(language)) == text


@pytest.mark.parametrize(
    ("typed", "directions"),
    [("yyğğa", "uurrd"), ("YUKARI sola aşağı sağ", "uldr"), ("uurrd", "uurrd"), ("yayla", "")],
)
def test_the_snake_is_steered_in_turkish(typed, directions):
    assert read_directions(typed, "tr") == directions


@pytest.mark.parametrize("heading", ["İpucu", "TANIM", "ÇEVİRİ", "Anlamı"])
def test_a_turkish_heading_is_known_in_capitals(heading):
    assert is_header(["KELİME", heading])
