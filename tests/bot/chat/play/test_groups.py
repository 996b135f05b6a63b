import asyncio

import pytest

from bot.chat.events import Quoted
from bot.store import people, results

CLUB = -500


@pytest.fixture
def ann(chat):
    return chat.within(CLUB)


@pytest.fixture
def bob(world, ann):
    return world.person("Bob").within(CLUB)


async def test_members_play_side_by_side_under_their_names(ann, bob):
    hers, his = await ann.start_wordle("terse"), await bob.start_wordle("mania")
    assert "Ann" in hers and "reply to this message" in hers
    assert "STEER" in await ann.say("steer", reply_to=hers)
    board = await bob.say("india", reply_to=his)
    assert "Bob" in board and "INDIA" in board and "STEER" not in board


async def test_a_guess_or_a_press_on_someone_elses_board_says_whose_it_is(ann, bob):
    hers = await ann.start_wordle("terse")
    assert "Ann's" in await bob.say("steer", reply_to=hers)
    assert "Ann's" in await bob.say("/giveup", reply_to=hers)
    assert "Ann's" in (await bob.press("Give up", on=hers)).toast
    assert await bob.say("nice one, Ann!", reply_to=hers) == ""
    assert "6 guesses" in await ann.say("/board")


async def test_an_empty_guess_asks_for_a_reply(ann):
    await ann.start_wordle("terse")
    prompt = await ann.say("/guess")
    assert prompt.reply.ask
    assert "STEER" in await ann.say("steer", reply_to=prompt)


async def test_talk_draws_no_reply_spends_no_guess_and_stores_nobody(db, ann, bob):
    await ann.start_wordle("terse")
    assert await ann.say("hello") == await bob.say("what a day") == ""
    assert "6 guesses" in await ann.say("/board")
    assert await people.profile(db, bob.id) is None


async def test_talk_between_people_or_in_another_topic_is_no_move(chat, ann, bob):
    await ann.start_wordle("terse", "group")
    assert await bob.say("steer", reply_to=Quoted(99, from_bot=False)) == ""
    assert await chat.within(CLUB, topic=7).say("steer") == ""
    assert await bob.say("xxxxx") == ""
    assert "STEER · Bob" in await bob.say("steer")


async def test_each_topic_is_its_own_place(chat):
    games, news = chat.within(CLUB, topic=7), chat.within(CLUB, topic=8)
    await games.start_wordle("terse")
    await games.say("/guess crane")
    board = await news.start_wordle("mania")
    assert "CRANE" not in board and board.reply.topic == 8


async def test_a_shared_board_pays_each_finder_and_only_in_that_group(chat, ann, bob):
    board = await ann.start_wordle("terse", "group")
    await ann.say("steer", reply_to=board)
    last = await bob.say("terse", reply_to=board)
    assert "Ann +10" in last and "Bob +20" in last and "👉 1. Bob — 20" in last and "2. Ann — 10" in last
    assert "1. Bob — 20" in await ann.say("/top")
    assert "Nobody" in await ann.say("/top global")
    assert "Nobody" in await chat.say("/top")


async def test_two_right_answers_at_once_make_one_winner_and_one_score(db, ann, bob):
    board = await ann.start_wordle("terse", "group")
    await asyncio.gather(
        *(member.say("terse", reply_to=board) for member in (ann, bob)), return_exceptions=True
    )
    rows = [*await results.of_player(db, ann.id), *await results.of_player(db, bob.id)]
    assert [row.won for row in rows] == [True]


async def test_one_member_cannot_burn_the_guesses_or_the_hints(ann, bob):
    board = await ann.start_wordle("terse", "group")
    for word in ("crane", "mania", "india", "abide"):
        await bob.say(word, reply_to=board)
    assert "Let the others try" in await bob.say("candy", reply_to=board)
    await bob.say("/hint")
    assert "one hint" in await bob.say("/hint")
    assert "Letter" in await ann.say("/hint")


async def test_only_an_administrator_ends_a_shared_board_until_it_is_idle(world, chat, ann, bob):
    await ann.start_wordle("terse", "group")
    assert "Only an administrator" in await bob.say("/giveup")
    assert "TERSE" in await world.person("Eve").within(CLUB, role="admin").say("/giveup")
    await ann.start_wordle("mania", "group")
    world.now += 599
    await ann.say("/board")
    assert "Only an administrator" in await bob.say("/giveup")
    world.now += 2
    assert "MANIA" in await bob.say("/giveup")


async def test_a_personal_game_in_a_group_counts_there_and_everywhere(chat, ann):
    await ann.win()
    assert "Ann — 45" in await ann.say("/top")
    assert "Ann — 45" in await chat.say("/top")


