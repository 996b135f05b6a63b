from bot.chat.play.scoring import DAY_LIMIT, rate
from bot.store.ranks import Earned
from games.squares import square_names

DAILY = "daily:2027-03-10:wordle:en"


async def win_daily(person, options=""):
    await person.say(f"/daily {options}")
    return await person.say((await person.setup())["secret"])


async def test_points_halve_every_three_games_of_a_kind_and_start_afresh_next_day(world, chat):
    await chat.start_wordle("terse")
    await chat.say("/giveup")  # a loss uses up nothing
    screens = [await chat.win() for _ in range(7)]
    assert [int(screen.split("You earn ")[1].split()[0]) for screen in screens] == [
        45,
        45,
        45,
        23,
        23,
        23,
        12,
    ]
    assert ["points halve" in screen for screen in screens] == [False] * 3 + [True] * 4
    assert "You earn 225 points" in await win_daily(chat)
    world.now += 86400
    assert "You earn 45 points" in await chat.win()


async def test_only_the_first_daily_of_a_kind_has_the_bonus_and_each_says_the_same_later(chat):
    assert "You earn 225 points.\n📅 A daily counts ×5." in await win_daily(chat, "en")
    assert "in another language" in await win_daily(chat, "ru")
    assert "×5" in await chat.say("/daily en") and "×5" not in await chat.say("/daily ru")


def test_the_days_limit_spans_all_games_but_the_dailies():
    earlier = [Earned(1, "wordle", DAILY, 225), Earned(2, "sudoku", "", DAY_LIMIT - 10)]
    assert rate(8, "tour", False, earlier) == (8, "")
    assert rate(27, "tour", False, earlier) == (10, "limit")
    assert rate(27, "queens", True, earlier) == (135, "daily")


def test_both_snakes_are_one_kind():
    earlier = [Earned(number, "snake_live", "", 20) for number in range(3)]
    assert rate(20, "snake", False, earlier) == (10, "repeated")


async def test_the_daily_queens_by_taps_from_the_menu(world, chat):
    world.at("2027-03-13T12:00+00:00")  # a Saturday, whose daily is 8×8
    await chat.say("/start")
    assert "7×7 · medium" in await chat.press("👑 Queens")
    await chat.say("/start")
    await chat.press("Today's puzzles")
    await chat.press("Daily queens")
    first = await chat.press("💡")
    assert "Press 💡 again" in first and {"primary", "danger"} <= {key.style for key in first.buttons}
    assert "I crossed that out" in await chat.press("💡")
    world.now += 151
    for name in square_names((await chat.setup())["solution"], 8):
        last = await chat.press(
            data=chat.last.buttons[(8 - int(name[1])) * 8 + "abcdefgh".index(name[0])].data
        )
    assert "⏱ 2:31" in last and "You earn 90 points. Hints used: 1." in last
    assert "Ann — 90" in await chat.say("/top queens")
