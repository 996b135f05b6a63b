from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import delete, update

from bot.chat.serving import handle
from bot.store import tables
from bot.store.changes import Changes
from tests.bot.chat.club import CLUB, DAY, HOUR, in_group, line_of, members, play
from tests.bot.store.samples import TODAY, record, result
from tests.conversation import NOON


@pytest.fixture
async def club(world):
    return await members(world, "Ada", "Bob", "Cy", "Di")


async def stored_daily(world, person, days_ago, guesses, kind="wordle"):
    """A win from before the test's Wednesday, which sets no timer, as under an earlier release."""
    day = str(date.fromisoformat(TODAY) - timedelta(days_ago))
    finished = NOON - days_ago * DAY
    fields = {"board": kind, "slot": f"daily:{day}:{kind}:en", "day": day, "finished": finished}
    await record(world.db, result(person.id, measure=guesses, seconds=100, **fields))
    await world.db.commit(Changes(steps=[update(tables.members).values(joined=None)]))


async def test_wordle_goes_by_guesses_plus_hints_and_then_by_time_and_a_loss_gets_nothing(club):
    ada, bob, cy, di = club
    await play(ada, guesses=2, hints=2, seconds=10)
    await play(bob, guesses=3, seconds=300)
    await play(cy, guesses=3, seconds=200)
    await play(di, guesses=0, seconds=5)
    for command in ("/top daily", "/top daily today", "/daily"):
        screen = await in_group(ada).say(command)
        medals = [[m for m in "🥇🥈🥉" if m in line_of(screen, name)] for name in ("Cy", "Bob", "Ada", "Di")]
        assert medals == [["🥇"], ["🥈"], ["🥉"], []]
    assert "1. Cy — 4\n2. Bob — 3\n👉 3. Ada — 2\n4. Di — 0" in await in_group(ada).say("/top")


@pytest.mark.parametrize(("kind", "too_fast"), [("sudoku", 25), ("queens", 3)])
async def test_a_puzzle_goes_by_hints_and_then_by_a_time_that_a_person_can_reach(club, kind, too_fast):
    ada, bob, cy, di = club
    await play(ada, kind, seconds=too_fast)
    await play(bob, kind, seconds=1620)
    await play(cy, kind, seconds=420)
    await play(di, kind, seconds=100, hints=1)
    screen = await in_group(ada).say("/top daily")
    assert [line_of(screen, name)[-1] for name in ("Cy", "Bob", "Di", "Ada")] == list("🥇🥈🥉⚡")
    assert "no medal" in screen


async def test_only_the_first_language_and_the_groups_games_count(club):
    ada, bob, *_ = club
    await play(ada, guesses=4)
    await play(ada, guesses=1, language="de")
    await play(bob, guesses=2, language="de")
    assert line_of(await in_group(ada).say("/top daily"), "Ada").endswith("🟩4🥈")
    await in_group(ada).say("/settings games sudoku")
    assert "Nobody" in await in_group(ada).say("/top daily")


async def test_five_good_days_beat_seven_middling_ones_and_equals_share_the_crown(world, club):
    ada, bob, cy, _ = club
    for ago in range(3, 10):
        await stored_daily(world, bob, ago, 4)
        await stored_daily(world, bob, ago, None, "sudoku")
        if ago < 8:
            await stored_daily(world, ada, ago, 3)
    for person in (bob, cy):
        await stored_daily(world, person, 200, 3)
    screen = await in_group(ada).say("/top champions")
    assert screen.splitlines()[2:] == ["Week of 1 March: Ada — 10", "Week of Aug 17, 2026: Bob and Cy — 1"]


async def test_champions_come_in_pages_that_skip_no_week(world, club):
    for week in range(25):
        await stored_daily(world, club[week % 2], 3 + 7 * week + week % 7, 3)
    ada = in_group(club[0])
    screen = await ada.say("/top champions")
    lines = screen.splitlines()[2:]
    while "▶" in screen.labels:
        lines += (screen := await ada.press("▶")).splitlines()[2:]
    assert ["Bob" in line for line in lines if "Week" in line] == [bool(week % 2) for week in range(25)]


async def test_a_week_that_nobody_announced_keeps_its_champion_whatever_changes(world, club):
    ada, bob, *_ = club
    await play(bob, guesses=2)
    await play(ada)
    assert await world.wait(7 * DAY) == []
    await in_group(ada).do(kind="left", subject=bob.id)
    await in_group(ada).say("/settings games hangman")
    await in_group(ada).do(kind="moved", subject=CLUB, target=-900)
    assert "Week of 8 March: Bob — 2" in await ada.within(-900).say("/top champions")
    await bob.say("/forgetme confirm")
    assert "Week of 8 March: Anonymous — 2" in await ada.within(-900).say("/top champions")