async def test_play_in_private_credits_the_group(world, chat, ann):
    link = (await ann.start_wordle("terse", "6")).button("Play in private").url
    assert "6 letters" in await chat.follow(link)
    await chat.say((await chat.setup())["secret"])
    assert "Ann — 45" in await ann.say("/top")
    outsider = world.person("Eve")
    await outsider.follow(link)
    await outsider.say((await outsider.setup())["secret"])
    assert "Eve" not in await ann.say("/top")


async def test_an_anonymous_sender_can_play_and_earns_nothing(ann):
    anonymous = ann.anonymously()
    assert "can't give you points" in await anonymous.win()
    board = await ann.start_wordle("terse", "group")
    await anonymous.say("terse", reply_to=board)
    assert "Nobody" in await ann.say("/top")


async def test_a_supergroup_keeps_its_games_scores_and_language(world, chat, ann, bob):
    await bob.win()
    await ann.start_wordle("terse", "group")
    await ann.say("crane")
    await chat.within(CLUB, role="admin").say("/settings language ru")
    moved = chat.within(-1000500)
    await moved.win()
    for place in (moved, ann):
        await place.do(kind="moved", subject=CLUB, target=-1000500)
    assert "CRANE" in await moved.say("/guess steer")
    top = await moved.say("/top all")
    assert "Bob — 45" in top and "Ann — 45" in top and "эта группа" in top


async def test_games_open_during_the_move_score_for_the_supergroup(chat, ann):
    await chat.follow((await ann.start_wordle("terse")).button("Play in private").url)
    moved = chat.within(-1000500)
    await moved.do(kind="moved", subject=CLUB, target=-1000500)
    await moved.say("/guess terse")
    await chat.say((await chat.setup())["secret"])
    assert "Ann — 90" in await moved.say("/top")


@pytest.mark.parametrize("command", ["/whoami", "/guess", "/top", "/undo"])
async def test_a_repeated_command_replaces_its_unsent_answer(ann, bob, command):
    for member in (ann, bob):
        await member.say("/wordle")
    first, second, other = [(await member.say(command)).reply.merge for member in (ann, ann, bob)]
    assert first == second != other


async def test_members_are_forgotten_when_the_bot_is_removed(db, ann):
    await ann.say("/top")
    await ann.do(kind="removed")
    assert await people.groups_of(db, ann.id) == []


async def test_only_an_administrator_sets_the_groups_language(chat, bob):
    assert "Only an administrator" in await bob.say("/settings language ru")
    await chat.within(CLUB, role="admin").say("/settings language ru")
    assert "Здравствуйте" in await bob.say("/start")
    assert "Hello" in await chat.say("/start")


async def test_a_shared_board_keeps_one_language(world, ann):
    await ann.start_wordle("terse", "group")
    assert "guesses left" in await world.person("Ольга", "ru").within(CLUB).say("steer")


async def test_what_needs_another_kind_of_chat_says_so(chat, ann):
    assert "needs a group" in await chat.say("/wordle group")
    link = (await ann.say("/snake live")).button("Play in private").url
    assert "live" in await chat.follow(link)


async def test_a_reply_to_a_refusal_or_a_prompt_goes_to_the_game_that_it_was_about(ann, bob):
    shared = await ann.start_wordle("terse", "group")
    await bob.start_wordle("mania")
    assert "PILOT · Bob" in await bob.say("pilot", reply_to=await bob.say("pilox", reply_to=shared))
    await bob.say("/wordle")
    assert "CRANE · Bob" in await bob.say("crane", reply_to=await bob.say("/guess", reply_to=shared))


async def test_a_comment_on_another_message_of_the_bot_spends_no_guess(ann):
    await ann.start_wordle("terse")
    assert await ann.say("great", reply_to=await ann.say("/top")) == ""


async def test_talk_that_was_a_shared_move_leaves_the_current_game_as_it_was(ann, bob):
    await ann.start_wordle("terse", "group")
    await bob.start_wordle("crane")
    assert "HELLO · Bob" in await bob.say("hello")
    assert "Solved in 1 guess" in await bob.say("/guess crane")


async def test_giving_up_asks_which_game_before_it_ends_everyones(chat):
    admin = chat.within(CLUB, role="admin")
    await admin.start_wordle("mania")
    await admin.start_wordle("terse", "group")
    assert "Which game" in await admin.say("/giveup wordle")
    assert "TERSE" in await admin.press("together")


async def test_erasing_ones_data_does_not_renew_ones_share(world, chat, ann, bob):
    board = await bob.start_wordle("terse", "group")
    await ann.say("crane", reply_to=board)
    await chat.say("/forgetme confirm")
    assert "had your turn" in await ann.say("steer", reply_to=board)
    assert "STEER" in await bob.say("steer", reply_to=board)


async def test_the_group_menu_opens_a_shared_board(ann):
    await ann.say("/start")
    assert "together" in await ann.press("👥 Wordle")
