"""Asking Telegram whose a token is. Nothing else is called, so a bot that is serving is not disturbed."""

from telegram.error import TelegramError

from bot.telegram.api import TOKEN_ERRORS, CannotServe, TokenRejected, make_bot

PATIENCE = 10.0


async def username_of(token: str, api_url: str | None) -> str:
    bot = make_bot(token, api_url)
    await bot.request.initialize()
    try:
        return (await bot.get_me(read_timeout=PATIENCE)).username or ""
    except TOKEN_ERRORS:
        raise TokenRejected from None  # the error's own text holds the token
    except TelegramError as error:
        cause = " ".join(error.message.replace(token.partition(":")[2], "…").split())[:200]
        raise CannotServe(f"the Bot API did not answer: {cause}") from None
    finally:
        await bot.request.shutdown()
