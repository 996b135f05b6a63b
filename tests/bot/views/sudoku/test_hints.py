"""A hint can be checked from its screen: the screens are read here as a player reads them."""

import re
from itertools import groupby
from random import Random

import pytest

from bot.locales import translator, without_markup
from bot.views.sudoku import SudokuView
from bot.views.sudoku.pages import PAGE_LINES, height, pages_of
from bot.views.view import Scene
from games.sudoku.grid import UNITS_OF, candidates, cell_name, digits
from games.sudoku.logic import Clash, Forced, Proof, Step, cited, letters, relied_on
from games.sudoku.position import written
from games.words.lexicon import NO_WORDS
from tests.bot.views.sudoku.test_view import assert_fits, signs

VIEW = SudokuView()
GAME = VIEW.game
FIVE_STEPS = "18.6.9.3...921.8..2......199187243567..156..85.6..3.718..5.1..7..1.6.5..65...218."


def pages(state, hint, stage=2):
    def page(number):
        return VIEW.board(Scene(state, translator("en"), cursor=f"p{number}", hint=hint, stage=stage))

    count = re.fullmatch(r"1/(\d+)", page(1).keys[0][1].label)
    return [page(number) for number in range(1, int(count[1] if count else 1) + 1)]


def read(board):
    """The candidates listed, the letters, the earlier removals and the reasoning."""
    evidence, _, reasoning = without_markup(board.text.partition("</pre>")[2]).partition("💡")
    listed, _, earlier = evidence.partition("Struck out earlier:")
    entries = re.findall(r"(?:(\w)\xa0)?(r\dc\d)\xa0(\d+)", listed)
    gone = {
        (name, int(part.split()[0])) for part in earlier.split(";") for name in re.findall(r"r\dc\d", part)
    }
    lettered = {letter: name for letter, name, _ in entries if letter}
    return {name: options for _, name, options in entries}, lettered, gone, reasoning


def check(state, hint):
    steps = [Step.from_data(step) for step in hint.data["steps"]]
    masks, legal = state.candidates, candidates(state.grid)
    by_step = [
        list(same) for _, same in groupby(pages(state, hint), lambda page: page.text.partition("💡")[0])
    ]
    assert len(by_step) == max(len(steps) - 1, 1)
    for step, boards in zip(steps, by_step, strict=False):
        told = ""
        for board in boards:
            assert_fits(board, "en")
            listed, lettered, gone, reasoning = read(board)
            told += reasoning
            for each in (step, steps[-1]) if boards is by_step[-1] else (step,):
                assert all(listed[cell_name(at)] == written(masks[at]) for at, _ in cited(each, masks))
                needed = {(cell_name(at), d) for at, d in relied_on(each, masks) if d in digits(legal[at])}
                assert gone >= needed
            assert set(re.findall(r"r\dc\d", reasoning)) <= set(listed)
            assert lettered == {sign: cell_name(at) for at, sign in enumerate(signs(board)) if sign.isalpha()}
        assert step.proof or len(boards) == 1
        assert all(name not in told.replace(f"{letter}\xa0({name})", "") for letter, name in lettered.items())
        assert len(lettered) == len(letters(step))
        named = [word for word in re.findall(r"(?<![\w-])[A-Z](?![\w-])", told) if word in lettered]
        assert list(dict.fromkeys(named)) == sorted(filter(str.isupper, lettered))
        for cell, digit in step.remove:
            masks[cell] &= ~(1 << digit - 1)


def check_every_hint(line):
    state = GAME.start(GAME.read(line))
    while not GAME.outcome(state):
        hint = GAME.hint(state, NO_WORDS)
        check(state, hint)
        state = GAME.apply(state, hint.moves[0])


def test_the_hints_of_an_expert_puzzle_can_be_checked():
    check_every_hint(FIVE_STEPS)


@pytest.mark.parametrize(("name", "count"), [("top95.txt", 1), ("rated.txt", 3)])
def test_the_hints_of_reference_puzzles_can_be_checked(reference_data, name, count):
    for line in Random(3).sample((reference_data / "sudoku" / name).read_text().splitlines(), count):
        check_every_hint(line)


def test_a_page_of_a_nested_proof_lists_the_cells_that_it_names_and_fits():
    state = GAME.start(GAME.read(FIVE_STEPS))
    lines = [
        Forced(cell, digits(mask)[0], UNITS_OF[cell][0]) for cell, mask in enumerate(state.candidates) if mask
    ]
    clash = Clash(lines[-1].cell, None, None)
    inner = (Proof(*lines[at][:2], tuple(lines[at + 1 : at + 5]), clash) for at in range(1, len(lines), 5))
    step = Step("contradiction", remove=(lines[0][:2],), proof=Proof(*lines[0][:2], tuple(inner), clash))
    for page in pages_of([step], state.grid, state.candidates, translator("en")):
        listed, _, reasoning = page.text.partition("💡")
        assert set(re.findall(r"r\dc\d", listed)) == set(re.findall(r"r\dc\d", reasoning))
        assert height(page.text.splitlines()) <= PAGE_LINES


def test_a_hint_that_was_carried_out_is_reread_in_the_position_before_it():
    state = GAME.start(GAME.read(FIVE_STEPS))
    hint = GAME.hint(state, NO_WORDS)
    before, later = pages(state, hint), pages(GAME.apply(state, hint.moves[0]), hint, stage=3)
    assert [page.text.rpartition("\n")[0] for page in later] == [p.text.rpartition("\n")[0] for p in before]


@pytest.fixture
async def second_page(chat):
    for text in (f"/sudoku {FIVE_STEPS}", "/hint", "/hint"):
        await chat.say(text)
    return await chat.press("›")


async def test_a_box_or_a_digit_leaves_the_hints_page_and_marks_alone(chat, second_page):
    for label in ("▦", "← Box 4", "7 "):
        assert (await chat.press(label)).startswith(second_page)
    assert (await chat.say("digit 9")).startswith(second_page)
    assert "marked *" not in chat.last


async def test_a_copy_of_any_page_is_the_same_puzzle(chat, second_page):
    for _ in range(5):
        assert GAME.read(str(await chat.press("›"))).puzzle == FIVE_STEPS


@pytest.mark.parametrize("last", ["/hint", "r5c7=9"])
async def test_what_a_hint_ruled_out_stays_out_whoever_places_its_digit(chat, second_page, last):
    await chat.say(last)
    assert "r6c7-9" in (await chat.say("/export")).reply.document[1]
