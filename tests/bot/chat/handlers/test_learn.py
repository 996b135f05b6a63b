import re

import pytest

from bot.locales import translator, without_markup
from bot.views.registry import COURSE
from bot.views.sudoku.lessons import ExerciseScreen
from games.sudoku.grid import cell_name
from games.sudoku.logic.lessons import LESSONS
from games.sudoku.state import members_of
from tests.bot.views.sudoku.test_view import assert_fits

EN = translator("en")


def exercise_on(screen):
    technique, seed = re.match(r"/learn (\w+) #(\d+)", screen.button("1").data).groups()
    return ExerciseScreen(technique, int(seed), EN)


def answers(exercise):
    return {each for step in exercise.steps for each in step.place + step.remove}


async def test_a_lesson_is_passed_by_taps_and_the_list_remembers(world, chat):
    assert f"0 of {len(LESSONS)}" in await chat.say("/learn")
    cell, digit = min(answers(exercise_on(await chat.press("Hidden single"))))
    await chat.press(str(digit))
    pad = chat.last
    for _ in range(2):
        assert "Right!" in await chat.press(cell_name(cell), on=pad)
    contents = await chat.press("Lessons")
    assert "1 of" in contents and "✅ Hidden single" in (await chat.press("Easy 1/2")).labels
    assert contents.labels[0] == "▶️ Naked single"
    assert "0 of" in await world.person("Bob").say("/learn")


async def test_a_wrong_or_shown_answer_passes_nothing(chat):
    exercise = exercise_on(await chat.say("/learn X-Wing"))
    cell, digit = min(set(members_of(exercise.masks)) - answers(exercise))
    await chat.press(str(digit))
    assert "❌" in await chat.press(cell_name(cell))
    assert "Strike out" in await chat.press("Show me")
    assert "0 of" in await chat.say("/learn")


async def test_a_hint_links_to_its_lesson_and_keeps_its_board(chat):
    await chat.say(
        "/sudoku 18.6.9.3...921.8..2......199187243567..156..85.6..3.718..5.1..7..1.6.5..65...218."
    )
    await chat.say("/hint")
    technique = re.search(r"💡 (.*?)\.", await chat.say("/hint"))[1]
    lesson = await chat.press("🎓")
    assert lesson.startswith(f"🎓 {technique}") and not lesson.reply.edit


@pytest.mark.parametrize("text", ["nonsense", "x_wing #" + "9" * 30, "<b>", "#5"])
async def test_an_unknown_lesson_is_named(chat, text):
    screen = await chat.say(f"/learn {text}")
    assert f"“{text[:1]}" in screen and "/learn easy" in [button.data for button in screen.buttons]


@pytest.mark.parametrize("tapped", ["d0", "d1 r0c0", "show p999", "p0", "d5 r1c1 p0", "<i>"])
def test_a_forged_key_shows_the_exercise(tapped):
    assert "X-wing" in COURSE.lesson(f"x_wing #1 {tapped}", (), 0, "en").board.text


@pytest.mark.parametrize("technique", LESSONS)
def test_every_right_answer_passes_and_every_wrong_one_is_told_why(technique):
    exercise = ExerciseScreen(technique, 1, EN)
    right = answers(exercise)
    assert right and all(
        (exercise.solution[cell] == digit) == (exercise.task == "place") for cell, digit in right
    )
    for cell, digit in [*sorted(right)[:3], *list(members_of(exercise.masks))[::15]]:
        lesson = exercise.after(f"d{digit} {cell_name(cell)}")
        assert lesson.passed == (technique if (cell, digit) in right else "")
        assert re.search("Right!" if lesson.passed else r"❌ \w", without_markup(lesson.board.text))
    for language in ("en", "ru"):
        for tapped in ("", "all", "nudge", "d1", "show"):
            board = COURSE.lesson(f"{technique} #1 {tapped}".strip(), (), 0, language).board
            assert_fits(board, "")
            assert all(0 < len(key.command.encode()) <= 64 for row in board.keys for key in row)
