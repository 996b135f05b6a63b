import pytest

from bot.locales import LANGUAGES, translator
from bot.telegram.client import make_bot
from bot.telegram.handlers import register_menu
from bot.telegram.profile import describe
from tests.botapi import BotApi


@pytest.fixture
async def api():
    async with BotApi() as server:
        yield server


async def start(api):
    async with make_bot(api.token, api.url) as bot:
        for language in LANGUAGES:
            await describe(bot, language)


async def test_a_new_bot_is_described_in_each_language_once(api):
    await start(api)
    await start(api)
    assert api.descriptions.keys() == api.short_descriptions.keys() == {"", *LANGUAGES[1:]}
    assert api.descriptions["de"] == translator("de").plain("about.description")
    assert api.counts["setMyDescription"] == api.counts["setMyShortDescription"] == len(LANGUAGES)


async def test_a_start_keeps_no_language_in_memory_but_english(api):
    translator.cache_clear()
    await start(api)
    async with make_bot(api.token, api.url) as bot:
        for language in LANGUAGES:
            await register_menu(bot, language)
    assert translator.cache_info().currsize == 1


async def test_the_operators_text_for_one_language_stays(api):
    api.descriptions["de"] = "Für die 7b"
    await start(api)
    assert api.descriptions["de"] == "Für die 7b" and api.descriptions["fr"] and api.short_descriptions["de"]


@pytest.mark.parametrize("starts_before", [0, 1])
async def test_no_translation_hides_the_operators_text_for_all(api, starts_before):
    for _ in range(starts_before):
        await start(api)
    api.descriptions[""] = "For class 7b"
    await start(api)
    assert {code: text for code, text in api.descriptions.items() if text} == {"": "For class 7b"}
    assert all(api.short_descriptions.values())
