"""The contract that every game and its view keep, tried by seeded random play on the buttons."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.chat.play.session import decode_moves, encode_move
from bot.locales import LANGUAGES, translator
from bot.views.registry import VIEWS
from bot.views.view import MAX_BOARD_TEXT, MAX_ENTRY_BYTES, MAX_KEYS, MAX_ROW, MAX_WIDTH, Scene
from games.game import Entry, Hint, Options, Refusal, Turn
from games.words.lexicon import NO_WORDS, Lexicon
from games.words.shipped import shipped
from tests.botapi.markup import parse

PLAYER = 5


class Play:
    def __init__(self, view, seed):
        self.view, self.game, self.rng = view, view.game, Random(seed)
        english = shipped("en")
        self.words = (
            Lexicon.of(english.answers(5)[::10], english.alphabet) if self.game.uses_words else NO_WORDS
        )
        if self.game.always_shared:  # it needs words of several lengths, and their clues
            self.words = english
        pool = self.game.pool(Options(), self.words)
        self.setup = self.game.deal(
            Options(secret=self.rng.choice(pool) if pool else ""), self.rng, self.words
        )
        self.state, self.moves, self.cursor = self.game.start(self.setup), [], ""
        self.make([])

    def make(self, moves):
        for move in [None, *moves]:
            while not self.game.outcome(self.state) and (
                move := move or self.game.respond(self.state, self.rng, self.words)
            ):
                self.state = self.game.apply(self.state, move)
                self.moves.append(move)
                move = None

    def board(self, language="en", **fields):
        return self.view.board(Scene(self.state, translator(language), cursor=self.cursor, **fields))

    def entries(self):
        return [key.entry for row in self.board().keys for key in row if key.entry]

    def step(self):
        entries = self.entries()
        text = self.rng.choice(entries or self.words.words(5))
        turn = self.game.interpret(self.state, Entry(text, PLAYER, bool(entries), self.cursor), self.words)
        assert turn is not None, f"{text!r} is on the board, and is no move"
        if isinstance(turn, Turn):
            assert all(move.by == PLAYER for move in turn.moves)
            self.make(turn.moves)
            self.cursor = turn.cursor
        return turn


def assert_fits_a_phone(board):
    parse(board.text, "HTML")
    assert len(board.text) <= MAX_BOARD_TEXT
    for block in board.text.split("<pre>")[1:]:
        assert max(map(len, parse(block.partition("</pre>")[0], "HTML")[0].splitlines())) <= MAX_WIDTH
    keys = [key for row in board.keys for key in row]
    assert len(keys) <= MAX_KEYS and all(len(row) <= MAX_ROW for row in board.keys)
    assert all(key.label.strip() and len(key.entry.encode()) <= MAX_ENTRY_BYTES for key in keys)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", VIEWS)
def test_random_play_fits_a_phone_and_replays_from_storage(kind, seed):
    play = Play(VIEWS[kind], seed)
    game = play.game
    for step in range(40):
        if game.outcome(play.state) or not (play.entries() or game.uses_words):
            break
        turn = play.step()
        hint = game.hint(play.state, play.words) if step % 10 == 0 and not game.outcome(play.state) else None
        for language in LANGUAGES:
            assert_fits_a_phone(play.board(language))
            for stage in range(1, hint.stages) if isinstance(hint, Hint) else ():
                assert_fits_a_phone(play.board(language, hint=hint, stage=stage))
            if isinstance(turn, Refusal):
                assert len(play.view.refusal(turn, translator(language))) <= 200
    last = play.board(over=True)
    assert_fits_a_phone(last)
    assert not any(key.entry for row in last.keys for key in row)

    adapter = TypeAdapter(game.setup_type)
    replayed = game.start(adapter.validate_json(adapter.dump_json(play.setup)))
    for move in decode_moves("".join(map(encode_move, play.moves))):
        replayed = game.apply(replayed, move)
    assert replayed == play.state


@pytest.fixture(scope="module", params=list(VIEWS))
def opened(request):
    return Play(VIEWS[request.param], seed=0)


@given(text=st.text() | st.text("rcabhxud0123456789=-:,. \n²٣е", max_size=30), pressed=st.booleans())
def test_any_text_is_a_turn_a_refusal_or_not_for_the_game(opened, text, pressed):
    turn = opened.game.interpret(opened.state, Entry(text, PLAYER, pressed), opened.words)
    if isinstance(turn, Refusal):
        for language in LANGUAGES:
            assert parse(opened.view.refusal(turn, translator(language)), "HTML")[0]
    elif turn is not None:
        state = opened.game.apply(opened.state, turn.moves[0]) if turn.moves else opened.state
        assert_fits_a_phone(opened.view.board(Scene(state, translator("en"), cursor=turn.cursor)))


@pytest.mark.parametrize("kind", VIEWS)
def test_a_game_has_the_sentences_that_the_frame_needs(kind):
    game = VIEWS[kind].game
    keys = ["name", "summary", "rules", *(f"level.{level}" for level in game.levels)]
    keys += [f"ranking.{board}" for board in game.rankings]
    assert all(translator(language).has(f"{kind}.{key}") for key in keys for language in LANGUAGES)
