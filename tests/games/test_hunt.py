from random import Random

import pytest

from games.hunt import boards, fits, words_of
from games.words.shipped import LANGUAGES, shipped


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_a_year_of_fair_boards(language):
    words = shipped(language)
    answers = [word for shelf in words.answer_shelves.values() for word in shelf]
    assert len(set(boards(words))) >= 366
    for board in Random(1).sample(boards(words), 10):
        goal = words_of(board, words.answer_shelves.values())
        assert goal == [word for word in answers if fits(word, board)]
        assert 10 <= len(goal) <= 40 and any(set(word) == set(board) for word in goal)
        assert len(goal) >= 15 or len(boards(words)) == 366
