import html
import re
from random import Random

import pytest

from bot.locales import translator, without_markup
from bot.views.sudoku import SudokuView
from bot.views.sudoku.keys import cell_pad
from bot.views.view import MAX_BOARD_TEXT, MAX_ENTRY_BYTES, MAX_ROW, MAX_WIDTH, Key, Scene
from games.game import Hint, Refusal
from games.sudoku.grid import cell_name, digits
from games.sudoku.logic import Clash, Forced, Proof, Step
from games.sudoku.position import written
from games.sudoku.state import Setup
from games.words.lexicon import NO_WORDS
from tests.games.sudoku.samples import PUZZLE_LINE, SOLUTION, SOLUTION_LINE
from tests.games.table import Table

VIEW = SudokuView()


@pytest.fixture
def table():
    return Table(VIEW, Setup(PUZZLE_LINE, SOLUTION_LINE, "easy"))


def tap(table, label):
    [entry] = [
        key.entry for row in table.board().keys for key in row if re.fullmatch(f"{label}(: .*)?", key.label)
    ]
    assert table.press(entry) == ""


def monospace(board):
    return html.unescape("\n".join(re.findall(r"<pre>(.*?)</pre>", board.text, re.DOTALL))).splitlines()


def signs(board):
    """The two characters of each cell."""
    rows = [line for line in monospace(board)[:12] if line[0].isdigit()]
    return [row[start : start + 2].strip() for row in rows for start in (4, 6, 8, 12, 14, 16, 20, 22, 24)]


def assert_fits(board, language):
    assert max(map(len, monospace(board))) <= MAX_WIDTH
    assert len(board.text) <= MAX_BOARD_TEXT
    assert all(0 < len(row) <= MAX_ROW for row in board.keys)
    assert all(key.label and len(key.entry) <= MAX_ENTRY_BYTES for row in board.keys for key in row)
    if language == "ru":
        assert not re.search(r"[a-z]{3}", re.sub(r"<[^>]*>|&\w+;", "", board.text))


def labels(table, **flags):
    return [[key.label for key in row] for row in table.board(**flags).keys]


def test_the_grid_marks_the_players_digits_and_points_at_the_selected_cell(table):
    table.say("r1c1=5")
    table.say("r2c2")
    assert monospace(table.board())[:3] == [
        "    1 2 3   4 5 6   7 8 9",
        "1 | 5˙· · | · · · | · 8 · |",
        "2>| 6 _ · | · 5 7 | · 1 · |",
    ]
    assert monospace(table.board())[4] == "  +---^---+-------+-------+"


def test_a_digit_stays_chosen_and_no_key_moves(table):
    for digit in range(1, 10):
        tap(table, f"{digit} .")
        before = labels(table)
        cells = [cell for cell in range(81) if SOLUTION[cell] == digit and not table.state.grid[cell]]
        for cell in cells:
            now = labels(table)
            moved = {
                new
                for rows in zip(before, now, strict=True)
                for old, new in zip(*rows, strict=True)
                if old != new
            }
            assert not any(label.startswith("r") for label in moved)
            tap(table, cell_name(cell))
    assert "Solved" in table.board().text


@pytest.mark.parametrize("entry", ["b4", "r5c3", "d1", "d7", "note", "confirm"])
def test_the_digits_are_in_the_same_place_on_every_screen(table, entry):
    home = labels(table)
    table.press(entry)
    assert [[label.strip("[]") for label in row] for row in labels(table)[-2:]] == home[-2:]


def pad_of(cells):
    return [[key.label for key in row] for row in cell_pad({cell: Key(cell_name(cell)) for cell in cells})]


def test_a_pad_is_the_grid_without_its_empty_rows_and_columns():
    assert pad_of([2, 63, 67, 72]) == [["·", "r1c3", "·"], ["r8c1", "·", "r8c5"], ["r9c1", "·", "·"]]


