from unittest.mock import patch

import pytest

from games.dealing import Draw

CLUB = -100


async def start(person, board="tacehrs", command="/hunt"):
    with patch("bot.chat.play.starting.draw", return_value=Draw(board, [], 1000)):
        return await person.say(command)


@pytest.fixture
def members(world):
    return [world.person(name).within(CLUB) for name in ("Ann", "Bob", "Cleo")]


async def test_each_word_of_a_message_gets_its_verdict(chat):
    assert "A C E [T] H R S" in await start(chat)
    await chat.say("heart")
    screen = await chat.say("Teach, teeth heart cat trace. share tiger ttttt")
    for line in (
        "✅ TEACH +3, TRACE +3",
        "⭐ TEETH +1 (bonus)",
        "🔁 HEART: already found.",
        "❌ CAT: fewer than 4 letters.",
        "❌ TIGER: not from these letters.",
        "❌ SHARE: no T.",
        "❌ TTTTT: not in my dictionary.",
    ):
        assert line in screen
    assert "3 of " in screen and "Found: heart, teach, trace" in screen


async def test_a_miss_alone_draws_one_line_and_costs_nothing(chat):
    await start(chat)
    screen = await chat.say("tetchh")
    assert screen == "❌ TETCHH: not in my dictionary." and screen.labels == ["🚩 Report word"]


async def test_all_the_everyday_words_win_and_a_bonus_beside_the_last_counts(chat):
    await start(chat, "tcehilm")
    goal = (await chat.setup())["goal"]
    screen = await chat.say(" ".join([*goal, "teeth"]))
    points = sum(len(word) - 2 + 5 * (len(set(word)) == 7) for word in goal) + 1
    assert "found all the everyday words" in screen and f"You earn {points} points" in screen
    assert "Hunt\n1 game · 1 win" in await chat.say("/stats")


async def test_a_hint_gives_a_clue_until_its_word_is_found_and_giving_up_keeps_the_points(chat):
    await start(chat)
    first, *_, last = (await chat.setup())["goal"]
    assert f"💡 {len(first)} letters: " in await chat.say("/hint")
    assert "💡" not in await chat.say(f"{first} theater teacher")
    screen = await chat.say("/giveup")
    assert last.upper() in screen.partition("Not found:")[2] and first.upper() not in screen.split()
    assert "You earn 11 points" in screen  # 2, 5 and 5, less a twelfth


@pytest.mark.parametrize("text", ["shit", "shit this", "shitsss this", "fuck this"])
async def test_an_offensive_word_is_never_printed(chat, members, text):
    for person in (chat, members[0]):
        await start(person, "sehinrt")
        screen = await person.say(f"/guess {text}")
        assert "•••" in screen and text[:4] not in screen.lower()
    assert text[:4] not in (await chat.say("/giveup")).lower()


async def test_a_group_has_one_board_that_is_edited_and_the_first_finder_scores(world, members):
    ann, bob, cleo = members
    board = await start(ann)
    await ann.say("/guess heart")
    await bob.say("heart teach", reply_to=board)
    screen = await cleo.say("tiger", reply_to=board)
    assert screen.message == board.message and screen.reply.refresh
    assert "Ann 3 · Bob 3" in screen
    assert "Bob: ✅ TEACH +3 🔁 HEART: already found." in screen and "Cleo: ❌ TIGER" in screen
    assert "Found: heart, teach" in await cleo.say("/hunt")

    world.now += 3600  # by now the board has scrolled away, so it moves down and the old one goes
    later = await bob.say("/guess trace")
    assert later.reply.tidy and not later.reply.refresh


async def test_talk_counts_only_if_it_is_nothing_but_finds(members):
    ann, bob, _ = members
    board = await start(ann)
    for talk in ("hello", "start the car", "tttt"):
        assert await bob.say(talk) == ""
    assert await bob.say("nice one", reply_to=board) == ""
    assert "Bob: ✅ CHART" in await bob.say("chart")


async def test_the_days_board_ends_at_midnight_in_silence_and_only_an_administrator_ends_it_sooner(
    world, members
):
    ann, bob, _ = members
    await start(ann)
    await bob.say("/guess heart")
    await world.wait(3600)
    assert "Only an administrator" in await ann.say("/giveup")
    [(moment, end)] = await world.wait(86400)
    assert f"{moment:%H:%M}" == "00:00" and end.reply.refresh
    assert "Not found:" in end and "Bob 3" in end and "+3" not in end
    assert "11 March" in await ann.say("/hunt")

    await world.person("Tess").within(CLUB, role="admin").say("/giveup")
    assert "Not found:" in await ann.say("/hunt")


async def test_the_days_board_is_in_one_topic(world, members):
    await start(members[0])
    assert "another topic" in await world.person("Dan").within(CLUB, topic=7).say("/hunt")


async def test_a_blocked_word_is_no_goal(world, chat):
    await world.person("Olga", id=1000).say("/words block en heart")
    await start(chat)
    assert "⭐ HEART +1" in await chat.say("heart")


async def test_a_crowd_fits_one_message(world, members):
    await start(members[0])
    goal = (await members[0].setup())["goal"]
    for number, word in enumerate(goal[:40]):
        misses = " ".join(f"t{'a' * 20}{letter}" for letter in "acehrs")
        screen = await world.person(f"{number} " + "N" * 28).within(CLUB).say(f"/guess {word} {misses}")
        assert len(screen) < 4096
    [(_, end)] = await world.wait(86400)
    assert len(end) < 4096


async def test_a_slow_day_rings_no_phone_and_keeps_only_fresh_verdicts(world, members):
    ann, bob, cleo = members
    board = await start(ann)
    assert not board.reply.silent and board.labels == ["💡 Hint −8%"]
    await bob.say("tiger", reply_to=board)
    world.now += 900
    moved = await ann.say("heart", reply_to=board)
    assert moved.reply.silent and moved.reply.linger and "TIGER" not in moved
    screen = await cleo.say("teach", reply_to=board)
    assert "Ann: ✅ HEART" in screen and "Cleo: ✅ TEACH" in screen and "TIGER" not in screen
    assert (await bob.say("/hunt")).startswith("🐝 Hunt")


async def test_points_are_listed_at_the_end_only_where_they_differ_from_the_scores(world, members):
    ann, bob, _ = members
    await start(ann)
    await ann.say("/guess heart")
    await bob.say("/guess theater teacher")
    await bob.say("/hint")
    [(_, end)] = await world.wait(86400)
    assert "Bob 10 · Ann 3" in end and end.endswith("Bob +9 💡\nAnn +3")


async def test_the_days_hunt_yields_to_a_game_that_began_later(members):
    ann, bob, _ = members
    hunt = await start(ann)
    await bob.say("/guess heart")
    await ann.start_wordle("crane", "group")
    assert "MOIST · Bob" in await bob.say("/guess moist")
    await bob.say("teach", reply_to=hunt)
    assert "Bob: ✅ TRACE" in await bob.say("/guess trace")


@pytest.mark.parametrize("prefix", ["/guess ", ""])
async def test_the_hunt_and_the_quiz_each_get_their_own_words(members, prefix):
    ann, bob, cleo = members
    hunt = await start(ann)
    quiz = await ann.say("/quiz")
    answer = (await ann.setup(quiz))["questions"][0]["word"]
    find = min((await ann.setup(hunt))["goal"], key=lambda word: abs(len(word) - len(answer)))
    assert f"Cleo: ✅ {find.upper()}" in await cleo.say(prefix + find)
    await bob.say("tiger", reply_to=hunt)
    assert f"✅ {answer.upper()} · Bob" in await bob.say(prefix + answer)
