from random import Random

import pytest

from bot.store import people, ranks
from bot.store.changes import Changes
from bot.store.ranks import NEIGHBOURS
from bot.store.results import Table
from tests.bot.store.samples import record, result

BOARD = Table(0, "wordle", "all")
GROUP = -5


def naive(scores, first=None):
    """Rank, player and score of each row. Among equals `first` leads, and then the higher id."""
    order = sorted(scores, key=lambda player: (-scores[player], player != first, -player))
    return [(1 + sum(other > scores[p] for other in scores.values()), p, scores[p]) for p in order]


def plain(standings):
    return [(row.rank, row.player, row.score) for row in standings]


@pytest.fixture(params=[(0, 1), (1, 1), (6, 1), (14, 4), (14, 40)], ids=str)
async def scores(request, db):
    """So many players, with so many different scores. The odd ones are in a group."""
    players, spread = request.param
    rng = Random(spread)
    scores = {player: rng.randrange(spread) for player in range(1, players + 1)}
    elsewhere = [result(player, 99, board="hangman") for player in scores]
    await record(db, *(result(player, score) for player, score in scores.items()), *elsewhere)
    changes = Changes()
    for player in range(1, players + 3, 2):
        people.join(changes, GROUP, player)
    await db.commit(changes)
    return scores


@pytest.mark.parametrize("among", [None, GROUP])
async def test_pages_and_standings_equal_a_naive_ranking(db, scores, among):
    expected = naive({player: score for player, score in scores.items() if not among or player % 2})
    for start in range(len(expected) + 2):
        assert plain(await ranks.page(db, BOARD, start, 4, among)) == expected[start : start + 4]
    for player in [*scores, 15]:
        found = await ranks.standing_of(db, BOARD, player, among)
        assert plain([found] if found else []) == [row for row in expected if row[1] == player]


async def test_neighbours_equal_a_naive_ranking_with_the_new_score(db, scores):
    rng = Random(1)
    for player in [*scores, 99]:
        for gain in (0, 1, rng.randrange(50)):
            score = scores.get(player, 0) + gain
            expected = naive(scores | {player: score}, first=player)
            place = [row[1] for row in expected].index(player)
            near = expected[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
            assert plain(await ranks.around(db, BOARD, player, score)) == near


async def test_rows_carry_names_and_the_wish_to_hide_them(db):
    changes = Changes()
    people.meet_player(changes, people.Profile(1, "Ann", "en", hidden=True))
    await db.commit(changes)
    await record(db, result(1, 20), result(2, 10))
    expected = [(1, 1, "Ann", True, 20), (2, 2, "", False, 10)]
    assert await ranks.page(db, BOARD, 0, 5) == await ranks.around(db, BOARD, 2, 10) == expected
