import re

import pytest

from bot.chat.play.session import Session
from bot.store import games
from bot.views.registry import VIEWS


async def test_a_hint_is_paid_for_once_while_the_player_makes_its_crosses(chat):
    await chat.say("/queens regions 6")
    used = 1
    while not (several := re.search(r"cross out ([a-f][1-6])(,| and) ", await chat.say("/hint"))):
        await chat.say("/hint")
        used += 1
        assert used < 9
    await chat.say(f"x{several[1]}")
    assert "cross out" in await chat.say("/hint")
    assert f"Hints used: {used}" in await chat.say("/giveup")


@pytest.mark.parametrize(
    "kind", [kind for kind, view in VIEWS.items() if view.game.undoable and view.game.has_hints]
)
async def test_a_hint_that_was_undone_is_free_the_second_time(chat, db, kind):
    game = (await chat.say(f"/{kind}")).reply.game

    async def hint_until_it_moves():
        while not (session := Session(await games.get(db, game))).length:
            await chat.say("/hint")
        return session.notes.hints

    paid = await hint_until_it_moves()
    await chat.say("/undo")
    assert await hint_until_it_moves() == paid == {chat.id: 1}