async def test_a_member_in_the_west_still_has_their_sunday(world, club):
    ada, bob, *_ = club
    await bob.say("/settings timezone Honolulu")
    world.at("2027-03-14T12:00+00:00")
    await play(ada)
    await world.wait(20 * HOUR)
    assert "Ada" in await in_group(ada).say("/top champions")
    await play(bob, guesses=2)
    await world.wait(DAY)
    assert "Week of 8 March: Bob — 2" in await in_group(ada).say("/top champions")


async def test_a_newcomer_counts_from_the_day_they_join(world, club):
    eve = world.person("Eve")
    for _ in range(2):
        await world.wait(DAY)
        await play(club[0])
        await play(eve, guesses=2)
    assert "1. Ada — 2\n👉 1. Eve — 2" in await in_group(eve).say("/top")


async def test_a_champion_from_a_wrong_clock_is_decided_again(world, club):
    ada, bob, *_ = club
    await play(ada)
    now = world.now
    world.now += 40 * DAY
    await world.wait(5)
    world.now = now
    await play(bob, guesses=2)
    assert "Ada" not in await in_group(ada).say("/top champions")
    await world.wait(50 * DAY)
    assert "Week of 8 March: Bob — 2" in await in_group(ada).say("/top champions")


async def test_a_season_ends_with_its_table_and_its_winner_is_kept(world, club):
    ada, bob = map(in_group, club[:2])
    for person in (bob, bob, ada):
        await person.win()
    await ada.say("/top reset")
    ended = await ada.press("Yes")
    assert "1. Bob — 90\n2. Ada — 45" in ended and ended.replies[0].edit is None
    assert "Bob" not in await ada.say("/top all")
    assert "Season to 10 March: Bob — 90" in await ada.say("/top champions")


@pytest.mark.parametrize("noted", [True, False])
async def test_a_seasons_daily_points_leave_out_earlier_ones(world, club, noted):
    ada = in_group(club[0])
    await play(club[0], guesses=1)
    await ada.say("/top reset")
    await ada.press("Yes")
    if not noted:
        await world.db.commit(Changes(steps=[delete(tables.season_starts)]))
    world.now += DAY
    await play(club[0], guesses=4)
    today = line_of(await ada.say("/top daily today"), "Ada").partition(" ·")[0]
    for period in ("week", "month", "all"):
        assert line_of(await ada.say(f"/top daily {period}"), "Ada") == f"{today} 🥇"


async def test_a_right_to_left_name_is_kept_apart_from_its_score(world):
    [salma] = await members(world, "سلمى")
    await play(salma)
    for command in ("/top", "/top daily", "/top daily all", "/daily"):
        assert "1. \u200e\u2068سلمى\u2069\u200e — " in await in_group(salma).say(command)


async def test_a_seasons_missing_starts_are_stored_by_the_handlers_effects(world, club, monkeypatch):
    ada = in_group(club[0])
    await play(club[0], guesses=1)
    await ada.say("/top reset")
    await ada.press("Yes")
    await world.db.commit(Changes(steps=[delete(tables.season_starts)]))
    with monkeypatch.context() as patched:
        patched.setattr(world.db, "commit", None)
        effects = await handle(
            world.services, replace(ada.base, kind="command", command="top", text="daily all")
        )
    await world.db.commit(effects.changes)
    assert len(await world.db.fetch(tables.season_starts.select())) == len(club)


async def test_a_large_groups_old_weeks_are_decided_a_few_to_a_page(world, club, monkeypatch):
    monkeypatch.setattr("bot.chat.handlers.league._DECIDED_AT_ONCE", 2 * len(club))
    for week in (1, 2, 3):
        await stored_daily(world, club[week], 7 * week, 3)
    ada = in_group(club[0])
    first = await ada.say("/top champions")
    assert "Bob" in first and "Cy" in first and "Di" not in first
    assert "Week of 15 February: Di" in await ada.press("▶")
    assert (await ada.say("/top champions")).count("Week of") == 3


async def test_no_gap_is_shown_above_the_member_who_comes_next(club):
    for guesses, person in enumerate(club, 1):
        await in_group(person).start_wordle("crane")
        for word in (*("fuzzy", "vivid", "mummy")[: guesses - 1], "crane"):
            await in_group(person).say(f"/guess {word}")
    await play(club[0])
    screen = await in_group(club[3]).say("/top")
    assert "4. Di" in screen and "⋯" not in screen
