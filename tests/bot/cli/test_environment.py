import os
import sys
from pathlib import Path

import pytest
import typer

from bot.cli.settings import MAX_BYTES, load_settings

CLEAN = "# Мой бот\nPUZZLEBOT_ALLOWED=5,-6\nPUZZLEBOT_DATABASE=игры.db\n"


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("PUZZLEBOT_")]:
        monkeypatch.delenv(name)

    def load(content="", **variables):
        Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load


@pytest.fixture
def refusal(load, capsys):
    def refusal(content="", **variables):
        with pytest.raises(typer.Exit) as stop:
            load(content, **variables)
        [line] = capsys.readouterr().err.splitlines()
        assert stop.value.exit_code == 2
        return line

    return refusal


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("PUZZLEBOT", "export PUZZLEBOT"),
        CLEAN.replace("PUZZLEBOT", "\ufeffpuzzlebot"),
        " PUZZLEBOT_ALLOWED = \"5, -6\" # friends\nPUZZLEBOT_DATABASE='игры.db'",
        CLEAN.replace("Мой бот", "🧩").encode("utf-16-le"),
        "not our line\nWHO=5\n" + CLEAN.replace("=5", "=${WHO}"),
        CLEAN + "PUZZLEBOT_ALLOWED=\nPUZZLEBOT_DATABASE=''",
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, capsys, caplog, content):
    settings = load(content)
    assert (settings.allowed, settings.database) == ({5, -6}, "игры.db")
    assert not capsys.readouterr().err and not caplog.text


def test_a_flag_beats_the_environment_which_beats_the_file_unless_empty(load):
    settings = load(CLEAN, PUZZLEBOT_ALLOWED="", PUZZLEBOT_DATABASE="other.db", PUZZLEBOT_TIMEZONE="")
    assert (settings.allowed, settings.database, settings.timezone) == ({5, -6}, "other.db", "UTC")
    assert load_settings(database="flag.db").database == "flag.db"


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("PUZZLEBOT_ALOWED", "ALLOWED"),
        ("PUZZLEBOT_ALLOWED_USERS", "ALLOWED"),
        ("PUZLEBOT_ALLOWED", "ALLOWED"),
        ("PUZZLE_BOT_ALLOWED", "ALLOWED"),
        ("PUZZLEBOT_ADMIN", "ADMINS"),
        ("PUZZLEBOT_TOKNE", "TOKEN"),
        ("PUZZLEBOT_DATABASE_URL", "DATABASE"),
        ("PUZZLEBOT_APIURL", "API_URL"),
    ],
)
def test_a_near_miss_of_a_name_is_refused(refusal, name, meant):
    expected = f"puzzlebot: {name} is not a setting; did you mean PUZZLEBOT_{meant}?"
    assert refusal(f"{name}=5") == refusal(**{name: "5"}) == expected


def test_other_names_are_harmless(load):
    endings = ["REFERENCE_DATA", "TEST_POSTGRES", "TEST_KILLS", "TEST_DATABASE", "PORT", "SERVICE_HOST"]
    names = [*(f"PUZZLEBOT_{ending}" for ending in endings), "PUZZLE_TOKEN", "ALLOWED"]
    assert load() == load(**dict.fromkeys(names, "5"))


@pytest.mark.parametrize("value", [",", " ; ", "five", "5.0", "[5]"])
def test_a_list_of_the_allowed_without_ids_is_refused(refusal, value):
    assert "PUZZLEBOT_ALLOWED: " in refusal(f"PUZZLEBOT_ALLOWED={value}")
    assert "PUZZLEBOT_ALLOWED: " in refusal(PUZZLEBOT_ALLOWED=value)


@pytest.mark.parametrize(
    "line",
    [
        "PUZZLEBOT_ALLOWED 5",
        "PUZZLEBOT_ALLOWED:5",
        "PUZZLEBOT_ALLOWED",
        "set PUZZLEBOT_ALLOWED=5",
        "$env:PUZZLEBOT_ALLOWED=5",
        'PUZZLEBOT_TOKEN="1:hunter2',
        'OTHER="open\nPUZZLEBOT_ALLOWED="5"',
    ],
)
def test_a_line_of_ours_that_cannot_be_read_is_refused_and_not_shown(refusal, line):
    said = refusal(f"# settings\n\n{line}\n")
    assert ".env, line 3: write it as" in said and "hunter2" not in said


def test_a_file_that_is_not_text_is_refused(refusal):
    assert "line 3: it is not UTF-8" in refusal(CLEAN.encode("cp1251"))
    assert "mixes encodings" in refusal(b"A=1\r\n" + CLEAN.encode("utf-16-le"))
    assert "limit of 1 MB" in refusal("#" * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    "location",
    [":memory:", "file::memory:", "sqlite://", "mysql://127.0.0.1/x", "postgres:/x", "-", "~no one/x.db"],
)
def test_a_database_that_cannot_be_one_is_a_bad_setting(refusal, location):
    assert "PUZZLEBOT_DATABASE: " in refusal(PUZZLEBOT_DATABASE=location)


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="`resolve` no longer fails on one")
def test_a_database_behind_a_loop_of_links_is_a_bad_setting(refusal):
    Path("loop").symlink_to("loop")
    assert "PUZZLEBOT_DATABASE: Symlink loop" in refusal(PUZZLEBOT_DATABASE="loop")
