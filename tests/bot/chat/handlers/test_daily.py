import asyncio
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

import pytest

CLUB = -500


async def test_everyone_gets_the_same_puzzle_in_a_language(world, chat):
    bob = world.person("Bob", "ru")
    await chat.say("/daily")
    await bob.say("/daily en")
    assert await chat.setup() == await bob.setup()
    await bob.say("/daily")
    assert (await bob.setup())["alphabet"]["language"] == "ru"


async def test_everyone_gets_the_same_sudoku_whatever_their_language(world, chat):
    bob = world.person("Bob", "ru")
    await chat.say("/daily sudoku")
    await bob.say("/daily sudoku")
    assert await chat.setup() == await bob.setup()


async def test_the_daily_is_played_beside_a_free_game(chat):
    free = await chat.start_wordle("terse")
    assert "daily, 10 March" in await chat.say("/daily")
    assert "daily" not in await chat.say("steer", reply_to=free)


async def test_a_finished_daily_is_shown_again_with_no_second_score(chat):
    last = await chat.play_daily()
    assert "1/6\n🟩🟩🟩🟩🟩" in (await chat.press("More")).button("Copy result").copy
    assert "12 h 0 min" in last
    again = await chat.say("/daily")
    assert "had your try" in again and "You earn 225 points" in again
    assert "Ann — 225" in await chat.say("/top")


async def test_giving_up_or_erasing_ones_data_buys_no_second_try(chat):
    await chat.play_daily(win=False)
    assert "had your try" in await chat.say("/daily")
    await chat.say("/forgetme confirm")
    assert "had your try" in await chat.say("/daily")


async def test_a_daily_won_after_midnight_counts_for_the_day_it_began(world, chat):
    world.at("2027-03-10T23:59+00:00")
    await chat.say("/daily")
    secret = (await chat.setup())["secret"]
    world.at("2027-03-11T00:01+00:00")
    last = await chat.say(secret)
    assert "10 March" in last and "already waiting" in last and "Streak: 1 day" in last
    assert "Nobody" in await chat.say("/top daily")
    assert "11 March" in await chat.say("/daily")


@pytest.mark.parametrize(
    ("first", "last", "hours"),
    [
        ("2027-03-28T00:00+01:00", "2027-03-28T23:59+02:00", 23),
        ("2027-10-31T00:00+02:00", "2027-10-31T23:59+01:00", 25),
    ],
)
async def test_a_short_or_long_day_has_one_puzzle(world, chat, first, last, hours):
    await chat.say("/settings timezone Berlin")
    world.at(first)
    assert f"comes in {hours} h 0 min" in await chat.play_daily()
    world.at(last)
    assert "had your try" in await chat.say("/daily")
    world.now += 60
    assert "6 guesses" in await chat.say("/daily")


async def test_a_change_of_time_zone_opens_no_puzzle_early(world, chat):
    world.configure(timezone=ZoneInfo("America/Chicago"))
    await chat.play_daily()
    assert "move to this zone" in await chat.say("/settings timezone UTC+14")
    assert "had your try" in await chat.say("/daily")
    assert "not open for you yet" in await chat.say("/daily 2027-03-11")
    world.at("2027-03-11T00:01-06:00")
    assert "11 March" in await chat.play_daily()


async def test_a_change_of_time_zone_mends_no_streak(world, chat):
    await chat.play_daily()
    world.at("2027-03-12T00:30+00:00")
    await chat.say("/settings timezone Honolulu")
    last = await chat.play_daily()
    assert "12 March" in last and "Streak: 1 day" in last
    world.at("2027-03-13T00:30+00:00")
    assert "13 March" in await chat.say("/daily")


@pytest.mark.parametrize("lost", [True, False])
async def test_a_streak_ends_with_a_day_lost_or_missed(world, chat, lost):
    for _ in range(3):
        last = await chat.play_daily()
        world.now += 86400
    assert "Streak: 3 days, best 3" in last
    assert "Streak: 3 days" in await chat.say("/stats")
    if lost:
        await chat.play_daily(win=False)
    else:
        world.now += 86400
    assert "Streak: 0 days, best 3" in await chat.say("/stats")


async def test_an_old_open_daily_cannot_mend_a_streak(world, chat):
    old = await chat.say("/daily")
    secret = (await chat.setup())["secret"]
    world.now += 3 * 86400
    await chat.say("/daily")
    assert "over" in await chat.say(secret, reply_to=old)


async def test_a_group_gets_a_link_and_its_members_results_with_no_spoiler(world, chat):
    member = chat.within(CLUB)
    await chat.follow((await member.say("/daily")).button("Daily Wordle").url)
    secret = (await chat.setup())["secret"]
    await chat.say(secret)
    await world.person("Outsider").play_daily()
    top = await member.say("/top daily today")
    assert "Ann — 225" in top and "🟩1" in top and "Outsider" not in top
    for command in ("/top daily", "/review", "/board", "/stats", "/giveup", "/daily", "/hint"):
        assert secret not in (await member.say(command)).lower().split()


