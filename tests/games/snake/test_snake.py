import pytest

from bot.views.snake import SnakeView
from games.game import Move, Outcome
from games.snake.directions import read_directions
from games.snake.rules import GRAPES, LEMON, TREAT_STEPS, Treat
from tests.games.snake.players import along_the_circuit, blind, play, seeing
from tests.games.table import Table

START = 35


def snake(level=None, **state):
    table = Table(SnakeView(), level=level)
    table.state = table.state._replace(**{"cherry": 0, **state})
    return table


def tick(table, count=1):
    for _ in range(count):
        seconds, move = table.game.tick(table.state)
        assert seconds == 1.5
        table.make(move)


def test_it_starts_one_cell_long_in_the_middle_with_a_cherry():
    table = Table(SnakeView())
    assert (table.state.body, table.state.heading) == ((START,), "r")
    assert table.board().text.count("🐸") == 1
    assert table.state.cherry not in (None, START)


@pytest.mark.parametrize(
    "text", ["uurrd", "UURRD.", "u u, r r d", "up up right right down", "⬆️⬆️➡️➡️⬇️", "↑↑→→↓", "ввппн",
             "Вверх, вверх, вправо, направо, вниз!", "👆🏽👆👉👉👇"],
)  # fmt: skip
def test_directions_as_people_type_them(text):
    assert read_directions(text) == "uurrd"


@pytest.mark.parametrize(
    ("language", "letters", "words"),
    [
        ("de", "oorrul", "hoch, nach oben, rechts rechts runter links"),
        ("fr", "hhddbg", "haut, en haut, à droite, d, bas, gauche"),
        ("es", "ssddbi", "arriba arriba derecha a la derecha abajo izquierda"),
        ("pt", "ccddbe", "cima, para cima, direita direita baixo esquerda"),
        ("pl", "ggppdl", "góra, w górę, prawo, w prawo, dół, lewo"),
        ("nl", "bbrrol", "omhoog boven rechts naar rechts omlaag links"),
        ("uk", "ввппнл", "вгору, догори, праворуч, управо, униз, ліворуч"),
        ("it", "a a d d b s", "su, in alto, a destra, destra, giù, a sinistra"),
    ],
)
def test_directions_in_the_players_language_and_still_in_english_and_russian(language, letters, words):
    for text in letters, words, "uurrdl", "ввппнл", "up up right right down left", "↑↑→→↓←":
        assert read_directions(text, language) == "uurrdl", text


@pytest.mark.parametrize(("flags", "heading"), [({}, "r"), ({"pressed": True}, "d")])
def test_a_typed_french_d_goes_right_and_the_key_goes_down(flags, heading):
    table = snake()
    table.say("d", language="fr", **flags)
    assert table.state.heading == heading


async def test_the_chat_reads_directions_in_the_language_of_its_screens(world):
    player = world.person("Zoé", "fr")
    await player.say("/snake")
    assert "· ⬆️" in await player.say("h")
    assert "· ➡️" in await player.say("d")


@pytest.mark.parametrize("text", ["", "...", "dull", "Lull", "url", "rude", "all right", "d4", "в лес", "7"])
def test_talk_is_not_a_move(text):
    assert snake().say(text) is None


def test_a_message_has_a_limit():
    table = snake()
    assert "44 steps" in table.say("uldr" * 11)
    assert table.state.steps == 0


def test_up_and_left_in_one_message_are_two_steps():
    table = snake(body=(35, 34, 33))
    table.say("ul")
    assert (table.state.body, table.outcome) == ((26, 27, 35), None)


def test_a_reversal_is_ignored():
    table = snake(body=(35, 34))
    assert "straight back" in table.press("l")
    table.say("lrlu")
    assert table.state.body == (28, 36)


def test_a_cherry_makes_it_longer_and_another_appears():
    table = snake(cherry=36)
    table.say("r")
    assert (table.state.body, table.state.score) == ((36, 35), 1)
    assert table.state.cherry not in (None, 35, 36)


@pytest.mark.parametrize(("fruit", "length", "score"), [(GRAPES, 4, 3), (LEMON, 1, 1)])
def test_rare_fruits(fruit, length, score):
    table = snake(body=(35, 34, 33, 32), treat=Treat(fruit, 36))
    table.say("r")
    assert (len(table.state.body), table.state.score, table.state.treat) == (length, score, None)


def test_a_lemon_leaves_at_least_the_head():
    table = snake(treat=Treat(LEMON, 36))
    table.say("r")
    assert table.state.body == (36,)


