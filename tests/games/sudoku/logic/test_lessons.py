import json
import re
from random import Random

import pytest

from bot.locales import LANGUAGES, translator
from bot.views.sudoku.steps import lesson, technique_name, where, why
from games.sudoku.grid import candidates, cell_name, digits
from games.sudoku.logic import Step, cited, letters, relied_on, singles, stock
from games.sudoku.logic.lessons import COMMON, LESSONS, exercise, instances, level_of
from games.sudoku.solver import solve
from tests.games.sudoku.logic import naive

EN = translator("en")


@pytest.fixture(scope="module", params=LESSONS)
def case(request):
    """A technique, an exercise in it, and a few of its instances."""
    made = exercise(request.param, Random(request.param))
    found = instances(request.param, made.grid, made.candidates)
    return request.param, made, found[:3] + found[3:][-1:]


def marks_of(masks):
    return {(cell, digit) for cell, mask in enumerate(masks) for digit in digits(mask)}


def test_every_named_technique_has_a_lesson():
    assert {f"technique.name.{name}" for name in LESSONS} == {
        key for key in EN.sentences if "que.name." in key
    }
    assert [level_of(name) for name in ("naked_single", "kite", "als_xz")] == ["easy", "hard", "master"]


def test_an_exercise_needs_its_technique(case):
    technique, (grid, masks, solution), steps = case
    assert solve(grid).solutions == (solution,)
    assert steps[0].technique == technique
    assert bool(singles(grid, masks)) == technique.endswith("single")
    for step in steps:
        assert naive.follows(step, marks_of(masks), grid)
        assert all(solution[cell] != digit for cell, digit in step.remove)


def test_a_step_holds_by_what_it_cites_and_relies_on_alone(case):
    _, (grid, masks, _), steps = case
    for step in steps:
        shown, gone = set(cited(step, masks)), set(relied_on(step, masks))
        assert set(step.remove + step.place) <= shown <= marks_of(masks)
        assert not gone & marks_of(masks)
        unseen = naive.possible((0,) * 81) - marks_of(masks) - gone
        assert naive.follows(step, shown | unseen, grid)


def test_the_text_meets_the_letters_in_order(case):
    for step in case[2]:
        named = letters(step)
        text = " ".join(why(step, EN, named)[:-1])
        assert list(dict.fromkeys(re.findall(r"\b[A-Z]\b", text))) == sorted(named.values())[:26]
        assert not any(cell_name(cell) in text for cell in named)
        assert named or not step.links


def test_the_words_fit_a_phone_in_every_language(case):
    technique, _, steps = case
    for t in map(translator, LANGUAGES):
        assert 50 < len(lesson(technique, t)) < 380
        for step in steps:
            lines = [lesson(technique, t), technique_name(step, t), where([step, step], t), *why(step, t)]
            for line in lines:
                text = re.sub(r"<([bi])>([^<]*)</\1>", r"\2", line)
                assert 0 < len(text) < 380
                assert not re.search(r"[<>{}&]|None", text)
                assert t.language != "ru" or not re.search("[a-z]", re.sub(r"r\dc\d", "", text))
            assert all(cell_name(cell) in lines[-1] for cell, _ in step.place + step.remove)


def test_a_step_survives_json(case):
    for step in case[2]:
        assert Step.from_data(json.loads(json.dumps(step.to_data()))) == step


def test_rare_lessons_have_several_positions_in_stock():
    assert all(len(stock.positions(name)) >= 3 for name in LESSONS if name not in COMMON)


def test_a_stocked_puzzle_is_shuffled_and_stays_symmetric():
    drawn = [stock.draw("master", Random(seed)) for seed in range(20)]
    assert len(set(drawn)) == 20
    for grid, masks in drawn:
        assert list(masks) == candidates(grid)
        assert [bool(digit) for digit in grid] == [bool(digit) for digit in reversed(grid)]
