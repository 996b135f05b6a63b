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
        "lengths.txt": "a\nox\nhymn\n" + "ab" * 20,
        "russian.txt": "достопримечательность",
        "empty.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return lambda line, **keywords: CliRunner().invoke(app, ["hangman", *line.split()], **keywords)


def test_the_figures_are_those_of_the_plays(assess):
    report = json.loads(assess("--dictionary trap.txt --json").stdout)
    misses = [len(set(letters) - set(word)) for word, letters in report["plays"].items()]
    assert list(report["plays"]) == TRAP
    assert sorted(misses) == list(range(8))
    assert (report["games"], report["losses"], report["mean_misses"]) == (8, 1, 3.5)


def test_words_of_every_length_are_played_by_either_strategy(assess):
    assert "Games: 4\nMean misses: 0.000" in assess("--dictionary lengths.txt").stdout
    report = json.loads(assess("--dictionary lengths.txt --strategy baseline --json").stdout)
    assert (report["plays"]["hymn"], report["hardest"][0]) == (list("eaoiu"), "hymn")
    assert report["mean_misses"] == (1 + 2 + 7 + 1) / 4


def test_standard_input_can_be_both_files(assess):
    assert "Games: 8" in assess("--dictionary - --test -", input="\n".join(TRAP)).stdout


def test_the_test_words_choose_the_shipped_dictionary(assess):
    assert "Losses: 0" in assess("--test russian.txt").stdout


def test_letters_that_the_dictionary_lacks_do_not_break_the_run(assess, cases):
    result = assess(
        "--dictionary trap.txt --test - --json", input=(cases / "wordlists/czech.txt").read_bytes()
    )
    assert json.loads(result.stdout)["games"] == 6


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("--dictionary trap.txt --test russian.txt", 1, "no letter in common"),
        ("--test missing.txt", 1, "cannot read missing.txt"),
        ("--test empty.txt", 1, "empty.txt"),
        ("--strategy clever", 2, "clever"),
    ],
)
def test_bad_input_names_its_cause(assess, line, status, message):
    result = assess(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
