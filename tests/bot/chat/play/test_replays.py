"""Long games cost the event loop a few moves at a time, and a kept state is never a wrong one."""

from itertools import cycle, islice

from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import update

from bot.chat.play import session
from bot.chat.play.replays import STEP, Replay, encode_move, played_out, replay_cache
from bot.store import games, tables
from bot.store.changes import Changes
from games.game import Move

LENGTH = 1000
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


class Spelling:
    def apply(self, state, move):
        return state + move.text


@given(st.lists(st.tuples(st.integers(0, 150), st.text("a\nя", max_size=90)), max_size=8))
def test_any_cuts_and_additions_give_the_state_of_a_whole_replay(edits):
    replay, text = Replay.at_start(""), ""
    for kept, added in edits:
        text = text[:kept] + added
        log = "".join(encode_move(Move("add", letter)) for letter in text)
        replay = played_out(Spelling(), replay.within(log))
        assert replay.last == (len(text), len(log), text)


async def test_a_long_game_is_replayed_once_in_a_worker_and_undone_from_nearby(world, chat, monkeypatch):
    for text in (PUZZLE, "r1c3 1", "r1c3 0"):
        await chat.say(text)
    [record] = await games.open_games(world.db, chat.id)
    lines = record.moves.splitlines(keepends=True)
    assert len(lines) == 2
    log = "".join(islice(cycle(lines), LENGTH))
    await world.db.commit(Changes(steps=[update(tables.games).values(moves=log)]))
    monkeypatch.setattr(session, "_replays", replay_cache())
    on_loop = []

    def counted(game, replay):
        on_loop.append(replay.log.count("\n") - replay.last.moves)
        return played_out(game, replay)

    monkeypatch.setattr(session, "played_out", counted)
    for text in ("/undo", "/board", "/undo 40", "/undo"):
        assert len((await chat.say(text)).replies) == 1
    [record] = await games.open_games(world.db, chat.id)
    assert record.moves == "".join(islice(cycle(lines), LENGTH - 42))
    assert 0 < max(on_loop) <= 2 * STEP
