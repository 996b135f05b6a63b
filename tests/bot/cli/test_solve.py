import pytest
from typer.testing import CliRunner

from bot.cli.app import app as puzzlebot
from bot.cli.solve import app
from games.queens.regions.solver import solutions
from games.squares import read_square
from tests.games.checkers import is_magic, is_placement, is_tour


def solve(line):
    return CliRunner().invoke(app, line.split())


def squares(line, size):
    return [read_square(name, size) for name in solve(line).stdout.split()]


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("queens 8 --count", "92"),
        ("queens 8 --count --distinct", "12"),
        ("queens 4 --all", "b1 d2 a3 c4\nc1 a2 d3 b4"),
        ("queens 3", "none"),
        ("queens 3 --all", "none"),
        ("queens 3 --count", "0"),
        ("magic 3", "8 1 6\n3 5 7\n4 9 2"),
        ("magic 3 --count", "8"),
        ("magic 3 --all --distinct", "2 9 4\n7 5 3\n6 1 8"),
        ("magic 2", "none"),
        ("tour 4", "none"),
        ("tour 25 --from b1", "none"),
        ("path 8 --from A1 --to e3", "a1 c2 e3"),
        ("path 8 --from a1 --to h8 --blocked b3,c2", "none"),
    ],
)
def test_answers(line, output):
    result = solve(line)
    assert (result.exit_code, result.stdout) == (0, output + "\n")


def test_the_largest_boards():
    assert is_placement(squares("queens 26", 26), 26)
    assert is_magic([int(number) for number in solve("magic 26").stdout.split()], 26)
    route = squares("tour 26 --from z26", 26)
    assert route[0] == 675
    assert is_tour(route, 26)


def test_squares_are_set_apart_by_blank_lines():
    assert len(solve("magic 3 --all").stdout.split("\n\n")) == 8


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("queens 27", 1, "from 1 to 26"),
        ("queens 0 --count", 1, "from 1 to 26"),
        ("queens 14 --count", 1, "up to 13"),
        ("magic 5 --all", 1, "up to 4"),
        ("tour 99999999999999999999", 1, "from 1 to 26"),
        ("tour 8 --from i9", 1, "'i9' is not a square of this board, which runs from a1 to h8"),
        ("path 8 --to 44", 1, "--to: '44'"),
        ("path 8 --to h8 --blocked h8", 1, "h8 is an end of the path"),
        ("queens 8 --all --count", 2, "not both"),
        ("magic 3 --distinct", 2, "goes with --all or --count"),
    ],
)
def test_refusals(line, status, message):
    result = solve(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_region_puzzles_are_a_line_each_and_repeat_with_their_seed():
    def generate(options):
        return CliRunner().invoke(puzzlebot, f"queens generate {options}".split())

    lines = generate("--size 7 --count 2 --seed 1").stdout.split()
    assert len(set(lines)) == 2 and generate("--size 7 --seed 1").stdout.split() == lines[:1]
    assert all(len(solutions(["ABCDEFG".index(letter) for letter in line])) == 1 for line in lines)
    assert generate("--size 9").exit_code == 2


@pytest.mark.parametrize("letters", ["tacehrs", "A C E [T] H R S", "TSRHECA"])
def test_a_hunts_everyday_words_come_before_its_bonus_words(letters):
    everyday, bonus = map(str.split, CliRunner().invoke(app, ["hunt", letters]).stdout.split("\n\n"))
    assert "heart" in everyday and "teeth" in bonus and "share" not in everyday + bonus


@pytest.mark.parametrize(
    ("line", "text"),
    [("hunt каолнст", "стакан"), ("hunt sehinrt --language de", "stern"), ("hunt aabcdef", "all different")],
)
def test_a_hunt_in_other_letters(line, text):
    assert text in solve(line).output
