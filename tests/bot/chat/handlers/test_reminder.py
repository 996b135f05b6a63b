import pytest

from bot.chat.play.days import time_of_day

DAY = 86400


@pytest.mark.parametrize(
    ("typed", "clock"),
    [
        ("9", "09:00"),
        ("21.30", "21:30"),
        ("9:30 pm", "21:30"),
        ("12am", "00:00"),
        ("24:00", None),
        ("9:5", None),
    ],
)
def test_times_as_people_type_them(typed, clock):
    assert time_of_day(typed) == clock


async def test_it_is_offered_once_after_a_second_day_and_comes_only_if_taken(world, chat):
    offers = []
    for _ in range(3):
        offers.append([label for label in (await chat.play_daily()).labels if "Remind" in label])
        assert await world.wait(DAY) == []
    assert offers == [[], ["🔔 Remind me at 12:00"], []]


async def test_it_comes_only_on_days_without_a_game_and_one_tap_ends_it(world, chat):
    await chat.say("/settings")
    await chat.press("Reminder")
    await chat.press("19:00")
    await chat.play_daily()
    [(when, reminder)] = await world.wait(2 * DAY)
    assert f"{when:%d %H:%M}" == "11 19:00" and "🔥 1 day" in reminder and reminder.reply.expires
    await chat.press("Stop reminders", on=reminder)
    assert await world.wait(2 * DAY) == []


async def test_it_keeps_its_local_time_over_a_clock_change_and_stops_after_a_week(world, chat):
    world.at("2027-03-26T00:00+00:00")
    await chat.say("/settings remind 9:00")
    await chat.say("/settings timezone Berlin")
    sent = await world.wait(30 * DAY)
    assert [when.hour for when, _ in sent] == [8, 8, 7, 7, 7, 7, 7]
    assert "last reminder" in sent[-1][1] and "🔔 Reminder: off" in (await chat.say("/settings")).labels


async def test_playing_starts_the_week_anew(world, chat):
    await chat.say("/settings remind 9:00")
    assert len(await world.wait(6 * DAY)) == 6
    await chat.play_daily()
    assert len(await world.wait(30 * DAY)) == 7


async def test_one_that_is_hours_late_is_dropped_and_the_next_still_comes(world, chat):
    await chat.say("/settings remind 13:00")
    world.now += 5 * 3600
    assert [f"{when:%d %H}" for when, _ in await world.wait(DAY)] == ["11 13"]


@pytest.mark.parametrize(
    "leave", [{"kind": "removed"}, {"kind": "command", "command": "forgetme", "text": "confirm"}]
)
async def test_blocking_the_bot_or_erasing_ones_data_ends_it(world, chat, leave):
    await chat.say("/settings remind 13:00")
    await chat.do(**leave)
    assert await world.wait(2 * DAY) == []
