"""The bot's description, which fills an empty chat, and the short one on its profile.

A text counts as ours while it equals one in the locales. Any other is the operator's, and stays.
"""

import asyncio
from collections.abc import Awaitable, Callable

from telegram import Bot

from bot.locales import LANGUAGES, Translator, translator

Reader = Callable[[str | None], Awaitable[str]]
Writer = Callable[[str, str | None], Awaitable[bool]]


async def describe(bot: Bot, language: str) -> None:
    async def long(code: str | None) -> str:
        return (await bot.get_my_description(code)).description

    async def short(code: str | None) -> str:
        return (await bot.get_my_short_description(code)).short_description

    t = await asyncio.to_thread(Translator, language)  # not cached, since nobody may speak the language
    await _update("about.description", t, long, bot.set_my_description)
    await _update("about.short_description", t, short, bot.set_my_short_description)


async def _update(key: str, t: Translator, read: Reader, write: Writer) -> None:
    code = None if t.language == LANGUAGES[0] else t.language
    ours = t.plain(key)
    not_the_operators = ("", ours, translator(LANGUAGES[0]).plain(key))
    current = await read(code)
    if current not in not_the_operators:
        return
    # @BotFather writes the text for all languages, and a translation of ours would hide it.
    wanted = ours if code is None or await read(None) in not_the_operators else ""
    if current != wanted:
        await write(wanted, code)
