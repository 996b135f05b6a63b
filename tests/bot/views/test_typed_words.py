"""Whatever a game's sentences tell a player to type is understood, in every language."""

import re
from random import Random

import pytest

from bot.locales import LANGUAGES, translator
from bot.views.registry import VIEWS
from games.game import Entry, Move, Options
from games.words.alphabet import ENGLISH, RUSSIAN
from games.words.lexicon import Lexicon

LEVELS = {"snake": "live", "queens": "regions"}


@pytest.mark.parametrize("kind", ["sudoku", "snake", "queens", "magic", "tour", "knight", "guessme"])
def test_every_example_is_understood(kind):
    game, size = VIEWS[kind].game, 4 if kind == "guessme" else None
    for alphabet in (ENGLISH, RUSSIAN) if game.uses_words else (ENGLISH,):
        words = Lexicon.of([], alphabet)
        state = game.start(game.deal(Options(size, LEVELS.get(kind)), Random(0), words))
        if game.uses_words:
            state = game.apply(state, Move("ask", alphabet.letters[0], (1,)))
        for t in map(translator, LANGUAGES):
            text = " ".join(sentence for key, sentence in t.sentences.items() if key.startswith(f"{kind}."))
            examples = re.findall(r"<code>([^/{.<]+)</code>", text)
            assert examples
            entries = [Entry(each, 1, language=t.language) for each in examples]
            assert [entry.text for entry in entries if game.interpret(state, entry, words) is None] == []
