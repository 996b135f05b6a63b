import pytest


async def link_for(sender, word):
    made = await sender.say(f"/challenge {word}")
    assert word.lower() not in made.lower()
    return made.button("Copy the link").copy


@pytest.mark.parametrize(("game", "result"), [("Wordle", "1 guess"), ("Hangman", "0 misses")])
async def test_a_friend_plays_the_word_and_the_sender_sees_how(world, chat, game, result):
    bob = world.person("Bob")
    assert "Ann has set you a word of 5 letters" in await bob.follow(await link_for(chat, "Otter"))
    await bob.press(game)
    assert "earns no points" in await bob.say("otter")
    report = await chat.say("/challenge")
    assert "OTTER" in report and "✓ Bob" in report and result in report
    assert "Nobody" in await chat.say("/top")


async def test_a_friend_has_one_try_of_either_kind(world, chat):
    bob = world.person("Bob")
    offer = await bob.follow(await link_for(chat, "выдра"))
    await bob.press("Wordle", on=offer)
    assert "Wordle" in await bob.press("Hangman", on=offer)
    await bob.say("/giveup")
    assert "had your try" in await bob.press("Hangman", on=offer)


async def test_a_word_too_long_for_wordle_is_offered_as_hangman(world, chat):
    offer = await world.person("Bob").follow(await link_for(chat, "hippopotamus"))
    assert offer.labels == ["🪢 Hangman"]


@pytest.mark.parametrize(
    ("word", "reason"), [("ab", "3 to 20"), ("r2d2", "letters"), ("two words", "one word")]
)
async def test_a_bad_word_is_told_why(chat, word, reason):
    assert reason in await chat.say(f"/challenge {word}")


async def test_an_unknown_link_says_so(chat):
    assert "gone" in await chat.say("/start challenge_00ff")


async def test_ones_own_challenge_gives_no_help_with_another_game(chat):
    await chat.follow(await link_for(chat, "plaza"))
    await chat.press("Wordle")
    assert "no hints" in await chat.say("/hint")
    await chat.say("plaza")
    assert "no hints or review" in await chat.say("/review")


async def test_a_challenge_is_made_and_answered_by_taps_alone(world, chat):
    bob = world.person("Bob")
    await chat.say("/start")
    await chat.press("More")
    word = (await chat.press("Challenge a friend")).labels[0]
    await bob.follow((await chat.press(word)).button("Copy the link").copy)
    await bob.press("Wordle")
    end = await bob.say(word)
    board, news = end.replies
    assert news.chat == chat.id and "✓ Bob" in news.text
    back = next(button for row in board.buttons for button in row if "Challenge back" in button.label)
    made = await bob.press((await bob.press(data=back.data)).labels[0])
    invitation = (await bob.press("Send to Ann")).reply
    assert invitation.chat == chat.id and "Bob has set you a word" in invitation.text
    assert "only one word" in await bob.press("Send to Ann", on=made)


async def test_friends_who_finish_together_share_one_message(world, chat):
    link, news = await link_for(chat, "otter"), []
    for name in ("Bob", "Cleo", "Dan"):
        friend = world.person(name)
        await friend.follow(link)
        await friend.press("Wordle")
        news.append((await friend.say("otter")).reply)
        world.now += 2000
    assert [reply.refresh for reply in news] == [False, True, False]
    assert len({reply.game for reply in news}) == 1 and news[-1].text.count("✓") == 3
