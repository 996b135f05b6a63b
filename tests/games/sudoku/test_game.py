from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.locales import translator
from bot.views.sudoku import SudokuView
from games.game import Move, Refusal
from games.sudoku.generator import generate
from games.sudoku.grid import cell_name, digits
from games.sudoku.logic import LEVELS
from games.sudoku.position import to_line
from games.sudoku.state import Setup, pairs
from games.words.lexicon import NO_WORDS
from tests.games.sudoku import samples
from tests.games.sudoku.samples import PUZZLE, PUZZLE_LINE, SOLUTION, SOLUTION_LINE, shuffled
from tests.games.table import Table

VIEW = SudokuView()
GAME = VIEW.game
R5C3 = 38  # its candidates are 3, 4 and 9, and the solution has 3


@pytest.fixture
def table():
    return Table(VIEW, Setup(PUZZLE_LINE, SOLUTION_LINE, "easy"))


def finish(table):
    blanks = [cell for cell in range(81) if not table.state.grid[cell]]
    assert table.say(" ".join(f"{cell_name(c)}={table.state.solution[c]}" for c in blanks)) == ""


@pytest.mark.parametrize(
    "text",
    [
        "r5c3=3",
        "53 3",
        "R5C3 = 3.",
        " r5c3 3 ",
        "533",
        "5 3 3",
        "53=3",
        "r5с3:3",
        "r5 c3 → 3",
        "５３　３",
        "٥٣ ٣",
    ],
)
def test_ways_to_write_a_digit(table, text):
    assert table.say(text) == ""
    assert table.state.grid == (*PUZZLE[:R5C3], 3, *PUZZLE[R5C3 + 1 :])


@pytest.mark.parametrize("text", ["r5c3=0", "53 0", "r5c3=", "r5c3=.", "53 x", "Erase r5c3", "стереть 53"])
def test_ways_to_erase(table, text):
    table.say("53 3")
    assert table.say(text) == ""
    assert table.state.grid == PUZZLE


