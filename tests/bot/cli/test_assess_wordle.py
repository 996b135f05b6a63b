import json

import pytest
from typer.testing import CliRunner

from bot.cli.assess import app

TRAP = [first + "ill" for first in "bdfghkmp"]


@pytest.fixture
def assess(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "trap.txt": "\n".join(TRAP),
        "probes.txt": "bumf\nhawk\ndump",
        "mixed.txt": "ox\ncat\nsea lion\nhorse\nmouse\nhippopotamus",
        "two.csv": "first,second\nbadger,amber\ncamel,black\neagle,brown",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return lambda line, **keywords: CliRunner().invoke(app, ["wordle", *line.split()], **keywords)


def test_json_has_every_game_of_every_length_and_notes_go_to_stderr(assess):
    result = assess("--answers mixed.txt --guesses mixed.txt --json")
    report = json.loads(result.stdout)
    assert (report["games"], report["losses"], report["total_guesses"]) == (5, 0, 6)
    assert report["plays"]["mouse"] == ["horse", "mouse"]
    assert report["plays"]["hippopotamus"] == ["hippopotamus"]
    assert report["hardest"][0] == "mouse"
    assert "line 3: sea lion (phrase)" in result.stderr


def test_more_guesses_escape_a_trap_that_hard_mode_loses(assess):
    assert "Losses: 0" in assess("--answers trap.txt --guesses probes.txt").stdout
    alone = assess("--answers trap.txt --guesses trap.txt --hard").stdout
    assert "Mean guesses: 4.500 (36 in all)\nLosses: 2 (25.0%)" in alone
    assert "pill (8, lost): bill dill" in alone


def test_standard_input_and_the_shipped_dictionary(assess):
    report = json.loads(assess("--answers - --json", input="\n".join(TRAP)).stdout)
    assert (report["games"], report["losses"]) == (8, 0)


def test_the_shipped_answers_are_the_default(assess):
    report = json.loads(assess("--language ru --length 8 --json").stdout)
    assert report["games"] > 100
    assert {len(word) for word in report["plays"]} == {8}


def test_a_column_may_apply_to_only_one_file(assess):
    report = json.loads(assess("--answers two.csv --column second --guesses probes.txt --json").stdout)
    assert list(report["plays"]) == ["amber", "black", "brown"]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--answers missing.txt", 1, "cannot read missing.txt"),
        ("--answers two.csv", 1, "Choose one with --column"),
        ("--answers trap.txt --length 9", 1, "no answers of 9 letters"),
        ("--answers trap.txt --encoding nonsense", 2, "nonsense"),
        ("--answers - --guesses -", 2, "standard input"),
        ("--language cs", 2, "no list is shipped"),
    ],
)
def test_bad_input_gets_a_message(assess, line, status, message):
    result = assess(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
