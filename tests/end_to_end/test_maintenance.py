"""The operator's commands. They run in this process, beside the real `puzzlebot run` where that matters."""

import asyncio
import os
import re
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.cli.settings import Settings
from tests.botapi import BotProcess
from tests.botapi.server import until


@pytest.fixture
def puzzlebot(api, database_location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("PUZZLEBOT_")]:
        monkeypatch.delenv(name)

    async def run(*arguments, stdin=None, path="", **settings):
        settings = (
            {"token": api.token, "database": database_location} | settings | {"api_url": api.url + path}
        )
        environment = {f"PUZZLEBOT_{name.upper()}": value for name, value in settings.items()}
        done = await asyncio.to_thread(
            CliRunner().invoke, app, arguments, stdin, env=environment, catch_exceptions=False
        )
        assert api.token.partition(":")[2] not in done.output
        return done

    return run


async def test_an_operators_day(api, puzzlebot, database_location, tmp_path):
    ann, olga = api.user("Ann"), api.user("Olga")
    club = api.group()
    async with BotProcess(api, tmp_path, pacing="off", database=database_location, admins=olga.id) as bot:
        await ann.say("/wordle 6")
        await ann.say("planet")
        assert (await puzzlebot("backup", "saved.db")).exit_code == 0
        assert (await puzzlebot("check")).exit_code == 0
        assert (await puzzlebot("restore", "saved.db")).exit_code == 1

        assert "Players: 1" in await olga.say("/admin status")
        assert "is banned" in await olga.say(f"/admin ban {ann.id}")
        assert "blocked you" in await ann.say("/board")
        await olga.say(f"/admin leave {club.id}")
        await until(lambda: api.counts["leaveChat"])
        await bot.kill()

        # On SQLite the kill has left the ban in the journal, beside the file that is now replaced.
        bot.settings["database"] = str(tmp_path / "puzzlebot.db")
        assert (await puzzlebot("restore", "saved.db", database=bot.settings["database"])).exit_code == 0
        await bot.start()
        ann.send("/board")
        while "PLANET" not in await ann.next_message():
            pass  # a reply that was unsent at the time of the backup is sent again
        assert not api.refused and "Traceback" not in bot.output


async def test_check_gives_a_line_each_and_only_asks_who_the_bot_is(api, puzzlebot):
    done = await puzzlebot("check", admins="1,2")
    settings, database, token = done.stdout.splitlines()
    assert settings == "settings: ok: operators: 2, allowed: everyone, time zone: UTC"
    assert database.startswith("database: ok: ") and token == f"token: ok: @{api.username}"
    assert done.exit_code == 0 and list(api.counts) == ["getMe"]


@pytest.mark.parametrize(
    ("settings", "status", "line"),
    [
        ({"token": ""}, 2, "token: FAILED: not set"),
        ({"token": "abc"}, 2, "token: FAILED: malformed"),
        ({"token": "1:wrong"}, 2, "token: FAILED: Telegram rejected"),
        ({"timezone": "Mars/Base"}, 2, "PUZZLEBOT_TIMEZONE: "),
        ({"database": "."}, 1, "database: FAILED: . is not a file\ntoken: ok"),
        ({"database": "mysql://127.0.0.1/x"}, 2, "PUZZLEBOT_DATABASE: mysql is not supported"),
        ({"path": "/wrong"}, 2, "token: FAILED: PUZZLEBOT_API_URL does not answer like a Bot API"),
        ({"path": "/bot"}, 2, "Bot API server (HTTP 404)"),
    ],
)
async def test_check_names_what_is_wrong(puzzlebot, settings, status, line):
    done = await puzzlebot("check", **settings)
    assert done.exit_code == status and line in done.output