def test_any_pad_has_each_cell_once_in_reading_order():
    for count in range(1, 82):
        cells = Random(count).sample(range(81), count)
        pad = pad_of(cells)
        assert [label for row in pad for label in row if label != "·"] == sorted(map(cell_name, cells))
        assert len(pad) <= max(5, -(-count // MAX_ROW)) and max(map(len, pad)) <= MAX_ROW


def test_a_finished_digit_gives_its_pad_back_to_the_boxes(table):
    tap(table, "1 .")
    for cell in range(81):
        if SOLUTION[cell] == 1 and not table.state.grid[cell]:
            tap(table, cell_name(cell))
    assert labels(table)[1][0] == "← Box 4" and not any("·" in row for row in labels(table))


@pytest.mark.parametrize("candidates", [True, False])
def test_the_first_board_explains_the_signs_on_its_keys(table, candidates):
    text, (*_, upper, lower) = table.board(candidates=candidates).text, labels(table, candidates=candidates)
    assert all(sign in text for sign in ("₃", upper[-1], *lower[-2:]))


def test_the_erase_key_clears_a_cells_pencil_marks(table):
    table.say("r5c3~39")
    tap(table, ".*Erase")
    assert not any(table.state.notes)


@pytest.mark.parametrize("entry", ["home", "r5c3", "r1c1", "d7", "candidates"])
@pytest.mark.parametrize("candidates", [True, False])
def test_a_copy_of_a_screen_is_never_misread(table, entry, candidates):
    table.press(entry)
    read = VIEW.game.read(without_markup(table.board(candidates=candidates).text))
    assert isinstance(read, Refusal) if entry == "candidates" else read.puzzle == PUZZLE_LINE


def test_cell_first_entry_keeps_its_box(table):
    for label in ("← Box 4", "r5c3", "3 .", "r4c1", "8 ."):
        tap(table, label)
    assert labels(table)[:2] == [["8˙", "6", "r4c3: 49"], ["7", "5", "3˙"]]
    for label in ("3˙", "9 .", "8˙", ".*Erase"):
        tap(table, label)
    assert (table.state.grid[27], table.state.grid[38]) == (0, 9)


def test_a_digit_tapped_before_the_screen_shows_the_cell_still_goes_in(table):
    tap(table, "← Box 4")
    entries = {key.label[:4]: key.entry for row in table.board().keys for key in row}
    table.press(entries["r5c3"])
    table.press(entries["3 ₇"])
    assert table.state.grid[38] == 3


@pytest.mark.parametrize("taps", [["← Box 4", "r5c3", "✗", "4 .", "4 ."], ["4 .", "✗", "r5c3", "↺r5c3"]])
def test_striking_and_restoring_by_taps(table, taps):
    for label in taps[:-1]:
        tap(table, label)
    assert digits(table.state.candidates[38]) == (3, 9)
    tap(table, taps[-1])
    assert digits(table.state.candidates[38]) == (3, 4, 9)


def test_pencil_marks_by_taps_are_the_players_own(table):
    for label in ("✏️", "9 .", "r5c3", "r4c1", "r4c1", "▦", "← Box 4", "r5c3 ✏️9", "3 ."):
        tap(table, label)
    assert labels(table)[:2] == [["r4c1: 2489", "6", "r4c3: 3489"], ["7", "5", "[r5c3 ✏️39]"]]
    assert digits(table.state.candidates[38]) == (3, 4, 9)
    table.say("r5c4=9")
    assert digits(table.state.notes[38]) == (3,)


def whole_grid(board):
    """Each cell's digits in the view of all candidates."""
    heading, *lines = monospace(board)
    found, row = [""] * 81, 0
    for line in lines:
        row = int(line[0]) - 1 if line[0].isdigit() else row
        for run in re.finditer(r"(?<=.)=?\d+", line):
            found[9 * row + int(heading[run.start()]) - 1] += run[0]
    return found


def test_the_view_of_all_candidates_or_of_ones_own_marks(table):
    table.say("r5c3~127 r1c1-4")
    tap(table, ".*Candidates")
    placed = [f"={digit}" if digit else "" for digit in table.state.grid]
    masks = table.state.candidates
    assert whole_grid(table.board()) == [placed[cell] or written(masks[cell]) for cell in range(81)]
    placed[38] = "127"
    assert whole_grid(table.board(candidates=False)) == placed


@pytest.mark.parametrize("entries", ["home", "b4", "r5c3", "d3", "note d3", "strike d3", "candidates"])
def test_with_candidates_off_a_screen_does_not_depend_on_them(table, entries, monkeypatch):
    for entry in entries.split():
        table.press(entry)
    shown = table.board(candidates=False)
    for module in ("games.sudoku.state", "bot.views.sudoku.keys"):
        monkeypatch.setattr(f"{module}.candidates", lambda grid: [0] * 81)
    assert table.board(candidates=False) == shown


def test_with_candidates_off_every_empty_cell_has_a_key(table):
    table.say("digit 7")
    names = {label for row in labels(table, candidates=False) for label in row if label.startswith("r")}
    assert names == {cell_name(cell) for cell in range(81) if not table.state.grid[cell]}


def test_the_last_screen_and_the_share_give_the_time(table):
    table.say("/solve")
    assert "Time: 12:34" in table.board(seconds=754).text
    assert "Time" not in table.board().text
    assert VIEW.share(Scene(table.state, translator("en"), over=True, seconds=754)).endswith("⏱ 12:34")


def test_the_candidates_of_a_box(table):
    table.say("box 4")
    assert labels(table)[:2] == [["r4c1: 2489", "6", "r4c3: 3489"], ["7", "5", "r5c3: 349"]]
    table.say("r5c3~1")
    assert "Candidates: 3, 4, 9." in table.board().text


def test_the_places_of_a_digit_stay_shown_while_the_player_strikes(table):
    def places():
        return [cell_name(cell) for cell, sign in enumerate(signs(table.board())) if sign == "*"]

    table.say("digit 1")
    assert places() == ["r1c1", "r1c2", "r1c4", "r3c2", "r8c1", "r9c1", "r9c9"]
    table.say("r1c1-1")
    assert "r1c1" not in places()
    assert "r1c2" in places()


def test_the_solve_key_asks_first(table):
    tap(table, ".*Solve")
    assert not table.moves
    tap(table, ".*Fill them in")
    assert table.outcome.won


def test_giving_up_shows_the_solution_and_the_mistakes(table):
    table.say("r1c1=9")
    assert signs(table.board(given_up=True))[:2] == ["5!", "4˙"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "entry", ["home", "b1", "r1c1", "r9c9", "d0", "d1", "d5", "p7", "confirm", "candidates"]
)
def test_the_fullest_screens_fit_a_phone(language, entry):
    table = Table(VIEW, Setup("." * 81, SOLUTION_LINE, "extreme", entered="." * 80 + "1"))
    assert table.press(entry) == ""
    assert_fits(table.board(language), language)


def hinted(state, stage, language="en", cursor=""):
    hint = VIEW.game.hint(state, NO_WORDS)
    shown = VIEW.game.apply(state, hint.moves[0]) if stage == hint.stages else state
    return VIEW.board(Scene(shown, translator(language), cursor=cursor, hint=hint, stage=stage))


def test_a_hint_opens_in_stages():
    table = Table(VIEW, level="hard")
    table.say("/solve")
    steps = [Step.from_data(step) for step in VIEW.game.hint(table.state, NO_WORDS).data["steps"]]
    [(cell, digit)] = steps[-1].place
    assert signs(hinted(table.state, 1)) == signs(table.board())
    marked = {at for at, sign in enumerate(signs(hinted(table.state, 2))) if sign in "*×?" or sign.isalpha()}
    assert marked >= {*steps[0].cells, *(at for at, _ in steps[0].remove)}
    assert f"I wrote {digit} in <b>{cell_name(cell)}</b>" in hinted(table.state, 3).text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("moves", ["r1c1=9", "r1c1-5"])
def test_a_mistake_is_marked(table, language, moves):
    table.say(moves)
    assert signs(hinted(table.state, 1, language))[0].endswith("!")
    assert signs(hinted(table.state, 2, language))[0] == "·"


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_long_explanation_is_paged(language):
    proof = Proof(0, 9, tuple(Forced(cell, 1, cell % 27) for cell in range(60)), Clash(5, None, None))
    steps = [
        Step("contradiction", remove=((0, 9),), cells=(0,), digits=(9,), proof=proof),
        Step("naked_single", place=((0, 5),), cells=(0,), digits=(5,)),
    ]
    hint = Hint({"steps": [step.to_data() for step in steps]}, stages=3)
    table, texts = Table(VIEW, Setup(PUZZLE_LINE, SOLUTION_LINE, "easy")), []
    for _ in range(30):
        board = VIEW.board(Scene(table.state, translator(language), cursor=table.cursor, hint=hint, stage=2))
        assert_fits(board, language)
        texts.append(board.text)
        table.press(board.keys[0][2].entry)
    pages = texts[: texts.index(texts[0], 1)]
    assert len(pages) > 2
    assert all(cell_name(cell) in "".join(pages) for cell in range(60))