@pytest.mark.parametrize(
    "text", ["11 5 12 4 53 3", "r1c1=5, r1c2=4;\nr5c3=3", "115 124 533", "11 5\n12 4\n53 3"]
)
def test_several_moves_at_once_are_undone_one_by_one(table, text):
    assert table.say(text) == ""
    assert [table.state.grid[cell] for cell in (0, 1, R5C3)] == [5, 4, 3]
    table.undo(2)
    assert table.state.grid == (5, *PUZZLE[1:])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("r2c3=6", "6 is already in row 2, at r2c1."),
        ("r1c1=7", "7 is already in column 1, at r5c1."),
        ("r1c1=2", "2 is already in box 1, at r3c3."),
        ("r2c1=6", "r2c1 already holds 6"),
        ("r2c1=0", "r2c1 already holds 6"),
        ("r1c1=0", "r1c1 is already empty"),
        ("11 5 11 4", "r1c1 already holds 5"),
        ("11 5 12 5", "5 is already in row 1, at r1c1. I stopped at r1c2, and made none"),
        ("11 5 and 12 4", "I cannot read “and 12 4”"),
        ("r1c1=5 <b>", "“&lt;b&gt;”"),
        ("r1c1=55", "I cannot read"),
        ("r10c1=5", "There is no r10c1"),
        ("50 5", "There is no r5c0"),
        ("53-4 53-4", "4 is already struck out"),
        ("53+4", "4 is still a candidate"),
        ("r1c1=5 " * 500, "up to 1500 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_move_is_explained_and_changes_nothing(table, text, answer):
    assert answer in table.say(text)
    assert not table.moves


@pytest.mark.parametrize("text", ["hello", "", "e4", "crane", "7", "home", "2024", "9" * 5000, SOLUTION_LINE])
def test_other_text_is_left_alone(table, text):
    assert table.say(text) is None


@given(st.text("rc0123456789 =-+<>,.\nbdpx?²٣", max_size=20), st.booleans())
def test_any_entry_leaves_a_board_that_can_be_drawn(text, pressed):
    table = Table(VIEW, Setup(PUZZLE_LINE, SOLUTION_LINE, "easy"))
    table.say(text, pressed=pressed)
    assert table.entries()


def test_candidates_follow_the_digits_and_the_strikes(table):
    def candidates():
        return digits(table.state.candidates[R5C3])

    assert candidates() == (3, 4, 9)
    table.say("r5c3-49")
    assert candidates() == (3,)
    table.say("r5c3+9 r5c4=3")
    assert candidates() == (9,)
    table.say("r5c4=0")
    assert candidates() == (3, 9)


def test_a_hint_points_at_a_wrong_digit_then_at_a_wrong_strike(table):
    table.say("r5c3-3 r1c1=9")
    assert GAME.hint(table.state, NO_WORDS).data == {"mend": "erase", "cell": 0, "digit": 9}
    assert "r1c1" in table.hint()
    assert "r5c3" in table.hint()
    assert replace(table.state, last=None) == GAME.start(table.setup)


@pytest.mark.parametrize("level", LEVELS)
def test_hints_finish_a_puzzle_and_what_they_rule_out_stays_out(level):
    table, gone = Table(VIEW, level=level), set()
    for _ in range(table.state.grid.count(0)):
        table.hint()
        gone |= set(pairs(table.moves[-1].numbers[2:]))
        assert not any(digit in digits(table.state.candidates[cell]) for cell, digit in gone)
    assert table.outcome.won
    assert table.state.grid == table.state.solution
    assert bool(gone) == (level != "easy")


def test_what_a_hint_ruled_out_cannot_be_brought_back():
    table = Table(VIEW, level="medium")
    while not any(table.state.ruled_out):
        table.hint()
    cell, digit = table.moves[-1].numbers[2:4]
    table.say(f"{cell_name(table.moves[-1].numbers[0])}=0")
    assert "A hint showed" in table.say(f"{cell_name(cell)}+{digit}")


def test_solve_is_one_move_that_stops_where_the_singles_do():
    table = Table(VIEW, level="hard")
    assert table.say("/solve") == ""
    assert len(table.moves) == 1
    assert not table.outcome
    assert "Your turn" in table.board().text
    assert "no easy cells left" in table.say("/solve")


def test_a_puzzle_that_solve_fills_earns_nothing(table):
    table.say("/solve")
    assert table.state.grid == SOLUTION
    assert table.points(hints=table.moves[0].hints) == 0


def test_solve_is_no_free_check_of_a_guess(table):
    table.say("r1c1=9")
    assert table.say("/solve") == ""
    assert (table.moves[-1].hints, table.state.grid) == (1, (9, *PUZZLE[1:]))
    assert "the 9 in <b>r1c1</b> is wrong" in table.board().text
    assert "Fix r1c1" in table.say("/solve")


@pytest.mark.parametrize(
    ("level", "points"), [("easy", 30), ("medium", 50), ("hard", 70), ("expert", 120), ("master", 190)]
)
def test_points(level, points):
    table = Table(VIEW, Setup(PUZZLE_LINE, SOLUTION_LINE, level))
    assert table.points() == 0
    finish(table)
    assert [table.points(hints) for hints in (0, 6, 12)] == [points, points // 2, 0]


def test_an_export_loads_again_with_its_mistakes_and_strikes(table):
    table.say("r1c1=9 r1c2=4 r5c3-9 note r5c4 23")
    loaded = Table(VIEW, GAME.read(GAME.export(table.state).encode()))
    assert loaded.state.position == table.state.position
    assert "r1c1" in loaded.hint()


def test_the_export_of_a_finished_game_starts_afresh(table):
    finish(table)
    assert GAME.read(GAME.export(table.state)) == table.setup


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("view", ["home", "r1c3", "d7", "b5", "r1c1"])
def test_a_copy_of_the_screen_loads_again(table, language, view):
    table.say("r1c1=5 r1c2=4")
    table.press(view)
    text = table.board(language).text.replace("<pre>", "").replace("</pre>", "").replace("&lt;", "<")
    assert GAME.start(GAME.read(f"Sudoku\n\n{text}")).position == table.state.position


@pytest.mark.parametrize(
    ("source", "number", "answer"),
    [
        ("6" + PUZZLE_LINE[1:], 1, "6 twice in column 1: at r1c1 and r2c1"),
        (samples.NO_SOLUTION_LINE, 1, "has no solution"),
        (samples.TWO_SOLUTIONS_LINE, 1, "more than one solution: r1c3 can be 7 or 9"),
        (SOLUTION_LINE, 1, "already full"),
        (PUZZLE_LINE[1:], 1, "80 cells"),
        (b"\x00\x01\x02" * 50, 1, "cannot read this file"),
        (f"{PUZZLE_LINE}\n" * 2, 3, "I found 2"),
        (PUZZLE_LINE, -1, "I found 1"),
        (PUZZLE_LINE, 10**30, "I found 1"),
    ],
)
def test_a_grid_that_cannot_be_played(source, number, answer):
    refusal = GAME.read(source, number)
    assert isinstance(refusal, Refusal)
    assert answer in VIEW.refusal(refusal, translator("en"))
    assert len(VIEW.refusal(refusal, translator("ru"))) <= 200


def test_any_puzzle_of_a_file_can_be_played():
    other = to_line(generate("hard", Random(0))[0])
    setup = GAME.read(f"{PUZZLE_LINE} 1.2\n{other} 4.2\n", 2)
    assert (setup.puzzle, setup.level, setup.number) == (other, "hard", 2)


def test_a_disguised_copy_has_the_same_identity(table):
    copy = GAME.read(to_line(shuffled((*SOLUTION[:20], *PUZZLE[20:]), Random(3))))
    assert GAME.identity(copy) == GAME.identity(table.setup) != GAME.identity(Table(VIEW).setup)


def marks(table):
    return {cell_name(cell): digits(mask) for cell, mask in enumerate(table.state.notes) if mask}


@pytest.mark.parametrize("erase", [lambda table: table.say("r1c1=0"), Table.hint])
def test_erasing_a_digit_brings_back_the_marks_that_it_rubbed_out(table, erase):
    table.say("r1c1~59 r1c2~49 r4c1~9")
    before = marks(table)
    table.say("r1c1=9")
    assert marks(table) == {"r1c2": (4,)}
    erase(table)
    assert marks(table) == before and table.replay() == table.state


def test_a_mark_stays_out_while_another_digit_rules_it_out(table):
    table.say("r4c1~89 r1c1=9 r5c3=9 r1c1=0")
    assert marks(table) == {"r4c1": (8,)}
    table.say("r5c3=0")
    assert marks(table) == {"r4c1": (8, 9)}


@pytest.mark.parametrize("rubbing", ["r4c1=0", "r4c1~8 r4c1~9 r4c1~9"])
def test_marks_that_the_player_rubbed_out_stay_out(table, rubbing):
    assert table.say(f"r4c1~89 r9c9~1 r1c1=9 {rubbing} r1c1=0") == ""
    assert marks(table) == {"r9c9": (1,)}


def test_a_stored_erase_still_brings_back_no_marks(table):
    table.say("r4c1~89 r1c1=9")
    table.make(Move("erase", numbers=(0, 9)))
    table.say("r1c1=5 r1c1=0")
    assert marks(table) == {"r4c1": (8,)}