async def test_check_does_not_wait_for_an_api_that_is_down(api, puzzlebot):
    await api.down()
    done = await puzzlebot("check")
    await api.up()
    assert done.exit_code == 1 and "token: FAILED: the Bot API did not answer" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["backup", "-"], 2, "must name a file"),
        (["backup", "folder/"], 2, "must name a file"),
        (["backup", "new.db", "--database", "typo.db"], 1, "typo.db does not exist"),
        (["restore", "typo.db", "--database", "new.db"], 1, "restore typo.db: it does not exist"),
        (["copy", "mysql://127.0.0.1/x"], 2, "mysql is not supported"),
        (["play", "--database", ":memory:"], 2, "--database: the database must be a file"),
        (["play", "--language", "xx", "--database", "new.db"], 2, ", not 'xx'"),
        (["sudoku", "solve", "-"], 1, "puzzlebot: standard input: "),
        (["assess", "wordle", "--answers", "-"], 1, "puzzlebot: standard input: "),
        (["copy", "new.db"], 1, "postgresql://"),
    ],
)
async def test_a_mistake_gets_one_line_and_makes_no_file(puzzlebot, tmp_path, arguments, status, cause):
    done = await puzzlebot(*arguments)
    assert done.exit_code == status and cause in done.stderr and len(done.output.splitlines()) == 1
    assert not any((tmp_path / name).exists() for name in ("typo.db", "new.db", "-", "folder", ":memory:"))


async def test_a_restore_away_from_the_settings_creates_no_database(
    puzzlebot, empty_database, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(home := tmp_path / "home"))
    done = await puzzlebot("restore", str(empty_database), database="")
    assert done.exit_code == 2 and f"no database at {home}/puzzlebot/puzzlebot.db" in done.stderr
    assert not home.exists()


async def test_backup_and_restore_name_the_database_in_full(puzzlebot, empty_database, tmp_path):
    live = shutil.copy(empty_database, tmp_path / "live.db")
    assert f"from {live}." in (await puzzlebot("backup", "saved.db", database="live.db")).stdout
    assert f"into {live}." in (await puzzlebot("restore", "saved.db", database="live.db")).stdout


async def test_a_backup_can_be_piped_in(puzzlebot, empty_database):
    done = await puzzlebot("restore", "-", stdin=empty_database.read_bytes(), database="new.db")
    assert done.exit_code == 0 and "no database there, so this created one" in done.output
    assert done.output.startswith(f"Restored standard input into {Path.cwd() / 'new.db'}.\n")
    assert "totals equal a recount" in (await puzzlebot("check", database="new.db")).stdout


@pytest.mark.parametrize(("file", "name"), [("cut{}.db", "cut{}.db"), ("-", "standard input")])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "it is damaged"),
        (lambda whole: whole[:-4096] + b"\xff" * 4096, "it is damaged"),
        (lambda whole: b"crane\nslate\n" * 50, "it is not a SQLite database"),
        (lambda whole: b"", "it is empty: the bot has never run on it"),
    ],
)
async def test_a_bad_backup_is_not_blamed_on_the_database(
    puzzlebot, empty_database, tmp_path, file, name, spoil, cause
):
    live, whole = shutil.copy(empty_database, tmp_path / "live.db"), empty_database.read_bytes()
    (tmp_path / "cut{}.db").write_bytes(spoil(whole))
    done = await puzzlebot("restore", file, stdin=spoil(whole), database="live.db")
    assert done.stderr == f"puzzlebot: cannot restore {name}: {cause}. The live database is unchanged.\n"
    assert done.exit_code == 1 and live.read_bytes() == whole


async def test_the_version_is_the_packages(puzzlebot):
    assert (await puzzlebot("--version")).stdout == f"puzzlebot {version('puzzlebot')}\n"


async def test_copy_reports_its_counts(postgres_only, puzzlebot, empty_database, database_location):
    done = await puzzlebot("copy", database_location, "--database", str(empty_database))
    assert done.exit_code == 0 and "the counts agree" in done.stdout
    assert f"from {empty_database} to postgresql://" in done.stdout and ":***@" in done.stdout


@pytest.mark.parametrize("page", [".env.example", "docs/running.md"])
def test_every_setting_is_documented(page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    assert set(re.findall(r"PUZZLEBOT_(\w+)", text)) == {name.upper() for name in Settings.model_fields}
