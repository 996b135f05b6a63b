"""Points a minute of simulated players, honest and mechanical, and of a whole day's play.

python -m tests.benchmarks.points [GAME...]
"""

import math
import sys
from itertools import cycle
from random import Random
from statistics import mean

from bot.chat.play import scoring
from bot.store.ranks import Earned
from bot.views.registry import DAILIES, VIEWS
from games.game import Options
from games.words.lexicon import NO_WORDS
from games.words.shipped import shipped
from tests.benchmarks.points import players as p

GAMES = 100  # of each row
FEWER = {"sudoku": 12, "snake": 20, "magic": 60, "tour": 60}  # where dealing or playing is slow

# A kind, its ladder of options from the easiest, the honest player, and the mechanical ones.
LADDERS = [
    ("wordle", [Options(5, level) for level in (None, "hard", "strict")], p.wordle, [p.fixed_words]),
    ("hangman", [Options(level=level) for level in ("easy", None, "hard")], p.hangman, [p.commonest_letters]),
    ("hunt", [Options()], p.hunt, [p.any_four_letters, p.hint_after_hint]),
    ("quiz", [Options()], p.quiz, [p.words_that_fit]),
    (
        "sudoku",
        [Options(level=level) for level in VIEWS["sudoku"].game.levels],
        p.sudoku,
        [p.fewest_candidates],
    ),
    ("snake", [Options(), Options(level="live")], p.snake, [p.fixed_cycle, p.straight_at_the_fruit]),
    (
        "queens",
        [Options(size, "regions") for size in (6, 7, 8)],
        p.regions,
        [p.row_by_row, p.smallest_region],
    ),
    ("queens", [Options(7), Options(8)], p.queens, [p.tightest_row]),
    ("magic", [Options(4), Options(5)], p.magic, [p.fullest_line]),
    ("tour", [Options(size) for size in (6, 7, 8)], p.tour, [p.fewest_exits]),
    ("knight", [Options(size) for size in (5, 6, 7, 8)], p.knight, [p.towards_the_target]),
]


def sittings(kind, options, players, games):
    """For each player, their games of the same deals."""
    game = VIEWS[kind].game
    words = shipped("en") if game.uses_words else NO_WORDS
    played = {player: [] for player in players}
    for seed in range(games):
        setup = game.deal(options, Random(seed), words)
        for player in players:
            played[player].append(p.Sitting(game, options, setup, Random(f"player {seed}"), words))
            player(played[player][-1])
    return played


def rate(games, patience=math.inf):
    """Points a minute, for one who gives up each game after `patience` seconds."""
    points = sum(game.points_by(patience) for game in games)
    return 60 * points / sum(min(game.seconds, patience) for game in games)


def best_rate(games):
    return max(rate(games, patience) for patience in (15, 30, 60, 120, 240, math.inf))


def name_of(kind, options):
    return " ".join(str(word) for word in (kind, options.level, options.size) if word)


def day(games, seconds):
    """The points for playing, until the time is up, whichever game now pays best a minute."""
    earned, turns = [], {name: cycle(played) for name, played in games.items()}

    def pay(name, worth):
        return scoring.rate(worth, games[name][0].game.kind, False, earned).points

    means = {name: round(mean(game.points for game in played)) or 1 for name, played in games.items()}
    rates = {name: rate(played) for name, played in games.items()}
    while True:
        name = max(games, key=lambda name: rates[name] * pay(name, means[name]) / means[name])
        game = next(turns[name])
        if (seconds := seconds - game.seconds) < 0:
            return sum(one.points for one in earned)
        if points := pay(name, game.points):
            earned.append(Earned(0, game.game.kind, "", points))


def report_days(honest):
    dailies = {kind: honest[name_of(kind, options)] for kind, options in DAILIES.items()}
    points = sum(
        scoring.rate(round(mean(g.points for g in games)), kind, True, []).points
        for kind, games in dailies.items()
    )
    minutes = sum(mean(game.seconds for game in games) for games in dailies.values()) / 60
    print(f"\nThe dailies alone: {points} points in {minutes:.1f} minutes")
    for name, games in ("Wordle alone", {"wordle 5": honest["wordle 5"]}), ("All the other games", honest):
        print(f"{name}, in 10, 60 and 240 minutes:", *(day(games, 60 * m) for m in (10, 60, 240)))


def main(kinds):
    print(f"{'':<20}{'honest: points':>15}{'seconds':>9}{'a minute':>10}   best mechanical, a minute")
    honest, cheapest = {}, 0
    for kind, ladder, player, mechanical in LADDERS:
        for options in ladder if kind in kinds else ():
            played = sittings(kind, options, [player, *mechanical], FEWER.get(kind, GAMES))
            games = honest[name_of(kind, options)] = played[player]
            best, rule = max(
                (best_rate(played[rule]), rule.__name__.replace("_", " ")) for rule in mechanical
            )
            cheapest = max(cheapest, best)
            points, seconds = mean(game.points for game in games), mean(game.seconds for game in games)
            row = f"{points:>15.1f}{seconds:>9.0f}{rate(games):>10.1f}{best:>8.1f}  {rule}"
            print(f"{name_of(kind, options):<20}{row}", flush=True)
    least, *_, most = sorted(map(rate, honest.values()))
    print(f"Honest: {least:.1f} to {most:.1f} (×{most / least:.2f}). Mechanical: at most {cheapest:.1f}")
    if set(DAILIES) <= set(kinds):
        report_days(honest)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= {kind for kind, *_ in LADDERS}:
        sys.exit(__doc__)
    main(sys.argv[1:] or VIEWS)
