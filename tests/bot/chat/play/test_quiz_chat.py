import pytest

from tests.conversation import OPERATOR

CLUB = -100


async def start(person, options=""):
    board = await person.say(f"/quiz {options}")
    return board, [question["word"] for question in (await person.setup(board))["questions"]]


@pytest.fixture
def members(world):
    return [world.person(name).within(CLUB) for name in ("Ann", "Bob", "Cleo")]


async def test_a_letter_opens_every_ten_seconds_and_costs_a_point(world, chat):
    board, words = await start(chat)
    assert "1 of 10" in board and "4 points" in board
    assert await world.wait(9) == []
    [(_, edit)] = await world.wait(2)
    assert edit.message == board.message and f"\n{words[0][0].upper()} _" in edit and "3 points" in edit
    assert "Not that" in await chat.say("zzz")
    following = await chat.say(words[0].title() + "!")
    assert f"✅ {words[0].upper()} +3" in following and "2 of 10" in following


async def test_showing_the_board_again_does_not_stop_the_clock(world, chat):
    await start(chat)
    await world.wait(8)
    await chat.say("/board")
    assert len(await world.wait(3)) == 1


async def test_a_hint_opens_a_letter_at_once_and_never_more_than_half(chat):
    _, words = await start(chat)
    hints = 0
    while "all the letters I can give" not in await chat.say("/hint"):
        hints += 1
    assert hints == min(3, len(words[0]) // 2)
    assert f"+{4 - hints}" in await chat.say(words[0])


async def test_whoever_scores_most_wins_and_not_the_last_to_answer(world, members):
    ann, bob, _ = members
    _, words = await start(ann)
    for word in words[:-1]:
        assert (await ann.say(f"/guess {word}")).reply.edit is None
    end = await bob.say(words[-1])
    assert "Ann wins!" in end and "Ann 36 · Bob 4" in end and end.count("36") == 1 and "👉" not in end
    assert "1 win " in await ann.say("/stats") and "0 wins" in await bob.say("/stats")
    assert await members[2].say(f"/guess {words[-1]}") == ""  # she was still typing


async def test_wrong_answers_draw_nothing_and_keep_the_quiz_alive(world, members):
    ann, bob, _ = members
    board, _ = await start(ann)
    await world.wait(55)
    assert (
        await bob.say("/guess zzz") == await bob.say("no idea", reply_to=board) == await bob.say("hm") == ""
    )
    *_, (_, end) = await world.wait(600)
    assert end.count("⌛") == 5 and "Nobody tried the last three" in end


async def test_time_in_which_the_bot_was_down_does_not_count(world, members):
    await start(members[0])
    world.now = world.services.started = world.now + 3600
    [(_, again)] = await world.wait(1)
    assert "1 of 10" in again and "4 points" in again and not again.reply.refresh
    [(_, following)] = await world.wait(10)
    assert "3 points" in following


async def test_a_list_is_asked_by_its_own_clues_or_else_the_shipped_ones(world, chat):
    lines = "der Hund - dog\ndie Brücke - bridge\nsich freuen - to be glad\nder Apfel\nquxx"
    await world.person("Olga", id=OPERATOR).say(f"/words load unit de\n{lines}")
    screen, words = await start(chat, "list=unit")
    assert sorted(words) == ["apfel", "brücke", "freuen", "hund"]
    for word in words:
        screen = await chat.say({"hund": "der Hund", "brücke": "Bruecke"}.get(word, word))
    assert "✅ der HUND +4" in screen and "4 of 4" in screen and "no points" in screen


async def test_a_list_with_no_clues_is_refused(world, chat):
    await world.person("Olga", id=OPERATOR).say("/words load odd en\nquxx\nzorb\nflim\nblax")
    assert "at least 3 words with clues" in await chat.say("/quiz list=odd")


async def test_the_next_quiz_asks_other_words(chat):
    _, first = await start(chat)
    await chat.say("/giveup")
    _, second = await start(chat)
    assert len({*first, *second}) == 20
