import re
from importlib.metadata import version

import pytest

from games.files.location import DATA
from games.words.shipped import LANGUAGES
from tests.botapi import markup


async def test_taps_lead_to_the_version_and_the_credits(chat):
    await chat.say("/help")
    screen = await chat.press("About")
    assert f"puzzlebot {version('puzzlebot')}" in screen
    assert all(credit in screen for credit in ("Wiktionary", "CC BY-SA 4.0", "GeoNames", "wordfreq"))
    assert 'href="https://creativecommons.org/licenses/by/4.0/"' in screen.reply.text
    await chat.press("All sources")
    english = await chat.press("English")
    assert "J Ross Beresford" in english and "Princeton" in english


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_language_shows_each_work_of_the_notice_with_a_link_to_its_terms(chat, code):
    section = (DATA / "NOTICE.md").read_text(encoding="utf-8").split(f"(`{code}`)\n")[1].split("\n## ")[0]
    text, entities = markup.parse((await chat.say(f"/about {code}")).reply.text, "HTML")
    assert text.count("•") == section.count("\n| ") - 1 > 0
    assert not re.search(r"[][*|`]", text)
    assert any("creativecommons.org" in entity.get("url", "") for entity in entities)


async def test_an_unknown_language_is_named(chat):
    assert "xx" in await chat.say("/about xx")
