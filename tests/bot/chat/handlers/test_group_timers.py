import pytest

from tests.bot.chat.club import CLUB, DAY, HOUR, in_group, members, play


@pytest.fixture
async def ada(world):
    return (await members(world, "Ada"))[0]


def times(sent):
    return [f"{when:%d %H}" for when, _ in sent]


async def test_the_card_comes_with_medals_and_a_champion_warns_once_and_falls_silent(world, ada):
    await in_group(ada).do(kind="added")
    await in_group(ada).press(data="/settings card 09:00", on=await in_group(ada).say("/start"))
    sent = []
    for _ in range(4):  # Wednesday to Saturday
        await play(ada, seconds=0)
        sent += await world.wait(DAY)
    sent += await world.wait(6 * DAY)
    assert times(sent) == ["11 09", "12 09", "13 09", "14 09", "14 20", "15 09", "16 09"]
    assert "Yesterday's medals\n🟩 Wordle: 🥇Ada" in sent[0][1]
    assert "streak of 4 days ends at midnight" in sent[4][1]
    assert ["champion" in screen for _, screen in sent] == [False] * 5 + [True, False]
    await play(ada, seconds=0)
    assert times(await world.wait(DAY)) == ["21 09"]


async def test_a_finish_keeps_the_mornings_news_on_the_card(world, ada):
    world.at("2027-03-14T12:00+00:00")
    await in_group(ada).say("/settings card 8:00")
    await play(ada)
    [(_, card)] = await world.wait(21 * HOUR)
    edit = (await play(ada, guesses=2)).reply
    assert (edit.game, edit.refresh) == (card.reply.game, True)
    assert all(part in edit.text for part in ("champion", "Yesterday", "🟩2🥇", "streak: 2"))


@pytest.mark.parametrize("setting", ["card 9:00", "card off", "tidy on"])
async def test_a_group_that_never_plays_gets_three_cards_if_it_asks(world, ada, setting):
    await in_group(ada).say(f"/settings {setting}")
    assert len(await world.wait(9 * DAY)) == 3 * (setting == "card 9:00")


async def test_a_date_has_one_card_whatever_happens_to_the_time(world, ada):
    await in_group(ada).say("/settings card 13:00")
    assert len(await world.wait(2 * HOUR)) == 1
    await in_group(ada).say("/settings timezone New York")
    assert times(await world.wait(DAY + 6 * HOUR)) == ["11 18"]


async def test_the_card_keeps_its_local_time_when_summer_time_begins(world, ada):
    world.at("2027-03-26T12:00+00:00")
    await in_group(ada).say("/settings timezone Berlin")
    await in_group(ada).say("/settings card 9:00")
    assert times(await world.wait(2 * DAY)) == ["27 08", "28 07"]


async def test_a_long_streak_is_counted_on_from_its_stored_part(world, ada):
    await in_group(ada).say("/settings recap 21:00")
    for day in range(1, 8):
        await play(ada, guesses=1, seconds=0)
        [(_, recap)] = await world.wait(DAY)
        assert f"streak: {day} day" in recap


@pytest.mark.parametrize("setting", ["card", "recap"])
async def test_a_timed_message_goes_to_the_topic_where_it_was_set_up(world, setting):
    hans = world.person("Hans", "de")
    await hans.within(CLUB, topic=7, role="admin").say(f"/settings {setting} 21:00")
    await play(hans, language="de", guesses=1)
    [(_, screen)] = await world.wait(10 * HOUR)
    assert screen.reply.topic == 7 and "10. März" in screen
