import asyncio

import pytest

from bot.store import games, results


async def test_starting_an_open_game_shows_it_again_so_no_loss_is_dodged(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("crane")
    again = await chat.say("/wordle 6")
    assert "CRANE" in again and "🏳️ Give up" in again.labels


async def test_typed_text_goes_to_the_game_last_touched(chat):
    await chat.start("/hangman", "otter")
    await chat.start_wordle(answer="terse")
    assert "CRANE" in await chat.say("crane")
    await chat.say("/board hangman")
    assert "Hangman" in await chat.say("camel")


async def test_a_reply_reaches_its_board_through_any_copy(chat):
    first_copy = await chat.start_wordle(answer="terse")
    await chat.say("crane")
    await chat.start("/hangman", "otter")
    assert "🟨🟨🟨🟨🟨 STEER" in await chat.say("steer", reply_to=first_copy)


async def test_text_that_only_another_game_takes_goes_there(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("/queens 8")
    assert "CRANE" in await chat.say("crane")


async def test_text_that_several_other_games_take_spends_nothing(chat):
    await chat.start_wordle(answer="terse")
    await chat.start("/hangman", "otter")
    await chat.say("/queens 8")
    assert "several of your games" in await chat.say("crane")
    choice = chat.last
    assert "5 guesses left" in await chat.press("Wordle")
    assert "moved on" in (await chat.press("Wordle", on=choice)).toast
    assert "7 of 7 lives" in await chat.say("/board hangman")


async def test_a_refused_move_that_another_game_would_take_is_offered_to_it(chat):
    await chat.start_wordle(answer="terse")
    await chat.start("/hangman", "badger")
    assert "another game" in await chat.say("house")
    assert "HOUSE" in await chat.press("Wordle")


async def test_the_give_up_button_asks_first_when_much_is_at_stake(chat):
    board = await chat.say("/daily")
    for _ in range(2):
        assert "Give up this game?" in await chat.press("Give up", on=board)
    assert "6 guesses" in await chat.press("Keep playing")
    await chat.press("Give up")
    assert "The word was" in await chat.press("Yes")


async def test_a_daily_can_be_named_beside_a_free_game(chat):
    await chat.say("/daily")
    await chat.say("/wordle")
    assert "10 March" in await chat.say("/board daily")


async def test_a_tick_does_not_make_its_game_the_current_one(chat):
    await chat.say("/snake live")
    running = await chat.say("u")
    await chat.say("/wordle")
    await chat.do(kind="tick", subject=running.reply.game)
    assert "Wordle" in await chat.say("/board")


async def test_quick_taps_on_one_keyboard_all_count(chat):
    board = await chat.start("/hangman", "otter")
    await chat.press("O", on=board)
    after = await chat.press("T", on=board)
    assert "O T T _ _" in after and after.reply.edit == board.message


async def test_a_double_tap_on_hint_counts_once(chat):
    await chat.start_wordle(answer="terse")
    board = await chat.say("steer")
    await chat.press("Hint", on=board)
    assert "moved on" in (await chat.press("Hint", on=board)).toast
    assert "Hints used: 1" in await chat.say("terse")


async def test_a_finished_game_takes_no_more_presses(chat, db):
    board = await chat.start("/hangman", "otter")
    await chat.press("Give up", on=board)
    assert "over" in (await chat.press("Give up", on=board)).toast
    assert "over" in (await chat.press("O", on=board)).toast
    assert len(await results.of_player(db, chat.id)) == 1


@pytest.mark.parametrize(
    "forged",
    [
        "",
        "g",
        "g::",
        "gffffffffffffffff:1:x",
        "{game}:ff:x",
        "{game}:1:?",
        "{game}:1:m\0",
        "{game}:1:r",
        "/giveup",
    ],
)
async def test_forged_button_data_changes_nothing(chat, db, forged):
    board = await chat.start("/hangman", "otter")
    before = await games.get(db, board.reply.game)
    answer = await chat.press(data=forged.format(game=f"g{before.id:x}") or " ")
    assert answer.toast and not answer.replies
    assert await games.get(db, before.id) == before


async def test_a_button_from_another_chat_changes_nothing(world, chat):
    board = await chat.start("/hangman", "otter")
    assert "no longer works" in (await world.person("Bob").press("Give up", on=board)).toast


async def test_word_games_have_no_undo(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("crane")
    assert "can't be taken back" in await chat.say("/undo")


async def test_undo_takes_back_the_bots_answer_with_the_players_move(chat):
    first = await chat.say("/guessme 5")
    await chat.say("no")
    await chat.say("no")
    assert await chat.say("/undo 5") == first
    assert "no move to take back" in await chat.say("/undo")


@pytest.mark.parametrize(
    "command", ["/hint", "/undo", "/board", "/giveup", "/guess", "/guess crane", "hello"]
)
async def test_with_no_game_open_the_menu_is_offered(chat, command):
    assert (await chat.say(command)).labels == ["🏠 Menu"]


async def test_stickers_and_unknown_commands_get_a_pointer_in_private_only(chat):
    assert "/help" in await chat.do(kind="other")
    assert "/help" in await chat.say("/dance")
    member = chat.within(-5)
    assert await member.do(kind="other") == await member.say("/dance") == ""


async def test_the_menu_leads_back_to_an_open_game(chat):
    await chat.start_wordle(answer="terse")
    await chat.say("crane")
    await chat.say("/start")
    assert "CRANE" in await chat.press("Continue")


async def test_options_can_be_chosen_by_taps(chat):
    await chat.say("/start")
    for label in ("More", "Rules and options", "Wordle", "7", "hard"):
        await chat.press(label)
    assert "7 letters · hard" in await chat.press("Play")


async def test_a_live_snake_moves_on_ticks_and_stays_put_once_paused(chat):
    await chat.say("/snake live")
    running = await chat.say("u")
    game = running.reply.game
    assert running.reply.tick == 1.5
    moved = await chat.do(kind="tick", subject=game, message=running.message)
    assert moved != running and moved.reply.edit == running.message
    assert (await chat.do(kind="pause", subject=game)).reply.tick is None
    assert await chat.do(kind="tick", subject=game) == ""


async def test_a_player_over_the_rate_limit_is_told_once(world, chat):
    world.configure(rate_limit=True)
    answers = [await chat.say("/whoami") for _ in range(70)]
    assert ["too fast" in answer for answer in answers].count(True) == 1
    assert answers[-1] == ""
    world.now += 5
    assert "Your id" in await chat.say("/whoami")


async def test_messages_that_waited_out_an_outage_are_not_a_flood(world, chat):
    world.configure(rate_limit=True)
    answers = [await chat.do(kind="command", command="whoami", sent=world.now - 600) for _ in range(70)]
    assert all("Your id" in answer for answer in answers)


async def test_one_player_holds_one_worker_at_a_time(world, chat):
    busy, most = set(), 0

    async def run(function, *arguments):
        nonlocal most
        busy.add(token := object())
        most = max(most, len(busy))
        await asyncio.sleep(0.01)
        busy.remove(token)
        return function(*arguments)

    world.services.workers.run = run
    await asyncio.gather(*(chat.within(-group).say("/sudoku") for group in range(1, 5)))
    assert most == 1