def test_a_rare_fruit_vanishes():
    table = snake(treat=Treat(GRAPES, 63))
    table.say(("uldr" * 3)[: TREAT_STEPS - 1])
    assert "gone in 1 step\n" in table.board().text
    table.say("r")
    assert table.state.treat is None


def test_the_cherry_takes_the_last_free_cell_from_a_rare_fruit():
    table = snake(body=tuple(range(61, -1, -1)), cherry=62, treat=Treat(LEMON, 63))
    table.say("r")
    assert (table.state.cherry, table.state.treat) == (63, None)


@pytest.mark.parametrize("path", ["rrrrr", "uuuuu", "dddd", "ullll"])
def test_a_wall_ends_the_game(path):
    table = snake()
    table.say(path[:-1])
    assert table.outcome is None
    table.say(path[-1])
    assert table.outcome == Outcome(False, 0)
    assert "hit the wall" in table.board().text


def test_it_may_follow_its_tail_but_not_bite_its_body():
    short, long = snake(body=(35, 34, 26, 27)), snake(body=(35, 34, 26, 27, 28))
    short.say("u")
    long.say("u")
    assert (short.outcome, long.state.crash) == (None, "body")


@pytest.mark.parametrize("level", [None, "live"])
def test_a_full_board_wins_within_the_stored_moves(level):
    table = Table(SnakeView(), level=level)
    while not table.outcome:
        assert table.press(along_the_circuit(table.state.body[0])) == ""
        if level:
            tick(table)
    assert table.outcome.won
    assert len(table.moves) < 5000
    assert {GRAPES, LEMON} <= {move.text for move in table.moves}
    assert table.replay() == table.state
    assert table.points() == 0
    assert f"so {table.state.earned} of your {table.state.score}" in table.board().text
    assert table.game.tick(table.state) is None


def test_a_short_snake_earns_nothing():
    assert [snake(earned=earned).points() for earned in (0, 9, 10, 200)] == [0, 0, 10, 60]


@pytest.mark.parametrize(("way", "earned"), [("r", 1), ("urd", 1), ("uuurddd", 1), ("uuurrdddl", 0)])
def test_a_late_cherry_scores_but_earns_nothing(way, earned):
    table = snake()
    table.make(Move("fruit", numbers=(START + 1,)))
    table.say(way)
    assert (table.state.score, table.state.earned) == (1, earned)


def test_a_detour_for_a_rare_fruit_does_not_make_the_cherry_late():
    table = snake()
    table.make(Move("fruit", GRAPES, (START + 1, 7)))
    table.say("uuuurrrrddddlll")
    assert table.state.score == table.state.earned == 4


def test_a_blind_circuit_earns_nothing_and_real_play_about_its_score():
    for seed in range(5):
        assert play(blind, seed).earned < 10
        assert play(seeing, seed, until=25).earned >= 23


def test_the_modes_rank_apart():
    assert [SnakeView.game.ranking(snake(level).state) for level in (None, "live")] == ["snake", "snake_live"]


def test_a_live_snake_waits_for_the_first_arrow_then_takes_turns_in_order():
    table = snake("live")
    assert table.game.tick(table.state) is table.game.pause(table.state) is None
    table.press("u")
    table.press("l")
    assert table.state.body == (START,)
    assert "⬆️⬅️" in table.board().text
    tick(table, 3)
    assert table.state.body == (START - 8 - 2,)


def test_a_second_tap_does_not_delay_the_next_turn():
    table = snake("live")
    for key in "rruul":
        table.press(key)
    assert table.state.queue == "ul"


def test_the_queue_has_a_limit():
    table = snake("live")
    table.say("uldruldr")
    assert "only 8 turns" in table.press("u")


def test_pause_and_resume_are_idempotent():
    table = snake("live")
    table.say("go")
    for text in ("resume", "Пауза", "pause"):
        assert table.say(text) == ""
    assert [move.action for move in table.moves[1:]] == ["resume", "pause"]
    assert "resume" in table.entries()


def test_a_late_tick_does_not_move_a_paused_snake():
    table = snake("live")
    table.press("u")
    table.make(table.game.pause(table.state), Move("tick"))
    assert (table.state.body, table.state.queue) == ((START,), "u")


def test_a_stepping_snake_never_ticks():
    table = snake()
    assert "waits for you" in table.say("go")
    table.say("r")
    assert table.game.tick(table.state) is None
