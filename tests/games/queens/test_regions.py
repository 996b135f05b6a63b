import re
from datetime import date, timedelta
from functools import cache
from itertools import pairwise, permutations
from random import Random

import pytest

from bot.locales import translator
from bot.views.queens import QueensView
from bot.views.regions import CROSS, CROWN, RULED_OUT, SQUARES
from bot.views.view import Scene
from games.budget import UNKNOWN
from games.game import Options
from games.queens.regions.game import RegionsSetup
from games.queens.regions.generator import SIZES, USUAL_GRADE, generate
from games.queens.regions.layout import to_line
from games.queens.regions.reasoning import TECHNIQUES, explain, grade
from games.queens.regions.solver import solutions
from games.squares import square_names
from games.words.lexicon import NO_WORDS
from tests.bot.views.test_board_views import check_screens
from tests.games.table import Table


@cache
def apart(size):
    return [files for files in permutations(range(size)) if all(abs(a - b) > 1 for a, b in pairwise(files))]


def naive_solutions(regions, size):
    placements = (tuple(row * size + file for row, file in enumerate(files)) for files in apart(size))
    return [queens for queens in placements if len({regions[queen] for queen in queens}) == size]


def is_joined(squares, size):
    found = [min(squares)]
    for square in found:
        row, file = divmod(square, size)
        found += [s for s in squares if s not in found and abs(s // size - row) + abs(s % size - file) == 1]
    return len(found) == len(squares)


def drawn(*rows):
    return tuple("ABCDEFGH".index(letter) for row in reversed(rows) for letter in row)


ROWS = "DDDDDD", "DBBDDD", "BBBEEA", "BCAAAA", "BCAAAA", "CCCAFF"
REGIONS = drawn(*ROWS)
PUZZLE = RegionsSetup(REGIONS, naive_solutions(REGIONS, 6)[0], "easy")


@pytest.fixture
def table():
    return Table(QueensView(), PUZZLE)


def labels(table, **flags):
    return [[key.label for key in row] for row in table.board(**flags).keys[:6]]


@pytest.mark.parametrize("size", SIZES)
def test_a_puzzle_has_joined_regions_and_one_solution_that_sound_steps_reach(size):
    for seed in range(5):
        regions, solution, needed = generate(size, Random(seed))
        assert naive_solutions(regions, size) == solutions(regions) == [solution]
        for region in range(size):
            assert is_joined([square for square, its in enumerate(regions) if its == region], size)
        steps = explain(regions)
        assert sorted(step.place for step in steps if step.place is not None) == list(solution)
        assert not {square for step in steps for square in step.cross} & set(solution)
        assert needed == USUAL_GRADE[size] and needed in {TECHNIQUES[step.technique] for step in steps}


def test_on_any_board_the_search_equals_its_twin_and_reasoning_loses_no_solution():
    counts = set()
    for seed in range(150):
        rng = Random(seed)
        regions = [*range(6), *rng.choices(range(6), (1, 1, 1, 3, 9, 20), k=30)]
        rng.shuffle(regions)
        expected = naive_solutions(regions, 6)
        assert sorted(solutions(regions, limit=100)) == expected
        crossed = {square for step in explain(regions) for square in step.cross}
        assert not any(crossed.intersection(solution) for solution in expected)
        assert grade(regions) is None or len(expected) == 1
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


def test_limits():
    assert solutions(REGIONS, nodes=3) is UNKNOWN
    assert to_line(REGIONS) == "".join(ROWS)
    for wrong in REGIONS[:-1], (0,) * 36, ():
        with pytest.raises(ValueError, match=r"size|side"):
            solutions(wrong)
    refusal = QueensView().game.deal(Options(5, "regions"), Random(0), NO_WORDS)
    assert refusal.details == {"least": 6, "most": 8}


def test_the_keyboard_is_the_board_and_only_open_squares_keep_their_colour(table):
    assert labels(table) == [[SQUARES["ABCDEF".index(letter)] for letter in row] for row in ROWS]
    assert ["".join(row) for row in labels(table, letters=True)] == list(ROWS)
    table.say("a1 xf6")
    assert labels(table)[5][:2] == [CROWN, RULED_OUT] and labels(table)[0][5] == CROSS
    assert f"{SQUARES[2]}\xa0a1" in table.board().text
    assert labels(table, candidates=False)[5][:2] == [CROWN, SQUARES[2]]


def test_a_region_with_no_square_left_shows_its_colour_again(table):
    table.say("xe1 xf1")
    assert labels(table)[5][4:] == [f"×{SQUARES[5]}"] * 2


def test_with_contrast_a_key_says_its_square_and_region_and_the_text_has_a_map(table):
    assert labels(table, contrast=True) == [
        [f"{file}{6 - index} {region}" for file, region in zip("abcdef", row, strict=True)]
        for index, row in enumerate(ROWS)
    ]
    table.say("a1 xf6")
    assert labels(table, contrast=True)[5][:2] == ["♛a1", "×b1"]
    rows = re.findall(r"(?:^|<pre>)\d (.*)", table.board(contrast=True).text, re.MULTILINE)
    assert [re.sub(r"\W", "", row) for row in rows] == list(ROWS)


def test_a_square_that_a_hint_names_shows_its_name(table):
    table.say("d1")
    while not table.outcome:
        hint = table.game.hint(table.state, NO_WORDS)
        board = table.view.board(Scene(table.state, translator("en"), hint=hint, stage=1))
        named = set(re.findall(r"[a-f]\d", re.search("💡.*", board.text)[0]))
        shown = {key.label.lstrip("♛×") for row in board.keys for key in row}
        assert named and named <= shown
        table.make(*hint.moves)


async def test_the_daily_rises_through_the_week_and_earlier_ones_stay_large(world, chat):
    game = QueensView().game
    sizes = [game.daily_on(date(2026, 12, 28) + timedelta(days)).size for days in range(14)]
    assert sizes == [8, 8, 7, 7, 7, 8, 8, 6, 6, 7, 7, 7, 8, 8]
    world.at("2027-01-04T12:00+00:00")
    assert "6×6 · easy" in await chat.say("/daily queens")


async def test_the_classic_puzzle_goes_by_its_name(chat):
    assert "Queens · classic · " in await chat.say("/queens classic")


def test_a_tap_follows_the_switch_even_on_a_board_drawn_before_it(table):
    queen, cross, clear = table.entries()[-3:]
    for entry in cross, "a1", "a1", "b1", queen, "f6", "f6":
        assert table.press(entry) == ""
    assert (table.state.queens, table.state.crosses, len(table.moves)) == ((35,), {0, 1}, 3)
    assert {"-a1", "-f6"} <= set(table.entries())
    table.press(clear)
    assert table.state == table.game.start(PUZZLE)


@pytest.mark.parametrize("text", ["xc4", "X C4", "×c4", "хс4", "c4, xc4."])
def test_a_cross_as_people_type_it(table, text):
    table.say(text)
    assert (table.state.queens, table.state.crosses) == ((), {20})


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("a1 f1", "The row of f1 already has its queen, on a1"),
        ("a1 a6", "The column of a6"),
        ("a1 b3", "The region of b3"),
        ("b2 c3", "c3 touches the queen on b2"),
        ("g1", "no g1 on this board"),
    ],
)
def test_a_refusal_names_its_cause_and_places_nothing(table, text, answer):
    assert answer in table.say(text)
    assert table.moves == []


def test_a_hint_points_at_a_wrong_queen_first_and_then_at_a_wrong_cross(table):
    right = square_names(PUZZLE.solution, 6)[-1]
    table.say(f"x{right} d1")
    assert "No square is left in region ⬜" in table.board().text
    assert "The queen on d1 is wrong: she leaves no square in region ⬜" in table.hint()
    assert f"The cross on {right} is wrong" in table.hint()
    assert "can only stand" in table.hint()


@pytest.mark.parametrize("size", SIZES)
def test_hints_lead_from_random_taps_to_the_solution_and_never_repeat(size):
    table, rng, said = Table(QueensView(), size=size, level="regions"), Random(size), []
    for _ in range(30):
        assert table.press(rng.choice(table.entries()[:-1])) is not None
    while not table.outcome:
        said.append(re.search("💡.*|stand in peace", table.hint())[0])
        check_screens(table)
    assert len(set(said)) == len(said) and table.replay() == table.state
    assert table.board().text.count(CROWN) == size
    assert table.points() > table.points(hints=2) > table.points(hints=3) == 0
