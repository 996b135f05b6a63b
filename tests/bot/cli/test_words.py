import asyncio

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from tests.word_lists import CLUB, load


@pytest.fixture
def words(database_location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, input=None, status=0, database=database_location):
        environment = {"PUZZLEBOT_DATABASE": database}
        result = CliRunner().invoke(
            app, ["words", *map(str, arguments)], input=input, env=environment, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.stdout or result.stderr

    return run


def test_a_list_is_loaded_changed_exported_and_removed(words):
    report = words("load", "-", "--name", "Zoo", input="word,hint\nOtter,swims\nbadger,digs\nr2d2,\n")
    assert "Loaded zoo" in report and "line 4: r2d2" in report
    assert "Added to zoo: ox, camel" in words("add", "zoo", "ox", "camel = has humps")
    assert "Skipped" in words("add", "zoo", "r2d2", status=1)
    assert words("list") == "zoo\ten\t4\teveryone\n"
    assert words("export", "ZOO") == "badger\ncamel\notter\nox\n"
    assert "camel,has humps\notter,swims\n" in words("export", "zoo", "--clues")
    words("block", "zoo", "otter", "ox")
    words("block", "crane")
    words("unblock", "zoo", "ox")
    assert words("blocked") == "en: crane\nzoo: otter\n"
    words("remove", "zoo")
    assert words("blocked") == "en: crane\n"
    assert "No lists" in words("list")
    assert "removed zoo" in words("log").splitlines()[0]


def test_a_drop_and_a_bad_load_can_be_undone(words):
    words("load", "-", "--name", "zoo", "--language", "fr", input="l'école\nla grand-mère\nle chien\nchta")
    assert "Not in zoo: chat" in words("drop", "zoo", "le", "chien", "chta", "chat", status=1)
    assert words("export", "zoo") == "grand-mère\nécole\n"
    words("load", "-", "--name", "zoo", "--language", "fr", input="chat\nr2d2")
    assert "2 words" in words("undo", "zoo")
    assert words("export", "zoo") == "grand-mère\nécole\n"


def test_a_dry_run_reports_and_stores_nothing(words, cases):
    assert "6 words in Czech" in words("load", cases / "wordlists/czech.txt", "--name", "zoo", "--dry-run")
    words("block", "crane")  # which makes the database
    assert "No lists" in words("list")


def test_an_ambiguous_file_names_the_flag_and_leaves_the_old_list(words, cases):
    file = cases / "wordlists/two-word-columns.csv"
    words("load", "-", "--name", "zoo", input="otter")
    refusal = words("load", file, "--name", "zoo", status=1)
    assert "second: amber" in refusal and "--column" in refusal
    assert words("export", "zoo") == "otter\n"
    assert "Replaced" in words("load", file, "--name", "zoo", "--column", "second")


def test_a_mistake_gets_one_message_and_its_status(words):
    words("block", "crane")  # which makes the database
    for arguments, status, message in [
        (["load", "-"], 2, "--name"),
        (["load", "-", "--name", "my list!"], 2, "cannot be a list's name"),
        (["load", "-", "--name", "zoo", "--language", "qq"], 2, "--language"),
        (["load", "missing.txt", "--name", "zoo"], 1, "cannot read missing.txt"),
        (["load", "-", "--name", "zoo", "--group", "-5"], 1, "knows no group -5"),
        (["export", "zoo"], 1, "no list “zoo”"),
        (["remove", "\udcff"], 1, "no list"),
        (["remove", "zoo", "otter"], 2, "words block"),
        (["block", " "], 2, "at least one word"),
    ]:
        assert message in words(*arguments, input="otter", status=status)


def test_what_was_guessed_or_skipped_is_said(words):
    assert "--language" in words("load", "-", "--name", "zoo", input="otter")
    assert "alphabet of zoo: r2d2" in words("add", "zoo", "r2d2", status=1)
    assert words("add", "zoo", "zebra", "-", "striped", "horse") == "Added to zoo: zebra\n"
    assert "No list was named" in words("block", "typo", "apple")


@pytest.mark.parametrize(("command", "status"), [("list", 0), ("add zoo ox", 1)])
def test_a_mistyped_database_is_named_and_not_created(words, tmp_path, command, status):
    output = words(*command.split(), "--database", tmp_path / "typo/bot.db", status=status)
    assert "there is no database at" in output
    assert not (tmp_path / "typo").exists()


def test_with_no_database_yet_there_are_no_lists(words, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.cli.settings.user_data_path", lambda name: tmp_path / name)
    assert "No lists" in words("list", database=None)
    assert not (tmp_path / "puzzlebot").exists()
    words("load", "-", "--name", "zoo", input="otter", database=None)
    assert "zoo" in words("list", database=None)


async def test_a_removal_prints_the_report(words, world):
    teacher = world.person("Tess").within(CLUB, role="admin")
    await load(teacher, "zoo", ["otter"])
    await teacher.say("/hangman list=zoo")
    await teacher.say("/giveup")
    assert "Tess: 0 of 1 word" in await asyncio.to_thread(words, "report", "zoo", "all", "--group", CLUB)
    printed = await asyncio.to_thread(words, "remove", "zoo", "--group", CLUB)
    assert "Tess: 0 of 1 word" in printed and '"otter",1,1' in printed
