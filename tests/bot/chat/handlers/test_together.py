import pytest

CLUB = -100


@pytest.fixture
def bob(world):
    return world.person("Bob").within(CLUB)


async def asked_for_a_word(chat, command="/wordle group mine"):
    offer = await chat.within(CLUB).say(command)
    return await chat.follow(offer.button("Set a word").url)


async def test_a_member_sets_the_word_and_the_solver_is_offered_the_next_turn(world, chat, bob):
    assert "Club 100" in await asked_for_a_word(chat)
    board, receipt = (await chat.say("Otter - an otter swims <on> its back")).replies
    assert (board.chat, receipt.chat) == (CLUB, chat.id)
    assert "Ann set this word" in board.text and "an … swims &lt;on&gt; its back" in board.text
    assert "otter" not in board.text.lower() and "OTTER" in receipt.text

    ann = chat.within(CLUB)
    assert await ann.say("otter") == ""
    for line in ("/guess otter", "/hint"):
        assert "You set this word" in await ann.say(line)
    end = await bob.say("/guess otter")
    assert "no points" in end and "Bob, it's your turn" in end
    assert "Type the word" in await world.person("Bob", id=bob.id).follow(end.button("Set a word").url)
    assert "0 points" in await bob.say("/stats")


@pytest.mark.parametrize(
    "text", ["otter", "otter: swims", "otter\nswims", "otter swims on its back", "otter – swims"]
)
async def test_the_word_and_its_clue_as_people_type_them(chat, bob, text):
    await asked_for_a_word(chat, "/hangman group mine")
    assert ("swims" in (await chat.say(text)).replies[0].text) == (text != "otter")
    assert "OTTER" in await bob.say("/guess otter")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("bitch", "won't show"),
        ("otter - a fucking animal", "won't show"),
        ("ottre", "not in my dictionary"),
        ("ice cream", "just one word"),
        ("elephants", "4 to 8 letters"),
        ("otter - " + "x" * 201, "up to 200"),
    ],
)
async def test_a_refused_word_can_be_typed_again(chat, text, reason):
    await asked_for_a_word(chat)
    assert reason in await chat.say(text)
    assert "Ann set this word" in await chat.say("otter")


@pytest.mark.parametrize("instead", ["/wordle", "/study", "/nonsense", "/start set_cancel"])
async def test_a_players_own_guess_is_never_posted_to_the_group(chat, instead):
    await asked_for_a_word(chat)
    await chat.say(instead)
    assert all(reply.chat == chat.id for reply in (await chat.say("otter")).replies)


async def test_only_a_member_sets_a_word_and_only_while_no_board_is_open(world, chat, bob):
    link = (await chat.within(CLUB).say("/wordle group mine")).button("Set a word").url
    assert "another group" in await world.person("Stranger").follow(link)
    await chat.follow(link)
    await bob.say("/wordle group")
    assert "still playing" in await chat.say("otter")


async def test_an_erased_setter_is_not_named(chat, bob):
    await asked_for_a_word(chat)
    await chat.say("otter")
    await chat.say("/forgetme confirm")
    assert "Anonymous set this word" in await bob.say("/board")


async def test_an_administrator_is_told_once_of_privacy_mode(world, bob):
    world.platform.hears = False
    tess = world.person("Tess").within(CLUB, role="admin")
    assert ["Make me an administrator" in await who.say("/hunt") for who in (bob, tess, tess)] == [
        False,
        True,
        False,
    ]


async def test_by_taps_from_the_groups_menu_to_hangman(chat):
    await chat.follow((await chat.within(CLUB).say("/start")).button("Set a word").url)
    assert "Hangman" in await chat.press("Hangman")
    assert "_ _ _ _ _" in await chat.say("otter")


async def test_talk_costs_no_guess_in_a_new_group_until_it_chooses_so(world, bob):
    tess = world.person("Tess").within(CLUB, role="admin")
    await tess.do(kind="added")
    await bob.start_wordle("crane", "group")
    assert await bob.say("hello") == ""
    await tess.say("/settings listens on")
    assert "HELLO" in await bob.say("hello")


async def test_the_days_card_leads_to_the_hunt(bob):
    await bob.say("/daily")
    assert "everyday words" in await bob.press("Hunt")


async def test_the_setters_remark_under_the_board_draws_no_answer(chat, bob):
    await asked_for_a_word(chat, "/hangman group mine")
    await chat.say("otter")
    board = await bob.say("/guess t")
    assert not any(button.url for button in board.buttons)
    assert await chat.within(CLUB).say("haha", reply_to=board) == ""