async def test_a_crowd_at_midnight_gets_one_puzzle(world):
    crowd = [world.person(f"P{number}") for number in range(10)]
    await asyncio.gather(*(player.say("/daily") for player in crowd))
    assert len({(await player.setup())["secret"] for player in crowd}) == 1


@pytest.mark.parametrize(
    ("days", "streak"),
    [
        ("W" * 6 + ".W", "1 day, best 6"),
        ("W" * 7, "7 days, best 7 🧊"),
        ("W" * 7 + ".W", "8 days, best 8\n🧊 Freezes saved your streak over 1 missed day"),
        ("W" * 7 + "..W", "1 day, best 7"),
        ("W" * 7 + "LW", "1 day, best 7 🧊"),
        ("W" * 21 + "..W", "22 days, best 22\n"),
        ("W" * 21 + "...W", "1 day, best 21"),
    ],
)
async def test_freezes_cover_missed_days(world, chat, days, streak):
    for day in days:
        if day != ".":
            last = await chat.play_daily(win=day == "W")
        world.now += 86400
    assert f"Streak: {streak}" in last


async def test_today_and_the_menu_show_what_is_done_and_a_daily_leads_on(chat):
    last = await chat.play_daily()
    assert "📅 Daily sudoku" in last.labels and "📅 Daily Wordle" not in last.labels
    for command in ("/today", "/start"):
        assert "✅ Wordle · 🔥 1\n▫️ Sudoku" in await chat.say(command)


async def test_a_past_daily_is_the_same_puzzle_for_no_points_or_streak(world, chat):
    bob = world.person("Bob")
    await bob.say("/daily")
    world.now += 86400
    await chat.say("/today")
    await chat.press("Past puzzles")
    await chat.press("10 March")
    assert await chat.setup() == await bob.setup()
    assert "no points or streak" in await chat.say((await chat.setup())["secret"])
    assert "🔥" not in await chat.say("/today") and "Nobody" in await chat.say("/top")
    assert "✓ 10 March" in (await chat.say("/today past")).labels
    assert "10 March" in (await chat.press("Sudoku")).labels


async def test_a_date_played_as_past_cannot_be_played_again_from_another_zone(world, chat):
    world.at("2027-03-10T01:00+00:00")
    await chat.play_daily(command="/daily yesterday")
    await chat.say("/settings timezone Honolulu")
    assert "10 March" in await chat.say("/daily")


@pytest.mark.parametrize(
    ("day", "answer"),
    [("2027-03-11", "not open"), ("0001-01-01", "366 days"), ("2027-02-30", "use “2027-02-30”")],
)
async def test_a_date_out_of_reach_is_told_why(chat, day, answer):
    assert answer in await chat.say(f"/daily {day}")


async def test_the_last_screen_compares_once_there_are_ten(world, chat):
    for number in range(9):
        assert "Better than" not in await world.person(f"P{number}").play_daily(win=number < 3)
    assert "Better than 66% of today's players" in await chat.play_daily()


async def test_a_shared_result_links_to_the_same_puzzle(world, chat):
    await chat.say("/daily")
    setup = await chat.setup()
    await chat.say("/hint")
    shared = parse_qs(urlsplit((await chat.say(setup["secret"])).button("Share").url).query)
    assert "🟩🟩🟩🟩🟩\n💡 1 hint" in shared["text"][0] and setup["secret"] not in str(shared).lower()
    for friend in (world.person("Борис", "ru"), world.person("Late")):
        await friend.follow(shared["url"][0])
        assert await friend.setup() == setup
        world.now += 86400


async def test_a_second_language_keeps_the_streak_and_earns_nothing(chat):
    await chat.play_daily(win=False)
    last = await chat.play_daily(command="/daily de")
    assert "in another language" in last and "Streak: 1 day" in last
    assert "✅ Wordle" in await chat.say("/today") and "Ann — 0" in await chat.say("/top daily")


async def test_a_daily_finished_days_late_earns_nothing(world, chat):
    await chat.say("/daily")
    world.now += 2 * 86400
    assert "no points or streak" in await chat.say((await chat.setup())["secret"])
    assert "Daily" not in await chat.say("/stats")


async def test_a_move_east_swallows_no_date(world, chat):
    await chat.say("/settings timezone Honolulu")
    await chat.play_daily()
    await chat.say("/settings timezone Kiritimati")
    world.at("2027-03-11T11:00-10:00")
    assert "Streak: 2 days" in await chat.play_daily()
