import pytest

from bot.chat.commands import COMMANDS

CLUB, DAY = -500, 86400


@pytest.fixture
def admin(world):
    return world.person("Ada").within(CLUB, role="admin")


async def tap_and_play(player, card, win=True):
    player.within(CLUB)
    await player.follow(card.button("Daily Wordle").url)
    return await player.say((await player.setup())["secret"] if win else "/giveup")


async def test_thirty_requests_draw_one_card_that_is_edited(world, chat):
    screens = [await world.person(f"P{number}").within(CLUB).say("/daily") for number in range(30)]
    assert [reply.refresh for screen in screens for reply in screen.replies] == [False] + [True] * 29
    edit = (await tap_and_play(chat, screens[0])).reply
    assert (edit.chat, edit.game, edit.refresh) == (CLUB, screens[0].reply.game, True)
    assert "1. Ann" in edit.text and "🟩1" in edit.text
    world.now += 600
    again = (await chat.within(CLUB).say("/daily")).reply
    assert (again.game, again.refresh, again.tidy) == (edit.game, False, True)


@pytest.mark.parametrize("finished", [True, False])
async def test_a_daily_begun_in_private_counts_once_the_card_is_tapped(chat, admin, finished):
    await chat.say("/daily")
    secret = (await chat.setup())["secret"]
    if finished:
        await chat.say(secret)
    card = await admin.say("/daily")
    chat.within(CLUB)
    for _ in range(2):
        last = await chat.follow(card.button("Daily Wordle").url)
    last = last if finished else await chat.say(secret)
    assert "1. Ann" in last.reply.text and last.reply.chat == CLUB and secret not in last.reply.text.lower()
    assert (await admin.say("/top all")).partition("\n")[2] == (await admin.say("/top global")).partition(
        "\n"
    )[2]


async def test_a_member_with_no_time_zone_gets_the_groups_day(world, chat, admin):
    world.at("2027-03-10T02:00+00:00")
    await admin.say("/settings timezone Los Angeles")
    card = await admin.say("/daily")
    assert "9 March" in card and "1. Ann" in (await tap_and_play(chat, card)).reply.text


@pytest.mark.parametrize(("clock", "sent"), [("21:00", ["10 21", "11 21"]), ("9:00", ["11 09", "12 09"])])
async def test_the_recap_crowns_the_winners_and_is_silent_after_an_idle_day(world, chat, admin, clock, sent):
    bob, recaps = world.person("Bob"), []
    await admin.say(f"/settings recap {clock}")
    for _ in range(2):
        card = await admin.say("/daily")
        await tap_and_play(chat, card)
        await tap_and_play(bob, card, win=False)
        recaps += await world.wait(DAY)
    recaps += await world.wait(3 * DAY)
    assert [f"{when:%d %H}" for when, _ in recaps] == sent
    recap = recaps[-1][1]
    assert (
        "11 March" in recap
        and "🏅 Ann" in recap
        and "2. Bob — 0 · 🟩✗" in recap
        and "streak: 2 days" in recap
    )
    assert recap.button("Daily Wordle").url


async def test_the_recap_follows_a_group_that_becomes_a_supergroup(world, chat, admin):
    await admin.say("/settings recap 21:00")
    await tap_and_play(chat, await admin.say("/daily"))
    await admin.do(kind="moved", subject=CLUB, target=-900)
    assert [recap.reply.chat for _, recap in await world.wait(DAY)] == [-900]


async def test_a_new_group_is_offered_the_card_and_is_tidy(chat, admin):
    assert not (await chat.within(-7).say("/wordle")).reply.tidy
    await admin.do(kind="added")
    assert "every day at 09:00" in await admin.press("every morning")
    assert (await chat.within(CLUB).say("/wordle")).reply.tidy


@pytest.mark.parametrize(
    "command",
    [
        "/settings recap 9:00",
        "/settings card 9:00",
        "/settings timezone Berlin",
        "/settings topic here",
        "/settings tidy on",
        "/settings games wordle",
        "/top reset",
    ],
)
async def test_only_administrators_are_in_charge(chat, command):
    assert "Only an administrator" in await chat.within(CLUB).say(command)


async def test_games_can_be_confined_to_a_topic(chat, admin):
    await admin.within(CLUB, topic=7, role="admin").say("/settings topic here")
    for command in ("/wordle", "/daily"):
        assert "another topic" in await chat.within(CLUB, topic=8).say(command)
    assert "6 guesses" in await chat.within(CLUB, topic=7).say("/wordle")


async def test_games_can_be_switched_off(chat, admin):
    await admin.say("/settings games wordle, hangman")
    await admin.press("Hangman")
    member = chat.within(CLUB)
    assert "switched off" in await member.say("/hangman")
    assert not any("angman" in label or "udoku" in label for label in (await member.say("/start")).labels)
    await admin.say("/settings games all")
    assert "switched off" not in await member.say("/hangman")


async def test_a_new_season_leaves_global_scores_alone_and_its_button_works_once(world, chat, admin):
    await tap_and_play(chat, await admin.say("/daily"))
    question = await admin.say("/top reset")
    assert "Ann" in await admin.say("/top")
    await admin.press("Yes", on=question)
    card = await admin.say("/daily")
    await chat.follow(card.button("Daily Wordle").url)
    assert "Ann" not in card
    assert "Ann" not in await admin.say("/top") and "Ann" in await admin.say("/top global")
    assert "Ann" not in await admin.say("/top daily all")
    await chat.within(CLUB).win()
    await admin.press("Yes", on=question)
    assert "Ann" in await admin.say("/top")


async def test_yesterdays_results_can_be_seen(world, chat, admin):
    await tap_and_play(chat, await admin.say("/daily"))
    world.now += DAY
    assert "Ann" not in await admin.say("/top daily") and "🟩1" in await admin.say("/top daily yesterday")


def test_a_groups_command_menu_is_short():
    assert sum(command.in_group_menu for command in COMMANDS.values()) <= 10


@pytest.mark.parametrize("command", ["/daily today", "/daily yesterday", "/daily de", "/today", "/snake"])
async def test_a_crowd_that_asks_for_one_thing_draws_one_message(world, admin, command):
    await admin.say("/settings games wordle")
    screens = [await world.person(f"P{number}").within(CLUB).say(command) for number in range(5)]
    assert [screen.reply.refresh for screen in screens] == [False] + [True] * 4


async def test_a_member_on_another_date_is_told(world, chat, admin):
    await admin.say("/settings timezone Auckland")
    await chat.say("/settings timezone Honolulu")
    chat.within(CLUB)
    assert "For you it is 10 March" in await chat.follow((await admin.say("/daily")).button("Wordle").url)
